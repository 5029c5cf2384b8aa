//! A browser's two stores. Either may be switched off or full, and play then goes on without.

use web_sys::Storage;

pub(super) fn lasting() -> Option<Storage> {
    web_sys::window()?.local_storage().ok()?
}

/// Each tab has its own, and it survives a reload.
pub(super) fn per_tab() -> Option<Storage> {
    web_sys::window()?.session_storage().ok()?
}

pub(super) fn store(storage: Option<Storage>, key: &str, value: &impl serde::Serialize) {
    if let (Some(storage), Ok(text)) = (storage, serde_json::to_string(value)) {
        storage.set_item(key, &text).ok();
    }
}
