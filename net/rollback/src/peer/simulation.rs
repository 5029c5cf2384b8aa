//! This peer's copy of the match, and the GGRS session of the epoch that it is playing.

use std::sync::Arc;
use std::time::Duration;

use antics_room::{ConfirmedSnapshot, Player, PlayerId, RoomState};
use bevy_ggrs::Session;

use super::handover::Handover;
use super::lineage::Lineage;
use crate::encoding::Inputs;
use crate::engine::{Engine, TickCounts};
use crate::timeline::{Frame, Start};
use crate::wire::{Pacer, Wire};
use crate::{Game, InjectedDesync, Pilot, TICK, Timeline};

/// Two players' confirmed ticks never differ by more: twice the window plus twice the delay.
pub(super) const CATCH_UP_TICKS: u32 = 48;
/// How far back a halt reports checksums.
const REPORTED_TICKS: u32 = 256;
/// After a longer gap the lost time is not made up: the other peers have stalled through it too.
const LONGEST_ADVANCE: Duration = Duration::from_millis(250);
/// A stall up to this long is taken for lost datagrams, which held nobody else up, and is made up at once.
const MADE_UP_STALL_TICKS: u32 = 6;

/// Where the inputs of a handover take this peer.
#[derive(PartialEq, Eq)]
pub(super) enum CatchUp {
    Arrived,
    /// To the same tick, with another state.
    Diverged,
    OutOfReach,
}

pub(super) struct Simulation<G: Game> {
    engine: Engine<G>,
    /// Ticks up to here have every input.
    confirmable_tick: u32,
    /// By their place on the wire. Empty unless this peer is one of them.
    players: Vec<PlayerId>,
    /// `None` while watching, and once halted.
    wire: Option<Wire>,
    pub injected: Option<InjectedDesync<G>>,
    pacer: Pacer,
    /// In a row, up to now.
    stalled_ticks: u32,
    /// To be made up in the next advance.
    owed: Duration,
    /// See [`Peer::play_as_the_baseline`](super::Peer::play_as_the_baseline).
    pub is_baseline: bool,
}

impl<G: Game> Simulation<G> {
    pub fn new(pilot: Box<dyn Pilot<G>>, injected: Option<InjectedDesync<G>>) -> Self {
        let engine = Engine::new(pilot);
        Self {
            engine,
            confirmable_tick: 0,
            players: Vec::new(),
            wire: None,
            injected,
            pacer: Pacer::default(),
            stalled_ticks: 0,
            owed: Duration::ZERO,
            is_baseline: false,
        }
    }

    pub fn timeline(&self) -> Option<&Timeline<G>> {
        self.engine.run().map(|run| &run.timeline)
    }

    pub fn is_playing(&self) -> bool {
        self.wire.is_some()
    }

    /// Whether this peer is a player of the epoch, halted or not.
    pub fn is_player(&self) -> bool {
        !self.players.is_empty()
    }

    /// Makes `start` the confirmed state, as the start of an epoch that this peer only watches.
    pub fn stand_at(&mut self, world: Arc<G::World>, start: Start<G>) -> &Frame<G> {
        self.confirmable_tick = start.tick;
        (self.stalled_ticks, self.owed) = (0, Duration::ZERO);
        self.players.clear();
        self.wire = None;
        self.engine.load(world, start).timeline.confirmed_frame()
    }

    /// Plays the epoch that it stands at, if the room has this peer playing.
    pub fn start(&mut self, room: &RoomState, me: PlayerId) -> Result<(), String> {
        let Some(place) = room.playing().position(|player| player.id == me) else { return Ok(()) };
        let Some(run) = self.engine.run_mut() else { return Ok(()) };
        run.injected = self.injected.zip(room.seat_of(me));
        let own = room.player(me).into_iter().flat_map(Player::seated);
        run.pilot_indices = own.map(|(_, local)| (!local.lacks_device).then_some(local.index)).collect();
        let seat_counts: Vec<_> = room.playing().map(|player| player.seats().len()).collect();
        let (wire, session) = Wire::open(&room.epoch, &seat_counts, place, size_of::<G::Input>())
            .map_err(|error| error.to_string())?;
        let seats = room.playing().flat_map(|player| player.seats()).copied().collect();
        self.engine.start(Session::P2P(session), seats);
        self.players = room.playing().map(|player| player.id).collect();
        self.wire = Some(wire);
        Ok(())
    }

    /// In this epoch, if the peer plays a seat in it, and in those that follow.
    pub fn inject(&mut self, fault: InjectedDesync<G>, seat: Option<usize>) {
        self.injected = Some(fault);
        if let Some(run) = self.engine.run_mut() {
            run.injected = self.injected.zip(seat);
        }
    }

    pub fn unload(&mut self) {
        self.engine.unload();
        self.players.clear();
        self.wire = None;
    }

    pub fn receive(&self, from: PlayerId, datagram: &[u8]) {
        if let (Some(wire), Some(place)) = (&self.wire, self.place_of(from)) {
            wire.receive(place, datagram);
        }
    }

