//! Replays: written as a match goes, and readable long after the rules that made them have changed.
//! docs/replays.md describes the file.

mod compare;
mod format;
mod playback;
mod read;
mod record;
mod track;

pub use format::MAX_FILE_BYTES;
pub use playback::{Cursor, Divergence, Verdict};
pub use read::{Replay, ReplayError};
pub use record::Recorder;
