//! Seeking in a replay, and verifying one.

use antics_sim::{State, step};

use super::Replay;
use crate::{FieldDifference, differences};

/// A place in a replay. Moving it forward a little costs only the ticks in between.
#[derive(Default)]
pub struct Cursor {
    at: Option<(u32, State)>,
}

impl Cursor {
    /// The state at `position`. Where the recorder missed ticks, it is the last one before them.
    pub fn seek(&mut self, replay: &Replay, position: u32) -> State {
        let segment = replay.segment_at(position);
        let Some(key) = segment.state else { return replay.tracked(position) };
        let position = position.clamp(segment.position, segment.end());
        let is_on_the_way = |(at, _): &(u32, State)| segment.position < *at && *at <= position;
        let (at, mut state) = self.at.filter(is_on_the_way).unwrap_or((segment.position, key));
        for inputs in
            &segment.inputs[(at - segment.position) as usize..(position - segment.position) as usize]
        {
            step(&replay.world, &mut state, inputs);
        }
        self.at = Some((position, state));
        state
    }
}

#[derive(Debug, PartialEq, Eq)]
pub enum Verdict {
    Exact {
        ticks: u32,
        checksum: u64,
    },
    /// The simulation no longer gives what was recorded, by this tick at the latest.
    Differs(Divergence),
    OtherRules,
}

#[derive(Debug, PartialEq, Eq, serde::Serialize)]
pub struct Divergence {
    pub tick: u32,
    /// Empty where only a checksum is there to compare.
    pub fields: Vec<FieldDifference>,
}

impl std::fmt::Display for Divergence {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(formatter, "tick {}", self.tick)?;
        self.fields.iter().try_for_each(|field| write!(formatter, "\n  {field}"))
    }
}

impl Replay {
    pub(super) fn tracked(&self, position: u32) -> State {
        let index = self.track.partition_point(|(at, _)| *at <= position).saturating_sub(1);
        let (from, sample) = &self.track[index];
        let (to, next) = self.track.get(index + 1).unwrap_or(&self.track[index]);
        sample.blend(
            next,
            position.clamp(*from, *to) - from,
            to - from,
            position,
            self.world.map().sites().len(),
        )
    }

    /// Simulates every tick again and checks each recorded checksum and keyframe.
    pub fn verify(&self) -> Verdict {
        let mut state = State::default();
        for segment in &self.segments {
            let Some(key) = segment.state else { return Verdict::OtherRules };
            if !segment.is_jump && state != key {
                return Verdict::Differs(Divergence {
                    tick: segment.position,
                    fields: differences(&key, &state),
                });
            }
            state = key;
            for (tick, inputs) in (segment.position + 1..).zip(&segment.inputs) {
                step(&self.world, &mut state, inputs);
                if segment.checksums.iter().any(|&(at, recorded)| at == tick && recorded != state.checksum())
                {
                    return Verdict::Differs(Divergence { tick, fields: Vec::new() });
                }
            }
        }
        Verdict::Exact { ticks: self.span().1, checksum: state.checksum() }
    }
}
