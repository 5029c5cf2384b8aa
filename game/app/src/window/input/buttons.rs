//! Keys, mouse buttons and gamepads, through the bindings.

use antics_feel::Button;
use antics_sim::{Form, Scheme};
use bevy::input::ButtonState;
use bevy::input::keyboard::KeyboardInput;
use bevy::prelude::*;

use super::{Focus, Order, Pointer, Steering, TouchPad, controls};
use crate::window::Hands;
use crate::window::scene::{Scene, Show};
use crate::window::settings::Settings;

const STICK_DEAD_ZONE: f32 = 0.15;

/// By the names that bindings use.
#[derive(Resource, Default)]
pub struct Pressed {
    held: Vec<String>,
    /// Pressed during this frame, even if released again.
    pub fresh: Vec<String>,
    pub left_stick: Vec2,
    pub right_stick: Vec2,
}

impl Pressed {
    pub fn has_fresh(&self, name: &str) -> bool {
        self.fresh.iter().any(|fresh| fresh == name)
    }
}

pub fn collect(
    mut pressed: ResMut<Pressed>,
    mut key_events: MessageReader<KeyboardInput>,
    keys: Res<ButtonInput<KeyCode>>,
    mouse: Res<ButtonInput<MouseButton>>,
    pads: Query<&Gamepad>,
) {
    let (key, click, pad) = (
        |key: &KeyCode| format!("{key:?}"),
        |button: &MouseButton| format!("Mouse{button:?}"),
        |button: &GamepadButton| format!("Pad{button:?}"),
    );
    let struck = key_events
        .read()
        .filter(|event| event.state == ButtonState::Pressed && !event.repeat)
        .map(|event| key(&event.key_code));
    let steady = |stick: Vec2| if stick.length() < STICK_DEAD_ZONE { Vec2::ZERO } else { stick };
    *pressed = Pressed {
        held: keys
            .get_pressed()
            .map(key)
            .chain(mouse.get_pressed().map(click))
            .chain(pads.iter().flat_map(Gamepad::get_pressed).map(pad))
            .collect(),
        fresh: struck
            .chain(mouse.get_just_pressed().map(click))
            .chain(pads.iter().flat_map(Gamepad::get_just_pressed).map(pad))
            .collect(),
        left_stick: pads.iter().map(|pad| steady(pad.left_stick())).sum(),
        right_stick: pads.iter().map(|pad| steady(pad.right_stick())).sum(),
    };
}

pub fn obey(
    pressed: Res<Pressed>,
    touch: Res<TouchPad>,
    focus: Res<Focus>,
    pointer: Res<Pointer>,
    window: Single<&Window>,
    scene: Res<Scene>,
    hands: Res<Hands>,
    mut settings: ResMut<Settings>,
    mut steering: ResMut<Steering>,
) {
    let mut hands = hands.lock();
    // A thumb has no keys to turn with and no cursor, so touch always uses the combined scheme.
    hands.scheme = if touch.is_in_use { Scheme::Combined } else { settings.scheme };
    hands.invert_flight = settings.invert_flight;
    *steering = Steering { zoom: 1.0, ..default() };
    if focus.is_in_menu || !window.focused && !touch.is_in_use || scene.show == Show::Backdrop {
        return hands.release_all();
    }
    hands.stick = (pressed.left_stick + touch.stick).clamp_length_max(1.0);
    steering.push = Vec3::new(hands.stick.x, 0.0, hands.stick.y);

    // A free cursor's buttons are for pointing, dragging and panels.
    let counts = |key: &String| !key.starts_with("Mouse") || pointer.capture.is_captured();
    let mut hurry = 1.0;
    for control in controls() {
        let is_among = |names: &[String]| {
            settings.bindings.keys(&control).iter().any(|key| counts(key) && names.contains(key))
        };
        let is_touched = touch.held.contains(&control.order);
        let (is_fresh, is_held) = (
            is_among(&pressed.fresh) || touch.fresh.contains(&control.order),
            is_among(&pressed.held) || is_touched,
        );
        match control.order {
            Order::Hold(button) => {
                hands.set(button, is_fresh || is_held);
                hands.set(button, is_held);
                steering.push += direction_of(button) * f32::from(is_held);
                hurry += 2.0 * f32::from(is_held && button == Button::Fast);
            }
            Order::Become(form) if is_fresh => hands.want_form(form),
            Order::NextForm if is_fresh => {
                let next = hands.wanted_form().map_or(1, |form| form as usize + 1);
                hands.want_form(Form::ALL[next % Form::ALL.len()]);
            }
            Order::SwitchView if is_fresh => settings.first_person ^= true,
            _ => {}
        }
    }
    steering.push *= hurry;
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