    /// Runs the ticks that are due. `None` if there was none, not even a stalled one.
    pub fn advance(&mut self, elapsed: Duration) -> Option<TickCounts> {
        let wire = self.wire.as_ref()?;
        let mut elapsed = elapsed.min(LONGEST_ADVANCE);
        if self.is_baseline {
            wire.let_ggrs_keep_time();
        } else {
            elapsed = elapsed.mul_f64(wire.speed().into()) + std::mem::take(&mut self.owed);
        }
        let counts = self.engine.advance(elapsed);
        if counts.attempts == 0 {
            return None;
        }
        self.stalled_ticks += counts.stalls;
        if counts.stalls == 0
            && let ticks @ ..=MADE_UP_STALL_TICKS = std::mem::take(&mut self.stalled_ticks)
        {
            self.owed = TICK * ticks;
        }
        self.confirmable_tick = self.engine.run()?.first_tick + self.engine.confirmed_frames();
        wire.push_local(self.engine.run_mut()?.unsent_inputs.drain(..).as_slice());
        Some(counts)
    }

    /// Whether the others are to be sent a datagram after these ticks.
    pub fn is_sending_due(&mut self, counts: &TickCounts) -> bool {
        let others = self.players.len().saturating_sub(1) as u32;
        self.is_baseline || self.pacer.is_due(counts.attempts, counts.has_urgent_input, others)
    }

    /// What to send another player after a tick.
    pub fn datagram_for(&self, player: PlayerId) -> Option<Vec<u8>> {
        Some(self.wire.as_ref()?.datagram_for(self.place_of(player)?))
    }

    fn place_of(&self, player: PlayerId) -> Option<usize> {
        self.players.iter().position(|&id| id == player)
    }

    pub fn confirm_next(&mut self) -> Option<&Frame<G>> {
        self.engine.run_mut()?.timeline.confirm_next(self.confirmable_tick)
    }

    /// Adds a tick that someone else confirmed.
    pub fn append(&mut self, tick: u32, state: &G::State, inputs: Inputs<G>) {
        if let Some(run) = self.engine.run_mut()
            && run.timeline.latest_tick() + 1 == tick
        {
            run.timeline.record(tick, state, inputs);
            self.confirmable_tick = tick;
        }
    }

    /// The confirmed ticks of this epoch from `tick` on, as far back as they are kept.
    pub fn confirmed_since(&self, tick: u32) -> impl Iterator<Item = &Frame<G>> {
        self.engine.run().into_iter().flat_map(move |run| {
            let last = run.timeline.confirmed_tick();
            let first = tick.max(run.first_tick).max(last.saturating_sub(REPORTED_TICKS));
            (first..=last).filter_map(|tick| run.timeline.frame(tick))
        })
    }

    /// Stops playing this epoch for good.
    pub fn halt(&mut self, lineage: Lineage) -> Option<ConfirmedSnapshot> {
        self.wire = None;
        let Frame { tick, state, .. } = self.timeline()?.confirmed_frame();
        let inputs =
            self.confirmed_since(tick.saturating_sub(CATCH_UP_TICKS)).skip(1).map(|frame| frame.inputs);
        let handover = Handover::<G> { tick: *tick, state: state.clone(), inputs: inputs.collect(), lineage };
        Some(ConfirmedSnapshot {
            tick: *tick,
            checksums: self.confirmed_since(0).map(|frame| frame.checksum).collect(),
            snapshot: handover.into_bytes(),
        })
    }

    /// Whether some confirmed tick comes out differently when simulated once more, outside rollback.
    pub fn contradicts_itself(&self) -> bool {
        let Some(run) = self.engine.run() else { return false };
        let differs = |(before, after): (&Frame<G>, &Frame<G>)| {
            let mut state = before.state.clone();
            G::step(&run.world, &mut state, &after.inputs[..G::SEATS]);
            state != after.state
        };
        self.confirmed_since(0).zip(self.confirmed_since(0).skip(1)).any(differs)
            && self.injected.is_none_or(|injected| !injected.is_repeatable)
    }

    /// Makes the ticks between this peer's last and the handover's confirmable, if they lead to its state.
    pub fn catch_up(&mut self, target: &Handover<G>) -> CatchUp {
        let Some(run) = self.engine.run_mut() else { return CatchUp::OutOfReach };
        let own_tick = run.timeline.confirmed_tick();
        let reach = target.inputs.len().min(CATCH_UP_TICKS as usize);
        let missing = match target.tick.checked_sub(own_tick) {
            Some(missing) if missing as usize <= reach => missing as usize,
            _ => return CatchUp::OutOfReach,
        };
        let mut state = run.timeline.confirmed().clone();
        for (tick, inputs) in (own_tick + 1..).zip(&target.inputs[target.inputs.len() - missing..]) {
            G::step(&run.world, &mut state, &inputs[..G::SEATS]);
            run.timeline.record(tick, &state, *inputs);
        }
        if state != target.state {
            return CatchUp::Diverged;
        }
        self.confirmable_tick = target.tick;
        CatchUp::Arrived
    }
}
