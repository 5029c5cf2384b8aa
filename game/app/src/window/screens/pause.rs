//! The menu during a match. Offline it pauses the match, and online the match goes on behind it.

use antics_rollback::{Command, Network, Snapshot};
use antics_room::Order;
use antics_session::Party;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_egui::egui::{CollapsingHeader, Ui};

use super::avatar::name_and_avatar;
use super::settings::SettingsPage;
use crate::window::connect::InRoom;
use crate::window::hud::{self, NetworkPanel};
use crate::window::input::{Keys, TouchPad};
use crate::window::panels::chat::ChatBox;
use crate::window::panels::invite::InviteBox;
use crate::window::panels::roster::Roster;
use crate::window::panels::{scheme, switches};
use crate::window::player::Sight;
use crate::window::screen::{AddScreen, Page, Pages, Screen};
use crate::window::settings::Settings;
use crate::window::ui::Egui;
use crate::window::ui::widgets::{self, caption, toggle, wide_button};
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

/// For as long as any page covers the match.
fn pause_offline(
    screen: Res<State<Screen>>,
    snapshot: Option<Res<Snapshot<Party>>>,
    network: Res<Network<Party>>,
) {
    let Some(snapshot) = snapshot.filter(|snapshot| snapshot.invite.is_none()) else { return };
    let is_wanted = matches!(screen.get(), Screen::Page(_)) && !snapshot.history.is_empty();
    if is_wanted != snapshot.is_paused {
        network.send(Command::SetPaused(is_wanted));
    }
}

fn draw(
    context: Res<Egui>,
    keys: Keys,
    mut room: InRoom,
    mut company: Company,
    mut pages: ResMut<Pages>,
    mut settings: ResMut<Settings>,
    mut network_panel: ResMut<NetworkPanel>,
    sight: Sight,
) {
    let is_by_touch = company.touch.is_in_use;
    let mut own = |ui: &mut Ui, room: &mut InRoom| {
        widgets::heading(ui, if room.is_online() { "The match goes on" } else { "Paused" });
        let back = if room.result.is_some() { "Back to the results" } else { "Back to the match" };
        if wide_button(ui, back, true) || keys.is_going_back() {
            pages.close::<PausePage>();
        }
        ui.columns_const(|[left, right]| {
            if wide_button(left, "Settings", false) {
                pages.open::<SettingsPage>();
            }
            if wide_button(right, "Leave", false) {
                room.leave();
            }
        });
        name_and_avatar(ui, &mut settings, &mut pages);
        scheme::show(ui, &mut settings);
        if !is_by_touch {
            // Online, on a small screen the invite and the players need the room.
            let keys = CollapsingHeader::new("Keys")
                .id_salt(room.is_online())
                .default_open(!room.is_online() || !widgets::is_compact(ui.ctx()));
            keys.show(ui, |ui| hud::list_keys(ui, &sight, &settings.bindings));
        }
        toggle(ui, &mut network_panel.is_open, "Network panel (F3)");
        if room.is_host() && wide_button(ui, "End match: change map or mode", false) {
            room.order(Order::ReturnToLobby);
            pages.close::<PausePage>();
        }
    };
    let has_two_columns = room.is_online() && context.content_rect().width() >= TWO_COLUMNS_WIDTH;
    widgets::card(&context, "paused", if has_two_columns { 820.0 } else { 440.0 }, |ui| {
        if !has_two_columns {
            own(ui, &mut room);
            return company.show(ui, &room);
        }
        widgets::two_columns(ui, &mut room, own, |ui, room| company.show(ui, room));
    });
}

/// What only an online match has.
#[derive(SystemParam)]
struct Company<'w, 's> {
    invite: ResMut<'w, InviteBox>,
    roster: ResMut<'w, Roster>,
    avatars: ResMut<'w, SeatAvatars>,
    chat: ResMut<'w, ChatBox>,
    touch: Single<'w, 's, &'static TouchPad>,
}

impl Company<'_, '_> {
    fn show(&mut self, ui: &mut Ui, room: &InRoom) {
        let Some(invite) = &room.invite else { return };
        caption(ui, "Friends can join while you play.");
        self.invite.show(ui, invite, room.is_host());
        self.roster.show(ui, room, &mut self.avatars);
        if room.is_host() {
            ui.horizontal_wrapped(|ui| switches::show(ui, room));
        }
        self.chat.show(ui, room, self.touch.is_in_use);
    }
}
