//! Canonical bytes: the same on wasm32 as on x86-64, which a derived `Hash` is not.

use std::hash::Hasher;

use antics_room::{RoomState, Setup};
use bytemuck::Zeroable;
use fnv::FnvHasher;
use serde::Serialize;

use crate::{Game, MAX_STATE_BYTES};

/// Everyone's input for one tick. Those past the game's seats stay zero.
pub(crate) type Inputs<G> = [<G as Game>::Input; antics_room::SEATS];

/// Over six months of play, and far from overflowing a GGRS frame number.
pub(crate) const MAX_TICK: u32 = 1 << 30;

const UNENCODABLE: &str = "postcard cannot encode this type; serde's `flatten` is one cause";

pub(crate) fn encode(value: &impl Serialize) -> Vec<u8> {
    postcard::to_allocvec(value).expect(UNENCODABLE)
}

/// FNV-1a over the value's postcard encoding. Peers compare their states by it.
pub fn checksum(value: &impl Serialize) -> u64 {
    struct Hashing(FnvHasher);

    impl Extend<u8> for Hashing {
        fn extend<Bytes: IntoIterator<Item = u8>>(&mut self, bytes: Bytes) {
            bytes.into_iter().for_each(|byte| self.0.write_u8(byte));
        }
    }

    postcard::to_extend(value, Hashing(FnvHasher::default())).expect(UNENCODABLE).0.finish()
}

/// A checksum as it is printed everywhere.
pub fn hex(checksum: u64) -> String {
    format!("{checksum:016x}")
}

pub(crate) fn decode_state<G: Game>(world: &G::World, bytes: &[u8]) -> Result<G::State, String> {
    if bytes.len() > MAX_STATE_BYTES {
        return Err(format!(
            "the game state takes {} bytes, and the limit is {MAX_STATE_BYTES}",
            bytes.len()
        ));
    }
    let state = G::decode(bytes).ok_or("the game state is damaged")?;
    G::check(world, &state).map(|()| state)
}

pub(crate) fn encode_inputs<G: Game>(inputs: &Inputs<G>) -> Vec<u8> {
    bytemuck::cast_slice(&inputs[..G::SEATS]).to_vec()
}

pub(crate) fn decode_inputs<G: Game>(bytes: &[u8]) -> Option<Inputs<G>> {
    let mut inputs = Inputs::<G>::zeroed();
    let target: &mut [u8] = bytemuck::cast_slice_mut(&mut inputs[..G::SEATS]);
    if target.len() != bytes.len() {
        return None;
    }
    target.copy_from_slice(bytes);
    Some(inputs)
}

/// What a host opens a room with. Change its [`Setup::settings`] for bots or a lock.
pub fn setup<G: Game>(level: Vec<u8>, settings: &G::Settings) -> Setup {
    let mut setup = Setup::default();
    setup.level = level;
    setup.game_settings = encode(settings);
    setup
}

/// The host's choices for the game. Bytes that do not decode give the defaults, on every peer alike.
pub fn settings_of<G: Game>(room: &RoomState) -> G::Settings {
    postcard::from_bytes(&room.game_settings).unwrap_or_default()
}
