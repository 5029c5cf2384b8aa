//! The match as this peer has it: the simulation, and all that follows each tick that it confirms.

use std::time::Duration;

use antics_room::{ConfirmedSnapshot, Desync, PlayerId, Repair, RoomState};

use super::feed::Feed;
use super::handover::Handover;
use super::level::LoadedLevel;
use super::lineage::Lineage;
use super::lineup::Lineup;
use super::message::Batch;
use super::recording::Recording;
use super::simulation::{CATCH_UP_TICKS, CatchUp, Simulation};
use super::stats::StatsKeeper;
use super::watcher::{Head, Step, Watcher};
use crate::timeline::{Frame, Start};
use crate::{Game, Timeline, settings_of};

pub(super) struct LocalMatch<G: Game> {
    pub simulation: Simulation<G>,
    pub watcher: Watcher<G>,
    pub feed: Feed,
    pub keeper: StatsKeeper<G>,
    pub recording: Recording<G>,
    /// Of the confirmed state.
    lineup: Option<Lineup>,
    /// The stats and the replay end once this tick is confirmed or the match is over.
    last_tick: Option<u32>,
}

impl<G: Game> LocalMatch<G> {
    pub fn new(simulation: Simulation<G>, last_tick: Option<u32>) -> Self {
        Self {
            simulation,
            watcher: Watcher::new(),
            feed: Feed::default(),
            keeper: StatsKeeper::new(),
            recording: Recording::new(),
            lineup: None,
            last_tick,
        }
    }

    pub fn halt(&mut self) -> Option<ConfirmedSnapshot> {
        self.simulation.halt(self.lineup.as_ref()?.lineage.clone())
    }

    /// Takes an epoch from the room. A match that is under way resumes from `snapshot`.
    pub fn begin(
        &mut self,
        level: &LoadedLevel<G>,
        room: &RoomState,
        me: PlayerId,
        snapshot: Option<&[u8]>,
        desync: Option<&Desync>,
    ) -> Result<(), String> {
        let waiting = self.watcher.take_all();
        self.show(level, waiting);
        let handover = match snapshot {
            Some(bytes) => Handover::<G>::from_bytes(bytes, &level.world)?,
            None => {
                let state = G::start(&level.world, &settings_of::<G>(room), room.epoch.seed);
                Handover { tick: 0, state, inputs: Vec::new(), lineage: Lineage::default() }
            }
        };
        let has_caught_up = snapshot.is_some() && self.catch_up(&handover, desync);

        let Handover { tick, mut state, lineage, .. } = handover;
        let lineage = lineage.followed_by(room.epoch.id, tick, desync.map(|desync| desync.tick));
        let lineup = Lineup::of::<G>(room, lineage);
        G::reseat(&level.world, &mut state, &lineup.roster);
        if !has_caught_up || desync.is_some_and(|desync| desync.odd.contains(&me)) {
            self.retract(&state, &lineup);
        }
        self.watcher.reset(Some(Head { epoch: room.epoch.id, tick, state: state.clone() }));
        self.stand_at(level, tick, state, lineup);
        self.simulation.start(room, me)
    }

    /// Confirms the ticks up to the handover's. False if this peer's own do not lead there.
    fn catch_up(&mut self, handover: &Handover<G>, repaired: Option<&Desync>) -> bool {
        let outcome = self.simulation.catch_up(handover);
        while self.confirm_next().is_some() {}
        // The room had nothing to compare with if only the handover's holder confirmed the bad tick.
        let is_same_epoch = self.lineup.as_ref().is_some_and(|own| own.lineage == handover.lineage);
        if outcome == CatchUp::Diverged && is_same_epoch && repaired.is_none() {
            self.keeper.note_desync();
        }
        outcome == CatchUp::Arrived
    }

    fn confirmed_tick(&self) -> Option<u32> {
        self.simulation.timeline().map(Timeline::confirmed_tick)
    }

    /// Whether an epoch that opens on `tick` does so where this peer stands, with nothing to repair.
    fn leads_into(&self, tick: u32, next: &Lineup) -> bool {
        let Some(own) = &self.lineup else { return false };
        self.confirmed_tick() == Some(tick)
            && own.lineage.parting_tick(&next.lineage) == Some(tick)
            && own.lineage.missed_desync(&next.lineage).is_none()
    }

