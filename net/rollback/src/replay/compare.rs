//! Comparing two replays of one match.
//!
//! A tick can hold several states: the one that play arrived at, and one for each epoch that began
//! there. Peers must agree on the first. They must agree on the last only if both played on from it,
//! since one who leaves or joins on that tick sees only some of the seats change hands.

use super::seek::tracked;
use super::{Cursor, Replay};
use crate::{Divergence, Game, checksum};

/// What one replay says of one tick.
struct Recorded<G: Game> {
    arrived_at: Option<G::State>,
    /// Of `arrived_at`, as recorded where there is a record. Simulating it here may give another.
    checksum: Option<u64>,
    went_on_from: Option<G::State>,
}

struct Reader<'a, G: Game> {
    replay: &'a Replay<G>,
    cursor: Cursor<G>,
}

impl<G: Game> Reader<'_, G> {
    fn read(&mut self, tick: u32) -> Recorded<G> {
        let (arrived_at, checksum) = self.arrival(tick).unzip();
        let goes_on = self.replay.segment_at(tick).inputs_after(tick).is_some();
        let went_on_from = goes_on.then(|| self.cursor.seek(self.replay, tick));
        Recorded { arrived_at, checksum, went_on_from }
    }

    /// The state that play arrived at and its checksum, if the replay has the step to this tick.
    fn arrival(&mut self, tick: u32) -> Option<(G::State, u64)> {
        let replay = self.replay;
        let before = tick.checked_sub(1)?;
        let segment = replay.segment_at(before);
        let inputs = segment.inputs_after(before)?;
        let state = match replay.segments.get(replay.segments.partition_point(|key| key.position < tick)) {
            Some(key) if key.position == tick && !key.is_jump => key.state.clone(),
            _ => {
                let mut state = self.cursor.seek(replay, before);
                G::step(replay.world(), &mut state, inputs);
                state
            }
        };
        let checksum = segment.checksum_at(tick).unwrap_or_else(|| checksum(&state));
        Some((state, checksum))
    }
}

pub(super) fn first_difference<G: Game>(one: &Replay<G>, other: &Replay<G>) -> Option<Divergence> {
    let (others_first, _) = other.span();
    let is_in_other = |tick: &u32| (others_first..=other.segment_at(*tick).end()).contains(tick);
    let mut ticks =
        one.segments.iter().flat_map(|segment| segment.position..=segment.end()).filter(is_in_other);
    if !one.has_current_rules() || !other.has_current_rules() {
        return ticks
            .find_map(|tick| differing::<G>(tick, Some(tracked(one, tick)), Some(tracked(other, tick))));
    }
    let mut readers = [one, other].map(|replay| Reader { replay, cursor: Cursor::default() });
    let mut by_checksum = None;
    let by_state = ticks.find_map(|tick| {
        let [ours, theirs] = readers.each_mut().map(|reader| reader.read(tick));
        if ours.checksum.zip(theirs.checksum).is_some_and(|(one, another)| one != another) {
            by_checksum.get_or_insert(Divergence { tick, fields: Vec::new() });
        }
        differing::<G>(tick, ours.arrived_at, theirs.arrived_at)
            .or_else(|| differing::<G>(tick, ours.went_on_from, theirs.went_on_from))
    });
    by_state.or(by_checksum)
}

fn differing<G: Game>(tick: u32, one: Option<G::State>, other: Option<G::State>) -> Option<Divergence> {
    let (one, other) = one.zip(other)?;
    (one != other).then(|| Divergence { tick, fields: G::differences(&one, &other) })
}
