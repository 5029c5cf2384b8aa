//! Stopping one epoch and taking the next: halt, report, begin.

use super::Room;
use crate::coordinator::{Action, Situation};
use crate::message::{Begin, Halt, Message, Order, Report};
use crate::role::{Phase, Role};
use crate::view::View;
use crate::{Charter, Closed, Holding, News, Notice, PlayerId, Reason, Repair, RoomEvent, SEATS, news};

/// One coordinator's attempt at a transition.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Request {
    coordinator: PlayerId,
    attempt: u32,
}

/// How far this peer has come with the latest request to stop.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Reporting {
    #[default]
    Unasked,
    AwaitingTheGame(Request),
    /// Only this request's epoch is taken.
    Reported(Request),
}

impl Room {
    /// The game's answer to [`RoomEvent::Halt`]: what it holds of the match, if it is in one.
    ///
    /// `contradicts_itself` is whether simulating the held ticks again gives other results. It is
    /// worth finding out when the reason is a desync.
    pub fn halted(&mut self, holding: Option<Holding>, contradicts_itself: bool) {
        let Reporting::AwaitingTheGame(request) = self.reporting else { return };
        self.reporting = Reporting::Reported(request);
        let report =
            Report { attempt: request.attempt, charter: self.charter.clone(), holding, contradicts_itself };
        if request.coordinator == self.me() {
            self.coordinator.receive_report(self.me(), report);
        } else {
            // The coordinator picks the roster from statuses, so it needs the latest one first.
            self.peers.publish(self.now, &self.status);
            self.peers.send(request.coordinator, &Message::Report(Box::new(report)));
        }
    }

    pub(super) fn halt(&mut self, reason: Reason, request: Option<Request>) {
        self.role.set_phase(Phase::Halted);
        self.reporting = request.map_or(Reporting::Unasked, Reporting::AwaitingTheGame);
        self.events.push_back(RoomEvent::Halt(reason));
        self.refresh();
    }

    pub(super) fn answer_the_coordinator(&mut self) {
        let Some(coordinator) = self.status.follows else { return };
        if let Some(Halt { attempt, reason }) =
            self.peers.get_mut(coordinator).and_then(|peer| peer.halt.take())
        {
            self.halt(reason, Some(Request { coordinator, attempt }));
        }
    }

    fn is_coordinating(&self) -> bool {
        self.status.follows == Some(self.me())
    }

    pub(super) fn coordinate(&mut self) {
        // Built here from the fields, so that the coordinator can be borrowed beside it.
        let view = View {
            now: self.now,
            me: self.me(),
            own: &self.status,
            peers: &self.peers,
            charter: self.charter.as_ref(),
        };
        self.absences.observe(&view);
        let (true, Some(charter)) = (self.is_coordinating(), view.charter) else {
            return self.coordinator.step_down();
        };
        let situation = Situation { view, charter, group: &view.group(), absences: &self.absences };
        let mut actions = self.coordinator.admit(&situation);
        // A transition is decided from the amended charter, at the next update.
        if !actions.iter().any(|action| matches!(action, Action::Amend(_))) {
            actions.extend(self.coordinator.advance(&situation));
        }
        actions.into_iter().for_each(|action| self.act(action));
    }

    fn act(&mut self, action: Action) {
        match action {
            Action::Send(to, message) => self.peers.send(to, &message),
            Action::Amend(charter) => self.amend(*charter),
            Action::Halt(asked, halt) => {
                asked.into_iter().for_each(|id| self.peers.send(id, &Message::Halt(halt)));
                self.halt(halt.reason, Some(Request { coordinator: self.me(), attempt: halt.attempt }));
            }
            Action::Begin(begin) => {
                let (for_members, for_spectators) =
                    (Message::Begin(begin.clone()), Message::Amend(Box::new(begin.charter.clone())));
                begin.charter.members().for_each(|member| self.peers.send(member.id, &for_members));
                begin.charter.spectators.iter().for_each(|&id| self.peers.send(id, &for_spectators));
                self.begin(*begin);
            }
        }
    }

    pub(super) fn obey(&mut self, from: PlayerId, order: Order) {
        let Some(charter) = self.charter.as_ref().filter(|charter| charter.host() == from) else { return };
        if !self.is_coordinating() {
            return;
        }
        let view = View {
            now: self.now,
            me: self.me(),
            own: &self.status,
            peers: &self.peers,
            charter: Some(charter),
        };
        let amended = self.coordinator.obey(&view, charter, order);
        if amended != *charter {
            self.amend(amended);
        }
    }

