//! The first release's names. A reader can skip this file.

pub use crate::interpolator::Interpolator as Cast;
