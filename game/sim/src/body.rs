use serde::{Deserialize, Serialize};

use crate::{Angle, Form, Fx, Scheme, Vec2, World};

/// What a body is seen to be doing. It is simulated so that every peer shows it on the same tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Motion {
    #[default]
    Idle,
    Walk,
    Run,
    Back,
    Turn,
    Sidestep,
    Slide,
    Tumble,
    Fall,
    Action,
    Changing,
}

impl Motion {
    pub const COUNT: usize = Self::Changing as usize + 1;
}

/// Something to be heard or seen once.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Cue {
    Footstep,
    Action,
    Shoved,
    Blast,
    Change,
    Landing,
}

/// The cues that one seat gave on one tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Cues(u8);

impl Cues {
    pub(crate) fn add(&mut self, cue: Cue) {
        self.0 |= 1 << cue as u8;
    }

    pub fn has(self, cue: Cue) -> bool {
        self.0 & 1 << cue as u8 != 0
    }

    pub fn iter(self) -> impl Iterator<Item = Cue> {
        [Cue::Footstep, Cue::Action, Cue::Shoved, Cue::Blast, Cue::Change, Cue::Landing]
            .into_iter()
            .filter(move |&cue| self.has(cue))
    }
}

/// Where a click sent the ant.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Goal {
    #[default]
    None,
    Point(Vec2),
    Seat(u8),
}

/// One player's avatar. Every form shares these fields, so that changing form moves no data.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Body {
    pub form: Form,
    pub scheme: Scheme,
    pub position: Vec2,
    pub y: Fx,
    pub heading: Angle,
    /// Positive nose-up.
    pub pitch: Angle,
    /// Positive right side down.
    pub roll: Angle,
    pub view_pitch: Angle,
    pub turret: Angle,
    /// Signed, along the heading, in m/s.
    pub speed: Fx,
    /// To the right, in m/s.
    pub side_speed: Fx,
    /// Upward, in m/s.
    pub climb_rate: Fx,
    /// Clockwise, in degrees a second.
    pub turn_rate: Fx,
    /// What is left of a shove, in m/s.
    pub knock: Vec2,
    pub airborne: bool,

    pub motion: Motion,
    /// The phase of the gait or the wheels: a full turn is one stride.
    pub stride: Angle,
    pub cues: Cues,

    pub previous_form: Form,
    pub changing_ticks: u16,
    pub tumble_ticks: u16,
    pub cooldown_ticks: u16,
    pub action_ticks: u16,

    pub goal: Goal,
    pub last_click: u8,
    pub nearest_to_goal: Fx,
    pub ticks_without_progress: u16,
}

impl Body {
    /// At rest on the ground, or for a plane, cruising just above its floor.
    pub fn placed(world: &World, form: Form, position: Vec2, heading: Angle) -> Self {
        let position = world.terrain().clamp(position, world.hull(form).radius_m);
        let y = world.terrain().height(position);
        let body = Self { form, position, y, heading, turret: heading, ..Self::default() };
        let plane = &world.tuning().plane;
        match form {
            Form::Plane => {
                Self { y: y + plane.floor_m + Fx::ONE, speed: plane.cruise_m_s, airborne: true, ..body }
            }
            _ => body,
        }
    }

    /// A body that is changing form or tumbling takes no orders.
    pub(crate) fn is_helpless(&self) -> bool {
        self.changing_ticks > 0 || self.tumble_ticks > 0
    }
}
