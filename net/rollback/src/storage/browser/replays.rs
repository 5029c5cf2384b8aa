//! Replays in a browser, kept until the page closes unless the game stores them itself.

use std::cell::{Cell, RefCell};
use std::io;
use std::marker::PhantomData;
use std::path::PathBuf;

use web_sys::HtmlElement;
use web_sys::wasm_bindgen::JsCast;

use crate::replay::MAX_FILE_BYTES;
use crate::{DesyncReport, Game};

/// Older ones are forgotten.
pub const REPLAYS_KEPT: usize = 20;

thread_local! {
    /// Newest first, with their names.
    static REPLAYS: RefCell<Vec<(String, Vec<u8>)>> = const { RefCell::new(Vec::new()) };
    static STORE: Cell<Option<fn(&str, &[u8])>> = const { Cell::new(None) };
}

/// From now on `append` gets each replay's name and its next bytes, and only the name is kept here.
pub fn store_replays_with(append: fn(name: &str, bytes: &[u8])) {
    STORE.set(Some(append));
}

pub(crate) struct ReplayWriter<G>(PhantomData<G>);

impl<G: Game> ReplayWriter<G> {
    pub fn new(_: Option<PathBuf>) -> Self {
        Self(PhantomData)
    }

    pub fn write(&mut self, is_new: bool, bytes: &[u8]) -> io::Result<()> {
        REPLAYS.with_borrow_mut(|replays| {
            if is_new {
                replays.truncate(REPLAYS_KEPT - 1);
                let now = String::from(js_sys::Date::new_0().to_iso_string());
                replays.insert(0, (now.replace([':', '.'], ""), Vec::new()));
            }
            match (replays.first_mut(), STORE.get()) {
                (Some((name, _)), Some(append)) => append(name, bytes),
                (Some((_, replay)), None) if ((replay.len() + bytes.len()) as u64) < MAX_FILE_BYTES => {
                    replay.extend(bytes)
                }
                _ => {}
            }
        });
        Ok(())
    }

    pub fn write_desync_report(&self, report: &DesyncReport) -> io::Result<String> {
        let name = list_replays::<G>().into_iter().next().unwrap_or_default();
        let mut json = serde_json::to_value(report)?;
        json["replay"] = format!("{name}.replay").into();
        download_json(&format!("{name}.desync.json"), &serde_json::to_string_pretty(&json)?)
            .ok_or(io::Error::other("the page may not download it"))?;
        Ok("in your downloads. Its replay is under Replays.".into())
    }
}

fn download_json(name: &str, json: &str) -> Option<()> {
    let link: HtmlElement = web_sys::window()?.document()?.create_element("a").ok()?.dyn_into().ok()?;
    link.set_attribute("href", &format!("data:application/json,{}", js_sys::encode_uri_component(json)))
        .ok()?;
    link.set_attribute("download", name).ok()?;
    link.click();
    Some(())
}

/// The kept replays' names, newest first.
pub fn list_replays<G: Game>() -> Vec<String> {
    REPLAYS.with_borrow(|replays| replays.iter().map(|(name, _)| name.clone()).collect())
}

/// The bytes of one that [`list_replays`] gave.
pub fn read_replay<G: Game>(name: &str) -> io::Result<Vec<u8>> {
    let found = REPLAYS
        .with_borrow(|replays| replays.iter().find(|(kept, _)| kept == name).map(|(_, bytes)| bytes.clone()));
    found.ok_or_else(|| io::Error::other("that replay is no longer kept"))
}
