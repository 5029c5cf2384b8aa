//! A member's side of a transition: stop, report, and take the next epoch.

use super::{Event, Notice, Room};
use crate::message::{Begin, Message, Report};
use crate::{Charter, Closed, Holding, Millis, PlayerId, Presence, SEATS, clean_name};

/// How long a newcomer tries before it is told that it cannot get in.
const JOIN_DEADLINE_MS: Millis = 20_000;
const DESERTED_MS: Millis = 6000;
const LEAVE_DEADLINE_MS: Millis = 2000;

pub(super) struct Follower {
    /// The coordinator and attempt last reported to. Only that one's epoch is taken.
    reported: Option<(PlayerId, u32)>,
    pub outside_since: Millis,
    pub thaws_at: Millis,
    pub leaving_since: Option<Millis>,
    pub expected_names: Vec<String>,
}

impl Follower {
    pub fn new(now: Millis) -> Self {
        Self {
            reported: None,
            outside_since: now,
            thaws_at: 0,
            leaving_since: None,
            expected_names: Vec::new(),
        }
    }
}

impl Room {
    pub(super) fn follow(&mut self, halt: &mut dyn FnMut() -> Option<Holding>) {
        if self.status.is_outranked && !self.status.is_spectator && !self.status.is_halted {
            self.report(0, halt);
        }
        let asked =
            self.status.follows.and_then(|leader| Some((leader, self.peers.get_mut(&leader)?.halt.take()?)));
        if let Some((leader, attempt)) = asked {
            let report = self.report(attempt, halt);
            self.follower.reported = Some((leader, attempt));
            // The coordinator picks the roster from statuses, so it needs the latest one first.
            self.send_status();
            self.send(leader, &Message::Report(Box::new(report)));
        }
        self.keep_deadlines();
    }

    pub(super) fn report(&mut self, attempt: u32, halt: &mut dyn FnMut() -> Option<Holding>) -> Report {
        self.status.is_halted = true;
        self.follower.reported = None;
        Report { attempt, charter: self.charter.clone(), holding: halt() }
    }

    fn keep_deadlines(&mut self) {
        if let Some(since) = self.follower.leaving_since {
            // A leaver reports like anyone else, so that no tick it confirmed is lost with it.
            let is_needed = self.status.follows.is_some() && !self.status.is_outranked;
            if !is_needed || self.now - since >= LEAVE_DEADLINE_MS {
                self.send_status();
                self.close(Closed::Left);
            }
        }
        let waited = self.now.saturating_sub(self.follower.outside_since);
        match &self.charter {
            None if waited > JOIN_DEADLINE_MS => {
                let closed =
                    Closed::Unreachable { me: self.status.name.clone(), others: self.missing_names() };
                self.close(closed);
            }
            Some(_) if self.status.follows.is_some() => self.follower.outside_since = self.now,
            Some(_) if self.status.is_spectator && waited > DESERTED_MS => self.close(Closed::Deserted),
            _ => {}
        }
    }

    fn missing_names(&self) -> String {
        let mut names: Vec<String> =
            self.follower.expected_names.iter().take(SEATS).map(|name| clean_name(name)).collect();
        for (_, peer) in self.peers.iter().filter(|(id, _)| self.are_linked(self.me(), **id)) {
            if let Some(reached) = names.iter().position(|name| *name == peer.status.name) {
                names.remove(reached);
            }
        }
        if names.is_empty() { "everyone in the room".into() } else { names.join(", ") }
    }

    pub(super) fn receive_begin(&mut self, from: PlayerId, begin: Begin) {
        let Begin { attempt, charter, snapshot, desync } = begin;
        let is_usable = |charter: &Charter| {
            charter.has_member(self.me())
                && (!charter.epoch.in_match || self.status.levels.contains(&charter.level))
        };
        if self.follower.reported == Some((from, attempt))
            && desync.as_ref().is_none_or(|desync| desync.odd.len() <= SEATS)
            && let Some(charter) = charter.checked().filter(is_usable)
        {
            self.begin(Begin { attempt, charter, snapshot, desync });
        }
    }

    pub(super) fn begin(&mut self, Begin { charter, snapshot, desync, .. }: Begin) {
        self.follower.reported = None;
        self.follower.thaws_at = 0;
        self.status.is_halted = false;
        self.status.checks.clear();
        self.leader.start_epoch(self.now);
        self.adopt(charter);
        if let Some(desync) = &desync {
            let names: Vec<_> = desync.odd.iter().map(|&id| self.name_of(id)).collect();
            self.events.push_back(Event::Notice(Notice::Repaired(names.join(", "))));
        }
        self.events.push_back(Event::Began { snapshot, desync });
        self.choose_allegiance();
    }

    pub(super) fn receive_amendment(&mut self, from: PlayerId, charter: Charter) {
        let Some(charter) = charter.checked() else { return };
        let keeps_the_epoch = |old: &Charter| {
            old.epoch == charter.epoch
                && from == old.epoch.id.coordinator
                && old.players().eq(charter.players())
                && charter.has_member(self.me())
                && (old.level == charter.level || !old.epoch.in_match)
        };
        let is_accepted = match self.status.is_spectator {
            true => self.status.follows == Some(from),
            false => self.charter.as_ref().is_some_and(keeps_the_epoch),
        };
        if is_accepted {
            self.adopt(charter);
        }
    }

    /// Takes a charter, and tells the player what has changed.
    pub(super) fn adopt(&mut self, new: Charter) {
        let Some(old) = self.charter.replace(new.clone()) else { return };
        let mut notices = Vec::new();
        for player in new.seats.iter().flatten().filter(|player| player.id != self.me()) {
            let notice = match (old.player(player.id).map(|before| before.presence), player.presence) {
                (Some(before), now) if before == now => continue,
                (None, _) => Notice::Joined,
                (_, Presence::Present) => Notice::Returned,
                (_, Presence::Away) => Notice::Away,
                (_, Presence::Dropped) => Notice::Dropped,
                (_, Presence::Left) => Notice::Left,
            };
            notices.push(notice(player.name.clone()));
        }
        notices.extend(
            old.members()
                .filter(|member| new.player(member.id).is_none())
                .map(|member| Notice::Left(member.name.clone())),
        );
        let is_new = |id: &&PlayerId| !old.spectators.contains(id) && **id != self.me();
        notices.extend(new.spectators.iter().filter(is_new).map(|&id| Notice::Watching(self.name_of(id))));
        if old.epoch.id.coordinator != new.epoch.id.coordinator {
            notices.push(Notice::NewHost(self.name_of(new.epoch.id.coordinator)));
        }
        self.events.extend(notices.into_iter().map(Event::Notice));
    }
}
