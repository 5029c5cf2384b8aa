//! The coordinator's duties: the door, the level, and deciding when a new epoch is due.

use std::collections::BTreeMap;

use super::Room;
use crate::message::{Message, Report, Status};
use crate::{
    Charter, Closed, Epoch, EpochId, Holding, MAX_INPUT_DELAY, MAX_SPECTATORS, Millis, Player, PlayerId,
    Presence,
};

/// Whoever has not reported by then is left out, and rejoins afterwards.
const REPORT_DEADLINE_MS: Millis = 1200;
/// Long enough for a new epoch to reach a member and its status to come back.
const SETTLING_MS: Millis = 1500;
/// An epoch that confirms nothing for this long is replaced, whatever the cause.
const NO_PROGRESS_MS: Millis = 4000;
/// How long an input delay that was chosen from the ping stands, at the least.
const DELAY_HOLD_MS: Millis = 10_000;
/// One tick of input delay for each such stretch of the slowest round trip.
const PING_PER_DELAY_TICK_MS: u16 = 60;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Wish {
    Match,
    Lobby,
}

pub(super) struct Attempt {
    pub number: u32,
    deadline: Millis,
    /// By whom was asked.
    pub reports: BTreeMap<PlayerId, Option<Report>>,
}

#[derive(Default)]
pub(super) struct Leader {
    pub wish: Option<Wish>,
    attempt: Option<Attempt>,
    attempts_made: u32,
    began_at: Millis,
    /// The last moment at which every member was in this epoch.
    settled_at: Millis,
    pub progressed_at: Millis,
    pub is_decided: bool,
    /// What each spectator was last sent as an introduction.
    introduced: BTreeMap<PlayerId, EpochId>,
}

impl Leader {
    pub fn start_epoch(&mut self, now: Millis) {
        (self.began_at, self.settled_at, self.progressed_at) = (now, now, now);
        (self.attempt, self.wish) = (None, None);
    }

    pub fn receive_report(&mut self, from: PlayerId, mut report: Report) {
        let attempt = self.attempt.as_mut().filter(|attempt| attempt.number == report.attempt);
        if let Some(slot) = attempt.and_then(|attempt| attempt.reports.get_mut(&from)) {
            report.charter = report.charter.and_then(Charter::checked);
            *slot = Some(report);
        }
    }
}

impl Room {
    pub(super) fn lead(&mut self, halt: &mut dyn FnMut() -> Option<Holding>) {
        if !self.is_leading() {
            self.leader.attempt = None;
            self.leader.introduced.clear();
            self.peers.values_mut().for_each(|peer| peer.sent_level = None);
            return;
        }
        self.keep_the_door();
        self.take_stock();
        if self.leader.attempt.is_none() && self.is_new_epoch_due() {
            self.start_attempt(halt);
        }
        let (me, now) = (self.me(), self.now);
        let is_complete = |attempt: &Attempt| {
            now >= attempt.deadline
                || attempt.reports.iter().all(|(&id, report)| report.is_some() || !self.are_linked(me, id))
        };
        if self.leader.attempt.as_ref().is_some_and(is_complete)
            && let Some(attempt) = self.leader.attempt.take()
        {
            self.commit(attempt);
        }
    }

    fn start_attempt(&mut self, halt: &mut dyn FnMut() -> Option<Holding>) {
        self.leader.attempts_made += 1;
        let number = self.leader.attempts_made;
        let mut reports: BTreeMap<_, _> =
            self.group().into_iter().chain(self.applicants()).map(|id| (id, None)).collect();
        for &id in reports.keys() {
            self.send(id, &Message::Halt { attempt: number });
        }
        reports.insert(self.me(), Some(self.report(number, halt)));
        self.leader.attempt = Some(Attempt { number, deadline: self.now + REPORT_DEADLINE_MS, reports });
    }

