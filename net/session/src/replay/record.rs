use antics_sim::{Input, RULES_VERSION, SEATS, State, Tuning};

use super::format::{FORMAT, MAGIC, RUN_TICKS, Record, pack_inputs};
use super::track::{SAMPLE_EVERY_TICKS, Sample};

/// A seek simulates at most this many ticks.
const KEY_EVERY_TICKS: u32 = 600;

/// Turns confirmed ticks into the bytes of a replay, as they come.
pub struct Recorder {
    bytes: Vec<u8>,
    /// Ticks since the start, which in a sync test runs on through several matches.
    position: u32,
    key_position: u32,
    names: [String; SEATS],
    latest: State,
    inputs: Vec<[Input; SEATS]>,
    samples: Vec<(u8, Sample)>,
}

impl Recorder {
    pub fn new(level: &[u8], tuning: &Tuning) -> Self {
        Self::marked_with_rules(level, tuning, RULES_VERSION)
    }

    /// For making a replay that claims other rules, to test how one plays.
    pub fn marked_with_rules(level: &[u8], tuning: &Tuning, rules: u32) -> Self {
        let mut bytes = [&MAGIC[..], &FORMAT.to_le_bytes()].concat();
        let mut tuning = tuning.clone();
        let tuning = tuning
            .fields()
            .iter()
            .map(|field| (format!("{}.{}", field.section, field.key), field.value.to_bits()))
            .collect();
        Record::Setup { rules, level: level.to_vec(), tuning }.write(&mut bytes);
        let (inputs, samples) = Default::default();
        Self {
            bytes,
            position: 0,
            key_position: 0,
            names: Default::default(),
            latest: State::default(),
            inputs,
            samples,
        }
    }

    /// Goes on from `state`, which the inputs so far need not lead to.
    pub fn key(&mut self, position: u32, state: &State, names: [String; SEATS]) {
        self.flush();
        (self.position, self.latest, self.names) = (position, *state, names);
        self.write_key(true);
    }

    /// Goes back to a tick of a match, to put on record the state that this peer really had there.
    pub(crate) fn testify(&mut self, state: &State) {
        self.flush();
        (self.position, self.latest) = (state.tick, *state);
        self.write_key(false);
    }

    /// `state` is the result of `inputs`.
    pub fn tick(&mut self, inputs: [Input; SEATS], state: &State) {
        self.position += 1;
        self.latest = *state;
        self.inputs.push(inputs);
        if self.position.is_multiple_of(SAMPLE_EVERY_TICKS) {
            self.samples.push((self.inputs.len() as u8, Sample::of(state)));
        }
        if self.inputs.len() == RUN_TICKS {
            self.flush();
            if self.position - self.key_position >= KEY_EVERY_TICKS {
                self.write_key(false);
            }
        }
    }

    pub fn flush(&mut self) {
        if !self.inputs.is_empty() {
            let (inputs, samples) = (pack_inputs(&self.inputs), std::mem::take(&mut self.samples));
            Record::Run { inputs, checksum: self.latest.checksum(), samples }.write(&mut self.bytes);
            self.inputs.clear();
        }
    }

    pub fn finish(&mut self) {
        self.flush();
        self.write_key(false);
        Record::End.write(&mut self.bytes);
    }

    /// What has been written since the last call.
    pub fn take_bytes(&mut self) -> Vec<u8> {
        std::mem::take(&mut self.bytes)
    }

    fn write_key(&mut self, is_jump: bool) {
        let (state, names, sample) =
            (self.latest.to_bytes(), self.names.clone().into(), Sample::of(&self.latest));
        Record::Key { position: self.position, is_jump, state, names, sample }.write(&mut self.bytes);
        self.key_position = self.position;
    }
}
