//! What is kept in a browser: settings for good, seats for a day, replays until reload.

pub(super) mod seats;
mod setup;

use std::cell::RefCell;
use std::io;

use antics_session::DesyncReport;
use antics_session::replay::MAX_FILE_BYTES;
pub use seats::release_seats;
pub use setup::SetupMemory;
use web_sys::Storage;

use crate::browser;

const SETTINGS_KEY: &str = "antics.settings";
const REPLAYS_KEPT: usize = 20;

thread_local! {
    static REPLAYS: RefCell<Vec<(String, Vec<u8>)>> = const { RefCell::new(Vec::new()) };
}

fn lasting() -> Option<Storage> {
    web_sys::window()?.local_storage().ok()?
}

/// Each tab has its own, and it survives a reload.
fn per_tab() -> Option<Storage> {
    web_sys::window()?.session_storage().ok()?
}

fn store(storage: Option<Storage>, key: &str, text: &str) -> io::Result<()> {
    storage
        .and_then(|storage| storage.set_item(key, text).ok())
        .ok_or(io::Error::other("this browser does not let the page store anything"))
}

pub fn read_settings() -> Option<Result<String, String>> {
    lasting()?.get_item(SETTINGS_KEY).ok()?.map(Ok)
}

/// `compose` may read the settings as they are.
pub fn write_settings(compose: impl FnOnce() -> io::Result<String>) -> io::Result<()> {
    store(lasting(), SETTINGS_KEY, &compose()?)
}

pub fn set_settings_aside() -> io::Result<String> {
    let key = format!("{SETTINGS_KEY}.damaged.{}", js_sys::Date::now());
    store(lasting(), &key, &read_settings().and_then(Result::ok).unwrap_or_default())?;
    lasting().map(|storage| storage.remove_item(SETTINGS_KEY));
    Ok(format!("this site's local storage, as {key}"))
}

/// A browser has only one place for replays.
#[derive(Clone, Default)]
pub struct ReplayTarget(());

pub struct ReplayWriter(());

impl ReplayWriter {
    pub fn new(_: ReplayTarget) -> Self {
        Self(())
    }

    pub fn write(&mut self, is_new: bool, bytes: &[u8]) -> io::Result<()> {
        REPLAYS.with_borrow_mut(|replays| {
            if is_new {
                replays.truncate(REPLAYS_KEPT - 1);
                let now = String::from(js_sys::Date::new_0().to_iso_string());
                replays.insert(0, (now.replace([':', '.'], ""), Vec::new()));
            }
            if let Some((_, replay)) = replays
                .first_mut()
                .filter(|(_, replay)| ((replay.len() + bytes.len()) as u64) < MAX_FILE_BYTES)
            {
                replay.extend(bytes);
            }
        });
        Ok(())
    }

    pub fn write_desync_report(&self, report: &DesyncReport) -> io::Result<String> {
        let name = list_replays().0.into_iter().next().unwrap_or_default();
        let mut json = serde_json::to_value(report)?;
        json["replay"] = format!("{name}.replay").into();
        browser::download(&format!("{name}.desync.json"), &serde_json::to_vec_pretty(&json)?);
        Ok("in your downloads. Its replay is under Replays.".into())
    }
}

pub fn list_replays() -> (Vec<String>, String) {
    let names = REPLAYS.with_borrow(|replays| replays.iter().map(|(name, _)| name.clone()).collect());
    (
        names,
        format!("The last {REPLAYS_KEPT} matches are kept until this page closes. Download those you want."),
    )
}

pub fn read_replay(name: &str) -> Result<Vec<u8>, String> {
    let found = REPLAYS
        .with_borrow(|replays| replays.iter().find(|(kept, _)| kept == name).map(|(_, bytes)| bytes.clone()));
    found.ok_or_else(|| "That replay is no longer kept.".into())
}
