//! How many bytes may be under way, to all peers together.
//!
//! A full queue on the sender's line delays the game's input too, long before anything is lost. So the
//! window follows the delay, as LEDBAT does (RFC 6817), and not loss.

use std::time::Duration;

/// At 1 Mbit/s, the least is 32 ms of queue and the first 64 ms.
const LEAST_BYTES: f32 = 4000.0;
const FIRST_BYTES: f32 = 8000.0;
const MOST_BYTES: f32 = 256_000.0;
/// In one round trip, with no queue at all.
const GROWTH: f32 = 0.25;

/// How much delay a transfer may add to everything else.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Pace {
    /// Nobody is playing.
    Brisk,
    /// Input shares the line.
    Gentle,
}

pub(super) struct Window {
    bytes: f32,
    pub pace: Pace,
}

impl Default for Window {
    fn default() -> Self {
        Self { bytes: FIRST_BYTES, pace: Pace::Gentle }
    }
}

impl Window {
    pub fn bytes(&self) -> usize {
        self.bytes as usize
    }

    /// One packet on a thin line. On a fast one, few enough for the relay's queue.
    pub fn chunk_bytes(&self) -> usize {
        (self.bytes() / 16).clamp(1000, 16_000)
    }

    /// These bytes have arrived, after waiting this long in queues.
    pub fn acknowledge(&mut self, bytes: usize, queued_for: Duration) {
        let target = Duration::from_millis(match self.pace {
            Pace::Brisk => 120,
            Pace::Gentle => 40,
        });
        let headroom = (1.0 - queued_for.div_duration_f32(target)).max(-2.0);
        self.bytes = (self.bytes + bytes as f32 * headroom * GROWTH).clamp(LEAST_BYTES, MOST_BYTES);
    }
}
