//! The main menu, and joining from it.

use antics_room::{Invite, RoomCode, ServerAddress};
use bevy::prelude::{AppExit, Resource};
use bevy_egui::egui::{Align2, Context, RichText, Sense, Ui, vec2};

use super::widgets::{self, caption, field, wide_button};
use super::{Screens, name, replays, theme};
use crate::party::{Plan, Role, Setup, Venue};
use crate::window::settings::Settings;

const PRACTICE_BOTS: u8 = 5;

#[derive(Default, PartialEq)]
pub(super) enum Page {
    #[default]
    Main,
    Join,
    /// Their names, and where they are kept.
    Replays(Vec<String>, String),
}

#[derive(Resource, Default)]
pub struct Menu {
    pub(super) page: Page,
    pub(super) message: Option<String>,
    pub(super) retry: Option<Plan>,
    invite: String,
}

impl Menu {
    pub fn with_message(message: Option<String>) -> Self {
        Self { message, ..Self::default() }
    }

    pub fn show_failure(&mut self, message: String, retry: Plan) {
        *self = Self { retry: Some(retry), ..Self::with_message(Some(message)) };
    }
}

pub fn show(context: &Context, screens: &mut Screens) -> &'static str {
    match screens.menu.page {
        Page::Main => {
            widgets::card(context, "menu", 320.0, |ui| main_page(ui, screens));
            "menu"
        }
        Page::Join => {
            widgets::card(context, "join", 420.0, |ui| join_page(ui, screens));
            "join"
        }
        Page::Replays(..) => replays::list(context, screens),
    }
}

fn main_page(ui: &mut Ui, screens: &mut Screens) {
    let size = if widgets::is_compact(ui.ctx()) { 42.0 } else { 68.0 };
    let (title, _) = ui.allocate_exact_size(vec2(ui.available_width(), size), Sense::hover());
    widgets::outlined(ui.painter(), title.center(), Align2::CENTER_CENTER, "Antics", size, theme::HONEY);
    ui.vertical_centered(|ui| ui.label(RichText::new("Eight ants. One hill.").color(theme::FADED)));
    ui.add_space(4.0);
    if let Some(message) = &screens.menu.message {
        widgets::warning(ui, message);
    }
    if let Some(plan) = &screens.menu.retry {
        let label =
            if matches!(plan.role, Role::Join { is_spectator: true, .. }) { "Watch" } else { "Try again" };
        if wide_button(ui, label, true) {
            screens.start(plan.clone());
        }
    }
    field(ui, &mut screens.settings.name, name::HINT, ui.available_width());
    if wide_button(ui, "Practice", screens.menu.retry.is_none()) {
        screens.start(Plan::new(Role::Practice(Setup::with_bots(PRACTICE_BOTS)), &screens.settings.name));
    }
    if wide_button(ui, "Host", false) {
        match venue(&screens.settings) {
            Ok(venue) => screens.start(Plan::new(
                Role::Host { setup: Setup::with_bots(0), venue, code: RoomCode::random() },
                &screens.settings.name,
            )),
            Err(message) => screens.menu.message = Some(message),
        }
    }
    if wide_button(ui, "Join", false) {
        *screens.menu = Menu { page: Page::Join, ..Menu::default() };
    }
    ui.columns(2, |halves| {
        if wide_button(&mut halves[0], "Replays", false) {
            let (names, place) = crate::storage::list_replays();
            *screens.menu = Menu { page: Page::Replays(names, place), ..Menu::default() };
        }
        screens.overlays.is_in_settings |= wide_button(&mut halves[1], "Settings", false);
    });
    if cfg!(not(target_arch = "wasm32")) && wide_button(ui, "Quit", false) {
        screens.exit.write(AppExit::Success);
    }
}

fn join_page(ui: &mut Ui, screens: &mut Screens) {
    widgets::heading(ui, "Join a room");
    caption(ui, "Paste the link that the host sent you, or type the room's code.");
    let mut is_joining =
        field(ui, &mut screens.menu.invite, "Invite link or code", ui.available_width()).is_entered;
    if screens.menu.invite.parse::<Invite>().is_ok_and(|invite| invite.server.is_none())
        && page_server().is_none()
    {
        caption(ui, "A code alone needs the address of its server.");
        is_joining |=
            field(ui, &mut screens.settings.server, "Server, such as 192.168.1.20", ui.available_width())
                .is_entered;
    }
    if let Some(message) = &screens.menu.message {
        widgets::warning(ui, message);
    }
    is_joining |= wide_button(ui, "Join room", true);
    let mut is_spectator = false;
    ui.columns(2, |halves| {
        is_spectator = wide_button(&mut halves[0], "Watch", false);
        if wide_button(&mut halves[1], "Back", false) {
            *screens.menu = Menu::default();
        }
    });
    if is_joining || is_spectator {
        match join_role(&screens.menu.invite, &screens.settings, is_spectator) {
            Ok(role) => screens.start(Plan::new(role, &screens.settings.name)),
            Err(message) => screens.menu.message = Some(message),
        }
    }
}

fn join_role(typed: &str, settings: &Settings, is_spectator: bool) -> Result<Role, String> {
    let Invite { server, code } =
        typed.parse().map_err(|error| format!("That invite does not work: {error}."))?;
    let server = match server {
        Some(server) => server,
        None => chosen_server(settings)?.ok_or("Type the server's address too, or paste the whole link.")?,
    };
    Ok(Role::Join { server: reachable(server)?, code, is_spectator })
}

fn chosen_server(settings: &Settings) -> Result<Option<ServerAddress>, String> {
    match settings.server.trim() {
        "" => Ok(page_server()),
        typed => {
            typed.parse().map(Some).map_err(|error| format!("The server in Settings does not work: {error}."))
        }
    }
}

#[cfg(not(target_arch = "wasm32"))]
fn venue(settings: &Settings) -> Result<Venue, String> {
    if settings.hosts_on_server {
        return Ok(Venue::Remote(
            chosen_server(settings)?.ok_or("Give a server in Settings, or turn off hosting on it.")?,
        ));
    }
    // The usual port suits a forwarded one; any other will do when a second game has it.
    let usual = antics_server::Config::default();
    let is_free = std::net::TcpListener::bind((usual.bind, usual.port)).is_ok();
    Ok(Venue::Embedded(antics_server::Config { port: if is_free { usual.port } else { 0 }, ..usual }))
}

#[cfg(target_arch = "wasm32")]
fn venue(settings: &Settings) -> Result<Venue, String> {
    Ok(Venue::Remote(reachable(chosen_server(settings)?.ok_or("Give a server in Settings.")?)?))
}

#[cfg(target_arch = "wasm32")]
use crate::browser::{page_server, reachable};

#[cfg(not(target_arch = "wasm32"))]
fn page_server() -> Option<ServerAddress> {
    None
}

#[cfg(not(target_arch = "wasm32"))]
fn reachable(server: ServerAddress) -> Result<ServerAddress, String> {
    Ok(server)
}
