//! The ball as it is to be drawn this frame: interpolated, smoothed and rolling.

use antics_sim::party::{Arena, State};
use glam::{Quat, Vec3};

use crate::interpolator::REFERENCE_SPEED_M_S;
use crate::{Pose, Smoother, Smoothing, ground_height, to_view};

/// A struck ball is about this fast, and its corrections are in proportion.
const TYPICAL_M_S: f32 = 24.0;

/// The ball in one frame. Its positions are of its underside.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct DrawnBall {
    /// Interpolated and smoothed. It turns as it rolls.
    pub pose: Pose,
    /// Before smoothing.
    pub ghost: Vec3,
    /// What the simulation alone moved it by this frame.
    pub simulated_motion: Vec3,
}

struct Seen {
    /// The round, and how often the ball has been dropped in. A change in either is a new ball, with no offset.
    identity: (u64, u8),
    ticks: f64,
    smoother: Smoother,
    pose: Pose,
}

/// Turns ticks into the ball's pose for frames.
#[derive(Default)]
pub struct BallSmoother(Option<Seen>);

impl BallSmoother {
    /// `history` is of consecutive ticks, and `ticks` is [the moment](crate::Interpolator::ticks) that the bodies are at.
    pub fn frame(
        &mut self,
        arena: &Arena,
        history: &[State],
        ticks: f64,
        smoothing: &Smoothing,
        seconds: f32,
    ) -> Option<DrawnBall> {
        let last = self.0.take();
        let (drops, ghost) = place_at(history, ticks)?;
        let identity = (history.last()?.base.seed, drops);
        let last = last.filter(|seen| seen.identity == identity);
        let revised = last.as_ref().and_then(|seen| place_at(history, seen.ticks.min(ticks)));
        let revised = revised.filter(|&(then, _)| then == drops).map_or(ghost, |(_, place)| place);

        let at = |position| Pose { position, rotation: Quat::IDENTITY };
        let Seen { mut smoother, pose: before, .. } =
            last.unwrap_or(Seen { identity, ticks, smoother: Smoother::at(at(ghost)), pose: at(ghost) });
        let scale = TYPICAL_M_S / REFERENCE_SPEED_M_S;
        let mut position = smoother.draw(at(ghost), at(revised), smoothing, scale, seconds).position;
        position.y = position.y.max(ground_height(arena.world().terrain(), position));
        let radius: f32 = arena.tuning().ball.radius_m.to_num();
        let roll = Quat::from_scaled_axis(Vec3::Y.cross(position - before.position) / radius);
        let pose = Pose { position, rotation: (roll * before.rotation).normalize() };
        self.0 = Some(Seen { identity, ticks, smoother, pose });
        Some(DrawnBall { pose, ghost, simulated_motion: ghost - revised })
    }
}

/// How often the ball had been dropped in at a moment, and where it was.
fn place_at(history: &[State], ticks: f64) -> Option<(u8, Vec3)> {
    let index = (ticks - f64::from(history.first()?.base.tick)).clamp(0.0, (history.len() - 1) as f64);
    let after = history[index.ceil() as usize].ball?;
    let before =
        history[index.floor() as usize].ball.filter(|ball| ball.drops == after.drops).unwrap_or(after);
    let [from, to] = [before, after].map(|ball| to_view(ball.position, ball.y));
    Some((after.drops, from.lerp(to, index.fract() as f32)))
}
