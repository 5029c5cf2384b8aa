//! The stored replays: files natively, and the site's database in a browser.

#[cfg_attr(target_arch = "wasm32", path = "browser.rs")]
#[cfg_attr(not(target_arch = "wasm32"), path = "native.rs")]
mod store;

use std::collections::HashMap;

use antics_rollback::replay::ReplayError;
use antics_session::library::{Entry, Summary};
use bevy::prelude::*;
pub use store::{Store, local_time};

#[derive(Resource, Default)]
pub struct Library {
    pub store: Store,
    /// Newest first.
    pub entries: Vec<Entry>,
    /// What came of the last thing that was done.
    pub news: Option<Result<String, String>>,
    /// By name. Only those that have been shown are read.
    summaries: HashMap<String, Result<Summary, Unreadable>>,
}

pub struct Unreadable {
    /// A file from a newer game is not, nor one that is locked.
    pub is_damaged: bool,
    pub reason: String,
}

impl Library {
    /// Reads each again too, since the newest may have grown.
    pub fn open(&mut self) {
        self.summaries.clear();
        self.store.refresh();
    }

    /// `None` until it has been read.
    pub fn summary(&mut self, name: &str) -> Option<&Result<Summary, Unreadable>> {
        if !self.summaries.contains_key(name) {
            let summary = match self.store.read(name)? {
                Ok(file) => Summary::read(&file).map_err(|error| Unreadable {
                    is_damaged: matches!(error, ReplayError::Corrupt(_) | ReplayError::NotAReplay(_)),
                    reason: error.to_string(),
                }),
                Err(reason) => Err(Unreadable { is_damaged: false, reason }),
            };
            self.summaries.insert(name.into(), summary);
        }
        self.summaries.get(name)
    }

    /// Takes what the store has done. Returns whether there is news.
    pub fn poll(&mut self) -> bool {
        if let Some(entries) = self.store.take_entries() {
            // A name that has gone may come back as another file.
            self.summaries.retain(|name, _| entries.iter().any(|entry| entry.name == *name));
            self.entries = entries;
        }
        let news = self.store.take_news();
        let has_news = news.is_some();
        self.news = news.or(self.news.take());
        has_news
    }
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Library>();
}
