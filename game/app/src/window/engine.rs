//! The parts of Bevy that the window uses. `DefaultPlugins` would link its 2D and 3D pipelines in too, which `view/render` replaces.

use bevy::prelude::*;
use bevy::window::{PresentMode, WindowResolution};

pub fn plugin(app: &mut App) {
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
    // Natively the command line has set up logging, and Bevy's sound would stay on the device that it started with.
    #[cfg(target_arch = "wasm32")]
    app.add_plugins(bevy::log::LogPlugin {
        // Bevy warns of each effect that WebGL2 lacks, though we use none, and gilrs of plain HTTP and of every gamepad.
        // matchbox calls every peer's leaving an error.
        filter: "bevy=error,wgpu=error,gilrs=error,matchbox_socket=off".into(),
        ..default()
    });
    app.add_plugins((
        bevy::app::PanicHandlerPlugin,
        TaskPoolPlugin::default(),
        bevy::diagnostic::FrameCountPlugin,
        bevy::time::TimePlugin,
        TransformPlugin,
        bevy::input::InputPlugin,
        WindowPlugin { primary_window: Some(window), ..default() },
        bevy::a11y::AccessibilityPlugin,
        AssetPlugin::default(),
        bevy::winit::WinitPlugin::default(),
    ))
    .add_plugins((
        bevy::render::RenderPlugin::default(),
        ImagePlugin::default(),
        bevy::mesh::MeshPlugin,
        bevy::camera::CameraPlugin,
        #[cfg(not(target_arch = "wasm32"))]
        bevy::render::pipelined_rendering::PipelinedRenderingPlugin,
        #[cfg(target_arch = "wasm32")]
        bevy::audio::AudioPlugin::default(),
        GilrsPlugin,
        bevy::state::app::StatesPlugin,
    ));
}
