mod replays;
pub(super) mod seats;
mod setup;
mod stores;

pub(crate) use replays::ReplayWriter;
pub use replays::{REPLAYS_KEPT, list_replays, read_replay, store_replays_with};
pub use seats::release_seats;
pub(crate) use setup::SetupMemory;
