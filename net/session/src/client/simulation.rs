//! This peer's copy of the match, and the GGRS session of the epoch that it is playing.

use std::sync::Arc;
use std::time::Duration;

use antics_room::{Charter, Holding, PlayerId};
use antics_sim::{Input, SEATS, State, World};
use bevy_ggrs::Session;

use super::InjectedDesync;
use super::lineage::Lineage;
use super::snapshot::Snapshot;
use crate::engine::{Engine, Sabotage, Tally};
use crate::timeline::Frame;
use crate::wire::Wire;
use crate::{Pilot, Timeline};

/// Two players' confirmed ticks never differ by more: twice the window plus twice the delay.
pub(super) const CATCH_UP_TICKS: u32 = 48;
/// How far back a halt reports checksums.
const REPORTED_TICKS: u32 = 256;
/// After a longer gap the lost time is not made up: the other peers have stalled through it too.
const LONGEST_ADVANCE: Duration = Duration::from_millis(250);

/// Where the inputs of a snapshot take this peer.
#[derive(PartialEq, Eq)]
pub(super) enum CatchUp {
    Arrived,
    /// To the same tick, with another state.
    Diverged,
    OutOfReach,
}

pub(super) struct Simulation {
    engine: Engine,
    /// The tick that the epoch began on.
    first_tick: u32,
    /// Ticks up to here have every input.
    confirmable_tick: u32,
    /// By GGRS handle. Empty unless this peer is one of them.
    players: Vec<PlayerId>,
    /// `None` while watching, and once halted.
    wire: Option<Wire>,
    pub injected: Option<InjectedDesync>,
}

impl Simulation {
    pub fn new(pilot: Box<dyn Pilot>, injected: Option<InjectedDesync>) -> Self {
        let engine = Engine::new(pilot);
        Self { engine, first_tick: 0, confirmable_tick: 0, players: Vec::new(), wire: None, injected }
    }

    pub fn timeline(&self) -> Option<&Timeline> {
        self.engine.stage().map(|stage| &stage.timeline)
    }

    pub fn is_playing(&self) -> bool {
        self.wire.is_some()
    }

    /// Whether this peer is a player of the epoch, halted or not.
    pub fn is_player(&self) -> bool {
        !self.players.is_empty()
    }

    /// Makes `state` the confirmed one, as the start of an epoch that this peer only watches.
    pub fn stand_at(&mut self, world: Arc<World>, state: State) {
        self.engine.load(world, state);
        self.first_tick = state.tick;
        self.confirmable_tick = state.tick;
        self.players.clear();
        self.wire = None;
    }

    /// Plays the epoch that it stands at, if the charter has this peer for a player.
    pub fn start(&mut self, charter: &Charter, me: PlayerId) -> Result<(), String> {
        let (seats, players): (Vec<usize>, Vec<PlayerId>) = charter.players().unzip();
        let (Some(handle), Some(stage)) = (players.iter().position(|&id| id == me), self.engine.stage_mut())
        else {
            return Ok(());
        };
        stage.sabotage = self.injected.map(|InjectedDesync { tick, recurs, .. }| {
            let ticks = tick..=if recurs { u32::MAX } else { tick };
            Sabotage { ticks, seat: seats[handle], times: 0, is_steady: true }
        });
        let (wire, session) =
            Wire::open(&charter.epoch, players.len(), handle).map_err(|error| error.to_string())?;
        self.engine.start(Session::P2P(session), seats);
        self.players = players;
        self.wire = Some(wire);
        Ok(())
    }

    pub fn unload(&mut self) {
        self.engine.unload();
        self.players.clear();
        self.wire = None;
    }

    pub fn receive(&self, from: PlayerId, datagram: &[u8]) {
        if let (Some(wire), Some(handle)) = (&self.wire, self.players.iter().position(|&id| id == from)) {
            wire.receive(handle, datagram);
        }
    }

