//! Cuts messages into chunks, because a data channel silently drops anything over 64 KiB.

const CHUNK_BYTES: usize = 16 * 1024;
/// The largest level fits.
const MAX_MESSAGE_BYTES: usize = 1 << 20;
const LAST: u8 = 0;
const MORE: u8 = 1;

pub(crate) fn chunks(message: &[u8]) -> impl Iterator<Item = Vec<u8>> {
    let count = message.len().div_ceil(CHUNK_BYTES);
    let framed = move |(index, chunk): (usize, &[u8])| {
        [&[if index + 1 == count { LAST } else { MORE }], chunk].concat()
    };
    message.chunks(CHUNK_BYTES).enumerate().map(framed)
}

#[derive(Default)]
pub(crate) struct Assembler {
    bytes: Vec<u8>,
    is_oversized: bool,
}

impl Assembler {
    /// The message, if this chunk completes one within the size limit.
    pub fn push(&mut self, chunk: &[u8]) -> Option<Vec<u8>> {
        let (&mark, bytes) = chunk.split_first()?;
        self.is_oversized |= self.bytes.len() + bytes.len() > MAX_MESSAGE_BYTES;
        if !self.is_oversized {
            self.bytes.extend_from_slice(bytes);
        }
        if mark == MORE {
            return None;
        }
        let done = std::mem::take(self);
        (!done.is_oversized).then_some(done.bytes)
    }
}
