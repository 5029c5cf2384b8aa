//! What each seat is seen to wear. Received avatars stay in memory only, and only while they are worn.

use std::collections::{BTreeMap, BTreeSet};

use antics_rollback::{Attachment, Snapshot};
use antics_room::PlayerId;
use antics_session::Party;
use antics_sim::SEATS;
use bevy::prelude::*;

use super::platform::Decoder;
use crate::avatar_file::Outfit;
use crate::window::settings::Settings;

#[derive(Resource, Default)]
pub struct SeatAvatars {
    /// By fingerprint. None for one that is bad, so that it is not decoded again.
    decoded: BTreeMap<u64, Option<Outfit>>,
    decoder: Decoder,
    decoding: Option<Attachment>,
    held: [Option<Outfit>; SEATS],
    is_hidden: [bool; SEATS],
    hidden_players: BTreeSet<PlayerId>,
}

impl SeatAvatars {
    /// Hidden or not.
    pub fn held(&self, seat: usize) -> Option<&Outfit> {
        self.held[seat].as_ref()
    }

    /// `None` for an ant.
    pub fn shown(&self, seat: usize) -> Option<&Outfit> {
        self.held(seat).filter(|_| !self.is_hidden[seat])
    }

    /// It holds whatever they change into.
    pub fn toggle_hidden(&mut self, player: PlayerId) {
        if !self.hidden_players.remove(&player) {
            self.hidden_players.insert(player);
        }
    }

    /// `own` need no decoding.
    pub(super) fn update(
        &mut self,
        snapshot: Option<&Snapshot<Party>>,
        own: &[Option<Outfit>],
        settings: &Settings,
    ) {
        let Some((snapshot, room)) = snapshot.and_then(|snapshot| Some((snapshot, snapshot.room.as_ref()?)))
        else {
            self.decoded.clear();
            self.held = default();
            return;
        };
        self.decoded
            .extend(own.iter().flatten().map(|own| (own.attachment.fingerprint(), Some(own.clone()))));
        self.decode_next(&snapshot.attachments);
        for (seat, attachment) in snapshot.attachments.iter().enumerate() {
            let owner = room.holder_of(seat).map(|player| player.id).filter(|&id| id != snapshot.me);
            let decoded =
                attachment.as_ref().and_then(|attachment| self.decoded.get(&attachment.fingerprint()));
            self.held[seat] =
                decoded.cloned().flatten().filter(|_| owner.is_none() || !settings.hide_avatars);
            self.is_hidden[seat] = owner.is_some_and(|id| self.hidden_players.contains(&id));
        }
    }

    fn decode_next(&mut self, attachments: &[Option<Attachment>]) {
        if let Some(outcome) = self.decoder.poll()
            && let Some(attachment) = self.decoding.take()
        {
            let outcome = outcome
                .inspect_err(|reason| warn!("A player stays an ant, since their avatar is bad: {reason}."));
            let fingerprint = attachment.fingerprint();
            self.decoded
                .insert(fingerprint, outcome.ok().map(|avatar| Outfit { attachment, avatar: avatar.into() }));
        }
        let worn = || attachments.iter().flatten();
        self.decoded
            .retain(|fingerprint, _| worn().any(|attachment| attachment.fingerprint() == *fingerprint));
        if self.decoding.is_none()
            && let Some(next) =
                worn().find(|attachment| !self.decoded.contains_key(&attachment.fingerprint()))
        {
            self.decoder.start(next.clone());
            self.decoding = Some(next.clone());
        }
    }
}
