//! Joining by a link or a code.

use antics_rollback::{Destination, Disconnected};
use antics_room::Invite;
use antics_session::Party;
use bevy::prelude::*;
use bevy_egui::egui::Ui;

use crate::plan::plan;
use crate::window::connect::{Complaint, Entrance};
use crate::window::device::Device;
use crate::window::input::Keys;
use crate::window::screen::{AddScreen, Page, Pages, Screen};
use crate::window::servers;
use crate::window::settings::Settings;
use crate::window::ui::field::field;
use crate::window::ui::widgets::{self, caption, wide_button};
use crate::window::ui::{Egui, cards};

#[derive(Resource, Default)]
pub struct JoinPage {
    invite: String,
    /// Its field has had the focus.
    has_begun: bool,
}

impl Page for JoinPage {
    const NAME: &str = "join";

    fn stays_over(screen: Screen) -> bool {
        screen == Screen::Menu
    }
}

pub fn plugin(app: &mut App) {
    app.add_page(JoinPage::default(), draw)
        .add_systems(Update, give_way_to_the_menu.run_if(on_message::<Disconnected<Party>>))
        .add_systems(OnExit(Screen::page::<JoinPage>()), |mut page: ResMut<JoinPage>| *page = default());
}

/// The menu offers to try again. A join can fail so soon that no other screen has closed this page.
fn give_way_to_the_menu(mut pages: ResMut<Pages>) {
    pages.close::<JoinPage>();
}

fn draw(
    context: Res<Egui>,
    keys: Res<Keys>,
    mut page: ResMut<JoinPage>,
    mut entrance: Entrance,
    mut settings: ResMut<Settings>,
    mut pages: ResMut<Pages>,
) {
    cards::card(&context, "join", 420.0, |ui| {
        widgets::heading(ui, "Join a room");
        let is_entered = page.fields(ui, &mut settings.server);
        if let Some(message) = &entrance.complaint.message {
            widgets::warning(ui, message);
        }
        // Elsewhere, entering the text only closes its box, and the player may mean to watch.
        let is_joining = wide_button(ui, "Join room", true) || is_entered && keys.device == Device::Keys;
        let (is_watching, is_going_back) = ui.columns_const(|[left, right]| {
            (wide_button(left, "Watch", false), wide_button(right, "Back", false))
        });
        if is_going_back || keys.is_going_back() {
            *entrance.complaint = Complaint::default();
            pages.close::<JoinPage>();
        } else if is_joining || is_watching {
            match destination(&page.invite, &settings, is_watching) {
                Ok(room) => entrance.enter(plan(room)),
                Err(message) => entrance.complaint.message = Some(message),
            }
        }
    });
}

impl JoinPage {
    /// Returns whether one was entered.
    fn fields(&mut self, ui: &mut Ui, server: &mut String) -> bool {
        caption(ui, "Paste the link that the host sent you, or type the room's code.");
        let typed = field(ui, &mut self.invite, "Invite link or code", ui.available_width());
        typed.comes_first();
        if typed.response.enabled()
            && !widgets::is_by_touch(ui)
            && !std::mem::replace(&mut self.has_begun, true)
        {
            typed.response.request_focus();
        }
        let mut is_entered = typed.is_entered;
        let is_code_alone = self.invite.parse::<Invite>().is_ok_and(|invite| invite.server.is_none());
        if is_code_alone && servers::page_server().is_none() {
            caption(ui, "A code alone needs the address of its server.");
            is_entered |= field(ui, server, "Server, such as 192.168.1.20", ui.available_width()).is_entered;
        }
        is_entered
    }
}

fn destination(typed: &str, settings: &Settings, is_spectator: bool) -> Result<Destination, String> {
    let Invite { server, code } =
        typed.parse().map_err(|error| format!("That invite does not work: {error}."))?;
    let server = match server {
        Some(server) => server,
        None => {
            servers::chosen(settings)?.ok_or("Type the server's address too, or paste the whole link.")?
        }
    };
    Ok(Destination::Join { server: servers::reachable(server)?, code, is_spectator })
}
