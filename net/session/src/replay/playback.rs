//! Seeking in a replay, verifying one and comparing two.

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
    fn tracked(&self, position: u32) -> State {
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

    fn jumps_at(&self, position: u32) -> bool {
        let segment = self.segment_at(position);
        segment.is_jump && segment.position == position
    }

    /// The state that the inputs lead to, before any key at `position` replaces it.
    fn simulated(&self, position: u32) -> Option<State> {
        let before = position.checked_sub(1)?;
        let segment = self.segment_at(before);
        let inputs = segment.inputs.get(before.checked_sub(segment.position)? as usize)?;
        let mut state = segment.state.map(|_| Cursor::default().seek(self, before))?;
        step(&self.world, &mut state, inputs);
        Some(state)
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

    /// The first tick that both recorded and on which they differ.
    pub fn first_difference(&self, other: &Self) -> Option<Divergence> {
        let (mut ours, mut theirs) = (Cursor::default(), Cursor::default());
        let holds = |replay: &Self, tick| (replay.span().0..=replay.segment_at(tick).end()).contains(&tick);
        let recorded = self.segments.iter().flat_map(|segment| segment.position..=segment.end());
        let is_exact = self.has_current_rules() && other.has_current_rules();
        recorded.filter(|&tick| holds(other, tick)).find_map(|tick| {
            let (one, another) = match is_exact {
                // A leaver has this tick only as it was before the seats changed hands.
                _ if self.jumps_at(tick) != other.jumps_at(tick) => {
                    (self.simulated(tick)?, other.simulated(tick)?)
                }
                true => (ours.seek(self, tick), theirs.seek(other, tick)),
                false => (self.tracked(tick), other.tracked(tick)),
            };
            (one != another).then(|| Divergence { tick, fields: differences(&one, &another) })
        })
    }
}
