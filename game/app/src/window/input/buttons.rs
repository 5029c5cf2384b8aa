//! Keys, mouse buttons and gamepads, by name.

use bevy::ecs::system::SystemParam;
use bevy::input::ButtonState;
use bevy::input::keyboard::KeyboardInput;
use bevy::prelude::*;

const STICK_DEAD_ZONE: f32 = 0.15;

/// By the names that bindings use.
#[derive(Component, Default)]
pub struct Pressed {
    pub held: Vec<String>,
    /// Pressed during this frame, even if released again.
    pub fresh: Vec<String>,
    pub left_stick: Vec2,
    pub right_stick: Vec2,
    /// A gamepad was used last, and not the keys or the mouse.
    pub is_on_pad: bool,
}

impl Pressed {
    pub fn has_fresh(&self, name: &str) -> bool {
        self.fresh.iter().any(|fresh| fresh == name)
    }
}

/// What any local player has just pressed, for screens.
#[derive(SystemParam)]
pub struct Keys<'w, 's>(Query<'w, 's, &'static Pressed>);

impl Keys<'_, '_> {
    pub fn has_fresh(&self, name: &str) -> bool {
        self.0.iter().any(|pressed| pressed.has_fresh(name))
    }

    pub fn first_fresh(&self) -> Option<&str> {
        self.0.iter().find_map(|pressed| pressed.fresh.first()).map(String::as_str)
    }

    /// Esc, or a pad's Start.
    pub fn is_going_back(&self) -> bool {
        self.has_fresh("Escape") || self.has_fresh("PadStart")
    }
}

/// Every device is the one local player's.
pub fn collect(
    mut pressed: Single<&mut Pressed>,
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
    **pressed = Pressed {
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
        is_on_pad: pressed.is_on_pad || pads.iter().any(|pad| steady(pad.left_stick()) != Vec2::ZERO),
    };
    if let Some(latest) = pressed.fresh.last() {
        pressed.is_on_pad = latest.starts_with("Pad");
    }
}
