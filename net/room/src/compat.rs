//! The first release's names and calls, as fronts over today's. A reader can skip this file.

use serde::{Deserialize, Serialize};

pub use crate::events::Membership as Standing;
pub use crate::message::ConfirmedSnapshot as Holding;
use crate::message::Message;
use crate::{
    Compatibility, Desync, Epoch, GameInfo, Identity, Intent, Millis, News, Notice, Order, PeerId, Player,
    PlayerId, Presence, Room, RoomEvent, RoomSettings, RoomState, SEATS, Setup, Visitor,
};

/// [`RoomSettings`], and the two settings of Antics' first rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct MatchSettings {
    /// No score or clock.
    pub free_roam: bool,
    /// Bodies slide down slopes.
    pub sliding: bool,
    /// See [`RoomSettings::bots`].
    pub bots: u8,
    /// See [`RoomSettings::start_at`].
    pub start_at: Option<u8>,
    /// See [`RoomSettings::input_delay`].
    pub input_delay: Option<u8>,
    /// See [`RoomSettings::locked`].
    pub locked: bool,
}

impl Default for MatchSettings {
    fn default() -> Self {
        Self { free_roam: false, sliding: true, bots: 0, start_at: None, input_delay: None, locked: false }
    }
}

impl MatchSettings {
    fn of(state: &RoomState) -> Self {
        let RoomSettings { bots, start_at, input_delay, locked, .. } = state.settings;
        let is_set = |index| state.game_settings.get(index) == Some(&1);
        Self { free_roam: is_set(0), sliding: is_set(1), bots, start_at, input_delay, locked }
    }

    fn with_level(self, level: Vec<u8>) -> Setup {
        let Self { free_roam, sliding, bots, start_at, input_delay, locked } = self;
        Setup {
            settings: RoomSettings { bots, start_at, input_delay, locked, ..RoomSettings::default() },
            // As Antics encodes its rules.
            game_settings: vec![free_roam.into(), sliding.into()],
            level,
        }
    }
}

/// An [`Intent`].
pub enum Entry {
    /// See [`Intent::Host`].
    Host {
        /// For the room and the game.
        settings: MatchSettings,
        /// See [`Setup::level`].
        level: Vec<u8>,
    },
    /// See [`Intent::Join`].
    Join {
        /// Who the server says is there.
        names: Vec<String>,
    },
    /// See [`Intent::Watch`].
    Watch {
        /// Who the server says is there.
        names: Vec<String>,
    },
}

impl From<Entry> for Intent {
    fn from(entry: Entry) -> Self {
        match entry {
            Entry::Host { settings, level } => Self::Host(settings.with_level(level)),
            Entry::Join { names } => Self::Join { names },
            Entry::Watch { names } => Self::Watch { names },
        }
    }
}

/// The arguments of [`Room::enter`], for one person playing Antics.
pub struct RoomOptions {
    /// See [`Visitor::identity`].
    pub identity: Identity,
    /// See [`Visitor::name`].
    pub name: String,
    /// See [`GameInfo::compatibility`].
    pub compatibility: Compatibility,
    /// What they have come for.
    pub entry: Entry,
}

/// A copy of the [`RoomState`], by seat.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Charter {
    /// See [`RoomState::epoch`].
    pub epoch: Epoch,
    /// For the room and the game.
    pub settings: MatchSettings,
    /// Each seat's [holder](RoomState::holder_of).
    pub seats: [Option<Player>; SEATS],
    /// See [`RoomState::spectators`].
    pub spectators: Vec<PlayerId>,
    /// See [`RoomState::level`].
    pub level: u64,
}

impl Charter {
    fn of(state: &RoomState) -> Self {
        Self {
            epoch: state.epoch,
            settings: MatchSettings::of(state),
            seats: std::array::from_fn(|seat| state.holder_of(seat).cloned()),
            spectators: state.spectators.clone(),
            level: state.level,
        }
    }

    /// See [`RoomState::members`].
    pub fn members(&self) -> impl Iterator<Item = &Player> {
        let members = self.holders().filter(|(_, player)| player.is_member());
        members.filter(|(seat, player)| self.seat_of(player.id) == Some(*seat)).map(|(_, player)| player)
    }

    /// The seats that people's input drives in this epoch, and whose they are.
    pub fn players(&self) -> impl Iterator<Item = (usize, PlayerId)> {
        let present = self.holders().filter(|(_, player)| player.presence == Presence::Present);
        present.map(|(seat, player)| (seat, player.id))
    }

    /// A player's lowest seat.
    pub fn seat_of(&self, id: PlayerId) -> Option<usize> {
        self.holders().find(|(_, player)| player.id == id).map(|(seat, _)| seat)
    }

    /// See [`RoomState::player`].
    pub fn player(&self, id: PlayerId) -> Option<&Player> {
        self.seats[self.seat_of(id)?].as_ref()
    }

    fn holders(&self) -> impl Iterator<Item = (usize, &Player)> {
        self.seats.iter().enumerate().filter_map(|(seat, player)| Some((seat, player.as_ref()?)))
    }
}

/// The room's state, and the [`Charter`] that [`Room::charter`] lends, made when first asked for.
pub(crate) struct HeldState {
    state: RoomState,
    charter: std::sync::OnceLock<Charter>,
}

impl From<RoomState> for HeldState {
    fn from(state: RoomState) -> Self {
        Self { state, charter: Default::default() }
    }
}

impl std::ops::Deref for HeldState {
    type Target = RoomState;

    fn deref(&self) -> &RoomState {
        &self.state
    }
}

