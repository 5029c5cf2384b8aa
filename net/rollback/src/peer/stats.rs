//! Figures about the match, for a network panel or a report.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use antics_link::Traffic;
use antics_room::PlayerId;

use super::lineup::Lineup;
use crate::engine::TickCounts;
use crate::timeline::Frame;
use crate::{Attachment, Game};

const CHECKSUM_EVERY_TICKS: u32 = 60;

/// Running totals. The traffic is that of the unreliable channel.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Meters {
    /// Ticks simulated for the first time in their epoch.
    pub ticks: u64,
    /// Times that a prediction turned out wrong.
    pub rollbacks: u64,
    /// Ticks simulated again because of that.
    pub rolled_back_ticks: u64,
    /// Ticks that were due, but had to wait for input.
    pub stalled_ticks: u64,
    /// Datagrams.
    pub messages_sent: u64,
    /// Their payload.
    pub bytes_sent: u64,
    /// The payload of others' datagrams.
    pub bytes_received: u64,
}

/// What a peer has seen. It stays as it was at the tick that the peer was [asked to leave on](crate::PeerOptions::leave_at_tick).
#[non_exhaustive]
pub struct MatchStats<G: Game> {
    /// The last confirmed tick of the latest match.
    pub tick: u32,
    /// At that tick. `None` before any match.
    pub state: Option<G::State>,
    /// By seat, at that tick.
    pub names: Vec<String>,
    /// By seat, those that this peer held at that tick.
    pub attachments: Vec<Option<Attachment>>,
    /// By seat, what [`Game::measure`] has added up in the latest match.
    pub measures: Vec<f64>,
    /// Of every 60th confirmed tick of the latest match that this peer simulated.
    pub checksums: Arc<BTreeMap<u32, u64>>,
    /// How many matches this peer has been in.
    pub matches: u32,
    /// Epochs after the first of the match in which the players were others than before.
    pub roster_changes: u32,
    /// Of the latest epoch, in ticks.
    pub input_delay: u8,
    /// How many players are reached through the server's relay.
    pub relayed_peers: usize,
    /// Detections, repaired or not.
    pub desyncs: u32,
    /// The longest real time between two ticks.
    pub longest_pause: Duration,
    /// Over all matches.
    pub meters: Meters,
    /// On every channel but bulk.
    pub traffic: Traffic,
}

impl<G: Game> Default for MatchStats<G> {
    fn default() -> Self {
        Self {
            tick: 0,
            state: None,
            names: vec![String::new(); G::SEATS],
            attachments: vec![None; G::SEATS],
            measures: vec![0.0; G::SEATS],
            checksums: Arc::default(),
            matches: 0,
            roster_changes: 0,
            input_delay: 0,
            relayed_peers: 0,
            desyncs: 0,
            longest_pause: Duration::ZERO,
            meters: Meters::default(),
            traffic: Traffic::default(),
        }
    }
}

impl<G: Game> Clone for MatchStats<G> {
    fn clone(&self) -> Self {
        Self {
            state: self.state.clone(),
            names: self.names.clone(),
            attachments: self.attachments.clone(),
            measures: self.measures.clone(),
            checksums: self.checksums.clone(),
            ..*self
        }
    }
}

/// Keeps the [`MatchStats`].
pub(super) struct StatsKeeper<G: Game> {
    pub stats: MatchStats<G>,
    /// These go on counting after a freeze.
    pub meters: Meters,
    seed: Option<u64>,
    /// By seat.
    humans: Vec<Option<PlayerId>>,
    last_tick_at: Option<Duration>,
    is_frozen: bool,
}

impl<G: Game> StatsKeeper<G> {
    pub fn new() -> Self {
        Self {
            stats: MatchStats::default(),
            meters: Meters::default(),
            seed: None,
            humans: Vec::new(),
            last_tick_at: None,
            is_frozen: false,
        }
    }

    pub fn begin_epoch(&mut self, frame: &Frame<G>, lineup: &Lineup) {
        if self.is_frozen {
            return;
        }
        let stats = &mut self.stats;
        if self.seed.replace(lineup.seed) == Some(lineup.seed) {
            stats.roster_changes += u32::from(self.humans != lineup.humans());
            Arc::make_mut(&mut stats.checksums).retain(|&tick, _| tick <= frame.tick);
        } else {
            stats.matches += 1;
            stats.roster_changes = 0;
            stats.checksums = Arc::default();
            stats.measures.fill(0.0);
            self.last_tick_at = None;
        }
        self.humans = lineup.humans();
        stats.input_delay = lineup.input_delay;
        stats.tick = frame.tick;
        stats.state = Some(frame.state.clone());
        stats.names = lineup.names.clone();
    }

    /// Leaves out the checksums from `tick` on, which the others may not share.
    pub fn void_from(&mut self, tick: u32) {
        if !self.is_frozen {
            Arc::make_mut(&mut self.stats.checksums).split_off(&tick);
        }
    }

    pub fn note_desync(&mut self) {
        self.stats.desyncs += 1;
    }

    pub fn note_datagram(&mut self, bytes: usize) {
        self.meters.messages_sent += 1;
        self.meters.bytes_sent += bytes as u64;
    }

    pub fn note_traffic(&mut self, traffic: Traffic) {
        if !self.is_frozen {
            self.stats.traffic = traffic;
            self.stats.meters = self.meters;
        }
    }

    pub fn note_attachments(&mut self, of_seat: impl Fn(usize) -> Option<Attachment>) {
        if !self.is_frozen {
            self.stats.attachments.iter_mut().enumerate().for_each(|(seat, held)| *held = of_seat(seat));
        }
    }

    pub fn note_paths(&mut self, is_relayed: impl Fn(PlayerId) -> bool) {
        let mut relayed: Vec<_> = self.humans.iter().flatten().filter(|id| is_relayed(**id)).collect();
        relayed.sort();
        relayed.dedup();
        self.stats.relayed_peers = relayed.len();
    }

    pub fn note_ticks(&mut self, now: Duration, counts: &TickCounts) {
        self.meters.ticks += u64::from(counts.attempts - counts.stalls);
        self.meters.stalled_ticks += u64::from(counts.stalls);
        self.meters.rollbacks += u64::from(counts.rollbacks);
        self.meters.rolled_back_ticks += u64::from(counts.rolled_back_ticks);
        if counts.attempts > counts.stalls && !self.is_frozen {
            let pause = now - self.last_tick_at.replace(now).unwrap_or(now);
            self.stats.longest_pause = self.stats.longest_pause.max(pause);
        }
    }

    /// Time spent away or in the lobby is no pause.
    pub fn rest(&mut self) {
        self.last_tick_at = None;
    }

    pub fn confirm(&mut self, frame: &Frame<G>) {
        if self.is_frozen {
            return;
        }
        let stats = &mut self.stats;
        stats.tick = frame.tick;
        if let Some(before) = stats.state.replace(frame.state.clone()) {
            G::measure(&before, &frame.state, &mut stats.measures);
        }
        if frame.tick.is_multiple_of(CHECKSUM_EVERY_TICKS) {
            Arc::make_mut(&mut stats.checksums).insert(frame.tick, frame.checksum);
        }
    }

    pub fn freeze(&mut self) {
        self.note_traffic(self.stats.traffic);
        self.is_frozen = true;
    }

    pub fn is_frozen(&self) -> bool {
        self.is_frozen
    }
}
