//! The replay of the match in hand, handed to the application piece by piece.

use std::collections::VecDeque;

use super::level::LoadedLevel;
use crate::replay::Recorder;
use crate::timeline::Frame;
use crate::{Game, PeerEvent};

pub(super) struct Recording<G: Game> {
    recorder: Option<Recorder<G>>,
    pieces: VecDeque<PeerEvent>,
}

impl<G: Game> Recording<G> {
    pub fn new() -> Self {
        Self { recorder: None, pieces: VecDeque::new() }
    }

    /// Goes on from `frame`, in a new file if none is open.
    pub fn key(&mut self, level: &LoadedLevel<G>, frame: &Frame<G>, names: &[String]) {
        let recorder = self.recorder.get_or_insert_with(|| {
            self.pieces.push_back(PeerEvent::Replay { is_new: true, bytes: Vec::new() });
            Recorder::marked_with_rules(&level.bytes, &level.tuning, G::rules_of(&frame.state))
        });
        recorder.key(frame.tick, &frame.state, names);
    }

    pub fn tick(&mut self, frame: &Frame<G>) {
        if let Some(recorder) = &mut self.recorder {
            recorder.tick(&frame.inputs, &frame.state);
        }
    }

    /// Takes back all that follows `tick`. From there the replay shows `next`, where play goes on.
    pub fn retract(&mut self, tick: u32, next: &G::State, names: &[String]) {
        if let Some(recorder) = &mut self.recorder {
            recorder.key(tick, next, names);
        }
    }

    /// Records these ticks again, the first with its whole state. Inputs alone would hide a desync there.
    pub fn record_again<'a>(&mut self, mut frames: impl Iterator<Item = &'a Frame<G>>) {
        if let (Some(recorder), Some(first)) = (&mut self.recorder, frames.next()) {
            recorder.correct(first.tick, &first.state);
            frames.for_each(|frame| recorder.tick(&frame.inputs, &frame.state));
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

    pub fn poll(&mut self) -> Option<PeerEvent> {
        self.collect();
        self.pieces.pop_front()
    }

    fn collect(&mut self) {
        if let Some(bytes) =
            self.recorder.as_mut().map(Recorder::take_bytes).filter(|bytes| !bytes.is_empty())
        {
            self.pieces.push_back(PeerEvent::Replay { is_new: false, bytes });
        }
    }
}
