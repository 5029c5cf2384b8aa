//! What the player and the game can read of the room.

use std::sync::Arc;

use super::Room;
use crate::role::Role;
use crate::{Charter, Identity, Millis, PeerId, PlayerId, Standing};

impl Room {
    pub fn me(&self) -> PlayerId {
        self.identity().id()
    }

    pub fn identity(&self) -> &Identity {
        self.peers.identity()
    }

    pub fn charter(&self) -> Option<&Charter> {
        self.charter.as_ref()
    }

    pub fn standing(&self) -> Standing {
        match (&self.role, &self.charter) {
            (Role::Closed(reason), _) => Standing::Closed(reason.clone()),
            (Role::Leaving { .. }, _) => Standing::Leaving,
            (Role::Joining { .. }, _) | (_, None) => Standing::Joining,
            (Role::Excluded { .. } | Role::Spectator { alone_since: Some(_) }, _) => {
                Standing::SetAside { cannot_reach: self.view().out_of_reach() }
            }
            (Role::Member(_) | Role::Spectator { .. }, Some(charter)) => {
                Standing::In { host: charter.host() }
            }
        }
    }

    /// Whether this player has the host's controls now.
    pub fn is_host(&self) -> bool {
        self.standing() == Standing::In { host: self.me() }
    }

    /// Whether this player opened the room or was handed it.
    pub fn is_owner(&self) -> bool {
        self.charter.as_ref().is_some_and(|charter| charter.owner == self.peers.own_key())
    }

    /// Whether the lobby is waiting for an owner who is reloading or in another tab.
    pub fn is_waiting_for_the_owner(&self) -> bool {
        self.charter.as_ref().is_some_and(|charter| self.absences.is_owner_awaited(&self.view(), charter))
    }

    pub fn is_spectator(&self) -> bool {
        self.profile.is_spectator
    }

    /// The charter's level, once it has arrived.
    pub fn level(&self) -> Option<&Arc<[u8]>> {
        self.held_level(self.charter.as_ref()?.level)
    }

    /// A level that another peer may ask for.
    pub fn held_level(&self, fingerprint: u64) -> Option<&Arc<[u8]>> {
        self.levels.get(fingerprint)
    }

    /// The fingerprint of a level that this peer needs, and the connections that can send it, best first.
    pub fn missing_level(&self) -> Option<(u64, Vec<PeerId>)> {
        let wanted = match self.role {
            Role::Joining { .. } | Role::Excluded { .. } => {
                self.peers.get(self.status.follows?)?.status.level?
            }
            Role::Member(_) | Role::Spectator { .. } => self.charter.as_ref()?.level,
            Role::Leaving { .. } | Role::Closed(_) => return None,
        };
        if self.levels.get(wanted).is_some() {
            return None;
        }
        let mut holders: Vec<_> =
            self.peers.heard(self.now).filter(|(_, peer)| peer.status.levels.contains(&wanted)).collect();
        holders.sort_by_key(|(id, _)| Some(*id) != self.status.follows);
        Some((wanted, holders.into_iter().map(|(_, peer)| peer.connection).collect()))
    }

    /// Everyone who is receiving a level, this peer included, with how much of it they have in percent.
    pub fn downloads(&self) -> Vec<(PlayerId, u8)> {
        let others = self.peers.heard(self.now).map(|(id, peer)| (id, &peer.status));
        let everyone = std::iter::once((self.me(), &self.status)).chain(others);
        everyone.filter_map(|(id, status)| Some((id, status.download_percent?))).collect()
    }

    pub fn name_of(&self, id: PlayerId) -> String {
        self.view().name_of(id)
    }

    pub fn ping_ms(&self, id: PlayerId) -> Option<Millis> {
        self.peers.get(id)?.ping_ms()
    }

    pub fn connection_of(&self, id: PlayerId) -> Option<PeerId> {
        self.peers.get(id).map(|peer| peer.connection)
    }

    pub fn is_ready(&self, id: PlayerId) -> bool {
        let Some(charter) = &self.charter else { return false };
        let theirs = self.peers.get(id).map(|peer| peer.status.ready_for);
        let ready_for = if id == self.me() { Some(self.profile.ready_for) } else { theirs };
        ready_for == Some(charter.epoch.matches + 1)
    }

    /// Whether they have said that they are away, in the lobby too.
    pub fn is_away(&self, id: PlayerId) -> bool {
        self.view().says(id, |status| status.is_away)
    }

    /// The player who sends the match to those who only watch it.
    pub fn feeder(&self) -> Option<PlayerId> {
        let charter = self.charter.as_ref().filter(|charter| charter.epoch.in_match)?;
        charter.players().map(|(_, id)| id).next()
    }
}
