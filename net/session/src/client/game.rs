//! The match as this peer has it: the simulation, and all that follows each tick that it confirms.

use std::time::Duration;

use antics_room::{Charter, Desync, Holding, PlayerId, Repair};
use antics_sim::{Mode, Rules, State};

use super::feed::Feed;
use super::lineage::Lineage;
use super::lineup::{Lineup, fill_seats};
use super::message::Batch;
use super::playback::{Head, Playback, Step};
use super::recording::Recording;
use super::simulation::{CATCH_UP_TICKS, CatchUp, Simulation};
use super::snapshot::Snapshot;
use super::stats::MatchStats;
use super::venue::Venue;
use crate::timeline::Frame;

pub(super) struct Game {
    pub simulation: Simulation,
    pub playback: Playback,
    pub feed: Feed,
    pub stats: MatchStats,
    pub recording: Recording,
    /// Of the confirmed state.
    lineup: Option<Lineup>,
    /// The report and the replay end once this tick is confirmed or the match is decided.
    last_tick: Option<u32>,
}

impl Game {
    pub fn new(simulation: Simulation, last_tick: Option<u32>) -> Self {
        let (playback, feed, stats, recording) = Default::default();
        Self { simulation, playback, feed, stats, recording, lineup: None, last_tick }
    }

    pub fn confirmed(&self) -> Option<&State> {
        Some(self.simulation.timeline()?.confirmed())
    }

    pub fn halt(&mut self) -> Option<Holding> {
        self.simulation.halt(self.lineup.as_ref()?.lineage.clone())
    }

    /// Takes an epoch from the room. A match that is under way resumes from `snapshot`.
    pub fn begin(
        &mut self,
        venue: &Venue,
        charter: &Charter,
        me: PlayerId,
        snapshot: Option<&[u8]>,
        desync: Option<&Desync>,
    ) -> Result<(), String> {
        let waiting = self.playback.take_all();
        self.show(venue, waiting);
        let (mut state, lineage, has_caught_up) = match snapshot {
            Some(bytes) => {
                let snapshot = Snapshot::from_bytes(bytes, &venue.world)?;
                let has_caught_up = self.catch_up(&snapshot, desync);
                (snapshot.state, snapshot.lineage, has_caught_up)
            }
            None => (first_state(venue, charter), Lineage::default(), false),
        };
        let lineage = lineage.followed_by(charter.epoch.id, state.tick, desync.map(|desync| desync.tick));
        let lineup = Lineup::of(charter, lineage);
        fill_seats(&venue.world, charter, &mut state);
        if !has_caught_up || desync.is_some_and(|desync| desync.odd.contains(&me)) {
            self.retract(&state, &lineup);
        }
        self.stand_at(venue, state, lineup);
        self.playback.reset(Some(Head { epoch: charter.epoch.id, state }));
        self.simulation.start(charter, me)
    }

    /// Confirms the ticks up to the snapshot's. False if this peer's own do not lead there.
    fn catch_up(&mut self, snapshot: &Snapshot, repaired: Option<&Desync>) -> bool {
        let outcome = self.simulation.catch_up(snapshot);
        while self.confirm_next().is_some() {}
        // The room had nothing to compare with if only the snapshot's holder confirmed the bad tick.
        let is_same_epoch = self.lineup.as_ref().is_some_and(|own| own.lineage == snapshot.lineage);
        if outcome == CatchUp::Diverged && is_same_epoch && repaired.is_none() {
            self.stats.note_desync();
        }
        outcome == CatchUp::Arrived
    }

    /// Whether an epoch opens where this peer stands, with nothing to repair.
    fn leads_into(&self, next: &State, lineup: &Lineup) -> bool {
        let (Some(confirmed), Some(own)) = (self.confirmed(), &self.lineup) else { return false };
        confirmed.tick == next.tick
            && own.lineage.parting_tick(&lineup.lineage) == Some(next.tick)
            && own.lineage.missed_desync(&lineup.lineage).is_none()
    }

