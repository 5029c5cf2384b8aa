//! What a test cannot plug into a machine without devices. It writes it as JSON beside the probe's file, and it
//! comes in as the system's own events would.

use std::path::PathBuf;

use bevy::input::InputSystems;
use bevy::input::gamepad::{
    GamepadConnection, GamepadConnectionEvent, RawGamepadAxisChangedEvent, RawGamepadButtonChangedEvent,
    RawGamepadEvent,
};
use bevy::prelude::*;
use bevy::render::renderer::RenderDevice;
use serde::Deserialize;

#[derive(Default, Deserialize)]
#[serde(default)]
struct Emulated {
    /// None for one that is unplugged.
    pads: Vec<Option<Pad>>,
    /// Each more of these is a real mistake in the use of the graphics card.
    render_errors: u32,
}

#[derive(Deserialize)]
struct Pad {
    /// By the names that bindings use.
    held: Vec<String>,
    /// The left stick and then the right, each to the right and up.
    sticks: [f32; 4],
}

#[derive(Resource)]
struct Emulation {
    file: PathBuf,
    pads: Vec<Entity>,
    render_errors: u32,
}

pub fn add(app: &mut App, file: PathBuf) {
    app.insert_resource(Emulation { file, pads: Vec::new(), render_errors: 0 })
        .add_systems(PreUpdate, emulate.before(InputSystems));
}

fn emulate(
    mut commands: Commands,
    mut emulation: ResMut<Emulation>,
    connected: Query<&Gamepad>,
    mut connections: MessageWriter<GamepadConnectionEvent>,
    mut events: MessageWriter<RawGamepadEvent>,
    device: Res<RenderDevice>,
) {
    let file = std::fs::read(&emulation.file).unwrap_or_default();
    let Ok(Emulated { pads, render_errors }) = serde_json::from_slice(&file) else { return };
    if std::mem::replace(&mut emulation.render_errors, render_errors) < render_errors {
        let usage = wgpu::BufferUsages::empty();
        device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size: 4,
            usage,
            mapped_at_creation: false,
        });
    }
    let count = pads.len().max(emulation.pads.len());
    emulation.pads.resize_with(count, || commands.spawn_empty().id());
    for (&entity, pad) in emulation.pads.iter().zip(pads) {
        match (pad, connected.contains(entity)) {
            (None, false) => {}
            (None, true) => {
                _ = connections.write(GamepadConnectionEvent::new(entity, GamepadConnection::Disconnected))
            }
            (Some(_), false) => {
                let connection = GamepadConnection::Connected {
                    name: "Emulated".into(),
                    vendor_id: None,
                    product_id: None,
                };
                connections.write(GamepadConnectionEvent::new(entity, connection));
            }
            (Some(Pad { held, sticks }), true) => {
                for button in GamepadButton::all() {
                    let value = f32::from(held.contains(&format!("Pad{button:?}")));
                    events.write(RawGamepadButtonChangedEvent::new(entity, button, value).into());
                }
                let axes = [
                    GamepadAxis::LeftStickX,
                    GamepadAxis::LeftStickY,
                    GamepadAxis::RightStickX,
                    GamepadAxis::RightStickY,
                ];
                for (axis, value) in axes.into_iter().zip(sticks) {
                    events.write(RawGamepadAxisChangedEvent::new(entity, axis, value).into());
                }
            }
        }
    }
}
