//! Replays: written as a match goes, and readable long after the rules that made them have changed.
//! docs/replays.md describes the file.

mod compare;
mod format;
mod outline;
mod player;
mod read;
mod record;
mod seek;
mod track;

pub use format::MAX_FILE_BYTES;
pub use outline::{Condition, Outline};
pub use player::ReplayPlayer;
pub use read::{Replay, ReplayError};
pub use record::Recorder;
pub use seek::{Cursor, Verdict};
pub use track::{Between, Track};
