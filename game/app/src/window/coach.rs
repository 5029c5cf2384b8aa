//! The lesson that each player is prompted for, and the keys for it on the device in hand.

use antics_feel::{Button, Coach, Press, Prompt};
use antics_sim::Occupant;
use bevy::prelude::*;

use super::bindings::{Bindings, InputAction};
use super::device::Device;
use super::frame::{RenderFrame, Show};
use super::player::LocalPlayer;
use super::profile::Profile;
use super::schedule::FrameSystems;

/// For how long a prompt that has been obeyed stays, ticked off.
const PRAISE_S: f32 = 0.9;

#[derive(Component, Default)]
pub struct Coaching {
    pub prompt: Option<Prompt>,
    praise_left_s: f32,
    coach: Coach,
}

impl Coaching {
    pub fn is_obeyed(&self) -> bool {
        self.praise_left_s > 0.0
    }
}

/// A prompt has just been obeyed.
#[derive(Message)]
pub struct Obeyed;

pub fn plugin(app: &mut App) {
    app.register_required_components::<LocalPlayer, Coaching>()
        .add_message::<Obeyed>()
        .add_systems(Update, coach.in_set(FrameSystems::Camera));
}

fn coach(
    frame: Res<RenderFrame>,
    players: Query<(&LocalPlayer, &mut Coaching, &mut Profile)>,
    mut obeyed: MessageWriter<Obeyed>,
) {
    let is_playing = matches!(frame.show, Show::Playing | Show::Lobby) && frame.encore.is_none();
    for (player, mut coaching, mut profile) in players {
        // What a bot does for them teaches them nothing.
        let own_seat = frame.local_seats[player.index]
            .filter(|&seat| frame.state().seats[seat].occupant == Occupant::Human);
        let (true, Some((arena, state)), Some(seat)) = (is_playing, frame.party(), own_seat) else {
            *coaching = default();
            continue;
        };
        coaching.praise_left_s -= frame.seconds;
        for lesson in coaching.coach.watch(frame.party_history(), seat, &profile.lessons) {
            profile.lessons.push(lesson);
            if coaching.prompt.as_ref().is_some_and(|prompt| prompt.lesson == lesson) {
                coaching.praise_left_s = PRAISE_S;
                obeyed.write(Obeyed);
            }
        }
        if !coaching.is_obeyed() {
            coaching.prompt = Coach::prompt(arena, state, seat, &profile.lessons);
        }
    }
}

/// By the name that the bindings have for it.
pub fn key_of(press: Press, bindings: &Bindings, device: Device) -> Option<&str> {
    let action = match press {
        Press::Hold(button) => InputAction::Hold(button),
        Press::Action => InputAction::Hold(Button::Action),
        Press::Special => InputAction::Special,
        Press::Become(form) => InputAction::Become(form),
        Press::Click => return Some("MouseLeft"),
    };
    bindings.first(action, device.is_pad())
}

/// A verb, and what to apply it to: the names of bindings, or words. `button` names an on-screen button.
pub fn how(
    presses: &[Press],
    bindings: &Bindings,
    device: Device,
    button: impl Fn(Press) -> String,
) -> (&'static str, Vec<String>) {
    let is_held = matches!(presses.first(), Some(Press::Hold(_)));
    let direction = |press: &Press| match press {
        Press::Hold(Button::Up) => Some("up"),
        Press::Hold(Button::Down) => Some("down"),
        Press::Hold(Button::Left) => Some("left"),
        Press::Hold(Button::Right) => Some("right"),
        _ => None,
    };
    let stick = |name: &str| {
        vec![format!("{name} {}", Vec::from_iter(presses.iter().filter_map(direction)).join("-"))]
    };
    let key = |&press: &Press| key_of(press, bindings, device).unwrap_or("a key: see Settings").to_owned();
    match device {
        Device::Pad(_) if is_held => ("push", stick("Left stick")),
        Device::Touch if is_held => ("drag", stick("Left thumb")),
        Device::Touch => ("tap", presses.iter().copied().map(button).collect()),
        _ => (if is_held { "hold" } else { "press" }, presses.iter().map(key).collect()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::window::bindings::spoken;

    #[test]
    fn a_prompt_names_what_the_player_has_bound_on_the_device_in_hand() {
        let mut bindings = Bindings::default();
        bindings.bind("up", 0, "KeyI");
        let said = |presses: &[Press], device| {
            let (verb, keys) = how(presses, &bindings, device, |_| "Shove".into());
            format!("{verb} {}", Vec::from_iter(keys.iter().map(|key| spoken(key))).join(" + "))
        };
        let run = [Button::Fast, Button::Up, Button::Left].map(Press::Hold);
        let devices = [Device::Keys, Device::Pad(default()), Device::Touch];
        assert_eq!(
            devices.map(|device| said(&run, device)),
            ["hold Shift + I + A", "push Left stick up-left", "drag Left thumb up-left"]
        );
        assert_eq!(
            devices.map(|device| said(&[Press::Action], device)),
            ["press Space", "press Pad RT", "tap Shove"]
        );
    }
}
