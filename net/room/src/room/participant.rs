//! This peer's side of each transition: stopping one epoch, and taking the next.

use std::collections::VecDeque;

use crate::compat::HeldState;
use crate::message::{Begin, HaltReport};
use crate::peers::Peers;
use crate::role::{Phase, Role};
use crate::{Closed, ConfirmedSnapshot, Millis, News, PlayerId, Reason, RoomEvent, RoomState, news};

/// One coordinator's attempt at a transition.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Request {
    pub coordinator: PlayerId,
    pub attempt: u32,
}

/// How far this peer has come with the latest request to stop.
#[derive(Clone, Copy, PartialEq)]
enum Reporting {
    Unasked,
    AwaitingTheGame(Request),
    /// Only this request's epoch is taken.
    Reported(Request),
}

/// Where this peer stands, the room state that it holds, and what the game has yet to hear of either.
pub(crate) struct Participant {
    pub role: Role,
    /// `None` until this peer is let in.
    pub held: Option<HeldState>,
    pub events: VecDeque<RoomEvent>,
    reporting: Reporting,
    /// New spectators, until their names have arrived.
    unannounced: Vec<PlayerId>,
}

impl Participant {
    pub(super) fn new(now: Millis) -> Self {
        Self {
            role: Role::Joining { since: now },
            held: None,
            events: VecDeque::new(),
            reporting: Reporting::Unasked,
            unannounced: Vec::new(),
        }
    }

    pub(super) fn state(&self) -> Option<&RoomState> {
        self.held.as_deref()
    }

    pub(super) fn is_closed(&self) -> bool {
        matches!(self.role, Role::Closed(_))
    }

    /// The first reason given stands.
    pub(super) fn close(&mut self, reason: Closed) {
        if !self.is_closed() {
            self.role = Role::Closed(reason);
        }
    }

    pub(super) fn tell(&mut self, news: News) {
        self.events.push_back(RoomEvent::News(news));
    }

    pub(super) fn found(&mut self, state: RoomState) {
        self.held = Some(state.into());
        self.role = Role::Member(Phase::Running);
    }

    /// Stops this epoch for good, at a coordinator's request or of its own accord.
    pub(super) fn halt(&mut self, reason: Reason, request: Option<Request>) {
        self.role.set_phase(Phase::Halted);
        self.reporting = request.map_or(Reporting::Unasked, Reporting::AwaitingTheGame);
        self.events.push_back(RoomEvent::Halt(reason));
    }

    /// The answer to the latest request and whom it is for, if one is awaited.
    pub(super) fn report(
        &mut self,
        snapshot: Option<ConfirmedSnapshot>,
        contradicts_itself: bool,
    ) -> Option<(PlayerId, HaltReport)> {
        let Reporting::AwaitingTheGame(request) = self.reporting else { return None };
        self.reporting = Reporting::Reported(request);
        let room = self.state().cloned();
        Some((
            request.coordinator,
            HaltReport { attempt: request.attempt, room, snapshot, contradicts_itself },
        ))
    }

    /// Whether an epoch is the outcome of a request that this peer answered, or did not have to.
    pub(super) fn expects(&self, peers: &Peers, from: PlayerId, begin: &Begin) -> bool {
        if self.reporting == Reporting::Reported(Request { coordinator: from, attempt: begin.attempt }) {
            return true;
        }
        // A member with a stand-in is not waited for, so the request to stop may still lie unanswered.
        let (Role::Member(_), Some(old)) = (&self.role, self.state()) else { return false };
        let unanswered = peers.get(from).and_then(|peer| peer.halt);
        let was_asked = unanswered.is_some_and(|halt| halt.attempt == begin.attempt);
        let follows_on = old.has_member(from) && begin.room.epoch.id.number > old.epoch.id.number;
        was_asked && follows_on && !old.is_playing(peers.identity().id())
    }

    pub(super) fn begin(&mut self, peers: &Peers, state: RoomState) {
        tracing::debug!("epoch {} begins, for {}", state.epoch.id.number, state.reason);
        self.role.begin();
        self.reporting = Reporting::Unasked;
        self.adopt(peers, state);
    }

    /// Whether a member may take this state with no new epoch.
    pub(super) fn accepts_amendment(&self, me: PlayerId, from: PlayerId, new: &RoomState) -> bool {
        let Some(old) = self.state() else { return false };
        let seating = |state: &RoomState| -> Vec<_> {
            state.playing().map(|player| (player.id, player.seats.clone())).collect()
        };
        let keeps_the_epoch = old.epoch == new.epoch && seating(old) == seating(new);
        let keeps_the_match = old.level == new.level || !old.epoch.in_match;
        from == old.epoch.id.coordinator && keeps_the_epoch && keeps_the_match && new.has_member(me)
    }

    /// A spectator takes every state that its coordinator sends.
    pub(super) fn watch(&mut self, peers: &Peers, state: RoomState) {
        if let Role::Joining { .. } = self.role {
            self.role = Role::Spectator { alone_since: None };
        }
        self.adopt(peers, state);
    }

    /// Takes a state, and tells the player what has changed.
    pub(super) fn adopt(&mut self, peers: &Peers, new: RoomState) {
        if new.has_kicked(&peers.own_key()) {
            return self.close(Closed::Kicked);
        }
        if let Some(old) = &self.held {
            let me = peers.identity().id();
            self.events.extend(news::between(old, &new, me).into_iter().map(RoomEvent::News));
            self.unannounced.retain(|id| new.spectators.contains(id));
            self.unannounced
                .extend(new.spectators.iter().filter(|&&id| id != me && !old.spectators.contains(&id)));
        }
        self.held = Some(new.into());
    }

    /// The state that lists a spectator can overtake their own connection, which brings their name.
    pub(super) fn announce_spectators(&mut self, peers: &Peers) {
        for id in std::mem::take(&mut self.unannounced) {
            match peers.get(id).map(|peer| &peer.status.name).filter(|name| !name.is_empty()) {
                Some(name) => self.tell(News::Notice(crate::Notice::Watching(name.clone()))),
                None => self.unannounced.push(id),
            }
        }
    }
}
