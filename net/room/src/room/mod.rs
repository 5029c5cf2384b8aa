//! One peer's part in a room. It owns the parts, and passes between them what each decides.
//!
//! - `controls.rs`: what the player and the game ask of it, and can read
//! - `local_players.rs`: likewise, of the people at this machine
//! - `receive.rs`: what other peers say
//! - `participant.rs`: where this peer stands, and its side of each transition
//! - `profile.rs`: what it tells the others of itself

mod controls;
mod local_players;
mod participant;
mod profile;
mod receive;

use participant::{Participant, Request};
use profile::Profile;

use crate::absence::Absences;
use crate::compat::InlineLevels;
use crate::coordinator::{Action, Coordinator, Situation};
use crate::coordinator_choice::{Doubts, choose_coordinator};
use crate::levels::Levels;
use crate::message::{Begin, Halt, Message, Status};
use crate::peer::SILENCE_MS;
use crate::peers::Peers;
use crate::role::{Expiry, Role, Surroundings};
use crate::state::{Kicks, REMEMBERED_KEYS};
use crate::steadiness::{HARMLESS_GAP_MS, Steadiness};
use crate::view::View;
use crate::{
    Closed, GameInfo, Intent, MAX_LOCAL_SEATS, Millis, PeerId, Player, Reason, RoomEvent, RoomState, SEATS,
    Setup, Visitor, news,
};

/// A gap between updates long enough that the others may have given this peer up.
const FROZEN_MS: Millis = SILENCE_MS * 3 / 4;
/// How long after thawing a peer yields to an equal group.
const THAWING_MS: Millis = 3000;

/// The room that a returning owner opens again if the old one is gone.
struct Reopening {
    at: Millis,
    setup: Setup,
    kicks: Kicks,
}

/// One peer's part in a room.
///
/// Pass it what the link delivers with the `handle_` methods. Then call [`Room::update`], drain
/// [`Room::poll`], and send all that [`Room::poll_transmit`] gives. After answering a
/// [`RoomEvent::Halt`], update again: the next epoch may follow at once.
pub struct Room {
    now: Millis,
    pub(crate) participant: Participant,
    profile: Profile,
    /// Derived from the parts by [`Room::refresh`], and never changed elsewhere.
    status: Status,
    pub(crate) peers: Peers,
    pub(crate) levels: Levels,
    absences: Absences,
    coordinator: Coordinator,
    /// Of this peer's own updates, during a match.
    steadiness: Steadiness,
    thaws_at: Millis,
    reopening: Option<Reopening>,
    /// Who the server said was here.
    expected_names: Vec<String>,
    /// How many seats were free, if that was too few.
    seats_at_refusal: Option<usize>,
    pub(crate) inline_levels: InlineLevels,
}

impl Room {
    /// Opens a room, or begins to get into one. Numbers of seats are brought within their limits.
    pub fn enter(now: Millis, mut game: GameInfo, visitor: Visitor, intent: Intent) -> Self {
        game.seats = game.seats.clamp(1, SEATS);
        let seats = visitor.seats.clamp(1, MAX_LOCAL_SEATS.min(game.seats));
        let mut room = Self {
            now,
            participant: Participant::new(now),
            profile: Profile::new(&visitor.name, seats, matches!(intent, Intent::Watch { .. })),
            status: Status::default(),
            peers: Peers::new(visitor.identity, game),
            levels: Levels::default(),
            absences: Absences::default(),
            coordinator: Coordinator::default(),
            steadiness: Steadiness::default(),
            thaws_at: 0,
            reopening: None,
            expected_names: Vec::new(),
            seats_at_refusal: None,
            inline_levels: InlineLevels::default(),
        };
        room.set_local_players(visitor.local_players);
        match intent {
            Intent::Host(setup) => room.found(setup, Kicks::default()),
            Intent::Join { names } | Intent::Watch { names } => room.expected_names = names,
        }
        room.refresh();
        room
    }

