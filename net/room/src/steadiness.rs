//! Tells a peer that keeps holding the others up from one that hiccups or is far away.
//!
//! It looks only at the gaps in something that should happen on every tick, so a long delay that
//! stays the same counts for nothing.

use crate::Millis;

/// Prediction hides a gap this long. The others stall for the rest.
pub(crate) const HARMLESS_GAP_MS: Millis = 200;
/// One gap counts for no more than this, so that it alone is never enough.
const WORST_GAP_MS: Millis = 500;
const UNSTEADY_DEBT_MS: Millis = 900;
/// The others can spare one part in this many of their time.
const TOLERATED_SHARE: Millis = 20;
/// How long it must be steady to be let back: the first time, and after that.
const PROBATION_MS: [Millis; 2] = [3000, 6000];

#[derive(Default)]
pub(crate) struct Steadiness {
    latest: Option<Millis>,
    verdict: Verdict,
    has_been_unsteady: bool,
}

enum Verdict {
    /// Lost time is paid off at the tolerated share, and none will be left at this moment.
    Steady {
        paid_off_at: Millis,
    },
    Unsteady {
        probation_ms: Millis,
        calm_since: Millis,
        lost_ms: Millis,
    },
}

impl Default for Verdict {
    fn default() -> Self {
        Self::Steady { paid_off_at: 0 }
    }
}

impl Steadiness {
    pub fn is_steady(&self) -> bool {
        matches!(self.verdict, Verdict::Steady { .. })
    }

    /// The gap that is open now is nobody's fault.
    pub fn excuse_gap(&mut self) {
        self.latest = None;
    }

    /// It has happened again.
    pub fn note(&mut self, now: Millis) {
        let gap = now.saturating_sub(self.latest.replace(now).unwrap_or(now));
        let lost = gap.saturating_sub(HARMLESS_GAP_MS).min(WORST_GAP_MS);
        match &mut self.verdict {
            Verdict::Steady { paid_off_at } => {
                *paid_off_at = now.max(*paid_off_at) + lost * TOLERATED_SHARE;
                if (*paid_off_at - now) / TOLERATED_SHARE >= UNSTEADY_DEBT_MS {
                    let probation_ms = PROBATION_MS[usize::from(self.has_been_unsteady)];
                    self.verdict = Verdict::Unsteady { probation_ms, calm_since: now, lost_ms: 0 };
                    self.has_been_unsteady = true;
                }
            }
            Verdict::Unsteady { probation_ms, calm_since, lost_ms } => {
                *lost_ms += lost;
                if *lost_ms > *probation_ms / TOLERATED_SHARE {
                    (*calm_since, *lost_ms) = (now, 0);
                } else if now.saturating_sub(*calm_since) >= *probation_ms {
                    self.verdict = Verdict::default();
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The first moment at which it is called unsteady, in a minute of freezing for this much of each second.
    fn unsteady_after(frozen_ms: Millis) -> Option<Millis> {
        let mut steadiness = Steadiness::default();
        (0..60_000).filter(|now| now % 1000 == 0 || now % 1000 >= frozen_ms).find(|&now| {
            steadiness.note(now);
            !steadiness.is_steady()
        })
    }

    #[test]
    fn the_worse_the_freezes_the_sooner_the_verdict() {
        assert_eq!([700, 500, 300, 240].map(unsteady_after), [Some(1700), Some(3500), Some(16_300), None]);
    }
}
