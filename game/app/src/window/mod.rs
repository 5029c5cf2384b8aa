//! The window: everything seen, heard and pressed. It reads the match and never writes to it.

mod idle;
mod input;
mod probe;
pub mod pumps;
mod scene;
mod settings;
mod sound;
mod source;
mod ui;
mod view;
mod viewer;

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use antics_feel::Controls;
use antics_session::Pilot;
use bevy::prelude::*;
use bevy::window::{PresentMode, WindowResolution};
use settings::{Settings, SettingsFile};
use source::Source;

use crate::party::Party;

/// The order of one frame.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
enum Phase {
    /// Devices to the controls, so that the camera follows the mouse in the same frame.
    Input,
    /// The match to the [`scene::Scene`].
    Observe,
    Draw,
}

/// A value shared with whatever pumps the party.
pub struct Shared<T>(Arc<Mutex<T>>);

impl<T> Shared<T> {
    fn new(value: T) -> Self {
        Self(Arc::new(Mutex::new(value)))
    }

    pub fn lock(&self) -> MutexGuard<'_, T> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl<T> Clone for Shared<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

/// What the devices have asked for. Ticks read it between frames.
#[derive(Resource, Clone, Deref)]
struct Hands(Shared<Controls>);

impl Pilot for Hands {
    fn read(
        &mut self,
        world: &antics_sim::World,
        state: &antics_sim::State,
        seat: usize,
    ) -> antics_sim::Input {
        self.lock().next_input_in(world, state, seat)
    }
}

/// A window about to open.
pub struct Launch {
    settings: Settings,
    file: SettingsFile,
    hands: Hands,
    source: Source,
    menu: ui::Menu,
    is_interrupted: fn() -> bool,
}

impl Launch {
    pub fn new(is_interrupted: fn() -> bool) -> Self {
        let (settings, file, complaint) = SettingsFile::load();
        let mut controls = Controls::default();
        controls.scheme = settings.scheme;
        let menu = ui::Menu::with_message(complaint);
        Self {
            settings,
            file,
            hands: Hands(Shared::new(controls)),
            source: Source::default(),
            menu,
            is_interrupted,
        }
    }

    pub fn saved_name(&self) -> &str {
        &self.settings.name
    }

    pub fn pilot(&self) -> Box<dyn Pilot> {
        Box::new(self.hands.clone())
    }

    pub fn with_party(mut self, party: Party) -> Self {
        self.source.enter(party);
        self
    }

    fn into_app(self) -> App {
        let window = Window {
            title: "Antics".into(),
            resolution: WindowResolution::new(1280, 720),
            present_mode: PresentMode::AutoVsync,
            canvas: Some("#antics".into()),
            fit_canvas_to_parent: true,
            // The page does this itself, and spares pasting and the browser's own keys.
            prevent_default_event_handling: false,
            ..default()
        };
        let plugins = DefaultPlugins.set(WindowPlugin { primary_window: Some(window), ..default() });
        // The command line has set up logging and Ctrl+C already.
        #[cfg(not(target_arch = "wasm32"))]
        let plugins =
            plugins.disable::<bevy::log::LogPlugin>().disable::<bevy::app::TerminalCtrlCHandlerPlugin>();
        // Bevy warns of each effect that WebGL2 lacks, though we use none, and gilrs of plain HTTP.
        // matchbox calls every peer's leaving an error.
        #[cfg(target_arch = "wasm32")]
        let plugins = plugins.set(bevy::log::LogPlugin {
            filter: "bevy=error,wgpu=error,gilrs_core=error,matchbox_socket=off".into(),
            ..default()
        });
        let is_interrupted = self.is_interrupted;
        let mut app = App::new();
        app.add_plugins(plugins)
            .insert_resource(self.settings)
            .insert_resource(self.file)
            .insert_resource(self.hands)
            .insert_resource(self.source)
            .insert_resource(self.menu)
            .configure_sets(Update, (Phase::Input, Phase::Observe, Phase::Draw).chain())
            .add_plugins((
                settings::plugin,
                source::plugin,
                input::plugin,
                idle::plugin,
                scene::plugin,
                view::plugin,
                sound::plugin,
                ui::plugin,
                probe::plugin,
            ))
            .add_systems(Last, move |mut exit: MessageWriter<AppExit>| {
                if is_interrupted() {
                    exit.write(AppExit::Success);
                }
            });
        app
    }
}

#[cfg(target_arch = "wasm32")]
impl Launch {
    /// Shows the menu with something to say.
    pub fn with_message(mut self, message: String) -> Self {
        self.menu = ui::Menu::with_message(Some(message));
        self
    }

    pub fn run(self) {
        self.into_app().run();
    }
}

#[cfg(not(target_arch = "wasm32"))]
impl Launch {
    pub fn with_replay(mut self, replay: antics_session::replay::Replay) -> Self {
        self.source.viewer = Some(viewer::Viewer::new(replay));
        self
    }

    /// Returns when the window has closed and the room has been told goodbye, with the first party's report.
    pub fn run(self) -> (antics_session::FullReport, Result<(), String>) {
        let (pumps, first) = (self.source.pumps.clone(), self.source.first_ending.clone());
        let exit = self.into_app().run();
        pumps.leave_all();
        let (report, outcome) = first.lock().take().unwrap_or((Default::default(), Ok(())));
        (report, if exit.is_error() { Err("the window stopped on a graphics error".into()) } else { outcome })
    }
}

/// Bevy panics without a display or a graphics adapter, so both are looked for first.
#[cfg(not(target_arch = "wasm32"))]
pub fn check_display() -> Result<(), String> {
    use bevy::render::settings::WgpuSettings;

    #[cfg(target_os = "linux")]
    {
        use std::os::unix::net::UnixStream;
        let variable = |name| std::env::var(name).ok().filter(|value| !value.is_empty());
        let wayland = variable("WAYLAND_DISPLAY")
            .map(|name| std::path::Path::new(&variable("XDG_RUNTIME_DIR").unwrap_or_default()).join(name));
        let is_usable = match wayland {
            Some(socket) => UnixStream::connect(socket).is_ok(),
            None => variable("WAYLAND_SOCKET").is_some() || hold_x_server(),
        };
        if !is_usable {
            return Err(
                "there is no display to open a window on. Run this from a desktop session, or add --headless"
                    .into(),
            );
        }
    }
    let mut descriptor = wgpu::InstanceDescriptor::new_without_display_handle();
    descriptor.backends = WgpuSettings::default().backends.unwrap_or_default();
    let adapter = bevy::tasks::block_on(wgpu::Instance::new(descriptor).request_adapter(&Default::default()));
    adapter.map(drop).map_err(|_| {
        "no graphics driver was found. Install one for Vulkan, Metal or DirectX 12 (on Debian, mesa-vulkan-drivers), or add --headless".into()
    })
}

/// Connects, and stays connected: an X server whose last client leaves starts afresh, and refuses others meanwhile.
#[cfg(target_os = "linux")]
fn hold_x_server() -> bool {
    x11rb::connect(None).map(std::mem::forget).is_ok()
}
