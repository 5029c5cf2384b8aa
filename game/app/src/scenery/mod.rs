//! What a map looks like, for the view, the screens and map previews alike. The rules know none of it.

mod noise;
mod overhead;
mod paint;
mod palette;
mod place;

#[cfg(feature = "window")]
pub use noise::noise;
pub use overhead::overhead;
#[cfg(feature = "window")]
pub use {
    paint::Spot,
    palette::Palette,
    place::{Place, Scenery},
};
