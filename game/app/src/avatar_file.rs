//! A VRM file that a player has named, from its path to an avatar that is ready to wear.

use std::sync::Arc;

use antics_avatar::Avatar;
#[cfg(not(target_arch = "wasm32"))]
use antics_avatar::Baked;
use antics_rollback::Attachment;

/// An avatar as it travels, and as it is drawn.
#[derive(Clone)]
pub struct Outfit {
    pub attachment: Attachment,
    pub avatar: Arc<Avatar>,
}

#[cfg(not(target_arch = "wasm32"))]
pub fn bake(name: &str, file: &[u8]) -> Result<(Outfit, Baked), String> {
    let (baked, avatar) = antics_avatar::bake_to_wear(name, file)?;
    Ok((Outfit { attachment: Attachment::new(&baked.bytes[..]), avatar: avatar.into() }, baked))
}

/// Bakes a file, or a shipped character by name.
#[cfg(not(target_arch = "wasm32"))]
pub fn load(path: &std::path::Path) -> Result<(Outfit, Baked), String> {
    use antics_avatar::{MAX_FILE_BYTES, SHIPPED, shipped};

    let name = path.display().to_string();
    match shipped(&name) {
        Some(file) => bake(&name, file),
        None if path.extension().is_none() && !path.exists() => {
            Err(format!("there is no file {name}, and the shipped avatars are {}", SHIPPED.join(" and ")))
        }
        None => {
            let file = antics_content::read_limited(path, MAX_FILE_BYTES as u64);
            bake(&name, &file.map_err(|error| error.to_string())?)
        }
    }
}
