//! The first release's names and calls, as fronts over `antics_rollback`. A reader can skip this folder.

pub mod replay;

use std::sync::Arc;
use std::time::Duration;

use antics_content::Level;
#[cfg(feature = "webrtc")]
pub use antics_rollback::webrtc;
pub use antics_rollback::{
    Channel, DesyncReport, FieldDifference, Impairment, Link, LinkEvent, Meters, Offline, PREDICTION_WINDOW,
    TICK, hex,
};
use antics_rollback::{InjectedDesync, LocalSeat, Peer, PeerEvent, PeerOptions};
use antics_room::{Closed, Entry, Identity, PlayerId, Room, Visitor};
use antics_sim::{Input, SEATS, State, Tuning, World};

use crate::synctest::Script;
use crate::{Antics, BotPilot, FullReport, Playfield, Report, add_to_score};

/// Recent states of a match of Antics.
pub type Timeline = antics_rollback::Timeline<Antics>;

/// An [`antics_rollback::Pilot`] for one seat of Antics.
pub trait Pilot: Send + Sync {
    /// Called once for each tick, and never for one whose input would be discarded.
    fn read(&mut self, world: &World, state: &State, seat: usize) -> Input;
}

impl Pilot for BotPilot {
    fn read(&mut self, world: &World, state: &State, seat: usize) -> Input {
        self.0.think(world, state, seat)
    }
}

impl Pilot for Script {
    fn read(&mut self, world: &World, state: &State, seat: usize) -> Input {
        self.next_input(world, state, seat)
    }
}

/// [`PeerOptions`] for one person playing Antics.
pub struct ClientOptions {
    /// See [`Visitor::identity`].
    pub identity: Identity,
    /// See [`Visitor::name`].
    pub name: String,
    /// To host, join or watch.
    pub entry: Entry,
    /// Every peer needs the same.
    pub tuning: Tuning,
    /// See [`PeerOptions::impairment`].
    pub impairment: Impairment,
    /// See [`PeerOptions::leave_at_tick`].
    pub leave_at_tick: Option<u32>,
    /// For testing: alter the state whenever this tick is simulated, until repaired.
    pub inject_desync: Option<u32>,
}

/// A [`PeerEvent`].
#[derive(Debug)]
pub enum ClientEvent {
    /// See [`PeerEvent::Notice`].
    Notice(String),
    /// See [`PeerEvent::Chat`].
    Chat {
        /// Who said it.
        from: PlayerId,
        /// Cleaned.
        text: String,
    },
    /// See [`PeerEvent::Replay`].
    Replay {
        /// Another file starts here.
        is_new: bool,
        /// To be appended.
        bytes: Vec<u8>,
    },
    /// See [`PeerEvent::Desync`].
    Desync(DesyncReport),
}

/// A [`Peer`] of Antics.
pub struct Client(Peer<Antics>);

impl Client {
    /// See [`Peer::new`].
    pub fn new(
        now: Duration,
        options: ClientOptions,
        link: Box<dyn Link>,
        mut pilot: Box<dyn Pilot>,
    ) -> Self {
        let mut general =
            PeerOptions::new(Visitor::new(options.identity, &options.name), options.entry.into());
        general.tuning = crate::tuning(&options.tuning);
        general.impairment = options.impairment;
        general.leave_at_tick = options.leave_at_tick;
        general.injected_desync = options.inject_desync.map(|tick| InjectedDesync::new(tick, add_to_score));
        let pilot = move |field: &Playfield, state: &State, local: LocalSeat| {
            pilot.read(&field.world, state, local.seat)
        };
        Self(Peer::new(now, general, link, Box::new(pilot)))
    }

    /// See [`Peer::pump`].
    pub fn pump(&mut self, now: Duration) {
        self.0.pump(now);
    }

    /// See [`Peer::poll_event`].
    pub fn poll_event(&mut self) -> Option<ClientEvent> {
        std::iter::from_fn(|| self.0.poll_event()).find_map(|event| match event {
            PeerEvent::Notice(text) => Some(ClientEvent::Notice(text)),
            PeerEvent::Chat { from, text, .. } => Some(ClientEvent::Chat { from, text }),
            PeerEvent::Replay { is_new, bytes } => Some(ClientEvent::Replay { is_new, bytes }),
            PeerEvent::Desync(report) => Some(ClientEvent::Desync(report)),
            _ => None,
        })
    }

    /// See [`Peer::world`].
    pub fn level(&self) -> Option<(&Arc<Level>, &Arc<World>)> {
        self.0.world().map(|field| (&field.level, &field.world))
    }

    /// See [`Peer::seat_names`].
    pub fn seat_names(&self) -> [String; SEATS] {
        self.0.seat_names().try_into().unwrap_or_default()
    }

    /// See [`FullReport::of`].
    pub fn report(&self) -> Report {
        FullReport::of(&self.0).report
    }

    /// See [`Peer::room`].
    pub fn room(&self) -> &Room {
        self.0.room()
    }

    /// See [`Peer::room_mut`].
    pub fn room_mut(&mut self) -> &mut Room {
        self.0.room_mut()
    }

    /// See [`Peer::timeline`].
    pub fn timeline(&self) -> Option<&Timeline> {
        self.0.timeline()
    }

    /// See [`Peer::is_playing`].
    pub fn is_playing(&self) -> bool {
        self.0.is_playing()
    }

    /// See [`Peer::is_server_up`].
    pub fn is_server_up(&self) -> bool {
        self.0.is_server_up()
    }

    /// See [`Peer::is_relayed`].
    pub fn is_relayed(&self, player: PlayerId) -> bool {
        self.0.is_relayed(player)
    }

    /// See [`Peer::impairment_mut`].
    pub fn impairment_mut(&mut self) -> &mut Impairment {
        self.0.impairment_mut()
    }

    /// See [`Peer::meters`].
    pub fn meters(&self) -> Meters {
        self.0.meters()
    }

    /// See [`Peer::flush_replay`].
    pub fn flush_replay(&mut self) {
        self.0.flush_replay();
    }

    /// See [`Peer::finished`].
    pub fn finished(&self) -> Option<Closed> {
        self.0.finished()
    }
}
