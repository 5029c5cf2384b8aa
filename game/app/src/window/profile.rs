//! What each person at this machine chooses for themselves.

use std::ops::RangeInclusive;

use antics_feel::Lesson;
use antics_sim::Scheme;
use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::bindings::Bindings;
use super::look::{Colour, Hat, Look};

pub const SENSITIVITIES: RangeInclusive<f32> = 0.1..=5.0;

#[derive(Component, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Profile {
    pub name: String,
    pub colour: Colour,
    pub hat: Hat,
    pub scheme: Scheme,
    pub sensitivity: f32,
    pub invert_look: bool,
    pub invert_flight: bool,
    pub first_person: bool,
    pub rumble: bool,
    /// The one that they last had, counted from 1 in the order of connecting.
    pub gamepad: Option<usize>,
    /// Those that the player has learned, and is no longer prompted for.
    pub lessons: Vec<Lesson>,
    pub bindings: Bindings,
}

impl Default for Profile {
    fn default() -> Self {
        Self {
            name: String::new(),
            colour: default(),
            hat: default(),
            scheme: default(),
            sensitivity: 1.0,
            invert_look: false,
            invert_flight: false,
            first_person: false,
            rumble: true,
            gamepad: None,
            lessons: Vec::new(),
            bindings: default(),
        }
    }
}

impl Profile {
    pub fn look(&self) -> Look {
        Look { colour: self.colour, hat: self.hat }
    }
}
