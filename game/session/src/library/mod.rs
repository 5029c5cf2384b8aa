//! What the replay library shows of a recording, and natively the folder that holds them.

#[cfg(not(target_arch = "wasm32"))]
mod folder;
mod highlights;
mod summary;

#[cfg(not(target_arch = "wasm32"))]
pub use folder::Folder;
pub use highlights::{Highlight, HighlightKind, HighlightSearch};
use serde::Deserialize;
pub use summary::{Player, Summary};

/// How many are shown at a time. Only those are read.
pub const PAGE_LENGTH: usize = 5;

/// A stored replay, as far as is known without opening it.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Entry {
    /// Its file's, without the extension.
    pub name: String,
    /// When it began or, if its name does not say, when its file was last changed. Since 1970.
    pub date_ms: i64,
    /// Nothing deletes it but its own Delete.
    pub is_kept: bool,
}
