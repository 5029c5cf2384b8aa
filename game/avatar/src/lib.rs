//! Players' own characters. They are cosmetic, and nothing here writes to the simulation.
//!
//! The wearer's machine [bakes](bake) a VRM file into a small format of our own. Peers [decode](Avatar::decode)
//! only that, and never glTF. docs/avatars.md has the limits and the format.

mod bake;
mod error;
mod format;
mod limits;
// What only the game's own crates share.
#[doc(hidden)]
#[allow(missing_docs)]
pub mod model;
#[doc(hidden)]
#[allow(missing_docs)]
pub mod pose;
mod vrm;

pub use bake::{Baked, bake};
pub use error::AvatarError;
pub use limits::{MAX_BAKED_BYTES, MAX_FILE_BYTES};
pub use model::{Avatar, Terms};

/// The names of the characters that come with the game. Each is `assets/avatars/NAME.vrm`.
pub const SHIPPED: [&str; 2] = ["ladybird", "sprout"];

/// Bakes the file of this name. The wearer decodes it like anyone else, and so sees what they see.
#[doc(hidden)]
pub fn bake_to_wear(name: &str, file: &[u8]) -> Result<(Baked, Avatar), String> {
    let refuse = |error| format!("{name} cannot be worn: {error}");
    let baked = bake(file).map_err(refuse)?;
    let avatar = Avatar::decode(&baked.bytes).map_err(refuse)?;
    Ok((baked, avatar))
}

/// The VRM file of a shipped character, by its name in any case. A browser fetches it from the site instead.
#[cfg(not(target_arch = "wasm32"))]
pub fn shipped(name: &str) -> Option<&'static [u8]> {
    let files: [&[u8]; SHIPPED.len()] = [
        include_bytes!("../../../assets/avatars/ladybird.vrm"),
        include_bytes!("../../../assets/avatars/sprout.vrm"),
    ];
    Some(files[SHIPPED.iter().position(|shipped| shipped.eq_ignore_ascii_case(name))?])
}
