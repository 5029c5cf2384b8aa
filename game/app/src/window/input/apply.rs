//! What is pressed, through the bindings, to each player's controls.

use antics_feel::{Button, Controls};
use antics_sim::{Form, Scheme};
use bevy::prelude::*;

use super::buttons::Pressed;
use super::focus::Focus;
use super::mouse::Pointer;
use super::touch::TouchPad;
use crate::window::bindings::{InputAction, controls};
use crate::window::device::Device;
use crate::window::frame::{RenderFrame, Show};
use crate::window::player::{FIRST_PLAYER, LocalPlayer, PlayerControls, Steering};
use crate::window::profile::Profile;

/// How much faster a free camera flies while Run is held.
const HURRY: f32 = 3.0;
const MOUSE_DEG_PER_COUNT: f32 = 0.12;
const TOUCH_DEG_PER_PIXEL: f32 = 0.35;
const STICK_DEG_S: f32 = 200.0;

pub fn apply_bindings(
    mut players: Query<(&LocalPlayer, &Pressed, &PlayerControls, &mut Profile, &mut Steering)>,
    (touch, pointer, focus): (Res<TouchPad>, Res<Pointer>, Res<Focus>),
    window: Single<&Window>,
    frame: Res<RenderFrame>,
    time: Res<Time>,
) {
    let (no_touch, no_pointer) = default();
    for (player, pressed, controls, mut profile, mut steering) in &mut players {
        let (touch, pointer) =
            if player.index == FIRST_PLAYER { (&*touch, &*pointer) } else { (&no_touch, &no_pointer) };
        let mut controls = controls.lock();
        controls.scheme = scheme(profile.scheme, pressed.device, frame.show);
        controls.invert_flight = profile.invert_flight;
        *steering = Steering { zoom: 1.0, ..default() };
        let is_withheld = match pressed.device {
            Device::Keys => focus.withholds_keys() || !window.focused,
            Device::Pad(_) => focus.is_in_menu || !window.focused,
            Device::Touch => focus.is_in_menu,
        };
        if is_withheld || frame.show == Show::Backdrop {
            controls.release_all();
            continue;
        }
        let is_for_a_panel = |key: &str| key == "PadSouth" || key.starts_with("PadDPad");
        let counts = |key: &str| match key.starts_with("Mouse") {
            // A free cursor's buttons are for pointing, dragging and panels.
            true => pointer.capture.is_captured(),
            false => !(is_for_a_panel(key) && (focus.has_panel || frame.show == Show::Watching)),
        };
        controls.stick = (pressed.left_stick + touch.stick).clamp_length_max(1.0);
        steering.push = press(&mut controls, pressed, touch, counts, &mut profile);

        let swept =
            (pointer.sweep * MOUSE_DEG_PER_COUNT + touch.sweep * TOUCH_DEG_PER_PIXEL) * vec2(1.0, -1.0);
        let pushed = pressed.right_stick * pressed.right_stick.length() * STICK_DEG_S * time.delta_secs();
        let degrees =
            (swept + pushed) * profile.sensitivity * vec2(1.0, if profile.invert_look { -1.0 } else { 1.0 });
        controls.look(degrees.x.into(), degrees.y.into());
        steering.look = degrees.map(f32::to_radians);
        steering.zoom = 0.88f32.powf(pointer.scrolled_lines) * (-steering.push.z * time.delta_secs()).exp();
    }
}

fn scheme(chosen: Scheme, device: Device, show: Show) -> Scheme {
    match (chosen, device) {
        // A thumb has no keys to turn with, and neither it nor a gamepad has a cursor.
        (_, Device::Touch) | (Scheme::Click, Device::Pad(_)) => Scheme::Combined,
        // The panels need the mouse, so there the keys turn.
        (Scheme::Combined, Device::Keys) if matches!(show, Show::Lobby | Show::Lab) => Scheme::Basic,
        _ => chosen,
    }
}

/// Returns where the same keys would push a free camera.
fn press(
    player: &mut Controls,
    pressed: &Pressed,
    touch: &TouchPad,
    counts: impl Fn(&str) -> bool,
    profile: &mut Mut<Profile>,
) -> Vec3 {
    let mut push = Vec3::new(player.stick.x, 0.0, player.stick.y);
    let mut is_hurrying = false;
    for control in controls() {
        let is_among = |names: &[String]| {
            profile.bindings.keys(&control).iter().any(|key| counts(key) && names.contains(key))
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
            InputAction::SwitchView if is_fresh => profile.first_person ^= true,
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
