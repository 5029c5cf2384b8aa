//! The lobby: who is here, what will be played, and whether everyone is ready.

use antics_rollback::Command;
use antics_room::{Order, RoomState, SEATS};
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_egui::egui::{Align2, Ui, vec2};

use super::avatar::name_and_avatar;
use super::doctor;
use super::settings::SettingsPage;
use crate::window::connect::InRoom;
use crate::window::device::Device;
use crate::window::frame::RenderFrame;
use crate::window::input::{Focus, Keys};
use crate::window::panels::chat::{self, ChatBox};
use crate::window::panels::invite::InviteBox;
use crate::window::panels::maps::MapChooser;
use crate::window::panels::roster::Roster;
use crate::window::panels::sofa::Sofa;
use crate::window::panels::{looks, ready, rules, switches};
use crate::window::screen::{AddScreen, Pages, Screen};
use crate::window::ui::pane::Pane;
use crate::window::ui::widgets::{self, button, caption, inline_choice, wide_button};
use crate::window::ui::{Egui, cards, key_pictures, text, theme};
use crate::window::wardrobe::SeatAvatars;

/// From this width, the two halves stand at the sides, and the players run about between them.
const OPEN_WIDTH: f32 = 1100.0;
/// Below this, the two halves stand one above the other.
const TWO_COLUMNS_WIDTH: f32 = 700.0;
const CHAT_HEIGHT: f32 = 96.0;

/// On a phone, one shows at a time.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Tab {
    #[default]
    Players,
    Match,
    Invite,
    Chat,
}

#[derive(Resource, Default)]
struct Layout {
    /// The panel has been put away for running about.
    is_put_away: bool,
    tab: Tab,
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Layout>()
        .add_screen(Screen::Lobby, draw)
        .add_systems(OnEnter(Screen::Lobby), |mut layout: ResMut<Layout>| layout.is_put_away = false)
        .add_systems(OnEnter(Screen::Menu), |mut layout: ResMut<Layout>| layout.tab = default());
}

#[derive(SystemParam)]
struct Lobby<'w, 's> {
    room: InRoom<'w>,
    sofa: Sofa<'w, 's>,
    layout: ResMut<'w, Layout>,
    pages: ResMut<'w, Pages>,
    roster: ResMut<'w, Roster>,
    avatars: ResMut<'w, SeatAvatars>,
    chat: ResMut<'w, ChatBox>,
    invite: ResMut<'w, InviteBox>,
    maps: ResMut<'w, MapChooser>,
    frame: Res<'w, RenderFrame>,
}

fn draw(context: Res<Egui>, mut lobby: Lobby, mut focus: ResMut<Focus>, keys: Res<Keys>) {
    let pane = Pane::of_window(&context);
    // Only a mouse can work a panel while its player runs.
    if pane.safe.width() >= OPEN_WIDTH && keys.device == Device::Keys && lobby.sofa.is_without_gamepads() {
        focus.has_panel = true;
        cards::card_at(&context, "people", Align2::LEFT_TOP, 300.0, |ui| {
            lobby.people(ui, false);
            key_pictures::legend(ui, keys.device, &[("Tab", "and then the arrows work these panels")]);
        });
        cards::card_at(&context, "arrangements", Align2::RIGHT_TOP, 380.0, |ui| lobby.arrangements(ui));
        return;
    }
    if lobby.layout.is_put_away {
        return pane.pin_controls("back", Align2::LEFT_TOP, |ui| {
            ui.horizontal(|ui| {
                lobby.layout.is_put_away = !button(ui, "Back to the lobby") && !keys.wants_menu();
                if keys.device != Device::Touch {
                    key_pictures::key(
                        ui,
                        if keys.device.is_pad() { "PadStart" } else { "Esc" },
                        keys.device,
                        12.0,
                    );
                }
            });
        });
    }
    focus.is_covered = true;
    lobby.layout.is_put_away = keys.has_fresh("PadEast") && !lobby.room.is_spectator;
    lobby.dress_by_gamepad(&keys);
    if keys.device == Device::Touch && pane.is_compact() {
        return cards::sheet(
            &context,
            "lobby",
            &mut lobby,
            |ui, lobby| lobby.open_tab(ui),
            |ui, lobby| lobby.bar(ui),
        );
    }
    let is_narrow = pane.safe.width() < TWO_COLUMNS_WIDTH;
    cards::card_at(&context, "lobby", Align2::CENTER_TOP, if is_narrow { 420.0 } else { 820.0 }, |ui| {
        if is_narrow {
            lobby.people(ui, true);
            ui.separator();
            return lobby.arrangements(ui);
        }
        cards::two_columns(
            ui,
            &mut lobby,
            |ui, lobby| lobby.people(ui, true),
            |ui, lobby| lobby.arrangements(ui),
        );
    });
}

