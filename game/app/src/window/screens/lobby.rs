//! The lobby: who is here, what will be played, and whether everyone is ready.

use antics_rollback::Command;
use antics_room::{Order, RoomState, SEATS};
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_egui::egui::{Align, Align2, Layout, Ui};

use super::avatar::name_and_avatar;
use super::settings::SettingsPage;
use crate::window::connect::InRoom;
use crate::window::input::{Focus, Keys, TouchPad};
use crate::window::panels::chat::ChatBox;
use crate::window::panels::invite::InviteBox;
use crate::window::panels::maps::MapChooser;
use crate::window::panels::roster::Roster;
use crate::window::panels::{looks, ready, rules, switches};
use crate::window::screen::{AddScreen, Pages, Screen};
use crate::window::settings::Settings;
use crate::window::ui::widgets::{self, button, caption, inline_choice, wide_button};
use crate::window::ui::{Egui, fonts};
use crate::window::wardrobe::SeatAvatars;

/// From this width, the two halves stand at the sides, and the players run about between them.
const OPEN_WIDTH: f32 = 1100.0;
/// Below this, the two halves stand one above the other.
const TWO_COLUMNS_WIDTH: f32 = 700.0;

/// On a small screen, the panel has been put away for running about.
#[derive(Resource, Default)]
struct IsPutAway(bool);

pub fn plugin(app: &mut App) {
    app.init_resource::<IsPutAway>()
        .add_screen(Screen::Lobby, draw)
        .add_systems(OnEnter(Screen::Lobby), |mut is_put_away: ResMut<IsPutAway>| is_put_away.0 = false);
}

/// The first half.
#[derive(SystemParam)]
struct People<'w, 's> {
    settings: ResMut<'w, Settings>,
    pages: ResMut<'w, Pages>,
    roster: ResMut<'w, Roster>,
    avatars: ResMut<'w, SeatAvatars>,
    chat: ResMut<'w, ChatBox>,
    touch: Single<'w, 's, &'static TouchPad>,
}

fn draw(
    context: Res<Egui>,
    mut room: InRoom,
    mut people: People,
    mut invite: ResMut<InviteBox>,
    mut maps: ResMut<MapChooser>,
    mut is_put_away: ResMut<IsPutAway>,
    mut focus: ResMut<Focus>,
    keys: Keys,
) {
    let width = context.content_rect().width();
    if width >= OPEN_WIDTH && !people.touch.is_in_use {
        widgets::card_at(&context, "people", Align2::LEFT_TOP, 300.0, |ui| people.show(ui, &mut room));
        widgets::card_at(&context, "arrangements", Align2::RIGHT_TOP, 380.0, |ui| {
            arrangements(ui, &room, &mut invite, &mut maps);
        });
        return;
    }
    if is_put_away.0 {
        return widgets::pinned(&context, "back", Align2::LEFT_TOP, widgets::margin(&context), true, |ui| {
            is_put_away.0 = !button(ui, "Back to the lobby") && !keys.is_going_back();
        });
    }
    focus.is_covered = true;
    let is_narrow = width < TWO_COLUMNS_WIDTH;
    widgets::card_at(&context, "lobby", Align2::CENTER_TOP, if is_narrow { 420.0 } else { 820.0 }, |ui| {
        let mut people = |ui: &mut Ui, room: &mut InRoom| {
            people.show(ui, room);
            is_put_away.0 = !room.is_spectator && wide_button(ui, "Run about", false);
        };
        if is_narrow {
            people(ui, &mut room);
            ui.separator();
            arrangements(ui, &room, &mut invite, &mut maps);
            return;
        }
        widgets::two_columns(ui, &mut room, people, |ui, room| {
            arrangements(ui, room, &mut invite, &mut maps)
        });
    });
}

