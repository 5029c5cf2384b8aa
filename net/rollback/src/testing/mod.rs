//! Whole rooms of any game in one process, in virtual time, on a network that fails on demand.
//!
//! [`Table`] stages one story at a time. [`faults`] draws stories from seeds. Both panic when a promise is broken.

pub mod faults;
mod network;
mod table;
mod witness;

pub use network::{Conditions, MemoryNetwork, Switch, Tamperer, Wires};
pub use table::{Machine, Scenario, Table};
pub use witness::Witness;
