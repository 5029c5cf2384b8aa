//! One visit to a room, from dialling to leaving.

mod entry;
mod invite;
mod log;
#[cfg(not(target_arch = "wasm32"))]
mod native;
mod plan;
#[cfg(not(target_arch = "wasm32"))]
mod publicity;

use antics_link::webrtc::{Call, Dialing};
use antics_room::{Closed, LocalPlayer, Membership, PlayerId, Room};
#[cfg(not(target_arch = "wasm32"))]
pub use antics_server::Config as ServerConfig;
use invite::InviteChecks;
pub use invite::{AddressCheck, InviteInfo, PortForward};
pub use log::{Line, Log, Speaker};
pub use plan::{Destination, HostServer, Plan};
use web_time::Instant;

use crate::storage::{ReplayWriter, SeatTicket, SeatWait, SetupMemory};
use crate::{Attachment, DesyncReport, Game, MatchStats, Peer, PeerEvent, Pilot};

enum Progress<G: Game> {
    AwaitingSeat(SeatWait, Call, Box<dyn Pilot<G>>),
    Dialing(Box<Dialing>, Box<dyn Pilot<G>>),
    Running(Box<Peer<G>>),
    Failed(String),
}

/// How a visit ended.
#[non_exhaustive]
pub struct Ending<G: Game> {
    /// What to tell the player, unless they left of their own accord.
    pub failure: Option<String>,
    /// The failure was that the room is full, so watching may still work.
    pub was_full: bool,
    /// `None` if the server was never reached.
    pub me: Option<PlayerId>,
    /// For a report.
    pub stats: MatchStats<G>,
    /// To try again with.
    pub plan: Plan<G>,
}

/// A [`Peer`] on the real network and the real clock.
///
/// It starts the embedded server if asked to, dials, keeps the seat ticket that a rejoin needs, and saves
/// replays. Call [`Connection::pump`] every few milliseconds until there is an [ending](Connection::ending),
/// or give it to [`Network::enter`](crate::Network::enter), which does.
pub struct Connection<G: Game> {
    plan: Plan<G>,
    progress: Progress<G>,
    /// `None` offline.
    checks: Option<InviteChecks>,
    log: Log,
    is_newcomer: bool,
    /// Later by the length of each pause.
    started: Instant,
    paused_at: Option<Instant>,
    ticket: Option<SeatTicket>,
    setup_memory: SetupMemory,
    replays: ReplayWriter<G>,
    #[cfg(not(target_arch = "wasm32"))]
    publicity: publicity::Publicity,
    #[cfg(not(target_arch = "wasm32"))]
    _server: Option<antics_server::Server>,
}

impl<G: Game> Connection<G> {
    /// It does not wait for the network. A failure comes as the ending.
    pub fn start(plan: Plan<G>, pilot: Box<dyn Pilot<G>>) -> Self {
        let mut connection = Self {
            replays: ReplayWriter::new(plan.record.clone()),
            plan,
            progress: Progress::Failed(String::new()),
            checks: None,
            log: Log::default(),
            is_newcomer: false,
            started: Instant::now(),
            paused_at: None,
            ticket: None,
            setup_memory: SetupMemory::new(G::NAME),
            #[cfg(not(target_arch = "wasm32"))]
            publicity: publicity::Publicity::new(G::NAME),
            #[cfg(not(target_arch = "wasm32"))]
            _server: None,
        };
        connection.progress = connection.set_out(pilot);
        connection
    }

    /// Does all that is due.
    pub fn pump(&mut self) {
        match &mut self.progress {
            Progress::AwaitingSeat(..) | Progress::Dialing(..) => self.go_on_entering(),
            Progress::Running(peer) => {
                peer.pump(self.paused_at.unwrap_or_else(Instant::now).duration_since(self.started));
                if let (Some(ticket), Some(checks)) = (&mut self.ticket, &self.checks) {
                    ticket.keep(peer.room());
                    self.setup_memory.keep(checks.info.code, peer.room());
                }
                self.take_events();
                if let Some(complaint) = self.checks.as_mut().and_then(InviteChecks::poll) {
                    self.note(complaint);
                }
                #[cfg(not(target_arch = "wasm32"))]
                self.keep_publicity();
            }
            Progress::Failed(_) => {}
        }
    }

    fn take_events(&mut self) {
        while let Some(event) = self.peer_mut().and_then(Peer::poll_event) {
            match event {
                PeerEvent::Notice(text) => self.note(text),
                PeerEvent::Chat { from, index, text } => {
                    let speaker = self.peer().map(|peer| speaker(peer, from, index));
                    self.log.add(speaker, text);
                }
                PeerEvent::Replay { is_new, bytes } => {
                    if let Err(error) = self.replays.write(is_new, &bytes) {
                        self.note(format!("The replay cannot be saved: {error}. Play goes on."));
                    }
                }
                PeerEvent::Desync(report) => self.report_desync(&report),
            }
        }
    }

    fn report_desync(&mut self, report: &DesyncReport) {
        for odd in &report.odd_peers {
            let first = odd
                .differences
                .first()
                .map_or("no state to compare".into(), |found| found.difference.to_string());
            let maybe = if odd.certain { "" } else { ", perhaps" };
            self.note(format!(
                "Desync at tick {}{maybe} on the machine of {}: {first}",
                report.tick, odd.name
            ));
        }
        let text = match self.replays.write_desync_report(report) {
            Ok(place) => format!("Desync report: {place}"),
            Err(error) => format!("The desync report cannot be saved: {error}."),
        };
        self.note(text);
    }

