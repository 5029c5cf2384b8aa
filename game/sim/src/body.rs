use serde::{Deserialize, Serialize};

use crate::{Angle, Form, Fx, Scheme, Vec2, World};

/// What a body is seen to be doing. It is simulated so that every peer shows it on the same tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Motion {
    /// Standing still.
    #[default]
    Idle,
    /// Going forward slowly.
    Walk,
    /// Going forward fast.
    Run,
    /// Going backward.
    Back,
    /// Turning on the spot.
    Turn,
    /// Going sideways.
    Sidestep,
    /// Sliding down a slope.
    Slide,
    /// Rolling over after a shove.
    Tumble,
    /// In the air, and not flying.
    Fall,
    /// Shoving, or whatever the form's action is.
    Action,
    /// Turning into another form.
    Changing,
}

impl Motion {
    /// How many there are.
    pub const COUNT: usize = Self::Changing as usize + 1;
}

/// Something to be heard or seen once.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Cue {
    /// An ant's foot comes down.
    Footstep,
    /// The form's action is used.
    Action,
    /// The body is hit.
    Shoved,
    /// Its shell bursts.
    Blast,
    /// It begins to change form.
    Change,
    /// It comes down on the ground.
    Landing,
}

/// The cues that one seat gave on one tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Cues(u8);

impl Cues {
    pub(crate) fn add(&mut self, cue: Cue) {
        self.0 |= 1 << cue as u8;
    }

    /// Whether this one was given.
    pub fn has(self, cue: Cue) -> bool {
        self.0 & 1 << cue as u8 != 0
    }

    /// Each that was given.
    pub fn iter(self) -> impl Iterator<Item = Cue> {
        [Cue::Footstep, Cue::Action, Cue::Shoved, Cue::Blast, Cue::Change, Cue::Landing]
            .into_iter()
            .filter(move |&cue| self.has(cue))
    }
}

/// Where a click sent the ant.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Goal {
    /// Nowhere, or it has arrived or given up.
    #[default]
    None,
    /// To a place.
    Point(Vec2),
    /// After someone.
    Seat(u8),
}

/// One player's avatar. Every form shares these fields, so that changing form moves no data.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Body {
    /// What it is now, or is turning into.
    pub form: Form,
    /// How it is steered as an ant.
    pub scheme: Scheme,
    /// In metres.
    pub position: Vec2,
    /// Its height, which is the terrain's unless it is airborne.
    pub y: Fx,
    /// Clockwise from north.
    pub heading: Angle,
    /// Positive nose-up.
    pub pitch: Angle,
    /// Positive right side down.
    pub roll: Angle,
    /// Where its player looks. Positive up.
    pub view_pitch: Angle,
    /// A tank's aim, clockwise from north.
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
    /// Flying or falling.
    pub airborne: bool,

    /// For its animation.
    pub motion: Motion,
    /// The phase of the gait or the wheels: a full turn is one stride.
    pub stride: Angle,
    /// Those of this tick.
    pub cues: Cues,

    /// What it was before its latest change.
    pub previous_form: Form,
    /// Left of a change of form.
    pub changing_ticks: u16,
    /// Left of a tumble.
    pub tumble_ticks: u16,
    /// Until its action can be used again.
    pub cooldown_ticks: u16,
    /// Left of its action's pose.
    pub action_ticks: u16,

    /// In the click scheme.
    pub goal: Goal,
    /// The latest [`Command::click`](crate::Command::click) that it acted on.
    pub last_click: u8,
    /// The least distance so far, in metres.
    pub nearest_to_goal: Fx,
    /// Since that last shrank. It gives up after a while.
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
