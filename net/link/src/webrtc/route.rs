//! Whether an open direct path works, in both directions.
//!
//! Each end knows only whether it hears the other. One that does not says so through the relay, so
//! both leave the path together, long before the room would miss either.

use std::time::Duration;

const PROBE_EVERY: Duration = Duration::from_millis(200);
/// Four probes.
const SILENCE: Duration = Duration::from_millis(800);
const COMPLAIN_EVERY: Duration = Duration::from_millis(300);
/// How long a complaint outweighs direct packets, which may have been sent before it.
const COMPLAINT_STANDS: Duration = Duration::from_millis(700);
/// Complaints that waited while this peer was frozen are about the freeze.
const THAWING: Duration = Duration::from_millis(300);

pub(super) struct Route {
    heard_at: Duration,
    is_heard: bool,
    sent_at: Duration,
    complaint_stands_until: Duration,
    next_complaint: Duration,
    thaws_at: Duration,
}

impl Route {
    pub fn opened(now: Duration) -> Self {
        Self {
            heard_at: now,
            is_heard: true,
            sent_at: now,
            complaint_stands_until: now,
            next_complaint: now,
            thaws_at: now,
        }
    }

    fn hears(&self, now: Duration) -> bool {
        self.silent_for(now) < SILENCE
    }

    pub fn silent_for(&self, now: Duration) -> Duration {
        now.saturating_sub(self.heard_at)
    }

    pub fn works(&self, now: Duration) -> bool {
        self.hears(now) && self.is_heard
    }

    /// Something came directly. Data, unlike a probe, is only sent by an end that hears this one.
    pub fn hear(&mut self, now: Duration, are_we_heard: bool) {
        self.heard_at = now;
        self.is_heard = are_we_heard && now >= self.complaint_stands_until;
    }

    pub fn hear_complaint(&mut self, now: Duration) {
        if now >= self.thaws_at {
            self.is_heard = false;
            self.complaint_stands_until = now + COMPLAINT_STANDS;
        }
    }

    pub fn note_sent(&mut self, now: Duration) {
        self.sent_at = now;
    }

    /// If one is due, what a probe should say: whether this end hears the other.
    pub fn probe(&self, now: Duration) -> Option<bool> {
        (now >= self.sent_at + PROBE_EVERY).then(|| self.hears(now))
    }

    pub fn take_complaint(&mut self, now: Duration) -> bool {
        let is_due = !self.hears(now) && now >= self.next_complaint;
        if is_due {
            self.next_complaint = now + COMPLAIN_EVERY;
        }
        is_due
    }

    pub fn postpone(&mut self, now: Duration, gap: Duration) {
        self.heard_at += gap;
        self.thaws_at = now + THAWING;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_ends_leave_a_path_that_fails_one_way_within_a_second_and_come_back() {
        let mut ends = [Route::opened(Duration::ZERO), Route::opened(Duration::ZERO)];
        for ms in (0..6000).step_by(10) {
            let now = Duration::from_millis(ms);
            for (from, to) in [(0, 1), (1, 0)] {
                let word = if ends[from].works(now) { Some(true) } else { ends[from].probe(now) };
                let is_dropped = to == 0 && (1000..4000).contains(&ms);
                if let Some(are_they_heard) = word {
                    ends[from].note_sent(now);
                    (!is_dropped).then(|| ends[to].hear(now, are_they_heard));
                }
                ends[from].take_complaint(now).then(|| ends[to].hear_complaint(now));
            }
            let works = ends.each_ref().map(|end| end.works(now));
            match ms {
                0..1000 | 5200.. => assert_eq!(works, [true; 2], "at {ms} ms"),
                1850..4000 => assert_eq!(works, [false; 2], "at {ms} ms"),
                _ => {}
            }
        }
    }
}
