//! Touch: a stick wherever the left thumb lands, looking by dragging on the right, and buttons.

use bevy::input::touch::TouchPhase;
use bevy::platform::collections::HashMap;
use bevy::prelude::*;

use super::focus::Focus;
use crate::window::bindings::InputAction;
use crate::window::player::Sights;

/// In logical pixels.
pub const STICK_RADIUS: f32 = 56.0;

#[derive(Clone, Copy)]
enum Finger {
    Stick { origin: Vec2 },
    Look { last: Vec2 },
    Button(InputAction),
}

#[derive(Resource, Default)]
pub struct TouchPad {
    /// Where egui drew controls of its own. A finger there neither steers nor looks.
    pub widgets: Vec<Rect>,
    /// Where fingers came down on those in this frame.
    pub taps: Vec<Vec2>,
    /// Where the HUD drew its buttons. egui follows one finger only, and a player uses three.
    pub buttons: Vec<(Rect, InputAction)>,
    pub stick: Vec2,
    pub stick_origin: Option<Vec2>,
    /// How far the looking finger moved in this frame.
    pub sweep: Vec2,
    pub held: Vec<InputAction>,
    pub fresh: Vec<InputAction>,
    fingers: HashMap<u64, Finger>,
}

pub fn read(pad: ResMut<TouchPad>, mut events: MessageReader<TouchInput>, sights: Sights, focus: Res<Focus>) {
    let pad = pad.into_inner();
    pad.sweep = Vec2::ZERO;
    pad.fresh.clear();
    pad.taps.clear();
    let middle = sights.first().viewpoint.area.center().x;
    for &TouchInput { id, phase, position, .. } in events.read() {
        match (phase, pad.fingers.get_mut(&id)) {
            (TouchPhase::Started, _) if !focus.is_in_menu => {
                let finger = match pad.buttons.iter().find(|(area, _)| area.contains(position)) {
                    Some(&(_, action)) => {
                        pad.fresh.push(action);
                        Finger::Button(action)
                    }
                    None if pad.widgets.iter().any(|area| area.contains(position)) => {
                        pad.taps.push(position);
                        continue;
                    }
                    None if position.x < middle && pad.stick_origin.is_none() => {
                        Finger::Stick { origin: *pad.stick_origin.insert(position) }
                    }
                    None => Finger::Look { last: position },
                };
                pad.fingers.insert(id, finger);
            }
            (TouchPhase::Moved, Some(Finger::Stick { origin })) => {
                pad.stick =
                    ((position - *origin) / STICK_RADIUS).clamp_length_max(1.0) * Vec2::new(1.0, -1.0);
            }
            (TouchPhase::Moved, Some(Finger::Look { last })) => {
                pad.sweep += position - std::mem::replace(last, position)
            }
            (TouchPhase::Ended | TouchPhase::Canceled, _) => {
                if let Some(Finger::Stick { .. }) = pad.fingers.remove(&id) {
                    (pad.stick, pad.stick_origin) = (Vec2::ZERO, None);
                }
            }
            _ => {}
        }
    }
    pad.held = pad
        .fingers
        .values()
        .filter_map(|finger| if let Finger::Button(action) = finger { Some(*action) } else { None })
        .collect();
}