    /// Everyone who takes this peer for the coordinator and is not leaving.
    fn followers(&self) -> impl Iterator<Item = PlayerId> {
        let me = self.me();
        let is_following = move |status: &Status| status.follows == Some(me) && !status.is_leaving;
        self.peers
            .iter()
            .filter(move |(id, peer)| is_following(&peer.status) && self.are_linked(me, **id))
            .map(|(id, _)| *id)
    }

    fn refusal(&self, charter: &Charter, id: PlayerId) -> Option<Closed> {
        let peer = &self.peers[&id];
        let is_listed = charter.spectators.contains(&id);
        if self.is_kicked(id) {
            Some(Closed::Kicked)
        } else if charter.settings.locked && !is_listed && !charter.known.contains(&peer.key) {
            Some(Closed::Locked)
        } else if peer.status.is_spectator {
            (!is_listed && charter.spectators.len() >= MAX_SPECTATORS).then_some(Closed::NoSpaceToWatch)
        } else {
            charter.seat_for(id).is_none().then_some(Closed::Full)
        }
    }

    /// Refuses whom it must, sends the level ahead so that no transition waits for it, and
    /// keeps names and spectators up to date.
    fn keep_the_door(&mut self) {
        if let (None, Some(&(held, _))) = (self.level(), self.levels.last()) {
            // The last host chose a map and vanished before sending it.
            self.amend(|charter| charter.level = held);
        }
        let Some(mut charter) = self.charter.clone() else { return };
        let followers: Vec<_> = self.followers().collect();
        charter.spectators.retain(|id| followers.contains(id) && !self.is_kicked(*id));
        for id in followers {
            let (refusal, level) = (self.refusal(&charter, id), self.level().cloned());
            let Some(peer) = self.peers.get_mut(&id) else { continue };
            if let Some(reason) = refusal {
                if !std::mem::replace(&mut peer.was_refused, true) {
                    self.send(id, &Message::Refused(reason));
                }
                continue;
            }
            if peer.status.is_spectator && !charter.spectators.contains(&id) {
                charter.spectators.push(id);
            }
            let is_unsent = peer.sent_level.replace(charter.level) != Some(charter.level);
            if let Some(level) = level.filter(|_| is_unsent && !peer.status.levels.contains(&charter.level)) {
                self.send(id, &Message::Level(level.to_vec()));
            }
        }
        for member in charter.seats.iter_mut().flatten() {
            if let Some(status) = self.status_of(member.id).filter(|status| !status.name.is_empty()) {
                member.name.clone_from(&status.name);
            }
        }
        self.leader.introduced.retain(|id, _| charter.spectators.contains(id));
        for &id in &charter.spectators {
            if self.leader.introduced.insert(id, charter.epoch.id) != Some(charter.epoch.id) {
                self.send(id, &Message::Amend(Box::new(charter.clone())));
            }
        }
        self.amend(|old| *old = charter);
    }

    /// Outsiders who can come in now: allowed, holding the level, and linked to every member.
    fn applicants(&self) -> Vec<PlayerId> {
        let (Some(charter), group) = (&self.charter, self.group()) else { return Vec::new() };
        let can_enter = |id: &PlayerId| {
            let status = &self.peers[id].status;
            !group.contains(id)
                && !status.is_spectator
                && (status.is_outranked || status.members.is_empty())
                && status.levels.contains(&charter.level)
                && self.refusal(charter, *id).is_none()
                && group.iter().all(|&member| self.are_linked(member, *id))
        };
        self.followers().filter(can_enter).collect()
    }

    fn take_stock(&mut self) {
        let (Some(charter), group) = (&self.charter, self.group()) else { return };
        let is_in_step = |status: &Status| {
            status.epoch == Some(charter.epoch.id) && !status.is_halted && status.follows == Some(self.me())
        };
        let is_settled = group.iter().all(|&id| self.status_of(id).is_some_and(is_in_step));
        if group.len() == charter.members().count() && self.is_time_to_start(charter) {
            self.leader.wish.get_or_insert(Wish::Match);
        }
        if is_settled {
            self.leader.settled_at = self.now;
        }
    }

