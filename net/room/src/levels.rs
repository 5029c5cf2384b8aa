//! The levels that this peer holds, by fingerprint.

use std::sync::Arc;

use crate::fingerprint;

/// The room state's, and the two latest others.
const KEPT: usize = 3;

#[derive(Default)]
pub(crate) struct Levels {
    /// Oldest first.
    held: Vec<(u64, Arc<[u8]>)>,
}

impl Levels {
    pub fn get(&self, wanted: u64) -> Option<&Arc<[u8]>> {
        self.held.iter().find(|(held, _)| *held == wanted).map(|(_, bytes)| bytes)
    }

    /// Oldest first.
    pub fn fingerprints(&self) -> Vec<u64> {
        self.held.iter().map(|(held, _)| *held).collect()
    }

    /// Never at the cost of the one `in_use`. Returns the fingerprint.
    pub fn keep(&mut self, bytes: Vec<u8>, in_use: Option<u64>) -> u64 {
        let new = fingerprint(&bytes);
        self.held.retain(|(held, _)| *held != new);
        if self.held.len() == KEPT {
            self.held.remove(usize::from(Some(self.held[0].0) == in_use));
        }
        self.held.push((new, bytes.into()));
        new
    }
}
