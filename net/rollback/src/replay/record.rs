//! Writing a replay.

use super::format::{FORMAT, RUN_TICKS, Record, magic, pack_inputs};
use super::track::{SAMPLE_EVERY_TICKS, Track};
use crate::encoding::encode;
use crate::{Game, Tuning, checksum};

/// A seek simulates at most this many ticks.
const KEY_EVERY_TICKS: u32 = 600;

/// Turns confirmed ticks into the bytes of a replay, as they come. A [`Peer`](crate::Peer) has its own.
pub struct Recorder<G: Game> {
    bytes: Vec<u8>,
    /// Ticks since the start, which in a sync test runs on through several matches.
    position: u32,
    key_position: u32,
    names: Vec<String>,
    latest: Option<G::State>,
    /// Since the last flush, tick after tick.
    inputs: Vec<G::Input>,
    samples: Vec<(u8, G::Track)>,
    is_finished: bool,
}

impl<G: Game> Recorder<G> {
    /// Call [`Recorder::key`] before the first tick.
    pub fn new(level: &[u8], tuning: &Tuning) -> Self {
        Self::marked_with_rules(level, tuning, G::RULES_VERSION)
    }

    /// For a match under any other version of the rules.
    pub fn marked_with_rules(level: &[u8], tuning: &Tuning, rules: u32) -> Self {
        let mut bytes = [&magic::<G>()[..], &FORMAT.to_le_bytes()].concat();
        Record::<G::Track>::Setup { rules, level: level.to_vec(), tuning: tuning.values().to_vec() }
            .write(&mut bytes);
        Self {
            bytes,
            position: 0,
            key_position: 0,
            names: Vec::new(),
            latest: None,
            inputs: Vec::new(),
            samples: Vec::new(),
            is_finished: false,
        }
    }

    /// Goes on from `state`, which the inputs so far need not lead to. `names` is by seat.
    pub fn key(&mut self, position: u32, state: &G::State, names: &[String]) {
        self.move_to(position, state);
        self.names = names.to_vec();
        self.write_key(true);
    }

    /// Goes back to a tick of a match, to put on record the state that this peer really had there.
    pub(crate) fn correct(&mut self, position: u32, state: &G::State) {
        self.move_to(position, state);
        self.write_key(false);
    }

    /// `state` is the result of `inputs`, which has one for each seat.
    pub fn tick(&mut self, inputs: &[G::Input], state: &G::State) {
        let is_decided_now = G::is_over(state) && !self.is_over();
        self.position += 1;
        self.latest = Some(state.clone());
        self.inputs.extend(&inputs[..G::SEATS]);
        let ticks_in_run = self.inputs.len() / G::SEATS;
        if self.position.is_multiple_of(SAMPLE_EVERY_TICKS) {
            self.samples.push((ticks_in_run as u8, Track::sample(state)));
        }
        let is_key_due = is_decided_now || self.position - self.key_position >= KEY_EVERY_TICKS;
        if ticks_in_run == RUN_TICKS || is_key_due {
            self.flush();
        }
        if is_key_due {
            self.write_key(false);
        }
    }

    fn is_over(&self) -> bool {
        self.latest.as_ref().is_some_and(G::is_over)
    }

    /// Writes the ticks that are buffered, which otherwise happens every two seconds of play.
    pub fn flush(&mut self) {
        if let Some(latest) = &self.latest
            && !self.inputs.is_empty()
        {
            let inputs = pack_inputs::<G>(&std::mem::take(&mut self.inputs));
            let samples = std::mem::take(&mut self.samples);
            Record::Run { inputs, checksum: checksum(latest), samples }.write(&mut self.bytes);
        }
    }

    /// Marks the replay as whole.
    pub fn finish(&mut self) {
        self.flush();
        self.write_key(false);
        Record::<G::Track>::End.write(&mut self.bytes);
        self.is_finished = true;
    }

    /// What has been written since the last call.
    pub fn take_bytes(&mut self) -> Vec<u8> {
        // A page that is closed on the results gets no chance to finish, and its replay is whole all the same.
        if self.is_over() && !self.bytes.is_empty() && !self.is_finished {
            Record::<G::Track>::End.write(&mut self.bytes);
        }
        std::mem::take(&mut self.bytes)
    }

    fn move_to(&mut self, position: u32, state: &G::State) {
        self.flush();
        self.position = position;
        self.latest = Some(state.clone());
    }

    fn write_key(&mut self, is_jump: bool) {
        let Some(latest) = &self.latest else { return };
        let names = Box::new(std::array::from_fn(|seat| self.names.get(seat).cloned().unwrap_or_default()));
        let sample = G::Track::sample(latest);
        Record::Key { position: self.position, is_jump, state: encode(latest), names, sample }
            .write(&mut self.bytes);
        self.key_position = self.position;
    }
}
