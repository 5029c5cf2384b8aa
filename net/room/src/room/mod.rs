//! One peer's part in a room. It owns the parts, and passes between them what each decides.
//!
//! - `commands.rs`: what the player and the game ask of it
//! - `queries.rs`: what they can read
//! - `receive.rs`: what other peers say
//! - `transition.rs`: stopping one epoch and taking the next

mod commands;
mod profile;
mod queries;
mod receive;
mod transition;

use std::collections::VecDeque;

use profile::Profile;

use crate::absence::Absences;
use crate::charter::{Kicks, REMEMBERED_KEYS};
use crate::compat::InlineLevels;
use crate::coordinator::Coordinator;
use crate::leader_choice::{Doubts, choose_leader};
use crate::levels::Levels;
use crate::message::Status;
use crate::peer::SILENCE_MS;
use crate::peers::Peers;
use crate::role::{Expiry, Phase, Role, Surroundings};
use crate::steadiness::{HARMLESS_GAP_MS, Steadiness};
use crate::view::View;
use crate::{
    Charter, Closed, Compatibility, Identity, MatchSettings, Millis, PeerId, Player, PlayerId, Reason,
    RoomEvent, SEATS, clean_name,
};

/// A gap between updates long enough that the others may have given this peer up.
const FROZEN_MS: Millis = SILENCE_MS * 3 / 4;
/// How long after thawing a peer yields to an equal group.
const THAWING_MS: Millis = 3000;

pub struct RoomOptions {
    pub identity: Identity,
    pub name: String,
    pub compatibility: Compatibility,
    pub entry: Entry,
}

pub enum Entry {
    Host {
        settings: MatchSettings,
        level: Vec<u8>,
    },
    /// `names` is who the server says is there, for the message if none can be reached.
    Join {
        names: Vec<String>,
    },
    Watch {
        names: Vec<String>,
    },
}

/// The room that a returning owner opens again if the old one is gone.
struct Reopening {
    at: Millis,
    settings: MatchSettings,
    level: u64,
    kicks: Kicks,
}

/// One peer's part in a room.
///
/// Pass it what the link delivers with the `handle_` methods. Then call [`Room::update`], drain
/// [`Room::poll`], and send all that [`Room::poll_transmit`] gives. After answering a
/// [`RoomEvent::Halt`], update again: the next epoch may follow at once.
pub struct Room {
    now: Millis,
    role: Role,
    profile: Profile,
    /// Derived from the parts by [`Room::refresh`], and never changed elsewhere.
    status: Status,
    /// `None` until this peer is let in.
    charter: Option<Charter>,
    pub(crate) peers: Peers,
    pub(crate) levels: Levels,
    absences: Absences,
    coordinator: Coordinator,
    reporting: transition::Reporting,
    /// Of this peer's own updates, during a match.
    steadiness: Steadiness,
    thaws_at: Millis,
    reopening: Option<Reopening>,
    /// Who the server said was here.
    expected_names: Vec<String>,
    /// New spectators, until their names have arrived.
    unannounced: Vec<PlayerId>,
    pub(crate) inline_levels: InlineLevels,
    pub(crate) events: VecDeque<RoomEvent>,
}

impl Room {
    pub fn new(now: Millis, options: RoomOptions) -> Self {
        let mut room = Self {
            now,
            role: Role::Joining { since: now },
            profile: Profile::new(&options.name, matches!(options.entry, Entry::Watch { .. })),
            status: Status::default(),
            charter: None,
            peers: Peers::new(options.identity, options.compatibility),
            levels: Levels::default(),
            absences: Absences::default(),
            coordinator: Coordinator::default(),
            reporting: transition::Reporting::default(),
            steadiness: Steadiness::default(),
            thaws_at: 0,
            reopening: None,
            expected_names: Vec::new(),
            unannounced: Vec::new(),
            inline_levels: InlineLevels::default(),
            events: VecDeque::new(),
        };
        match options.entry {
            Entry::Host { settings, level } => {
                let level = room.levels.keep(level, None);
                room.found(settings, level, Kicks::default());
            }
            Entry::Join { names } | Entry::Watch { names } => room.expected_names = names,
        }
        room.refresh();
        room
    }

    fn found(&mut self, settings: MatchSettings, level: u64, Kicks(mut kicked): Kicks) {
        kicked.truncate(REMEMBERED_KEYS);
        let owner = Player::new(self.me(), self.profile.name.clone(), self.peers.own_key(), 0);
        self.charter = Some(Charter { kicked, ..Charter::found(owner, settings, level) });
        self.role = Role::Member(Phase::Running);
        self.coordinator.start_epoch(self.now);
    }