impl Lobby<'_, '_> {
    /// The first half.
    fn people(&mut self, ui: &mut Ui, is_covering: bool) {
        self.oneself(ui);
        match is_covering {
            true => self.ready_or_run(ui),
            false => self.ready(ui),
        }
        self.everyone(ui);
        if self.room.is_online() {
            self.chat.show(ui, &self.room, CHAT_HEIGHT);
        }
    }

    /// The second half.
    fn arrangements(&mut self, ui: &mut Ui) {
        if self.room.is_online() {
            self.invite.show(ui, &self.room);
            ui.separator();
        }
        self.the_match(ui);
    }

    fn open_tab(&mut self, ui: &mut Ui) {
        // Each has ids and a height of its own.
        ui.push_id(self.layout.tab as u8, |ui| match (self.layout.tab, &self.room.invite) {
            (Tab::Match, _) => self.the_match(ui),
            (Tab::Invite, Some(_)) => self.invite.show(ui, &self.room),
            (Tab::Chat, Some(_)) => {
                let height = ui.available_height() - 72.0;
                self.chat.show(ui, &self.room, height.max(40.0));
            }
            _ => {
                self.oneself(ui);
                self.everyone(ui);
                if let Some(line) = self.room.log.lines().iter().last().filter(|line| line.speaker.is_some())
                {
                    chat::show_line(ui, line);
                }
            }
        });
    }

    fn bar(&mut self, ui: &mut Ui) {
        let tabs = [Tab::Players, Tab::Match, Tab::Invite, Tab::Chat];
        let tabs = &tabs[..if self.room.is_online() { 4 } else { 2 }];
        let is_at_the_side = Pane::of_window(ui.ctx()).is_short();
        ui.spacing_mut().item_spacing = vec2(4.0, 6.0);
        ui.spacing_mut().button_padding.x = 2.0;
        for row in tabs.chunks(if is_at_the_side { 2 } else { 4 }) {
            ui.columns(row.len(), |columns| {
                for (ui, &tab) in columns.iter_mut().zip(row) {
                    let label = format!("{tab:?}");
                    if widgets::tab(ui, &label, &label, self.layout.tab == tab) {
                        self.layout.tab = tab;
                    }
                }
            });
        }
        if is_at_the_side {
            self.run_about(ui);
            self.ready(ui);
        } else {
            self.ready_or_run(ui);
        }
    }

    fn oneself(&mut self, ui: &mut Ui) {
        widgets::header(ui, if self.room.is_online() { "Lobby" } else { "Practice" }, |ui| {
            if button(ui, self.room.leave_label()) {
                self.room.leave();
            }
            if button(ui, "Settings") {
                self.pages.open::<SettingsPage>();
            }
        });
        self.sofa.tabs(ui);
        name_and_avatar(ui, &mut self.sofa, &mut self.pages);
        let seat = self.sofa.seat();
        ui.scope(|ui| {
            let Some(seat) = seat else { return };
            looks::colours(ui, self.sofa.profile(), Some(seat));
            ui.horizontal(|ui| {
                looks::next_hat(ui, self.sofa.profile(), seat);
                if let device @ Device::Pad(_) = theme::device(ui.ctx()) {
                    key_pictures::legend(ui, device, &[("PadWest", "Your hat"), ("PadNorth", "Your colour")]);
                }
            });
        });
    }

