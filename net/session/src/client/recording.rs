//! The replay of the match in hand, handed to the application piece by piece.

use std::collections::VecDeque;

use antics_sim::{SEATS, State};

use super::ClientEvent;
use super::venue::Venue;
use crate::replay::Recorder;
use crate::timeline::Frame;

#[derive(Default)]
pub(super) struct Recording {
    recorder: Option<Recorder>,
    pieces: VecDeque<ClientEvent>,
}

impl Recording {
    /// Goes on from `state`, in a new file if none is open.
    pub fn key(&mut self, venue: &Venue, state: &State, names: [String; SEATS]) {
        let recorder = self.recorder.get_or_insert_with(|| {
            self.pieces.push_back(ClientEvent::Replay { is_new: true, bytes: Vec::new() });
            Recorder::new(&venue.bytes, venue.world.tuning())
        });
        recorder.key(state.tick, state, names);
    }

    pub fn tick(&mut self, frame: &Frame) {
        self.recorder.iter_mut().for_each(|recorder| recorder.tick(frame.inputs, &frame.state));
    }

    /// Takes back all that follows `tick`. From there the replay shows `next`, where play goes on.
    pub fn retract(&mut self, tick: u32, next: &State, names: [String; SEATS]) {
        if let Some(recorder) = &mut self.recorder {
            recorder.key(tick, next, names);
        }
    }

    /// Records these ticks again, the first with its whole state. Inputs alone would hide a desync there.
    pub fn testify<'a>(&mut self, mut frames: impl Iterator<Item = &'a Frame>) {
        if let (Some(recorder), Some(first)) = (&mut self.recorder, frames.next()) {
            recorder.testify(&first.state);
            frames.for_each(|frame| recorder.tick(frame.inputs, &frame.state));
        }
    }

    pub fn flush(&mut self) {
        self.recorder.iter_mut().for_each(Recorder::flush);
    }

    pub fn finish(&mut self) {
        self.recorder.iter_mut().for_each(Recorder::finish);
        self.collect();
        self.recorder = None;
    }

    pub fn poll(&mut self) -> Option<ClientEvent> {
        self.collect();
        self.pieces.pop_front()
    }

    fn collect(&mut self) {
        if let Some(bytes) =
            self.recorder.as_mut().map(Recorder::take_bytes).filter(|bytes| !bytes.is_empty())
        {
            self.pieces.push_back(ClientEvent::Replay { is_new: false, bytes });
        }
    }
}
