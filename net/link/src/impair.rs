//! Makes a good network worse, to see how play holds up.

use std::collections::BTreeMap;
use std::time::Duration;

use antics_room::PeerId;
use fastrand::Rng;

use crate::{Channel, Link};

/// Applied to what this peer sends.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Impairment {
    /// One way.
    pub lag_ms: u32,
    /// Uniform, either side of the lag.
    pub jitter_ms: u32,
    /// On the unreliable channel.
    pub loss_percent: f32,
}

pub(crate) struct Outbox {
    pub impairment: Impairment,
    rng: Rng,
    /// By when it is due, then by the order of sending.
    held: BTreeMap<(Duration, u64), (PeerId, Channel, Vec<u8>)>,
    sent: u64,
    last_reliable: Duration,
}

impl Outbox {
    pub fn new(impairment: Impairment, seed: u64) -> Self {
        Self {
            impairment,
            rng: Rng::with_seed(seed),
            held: BTreeMap::new(),
            sent: 0,
            last_reliable: Duration::ZERO,
        }
    }

    pub fn push(&mut self, now: Duration, to: PeerId, channel: Channel, bytes: Vec<u8>) {
        let Impairment { lag_ms, jitter_ms, loss_percent } = self.impairment;
        let delay_ms = (lag_ms + self.rng.u32(..=jitter_ms * 2)).saturating_sub(jitter_ms);
        let mut due = now + Duration::from_millis(delay_ms.into());
        if channel == Channel::Reliable {
            due = due.max(self.last_reliable);
            self.last_reliable = due;
        } else if self.rng.f32() * 100.0 < loss_percent {
            return;
        }
        self.sent += 1;
        self.held.insert((due, self.sent), (to, channel, bytes));
    }

    pub fn flush(&mut self, now: Duration, link: &mut dyn Link) {
        while let Some(entry) = self.held.first_entry().filter(|entry| entry.key().0 <= now) {
            let (to, channel, bytes) = entry.remove();
            link.send(now, to, channel, bytes);
        }
    }

    pub fn is_empty(&self) -> bool {
        self.held.is_empty()
    }
}
