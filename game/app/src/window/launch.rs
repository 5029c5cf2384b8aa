//! Puts the window's plugins together.

use antics_rollback::{Connection, Destination, EndingSlot, Network, Plan, RollbackPlugin};
use antics_session::Party;
use bevy::prelude::*;

use super::connect::Complaint;
use super::lab::OpenLab;
use super::player::{FIRST_PLAYER, LocalPilot, LocalPlayer};
use super::settings::Settings;
use super::settings_file::SettingsFile;
use super::wardrobe::Wardrobe;
use super::{
    adapt, coach, connect, drops, engine, feed, frame, fullscreen, gamepads, hud, idle, input, jolts,
    library, looks, modes, panels, player, probe, recovery, rest, schedule, screen, screens, settings_file,
    sofa, sound, split, ui, view, wardrobe,
};

/// A window about to open. An online room that it enters is live at once, though opening takes seconds.
pub struct Launch {
    app: App,
    local_players: usize,
}

impl Launch {
    /// The window closes once `is_interrupted` says so.
    pub fn new(is_interrupted: fn() -> bool) -> Self {
        let (settings, file, message) = SettingsFile::load();
        let wardrobe = Wardrobe::open();
        let message = message.or(wardrobe.complaint.clone());
        let mut app = App::new();
        app.add_plugins(RollbackPlugin::<Party>::default())
            .insert_resource(LocalPilot::new(&settings))
            .insert_resource(settings)
            .insert_resource(file)
            .insert_resource(wardrobe)
            .insert_resource(Complaint { message, retry: None })
            .add_systems(Last, exit.run_if(is_interrupted));
        Self { app, local_players: 1 }
    }

    /// As if the first player had chosen it on the Avatar page.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn wear(&mut self, outfit: crate::avatar_file::Outfit) {
        self.app.world_mut().resource_mut::<Wardrobe>().wear(FIRST_PLAYER, Some(outfit));
    }

    /// The window will have a player for each of the plan's seats. A name in the plan holds for this run.
    pub fn connect(&mut self, mut plan: Plan<Party>) -> Connection<Party> {
        let world = self.app.world_mut();
        let mut settings = world.resource::<Settings>().clone();
        let mut first = settings.profile(FIRST_PLAYER);
        if !plan.name.is_empty() {
            first.name = plan.name;
        }
        plan.name = first.name.clone();
        plan.local_players =
            (0..plan.seats).map(|index| sofa::listed(index, &settings.profile(index))).collect();
        plan.restores_local_players = true;
        self.local_players = plan.seats;
        settings.set_profile(FIRST_PLAYER, first);
        world.resource_mut::<SettingsFile>().overlook(&settings);
        world.insert_resource(settings);
        Connection::start(plan, Box::new(world.resource::<LocalPilot>().clone()))
    }

    pub fn enter(&mut self, mut connection: Connection<Party>) -> EndingSlot<Party> {
        // Until there is something to see.
        connection.set_paused(matches!(connection.plan().destination, Destination::Offline(_)));
        self.app.world_mut().resource_mut::<Network<Party>>().enter(connection)
    }

    #[cfg(not(target_arch = "wasm32"))]
    pub fn watch(&mut self, replay: antics_rollback::replay::Replay<Party>) {
        self.app.insert_resource(antics_rollback::replay::ReplayPlayer::new(replay));
    }

    pub fn open_lab(&mut self) {
        let pilot = self.app.world().resource::<LocalPilot>().clone();
        self.app.insert_resource(OpenLab::new(pilot));
    }

    /// `work` is done after the goodbye. On macOS, Quit ends the process without [`Launch::run`] returning.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn on_close(&mut self, work: impl FnOnce() + 'static) {
        self.app.insert_non_send(OnClose(Some(Box::new(work))));
    }

    /// For the menu to say.
    #[cfg(target_arch = "wasm32")]
    pub fn show_message(&mut self, message: String) {
        self.app.insert_resource(Complaint { message: Some(message), retry: None });
    }

    /// Natively, returns when the window has closed and any room has been told goodbye.
    pub fn run(mut self) -> AppExit {
        self.app.add_plugins(engine::plugin).add_plugins((
            (
                schedule::plugin,
                screen::plugin,
                drops::plugin,
                frame::plugin,
                library::plugin,
                player::plugin,
                modes::plugin,
                wardrobe::plugin,
            ),
            (connect::plugin, input::plugin, settings_file::plugin, sound::plugin, ui::plugin, view::plugin),
            (
                coach::plugin,
                feed::plugin,
                jolts::plugin,
                looks::plugin,
                (gamepads::plugin, sofa::plugin),
                split::plugin,
            ),
            (hud::plugin, panels::plugin, screens::plugin),
            (adapt::plugin, fullscreen::plugin, idle::plugin, probe::plugin, recovery::plugin, rest::plugin),
        ));
        #[cfg(not(target_arch = "wasm32"))]
        self.app.add_plugins(super::fit::plugin);
        for index in 0..self.local_players {
            self.app.world_mut().spawn(LocalPlayer { index });
        }
        schedule::keep_each_to_one_thread(&mut self.app);
        self.app.run()
    }
}

/// As its event loop ends, Bevy drops every resource, and with them the network. Data that is not `Send` goes last.
#[cfg(not(target_arch = "wasm32"))]
struct OnClose(Option<Box<dyn FnOnce()>>);

#[cfg(not(target_arch = "wasm32"))]
impl Drop for OnClose {
    fn drop(&mut self) {
        if let Some(work) = self.0.take() {
            work();
        }
    }
}

fn exit(mut exit: MessageWriter<AppExit>) {
    exit.write(AppExit::Success);
}
