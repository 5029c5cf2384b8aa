//! The controls that the probe lists: where they are, and how the focus gets to one.

use std::collections::BTreeMap;

use serde_json::Value;

use super::Screen;

/// Left, top, right and bottom.
pub type Area = [f64; 4];

const FINGER_PX: f64 = 44.0;
/// For rounding.
const SLACK_PX: f64 = 0.6;
const MAX_PRESSES: usize = 80;

pub fn area(value: &Value) -> Option<Area> {
    serde_json::from_value(value.clone()).ok()
}

/// `list` is `controls` or `pieces`.
pub fn find<'a>(probe: &'a Value, list: &str, name: &str) -> Option<&'a Value> {
    probe[list].as_array()?.iter().find(|item| item["name"] == name)
}

pub fn focused(probe: &Value) -> Option<&Value> {
    probe["controls"].as_array()?.iter().find(|control| control["has_focus"] == true)
}

pub fn overlap(one: Area, other: Area) -> bool {
    (0..2).all(|axis| one[axis + 2].min(other[axis + 2]) - one[axis].max(other[axis]) > SLACK_PX)
}

/// Controls that a finger could not hit, and whatever overlaps or lies outside `safe`.
pub fn faults(probe: &Value, safe: Area) -> Vec<String> {
    let mut faults = Vec::new();
    for control in probe["controls"].as_array().unwrap() {
        let [left, top, right, bottom] = area(&control["area"]).unwrap();
        if (right - left).min(bottom - top) < FINGER_PX - SLACK_PX {
            faults.push(format!("too small: {control}"));
        }
    }
    for (list, key) in [("controls", "shown"), ("pieces", "area")] {
        let shown: Vec<_> = probe[list]
            .as_array()
            .unwrap()
            .iter()
            .filter_map(|item| Some((item, area(&item[key])?)))
            .collect();
        for (place, &(item, at)) in shown.iter().enumerate() {
            // A control may be scrolled out at the top or the bottom, but never at a side.
            let whole = area(&item["area"]).unwrap();
            let reach = [whole[0], at[1], whole[2], at[3]];
            if (0..2).any(|axis| {
                reach[axis] < safe[axis] - SLACK_PX || reach[axis + 2] > safe[axis + 2] + SLACK_PX
            }) {
                faults.push(format!("off the screen: {item}"));
            }
            let others = shown[..place].iter().filter(|(_, other)| overlap(at, *other));
            faults.extend(others.map(|(other, _)| format!("{item} overlaps {other}")));
        }
    }
    faults
}

/// Presses `Up`, `Down`, `Left` and `Right` as a person would, until this control has the focus and is in view.
#[track_caller]
pub fn move_focus(screen: &impl Screen, name: &str, press: impl Fn(&str)) {
    let mut tries = BTreeMap::new();
    for _ in 0..MAX_PRESSES {
        screen.frames(1);
        let probe = screen.until(name, |probe| find(probe, "controls", name).is_some());
        let Some(present) = focused(&probe) else {
            press("Down");
            continue;
        };
        if present["name"] == name {
            screen.until("the focus to be in view", |probe| {
                focused(probe).is_some_and(|now| now["shown"].is_array())
            });
            return;
        }
        let [from, to] =
            [present, find(&probe, "controls", name).unwrap()].map(|control| area(&control["area"]).unwrap());
        let [vertical, back] = if to[1] > from[1] { ["Down", "Up"] } else { ["Up", "Down"] };
        let sideways = if to[0] > from[0] { "Right" } else { "Left" };
        let is_same_row = to[1] < from[3] - 4.0 && from[1] < to[3] - 4.0;
        let choices = if is_same_row { [sideways, vertical, back] } else { [vertical, sideways, back] };
        let tried: &mut usize = tries.entry(format!("{} {}", present["name"], from[0])).or_default();
        press(choices[*tried % choices.len()]);
        *tried += 1;
    }
    panic!("the focus does not get to {name}: {}", screen.probe()["controls"]);
}