    /// Takes back the ticks that `next` does not descend from.
    fn retract(&mut self, next: &G::State, lineup: &Lineup) {
        let (Some(last_tick), Some(own)) = (self.confirmed_tick(), &self.lineup) else { return };
        let parting_tick = own.lineage.parting_tick(&lineup.lineage).filter(|&tick| tick < last_tick);
        if let Some(tick) = parting_tick {
            self.recording.retract(tick, next, &lineup.names);
        }
        // Nobody compared the last ticks before a parting, so a desync may hide in them.
        self.keeper.void_from(parting_tick.unwrap_or(last_tick).saturating_sub(CATCH_UP_TICKS));
        // These stay in the replay, as evidence.
        if let Some(tick) = own.lineage.missed_desync(&lineup.lineage) {
            self.keeper.void_from(tick);
        }
    }

    fn stand_at(&mut self, level: &LoadedLevel<G>, tick: u32, state: G::State, lineup: Lineup) {
        if self.lineup.as_ref().is_some_and(|old| old.seed != lineup.seed) {
            self.recording.finish();
        }
        let frame = self.simulation.stand_at(level.world.clone(), Start { seed: lineup.seed, tick, state });
        self.keeper.begin_epoch(frame, &lineup);
        if !self.keeper.is_frozen() {
            self.recording.key(level, frame, &lineup.names);
        }
        self.feed.open(frame, &lineup);
        self.lineup = Some(lineup);
    }

    /// Back to the lobby.
    pub fn end(&mut self) {
        self.recording.finish();
        self.simulation.unload();
        self.watcher.reset(None);
        self.feed = Feed::default();
        self.lineup = None;
        self.keeper.rest();
    }

    /// Puts a desync on record. Returns this player's own state at its first bad tick.
    pub fn note_repair(&mut self, Repair { desync, .. }: &Repair) -> Option<G::State> {
        self.keeper.note_desync();
        self.simulation.injected.take_if(|injected| injected.tick <= desync.tick && !injected.recurs);
        let own = self.simulation.confirmed_since(desync.tick).next()?;
        if own.tick != desync.tick || !self.simulation.is_player() {
            return None;
        }
        self.recording.record_again(self.simulation.confirmed_since(desync.tick));
        Some(own.state.clone())
    }

    /// Confirms one more tick, if there is one.
    pub fn confirm_next(&mut self) -> Option<&Frame<G>> {
        let frame = self.simulation.confirm_next()?;
        self.feed.confirm(frame, self.lineup.as_ref()?);
        self.keeper.confirm(frame);
        self.recording.tick(frame);
        if self.last_tick.is_some_and(|last| frame.tick >= last || G::is_over(&frame.state)) {
            self.recording.finish();
            self.keeper.freeze();
        }
        Some(frame)
    }

    /// What each watcher is due.
    pub fn batches(&mut self) -> Vec<(PlayerId, Batch)> {
        let (Some(timeline), Some(lineup)) = (self.simulation.timeline(), &self.lineup) else {
            return Vec::new();
        };
        // Past the last tick, no more will come to fill a batch.
        let plays_on = self.simulation.is_playing() && !self.keeper.is_frozen();
        self.feed.batches(timeline.confirmed_frame(), lineup, plays_on)
    }

    /// Plays out as much of what a player has sent as is due.
    pub fn watch(&mut self, level: &LoadedLevel<G>, elapsed: Duration) {
        self.keeper.rest();
        let due = self.watcher.take_due(elapsed);
        self.show(level, due);
    }

    fn show(&mut self, level: &LoadedLevel<G>, steps: Vec<Step<G>>) {
        for step in steps {
            match step {
                Step::Tick { tick, state, inputs } => {
                    self.simulation.append(tick, &state, inputs);
                    self.confirm_next();
                }
                // The host has gone through the lobby to another level since this was checked.
                Step::Open { lineup, .. } if lineup.level != level.fingerprint => return self.end(),
                Step::Open { tick, state, lineup } => {
                    if !self.leads_into(tick, &lineup) {
                        self.retract(&state, &lineup);
                    }
                    self.stand_at(level, tick, state, *lineup);
                }
            }
        }
    }
}
