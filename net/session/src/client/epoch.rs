//! Stopping one epoch and starting the next.

use antics_room::{Charter, Desync, EpochId, Holding, PlayerId, Presence};
use antics_sim::{Input, Mode, Occupant, Rules, SEATS, State, World};
use bevy_ggrs::Session;
use serde::{Deserialize, Serialize};

use super::Client;
use crate::Timeline;
use crate::engine::Sabotage;
use crate::wire::Wire;

/// Two peers' confirmed ticks never differ by more: twice the window plus twice the delay.
pub(super) const CATCH_UP_TICKS: u32 = 48;

pub(super) struct RunningEpoch {
    pub id: EpochId,
    pub first_tick: u32,
    /// By GGRS handle.
    pub players: Vec<PlayerId>,
    /// `None` while away, and once halted.
    pub wire: Option<Wire>,
}

/// What the room carries, unopened, from the holder of the highest tick to everyone.
#[derive(Serialize, Deserialize)]
struct Snapshot {
    state: Vec<u8>,
    /// The inputs that led to the state, oldest first.
    inputs: Vec<[Input; SEATS]>,
}

impl RunningEpoch {
    pub fn receive(&self, from: PlayerId, datagram: &[u8]) {
        if let (Some(wire), Some(handle)) = (&self.wire, self.players.iter().position(|&id| id == from)) {
            wire.receive(handle, datagram);
        }
    }

    pub fn halt(&mut self, timeline: &Timeline) -> Option<Holding> {
        self.wire = None;
        let state = timeline.confirmed();
        let since = |first: u32| (first..=state.tick).filter_map(|tick| timeline.frame(tick));
        let first_input = self.first_tick.max(state.tick.saturating_sub(CATCH_UP_TICKS)) + 1;
        let snapshot = Snapshot {
            state: state.to_bytes(),
            inputs: since(first_input).map(|frame| frame.inputs).collect(),
        };
        Some(Holding {
            tick: state.tick,
            checksums: since(self.first_tick.max(state.tick.saturating_sub(256)))
                .map(|frame| frame.checksum)
                .collect(),
            snapshot: postcard::to_allocvec(&snapshot).ok()?,
        })
    }
}

impl Client {
    pub(super) fn begin_epoch(
        &mut self,
        snapshot: Option<Vec<u8>>,
        desync: Option<Desync>,
    ) -> Result<(), String> {
        if let Some(desync) = desync {
            self.open_inquiry(desync);
        }
        self.prepare_venue();
        let Some(charter) = self.room.charter().cloned().filter(|charter| charter.epoch.in_match) else {
            self.leave_match();
            return Ok(());
        };
        let world = self.venue.as_ref().ok_or("the map is missing")?.world.clone();
        let mut state = match snapshot {
            Some(bytes) => {
                let snapshot: Snapshot =
                    postcard::from_bytes(&bytes).map_err(|_| "the game state is damaged")?;
                let state = State::from_bytes(&snapshot.state, &world).map_err(|error| error.to_string())?;
                if !self.catch_up(&state, &snapshot.inputs) {
                    self.ledger.disown_lost_branch(&charter);
                }
                state
            }
            None => {
                let mode = if charter.settings.free_roam { Mode::Roam } else { Mode::Hill };
                State::new(&world, Rules { mode, sliding: charter.settings.sliding }, charter.epoch.seed)
            }
        };
        fill_seats(&world, &charter, &mut state);
        self.stand_at(state, &charter);

        let (seats, players): (Vec<usize>, Vec<PlayerId>) = charter.players().unzip();
        let mut wire = None;
        if let Some(handle) = players.iter().position(|&id| id == self.room.me()) {
            let (opened, session) =
                Wire::open(&charter.epoch, players.len(), handle).map_err(|error| error.to_string())?;
            if let Some(stage) = self.engine.stage_mut() {
                stage.sabotage = self.inject_desync.map(|tick| Sabotage {
                    tick,
                    seat: seats[handle],
                    times: 0,
                    is_steady: true,
                });
            }
            self.engine.start(Session::P2P(session), seats);
            wire = Some(opened);
        }
        self.epoch = Some(RunningEpoch { id: charter.epoch.id, first_tick: state.tick, players, wire });
        Ok(())
    }

    /// Makes `state` the confirmed one, as the start of an epoch.
    pub(super) fn stand_at(&mut self, state: State, charter: &Charter) {
        if self.timeline().is_some_and(|timeline| timeline.confirmed().seed != state.seed) {
            self.leave_match();
        }
        self.feed_spectators(0);
        self.feed.restart();
        let Some(venue) = &self.venue else { return };
        self.engine.load(venue.world.clone(), state);
        self.ledger.begin_epoch(&state, charter);
        self.record_key(&state, charter);
        self.room.note_decided(state.winner.is_some());
    }

    pub(super) fn leave_match(&mut self) {
        self.finish_recording();
        self.engine.unload();
        self.epoch = None;
    }

    /// Confirms the ticks between this peer's last and `target`. False if they do not lead there.
    fn catch_up(&mut self, target: &State, inputs: &[[Input; SEATS]]) -> bool {
        let Some(stage) = self.engine.stage_mut() else { return false };
        let mut state = *stage.timeline.confirmed();
        let missing = target.tick.checked_sub(state.tick).filter(|&missing| missing <= CATCH_UP_TICKS);
        let Some(first) = missing.and_then(|missing| inputs.len().checked_sub(missing as usize)) else {
            return false;
        };
        for inputs in &inputs[first..] {
            antics_sim::step(&stage.world, &mut state, inputs);
            stage.timeline.record(&state, *inputs);
        }
        if state == *target {
            self.confirm_up_to(target.tick);
        }
        state == *target
    }
}

fn fill_seats(world: &World, charter: &Charter, state: &mut State) {
    for (seat, player) in charter.seats.iter().enumerate() {
        let (occupant, owner) = match player {
            Some(player) if player.presence == Presence::Present => (Occupant::Human, player.id.0),
            Some(player) => (Occupant::Bot, player.id.0),
            None if charter.epoch.bots[seat] => (Occupant::Bot, 0),
            None => (Occupant::Empty, 0),
        };
        state.seat(world, seat, occupant, owner);
    }
}
