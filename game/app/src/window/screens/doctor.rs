//! The checks of `antics doctor`, for the connection that has just failed or the room that this player is in.

use antics_rollback::webrtc::doctor::{Checkup, Finding, Verdict};
use antics_rollback::{Plan, PortForward, Snapshot};
use antics_room::IceChoice;
use antics_session::Party;
use bevy::prelude::*;
use bevy_egui::egui::{RichText, Spinner, Ui};

use crate::plan::{joined_room, remote_server};
use crate::window::connect::Complaint;
use crate::window::input::Keys;
use crate::window::screen::{AddScreen, Page, Pages, Screen};
use crate::window::ui::pane::Pane;
use crate::window::ui::widgets::{self, caption, wide_button};
use crate::window::ui::{Egui, cards, theme};

#[derive(Resource, Default)]
pub struct DoctorPage {
    checkup: Option<Checkup>,
}

impl Page for DoctorPage {
    const NAME: &str = "doctor";
}

pub fn plugin(app: &mut App) {
    app.add_page(DoctorPage::default(), draw)
        .add_systems(OnExit(Screen::page::<DoctorPage>()), |mut page: ResMut<DoctorPage>| *page = default());
}

/// For the screens on which a connection can be seen to fail.
pub fn offer(ui: &mut Ui, pages: &mut Pages) {
    if widgets::button(ui, "Check the connection") {
        pages.open::<DoctorPage>();
    }
}

/// Likewise, inside a room, if something is amiss there.
pub fn offer_if_troubled(ui: &mut Ui, room: &Snapshot<Party>, pages: &mut Pages) {
    let Some(invite) = &room.invite else { return };
    let is_relayed = room.people.values().any(|person| person.is_relayed);
    if !room.is_server_up || is_relayed || matches!(invite.port_forward, PortForward::Failed(_)) {
        offer(ui, pages);
    }
}

fn start(room: Option<&Snapshot<Party>>, failed: Option<&Plan<Party>>) -> Checkup {
    if let Some(invite) = room.and_then(|room| room.invite.as_ref()) {
        return Checkup::start(Some(invite.server.clone()), Some(invite.code), Some(invite.ice.clone()));
    }
    let Some(plan) = failed else { return Checkup::start(None, None, None) };
    let code = joined_room(&plan.destination);
    Checkup::start(remote_server(&plan.destination).cloned(), code, IceChoice::resolve(&plan.ice))
}

fn draw(
    context: Res<Egui>,
    keys: Res<Keys>,
    mut page: ResMut<DoctorPage>,
    mut pages: ResMut<Pages>,
    room: Option<Res<Snapshot<Party>>>,
    complaint: Res<Complaint>,
) {
    let checkup = page.checkup.get_or_insert_with(|| start(room.as_deref(), complaint.retry.as_ref()));
    let (is_over, mut is_again) = (checkup.poll(), false);
    let port_forward = room.as_ref().and_then(|room| Some(&room.invite.as_ref()?.port_forward));
    let body = |ui: &mut Ui, _: &mut ()| {
        widgets::heading(ui, "The connection");
        checkup.findings().iter().for_each(|finding| show(ui, finding));
        match port_forward {
            _ if !is_over => drop(ui.add(Spinner::new().color(theme::HONEY))),
            Some(PortForward::Failed(why)) => {
                widgets::warning(ui, &format!("Friends on other networks cannot get in. {why}"))
            }
            _ => {
                let words = conclusion(checkup.verdict());
                widgets::note(words, ui.label(words));
            }
        }
    };
    let mut buttons = |ui: &mut Ui, _: &mut ()| {
        is_again = wide_button(ui, "Check again", false);
        if wide_button(ui, "Back", true) || keys.is_going_back() {
            pages.close::<DoctorPage>();
        }
    };
    if Pane::of_window(&context).is_compact() {
        cards::sheet(&context, "doctor", &mut (), body, buttons);
    } else {
        cards::card(&context, "doctor", 560.0, |ui| {
            body(ui, &mut ());
            buttons(ui, &mut ());
        });
    }
    if is_again {
        page.checkup = None;
    }
}

fn show(ui: &mut Ui, finding: &Finding) {
    let colour = match finding.verdict {
        Verdict::Ok => theme::LEAF,
        Verdict::Warning => theme::HONEY,
        Verdict::Failed => theme::BERRY,
        _ => theme::FADED,
    };
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 1.0;
        let title = format!("{}: {}", finding.step, finding.verdict);
        widgets::note(&finding.to_string(), ui.label(RichText::new(title).color(colour)));
        caption(ui, &finding.text);
    });
}

fn conclusion(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Failed => "You cannot play there until the failed step is put right.",
        Verdict::Warning => "You can play, though perhaps by a slower path.",
        _ => "Nothing is wrong at this end. If the trouble stays, have the others check too.",
    }
}
