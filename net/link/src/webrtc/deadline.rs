//! How long to wait for each step of a call.

use std::time::Duration;

use web_time::Instant;

use super::platform;

const PER_STEP: Duration = Duration::from_millis(4500);
/// A longer gap between two looks is the caller's own freeze, behind which the answer may be waiting.
const LONGEST_GAP: Duration = Duration::from_secs(1);

/// Runs down only while its owner is awake to look at it.
pub(super) struct Deadline {
    left: Duration,
    looked_at: Instant,
}

impl Deadline {
    pub fn start() -> Self {
        Self { left: platform::patience(PER_STEP), looked_at: Instant::now() }
    }

    pub fn has_passed(&mut self) -> bool {
        let now = Instant::now();
        self.left = self.left.saturating_sub((now - self.looked_at).min(LONGEST_GAP));
        self.looked_at = now;
        self.left.is_zero()
    }
}
