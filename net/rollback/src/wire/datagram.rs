//! The one packet of the unreliable channel.

use std::ops::Range;

use antics_room::{EpochId, MAX_LOCAL_SEATS};
use serde::{Deserialize, Serialize};

use crate::engine::RawInput;

/// One tick of one peer's seats.
pub(super) type TickInput = [RawInput; MAX_LOCAL_SEATS];

/// More than an honest peer can ever have unacknowledged: twice the window plus twice the delay.
pub(super) const MAX_INPUTS: usize = 64;

/// Followed by each tick's input for each seat, as a mask of the bytes that changed, and then those bytes.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct Header {
    pub epoch: [u8; 3],
    /// How many of the receiver's inputs the sender has.
    pub ack: u32,
    /// For the receiver's [`Lead`](super::lead::Lead).
    pub advantage: i8,
    /// The number of the first input. The receiver has acknowledged the one before.
    pub first: u32,
}

/// Successive epochs always differ; those of rival coordinators, all but once in 16 million.
pub(super) fn tag(epoch: EpochId) -> [u8; 3] {
    let [low, middle, high, _] = (epoch.coordinator.0 as u32).wrapping_add(epoch.number).to_le_bytes();
    [low, middle, high]
}

/// The shape of what one peer sends for a tick.
#[derive(Clone, Copy)]
pub(super) struct Layout {
    pub seats: usize,
    /// How much of each seat's input the game uses.
    pub input_bytes: usize,
}

impl Layout {
    /// Each seat's bytes in groups of eight, which is what one mask covers.
    fn groups(self) -> impl Iterator<Item = (usize, Range<usize>)> {
        let starts = move || (0..self.input_bytes).step_by(8);
        (0..self.seats)
            .flat_map(move |seat| starts().map(move |start| (seat, start..self.input_bytes.min(start + 8))))
    }

    pub fn encode(
        self,
        header: Header,
        mut previous: TickInput,
        ticks: impl Iterator<Item = TickInput>,
    ) -> Vec<u8> {
        let mut bytes = crate::encoding::encode(&header);
        for input in ticks {
            for (seat, group) in self.groups() {
                let changed = group.filter(|&index| input[seat][index] != previous[seat][index]);
                bytes.push(changed.clone().fold(0, |mask, index| mask | 1 << (index % 8)));
                bytes.extend(changed.map(|index| input[seat][index]));
            }
            previous = input;
        }
        bytes
    }

    pub fn decode(self, mut input: TickInput, bytes: &[u8]) -> Option<Vec<TickInput>> {
        let mut bytes = bytes.iter();
        let mut ticks = Vec::new();
        while bytes.len() > 0 && ticks.len() < MAX_INPUTS {
            for (seat, group) in self.groups() {
                let mask = bytes.next()?;
                for index in group.filter(|index| mask >> (index % 8) & 1 == 1) {
                    input[seat][index] = *bytes.next()?;
                }
            }
            ticks.push(input);
        }
        (bytes.len() == 0).then_some(ticks)
    }
}
