//! What is known of the other end of a connection.

use std::collections::VecDeque;

use crate::identity::Key;
use crate::message::{Clocks, Halt, Status};
use crate::steadiness::Steadiness;
use crate::{Millis, PeerId};

/// Silence for this long means gone. It is most of the pause that a crash costs the others.
pub(crate) const SILENCE_MS: Millis = 2000;
const PING_SAMPLES: usize = 7;
/// Statuses that arrive together were held up together, so they count as one sample.
const PING_SAMPLE_GAP_MS: Millis = 250;
const CHAT_INTERVAL_MS: Millis = 1000;
const CHAT_BURST: Millis = 5;

/// A player who has proved their identity on a connection.
pub(crate) struct Peer {
    pub connection: PeerId,
    pub key: Key,
    pub status: Status,
    pub heard_at: Millis,
    /// Their latest request to stop, which is answered once we follow them.
    pub halt: Option<Halt>,
    /// Of their datagrams, during a match.
    pub steadiness: Steadiness,
    pub chat: ChatLimit,
    /// Their clock in their last status, and ours when it came.
    clock: Option<(Millis, Millis)>,
    pings: VecDeque<Millis>,
    next_ping_at: Millis,
    /// Until then, a ping may have waited behind a transfer.
    loaded_until: Millis,
}

impl Peer {
    pub fn new(connection: PeerId, key: Key, now: Millis) -> Self {
        Self {
            connection,
            key,
            status: Status::default(),
            heard_at: now,
            halt: None,
            steadiness: Steadiness::default(),
            chat: ChatLimit::default(),
            clock: None,
            pings: VecDeque::new(),
            next_ping_at: now,
            loaded_until: 0,
        }
    }

    pub fn is_heard(&self, now: Millis) -> bool {
        now.saturating_sub(self.heard_at) < SILENCE_MS
    }

    pub fn note_transfer(&mut self, now: Millis) {
        self.loaded_until = now + SILENCE_MS;
    }

    pub fn note_clocks(&mut self, now: Millis, Clocks { now: clock, echo }: Clocks) {
        self.clock = Some((clock, now));
        // Anything slower was held up by an outage, which says nothing about the path.
        if let Some(ping) = echo.and_then(|echo| now.checked_sub(echo)).filter(|&ping| ping < SILENCE_MS) {
            let is_loaded = now < self.loaded_until && self.is_ping_settled();
            let ping = if is_loaded { self.ping_ms().map_or(ping, |known| known.min(ping)) } else { ping };
            match self.pings.front_mut().filter(|_| now < self.next_ping_at) {
                Some(latest) => *latest = ping.min(*latest),
                None => {
                    self.pings.truncate(PING_SAMPLES - 1);
                    self.pings.push_front(ping);
                    self.next_ping_at = now + PING_SAMPLE_GAP_MS;
                }
            }
        }
    }

    pub fn echo(&self, now: Millis) -> Option<Millis> {
        self.clock.map(|(theirs, received_at)| theirs.saturating_add(now.saturating_sub(received_at)))
    }

    /// Before that, every sample may have waited for a retransmission.
    pub fn is_ping_settled(&self) -> bool {
        self.pings.len() > PING_SAMPLES / 2
    }

    /// The lower quartile, since a retransmission slows every sample queued behind it.
    pub fn ping_ms(&self) -> Option<Millis> {
        let mut pings = Vec::from(self.pings.clone());
        pings.sort_unstable();
        pings.get(pings.len().saturating_sub(1) / 4).copied()
    }
}

/// A burst of five lines, then one a second.
#[derive(Default)]
pub(crate) struct ChatLimit {
    paid_until: Millis,
}

impl ChatLimit {
    pub fn would_allow(&self, now: Millis) -> bool {
        self.paid_until <= now + CHAT_INTERVAL_MS * (CHAT_BURST - 1)
    }

    /// Counts the line, if it is allowed.
    pub fn allows(&mut self, now: Millis) -> bool {
        let is_allowed = self.would_allow(now);
        if is_allowed {
            self.paid_until = self.paid_until.max(now) + CHAT_INTERVAL_MS;
        }
        is_allowed
    }
}
