//! The one packet of the unreliable channel.

use antics_room::EpochId;
use antics_sim::Input;
use serde::{Deserialize, Serialize};

/// More than an honest peer can ever have unacknowledged: twice the window plus twice the delay.
pub(super) const MAX_INPUTS: usize = 64;

/// Followed by each input as a mask of the bytes that changed, and then those bytes.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct Header {
    pub epoch: [u8; 3],
    /// How many of the receiver's inputs the sender has.
    pub ack: u32,
    /// How many frames the receiver seemed ahead at the sender's last tick.
    pub advantage: i8,
    /// The number of the first input. The receiver has acknowledged the one before.
    pub first: u32,
}

/// Successive epochs always differ; those of rival coordinators, all but once in 16 million.
pub(super) fn tag(epoch: EpochId) -> [u8; 3] {
    let [low, middle, high, _] = (epoch.coordinator.0 as u32).wrapping_add(epoch.number).to_le_bytes();
    [low, middle, high]
}

pub(super) fn encode(header: Header, mut previous: Input, inputs: impl Iterator<Item = Input>) -> Vec<u8> {
    let mut bytes = postcard::to_allocvec(&header).expect("plain data always encodes");
    for input in inputs {
        let changed = (0..8).filter(|&index| input.0[index] != previous.0[index]);
        bytes.push(changed.clone().fold(0, |mask, index| mask | 1 << index));
        bytes.extend(changed.map(|index| input.0[index]));
        previous = input;
    }
    bytes
}

pub(super) fn decode_inputs(mut previous: Input, bytes: &[u8]) -> Option<Vec<Input>> {
    let (mut bytes, mut inputs) = (bytes.iter(), Vec::new());
    while let Some(mask) = bytes.next() {
        for index in (0..8).filter(|index| mask >> index & 1 == 1) {
            previous.0[index] = *bytes.next()?;
        }
        inputs.push(previous);
        if inputs.len() > MAX_INPUTS {
            return None;
        }
    }
    Some(inputs)
}
