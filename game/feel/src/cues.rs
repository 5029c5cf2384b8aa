//! Each sound and effect once, however often its tick is simulated.

use antics_sim::party::{self, Signal};
use antics_sim::{Cue, Seat, State};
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
pub struct CueTracker(Once<Cue>);

impl CueTracker {
    /// The cues that have not been played yet, including those that a rollback has just revealed.
    pub fn collect(&mut self, history: History) -> Vec<Heard> {
        let first_tick = history.0[0].tick;
        let given = history.0.iter().flat_map(|state| {
            let of_seat = move |(seat, taken): (usize, &Seat)| {
                taken.body.cues.iter().map(move |what| Event { tick: state.tick, seat, what })
            };
            state.taken_seats().flat_map(of_seat)
        });
        let locate = |Event { tick, seat, what: cue }| {
            let state = history.0.iter().find(|state| state.tick == tick).unwrap_or(history.newest());
            let Seat { body, shell, .. } = state.seats[seat];
            let shell = shell.filter(|_| cue == Cue::Blast);
            let (point, y) = shell.map_or((body.position, body.y), |shell| shell.position());
            Heard { tick, seat, cue, position: to_view(point, y) }
        };
        self.0.fresh(first_tick, history.newest(), given).into_iter().map(locate).collect()
    }
}

/// Likewise, for the signals of rules 2.
#[derive(Default)]
pub struct SignalTracker(Once<Signal>);

impl SignalTracker {
    /// Each with its seat. `history` is as in [`History`], but may be empty.
    pub fn collect(&mut self, history: &[party::State]) -> Vec<(usize, Signal)> {
        let Some((first, newest)) = history.first().zip(history.last()) else { return Vec::new() };
        let given = history.iter().flat_map(|state| {
            let of_seat = move |seat: usize| {
                state.players[seat].signals.iter().map(move |what| Event {
                    tick: state.base.tick,
                    seat,
                    what,
                })
            };
            state.seats().flat_map(of_seat)
        });
        let fresh = self.0.fresh(first.base.tick, &newest.base, given);
        fresh.into_iter().map(|event| (event.seat, event.what)).collect()
    }
}

#[derive(Clone, Copy)]
struct Event<What> {
    tick: u32,
    seat: usize,
    what: What,
}

impl<What: PartialEq> Event<What> {
    fn is_near(&self, other: &Self, ticks: u32) -> bool {
        self.seat == other.seat && self.what == other.what && self.tick.abs_diff(other.tick) <= ticks
    }
}

struct Once<What> {
    played: Vec<Event<What>>,
    seed: u64,
}

impl<What> Default for Once<What> {
    fn default() -> Self {
        Self { played: Vec::new(), seed: 0 }
    }
}

impl<What: Copy + PartialEq> Once<What> {
    /// Of all that a history from `first_tick` to `newest` has given, what has not been played.
    fn fresh(
        &mut self,
        first_tick: u32,
        newest: &State,
        given: impl Iterator<Item = Event<What>>,
    ) -> Vec<Event<What>> {
        let oldest = newest.tick.saturating_sub(MEMORY_TICKS);
        let is_same_match = std::mem::replace(&mut self.seed, newest.seed) == newest.seed;
        // The margins cover a new epoch turning the clock back; more than that is a seek.
        self.played.retain(|event| {
            is_same_match
                && event.tick + 2 * SHIFT_TICKS >= oldest
                && event.tick <= newest.tick + MEMORY_TICKS
        });

        let current: Vec<_> = given.filter(|event| event.tick >= oldest).collect();
        let mut fresh = Vec::new();
        for event in &current {
            if self.played.iter().any(|played| played.is_near(event, 0)) {
                continue;
            }
            // One that was played and is now gone from its tick has only moved.
            let was_undone = |played: &Event<What>| {
                played.tick >= first_tick.max(oldest) && !current.iter().any(|other| played.is_near(other, 0))
            };
            match self
                .played
                .iter_mut()
                .find(|played| played.is_near(event, SHIFT_TICKS) && was_undone(played))
            {
                Some(moved) => *moved = *event,
                None => {
                    self.played.push(*event);
                    fresh.push(*event);
                }
            }
        }
        fresh
    }
}
