//! What is pressed, through the bindings, to each player's controls.

use antics_feel::{Button, Controls};
use antics_sim::{Form, Scheme};
use bevy::prelude::*;

use super::buttons::Pressed;
use super::focus::Focus;
use super::mouse::Pointer;
use super::touch::TouchPad;
use crate::window::bindings::{InputAction, controls};
use crate::window::frame::{RenderFrame, Show};
use crate::window::player::{PlayerControls, Steering};
use crate::window::settings::Settings;

/// How much faster a free camera flies while Run is held.
const HURRY: f32 = 3.0;

pub fn apply_bindings(
    mut players: Query<(&Pressed, &TouchPad, &Pointer, &PlayerControls, &mut Steering)>,
    focus: Res<Focus>,
    window: Single<&Window>,
    frame: Res<RenderFrame>,
    mut settings: ResMut<Settings>,
) {
    for (pressed, touch, pointer, controls, mut steering) in &mut players {
        let mut controls = controls.lock();
        // A thumb has no keys to turn with and no cursor, so touch always uses the combined scheme.
        controls.scheme = match settings.scheme {
            _ if touch.is_in_use => Scheme::Combined,
            // The lobby's panels need the mouse, so there the keys turn.
            Scheme::Combined if frame.show == Show::Lobby => Scheme::Basic,
            chosen => chosen,
        };
        controls.invert_flight = settings.invert_flight;
        *steering = Steering { zoom: 1.0, ..default() };
        let is_attending = window.focused || touch.is_in_use;
        if focus.is_in_menu || !is_attending || frame.show == Show::Backdrop {
            controls.release_all();
        } else {
            controls.stick = (pressed.left_stick + touch.stick).clamp_length_max(1.0);
            steering.push = press(&mut controls, pressed, touch, pointer, &mut settings);
        }
    }
}

/// Returns where the same keys would push a free camera.
fn press(
    player: &mut Controls,
    pressed: &Pressed,
    touch: &TouchPad,
    pointer: &Pointer,
    settings: &mut Settings,
) -> Vec3 {
    // A free cursor's buttons are for pointing, dragging and panels.
    let counts = |key: &String| !key.starts_with("Mouse") || pointer.capture.is_captured();
    let mut push = Vec3::new(player.stick.x, 0.0, player.stick.y);
    let mut is_hurrying = false;
    for control in controls() {
        let is_among = |names: &[String]| {
            settings.bindings.keys(&control).iter().any(|key| counts(key) && names.contains(key))
        };
        let is_fresh = is_among(&pressed.fresh) || touch.fresh.contains(&control.action);
        let is_held = is_among(&pressed.held) || touch.held.contains(&control.action);
        match control.action {
            InputAction::Hold(button) => {
                // A tap within one frame is a press and then a release.
                player.set(button, is_fresh || is_held);
                player.set(button, is_held);
                if is_held {
                    push += direction_of(button);
                    is_hurrying |= button == Button::Fast;
                }
            }
            InputAction::Special => {
                player.set_special(is_fresh || is_held);
                player.set_special(is_held);
            }
            InputAction::Become(form) if is_fresh => player.want_form(form),
            InputAction::NextForm if is_fresh => {
                let next = player.wanted_form().map_or(1, |form| form as usize + 1);
                player.want_form(Form::ALL[next % Form::ALL.len()]);
            }
            InputAction::SwitchView if is_fresh => settings.first_person ^= true,
            _ => {}
        }
    }
    if is_hurrying { push * HURRY } else { push }
}

fn direction_of(button: Button) -> Vec3 {
    match button {
        Button::Right => Vec3::X,
        Button::Left => Vec3::NEG_X,
        Button::StepRight => Vec3::Y,
        Button::StepLeft => Vec3::NEG_Y,
        Button::Up => Vec3::Z,
        Button::Down => Vec3::NEG_Z,
        _ => Vec3::ZERO,
    }
}
