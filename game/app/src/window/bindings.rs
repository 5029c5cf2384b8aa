//! Which keys and buttons do what. Keys go by their place on the keyboard, not their letter.

use std::collections::BTreeMap;

use antics_feel::Button;
use antics_sim::Form;
use serde::{Deserialize, Serialize};

/// What a key or a button does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum InputAction {
    Hold(Button),
    /// Jump or boost.
    Special,
    Become(Form),
    NextForm,
    SwitchView,
}

/// Something that can be bound.
pub struct Control {
    pub action: InputAction,
    /// In the settings file.
    pub id: &'static str,
    pub label: &'static str,
    defaults: [&'static str; SLOTS],
}

pub const SLOTS: usize = 3;

/// Ctrl is never bound: with W it closes a browser's tab. Alt and Caps Lock have seconds because
/// browsers and macOS treat them specially.
const FIXED: [(InputAction, &str, &str, [&str; SLOTS]); 16] = [
    (InputAction::Hold(Button::Up), "up", "Forward", ["KeyW", "ArrowUp", "PadDPadUp"]),
    (InputAction::Hold(Button::Down), "down", "Back", ["KeyS", "ArrowDown", "PadDPadDown"]),
    (InputAction::Hold(Button::Left), "left", "Left", ["KeyA", "ArrowLeft", "PadDPadLeft"]),
    (InputAction::Hold(Button::Right), "right", "Right", ["KeyD", "ArrowRight", "PadDPadRight"]),
    (InputAction::Hold(Button::StepLeft), "step_left", "Sidestep left", ["KeyQ", "", ""]),
    (InputAction::Hold(Button::StepRight), "step_right", "Sidestep right", ["KeyE", "", ""]),
    (InputAction::Hold(Button::Fast), "fast", "Run", ["ShiftLeft", "ShiftRight", "PadLeftThumb"]),
    (InputAction::Hold(Button::LatchFast), "latch_fast", "Keep running", ["CapsLock", "KeyX", ""]),
    (InputAction::Hold(Button::Alt), "alt", "Swap turn and sidestep", ["AltLeft", "KeyZ", ""]),
    (InputAction::Hold(Button::TiltUp), "tilt_up", "Look up", ["PageUp", "KeyR", ""]),
    (InputAction::Hold(Button::TiltDown), "tilt_down", "Look down", ["PageDown", "KeyF", ""]),
    (InputAction::Hold(Button::Action), "action", "Action", ["Space", "MouseLeft", "PadRightTrigger2"]),
    (InputAction::Special, "special", "Jump or boost", ["KeyC", "MouseMiddle", "PadLeftTrigger"]),
    (InputAction::Hold(Button::Zoom), "zoom", "Zoom", ["MouseRight", "", "PadLeftTrigger2"]),
    (InputAction::SwitchView, "switch_view", "First or third person", ["KeyV", "", "PadRightThumb"]),
    (InputAction::NextForm, "next_form", "Next form", ["", "", "PadRightTrigger"]),
];
const FORM_KEYS: [&str; 7] = ["Digit1", "Digit2", "Digit3", "Digit4", "Digit5", "Digit6", "Digit7"];
const FORM_PAD: [&str; 7] = ["PadSouth", "PadWest", "PadEast", "PadNorth", "", "", ""];

pub fn controls() -> impl Iterator<Item = Control> {
    let forms = Form::ALL.into_iter().map(|form| {
        (
            InputAction::Become(form),
            form.name(),
            form.name(),
            [FORM_KEYS[form as usize], "", FORM_PAD[form as usize]],
        )
    });
    FIXED.into_iter().chain(forms).map(|(action, id, label, defaults)| Control {
        action,
        id,
        label,
        defaults,
    })
}

/// By control. A key's name is Bevy's; an empty one is a free slot.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Bindings(BTreeMap<String, Vec<String>>);

impl Default for Bindings {
    fn default() -> Self {
        let mut bindings = Self(BTreeMap::new());
        bindings.fill_in_defaults();
        bindings
    }
}

impl Bindings {
    /// A control that is missing gets those of its keys that the player has not given to another.
    pub fn fill_in_defaults(&mut self) {
        for control in controls() {
            let is_taken = |key: &str| self.0.values().flatten().any(|bound| bound == key);
            let free = control.defaults.map(|key| if is_taken(key) { String::new() } else { key.into() });
            self.0.entry(control.id.into()).or_insert_with(|| free.into());
        }
    }

    pub fn keys(&self, control: &Control) -> &[String] {
        self.0.get(control.id).map_or(&[], Vec::as_slice)
    }

