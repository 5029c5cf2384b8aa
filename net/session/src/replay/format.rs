//! The bytes of a replay. Stored files depend on every line here: change none without a new format.

use antics_sim::{Input, SEATS, checksum};
use serde::{Deserialize, Serialize};

use super::track::Sample;

pub(super) const MAGIC: &[u8; 8] = b"ANTICSRP";
pub(super) const FORMAT: u16 = 1;
pub const MAX_FILE_BYTES: u64 = 64 << 20;
/// The largest level fits.
pub(super) const MAX_RECORD_BYTES: usize = 1 << 20;
/// A crash loses at most this many ticks.
pub(super) const RUN_TICKS: usize = 120;

#[derive(Serialize, Deserialize)]
pub(super) enum Record {
    /// The tuning is `section.key` and the bits of the value, so that it outlives its struct.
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

impl Record {
    /// Its length, its checksum, and itself deflated.
    pub fn write(&self, file: &mut Vec<u8>) {
        let plain = postcard::to_allocvec(self).expect("plain data always encodes");
        let packed = miniz_oxide::deflate::compress_to_vec(&plain, 6);
        file.extend((packed.len() as u32).to_le_bytes());
        file.extend((checksum(&packed) as u32).to_le_bytes());
        file.extend(packed);
    }

    /// The record, its size unpacked, and the rest of the file. `None` if it is cut short or damaged.
    pub fn read(file: &[u8]) -> Option<(Self, usize, &[u8])> {
        let (length, file) = file.split_first_chunk()?;
        let (sum, file) = file.split_first_chunk()?;
        let (packed, rest) = file.split_at_checked(u32::from_le_bytes(*length) as usize)?;
        if checksum(packed) as u32 != u32::from_le_bytes(*sum) {
            return None;
        }
        let plain = miniz_oxide::inflate::decompress_to_vec_with_limit(packed, MAX_RECORD_BYTES).ok()?;
        Some((postcard::from_bytes(&plain).ok()?, plain.len(), rest))
    }
}

const TICK_BYTES: usize = SEATS * size_of::<Input>();

/// Each byte of each seat through time, less its value a tick before: mostly zeros, which deflate well.
pub(super) fn pack_inputs(ticks: &[[Input; SEATS]]) -> Vec<u8> {
    let column = |byte: usize| {
        let values = ticks.iter().map(move |tick| tick[byte / 8].0[byte % 8]);
        values.scan(0, |before, value: u8| Some(value.wrapping_sub(std::mem::replace(before, value))))
    };
    (0..TICK_BYTES).flat_map(column).collect()
}

pub(super) fn unpack_inputs(bytes: &[u8]) -> Option<Vec<[Input; SEATS]>> {
    let count = bytes.len() / TICK_BYTES;
    if !(1..=RUN_TICKS).contains(&count) || count * TICK_BYTES != bytes.len() {
        return None;
    }
    let mut ticks = vec![[Input::default(); SEATS]; count];
    for (byte, column) in bytes.chunks(count).enumerate() {
        let mut value = 0u8;
        for (tick, step) in ticks.iter_mut().zip(column) {
            value = value.wrapping_add(*step);
            tick[byte / 8].0[byte % 8] = value;
        }
    }
    Some(ticks)
}
