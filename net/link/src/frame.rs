//! What a [`Transport`](crate::Transport) puts on a link's reliable channel.

use serde::{Deserialize, Serialize};

/// A packet that starts with less than this is from a peer that numbers nothing: the first release,
/// or a program that uses a room without a transport.
const FIRST_TAG: u8 = 2;

/// Numbers count from 1. A frame's second byte is so never 0, which such a peer would take for a hello.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Frame {
    /// `expected` acknowledges every message before it.
    Message {
        number: u64,
        expected: u64,
        bytes: Vec<u8>,
    },
    /// Those from `expected` up to `gap_end` are missing.
    Ack {
        expected: u64,
        gap_end: u64,
    },
    /// The sender has `offset` bytes. With `restarts`, whatever is under way beyond them is lost.
    Pull {
        content: u64,
        offset: usize,
        restarts: bool,
    },
    Chunk {
        content: u64,
        offset: usize,
        total: usize,
        bytes: Vec<u8>,
    },
}

impl Frame {
    pub fn encode(&self) -> Vec<u8> {
        let mut packet = postcard::to_allocvec(self).expect("plain data always encodes");
        packet[0] += FIRST_TAG;
        packet
    }

    pub fn is_unnumbered(packet: &[u8]) -> bool {
        packet.first().is_some_and(|&tag| tag < FIRST_TAG)
    }

    pub fn decode(mut packet: Vec<u8>) -> Option<Self> {
        let tag = packet.first_mut()?;
        *tag = tag.checked_sub(FIRST_TAG)?;
        postcard::from_bytes(&packet).ok()
    }
}