    /// Acts on the time and on all that has been received.
    pub fn update(&mut self, now: Millis) {
        self.set_time(now);
        if matches!(self.role, Role::Closed(_)) {
            return;
        }
        self.measure_steadiness();
        self.reopen_if_due();
        self.refresh();
        self.advance_role();
        if !matches!(self.role, Role::Closed(_)) {
            self.answer_the_coordinator();
            self.coordinate();
        }
        self.announce_spectators();
        self.peers.publish(self.now, &self.status);
    }

    /// The next thing that the game must hear of.
    pub fn poll(&mut self) -> Option<RoomEvent> {
        self.events.pop_front()
    }

    /// The next packet for the reliable channel.
    pub fn poll_transmit(&mut self) -> Option<(PeerId, Vec<u8>)> {
        self.peers.poll_transmit()
    }

    /// Ends this peer's part at once. The first reason given stands.
    pub fn close(&mut self, reason: Closed) {
        if !matches!(self.role, Role::Closed(_)) {
            self.role = Role::Closed(reason);
        }
    }

    fn view(&self) -> View<'_> {
        View {
            now: self.now,
            me: self.me(),
            own: &self.status,
            peers: &self.peers,
            charter: self.charter.as_ref(),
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
            self.role.postpone(gap);
            self.coordinator.note_progress(now);
        }
    }

    /// Nobody is held up in the lobby, so nothing there counts.
    fn measure_steadiness(&mut self) {
        if self.charter.as_ref().is_some_and(|charter| charter.epoch.in_match) {
            self.steadiness.note(self.now);
        } else {
            self.steadiness = Steadiness::default();
            self.peers.all_mut().for_each(|peer| peer.steadiness = Steadiness::default());
        }
    }

    fn reopen_if_due(&mut self) {
        let has_found_nobody = matches!(self.role, Role::Joining { .. }) && self.status.follows.is_none();
        if let Some(Reopening { at, settings, level, kicks }) = &self.reopening
            && has_found_nobody
            && self.now >= *at
        {
            self.found(*settings, *level, kicks.clone());
        }
    }

    /// Derives the status afresh, and with it whom to follow.
    fn refresh(&mut self) {
        self.status =
            self.profile.status(self.now, &self.status, &self.role, self.charter.as_ref(), &self.peers);
        self.status.levels = self.levels.fingerprints();
        self.status.is_slow = !self.steadiness.is_steady();
        let is_untouched = self.charter.as_ref().is_some_and(|charter| charter.epoch.id.number == 0);
        let doubts = Doubts {
            is_thawing: self.now < self.thaws_at,
            has_reopened: self.reopening.is_some() && is_untouched,
        };
        let choice = choose_leader(&self.view(), doubts);
        self.status.claim = choice.claim;
        self.status.follows = choice.leader;
        self.status.is_outranked = choice.is_outranked;
    }

    fn advance_role(&mut self) {
        let view = self.view();
        let is_there = |member: &Player| view.says(member.id, |status| !status.is_leaving);
        let around = Surroundings {
            // Nothing waits for a spectator's goodbye.
            has_leader: self.status.follows.is_some()
                && !(self.status.is_spectator && self.status.is_leaving),
            is_outranked: self.status.is_outranked,
            has_company: view.charter.is_some_and(|charter| charter.members().any(is_there)),
        };
        let was_halted = self.role.is_halted();
        let closed = self.role.advance(self.now, around).map(|expiry| match expiry {
            Expiry::NeverGotIn => self.unreachable(self.never_reached()),
            Expiry::NeverGotBack => self.unreachable(self.view().out_of_reach()),
            Expiry::Deserted => Closed::Deserted,
            Expiry::Left => Closed::Left,
        });
        if let Some(reason) = closed {
            self.close(reason);
        } else if self.role.is_halted() && !was_halted {
            self.halt(Reason::LostLink, None);
        }
    }

    fn unreachable(&self, names: Vec<String>) -> Closed {
        let others = if names.is_empty() { "everyone in the room".into() } else { names.join(", ") };
        Closed::Unreachable { me: self.profile.name.clone(), others }
    }

    /// Those whom the server named, less those who have been reached.
    fn never_reached(&self) -> Vec<String> {
        let mut names: Vec<_> = self.expected_names.iter().take(SEATS).map(|name| clean_name(name)).collect();
        for (id, peer) in self.peers.heard(self.now) {
            let place = names.iter().position(|name| *name == peer.status.name);
            if let (true, Some(place)) = (self.view().are_linked(self.me(), id), place) {
                names.remove(place);
            }
        }
        names
    }
}