    /// Adds a notice to this player's own log.
    pub fn note(&mut self, text: String) {
        self.log.add(None, text);
    }

    /// In the room, and in the plan for another try.
    pub fn rename(&mut self, name: &str) {
        self.plan.name = name.into();
        if let Some(peer) = self.peer_mut() {
            peer.room_mut().set_name(name);
        }
    }

    /// [`Room::set_local_players`](antics_room::Room::set_local_players), which also holds for another try.
    pub fn set_local_players(&mut self, locals: Vec<LocalPlayer>) {
        self.plan.local_players.clone_from(&locals);
        if let Some(peer) = self.peer_mut() {
            peer.room_mut().set_local_players(locals);
        }
    }

    /// [`Peer::attach`], which also holds for a peer that is still to come.
    pub fn attach(&mut self, index: usize, attachment: Option<Attachment>) {
        let Some(planned) = self.plan.attachments.get_mut(index) else { return };
        planned.clone_from(&attachment);
        if let Some(peer) = self.peer_mut() {
            peer.attach(index, attachment);
        }
    }

    /// Likewise, [`Peer::want_attachments`].
    pub fn want_attachments(&mut self, are_wanted: bool) {
        self.plan.wants_attachments = are_wanted;
        if let Some(peer) = self.peer_mut() {
            peer.want_attachments(are_wanted);
        }
    }

    /// Stops the clock of an offline match. With other people there is no pausing, and this does nothing.
    pub fn set_paused(&mut self, is_paused: bool) {
        if is_paused && self.invite().is_none() {
            self.paused_at.get_or_insert_with(Instant::now);
        } else if let Some(paused_at) = self.paused_at.take() {
            self.started += paused_at.elapsed();
        }
    }

    /// See [`Connection::set_paused`].
    pub fn is_paused(&self) -> bool {
        self.paused_at.is_some()
    }

    /// Says goodbye. Keep pumping until there is an ending.
    pub fn leave(&mut self) {
        self.set_paused(false);
        // Before the goodbye, which a second Ctrl+C does not wait for.
        #[cfg(not(target_arch = "wasm32"))]
        self.publicity.close_port();
        match &mut self.progress {
            Progress::Running(peer) => peer.room_mut().leave(),
            Progress::AwaitingSeat(..) | Progress::Dialing(..) => {
                self.progress = Progress::Failed("Cancelled.".into())
            }
            Progress::Failed(_) => {}
        }
    }

    /// `None` until the server has been reached.
    pub fn peer(&self) -> Option<&Peer<G>> {
        if let Progress::Running(peer) = &self.progress { Some(peer) } else { None }
    }

    /// Likewise. Leave its events to the connection.
    pub fn peer_mut(&mut self) -> Option<&mut Peer<G>> {
        if let Progress::Running(peer) = &mut self.progress { Some(peer) } else { None }
    }

    /// `None` offline. It works once there is a [peer](Connection::peer).
    pub fn invite(&self) -> Option<&InviteInfo> {
        self.checks.as_ref().map(|checks| &checks.info)
    }

    /// What it was started with, and the latest name.
    pub fn plan(&self) -> &Plan<G> {
        &self.plan
    }

    /// Chat and notices.
    pub fn log(&self) -> &Log {
        &self.log
    }

    /// This player has not been in this room before.
    pub fn is_newcomer(&self) -> bool {
        self.is_newcomer
    }

    /// How the visit ended, once it has.
    pub fn ending(&self) -> Option<Ending<G>> {
        let failure = match &self.progress {
            Progress::AwaitingSeat(..) | Progress::Dialing(..) => return None,
            Progress::Running(peer) => match peer.finished()? {
                Closed::Left => None,
                Closed::Full if peer.room().local_players().len() > 1 => Some(too_few_seats(peer.room())),
                reason => Some(reason.to_string()),
            },
            Progress::Failed(message) => Some(message.clone()),
        };
        let peer = self.peer();
        Some(Ending {
            failure,
            was_full: peer.is_some_and(|peer| peer.room().membership() == Membership::Closed(Closed::Full)),
            me: peer.map(|peer| peer.room().me()),
            stats: peer.map(|peer| peer.stats().clone()).unwrap_or_default(),
            plan: self.plan.clone(),
        })
    }
}

fn too_few_seats(room: &Room) -> String {
    let free = match room.free_seats() {
        0 => "no free seat".into(),
        1 => "1 free seat".into(),
        count => format!("{count} free seats"),
    };
    format!(
        "The room has {free}, and there are {} of you. Come with fewer, or watch.",
        room.local_players().len()
    )
}

fn speaker<G: Game>(peer: &Peer<G>, id: PlayerId, index: usize) -> Speaker {
    let seat = peer.room().state().and_then(|room| room.player(id)?.seat_of(index).or(room.seat_of(id)));
    let name = seat.map_or_else(|| peer.room().name_of(id), |seat| peer.seat_names().swap_remove(seat));
    Speaker { seat, name }
}
