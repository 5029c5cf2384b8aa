//! What every screen is drawn with: egui in the game's own look, and the widgets.

mod bidi;
pub mod cards;
pub mod clearing;
pub mod field;
mod fonts;
#[cfg(target_arch = "wasm32")]
pub mod gestures;
pub mod key_pictures;
mod keyboard;
pub mod navigation;
pub mod notes;
pub mod pane;
mod pass;
pub mod pictures;
pub mod text;
pub mod theme;
#[cfg(not(target_arch = "wasm32"))]
mod typed_path;
pub mod widgets;

pub use pass::{Egui, plugin};
