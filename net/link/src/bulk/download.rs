//! Pulling one piece of content.

use std::time::Duration;

use antics_room::{PeerId, fingerprint};

use crate::frame::Frame;

/// With no progress for this long, it asks again: of the same holder once, and then of the next.
const PATIENCE: Duration = Duration::from_millis(1500);
const TRIES_PER_HOLDER: usize = 2;

pub(crate) struct Download {
    content: u64,
    limit: usize,
    bytes: Vec<u8>,
    /// `None` until the first chunk.
    total: Option<usize>,
    source: Option<PeerId>,
    ask_at: Duration,
    fruitless_tries: usize,
    /// The offset at which a gap was last reported. The rest of what was under way shows the same gap.
    reported_gap: Option<usize>,
    /// How often it has come whole, and been something else.
    pub mismatches: usize,
}

impl Download {
    pub fn new(content: u64, limit: usize) -> Self {
        Self {
            content,
            limit,
            bytes: Vec::new(),
            // No chunk would ever come of nothing.
            total: (content == fingerprint(&[])).then_some(0),
            source: None,
            ask_at: Duration::ZERO,
            fruitless_tries: 0,
            reported_gap: None,
            mismatches: 0,
        }
    }

    /// The bytes received, and in all.
    pub fn progress(&self) -> Option<(usize, usize)> {
        Some((self.bytes.len(), self.total?))
    }

    fn pull(&self, restarts: bool) -> Frame {
        Frame::Pull { content: self.content, offset: self.bytes.len(), restarts }
    }

    /// A request, if it is time for one. `holders` is best first.
    pub fn ask(&mut self, now: Duration, holders: &[PeerId]) -> Option<(PeerId, Frame)> {
        let place = holders.iter().position(|holder| Some(*holder) == self.source);
        if place.is_some() && now < self.ask_at {
            return None;
        }
        self.fruitless_tries += 1;
        let next = match place {
            Some(place) if self.fruitless_tries < TRIES_PER_HOLDER => place,
            _ => {
                self.fruitless_tries = 0;
                place.map_or(0, |place| (place + 1) % holders.len())
            }
        };
        self.source = holders.get(next).copied();
        self.ask_at = now + PATIENCE;
        Some((self.source?, self.pull(true)))
    }

    /// Takes what is new in a chunk, and returns the answer to it.
    pub fn receive(
        &mut self,
        now: Duration,
        from: PeerId,
        offset: usize,
        total: usize,
        chunk: &[u8],
    ) -> Option<Frame> {
        if Some(from) != self.source || total > self.limit || offset.saturating_add(chunk.len()) > total {
            return None;
        }
        let Some(known) = self.bytes.len().checked_sub(offset) else {
            let is_news = self.reported_gap.replace(self.bytes.len()) != Some(self.bytes.len());
            return is_news.then(|| self.pull(true));
        };
        if known < chunk.len() {
            self.bytes.extend_from_slice(&chunk[known..]);
            self.total = Some(total);
            self.ask_at = now + PATIENCE;
            self.fruitless_tries = 0;
        }
        Some(self.pull(false))
    }

    /// The content, once it is whole. If it is not what was asked for, the download starts afresh.
    pub fn finish(&mut self) -> Option<Vec<u8>> {
        self.total.take_if(|total| self.bytes.len() >= *total)?;
        let bytes = std::mem::take(&mut self.bytes);
        self.fruitless_tries = TRIES_PER_HOLDER;
        let is_right = fingerprint(&bytes) == self.content;
        self.mismatches += usize::from(!is_right);
        is_right.then_some(bytes)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wrong_or_oversized_content_is_never_handed_over_and_the_next_holder_is_asked() {
        let (holders, now) = ([1, 2].map(PeerId::from_u128), Duration::ZERO);
        let mut download = Download::new(fingerprint(b"true"), 4);
        assert_eq!(download.ask(now, &holders).unwrap().0, holders[0]);
        assert_eq!(download.receive(now, holders[0], 0, 5, b"large"), None);
        download.receive(now, holders[0], 0, 4, b"fake");
        assert_eq!(download.finish(), None);

        assert_eq!(download.ask(PATIENCE, &holders).unwrap().0, holders[1]);
        download.receive(now, holders[1], 0, 4, b"tr");
        download.receive(now, holders[1], 1, 4, b"rue");
        assert_eq!(download.finish().as_deref(), Some(&b"true"[..]));
    }
}
