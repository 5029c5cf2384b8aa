//! One connection's messages, numbered and acknowledged above the path.
//!
//! Each path is reliable by itself, so nothing is sent twice until there is cause: a change of path,
//! a gap that the other end reports, or a long wait.

use std::collections::{BTreeMap, VecDeque};
use std::time::Duration;

use crate::frame::Frame;

/// Longer than the room's heartbeat, so that an acknowledgement seldom needs a packet of its own.
const ACK_DELAY: Duration = Duration::from_millis(600);
const RESEND_AFTER: Duration = Duration::from_millis(1500);
/// A gap is reported at once, and then this often.
const GAP_REPORT_EVERY: Duration = Duration::from_millis(300);
/// In each direction. Hours of a silent peer's heartbeats fit, and so does the room's largest message.
const MAX_HELD_BYTES: usize = 4 << 20;
/// What a message counts as at the least, so that the limit bounds their number too.
const MIN_MESSAGE_COST: usize = 64;

#[derive(Default)]
pub(crate) struct Stream {
    /// Oldest first. The first has the number after `acked`.
    unacked: VecDeque<Vec<u8>>,
    unacked_bytes: usize,
    acked: u64,
    resend_at: Duration,

    delivered: u64,
    /// Those that came ahead of a gap.
    early: BTreeMap<u64, Vec<u8>>,
    early_bytes: usize,
    ack_at: Option<Duration>,
    next_gap_report: Duration,
}

fn cost(bytes: &[u8]) -> usize {
    bytes.len().max(MIN_MESSAGE_COST)
}

impl Stream {
    /// The other end has long stopped acknowledging.
    pub fn is_overflowing(&self) -> bool {
        self.unacked_bytes > MAX_HELD_BYTES
    }

    pub fn has_received(&self) -> bool {
        self.delivered > 0
    }

    pub fn into_unacked(self) -> VecDeque<Vec<u8>> {
        self.unacked
    }

    pub fn send(&mut self, now: Duration, bytes: Vec<u8>) -> Frame {
        if self.unacked.is_empty() {
            self.resend_at = now + RESEND_AFTER;
        }
        self.unacked_bytes += cost(&bytes);
        self.unacked.push_back(bytes);
        self.frame_of(self.unacked.len() - 1)
    }

    fn frame_of(&mut self, index: usize) -> Frame {
        if self.early.is_empty() {
            self.ack_at = None;
        }
        let (number, bytes) = (self.acked + 1 + index as u64, self.unacked[index].clone());
        Frame::Message { number, expected: self.delivered + 1, bytes }
    }

    /// The unacknowledged messages before the one with this number, to send again.
    pub fn resend_before(&mut self, now: Duration, end: u64) -> Vec<Frame> {
        let count = end.saturating_sub(self.acked + 1).min(self.unacked.len() as u64);
        if count > 0 {
            self.resend_at = now + RESEND_AFTER;
        }
        (0..count as usize).map(|index| self.frame_of(index)).collect()
    }

    pub fn acknowledge(&mut self, now: Duration, expected: u64) {
        while self.acked + 1 < expected
            && let Some(bytes) = self.unacked.pop_front()
        {
            self.unacked_bytes -= cost(&bytes);
            self.acked += 1;
            self.resend_at = now + RESEND_AFTER;
        }
    }

    /// The messages that this one makes deliverable, in order.
    pub fn receive(&mut self, now: Duration, number: u64, bytes: Vec<u8>) -> Vec<Vec<u8>> {
        let mut ready = Vec::new();
        if number == self.delivered + 1 {
            ready.push(bytes);
            self.delivered += 1;
            while let Some(next) = self.early.remove(&(self.delivered + 1)) {
                self.early_bytes -= cost(&next);
                ready.push(next);
                self.delivered += 1;
            }
        } else if number > self.delivered
            && self.early_bytes < MAX_HELD_BYTES
            && !self.early.contains_key(&number)
        {
            self.early_bytes += cost(&bytes);
            self.early.insert(number, bytes);
        }
        let is_in_order = !ready.is_empty() && self.early.is_empty();
        let due = if is_in_order { now + ACK_DELAY } else { self.next_gap_report };
        self.ack_at = Some(self.ack_at.map_or(due, |earlier| earlier.min(due)));
        ready
    }

    /// What the time alone calls for.
    pub fn poll(&mut self, now: Duration) -> Vec<Frame> {
        // One is enough to draw an answer from a peer that is there, and costs little if it is not.
        let mut frames =
            if now >= self.resend_at { self.resend_before(now, self.acked + 2) } else { Vec::new() };
        if self.ack_at.take_if(|due| now >= *due).is_some() {
            let expected = self.delivered + 1;
            frames.push(Frame::Ack {
                expected,
                gap_end: self.early.keys().next().copied().unwrap_or(expected),
            });
            self.next_gap_report = now + GAP_REPORT_EVERY;
        }
        frames
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Frames under way in one direction, each with when it arrives.
    type Flight = Vec<(Duration, Frame)>;

    fn take(stream: &mut Stream, now: Duration, flight: &mut Flight, heard: &mut Vec<Vec<u8>>) -> Vec<Frame> {
        let mut replies = Vec::new();
        for (_, frame) in flight.extract_if(.., |(at, _)| *at <= now) {
            match frame {
                Frame::Message { number, expected, bytes } => {
                    stream.acknowledge(now, expected);
                    heard.extend(stream.receive(now, number, bytes));
                }
                Frame::Ack { expected, gap_end } => {
                    stream.acknowledge(now, expected);
                    replies.extend(stream.resend_before(now, gap_end));
                }
                _ => unreachable!(),
            }
        }
        replies.extend(stream.poll(now));
        replies
    }

    #[test]
    fn whatever_the_path_loses_doubles_or_reorders_every_message_arrives_once_and_in_order() {
        for seed in 0..50 {
            let mut rng = fastrand::Rng::with_seed(seed);
            let (mut streams, mut flights, mut heard): ([Stream; 2], [Flight; 2], [Vec<_>; 2]) =
                Default::default();
            for step in 0..6000u32 {
                let now = Duration::from_millis(20) * step;
                for end in 0..2 {
                    let mut frames = take(&mut streams[end], now, &mut flights[end], &mut heard[end]);
                    frames.extend((step < 200).then(|| streams[end].send(now, vec![step as u8])));
                    for packet in frames.iter().map(Frame::encode) {
                        for _ in 0..[0, 1, 1, 1, 2][rng.usize(..5)] {
                            let at = now + Duration::from_millis(rng.u64(..300));
                            flights[1 - end].push((at, Frame::decode(packet.clone()).unwrap()));
                        }
                    }
                }
            }
            let sent: Vec<_> = (0..200).map(|number| vec![number]).collect();
            assert_eq!(heard, [sent.clone(), sent], "seed {seed}");
            assert!(streams.iter().all(|stream| stream.unacked_bytes == 0 && stream.early_bytes == 0));
        }
    }
}
