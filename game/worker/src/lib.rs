//! What `game/app/web/worker.js` calls. It is a module of its own so that only those who need these decoders download them.

#![cfg(target_arch = "wasm32")]

use antics_avatar::Avatar;
use antics_content::{Import, decode_text};
use wasm_bindgen::prelude::*;

/// For `Import::from_bytes`.
#[wasm_bindgen(js_name = importMap)]
pub fn import_map(
    name: &str,
    heightmap: &[u8],
    map_file: Option<Vec<u8>>,
    encoding: Option<String>,
) -> Result<Vec<u8>, String> {
    let encoding = encoding.and_then(|name| name.parse().ok());
    let import = match map_file {
        Some(bytes) => Import::from_map_file(&decode_text(&bytes), heightmap, encoding),
        None => Import::from_heightmap(name, heightmap, encoding),
    };
    import.map(|import| import.to_bytes()).map_err(|error| format!("{name}: {error}"))
}

/// Relative to the map file's folder.
#[wasm_bindgen(js_name = heightmapNamedIn)]
pub fn heightmap_named_in(name: &str, map_file: &[u8]) -> Result<String, String> {
    Import::heightmap_named_in(&decode_text(map_file)).map_err(|error| format!("{name}: {error}"))
}

/// A VRM file, ready to wear.
#[wasm_bindgen(getter_with_clone)]
pub struct BakedAvatar {
    /// As it travels.
    pub baked: Vec<u8>,
    /// The same, decoded.
    pub plain: Vec<u8>,
}

/// Or says why it cannot be worn.
#[wasm_bindgen(js_name = bakeAvatar)]
pub fn bake_avatar(name: &str, file: &[u8]) -> Result<BakedAvatar, String> {
    let (baked, avatar) = antics_avatar::bake_to_wear(name, file)?;
    Ok(BakedAvatar { baked: baked.bytes, plain: avatar.to_plain_bytes() })
}

/// For `Avatar::from_plain_bytes`.
#[wasm_bindgen(js_name = decodeAvatar)]
pub fn decode_avatar(bytes: &[u8]) -> Result<Vec<u8>, String> {
    Avatar::decode(bytes).map(|avatar| avatar.to_plain_bytes()).map_err(|error| error.to_string())
}
