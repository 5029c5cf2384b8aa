//! Comparing two replays of one match.
//!
//! A tick can hold several states: the one that play arrived at, and one for each epoch that began
//! there. Peers must agree on the first. They must agree on the last only if both played on from it,
//! since one who leaves or joins on that tick sees only some of the seats change hands.

use antics_sim::{State, step};

use super::read::Segment;
use super::{Cursor, Divergence, Replay};
use crate::differences;

/// What one replay says of one tick.
struct Testimony {
    arrived_at: Option<State>,
    /// Of `arrived_at`, as recorded where there is a record. Simulating it here may give another.
    checksum: Option<u64>,
    went_on_from: Option<State>,
}

struct Reader<'a> {
    replay: &'a Replay,
    cursor: Cursor,
}

impl Reader<'_> {
    fn read(&mut self, tick: u32) -> Testimony {
        let replay = self.replay;
        let covering = |tick| Some(replay.segment_at(tick)).filter(|segment| segment.has_input_after(tick));
        let before = tick.checked_sub(1).and_then(|before| Some((before, covering(before)?)));
        let arrived_at = before.map(|(before, segment)| {
            let first_key = replay.segments.get(replay.segments.partition_point(|key| key.position < tick));
            first_key
                .filter(|key| key.position == tick && !key.is_jump)
                .and_then(|key| key.state)
                .unwrap_or_else(|| {
                    let mut state = self.cursor.seek(replay, before);
                    step(&replay.world, &mut state, &segment.inputs[(before - segment.position) as usize]);
                    state
                })
        });
        let recorded = before.and_then(|(_, segment)| segment.checksums.iter().find(|(at, _)| *at == tick));
        let checksum = recorded.map(|(_, sum)| *sum).or_else(|| arrived_at.map(|state| state.checksum()));
        Testimony {
            arrived_at,
            checksum,
            went_on_from: covering(tick).map(|_| self.cursor.seek(replay, tick)),
        }
    }
}

impl Segment {
    fn has_input_after(&self, tick: u32) -> bool {
        (self.position..self.end()).contains(&tick)
    }
}

impl Replay {
    /// The first tick that both recorded and on which their states differ. Failing that, the first on
    /// which their checksums do, with no fields.
    pub fn first_difference(&self, other: &Self) -> Option<Divergence> {
        let holds = |tick: &u32| (other.span().0..=other.segment_at(*tick).end()).contains(tick);
        let mut ticks =
            self.segments.iter().flat_map(|segment| segment.position..=segment.end()).filter(holds);
        if !self.has_current_rules() || !other.has_current_rules() {
            return ticks
                .find_map(|tick| differing(tick, Some(self.tracked(tick)), Some(other.tracked(tick))));
        }
        let mut readers = [self, other].map(|replay| Reader { replay, cursor: Cursor::default() });
        let mut by_checksum = None;
        let by_state = ticks.find_map(|tick| {
            let [ours, theirs] = readers.each_mut().map(|reader| reader.read(tick));
            if ours.checksum.zip(theirs.checksum).is_some_and(|(one, another)| one != another) {
                by_checksum.get_or_insert(Divergence { tick, fields: Vec::new() });
            }
            differing(tick, ours.arrived_at, theirs.arrived_at)
                .or_else(|| differing(tick, ours.went_on_from, theirs.went_on_from))
        });
        by_state.or(by_checksum)
    }
}

fn differing(tick: u32, one: Option<State>, other: Option<State>) -> Option<Divergence> {
    let (one, other) = one.zip(other)?;
    (one != other).then(|| Divergence { tick, fields: differences(&one, &other) })
}
