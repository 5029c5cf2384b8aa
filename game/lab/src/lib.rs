//! The netcode lab: two real peers on the in-memory network, in a time that can be slowed and stopped.
//!
//! Nothing here draws. The window shows what each [`Machine`] has seen, and turns the [`Dials`].
#![doc(hidden)]

mod dials;
mod experiments;
mod lab;
mod machine;
mod partner;
mod trace;

pub use dials::Dials;
pub use experiments::{EXPERIMENTS, Experiment};
pub use lab::{BOT, Lab, YOU};
pub use machine::{Machine, Sighting};
pub use trace::{Event, Guess, Moment, Readings, Trace};
