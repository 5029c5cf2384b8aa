//! The coordinator's duties. This file holds what it must remember; the others are pure functions.
//!
//! - `admission.rs`: who may come in, and the room state's upkeep
//! - `seating.rs`: which seats they get
//! - `orders.rs`: what the host's orders do to the room state
//! - `start.rs`: when a match starts
//! - `stand_in.rs`: for whom a bot plays
//! - `due.rs`: when a new epoch is due, and why
//! - `next_epoch.rs`: who is in it
//! - `choose_state.rs`: whose state it starts from

mod admission;
mod choose_state;
mod due;
mod next_epoch;
mod orders;
mod seating;
mod stand_in;
mod start;

use std::collections::BTreeMap;

pub(crate) use orders::apply as apply_order;
pub(crate) use seating::vacancies;

use crate::absence::Absences;
use crate::message::{Begin, Halt, HaltReport, Message, Order, Status};
use crate::view::View;
use crate::{Closed, Millis, PlayerId, RoomState};

/// Whoever has not reported by then is left out, and rejoins afterwards.
const REPORT_DEADLINE_MS: Millis = 1200;
/// An outsider ignores what comes while it follows someone else, so it is told again this often.
const REMINDER_MS: Millis = 500;

/// What the coordinator decides from.
#[derive(Clone, Copy)]
pub(crate) struct Situation<'a> {
    pub view: View<'a>,
    pub room: &'a RoomState,
    /// Those of the members who are within reach, senior first.
    pub group: &'a [PlayerId],
    pub absences: &'a Absences,
}

/// A change of match that waits for the next epoch.
#[derive(Clone, Copy, PartialEq)]
enum PendingTransition {
    /// Called off if someone comes or goes so that not everyone is ready any more.
    StartIfReady,
    StartAnyway,
    Lobby,
}

/// When things last happened in this epoch.
#[derive(Clone, Copy, Default)]
struct Timers {
    began_at: Millis,
    /// Every player was in this epoch.
    players_in_step_at: Millis,
    /// So was every member who has a stand-in.
    all_in_step_at: Millis,
    progressed_at: Millis,
}

struct Attempt {
    number: u32,
    reason: crate::Reason,
    deadline: Millis,
    /// By whom was asked.
    reports: BTreeMap<PlayerId, Option<HaltReport>>,
}

/// What the room is to do for the coordinator.
pub(crate) enum Action {
    Send(PlayerId, Message),
    /// Change the room state without a new epoch.
    Amend(Box<RoomState>),
    /// Ask these to stop and report. This peer is one of them.
    Halt(Vec<PlayerId>, Halt),
    Begin(Box<Begin>),
}

#[derive(Default)]
pub(crate) struct Coordinator {
    pending: Option<PendingTransition>,
    attempt: Option<Attempt>,
    attempts_made: u32,
    timers: Timers,
    reminded_at: BTreeMap<PlayerId, Millis>,
}

impl Coordinator {
    pub fn start_epoch(&mut self, now: Millis) {
        self.timers =
            Timers { began_at: now, players_in_step_at: now, all_in_step_at: now, progressed_at: now };
        self.attempt = None;
        self.pending = None;
        self.reminded_at.clear();
    }

    pub fn note_progress(&mut self, now: Millis) {
        self.timers.progressed_at = now;
    }

    /// Someone else coordinates.
    pub fn step_down(&mut self) {
        self.attempt = None;
    }

    pub fn receive_report(&mut self, from: PlayerId, report: HaltReport) {
        let attempt = self.attempt.as_mut().filter(|attempt| attempt.number == report.attempt);
        if let Some(slot) = attempt.and_then(|attempt| attempt.reports.get_mut(&from)) {
            *slot = Some(report);
        }
    }

    /// Returns the room state as the host's order leaves it.
    pub fn obey(&mut self, view: &View, room: &RoomState, order: Order) -> RoomState {
        match order {
            Order::StartAnyway if start::is_between_matches(view, room) => {
                self.pending = Some(PendingTransition::StartAnyway);
            }
            Order::ReturnToLobby => self.pending = Some(PendingTransition::Lobby),
            _ => {}
        }
        apply_order(view, room.clone(), order)
    }

    /// Refuses whom it must, and keeps the room state and the spectators up to date.
    pub fn admit(&mut self, situation: &Situation) -> Vec<Action> {
        let (view, room) = (&situation.view, admission::upkeep(situation));
        self.reminded_at.retain(|_, at| view.now < *at + REMINDER_MS);
        let mut actions = Vec::new();
        for id in admission::followers(view) {
            if self.reminded_at.contains_key(&id) {
                continue;
            }
            let is_behind = |status: &Status| status.is_spectator && status.epoch != Some(room.epoch.id);
            let message = match admission::refusal(situation, &room, id) {
                Some(Closed::Full) => {
                    Message::TooFewSeats(admission::vacancies(situation, &room).len() as u8)
                }
                Some(reason) => Message::Refused(reason),
                None if view.says(id, is_behind) => Message::Amend(Box::new(room.clone())),
                None => continue,
            };
            self.reminded_at.insert(id, view.now);
            actions.push(Action::Send(id, message));
        }
        if room != *situation.room {
            actions.push(Action::Amend(Box::new(room)));
        }
        actions
    }

    /// Starts a transition if one is due, or ends the one under way if it can be ended.
    pub fn advance(&mut self, situation: &Situation) -> Option<Action> {
        let Situation { view, room, group, .. } = situation;
        self.timers.observe(situation);
        if group.len() == room.members().count() && start::is_time_to_start(situation, room) {
            self.pending.get_or_insert(PendingTransition::StartIfReady);
        }
        if self.attempt.is_some() {
            let attempt = self.attempt.take_if(|attempt| attempt.is_complete(situation))?;
            return Some(Action::Begin(Box::new(next_epoch::choose(situation, &attempt, self.pending))));
        }
        let reason = due::reason(situation, self.timers, self.pending)?;
        self.attempts_made += 1;
        let asked = [group, &admission::applicants(situation)[..]].concat();
        let reports = asked.iter().map(|&id| (id, None)).collect();
        let (number, deadline) = (self.attempts_made, view.now + REPORT_DEADLINE_MS);
        self.attempt = Some(Attempt { number, reason, deadline, reports });
        Some(Action::Halt(asked, Halt { attempt: number, reason }))
    }
}

impl Timers {
    fn observe(&mut self, Situation { view, room, group, .. }: &Situation) {
        let is_in_step = |id: &PlayerId| {
            view.says(*id, |status| {
                status.epoch == Some(room.epoch.id) && !status.is_halted && status.follows == Some(view.me)
            })
        };
        if group.iter().filter(|id| room.is_playing(**id)).all(is_in_step) {
            self.players_in_step_at = view.now;
        }
        if group.iter().all(is_in_step) {
            self.all_in_step_at = view.now;
        }
    }
}

impl Attempt {
    fn is_complete(&self, situation: &Situation) -> bool {
        let view = &situation.view;
        let has_reported = |id| self.reports.get(&id).is_some_and(Option::is_some);
        let is_awaited = |id: PlayerId| {
            !has_reported(id) && view.are_linked(view.me, id) && !stand_in::need_not_report(situation, id)
        };
        has_reported(view.me) && (view.now >= self.deadline || !self.reports.keys().copied().any(is_awaited))
    }
}
