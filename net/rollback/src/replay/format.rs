//! The bytes of a replay. Stored files depend on every line here: change none without a new format.

use antics_room::SEATS;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::encoding::encode;
use crate::{Game, checksum};

pub(super) const FORMAT: u16 = 1;
/// A larger replay is refused.
pub const MAX_FILE_BYTES: u64 = 64 << 20;
/// The largest level fits, with its tuning.
const MAX_RECORD_BYTES: usize = crate::MAX_LEVEL_BYTES + (1 << 16);
/// A crash loses at most this many ticks.
pub(super) const RUN_TICKS: usize = 120;

/// What a game's replays begin with.
pub(super) fn magic<G: Game>() -> Vec<u8> {
    format!("{}RP", G::NAME.to_ascii_uppercase()).into_bytes()
}

#[derive(Serialize, Deserialize)]
pub(super) enum Record<Sample> {
    /// The tuning is by name, so that it outlives the struct that the game reads it into.
    Setup {
        rules: u32,
        level: Vec<u8>,
        tuning: Vec<(String, i64)>,
    },
    /// A state to go on from. `is_jump` unless the ticks before lead exactly to it.
    Key {
        position: u32,
        is_jump: bool,
        state: Vec<u8>,
        /// Those past the game's seats are empty.
        names: Box<[String; SEATS]>,
        sample: Sample,
    },
    /// Consecutive ticks: their inputs, the checksum after the last, and poses along the way.
    Run {
        inputs: Vec<u8>,
        checksum: u64,
        samples: Vec<(u8, Sample)>,
    },
    End,
}

impl<Sample: Serialize + DeserializeOwned> Record<Sample> {
    /// Its length, its checksum, and itself deflated.
    pub fn write(&self, file: &mut Vec<u8>) {
        let plain = encode(self);
        let packed = miniz_oxide::deflate::compress_to_vec(&plain, 6);
        file.extend((packed.len() as u32).to_le_bytes());
        file.extend((checksum(&packed) as u32).to_le_bytes());
        file.extend(packed);
    }

    /// The record, its size unpacked, and the rest of the file. `None` if it is cut short or damaged.
    pub fn read(file: &[u8]) -> Option<(Self, usize, &[u8])> {
        let (packed, rest) = split_record(file)?;
        let (record, size) = Self::unpack(packed)?;
        Some((record, size, rest))
    }

    /// With its size unpacked.
    pub fn unpack(packed: &[u8]) -> Option<(Self, usize)> {
        let plain = miniz_oxide::inflate::decompress_to_vec_with_limit(packed, MAX_RECORD_BYTES).ok()?;
        Some((postcard::from_bytes(&plain).ok()?, plain.len()))
    }
}

/// The first record, still deflated, and the rest of the file. `None` if it is cut short or damaged.
pub(super) fn split_record(file: &[u8]) -> Option<(&[u8], &[u8])> {
    let (length, file) = file.split_first_chunk()?;
    let (sum, file) = file.split_first_chunk()?;
    let (packed, rest) = file.split_at_checked(u32::from_le_bytes(*length) as usize)?;
    (checksum(&packed) as u32 == u32::from_le_bytes(*sum)).then_some((packed, rest))
}

/// Each byte of each seat through time, less its value a tick before: mostly zeros, which deflate well.
///
/// `inputs` is tick after tick, with one for each of the game's seats.
pub(super) fn pack_inputs<G: Game>(inputs: &[G::Input]) -> Vec<u8> {
    let bytes: &[u8] = bytemuck::cast_slice(inputs);
    let tick_bytes = G::SEATS * size_of::<G::Input>();
    let column = |byte: usize| {
        let values = bytes.iter().skip(byte).step_by(tick_bytes);
        values.scan(0, |before, &value| Some(value.wrapping_sub(std::mem::replace(before, value))))
    };
    (0..tick_bytes).flat_map(column).collect()
}

pub(super) fn unpack_inputs<G: Game>(packed: &[u8]) -> Option<Vec<G::Input>> {
    let tick_bytes = G::SEATS * size_of::<G::Input>();
    let ticks = packed.len() / tick_bytes;
    if !(1..=RUN_TICKS).contains(&ticks) || ticks * tick_bytes != packed.len() {
        return None;
    }
    let mut inputs = vec![bytemuck::Zeroable::zeroed(); ticks * G::SEATS];
    let bytes: &mut [u8] = bytemuck::cast_slice_mut(&mut inputs);
    for (byte, column) in packed.chunks(ticks).enumerate() {
        let mut value = 0u8;
        for (tick, step) in column.iter().enumerate() {
            value = value.wrapping_add(*step);
            bytes[tick * tick_bytes + byte] = value;
        }
    }
    Some(inputs)
}
