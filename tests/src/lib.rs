//! What the tests, benchmarks and fuzzers share: an in-memory network in virtual time, a table
//! of real clients on it, a seeded fault simulator, and drivers for the real programs.

pub mod balance;
pub mod faults;
pub mod golden;
pub mod hostile;
pub mod network;
pub mod pilots;
pub mod smoothness;
pub mod system;
pub mod table;
pub mod witness;
pub mod worlds;
