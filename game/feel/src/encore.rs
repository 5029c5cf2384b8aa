//! The winning moment of a round, kept so that it can be shown again.

use std::collections::VecDeque;

use antics_sim::party::{Arena, Objective, Phase, Signal, State};
use antics_sim::{SEATS, TICKS_PER_SECOND, Vec2};

/// A tick this old can no longer be rolled back.
const SETTLED_TICKS: u32 = 12;
const LEAD_IN_TICKS: u32 = 150;
const FOLLOW_THROUGH_TICKS: u32 = 45;
/// So much of a clip plays at full speed, and the rest slowly.
const BRISK_TICKS: u32 = 130;
const SLOW: f32 = 0.4;
/// In ticks after the decision.
const SHOWN: std::ops::Range<u32> = 90..385;
/// An older ring-out did not win the round.
const RECENT_TICKS: u32 = 20 * TICKS_PER_SECOND;

/// Something that may turn out to have won the round.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Highlight {
    /// On which it happened.
    pub tick: u32,
    /// Who did it.
    pub hero: usize,
    /// Where the ball then was, if there is one.
    pub ball: Option<Vec2>,
}

struct Clip {
    highlight: Highlight,
    states: Vec<State>,
}

/// The part of a clip that has played.
#[non_exhaustive]
pub struct Encore<'a> {
    /// What it leads up to.
    pub highlight: Highlight,
    /// Consecutive, up to the one to draw now.
    pub history: &'a [State],
    /// 1 is real time.
    pub speed: f32,
    /// From 0 to 1.
    pub progress: f32,
}

/// Records a round as it is seen.
#[derive(Default)]
pub struct Highlights {
    /// Consecutive and settled.
    recent: VecDeque<State>,
    /// Each with its place in `clips`. They wait for their follow-through.
    pending: Vec<(usize, Highlight)>,
    /// Each seat's latest, or in Ball each team's. The last is the decision itself.
    clips: [Option<Clip>; SEATS + 1],
}

impl Highlights {
    /// Call on every frame. `history` is as in [`History`](crate::History), but may be empty.
    pub fn record(&mut self, history: &[State]) {
        let Some(newest) = history.last() else { return };
        let is_elsewhere = |last: &State| {
            last.base.seed != newest.base.seed || last.base.tick > newest.base.tick + TICKS_PER_SECOND
        };
        if self.recent.back().is_some_and(is_elsewhere) {
            *self = Self::default();
        }
        for state in history.iter().filter(|state| state.base.tick + SETTLED_TICKS <= newest.base.tick) {
            match self.recent.back().copied() {
                Some(last) if state.base.tick <= last.base.tick => continue,
                Some(last) if state.base.tick == last.base.tick + 1 => {
                    self.pending.extend(highlights(&last, state))
                }
                _ => self.recent.clear(),
            }
            if self.recent.len() > (LEAD_IN_TICKS + FOLLOW_THROUGH_TICKS) as usize {
                self.recent.pop_front();
            }
            self.recent.push_back(*state);
            let is_due = |(_, highlight): &mut (usize, Highlight)| {
                highlight.tick + FOLLOW_THROUGH_TICKS <= state.base.tick
            };
            for (place, highlight) in self.pending.extract_if(.., is_due) {
                // One with ticks missing, as in a hidden tab, is not shown, and nor is an older one in its place.
                let is_whole = self.recent[0].base.tick + LEAD_IN_TICKS == highlight.tick;
                self.clips[place] =
                    is_whole.then(|| Clip { highlight, states: self.recent.iter().copied().collect() });
            }
        }
    }

    /// What to show instead of `state`, if anything. Every machine starts and ends it on the same tick.
    pub fn encore(&self, arena: &Arena, state: &State) -> Option<Encore<'_>> {
        let since = state.round.phase_ticks;
        let has_time = since + state.ticks_left(arena)? >= SHOWN.end;
        if state.round.phase != Phase::Over || !SHOWN.contains(&since) || !has_time {
            return None;
        }
        let clip = self.winning_clip(state)?;
        let played = since - SHOWN.start;
        let slowly = played.saturating_sub(BRISK_TICKS) as f32 * SLOW;
        let index = (played.min(BRISK_TICKS) as usize + slowly as usize).min(clip.states.len() - 1);
        Some(Encore {
            highlight: clip.highlight,
            history: &clip.states[..=index],
            speed: if played < BRISK_TICKS { 1.0 } else { SLOW },
            progress: played as f32 / SHOWN.len() as f32,
        })
    }

    fn winning_clip(&self, state: &State) -> Option<&Clip> {
        let winner = winner(state)?;
        let decided_at = state.base.tick.saturating_sub(state.round.phase_ticks);
        let is_fitting = |clip: &&Clip| match state.objective {
            Objective::Hill(_) => clip.highlight.tick + RECENT_TICKS >= decided_at,
            _ => true,
        };
        let own = &self.clips[state.players[winner].team.map_or(winner, usize::from)];
        own.as_ref().filter(is_fitting).or(self.clips[SEATS].as_ref())
    }
}

fn winner(state: &State) -> Option<usize> {
    state.seats().find(|&seat| state.round.places[seat] == Some(0))
}

/// Those of one tick, each with its place among the clips.
fn highlights(before: &State, after: &State) -> Vec<(usize, Highlight)> {
    if !before.round.is_live() {
        return Vec::new();
    }
    let ball = before.ball.map(|ball| ball.position);
    let by = |hero| Highlight { tick: after.base.tick, hero, ball };
    let giving = |signal| after.seats().filter(move |&seat| after.players[seat].signals.has(signal));
    let mut found: Vec<_> = match (&before.objective, &after.objective) {
        (Objective::Race(earlier), Objective::Race(race)) => {
            let has_finished =
                |&seat: &usize| race.racers[seat].finished_at > earlier.racers[seat].finished_at;
            after.seats().filter(has_finished).map(|seat| (seat, by(seat))).collect()
        }
        (Objective::Ball(earlier), Objective::Ball(game)) => {
            let scorers = (0..2).filter(|&team| game.goals[team] > earlier.goals[team]);
            scorers.zip(giving(Signal::Goal)).map(|(team, seat)| (team, by(seat))).collect()
        }
        _ => giving(Signal::RingOut).map(|seat| (seat, by(seat))).collect(),
    };
    found.extend(winner(after).map(|seat| (SEATS, by(seat))));
    found
}
