//! Every body as it is to be drawn this frame: interpolated, smoothed and cross-faded.

use antics_sim::{Angle, Body, Motion, SEATS, State, World};
use glam::Vec3;

use crate::clock::RenderClock;
use crate::{Flourish, Pose, Smoother, Smoothing, SmoothingMode, ground_height, radians, to_view};

const CROSS_FADE_S: f32 = 0.15;
/// The top speed at which the follower's constants apply unscaled.
pub(crate) const REFERENCE_SPEED_M_S: f32 = 4.0;

/// Recent states in consecutive ticks, oldest first, as the simulation now believes them. Never empty.
#[derive(Clone, Copy)]
pub struct History<'a>(pub &'a [State]);

impl<'a> History<'a> {
    /// The last one.
    pub fn newest(self) -> &'a State {
        &self.0[self.0.len() - 1]
    }

    /// The states on either side of a moment, and how far between them it is.
    fn around(self, ticks: f64) -> (&'a State, &'a State, f32) {
        let index = (ticks - f64::from(self.0[0].tick)).clamp(0.0, (self.0.len() - 1) as f64);
        (&self.0[index.floor() as usize], &self.0[index.ceil() as usize], index.fract() as f32)
    }

    fn bodies(self, ticks: f64, seat: usize) -> (&'a Body, &'a Body, f32) {
        let (before, after, share) = self.around(ticks);
        let (before, after, newest) = (&before.seats[seat], &after.seats[seat], &self.newest().seats[seat]);
        // Nothing is interpolated across a spawn.
        let same = |seat: &'a antics_sim::Seat| {
            if seat.is_taken() && seat.owner == newest.owner { seat } else { newest }
        };
        (&same(before).body, &same(after).body, share)
    }

    /// A seat's pose at a moment, which may lie between two ticks.
    pub fn pose(self, ticks: f64, seat: usize) -> Pose {
        let (before, after, share) = self.bodies(ticks, seat);
        Pose::of(before).blend(Pose::of(after), share)
    }
}

/// One body as it is to be drawn in this frame.
#[derive(Clone, Copy, Debug)]
pub struct Drawn {
    /// Interpolated and smoothed.
    pub pose: Pose,
    /// Before smoothing.
    pub ghost: Pose,
    /// What the simulation alone moved it by this frame.
    pub simulated_motion: Vec3,
    /// At the tick that is being approached.
    pub body: Body,
    /// In radians.
    pub stride: f32,
    /// Its heading, in radians.
    pub turret: f32,
    /// Where its shell is, while one is in the air.
    pub shell: Option<Vec3>,
    /// The poses of rules 2. The [`Interpolator`] leaves them at rest.
    pub flourish: Flourish,
    /// By [`Motion`]. They sum to 1.
    weights: [f32; Motion::COUNT],
}

impl Drawn {
    /// How much of this motion shows, from 0 to 1.
    pub fn weight(&self, motion: Motion) -> f32 {
        self.weights[motion as usize]
    }
}

struct Actor {
    /// The match and the owner. A change in either is a new body, with no offset.
    identity: (u64, u64),
    smoother: Smoother,
    weights: [f32; Motion::COUNT],
}

/// Turns ticks into poses for frames, on a clock of its own.
#[derive(Default)]
pub struct Interpolator {
    clock: RenderClock,
    actors: [Option<Actor>; SEATS],
}

impl Interpolator {
    /// The moment last drawn, in ticks.
    pub fn ticks(&self) -> f64 {
        self.clock.ticks
    }

    /// Every taken seat, for a frame that lasts `seconds`. The `local` seat's own input never lags.
    pub fn frame(
        &mut self,
        world: &World,
        history: History,
        smoothing: &Smoothing,
        local: Option<usize>,
        seconds: f32,
    ) -> [Option<Drawn>; SEATS] {
        self.frame_for(world, history, smoothing, local.as_slice(), seconds)
    }

    /// Likewise, with any number of local seats.
    pub fn frame_for(
        &mut self,
        world: &World,
        history: History,
        smoothing: &Smoothing,
        local: &[usize],
        seconds: f32,
    ) -> [Option<Drawn>; SEATS] {
        let last_drawn = self.clock.ticks;
        self.clock.advance(seconds, history.newest().tick);
        // A new epoch can turn the clock back. That jump is smoothed like a rollback's.
        let revised_at =
            Some(last_drawn.min(self.clock.ticks)).filter(|&ticks| ticks >= f64::from(history.0[0].tick));
        std::array::from_fn(|seat| {
            let mut smoothing = *smoothing;
            if local.contains(&seat) && smoothing.mode == SmoothingMode::Chase {
                // A player's own input never lags.
                smoothing.mode = SmoothingMode::Correction;
            }
            self.draw(world, history, seat, revised_at, &smoothing, seconds)
        })
    }

    fn draw(
        &mut self,
        world: &World,
        history: History,
        seat: usize,
        revised_at: Option<f64>,
        smoothing: &Smoothing,
        seconds: f32,
    ) -> Option<Drawn> {
        let (newest, ticks) = (history.newest(), self.clock.ticks);
        let identity = (newest.seed, newest.seats[seat].owner);
        let known =
            self.actors[seat].take().filter(|actor| actor.identity == identity && revised_at.is_some());
        newest.seats[seat].is_taken().then_some(())?;

        let (before, body, share) = history.bodies(ticks, seat);
        let ghost = history.pose(ticks, seat);
        let revised = revised_at.filter(|_| known.is_some()).map_or(ghost, |ticks| history.pose(ticks, seat));
        let fresh = || Actor {
            identity,
            smoother: Smoother::at(ghost),
            weights: std::array::from_fn(|motion| f32::from(motion == body.motion as usize)),
        };
        let actor = self.actors[seat].insert(known.unwrap_or_else(fresh));
        cross_fade(&mut actor.weights, body.motion, seconds);

        let scale = body.form.top_speed(world.tuning()).to_num::<f32>() / REFERENCE_SPEED_M_S;
        let mut pose = actor.smoother.draw(ghost, revised, smoothing, scale, seconds);
        // Neither a straight line between ticks nor an offset may lift a body off the ground or bury it.
        let ground = ground_height(world.terrain(), pose.position);
        pose.position.y = if body.airborne || before.airborne { pose.position.y.max(ground) } else { ground };

        let between = |from: Angle, to: Angle| radians(from) + radians(to - from) * share;
        let (earlier, later, _) = history.around(ticks);
        let shell_at = |state: &State| {
            state.seats[seat].shell.map(|shell| shell.position()).map(|(point, y)| to_view(point, y))
        };
        Some(Drawn {
            pose,
            ghost,
            simulated_motion: ghost.position - revised.position,
            body: *body,
            stride: between(before.stride, body.stride),
            turret: between(before.turret, body.turret),
            shell: shell_at(earlier).zip(shell_at(later)).map(|(from, to)| from.lerp(to, share)),
            flourish: Flourish::default(),
            weights: actor.weights,
        })
    }
}

/// It fades from whatever is showing, so a rollback that replaces the state needs no special case.
fn cross_fade(weights: &mut [f32; Motion::COUNT], motion: Motion, seconds: f32) {
    let rest = 1.0 - weights[motion as usize];
    let kept = if rest > 0.0 { (1.0 - seconds / CROSS_FADE_S / rest).max(0.0) } else { 0.0 };
    weights.iter_mut().for_each(|weight| *weight *= kept);
    weights[motion as usize] = 1.0 - rest * kept;
}
