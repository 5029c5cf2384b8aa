//! Baking, decoding and remembering an avatar, which each platform does its own way.

#[cfg(target_arch = "wasm32")]
mod browser;
#[cfg(not(target_arch = "wasm32"))]
mod native;

#[cfg(target_arch = "wasm32")]
pub use browser::{Baker, Decoder, recall, remember};
#[cfg(not(target_arch = "wasm32"))]
pub use native::{Baker, Decoder, recall, remember};
