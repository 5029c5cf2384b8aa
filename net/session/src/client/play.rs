//! Running GGRS, and what happens to each tick that it confirms.

use std::time::Duration;

use antics_room::Charter;
use antics_sim::State;

use super::report::seat_names;
use super::{Client, ClientEvent};
use crate::replay::Recorder;
use crate::{Channel, TICK};

/// After a longer gap the lost time is not made up: the other peers have stalled through it too.
const LONGEST_ADVANCE: Duration = Duration::from_millis(250);
/// Spectators get their inputs in batches of this many ticks.
const STREAM_BATCH_TICKS: usize = 3;

impl Client {
    pub(super) fn play(&mut self, elapsed: Duration) {
        let Some((epoch, wire)) = self.epoch.as_ref().and_then(|epoch| Some((epoch, epoch.wire.as_ref()?)))
        else {
            if self.epoch.as_ref().is_none_or(|epoch| !epoch.players.contains(&self.room.me())) {
                self.ledger.rest();
            }
            return self.feed_spectators(0);
        };
        let tally = self.engine.advance(elapsed.min(LONGEST_ADVANCE));
        if tally.attempts == 0 {
            return;
        }
        let confirmed = epoch.first_tick + self.engine.confirmed_frames();
        let Some(stage) = self.engine.stage_mut() else { return };
        stage.fresh_inputs.drain(..).for_each(|input| wire.push_local(input));
        self.ledger.note_ticks(self.now, &tally);

        // A stalled tick sends too: that is the retransmission and the heartbeat.
        for (handle, &player) in epoch.players.iter().enumerate() {
            if let Some(peer) = self.room.connection_of(player) {
                let datagram = wire.datagram_for(handle);
                self.ledger.meters.messages_sent += 1;
                self.ledger.meters.bytes_sent += datagram.len() as u64;
                self.outbox.push(self.now, peer, Channel::Unreliable, datagram);
            }
        }
        self.confirm_up_to(confirmed);
        self.feed_spectators(STREAM_BATCH_TICKS);
    }

    pub(super) fn confirm_up_to(&mut self, limit: u32) {
        while let Some(&frame) = self.engine.stage_mut().and_then(|stage| stage.timeline.confirm_next(limit))
        {
            let (tick, is_decided) = (frame.state.tick, frame.state.winner.is_some());
            self.room.confirm(tick, frame.checksum);
            self.room.note_decided(is_decided);
            self.feed.push(frame.inputs);
            self.ledger.confirm(&frame);
            if let Some(recorder) = &mut self.recorder {
                recorder.tick(frame.inputs, &frame.state);
            }
            if self.leave_at_tick.is_some_and(|last| tick >= last || is_decided) {
                self.finish_recording();
                self.ledger.freeze();
                self.room.leave();
            }
        }
        self.hand_out_replay();
    }

    pub(super) fn record_key(&mut self, state: &State, charter: &Charter) {
        let Some(venue) = self.venue.as_ref().filter(|_| !self.ledger.is_frozen()) else { return };
        let recorder = self.recorder.get_or_insert_with(|| {
            self.events.push_back(ClientEvent::Replay { is_new: true, bytes: Vec::new() });
            Recorder::new(&venue.bytes, &self.tuning)
        });
        recorder.key(state.tick, state, seat_names(charter));
        self.hand_out_replay();
    }

    /// Writes out what is buffered, so that the replay so far is complete.
    pub fn flush_replay(&mut self) {
        if let Some(recorder) = &mut self.recorder {
            recorder.flush();
        }
        self.hand_out_replay();
    }

    pub(super) fn finish_recording(&mut self) {
        if let Some(recorder) = &mut self.recorder {
            recorder.finish();
        }
        self.hand_out_replay();
        self.recorder = None;
    }

    fn hand_out_replay(&mut self) {
        if let Some(bytes) =
            self.recorder.as_mut().map(Recorder::take_bytes).filter(|bytes| !bytes.is_empty())
        {
            self.events.push_back(ClientEvent::Replay { is_new: false, bytes });
        }
    }
}

/// How many whole ticks fit in `budget`, which keeps the remainder.
pub(super) fn take_ticks(budget: &mut Duration) -> u32 {
    let ticks = (budget.as_nanos() / TICK.as_nanos()) as u32;
    *budget -= TICK * ticks;
    ticks
}