    fn is_new_epoch_due(&self) -> bool {
        let (Some(charter), group) = (&self.charter, self.group()) else { return false };
        let epoch = charter.epoch;
        let is_playing = epoch.in_match && charter.players().any(|(_, id)| id == self.me());
        // Otherwise a wavering ping would pause play again and again.
        let tolerance = match charter.settings.input_delay {
            Some(_) => 0,
            None if self.now - self.leader.began_at < DELAY_HOLD_MS => MAX_INPUT_DELAY,
            None => 1,
        };
        self.leader.wish.is_some()
            || epoch.id.coordinator != self.me()
            || self.status.is_halted
            || self.now - self.leader.settled_at >= SETTLING_MS
            || charter.members().any(|member| self.has_changed(epoch, &group, member))
            || group.iter().any(|&one| group.iter().any(|&other| !self.are_linked(one, other)))
            || group.len() == charter.members().count() && !self.applicants().is_empty()
            || self.has_desync(epoch.id, &group)
            || is_playing && self.now - self.leader.progressed_at > NO_PROGRESS_MS
            || epoch.in_match && self.input_delay(charter, &group).abs_diff(epoch.input_delay) > tolerance
    }

    fn has_changed(&self, epoch: Epoch, group: &[PlayerId], member: &Player) -> bool {
        if !group.contains(&member.id) {
            // A member just admitted does not count this peer until the new epoch has reached it.
            let is_arriving =
                member.since == epoch.id.number && self.now - self.leader.began_at < SETTLING_MS;
            return !is_arriving || !self.are_linked(self.me(), member.id) || self.is_kicked(member.id);
        }
        self.status_of(member.id).is_some_and(|status| {
            status.is_leaving || epoch.in_match && status.is_away != (member.presence == Presence::Away)
        })
    }

    fn has_desync(&self, epoch: EpochId, group: &[PlayerId]) -> bool {
        let statuses = group.iter().filter_map(|&id| self.status_of(id));
        let checks = statuses.filter(|status| status.epoch == Some(epoch)).flat_map(|status| &status.checks);
        let mut first_seen = BTreeMap::new();
        checks.into_iter().any(|(tick, sum)| *first_seen.entry(tick).or_insert(sum) != sum)
    }

    pub(super) fn is_time_to_start(&self, charter: &Charter) -> bool {
        let has_level = |id| self.status_of(id).is_some_and(|status| status.levels.contains(&charter.level));
        let (members, ready) =
            (charter.members().count(), charter.members().filter(|member| self.is_ready(member.id)).count());
        let has_enough = match charter.settings.start_at {
            Some(wanted) => ready >= usize::from(wanted),
            None => {
                ready == members
                    && (members + usize::from(charter.settings.bots) >= 2 || charter.epoch.in_match)
            }
        };
        (!charter.epoch.in_match || self.leader.is_decided)
            && has_enough
            && charter.members().all(|member| has_level(member.id))
    }

    pub(super) fn input_delay(&self, charter: &Charter, players: &[PlayerId]) -> u8 {
        let pings = players.iter().filter_map(|&id| self.status_of(id)).map(|status| status.worst_ping_ms);
        // A match can start before any ping has settled. The quickest is then the one to believe.
        let quickest = players.iter().filter_map(|id| self.peers.get(id)?.ping_ms()).min();
        let worst =
            pings.chain(quickest.map(|ping| ping as u16)).max().filter(|_| players.len() > 1).unwrap_or(0);
        let measured =
            (worst.saturating_add(PING_PER_DELAY_TICK_MS / 2) / PING_PER_DELAY_TICK_MS).min(255) as u8;
        charter.settings.input_delay.unwrap_or(measured).clamp(1, MAX_INPUT_DELAY)
    }
}
