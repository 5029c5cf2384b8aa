//! Each sound and effect once, however often its tick is simulated.

use antics_sim::Cue;
use glam::Vec3;

use crate::{History, to_view};

/// A rollback can move a cue by this much at most: the prediction window.
const SHIFT_TICKS: u32 = 12;
/// A cue learned later than this is stale.
const MEMORY_TICKS: u32 = 45;

/// A [`Cue`] to be played now.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Heard {
    /// On which it was given.
    pub tick: u32,
    /// Whose it is.
    pub seat: usize,
    /// What happened.
    pub cue: Cue,
    /// Where, in the view's axes.
    pub position: Vec3,
}

/// Gives each cue once, however often a rollback simulates its tick.
#[derive(Default)]
pub struct CueTracker {
    played: Vec<Heard>,
    seed: u64,
}

impl CueTracker {
    /// The cues that have not been played yet, including those that a rollback has just revealed.
    pub fn collect(&mut self, history: History) -> Vec<Heard> {
        let newest = history.newest();
        let oldest = newest.tick.saturating_sub(MEMORY_TICKS);
        let is_same_match = std::mem::replace(&mut self.seed, newest.seed) == newest.seed;
        // The margins cover a new epoch turning the clock back; more than that is a seek.
        self.played.retain(|heard| {
            is_same_match
                && heard.tick + 2 * SHIFT_TICKS >= oldest
                && heard.tick <= newest.tick + MEMORY_TICKS
        });

        let mut current = Vec::new();
        for state in history.0.iter().filter(|state| state.tick >= oldest) {
            for (seat, taken) in state.taken_seats() {
                current.extend(taken.body.cues.iter().map(|cue| {
                    let shell = taken.shell.filter(|_| cue == Cue::Blast);
                    let (point, y) =
                        shell.map_or((taken.body.position, taken.body.y), |shell| shell.position());
                    Heard { tick: state.tick, seat, cue, position: to_view(point, y) }
                }));
            }
        }
        let is_near = |one: &Heard, other: &Heard, ticks| {
            one.seat == other.seat && one.cue == other.cue && one.tick.abs_diff(other.tick) <= ticks
        };
        let mut fresh = Vec::new();
        for heard in &current {
            if self.played.iter().any(|played| is_near(played, heard, 0)) {
                continue;
            }
            // One that was played and is now gone from its tick has only moved.
            let was_undone = |played: &Heard| {
                played.tick >= history.0[0].tick.max(oldest)
                    && !current.iter().any(|other| is_near(played, other, 0))
            };
            match self
                .played
                .iter_mut()
                .find(|played| is_near(played, heard, SHIFT_TICKS) && was_undone(played))
            {
                Some(moved) => *moved = *heard,
                None => {
                    self.played.push(*heard);
                    fresh.push(*heard);
                }
            }
        }
        fresh
    }
}
