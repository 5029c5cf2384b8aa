//! Makes VRM files: the shipped characters, and others with the traits that real files have.
//!
//! A [`Model`] faces +Z with its left at +X, as in VRM 1.0, and is turned when it is written as 0.x.

mod doll;
mod export;
mod file;
mod ladybird;
mod model;
mod painting;
mod piece;
mod sprout;
mod version_one;
mod version_zero;
mod write;

pub use doll::doll;
pub use export::{different_exports, export};
pub use file::File;
pub use ladybird::ladybird;
pub use model::{Build, Chain, Look, Model};
pub use painting::{paint, rgb};
pub use piece::Piece;
pub use sprout::sprout;
pub use write::{Layout, Version};

/// Each shipped character's name and file.
pub fn shipped() -> [(&'static str, Vec<u8>); 2] {
    [
        ("ladybird", ladybird(1.0).file(Version::One).to_bytes()),
        ("sprout", sprout().file(Version::Zero).to_bytes()),
    ]
}
