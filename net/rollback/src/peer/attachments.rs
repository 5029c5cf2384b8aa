//! What players bring that the match never reads, such as avatars. Each peer pulls them from their
//! owners on the bulk channel, and nothing waits for one.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use antics_link::Transport;
use antics_room::{PlayerId, Room, RoomState, fingerprint};

/// A seat's attachment is replaced this often at most, so that nobody can keep the others downloading and decoding.
const CHANGE_EVERY: Duration = Duration::from_secs(2);

/// Bytes that a player shows to the room. They come from a peer, so check them before use.
#[derive(Clone, Debug)]
pub struct Attachment {
    fingerprint: u64,
    bytes: Arc<[u8]>,
}

impl Attachment {
    /// Clones share the bytes.
    pub fn new(bytes: impl Into<Arc<[u8]>>) -> Self {
        let bytes = bytes.into();
        Self { fingerprint: fingerprint(&bytes), bytes }
    }

    /// The first eight bytes of their SHA-256, in little-endian order.
    pub fn fingerprint(&self) -> u64 {
        self.fingerprint
    }

    /// As its owner gave them.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }
}

/// What another machine has announced for one of its seats.
struct Offer {
    owner: PlayerId,
    content: u64,
    fixed_until: Duration,
    /// Other bytes came than were announced, so it is not asked for again.
    is_false: bool,
}

pub(super) struct Attachments {
    limit: usize,
    /// By the index of a local player.
    own: BTreeMap<usize, Attachment>,
    /// By seat.
    offers: BTreeMap<usize, Offer>,
    received: BTreeMap<u64, Attachment>,
    fetching: Vec<u64>,
    /// If not, nothing is fetched.
    pub are_wanted: bool,
}

impl Attachments {
    pub fn new(limit: usize) -> Self {
        Self {
            limit,
            own: BTreeMap::new(),
            offers: BTreeMap::new(),
            received: BTreeMap::new(),
            fetching: Vec::new(),
            are_wanted: true,
        }
    }

    pub fn set_own(&mut self, room: &mut Room, index: usize, attachment: Option<Attachment>) {
        let attachment = attachment.filter(|attachment| attachment.bytes.len() <= self.limit);
        room.announce_attachment(index, attachment.as_ref().map(Attachment::fingerprint));
        match attachment {
            Some(attachment) => self.own.insert(index, attachment),
            None => self.own.remove(&index),
        };
    }

    /// What another peer may pull from this one.
    pub fn served(&self, room: &Room, content: u64) -> Option<Arc<[u8]>> {
        allowing(room)?;
        Some(self.own_with(content)?.bytes.clone())
    }

    /// The one that this peer holds for a seat.
    pub fn of_seat(&self, room: &Room, seat: usize) -> Option<&Attachment> {
        let player = allowing(room)?.holder_of(seat)?;
        if player.id == room.me() {
            return self.own.get(&player.local_in(seat)?.index);
        }
        self.held(self.offers.get(&seat).filter(|offer| offer.owner == player.id)?.content)
    }

    pub fn fetch(&mut self, now: Duration, room: &Room, transport: &mut Transport) {
        // An epoch may be waiting for the level, so it has the line to itself.
        if self.limit == 0 || room.missing_level().is_some() {
            return;
        }
        self.read_offers(now, room);
        self.received.retain(|content, _| self.offers.values().any(|offer| offer.content == *content));

        let missing = self.missing(room);
        for stale in self.fetching.iter().filter(|content| !missing.contains_key(content)) {
            transport.cancel(*stale);
        }
        self.fetching = missing.keys().copied().collect();
        for (content, owners) in missing {
            let holders: Vec<_> = owners.iter().filter_map(|&owner| room.connection_of(owner)).collect();
            if let Some(bytes) = transport.fetch(now, content, self.limit, &holders) {
                self.received.insert(content, Attachment { fingerprint: content, bytes: bytes.into() });
            } else if transport.mismatches(content) > owners.len() {
                let false_ones = self.offers.values_mut().filter(|offer| offer.content == content);
                false_ones.for_each(|offer| offer.is_false = true);
            }
        }
    }

    fn read_offers(&mut self, now: Duration, room: &Room) {
        let Some(state) = room.state() else { return };
        self.offers
            .retain(|&seat, offer| state.holder_of(seat).is_some_and(|player| player.id == offer.owner));
        for player in state.players.iter().filter(|player| player.id != room.me()) {
            // Someone who has dropped out keeps what they had, as they keep their seat.
            let Some(announced) = room.attachments_of(player.id) else { continue };
            for (seat, local) in player.seated() {
                let content = announced[local.index];
                let known = self.offers.get(&seat);
                let is_settled = known.is_some_and(|offer| now < offer.fixed_until);
                if is_settled || known.map(|offer| offer.content) == content {
                    continue;
                }
                let fixed_until = now + CHANGE_EVERY;
                match content {
                    Some(content) => self
                        .offers
                        .insert(seat, Offer { owner: player.id, content, fixed_until, is_false: false }),
                    None => self.offers.remove(&seat),
                };
            }
        }
    }

    /// What is still to be fetched, and who has it.
    fn missing(&self, room: &Room) -> BTreeMap<u64, Vec<PlayerId>> {
        let mut missing: BTreeMap<_, Vec<_>> = BTreeMap::new();
        if !self.are_wanted || allowing(room).is_none() {
            return missing;
        }
        for offer in
            self.offers.values().filter(|offer| !offer.is_false && self.held(offer.content).is_none())
        {
            missing.entry(offer.content).or_default().push(offer.owner);
        }
        missing
    }

    fn held(&self, content: u64) -> Option<&Attachment> {
        self.received.get(&content).or_else(|| self.own_with(content))
    }

    fn own_with(&self, content: u64) -> Option<&Attachment> {
        self.own.values().find(|own| own.fingerprint == content)
    }
}

/// The room's state, unless its host has turned attachments off.
fn allowing(room: &Room) -> Option<&RoomState> {
    room.state().filter(|state| !state.settings.bars_attachments)
}