    /// Each can do this at once, wherever the one focus is.
    fn dress_by_gamepad(&mut self, keys: &Keys) {
        let seated = self.room.room.iter().flat_map(|state| &state.players).flat_map(|player| player.seats());
        let taken: Vec<_> = seated.map(|&seat| self.frame.looks[seat].colour).collect();
        let mut dressed = None;
        for (_, player, mut profile, _, pressed) in &mut self.sofa.players {
            let Some(seat) = self.frame.local_seats[player.index] else { continue };
            // Unless the keys on the screen have taken it.
            let has_pressed = |button| pressed.has_fresh(button) && keys.has_fresh(button);
            if has_pressed("PadWest") {
                looks::change_hat(&mut profile, seat);
                dressed = Some(player.index);
            } else if has_pressed("PadNorth") {
                looks::change_colour(&mut profile, self.frame.looks[seat].colour, &taken);
                dressed = Some(player.index);
            }
        }
        dressed.into_iter().for_each(|index| self.sofa.choose(index));
    }

    fn ready_or_run(&mut self, ui: &mut Ui) {
        ui.columns_const(|[left, right]| {
            self.run_about(left);
            self.ready(right);
        });
    }

    fn run_about(&mut self, ui: &mut Ui) {
        self.layout.is_put_away |= !self.room.is_spectator && wide_button(ui, "Run about", false);
    }

    fn ready(&mut self, ui: &mut Ui) {
        let (room, is_ready) = (&self.room, self.room.is_ready());
        if !room.is_spectator && wide_button(ui, if is_ready { "Not ready" } else { "Ready" }, !is_ready) {
            if !room.is_online() {
                // There is nobody else to wait for.
                let mut settings = room.room_settings();
                settings.start_at = Some(1);
                room.order(Order::RoomSettings(settings));
            }
            room.send(Command::SetReady(!is_ready));
        }
    }

    fn everyone(&mut self, ui: &mut Ui) {
        let Some(state) = &self.room.room else { return };
        let words = waiting_for(&self.room, state);
        widgets::note(&words, ui.scope(|ui| caption(ui, &words)).response);
        ui.scope(|ui| ready::start_anyway(ui, &self.room));
        ui.scope(|ui| self.roster.show(ui, &self.room, &mut self.avatars));
        ui.scope(|ui| doctor::offer_if_troubled(ui, &self.room, &mut self.pages));
        ui.scope(|ui| self.sofa.comings_and_goings(ui));
    }

    fn the_match(&mut self, ui: &mut Ui) {
        match self.room.is_host() {
            true => choose_the_match(ui, &self.room, &mut self.maps),
            false => describe_the_match(ui, &self.room),
        }
    }
}

fn waiting_for(room: &InRoom, state: &RoomState) -> String {
    let seated = || state.members().flat_map(|member| member.seats().iter().map(|_| room.person(member.id)));
    let ready = seated().filter(|person| person.is_ready).count();
    let awaited = seated().filter(|person| person.is_ready || !person.is_away).count();
    let is_alone = seated().count() == 1 && state.settings.bots == 0;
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

fn choose_the_match(ui: &mut Ui, room: &InRoom, maps: &mut MapChooser) {
    let (mut chosen, mut settings) = (room.settings(), room.room_settings());
    widgets::tighten(ui, vec2(9.0, 4.0), 26.0);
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
    ui.label(text::shown(ui.ctx(), &format!("{} on {map}", rules::name(chosen))));
    rules::explain(ui, chosen, room.world.as_deref());
    let lock = if settings.locked { " The room is locked." } else { "" };
    let avatars = if settings.bars_attachments { " Avatars are off." } else { "" };
    caption(ui, &format!("Bots: {}. {}{avatars}{lock}", settings.bots, rules::summary(chosen)));
}
