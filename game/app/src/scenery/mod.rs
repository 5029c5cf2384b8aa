//! What a map looks like, for the view, the screens and map previews alike. The rules know none of it.

mod land;
mod noise;
mod overhead;
mod paint;
mod palette;
mod place;
mod plan;

#[cfg(feature = "window")]
pub use noise::noise;
pub use plan::plan;
#[cfg(feature = "window")]
pub use {
    land::woodland,
    overhead::overhead,
    paint::Spot,
    palette::Palette,
    place::{Place, Scenery},
};
