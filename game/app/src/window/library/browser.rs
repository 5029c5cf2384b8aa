//! The page's library. `web/library.js` has the other side.

use antics_session::library::Entry;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(js_namespace = ["anticsPage", "library"])]
extern "C" {
    fn append(name: &str, bytes: &[u8]);

    fn refresh();

    /// As JSON, if they have changed.
    #[wasm_bindgen(js_name = takeEntries)]
    fn take_entries() -> Option<String>;

    /// Likewise.
    #[wasm_bindgen(js_name = takeNews)]
    fn take_news() -> Option<String>;

    /// Starts on the first call, and returns the file once it has come. One that is gone is empty.
    fn read(name: &str) -> Option<Vec<u8>>;

    #[wasm_bindgen(js_name = setKept)]
    fn set_kept(name: &str, is_kept: bool);

    fn remove(name: &str);

    fn download(name: &str);
}

pub struct Store;

impl Default for Store {
    fn default() -> Self {
        antics_rollback::storage::store_replays_with(append);
        Self
    }
}

impl Store {
    /// A sentence on where they are.
    pub fn place(&self) -> String {
        "Every match is saved in this browser, for this site. If it runs out of room, the oldest that you have not kept go.".into()
    }

    pub fn refresh(&mut self) {
        refresh();
    }

    /// If they have changed.
    pub fn take_entries(&mut self) -> Option<Vec<Entry>> {
        serde_json::from_str(&take_entries()?).ok()
    }

    pub fn take_news(&mut self) -> Option<Result<String, String>> {
        serde_json::from_str(&take_news()?).ok()
    }

    /// `None` while it is on its way.
    pub fn read(&mut self, name: &str) -> Option<Result<Vec<u8>, String>> {
        read(name).map(|file| if file.is_empty() { Err("it has been deleted".into()) } else { Ok(file) })
    }

    pub fn set_kept(&mut self, name: &str, is_kept: bool) {
        set_kept(name, is_kept);
    }

    pub fn delete(&mut self, names: &[&str]) {
        names.iter().copied().for_each(remove);
        refresh();
    }

    pub fn export(&mut self, name: &str) {
        download(name);
    }
}

/// Such as `2026-12-25 18:05`.
pub fn local_time(date_ms: i64) -> String {
    let date = js_sys::Date::new(&(date_ms as f64).into());
    let (year, month, day) = (date.get_full_year(), date.get_month() + 1, date.get_date());
    format!("{year}-{month:02}-{day:02} {:02}:{:02}", date.get_hours(), date.get_minutes())
}