    /// Takes back the ticks that `next` does not descend from.
    fn retract(&mut self, next: &State, lineup: &Lineup) {
        let (Some(&State { tick: last_tick, .. }), Some(own)) = (self.confirmed(), &self.lineup) else {
            return;
        };
        let parting_tick = own.lineage.parting_tick(&lineup.lineage).filter(|&tick| tick < last_tick);
        if let Some(tick) = parting_tick {
            self.recording.retract(tick, next, lineup.names.clone());
        }
        // Nobody compared the last ticks before a parting, so a desync may hide in them.
        self.stats.void_from(parting_tick.unwrap_or(last_tick).saturating_sub(CATCH_UP_TICKS));
        // These stay in the replay, as evidence.
        if let Some(tick) = own.lineage.missed_desync(&lineup.lineage) {
            self.stats.void_from(tick);
        }
    }

    fn stand_at(&mut self, venue: &Venue, state: State, lineup: Lineup) {
        if self.confirmed().is_some_and(|old| old.seed != state.seed) {
            self.recording.finish();
        }
        self.simulation.stand_at(venue.world.clone(), state);
        self.stats.begin_epoch(&state, &lineup);
        if !self.stats.is_frozen() {
            self.recording.key(venue, &state, lineup.names.clone());
        }
        self.feed.open(&state, &lineup);
        self.lineup = Some(lineup);
    }

    /// Back to the lobby.
    pub fn end(&mut self) {
        self.recording.finish();
        self.simulation.unload();
        self.playback.reset(None);
        (self.feed, self.lineup) = Default::default();
        self.stats.rest();
    }

    /// Puts a desync on record. Returns this player's own state at its first bad tick.
    pub fn note_repair(&mut self, Repair { desync, .. }: &Repair) -> Option<State> {
        self.stats.note_desync();
        self.simulation.injected.take_if(|injected| injected.tick <= desync.tick && !injected.recurs);
        let own = self.simulation.confirmed_since(desync.tick).next()?.state;
        if own.tick != desync.tick || !self.simulation.is_player() {
            return None;
        }
        self.recording.testify(self.simulation.confirmed_since(desync.tick));
        Some(own)
    }

    /// Confirms one more tick, if there is one.
    pub fn confirm_next(&mut self) -> Option<Frame> {
        let frame = self.simulation.confirm_next()?;
        self.feed.confirm(&frame, self.lineup.as_ref()?);
        self.stats.confirm(&frame);
        self.recording.tick(&frame);
        if self.last_tick.is_some_and(|last| frame.state.tick >= last || frame.state.winner.is_some()) {
            self.recording.finish();
            self.stats.freeze();
        }
        Some(frame)
    }

    /// What each watcher is due.
    pub fn batches(&mut self) -> Vec<(PlayerId, Batch)> {
        let (Some(timeline), Some(lineup)) = (self.simulation.timeline(), &self.lineup) else {
            return Vec::new();
        };
        self.feed.batches(timeline.confirmed(), lineup, self.simulation.is_playing())
    }

    /// Plays out as much of what a player has sent as is due.
    pub fn watch(&mut self, venue: &Venue, elapsed: Duration) {
        self.stats.rest();
        let due = self.playback.take_due(elapsed);
        self.show(venue, due);
    }

    fn show(&mut self, venue: &Venue, steps: Vec<Step>) {
        for step in steps {
            match step {
                Step::Tick { state, inputs } => {
                    self.simulation.append(&state, inputs);
                    self.confirm_next();
                }
                // The host has gone through the lobby to another map since this was checked.
                Step::Open { lineup, .. } if lineup.level != venue.fingerprint => return self.end(),
                Step::Open { state, lineup } => {
                    if !self.leads_into(&state, &lineup) {
                        self.retract(&state, &lineup);
                    }
                    self.stand_at(venue, state, *lineup);
                }
            }
        }
    }
}

fn first_state(venue: &Venue, charter: &Charter) -> State {
    let mode = if charter.settings.free_roam { Mode::Roam } else { Mode::Hill };
    State::new(&venue.world, Rules { mode, sliding: charter.settings.sliding }, charter.epoch.seed)
}