/// A [`RoomEvent`], for those who use [`Room::pump`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Event {
    /// The room state has a new epoch. A match that is under way resumes from `snapshot`.
    Began {
        /// `None` in the lobby and at the start of a match.
        snapshot: Option<Vec<u8>>,
        /// What the epoch repairs.
        desync: Option<Desync>,
    },
    /// The [`News`] that a [`Notice`] can say.
    Notice(Notice),
    /// See [`RoomEvent::Chat`].
    Chat {
        /// Who said it.
        from: PlayerId,
        /// Cleaned.
        text: String,
    },
    /// See [`RoomEvent::Game`].
    Game {
        /// Who sent it.
        from: PlayerId,
        /// As sent.
        bytes: Vec<u8>,
    },
}

/// The level last asked for in one piece, and of which connection.
#[derive(Default)]
pub(crate) struct InlineLevels {
    asked: Option<(u64, PeerId)>,
}

impl Room {
    /// See [`Room::enter`].
    pub fn new(now: Millis, options: RoomOptions) -> Self {
        let game = GameInfo::new("Antics", SEATS, options.compatibility);
        Self::enter(now, game, Visitor::new(options.identity, &options.name), options.entry.into())
    }

    /// See [`Room::state`].
    pub fn charter(&self) -> Option<&Charter> {
        let held = self.participant.held.as_ref()?;
        Some(held.charter.get_or_init(|| Charter::of(held)))
    }

    /// See [`Room::membership`].
    pub fn standing(&self) -> Standing {
        self.membership()
    }

    /// See [`Order::GameSettings`] and [`Order::RoomSettings`].
    pub fn set_settings(&mut self, settings: MatchSettings) {
        let mut setup = settings.with_level(Vec::new());
        setup.settings.bars_attachments = self.state().is_some_and(|state| state.settings.bars_attachments);
        self.order(Order::GameSettings(setup.game_settings));
        self.order(Order::RoomSettings(setup.settings));
    }

    /// See [`Order::Kick`].
    pub fn kick(&mut self, id: PlayerId) {
        self.order(Order::Kick(id));
    }

    /// See [`Order::ReturnToLobby`].
    pub fn return_to_lobby(&mut self) {
        self.order(Order::ReturnToLobby);
    }

    /// [`Room::update`], with halts answered and the level fetched. Drain the events before and after.
    ///
    /// `halt` is called when the game must stop this epoch for good, and may be called again.
    pub fn pump(&mut self, now: Millis, halt: &mut dyn FnMut() -> Option<Holding>) {
        self.update(now);
        if self.participant.events.iter().any(|event| matches!(event, RoomEvent::Halt(_))) {
            self.participant.events.retain(|event| !matches!(event, RoomEvent::Halt(_)));
            self.halted(halt(), false);
            self.update(now);
        }
        if let Some((level, holders)) = self.missing_level() {
            holders.first().into_iter().for_each(|&holder| self.ask_for_level_inline(level, holder));
        }
    }

    /// [`Room::poll`], for those who use [`Room::pump`].
    pub fn poll_event(&mut self) -> Option<Event> {
        loop {
            // A halt waits for the next pump, which has the callback.
            let next =
                self.participant.events.iter().position(|event| !matches!(event, RoomEvent::Halt(_)))?;
            if let Some(event) = self.participant.events.remove(next).and_then(released_form) {
                return Some(event);
            }
        }
    }

    /// The spectators who can take this epoch's stream, if feeding them falls to this peer.
    pub fn audience(&self) -> Vec<PlayerId> {
        let Some(room) = self.state() else { return Vec::new() };
        if room.playing().next().is_none_or(|first| first.id != self.me()) {
            return Vec::new();
        }
        let is_set = |id: &PlayerId| {
            let status = self.peers.get(*id).map(|peer| &peer.status);
            status.is_some_and(|status| {
                status.epoch == Some(room.epoch.id) && status.levels.contains(&room.level)
            })
        };
        room.spectators.iter().copied().filter(is_set).collect()
    }

    /// For a holder with no bulk channel. Asking again does nothing.
    #[doc(hidden)]
    pub fn ask_for_level_inline(&mut self, level: u64, holder: PeerId) {
        let player = self.peers.ids().into_iter().find(|&id| self.connection_of(id) == Some(holder));
        if let Some(player) = player
            && self.inline_levels.asked.replace((level, holder)) != Some((level, holder))
        {
            self.peers.send(player, &Message::WantLevel(level));
        }
    }

    pub(crate) fn send_level_inline(&mut self, to: PlayerId, level: u64) {
        if let Some(bytes) = self.levels.get(level) {
            self.peers.send(to, &Message::Level(bytes.to_vec()));
        }
    }
}

fn released_form(event: RoomEvent) -> Option<Event> {
    Some(match event {
        RoomEvent::Began { snapshot, repair } => {
            Event::Began { snapshot, desync: repair.map(|repair| repair.desync) }
        }
        RoomEvent::Chat { from, text, .. } => Event::Chat { from, text },
        RoomEvent::Game { from, bytes } => Event::Game { from, bytes },
        RoomEvent::News(News::Notice(notice)) => Event::Notice(notice),
        RoomEvent::News(News::Kicked(name)) => Event::Notice(Notice::Left(name)),
        RoomEvent::News(News::StandIn(name, _) | News::LacksDevice(name)) => {
            Event::Notice(Notice::Away(name))
        }
        RoomEvent::News(News::Disagreed { odd, .. }) => Event::Notice(Notice::Repaired(odd)),
        RoomEvent::News(News::Pardoned(_) | News::SeatFreed(_) | News::OwnStandIn(_) | News::OwnReturn)
        | RoomEvent::Halt(_) => return None,
    })
}
