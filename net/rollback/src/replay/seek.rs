//! Seeking in a replay, and verifying one.

use super::{Between, Replay, Track};
use crate::{Divergence, Game, checksum};

/// A place in a replay. Moving it forward a little costs only the ticks in between.
pub struct Cursor<G: Game> {
    at: Option<(u32, G::State)>,
}

impl<G: Game> Default for Cursor<G> {
    fn default() -> Self {
        Self { at: None }
    }
}

impl<G: Game> Cursor<G> {
    /// The state at `position`. Where the recorder missed ticks, it is the last one before them.
    pub fn seek(&mut self, replay: &Replay<G>, position: u32) -> G::State {
        if !replay.has_current_rules() {
            return tracked(replay, position);
        }
        let segment = replay.segment_at(position);
        let position = position.clamp(segment.position, segment.end());
        let (from, mut state) = match self.at.take() {
            Some((at, state)) if segment.position < at && at <= position => (at, state),
            _ => (segment.position, segment.state.clone()),
        };
        for inputs in (from..position).filter_map(|at| segment.inputs_after(at)) {
            G::step(replay.world(), &mut state, inputs);
        }
        self.at = Some((position, state.clone()));
        state
    }
}

/// The state at `position`, as the track has it.
pub(super) fn tracked<G: Game>(replay: &Replay<G>, position: u32) -> G::State {
    let index = replay.track.partition_point(|(at, _)| *at <= position).saturating_sub(1);
    let (from, sample) = &replay.track[index];
    let (to, next) = replay.track.get(index + 1).unwrap_or(&replay.track[index]);
    let between = Between { tick: position, done: position.clamp(*from, *to) - from, span: to - from };
    sample.blend(next, between, replay.world()).unwrap_or_else(|| replay.segment_at(position).state.clone())
}

/// What simulating a replay again comes to.
#[derive(Debug, PartialEq, Eq)]
pub enum Verdict {
    /// All is as recorded.
    Exact {
        /// The last position.
        ticks: u32,
        /// Of the state there.
        checksum: u64,
    },
    /// The simulation no longer gives what was recorded, by this tick at the latest.
    Differs(Divergence),
    /// It cannot be simulated.
    OtherRules,
}

pub(super) fn verify<G: Game>(replay: &Replay<G>) -> Verdict {
    if !replay.has_current_rules() {
        return Verdict::OtherRules;
    }
    let mut state = replay.segments[0].state.clone();
    for segment in &replay.segments {
        if !segment.is_jump && state != segment.state {
            let fields = G::differences(&segment.state, &state);
            return Verdict::Differs(Divergence { tick: segment.position, fields });
        }
        state = segment.state.clone();
        let mut tick = segment.position;
        while let Some(inputs) = segment.inputs_after(tick) {
            G::step(replay.world(), &mut state, inputs);
            tick += 1;
            if segment.checksum_at(tick).is_some_and(|recorded| recorded != checksum(&state)) {
                return Verdict::Differs(Divergence { tick, fields: Vec::new() });
            }
        }
    }
    Verdict::Exact { ticks: replay.span().1, checksum: checksum(&state) }
}
