//! Keys, mouse buttons and gamepads, by name: each player's own, and everyone's for the screens.

use bevy::ecs::system::SystemParam;
use bevy::input::ButtonState;
use bevy::input::keyboard::KeyboardInput;
use bevy::prelude::*;

use super::focus::Focus;
use crate::window::device::Device;
use crate::window::player::{FIRST_PLAYER, LocalPlayer};

const STICK_DEAD_ZONE: f32 = 0.15;
/// Beyond what a worn stick drifts to.
const STICK_PUSHED: f32 = 0.5;

/// By the names that bindings use.
#[derive(Component, Clone, Default)]
pub struct Pressed {
    pub held: Vec<String>,
    /// Pressed during this frame, even if released again.
    pub fresh: Vec<String>,
    pub left_stick: Vec2,
    pub right_stick: Vec2,
    /// What was used last.
    pub device: Device,
}

/// What anyone at this machine is pressing.
#[derive(Resource, Deref, DerefMut)]
pub struct Keys(pub Pressed);

/// A player's gamepad.
#[derive(Component, Default)]
pub struct OwnPad {
    pub pad: Option<Entity>,
    /// The one that was unplugged.
    pub lost: Option<Entity>,
    /// They have given one up, so the next is for somebody else.
    pub is_declined: bool,
    /// They have just got it, with a press that is to do nothing else.
    pub is_new: bool,
}

impl Pressed {
    pub fn has_fresh(&self, name: &str) -> bool {
        self.fresh.iter().any(|fresh| fresh == name)
    }

    pub fn is_holding(&self, name: &str) -> bool {
        self.held.iter().any(|held| held == name)
    }

    /// Esc, or a gamepad's Start.
    pub fn wants_menu(&self) -> bool {
        self.has_fresh("Escape") || self.has_fresh("PadStart")
    }

    /// Those, or its right-hand button.
    pub fn is_going_back(&self) -> bool {
        self.wants_menu() || self.has_fresh("PadEast")
    }

    pub fn is_active(&self) -> bool {
        !self.fresh.is_empty() || self.left_stick.length().max(self.right_stick.length()) > STICK_PUSHED
    }

    pub fn of_pad(pad: &Gamepad) -> Self {
        let name = |button: &GamepadButton| format!("Pad{button:?}");
        let steady = |stick: Vec2| if stick.length() < STICK_DEAD_ZONE { Vec2::ZERO } else { stick };
        Self {
            held: pad.get_pressed().map(name).collect(),
            fresh: pad.get_just_pressed().map(name).collect(),
            left_stick: steady(pad.left_stick()),
            right_stick: steady(pad.right_stick()),
            device: Device::of_pad(pad),
        }
    }

    fn clear(&mut self) {
        *self = Self { device: self.device, ..default() };
    }

    fn add(&mut self, other: &Self) {
        self.held.extend_from_slice(&other.held);
        self.fresh.extend_from_slice(&other.fresh);
        self.left_stick += other.left_stick;
        self.right_stick += other.right_stick;
        if other.is_active() {
            self.device = other.device;
        }
    }
}

/// The keyboard and the mouse.
#[derive(SystemParam)]
pub struct Desk<'w, 's> {
    key_events: MessageReader<'w, 's, KeyboardInput>,
    keys: Res<'w, ButtonInput<KeyCode>>,
    mouse: Res<'w, ButtonInput<MouseButton>>,
}

impl Desk<'_, '_> {
    fn read(&mut self) -> Pressed {
        let key = |key: &KeyCode| format!("{key:?}");
        let click = |button: &MouseButton| format!("Mouse{button:?}");
        let struck =
            self.key_events.read().filter(|event| event.state == ButtonState::Pressed && !event.repeat);
        Pressed {
            held: self.keys.get_pressed().map(key).chain(self.mouse.get_pressed().map(click)).collect(),
            fresh: struck
                .map(|event| key(&event.key_code))
                .chain(self.mouse.get_just_pressed().map(click))
                .collect(),
            ..default()
        }
    }
}

pub fn collect(
    mut players: Query<(&LocalPlayer, &mut Pressed, &mut OwnPad)>,
    mut everyone: ResMut<Keys>,
    mut desk: Desk,
    mut touches: MessageReader<TouchInput>,
    pads: Query<(Entity, &Gamepad)>,
    focus: Res<Focus>,
) {
    let (desk, is_touched, is_alone) = (desk.read(), touches.read().count() > 0, players.count() == 1);
    let is_owned = |entity| players.iter().any(|(.., own)| own.pad == Some(entity));
    let spare: Vec<_> =
        pads.iter().filter(|(entity, _)| !is_owned(*entity)).map(|(_, pad)| Pressed::of_pad(pad)).collect();
    everyone.clear();
    for (player, mut pressed, mut own) in &mut players {
        pressed.clear();
        if let Some((_, pad)) = own.pad.and_then(|entity| pads.get(entity).ok()) {
            let mut pad = Pressed::of_pad(pad);
            if std::mem::take(&mut own.is_new) {
                pad.fresh.clear();
                pressed.device = pad.device;
            }
            pressed.add(&pad);
            // A friend's fidgeting must not take the field from whoever is typing.
            if is_alone || !focus.is_typing || everyone.device.is_pad() {
                everyone.add(&pad);
            }
        } else if is_alone {
            // Its sticks work at once, though it may turn out to be a friend's.
            for pad in &spare {
                let sticks = Pressed { held: Vec::new(), fresh: Vec::new(), ..pad.clone() };
                pressed.add(&sticks);
                everyone.add(&sticks);
            }
        }
        if player.index == FIRST_PLAYER {
            pressed.add(&desk);
            pressed.device = if is_touched { Device::Touch } else { pressed.device };
        }
    }
    everyone.add(&desk);
    everyone.device = if is_touched { Device::Touch } else { everyone.device };
}
