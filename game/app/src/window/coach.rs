//! The lesson that the player is prompted for, and the keys for it on the device in hand.

use antics_feel::{Button, Coach, Press, Prompt};
use bevy::prelude::*;

use super::bindings::{Bindings, InputAction, spoken};
use super::frame::Show;
use super::player::Sight;
use super::schedule::FrameSystems;
use super::settings::Settings;

/// For how long a prompt that has been obeyed stays, ticked off.
const PRAISE_S: f32 = 0.9;

#[derive(Resource, Default)]
pub struct Coaching {
    pub prompt: Option<Prompt>,
    praise_left_s: f32,
}

impl Coaching {
    pub fn is_obeyed(&self) -> bool {
        self.praise_left_s > 0.0
    }
}

/// A prompt has just been obeyed.
#[derive(Message)]
pub struct Obeyed;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Device {
    Keys,
    Pad,
    Touch,
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Coaching>()
        .add_message::<Obeyed>()
        .add_systems(Update, coach.in_set(FrameSystems::Camera));
}

fn coach(
    sight: Sight,
    mut coaching: ResMut<Coaching>,
    mut settings: ResMut<Settings>,
    mut coach: Local<Coach>,
    mut obeyed: MessageWriter<Obeyed>,
    room: Option<Res<antics_rollback::Snapshot<antics_session::Party>>>,
) {
    let has_stand_in =
        room.is_some_and(|room| room.player().is_some_and(|player| player.stand_in().is_some()));
    let is_playing =
        matches!(sight.show, Show::Playing | Show::Lobby) && sight.encore.is_none() && !has_stand_in;
    let (true, Some((arena, state)), Some(seat)) = (is_playing, sight.party(), sight.viewpoint.own_seat)
    else {
        *coaching = default();
        return;
    };
    coaching.praise_left_s -= sight.seconds;
    for lesson in coach.watch(sight.party_history(), seat, &settings.lessons) {
        settings.lessons.push(lesson);
        if coaching.prompt.as_ref().is_some_and(|prompt| prompt.lesson == lesson) {
            coaching.praise_left_s = PRAISE_S;
            obeyed.write(Obeyed);
        }
    }
    if !coaching.is_obeyed() {
        coaching.prompt = Coach::prompt(arena, state, seat, &settings.lessons);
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
    bindings.first(action, device == Device::Pad)
}

/// A verb, and what to apply it to. `button` names an on-screen button.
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
    let key = |&press: &Press| key_of(press, bindings, device).map_or("a key: see Settings".into(), spoken);
    match device {
        Device::Pad if is_held => ("push", stick("Left stick")),
        Device::Touch if is_held => ("drag", stick("Left thumb")),
        Device::Touch => ("tap", presses.iter().copied().map(button).collect()),
        _ => (if is_held { "hold" } else { "press" }, presses.iter().map(key).collect()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_prompt_names_what_the_player_has_bound_on_the_device_in_hand() {
        let mut bindings = Bindings::default();
        bindings.bind("up", 0, "KeyI");
        let said = |presses: &[Press], device| {
            let (verb, keys) = how(presses, &bindings, device, |_| "Shove".into());
            format!("{verb} {}", keys.join(" + "))
        };
        let run = [Button::Fast, Button::Up, Button::Left].map(Press::Hold);
        let devices = [Device::Keys, Device::Pad, Device::Touch];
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