    /// Acts on the time and on all that has been received.
    pub fn update(&mut self, now: Millis) {
        self.set_time(now);
        if self.participant.is_closed() {
            return;
        }
        self.measure_steadiness();
        self.reopen_if_due();
        self.refresh();
        self.advance_role();
        if !self.participant.is_closed() {
            self.answer_the_coordinator();
            self.coordinate();
        }
        self.participant.announce_spectators(&self.peers);
        self.peers.publish(self.now, &self.status);
    }

    /// The next thing that the game must hear of.
    pub fn poll(&mut self) -> Option<RoomEvent> {
        self.participant.events.pop_front()
    }

    /// The next packet for the reliable channel.
    pub fn poll_transmit(&mut self) -> Option<(PeerId, Vec<u8>)> {
        self.peers.poll_transmit()
    }

    fn view(&self) -> View<'_> {
        View::new(self.now, &self.status, &self.peers, self.participant.state())
    }

    fn found(&mut self, setup: Setup, Kicks(mut kicked): Kicks) {
        kicked.truncate(REMEMBERED_KEYS);
        let seats = self.profile.locals.iter().cloned().enumerate().take(self.peers.game().seats).collect();
        let owner = Player::new(self.me(), self.profile.name.clone(), self.peers.own_key(), seats, 0);
        let level = self.levels.keep(setup.level, None);
        self.participant.found(RoomState {
            settings: setup.settings,
            game_settings: setup.game_settings,
            kicked,
            ..RoomState::found(owner, self.peers.game().seats, level)
        });
        self.coordinator.start_epoch(self.now);
    }

    fn reopen_if_due(&mut self) {
        let has_found_nobody =
            matches!(self.participant.role, Role::Joining { .. }) && self.status.follows.is_none();
        if let Some(Reopening { at, setup, kicks }) = &self.reopening
            && has_found_nobody
            && self.now >= *at
        {
            self.found(setup.clone(), kicks.clone());
        }
    }

    /// After a gap, it was this peer that fell silent. The others' packets are still on their way in.
    fn set_time(&mut self, now: Millis) {
        let gap = now.saturating_sub(self.now);
        self.now += gap;
        if gap > HARMLESS_GAP_MS {
            self.peers.all_mut().for_each(|peer| peer.steadiness.excuse_gap());
        }
        if gap > FROZEN_MS {
            self.peers.all_mut().for_each(|peer| peer.heard_at += gap);
            self.thaws_at = now + THAWING_MS;
            self.participant.role.postpone(gap);
            self.coordinator.note_progress(now);
        }
    }

    /// Nobody is held up in the lobby, so nothing there counts.
    fn measure_steadiness(&mut self) {
        if self.state().is_some_and(|state| state.epoch.in_match) {
            self.steadiness.note(self.now);
        } else {
            self.steadiness = Steadiness::default();
            self.peers.all_mut().for_each(|peer| peer.steadiness = Steadiness::default());
        }
    }

    /// Derives the status afresh, and with it whom to follow.
    fn refresh(&mut self) {
        let state = self.participant.state();
        self.status = self.profile.status(self.now, &self.status, &self.participant.role, state, &self.peers);
        self.status.levels = self.levels.fingerprints();
        self.status.is_slow = !self.steadiness.is_steady();
        let is_untouched = state.is_some_and(|state| state.epoch.id.number == 0);
        let doubts = Doubts {
            is_thawing: self.now < self.thaws_at,
            has_reopened: self.reopening.is_some() && is_untouched,
        };
        let choice = choose_coordinator(&self.view(), doubts);
        self.status.claim = choice.claim;
        self.status.follows = choice.coordinator;
        self.status.is_outranked = choice.is_outranked;
    }

    fn advance_role(&mut self) {
        let view = self.view();
        let is_there = |member: &Player| view.says(member.id, |status| !status.is_leaving);
        // Nothing waits for a spectator's goodbye.
        let is_spectator_leaving = self.status.is_spectator && self.status.is_leaving;
        let around = Surroundings {
            has_coordinator: self.status.follows.is_some() && !is_spectator_leaving,
            is_outranked: self.status.is_outranked,
            has_company: view.room.is_some_and(|room| room.members().any(is_there)),
        };
        let was_halted = self.participant.role.is_halted();
        if let Some(expiry) = self.participant.role.advance(self.now, around) {
            self.close(match expiry {
                Expiry::NeverGotIn => self.unreachable(self.view().never_reached(&self.expected_names)),
                Expiry::NeverGotBack => self.unreachable(self.view().out_of_reach()),
                Expiry::Deserted => Closed::Deserted,
                Expiry::Left => Closed::Left,
            });
        } else if self.participant.role.is_halted() && !was_halted {
            self.halt(Reason::LostLink, None);
        }
    }

    fn unreachable(&self, names: Vec<String>) -> Closed {
        let others = if names.is_empty() { "everyone in the room".into() } else { names.join(", ") };
        Closed::Unreachable { me: self.profile.name.clone(), others }
    }

    fn answer_the_coordinator(&mut self) {
        let Some(coordinator) = self.status.follows else { return };
        let request = self.peers.get_mut(coordinator).and_then(|peer| peer.halt.take());
        if let Some(Halt { attempt, reason }) = request {
            self.halt(reason, Some(Request { coordinator, attempt }));
        }
    }

    fn halt(&mut self, reason: Reason, request: Option<Request>) {
        self.participant.halt(reason, request);
        self.refresh();
    }

    fn is_coordinating(&self) -> bool {
        self.status.follows == Some(self.me())
    }

    fn coordinate(&mut self) {
        let view = View::new(self.now, &self.status, &self.peers, self.participant.state());
        self.absences.observe(&view);
        let (true, Some(room)) = (self.is_coordinating(), view.room) else {
            return self.coordinator.step_down();
        };
        let situation = Situation { view, room, group: &view.group(), absences: &self.absences };
        let mut actions = self.coordinator.admit(&situation);
        // A transition is decided from the amended state, at the next update.
        if !actions.iter().any(|action| matches!(action, Action::Amend(_))) {
            actions.extend(self.coordinator.advance(&situation));
        }
        actions.into_iter().for_each(|action| self.act(action));
    }

    fn act(&mut self, action: Action) {
        match action {
            Action::Send(to, message) => self.peers.send(to, &message),
            Action::Amend(state) => self.amend(*state),
            Action::Halt(asked, halt) => {
                asked.into_iter().for_each(|id| self.peers.send(id, &Message::Halt(halt)));
                self.halt(halt.reason, Some(Request { coordinator: self.me(), attempt: halt.attempt }));
            }
            Action::Begin(begin) => {
                let for_members = Message::Begin(begin.clone());
                begin.room.members().for_each(|member| self.peers.send(member.id, &for_members));
                let for_spectators = Message::Amend(Box::new(begin.room.clone()));
                begin.room.spectators.iter().for_each(|&id| self.peers.send(id, &for_spectators));
                self.begin(*begin);
            }
        }
    }

    /// Changes the state without a new epoch, and tells everyone.
    fn amend(&mut self, state: RoomState) {
        if self.state() == Some(&state) {
            return;
        }
        let message = Message::Amend(Box::new(state.clone()));
        for id in state.members().map(|member| member.id).chain(state.spectators.iter().copied()) {
            self.peers.send(id, &message);
        }
        self.participant.adopt(&self.peers, state);
        self.refresh();
    }

    fn begin(&mut self, Begin { room, snapshot, repair, .. }: Begin) {
        let has_restarted = self.state().is_none();
        if has_restarted && room.epoch.in_match && room.votes.contains(&self.peers.own_key()) {
            self.profile.ready_for = room.epoch.matches + 1;
        }
        self.thaws_at = 0;
        self.profile.checks.clear();
        self.coordinator.start_epoch(self.now);
        self.participant.begin(&self.peers, room);
        self.refresh();
        if let Some(repair) = &repair {
            self.participant.tell(news::of_repair(repair, &self.view()));
        }
        self.participant.events.push_back(RoomEvent::Began { snapshot, repair });
    }
}
