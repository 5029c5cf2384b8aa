//! The moments of a replay that are worth seeing again, found by playing it through.

use antics_rollback::replay::{Cursor, Replay};
use antics_sim::party::{self, Objective, Signal};
use antics_sim::{SEATS, State, TICKS_PER_SECOND};
use serde::Serialize;

use super::summary::unnamed;
use crate::{Match, Party};

/// Of small moments that come sooner after one of their kind, only the first is marked.
const APART_TICKS: u32 = 5 * TICKS_PER_SECOND;
/// A lead counts once it has been held this long, so that two who run side by side do not fill the bar.
const HELD_TICKS: u32 = 2 * TICKS_PER_SECOND;

/// What happened.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum HighlightKind {
    /// Was knocked over, where the rules keep no better record.
    Tumble,
    /// Took the lead.
    Lead,
    /// Knocked someone out of the ring.
    RingOut,
    /// Scored, for their own team or the other.
    Goal,
    /// Was first over the line.
    Finish,
    /// Won a round of a cup.
    Round,
    /// Won the match.
    Win,
}

/// One moment.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Highlight {
    /// A position in the replay.
    pub tick: u32,
    /// What happened.
    pub kind: HighlightKind,
    /// To whom.
    pub seat: usize,
    /// A sentence that says both.
    pub text: String,
}

/// It goes a little at a time, so that a viewer need not wait for it.
#[derive(Default)]
pub struct HighlightSearch {
    /// In the order of their ticks.
    pub found: Vec<Highlight>,
    cursor: Cursor<Party>,
    /// The last that was looked at, with its position.
    last: Option<(u32, Match)>,
    leader: Option<usize>,
    /// Who is ahead of the leader, and since when.
    challenger: Option<(usize, u32)>,
}

impl HighlightSearch {
    /// All of a replay's.
    pub fn all(replay: &Replay<Party>) -> Vec<Highlight> {
        let mut search = Self::default();
        while search.step(replay) {}
        search.found
    }

    /// Looks at one more tick. Returns false once there is none.
    pub fn step(&mut self, replay: &Replay<Party>) -> bool {
        let (first, last) = replay.span();
        let position = self.last.as_ref().map_or(first, |(position, _)| replay.skip_gap(position + 1));
        if position > last {
            return false;
        }
        let after = self.cursor.seek(replay, position);
        let Some((_, before)) = self.last.replace((position, after)) else { return true };
        if before.base().seed != after.base().seed {
            (self.leader, self.challenger) = (None, None);
            return true;
        }
        let events = match (&before, &after) {
            (Match::Party(before), Match::Party(after)) => of_a_party(before, after),
            _ => tumbles(before.base(), after.base()).collect(),
        };
        let win = after.base().winner.filter(|_| before.base().winner.is_none());
        for (kind, seat) in events.into_iter().chain(win.map(|seat| (HighlightKind::Win, seat.into()))) {
            self.add(replay, position, kind, seat);
        }
        if let Some((seat, since)) = self.follow_the_lead(position, &after) {
            self.add(replay, since, HighlightKind::Lead, seat);
        }
        true
    }

    /// Returns who has taken it for good, and when.
    fn follow_the_lead(&mut self, position: u32, state: &Match) -> Option<(usize, u32)> {
        let is_contested = match state.party() {
            Some(party) => {
                party.round.is_live() && !party.mode().has_teams() && party.mode() != party::Mode::Roam
            }
            None => state.base().winner.is_none(),
        };
        let points = |seat: usize| state.base().seats[seat].points();
        let best = (0..SEATS).max_by_key(|&seat| points(seat)).filter(|_| is_contested);
        let ahead = best.filter(|&best| points(best) > self.leader.map_or(0, points));
        self.challenger =
            ahead.map(|seat| self.challenger.filter(|&(held, _)| held == seat).unwrap_or((seat, position)));
        let (seat, since) = self.challenger.take_if(|(_, since)| position - *since >= HELD_TICKS)?;
        self.leader = Some(seat);
        Some((seat, since))
    }

    fn add(&mut self, replay: &Replay<Party>, tick: u32, kind: HighlightKind, seat: usize) {
        let is_small = matches!(kind, HighlightKind::Tumble | HighlightKind::RingOut);
        let mut recent = self.found.iter().rev().take_while(|earlier| earlier.tick + APART_TICKS > tick);
        if is_small && recent.any(|earlier| earlier.kind == kind) {
            return;
        }
        let name =
            replay.names_at(tick).get(seat).filter(|name| !name.is_empty()).cloned().unwrap_or(unnamed(seat));
        let deed = match kind {
            HighlightKind::Tumble => "is knocked over",
            HighlightKind::Lead => "takes the lead",
            HighlightKind::RingOut => "knocks a rival out of the ring",
            HighlightKind::Goal => "puts the ball in the goal",
            HighlightKind::Finish => "is first over the line",
            HighlightKind::Round => "wins the round",
            HighlightKind::Win => "wins",
        };
        let place = self.found.partition_point(|earlier| earlier.tick <= tick);
        self.found.insert(place, Highlight { tick, kind, seat, text: format!("{name} {deed}") });
    }
}

fn of_a_party(before: &party::State, after: &party::State) -> Vec<(HighlightKind, usize)> {
    let giving = |signal| after.seats().filter(move |&seat| after.players[seat].signals.has(signal));
    let mut events: Vec<_> = match (&before.objective, &after.objective) {
        _ if !before.round.is_live() => return Vec::new(),
        (Objective::Race(earlier), Objective::Race(race)) => {
            let has_finished =
                |race: &party::Race, seat: usize| race.racers[seat].finished_at > Default::default();
            let is_open = !after.seats().any(|seat| has_finished(earlier, seat));
            let first = after.seats().find(|&seat| is_open && has_finished(race, seat));
            first.map(|seat| (HighlightKind::Finish, seat)).into_iter().collect()
        }
        (Objective::Ball(earlier), Objective::Ball(game)) if game.goals != earlier.goals => {
            giving(Signal::Goal).take(1).map(|seat| (HighlightKind::Goal, seat)).collect()
        }
        (Objective::Roam(_), _) => tumbles(&before.base, &after.base).collect(),
        _ => giving(Signal::RingOut).map(|seat| (HighlightKind::RingOut, seat)).collect(),
    };
    let winner = after.seats().find(|&seat| after.cup.is_some() && after.round.places[seat] == Some(0));
    events.extend(winner.map(|seat| (HighlightKind::Round, seat)));
    events
}

fn tumbles(before: &State, after: &State) -> impl Iterator<Item = (HighlightKind, usize)> {
    let has_fallen =
        |&seat: &usize| before.seats[seat].body.tumble_ticks == 0 && after.seats[seat].body.tumble_ticks > 0;
    (0..SEATS).filter(has_fallen).map(|seat| (HighlightKind::Tumble, seat))
}
