//! Content by fingerprint: pulled by whoever lacks it, paced by whoever sends it, and resumed from
//! any holder after any interruption.

mod download;
mod upload;
mod window;

pub(crate) use download::Download;
pub(crate) use upload::Uploads;
pub use window::Pace;