impl People<'_, '_> {
    fn show(&mut self, ui: &mut Ui, room: &mut InRoom) {
        ui.horizontal(|ui| {
            widgets::heading(ui, if room.is_online() { "Lobby" } else { "Practice" });
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                if button(ui, "Leave") {
                    room.leave();
                }
                if button(ui, "Settings") {
                    self.pages.open::<SettingsPage>();
                }
            });
        });
        name_and_avatar(ui, &mut self.settings, &mut self.pages);
        if let Some(&seat) = room.local_seats().first() {
            looks::colours(ui, &mut self.settings, Some(seat));
            looks::next_hat(ui, &mut self.settings, seat);
        }
        let Some(state) = &room.room else { return };
        let is_ready = room.is_ready();
        if !room.is_spectator && wide_button(ui, if is_ready { "Not ready" } else { "Ready" }, !is_ready) {
            if !room.is_online() {
                // Alone, there is nobody to wait for.
                let mut settings = state.settings;
                settings.start_at = Some(1);
                room.order(Order::RoomSettings(settings));
            }
            room.send(Command::SetReady(!is_ready));
        }
        caption(ui, &waiting_for(room, state));
        ready::start_anyway(ui, room);
        self.roster.show(ui, room, &mut self.avatars);
        if room.is_online() {
            self.chat.show(ui, room, self.touch.is_in_use);
        }
    }
}

fn waiting_for(room: &InRoom, state: &RoomState) -> String {
    let members = || state.members().map(|member| room.person(member.id));
    let ready = members().filter(|person| person.is_ready).count();
    let awaited = members().filter(|person| person.is_ready || !person.is_away).count();
    let is_alone = members().count() == 1 && state.settings.bots == 0;
    match state.settings.start_at {
        _ if !room.is_server_up => "The server is gone, so nobody new can join.".into(),
        _ if room.person(room.me).is_away => {
            "You seem to be away. Press Ready, or the others start without you.".into()
        }
        _ if room.is_waiting_for_the_owner => "Waiting half a minute for the host to come back.".into(),
        Some(wanted) => format!("Starts when {wanted} are ready. So far: {ready}."),
        None if is_alone && ready == 1 => "Waiting for company: send the link, or add a bot.".into(),
        None => format!("Starts when everyone is ready: {ready} of {awaited}."),
    }
}

/// The second half.
fn arrangements(ui: &mut Ui, room: &InRoom, invite: &mut InviteBox, maps: &mut MapChooser) {
    if let Some(info) = &room.invite {
        invite.show(ui, info, room.is_host());
        ui.separator();
    }
    if room.is_host() {
        choose_the_match(ui, room, maps);
    } else {
        describe_the_match(ui, room);
    }
}

fn choose_the_match(ui: &mut Ui, room: &InRoom, maps: &mut MapChooser) {
    let (mut chosen, mut settings) = (room.settings(), room.room_settings());
    ui.spacing_mut().item_spacing.y = 4.0;
    ui.spacing_mut().button_padding = bevy_egui::egui::vec2(9.0, 4.0);
    ui.spacing_mut().interact_size.y = 26.0;
    maps.show(ui, room);
    rules::choose(ui, &mut chosen);
    rules::explain(ui, chosen, room.world.as_deref());
    inline_choice(ui, "Bots", &mut settings.bots, (0..SEATS as u8).map(|count| (count, count.to_string())));
    rules::choose_options(ui, &mut chosen);
    ui.horizontal_wrapped(|ui| {
        rules::switches(ui, &mut chosen);
        if room.is_online() {
            switches::show(ui, room);
        }
    });
    if chosen != room.settings() {
        room.send(Command::SetSettings(chosen));
    }
    if settings != room.room_settings() {
        room.order(Order::RoomSettings(settings));
    }
}

fn describe_the_match(ui: &mut Ui, room: &InRoom) {
    let (chosen, settings) = (room.settings(), room.room_settings());
    let map = room.world.as_ref().map_or("on its way", |venue| &venue.field(0).level.name);
    fonts::cover(ui.ctx(), map);
    ui.label(format!("{} on {map}", rules::name(chosen)));
    rules::explain(ui, chosen, room.world.as_deref());
    let lock = if settings.locked { " The room is locked." } else { "" };
    let avatars = if settings.bars_attachments { " Avatars are off." } else { "" };
    caption(ui, &format!("Bots: {}. {}{avatars}{lock}", settings.bots, rules::summary(chosen)));
}