    /// Runs the ticks that are due. `None` if there was none, not even a stalled one.
    pub fn advance(&mut self, elapsed: Duration) -> Option<Tally> {
        let wire = self.wire.as_ref()?;
        let tally = self.engine.advance(elapsed.min(LONGEST_ADVANCE));
        if tally.attempts == 0 {
            return None;
        }
        self.confirmable_tick = self.first_tick + self.engine.confirmed_frames();
        self.engine.stage_mut()?.fresh_inputs.drain(..).for_each(|input| wire.push_local(input));
        Some(tally)
    }

    /// What to send another player after a tick.
    pub fn datagram_for(&self, player: PlayerId) -> Option<Vec<u8>> {
        Some(self.wire.as_ref()?.datagram_for(self.players.iter().position(|&id| id == player)?))
    }

    pub fn confirm_next(&mut self) -> Option<Frame> {
        self.engine.stage_mut()?.timeline.confirm_next(self.confirmable_tick).copied()
    }

    /// Adds a tick that someone else confirmed.
    pub fn append(&mut self, state: &State, inputs: [Input; SEATS]) {
        if let Some(stage) =
            self.engine.stage_mut().filter(|stage| stage.timeline.latest().tick + 1 == state.tick)
        {
            stage.timeline.record(state, inputs);
            self.confirmable_tick = state.tick;
        }
    }

    /// The confirmed ticks of this epoch from `tick` on, as far back as they are kept.
    pub fn confirmed_since(&self, tick: u32) -> impl Iterator<Item = &Frame> {
        self.timeline().into_iter().flat_map(move |timeline| {
            let last = timeline.confirmed().tick;
            let first = tick.max(self.first_tick).max(last.saturating_sub(REPORTED_TICKS));
            (first..=last).filter_map(|tick| timeline.frame(tick))
        })
    }

    /// Stops playing this epoch for good.
    pub fn halt(&mut self, lineage: Lineage) -> Option<Holding> {
        self.wire = None;
        let state = self.timeline()?.confirmed();
        let inputs =
            self.confirmed_since(state.tick.saturating_sub(CATCH_UP_TICKS)).skip(1).map(|frame| frame.inputs);
        let snapshot = Snapshot { state: *state, inputs: inputs.collect(), lineage };
        Some(Holding {
            tick: state.tick,
            checksums: self.confirmed_since(0).map(|frame| frame.checksum).collect(),
            snapshot: snapshot.into_bytes()?,
        })
    }

    /// Whether some confirmed tick comes out differently when simulated once more, outside rollback.
    pub fn contradicts_itself(&self) -> bool {
        let Some(stage) = self.engine.stage() else { return false };
        let differs = |(before, after): (&Frame, &Frame)| {
            let mut state = before.state;
            antics_sim::step(&stage.world, &mut state, &after.inputs);
            state != after.state
        };
        self.confirmed_since(0).zip(self.confirmed_since(0).skip(1)).any(differs)
            && self.injected.is_none_or(|injected| !injected.is_repeatable)
    }

    /// Makes the ticks between this peer's last and the snapshot's confirmable, if they lead to its state.
    pub fn catch_up(&mut self, Snapshot { state: target, inputs, .. }: &Snapshot) -> CatchUp {
        let Some(stage) = self.engine.stage_mut() else { return CatchUp::OutOfReach };
        let mut state = *stage.timeline.confirmed();
        let missing = target.tick.checked_sub(state.tick).filter(|&missing| missing <= CATCH_UP_TICKS);
        let Some(first) = missing.and_then(|missing| inputs.len().checked_sub(missing as usize)) else {
            return CatchUp::OutOfReach;
        };
        for inputs in &inputs[first..] {
            antics_sim::step(&stage.world, &mut state, inputs);
            stage.timeline.record(&state, *inputs);
        }
        if state != *target {
            return CatchUp::Diverged;
        }
        self.confirmable_tick = target.tick;
        CatchUp::Arrived
    }
}
