//! What a mode shows, as plain data. The HUD, the minimap, the view and the results all draw from it.

use antics_sim::party::{self, Arena};
use antics_sim::{Angle, Form, Fx, Vec2 as MapPoint};
use bevy::prelude::*;

use crate::colours::rgb;

pub const GOLD: Vec3 = rgb(0xffc21f);
/// Each side's name and colour. These two stay apart under the common kinds of colour blindness.
pub const TEAMS: [(&str, Vec3); 2] = [("Sun", rgb(0xff9a2e)), ("Sky", rgb(0x4db8ff))];

/// A round under rules 2, as one player sees it.
#[derive(Clone, Copy)]
pub struct Scene<'a> {
    pub arena: &'a Arena,
    pub state: &'a party::State,
    /// Whom their camera follows.
    pub seat: Option<usize>,
}

/// The mode in this frame, for whomever a local player follows.
#[derive(Component, Default)]
pub struct Board {
    /// The leader first.
    pub rows: Vec<Row>,
    /// Whoever is alone in the lead of a round that is being played, without teams.
    pub leader: Option<usize>,
    /// Until the round ends, if it has a clock.
    pub ticks_left: Option<u32>,
    /// Each team's score.
    pub tally: Option<[u16; 2]>,
    /// Under the clock, and a shorter one for a phone.
    pub caption: String,
    pub short_caption: String,
    /// What to do now.
    pub prompt: Option<String>,
    /// The change of form that it asks for.
    pub wanted_form: Option<Form>,
    /// Across the screen.
    pub headline: Option<String>,
    pub landmarks: Vec<Landmark>,
    /// Where to go. The last is the most pressing.
    pub signposts: Vec<Signpost>,
}

pub struct Row {
    pub seat: usize,
    pub score: String,
    /// Toward winning, from 0 to 1.
    pub progress: f32,
    /// It is scoring, or has finished.
    pub is_lit: bool,
}

/// Something of the mode's that stands in the world.
#[derive(Clone, Copy, PartialEq)]
pub struct Landmark {
    pub kind: LandmarkKind,
    pub position: MapPoint,
    /// The way through it.
    pub heading: Angle,
    /// In metres.
    pub radius: f32,
    /// With its opacity.
    pub colour: Vec4,
    /// A beam shows it from afar.
    pub has_beam: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum LandmarkKind {
    Ring,
    Fence,
    Goal,
    Gate(Form),
}

impl Landmark {
    pub fn new(kind: LandmarkKind, position: MapPoint, radius: Fx, colour: Vec4) -> Self {
        // In steps, so that a shrinking ring is not meshed again on every frame.
        let radius = (radius.to_num::<f32>() * 20.0).round() / 20.0;
        Self { kind, position, heading: Angle::ZERO, radius, colour, has_beam: false }
    }
}

/// An arrow over a place, or at the edge of the screen on its side.
pub struct Signpost {
    pub position: MapPoint,
    pub label: String,
    pub colour: Vec3,
    /// From nearer than this it would only be in the way.
    pub hidden_within_m: f32,
}
