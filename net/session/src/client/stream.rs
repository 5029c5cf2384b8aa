//! Spectators get a state and then confirmed inputs. They are not GGRS peers, so they come and
//! go without pausing anybody.

use std::collections::VecDeque;
use std::time::Duration;

use antics_room::{Charter, EpochId, PlayerId};
use antics_sim::{Input, SEATS, State};
use serde::{Deserialize, Serialize};

use super::play::take_ticks;
use super::{Client, GameMessage};

/// A spectator stays about this far behind, to ride out late batches.
const BUFFER_TICKS: usize = 12;
const MAX_WAITING_TICKS: usize = 3600;
const MAX_TICKS_PER_PUMP: usize = 240;

#[derive(Clone, Serialize, Deserialize)]
pub(super) enum Piece {
    State { epoch: EpochId, bytes: Vec<u8> },
    Inputs { epoch: EpochId, inputs: Vec<[Input; SEATS]> },
}

#[derive(Default)]
pub(super) struct Feed {
    /// Those who have this epoch's state.
    audience: Vec<PlayerId>,
    unsent: Vec<[Input; SEATS]>,
}

impl Feed {
    pub fn push(&mut self, inputs: [Input; SEATS]) {
        if !self.audience.is_empty() {
            self.unsent.push(inputs);
        }
    }

    pub fn restart(&mut self) {
        self.audience.clear();
    }
}

#[derive(Default)]
pub(super) struct Playback {
    source: Option<(PlayerId, EpochId)>,
    waiting: VecDeque<[Input; SEATS]>,
    budget: Duration,
}

impl Client {
    /// Sends the confirmed inputs once there are at least `batch` of them, and greets newcomers.
    pub(super) fn feed_spectators(&mut self, batch: usize) {
        let Some(epoch) = self.epoch.as_ref().map(|epoch| epoch.id) else { return };
        if !self.feed.audience.is_empty() && self.feed.unsent.len() < batch {
            return;
        }
        let inputs = std::mem::take(&mut self.feed.unsent);
        if !inputs.is_empty() {
            let message = GameMessage::Stream(Piece::Inputs { epoch, inputs });
            self.feed.audience.clone().into_iter().for_each(|id| self.send_game(id, &message));
        }
        if !self.is_playing() {
            return;
        }
        let audience = self.room.audience();
        for id in audience.iter().copied().filter(|id| !self.feed.audience.contains(id)).collect::<Vec<_>>() {
            let bytes = self.timeline().map(|timeline| timeline.confirmed().to_bytes()).unwrap_or_default();
            self.send_game(id, &GameMessage::Stream(Piece::State { epoch, bytes }));
        }
        self.feed.audience = audience;
    }

    pub(super) fn receive_piece(&mut self, from: PlayerId, piece: Piece) {
        match piece {
            Piece::State { epoch, bytes } if self.room.is_spectator() => {
                let is_feeder = |charter: &Charter| {
                    charter.epoch.id == epoch && charter.players().next().is_some_and(|(_, id)| id == from)
                };
                let Some(charter) = self.room.charter().cloned().filter(is_feeder) else { return };
                self.prepare_venue();
                let Some(Ok(state)) =
                    self.venue.as_ref().map(|venue| State::from_bytes(&bytes, &venue.world))
                else {
                    return;
                };
                self.play_back(MAX_WAITING_TICKS);
                self.stand_at(state, &charter);
                self.playback.source = Some((from, epoch));
            }
            Piece::Inputs { epoch, inputs } if self.playback.source == Some((from, epoch)) => {
                if self.playback.waiting.len() + inputs.len() > MAX_WAITING_TICKS {
                    // Playing on past a hole would show a match that never happened.
                    self.playback.source = None;
                } else {
                    self.playback.waiting.extend(inputs);
                }
            }
            _ => {}
        }
    }

    pub(super) fn watch(&mut self, elapsed: Duration) {
        if self.room.charter().is_some_and(|charter| !charter.epoch.in_match) {
            self.playback = Playback::default();
            return self.leave_match();
        }
        // Slow down as the buffer drains and hurry as it fills, so that motion stays even.
        let waiting = self.playback.waiting.len();
        let pace = 0.8 + 0.2 * waiting as f32 / BUFFER_TICKS as f32;
        self.playback.budget += elapsed.min(Duration::from_secs(1)).mul_f32(pace);
        let due = take_ticks(&mut self.playback.budget) as usize;
        self.play_back(due.max(waiting.saturating_sub(BUFFER_TICKS * 10)).min(MAX_TICKS_PER_PUMP));
    }

    fn play_back(&mut self, ticks: usize) {
        for _ in 0..ticks {
            let (Some(inputs), Some(stage)) = (self.playback.waiting.pop_front(), self.engine.stage_mut())
            else {
                return;
            };
            let mut state = *stage.timeline.latest();
            antics_sim::step(&stage.world, &mut state, &inputs);
            stage.timeline.record(&state, inputs);
            self.confirm_up_to(state.tick);
        }
    }
}
