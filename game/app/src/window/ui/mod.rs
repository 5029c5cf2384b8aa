//! The screens. This file decides which is showing; each has a file of its own.

mod chat;
mod fonts;
mod hud;
mod invite;
mod keys;
mod lobby;
mod maps;
mod markers;
mod menu;
mod minimap;
mod name;
mod network;
mod pause;
mod replays;
mod results;
mod roster;
mod settings;
mod theme;
mod waiting;
mod widgets;

use antics_room::Standing;
use bevy::asset::AssetEventSystems;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_egui::{EguiContexts, EguiPlugin, EguiPostUpdateSet, EguiPrimaryContextPass, egui};
pub use menu::Menu;

use super::Hands;
use super::input::{Focus, Pointer, Pressed, TouchPad};
use super::scene::{Scene, Show};
use super::settings::Settings;
use super::source::Source;
use super::view::ShowGhosts;
use crate::party::{Party, Plan};

/// What the last frame showed.
#[derive(Resource, Default)]
pub struct Shown {
    pub screen: &'static str,
    pub message: Option<String>,
    pub widgets: Vec<(String, [f32; 2])>,
}

/// What is open over the present screen.
#[derive(Resource, Default)]
struct Overlays {
    is_paused: bool,
    is_in_settings: bool,
    settings: settings::SettingsScreen,
    network: network::NetworkPanel,
    chat: chat::ChatBox,
    maps: maps::MapChooser,
    roster: roster::Roster,
    name: name::NamePrompt,
    invite: invite::InviteBox,
    minimap: minimap::Minimap,
}

/// All that a screen can see and change.
#[derive(SystemParam)]
struct Screens<'w> {
    source: ResMut<'w, Source>,
    scene: ResMut<'w, Scene>,
    settings: ResMut<'w, Settings>,
    menu: ResMut<'w, Menu>,
    overlays: ResMut<'w, Overlays>,
    touch: ResMut<'w, TouchPad>,
    ghosts: ResMut<'w, ShowGhosts>,
    pressed: Res<'w, Pressed>,
    pointer: Res<'w, Pointer>,
    hands: Res<'w, Hands>,
    time: Res<'w, Time<Real>>,
    exit: MessageWriter<'w, AppExit>,
}

impl Screens<'_> {
    fn start(&mut self, plan: Plan) {
        *self.menu = Menu::default();
        self.overlays.invite = default();
        self.source.enter(Party::start(plan, Box::new(self.hands.clone())));
    }

    /// Whichever screen it was typed on, the name in the settings goes for the room and for a retry.
    fn spread_name(&mut self) {
        self.menu.retry.iter_mut().for_each(|plan| plan.name.clone_from(&self.settings.name));
        self.source.party.iter().for_each(|party| party.lock().rename(&self.settings.name));
    }
}

pub fn plugin(app: &mut App) {
    app.add_plugins(EguiPlugin::default())
        // Otherwise a letter is blank in the first frame that has it.
        .configure_sets(PostUpdate, EguiPostUpdateSet::PostProcessOutput.before(AssetEventSystems))
        .init_resource::<Shown>()
        .init_resource::<Overlays>()
        .add_systems(EguiPrimaryContextPass, draw);
}

fn draw(
    mut contexts: EguiContexts,
    mut screens: Screens,
    mut focus: ResMut<Focus>,
    mut shown: ResMut<Shown>,
    mut is_dressed: Local<bool>,
) -> Result {
    let context = &*contexts.ctx_mut()?;
    if !std::mem::replace(&mut *is_dressed, true) {
        // Fonts take effect on the next pass.
        fonts::install(context);
        theme::apply(context);
        return Ok(());
    }
    screens.scene.names.iter().for_each(|name| fonts::cover(context, name));
    screens.touch.buttons.clear();
    let was_typing = focus.is_in_menu && matches!(shown.screen, "match" | "results");
    if (screens.pressed.has_fresh("Escape")
        || screens.pressed.has_fresh("PadStart")
        || screens.pointer.was_taken_away)
        && !was_typing
    {
        pause::step_back(&mut screens);
    }

    let mut is_leaving = false;
    let name = screens.settings.name.clone();
    screens.overlays.name.is_open = false;
    let screen = match screens.source.party.clone() {
        _ if screens.overlays.is_in_settings => settings::show(context, &mut screens),
        Some(party) => in_a_room(context, &mut screens, &mut party.lock(), &mut is_leaving),
        None if screens.source.viewer.is_some() => replays::watch(context, &mut screens, &mut is_leaving),
        None => menu::show(context, &mut screens),
    };
    if screens.settings.name != name {
        screens.spread_name();
    }
    if is_leaving {
        screens.source.leave();
    }
    screens.overlays.is_paused &= matches!(screen, "paused" | "settings") && !is_leaving;

    let is_live = matches!(screen, "match" | "results" | "replay");
    if is_live && !context.text_edit_focused() {
        // Otherwise Space and Enter would press whichever button was last clicked.
        context.memory_mut(|memory| memory.stop_text_input());
    }
    // A browser captures the cursor only on a click, so there it is needed only over the prompt.
    let is_naming = screens.overlays.name.is_open
        && (cfg!(not(target_arch = "wasm32")) || context.is_pointer_over_egui());
    *focus = Focus {
        is_in_menu: !is_live || context.text_edit_focused(),
        needs_cursor: screen == "results" || screens.overlays.network.is_open || is_naming,
        is_over_panel: !screens.pointer.capture.is_captured()
            && (context.is_pointer_over_egui() || context.egui_is_using_pointer()),
    };
    *shown = Shown { screen, message: screens.menu.message.clone(), widgets: widgets::take_places(context) };
    Ok(())
}

fn in_a_room(
    context: &egui::Context,
    screens: &mut Screens,
    party: &mut Party,
    is_leaving: &mut bool,
) -> &'static str {
    let room = party.client().map(|client| client.room());
    let is_in = room.is_some_and(|room| matches!(room.standing(), Standing::In { .. }));
    let is_in_match = room.and_then(|room| room.charter()).is_some_and(|charter| charter.epoch.in_match);
    if is_in && screens.scene.show != Show::Backdrop {
        in_a_match(context, screens, party, is_leaving)
    } else if is_in && !is_in_match {
        lobby::show(context, screens, party, is_leaving)
    } else {
        waiting::show(context, party, is_leaving)
    }
}

fn in_a_match(
    context: &egui::Context,
    screens: &mut Screens,
    party: &mut Party,
    is_leaving: &mut bool,
) -> &'static str {
    if screens.overlays.is_paused {
        return pause::show(context, screens, party, is_leaving);
    }
    hud::show(context, screens);
    chat::over_the_match(context, screens, party);
    if screens.scene.result.is_none() {
        name::ask(context, screens, party);
    }
    let Some(client) = party.client_mut() else { return "match" };
    hud::stand_in(context, client);
    network::show(context, screens, client);
    match screens.scene.result {
        Some(result) => results::show(context, &screens.scene, &result, client, is_leaving),
        None => "match",
    }
}