    /// A control that had the key gets the slot's old one in exchange. Returns what the player should be told.
    pub fn bind(&mut self, id: &str, slot: usize, key: &str) -> Option<String> {
        if ["Control", "Super", "Meta", "Escape", "Enter", "F3", "PadStart"]
            .iter()
            .any(|reserved| key.starts_with(reserved))
        {
            return Some("Ctrl, Esc, Enter, F3, Start and the system key are taken. Choose another.".into());
        }
        let has_the_key = |control: &Control| self.keys(control).iter().any(|bound| bound == key);
        let loser = controls().find(|control| !key.is_empty() && control.id != id && has_the_key(control));
        let keys = self.0.entry(id.into()).or_default();
        keys.resize(keys.len().max(SLOTS), String::new());
        // Or the exchange would leave somebody's gamepad with a key that it does not have.
        let suits = |bound: &String| key.is_empty() || bound.is_empty() || is_on_pad(bound) == is_on_pad(key);
        let slot = if suits(&keys[slot]) { slot } else { keys.iter().rposition(suits).unwrap_or(slot) };
        let old = keys[slot].clone();
        for bound in self.0.values_mut().flatten().filter(|bound| !key.is_empty() && *bound == key) {
            bound.clone_from(&old);
        }
        self.0.get_mut(id)?[slot] = key.into();
        let (key, loser) = (spoken(key), loser?.label);
        Some(match old.is_empty() {
            true => format!("{key} was for “{loser}”, which has now lost it."),
            false => format!("{key} was for “{loser}”, which now has {} instead.", spoken(&old)),
        })
    }

    /// Of a gamepad, or else of the keyboard and the mouse.
    pub fn first(&self, action: InputAction, wants_pad: bool) -> Option<&str> {
        let keys = self.keys(&controls().find(|control| control.action == action)?);
        keys.iter().map(String::as_str).find(|key| !key.is_empty() && is_on_pad(key) == wants_pad)
    }
}

fn is_on_pad(key: &str) -> bool {
    key.starts_with("Pad")
}

pub fn spoken(key: &str) -> String {
    let known = match key {
        "" => "-",
        "MouseLeft" => "Left click",
        "MouseRight" => "Right click",
        "ShiftLeft" => "Shift",
        "ShiftRight" => "Right Shift",
        "AltLeft" => "Alt",
        "MouseMiddle" => "Middle click",
        "PadSouth" => "Pad A",
        "PadEast" => "Pad B",
        "PadWest" => "Pad X",
        "PadNorth" => "Pad Y",
        "PadLeftTrigger" => "Pad LB",
        "PadRightTrigger" => "Pad RB",
        "PadLeftTrigger2" => "Pad LT",
        "PadRightTrigger2" => "Pad RT",
        "PadLeftThumb" => "Pad L3",
        "PadRightThumb" => "Pad R3",
        _ => {
            return key
                .replace("PadDPad", "D-pad ")
                .replace("Pad", "Pad ")
                .replace("Key", "")
                .replace("Digit", "")
                .replace("Arrow", "");
        }
    };
    known.into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_key_that_is_taken_is_swapped_with_a_word_and_ctrl_does_nothing() {
        let mut bindings = Bindings::default();
        assert_eq!(
            bindings.bind("action", 0, "KeyW").unwrap(),
            "W was for “Forward”, which now has Space instead."
        );
        assert_eq!(
            [Button::Action, Button::Up]
                .map(|button| bindings.first(InputAction::Hold(button), false).unwrap()),
            ["KeyW", "Space"]
        );
        assert!(
            bindings.bind("next_form", 0, "KeyQ").unwrap().contains("“Sidestep left”, which has now lost it")
        );
        assert_eq!((bindings.bind("zoom", 1, "KeyP"), bindings.bind("zoom", 1, "")), (None, None));
        assert!(bindings.bind("fast", 0, "ControlLeft").unwrap().contains("taken"));
        assert!(
            controls().all(|control| bindings.keys(&control).iter().all(|key| !key.starts_with("Control")))
        );
    }

    #[test]
    fn a_button_is_exchanged_for_a_button_and_a_key_for_a_key_whichever_slot_was_chosen() {
        let mut bindings = Bindings::default();
        assert!(bindings.bind("down", 1, "PadEast").unwrap().contains("now has D-pad Down instead"));
        assert!(bindings.bind("down", 2, "KeyC").unwrap().contains("now has Down instead"));
        assert_eq!(bindings.0["down"], ["KeyS", "KeyC", "PadEast"]);
    }

    #[test]
    fn alt_and_caps_lock_have_seconds() {
        for control in controls().filter(|control| ["AltLeft", "CapsLock"].contains(&control.defaults[0])) {
            assert!(control.defaults[1].starts_with("Key"), "{}", control.id);
        }
    }
}
