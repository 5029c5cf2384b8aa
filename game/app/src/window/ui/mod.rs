//! What every screen is drawn with: egui in the game's own look, and the widgets.

pub mod clearing;
pub mod fonts;
mod pass;
pub mod pictures;
pub mod theme;
#[cfg(not(target_arch = "wasm32"))]
mod typed_path;
pub mod widgets;

pub use pass::{DrawnWidgets, Egui, plugin};
