//! Reading users' files: bounded in size, and in the encodings that editors save.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use encoding_rs::mem::decode_latin1;
use encoding_rs::{Encoding, UTF_8};

const MAX_TEXT_BYTES: u64 = 1 << 20;

/// What is wrong with a file, in words for the person who made it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct ContentError(pub(crate) String);

impl ContentError {
    pub(crate) fn of(reason: impl ToString) -> Self {
        Self(reason.to_string())
    }

    pub(crate) fn at(text: &str, offset: usize, reason: impl std::fmt::Display) -> Self {
        let line = text.bytes().take(offset).filter(|&byte| byte == b'\n').count() + 1;
        Self(format!("line {line}: {reason}"))
    }

    pub(crate) fn of_toml(text: &str, error: &toml::de::Error) -> Self {
        Self::at(text, error.span().map_or(0, |span| span.start), error.message())
    }

    pub(crate) fn in_file(self, path: &Path) -> Self {
        Self(format!("{}: {}", path.display(), self.0))
    }
}

/// Reads a whole file, or refuses it without reading more than `limit` bytes.
pub fn read_limited(path: &Path, limit: u64) -> Result<Vec<u8>, ContentError> {
    let too_large = || std::io::Error::other(format!("larger than the limit of {} MiB", limit >> 20));
    let read = || {
        let file = File::open(path)?;
        if file.metadata()?.len() > limit {
            return Err(too_large());
        }
        let mut bytes = Vec::new();
        // A pipe or a device has no length to check beforehand.
        file.take(limit + 1).read_to_end(&mut bytes)?;
        if bytes.len() as u64 > limit { Err(too_large()) } else { Ok(bytes) }
    };
    read().map_err(|error| ContentError::of(error).in_file(path))
}

/// Reads a text file of at most 1 MiB.
pub fn read_text(path: &Path) -> Result<String, ContentError> {
    read_limited(path, MAX_TEXT_BYTES).map(|bytes| decode_text(&bytes))
}

/// UTF-8, UTF-16 with a byte order mark, or else Latin-1; with any line ending.
pub fn decode_text(bytes: &[u8]) -> String {
    // No library's one call does both: each reads text with no mark as UTF-8 always, or never.
    let text = match Encoding::for_bom(bytes) {
        Some((utf16, _)) if utf16 != UTF_8 => utf16.decode(bytes.as_chunks::<2>().0.as_flattened()).0,
        _ => str::from_utf8(bytes).map_or_else(|_| decode_latin1(bytes), Into::into),
    };
    text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n")
}