    /// Changes the charter without a new epoch, and tells everyone.
    fn amend(&mut self, charter: Charter) {
        let message = Message::Amend(Box::new(charter.clone()));
        for id in charter.members().map(|member| member.id).chain(charter.spectators.iter().copied()) {
            self.peers.send(id, &message);
        }
        self.adopt(charter);
    }

    pub(super) fn receive_begin(&mut self, from: PlayerId, begin: Begin) {
        let Some(charter) = begin.charter.checked() else { return };
        let has_reported =
            self.reporting == Reporting::Reported(Request { coordinator: from, attempt: begin.attempt });
        let is_usable = charter.has_member(self.me())
            && (!charter.epoch.in_match || self.levels.get(charter.level).is_some())
            && begin.repair.as_ref().is_none_or(|repair| repair.desync.odd.len() <= SEATS);
        if is_usable && (has_reported || self.slept_through(from, begin.attempt, &charter)) {
            if let Some(coordinator) = self.peers.get_mut(from) {
                coordinator.halt = None;
                // Its status follows. Until then it would seem not to count a newcomer, who would yield to it again.
                coordinator.status.members = charter.members().map(|member| member.id).collect();
            }
            self.begin(Begin { charter, ..begin });
        }
    }

    /// A member with a stand-in is not waited for, so the request to stop may still lie unanswered.
    fn slept_through(&self, from: PlayerId, attempt: u32, new: &Charter) -> bool {
        let was_asked =
            self.peers.get(from).and_then(|peer| peer.halt).is_some_and(|halt| halt.attempt == attempt);
        let follows_on = |old: &Charter| {
            old.has_member(from) && !old.is_playing(self.me()) && new.epoch.id.number > old.epoch.id.number
        };
        was_asked && matches!(self.role, Role::Member(_)) && self.charter.as_ref().is_some_and(follows_on)
    }

    fn begin(&mut self, Begin { charter, snapshot, repair, .. }: Begin) {
        tracing::debug!("epoch {} begins, for {}", charter.epoch.id.number, charter.reason);
        let has_restarted = self.charter.is_none();
        if has_restarted && charter.epoch.in_match && charter.votes.contains(&self.peers.own_key()) {
            self.profile.ready_for = charter.epoch.matches + 1;
        }
        self.role.begin();
        self.reporting = Reporting::Unasked;
        self.thaws_at = 0;
        self.profile.checks.clear();
        self.coordinator.start_epoch(self.now);
        self.adopt(charter);
        self.events.extend(repair.as_ref().map(|repair| RoomEvent::News(self.news_of(repair))));
        self.events.push_back(RoomEvent::Began { snapshot, repair });
    }

    fn news_of(&self, Repair { desync, source, is_certain }: &Repair) -> News {
        let odd = desync.odd.iter().map(|&id| self.name_of(id)).collect::<Vec<_>>().join(", ");
        match is_certain {
            true => News::Notice(Notice::Repaired(odd)),
            false => News::Disagreed { odd, source: self.name_of(*source) },
        }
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
        if !self.is_spectator() && self.charter.as_ref().is_some_and(keeps_the_epoch) {
            self.adopt(charter);
        } else if self.is_spectator() && self.status.follows == Some(from) {
            if let Role::Joining { .. } = self.role {
                self.role = Role::Spectator { alone_since: None };
            }
            self.adopt(charter);
        }
    }

    /// Takes a charter, and tells the player what has changed.
    fn adopt(&mut self, charter: Charter) {
        if charter.has_kicked(&self.peers.own_key()) {
            return self.close(Closed::Kicked);
        }
        let old = self.charter.replace(charter);
        self.refresh();
        if let Some((old, new)) = old.zip(self.charter.as_ref()) {
            self.events.extend(news::between(&old, new, self.me()).into_iter().map(RoomEvent::News));
            self.unannounced.retain(|id| new.spectators.contains(id));
            let me = self.me();
            self.unannounced
                .extend(new.spectators.iter().filter(|&&id| id != me && !old.spectators.contains(&id)));
        }
    }

    /// The charter that lists a spectator can overtake their own connection.
    pub(super) fn announce_spectators(&mut self) {
        for id in std::mem::take(&mut self.unannounced) {
            if self.view().says(id, |status| !status.name.is_empty()) {
                self.events.push_back(RoomEvent::News(News::Notice(Notice::Watching(self.name_of(id)))));
            } else {
                self.unannounced.push(id);
            }
        }
    }
}
