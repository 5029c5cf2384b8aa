//! What the tests, benchmarks and fuzzers share: Antics on the in-memory network, worlds
//! and pilots for it, and drivers for the real programs.

// Nothing outside this package uses these.
#![allow(missing_docs)]

pub mod balance;
pub mod elevation;
pub mod faults;
pub mod fights;
pub mod gait;
pub mod golden;
pub mod hostile;
pub mod hostile_avatars;
pub mod hostile_maps;
pub mod party;
pub mod pilots;
pub mod smoothness;
pub mod system;
pub mod table;
pub mod targets;
pub mod tournament;
pub mod vrm;
pub mod worlds;
