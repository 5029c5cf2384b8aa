//! The epochs that a state descends from. Two peers who meet again find in them where their matches parted.

use antics_room::EpochId;
use serde::{Deserialize, Serialize};

/// Peers who have been apart for more epochs than this cannot tell where they parted.
const MAX_EPOCHS: usize = 128;

/// Within one match, oldest first.
#[derive(Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Lineage(Vec<Ancestor>);

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
struct Ancestor {
    epoch: EpochId,
    opened_at: u32,
    /// The first bad tick of the desync that it repaired.
    desync_at: Option<u32>,
}

impl Lineage {
    pub fn followed_by(mut self, epoch: EpochId, opened_at: u32, desync_at: Option<u32>) -> Self {
        self.0.push(Ancestor { epoch, opened_at, desync_at });
        self.bounded()
    }

    pub fn bounded(mut self) -> Self {
        self.0.drain(..self.0.len().saturating_sub(MAX_EPOCHS));
        self
    }

    /// The last tick that the two can share. `None` if they are in one epoch, or have none in common.
    pub fn parting_tick(&self, other: &Self) -> Option<u32> {
        let (ours, theirs) = self.since_parting(other)?;
        ours.first().into_iter().chain(theirs.first()).map(|next| next.opened_at).min()
    }

    /// The first bad tick of the desyncs that only `other` has been through.
    pub fn missed_desync(&self, other: &Self) -> Option<u32> {
        self.since_parting(other)?.1.iter().filter_map(|ancestor| ancestor.desync_at).min()
    }

    /// What follows the latest common epoch, in each.
    fn since_parting<'a>(&'a self, other: &'a Self) -> Option<(&'a [Ancestor], &'a [Ancestor])> {
        self.0.iter().enumerate().rev().find_map(|(ours, ancestor)| {
            let theirs = other.0.iter().rposition(|candidate| candidate == ancestor)?;
            Some((&self.0[ours + 1..], &other.0[theirs + 1..]))
        })
    }
}
