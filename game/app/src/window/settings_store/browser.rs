//! The settings in the site's local storage.

use std::io;

use crate::page::local_storage;

const KEY: &str = "antics.settings";

fn store(key: &str, text: &str) -> io::Result<()> {
    let stored = local_storage().and_then(|storage| storage.set_item(key, text).ok());
    stored.ok_or(io::Error::other("this browser does not let the page store anything"))
}

/// `None` on the first run.
pub fn read() -> Option<Result<String, String>> {
    local_storage()?.get_item(KEY).ok()?.map(Ok)
}

/// `compose` may read the settings as they are.
pub fn write(compose: impl FnOnce() -> io::Result<String>) -> io::Result<()> {
    store(KEY, &compose()?)
}

/// Returns where the damaged settings now are.
pub fn set_aside() -> io::Result<String> {
    let key = format!("{KEY}.damaged.{}", js_sys::Date::now());
    store(&key, &read().and_then(Result::ok).unwrap_or_default())?;
    local_storage().map(|storage| storage.remove_item(KEY));
    Ok(format!("this site's local storage, as {key}"))
}
