//! From what is shown to what is heard.

pub mod director;
mod drones;
mod events;
mod progress;
mod reading;
pub mod scene;
