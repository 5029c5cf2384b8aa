//! The menu during a match. Offline it pauses the match, and online the match goes on behind it.

use antics_rollback::{Command, Network, Snapshot};
use antics_room::Order;
use antics_session::Party;
use antics_sim::party::Phase;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_egui::egui::{CollapsingHeader, Ui};

use super::avatar::name_and_avatar;
use super::doctor;
use super::settings::SettingsPage;
use crate::window::connect::InRoom;
use crate::window::device::Device;
use crate::window::hud::{self, NetworkPanel};
use crate::window::input::Keys;
use crate::window::panels::chat::ChatBox;
use crate::window::panels::invite::InviteBox;
use crate::window::panels::roster::Roster;
use crate::window::panels::sofa::Sofa;
use crate::window::panels::{scheme, switches};
use crate::window::player::Sights;
use crate::window::screen::{AddScreen, Page, Pages, Screen};
use crate::window::ui::pane::Pane;
use crate::window::ui::widgets::{self, caption, toggle, wide_button};
use crate::window::ui::{Egui, cards};
use crate::window::view::WarmUp;
use crate::window::wardrobe::SeatAvatars;

/// From this width, the other players have a column of their own.
const TWO_COLUMNS_WIDTH: f32 = 900.0;

#[derive(Resource)]
pub struct PausePage;

impl Page for PausePage {
    const NAME: &str = "paused";

    fn stays_over(screen: Screen) -> bool {
        screen.is_in_match()
    }
}

pub fn plugin(app: &mut App) {
    app.add_page(PausePage, draw).add_systems(Update, pause_offline);
}

/// For as long as any page covers the match, or its countdown would end before the shaders are ready.
fn pause_offline(
    screen: Res<State<Screen>>,
    snapshot: Option<Res<Snapshot<Party>>>,
    network: Res<Network<Party>>,
    warm_up: Res<WarmUp>,
) {
    let Some(snapshot) = snapshot.filter(|snapshot| snapshot.invite.is_none()) else { return };
    let round = snapshot.history.last().and_then(|state| state.party()).map(|state| state.round);
    let is_too_soon = !warm_up.is_done() && round.is_some_and(|round| round.phase == Phase::Countdown);
    let is_covered = matches!(screen.get(), Screen::Page(_)) && !snapshot.history.is_empty();
    let is_wanted = is_covered || is_too_soon;
    if is_wanted != snapshot.is_paused {
        network.send(Command::SetPaused(is_wanted));
    }
}

fn draw(
    context: Res<Egui>,
    keys: Res<Keys>,
    mut room: InRoom,
    mut company: Company,
    mut pages: ResMut<Pages>,
    mut sofa: Sofa,
    mut network_panel: ResMut<NetworkPanel>,
    sights: Sights,
) {
    let is_by_touch = keys.device == Device::Touch;
    let mut own = |ui: &mut Ui, room: &mut InRoom| {
        let (heading, back) = match room.result {
            Some(_) => ("The match is over", "Back to the results"),
            None if room.is_online() => ("The match goes on", "Back to the match"),
            None => ("Paused", "Back to the match"),
        };
        widgets::heading(ui, heading);
        if wide_button(ui, back, true) || keys.is_going_back() {
            pages.close::<PausePage>();
        }
        ui.columns_const(|[left, right]| {
            if wide_button(left, "Settings", false) {
                pages.open::<SettingsPage>();
            }
            if wide_button(right, room.leave_label(), false) {
                room.leave();
            }
        });
        sofa.tabs(ui);
        name_and_avatar(ui, &mut sofa, &mut pages);
        ui.scope(|ui| sofa.comings_and_goings(ui));
        if let (false, Some(sight)) = (is_by_touch, sights.of(sofa.index())) {
            let device = sofa.device();
            scheme::show(ui, sofa.profile(), device);
            // Online, on a small screen the invite and the players need the room.
            let keys = CollapsingHeader::new("Keys")
                .id_salt(room.is_online())
                .default_open(!room.is_online() || !Pane::of_window(ui.ctx()).is_compact());
            keys.show(ui, |ui| hud::list_keys(ui, &sight, &sofa.profile().bindings, device));
        }
        toggle(
            ui,
            &mut network_panel.is_open,
            if keys.device == Device::Keys { "Network panel (F3)" } else { "Network panel" },
        );
        ui.scope(|ui| doctor::offer_if_troubled(ui, room, &mut pages));
        if room.is_host()
            && wide_button(
                ui,
                if Pane::of_window(ui.ctx()).is_compact() {
                    "End match"
                } else {
                    "End match: change map or mode"
                },
                false,
            )
        {
            room.order(Order::ReturnToLobby);
            pages.close::<PausePage>();
        }
    };
    let has_two_columns = room.is_online() && context.content_rect().width() >= TWO_COLUMNS_WIDTH;
    cards::card(&context, "paused", if has_two_columns { 820.0 } else { 440.0 }, |ui| {
        if !has_two_columns {
            own(ui, &mut room);
            return company.show(ui, &room);
        }
        cards::two_columns(ui, &mut room, own, |ui, room| company.show(ui, room));
    });
}

/// What only an online match has.
#[derive(SystemParam)]
struct Company<'w> {
    invite: ResMut<'w, InviteBox>,
    roster: ResMut<'w, Roster>,
    avatars: ResMut<'w, SeatAvatars>,
    chat: ResMut<'w, ChatBox>,
}

impl Company<'_> {
    fn show(&mut self, ui: &mut Ui, room: &InRoom) {
        if !room.is_online() {
            return;
        }
        caption(ui, "Friends can join while you play.");
        self.invite.show(ui, room);
        self.roster.show(ui, room, &mut self.avatars);
        if room.is_host() {
            ui.horizontal_wrapped(|ui| switches::show(ui, room));
        }
        self.chat.show(ui, room, 96.0);
    }
}
