//! Sending content to those who pull it, in turn, within one window.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use antics_room::PeerId;

use super::window::{Pace, Window};
use crate::frame::Frame;

const MAX_PER_PEER: usize = 8;
const FORGET_AFTER: Duration = Duration::from_secs(10);
/// A receiver this late is frozen or gone. It gets no more, and no longer takes up the window.
const OVERDUE: Duration = Duration::from_secs(1);
/// The least of this many round trips is believed, since one can be slow for other reasons than a queue.
const SAMPLES: usize = 4;
/// Well inside what a server lets one connection relay by default.
const RELAY_BYTES_PER_SECOND: f64 = 160_000.0;
const RELAY_BURST: Duration = Duration::from_secs(12);

struct Upload {
    to: PeerId,
    content: u64,
    bytes: Arc<[u8]>,
    acked: usize,
    sent: usize,
    /// Where each chunk under way ends, and when it was sent.
    under_way: VecDeque<(usize, Duration)>,
    pulled_at: Duration,
    quickest: Duration,
    recent: VecDeque<Duration>,
}

#[derive(Default)]
pub(crate) struct Uploads {
    /// Whoever was served last is last.
    queue: VecDeque<Upload>,
    window: Window,
    /// When all that has gone through the relay will have been paid for.
    relay_paid_at: Duration,
    /// Content that goes ahead of all other.
    pub urgent: Option<u64>,
}

impl Upload {
    fn is_overdue(&self, now: Duration) -> bool {
        self.under_way.front().is_some_and(|(_, sent_at)| now.saturating_sub(*sent_at) > OVERDUE)
    }

    /// How much longer than the quickest the recent round trips took.
    fn measure(&mut self, round_trip: Duration) -> Duration {
        self.quickest = self.quickest.min(round_trip);
        self.recent.truncate(SAMPLES - 1);
        self.recent.push_front(round_trip);
        self.recent.iter().min().map_or(Duration::ZERO, |least| *least - self.quickest)
    }
}

impl Uploads {
    pub fn pull(&mut self, now: Duration, from: PeerId, content: u64, offset: usize) {
        let Some(upload) =
            self.queue.iter_mut().find(|upload| (upload.to, upload.content) == (from, content))
        else {
            return;
        };
        upload.pulled_at = now;
        while let Some((end, sent_at)) = upload.under_way.pop_front_if(|(end, _)| *end <= offset) {
            let queued_for = upload.measure(now.saturating_sub(sent_at));
            self.window.acknowledge(end - upload.acked, queued_for);
            upload.acked = end;
        }
    }

    /// Sends from `offset` on, whatever was sent before.
    pub fn restart(&mut self, now: Duration, to: PeerId, content: u64, bytes: Arc<[u8]>, offset: usize) {
        self.queue.retain(|upload| (upload.to, upload.content) != (to, content));
        if offset < bytes.len() && self.queue.iter().filter(|upload| upload.to == to).count() < MAX_PER_PEER {
            let (under_way, recent) = Default::default();
            let (acked, sent, pulled_at, quickest) = (offset, offset, now, Duration::MAX);
            self.queue.push_back(Upload {
                to,
                content,
                bytes,
                acked,
                sent,
                under_way,
                pulled_at,
                quickest,
                recent,
            });
        }
    }

    pub fn forget(&mut self, peer: PeerId) {
        self.queue.retain(|upload| upload.to != peer);
    }

    /// The next chunk that the window has room for.
    pub fn poll(
        &mut self,
        now: Duration,
        pace: Pace,
        is_relayed: impl Fn(PeerId) -> bool,
    ) -> Option<(PeerId, Frame)> {
        self.queue
            .retain(|upload| upload.acked < upload.bytes.len() && now < upload.pulled_at + FORGET_AFTER);
        if self.queue.is_empty() {
            // The line may be another by the next time.
            self.window = Window::default();
            return None;
        }
        self.window.pace = pace;
        let moving = self.queue.iter().filter(|upload| !upload.is_overdue(now));
        if moving.map(|upload| upload.sent - upload.acked).sum::<usize>() >= self.window.bytes() {
            return None;
        }
        let has_relay_credit = self.relay_paid_at < now + RELAY_BURST;
        let can_send = |upload: &Upload| {
            upload.sent < upload.bytes.len()
                && !upload.is_overdue(now)
                && (has_relay_credit || !is_relayed(upload.to))
        };
        let urgent =
            self.queue.iter().position(|upload| Some(upload.content) == self.urgent && can_send(upload));
        let next = urgent.or_else(|| self.queue.iter().position(can_send))?;
        let mut upload = self.queue.remove(next)?;
        let (to, offset, total) = (upload.to, upload.sent, upload.bytes.len());
        upload.sent = total.min(offset + self.window.chunk_bytes());
        upload.under_way.push_back((upload.sent, now));
        let bytes = upload.bytes[offset..upload.sent].to_vec();
        if is_relayed(to) {
            let cost = Duration::from_secs_f64(bytes.len() as f64 / RELAY_BYTES_PER_SECOND);
            self.relay_paid_at = self.relay_paid_at.max(now) + cost;
        }
        let chunk = Frame::Chunk { content: upload.content, offset, total, bytes };
        self.queue.push_back(upload);
        Some((to, chunk))
    }
}
