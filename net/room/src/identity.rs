use std::fmt;

use ed25519_dalek::{Signature, Signer, SigningKey, VerifyingKey};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use uuid::Uuid;

use crate::PeerId;

/// Names may repeat, so this is what identifies a player. Never 0, which marks the host's bots.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct PlayerId(pub u64);

impl fmt::Display for PlayerId {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{:016x}", self.0)
    }
}

/// The public half of a token. Every member holds it, so any of them can check a claim to a seat.
pub(crate) type Key = [u8; 32];
pub(crate) type Proof = [[u8; 32]; 2];

/// A player's id and secret token. Whoever holds it can reclaim the player's seat.
///
/// The token is an Ed25519 key and never leaves this machine: a token that was shown to the
/// room once could be replayed by anyone in it.
#[derive(Clone, Serialize, Deserialize)]
pub struct Identity {
    uuid: Uuid,
    token: Uuid,
}

impl Identity {
    /// A new player, from the system's randomness.
    pub fn random() -> Self {
        Self::from_parts(Uuid::new_v4(), Uuid::new_v4())
    }

    /// For tests that need the same player on every run.
    pub fn from_parts(uuid: Uuid, token: Uuid) -> Self {
        Self { uuid, token }
    }

    /// What others know this player by.
    pub fn id(&self) -> PlayerId {
        let (high, low) = self.uuid.as_u64_pair();
        PlayerId((high ^ low).max(1))
    }

    /// Another id for the same token, after a collision.
    pub(crate) fn redraw(&mut self) {
        let digest = self.derive(self.uuid.as_bytes());
        self.uuid = Uuid::from_bytes(std::array::from_fn(|index| digest[index]));
    }

    /// Bytes that only this player can predict.
    pub(crate) fn derive(&self, purpose: &[u8]) -> [u8; 32] {
        Sha256::new().chain_update(self.token).chain_update(purpose).finalize().into()
    }

    pub(crate) fn key(&self) -> Key {
        self.signing_key().verifying_key().to_bytes()
    }

    /// Good for this one connection only.
    pub(crate) fn prove(&self, from: PeerId, to: PeerId) -> Proof {
        let signature = self.signing_key().sign(&statement(self.id(), from, to));
        [*signature.r_bytes(), *signature.s_bytes()]
    }

    fn signing_key(&self) -> SigningKey {
        SigningKey::from_bytes(&self.derive(b"key"))
    }
}

pub(crate) fn is_proven(id: PlayerId, key: &Key, [r, s]: Proof, from: PeerId, to: PeerId) -> bool {
    let check =
        |key: VerifyingKey| key.verify_strict(&statement(id, from, to), &Signature::from_components(r, s));
    id.0 != 0 && VerifyingKey::from_bytes(key).and_then(check).is_ok()
}

fn statement(id: PlayerId, from: PeerId, to: PeerId) -> Vec<u8> {
    [&id.0.to_le_bytes()[..], from.as_bytes(), to.as_bytes()].concat()
}

/// Names a blob, such as a level.
pub fn fingerprint(bytes: &[u8]) -> u64 {
    let digest = Sha256::digest(bytes);
    u64::from_le_bytes(std::array::from_fn(|index| digest[index]))
}
