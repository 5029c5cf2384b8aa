//! What the game asks of its page. `web/page.js` has the other side.

use antics_content::{Level, Loaded};
use antics_room::{Invite, ServerAddress};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(js_namespace = anticsPage)]
extern "C" {
    /// Returns whether the pointer really is locked.
    #[wasm_bindgen(js_name = wantPointerLock)]
    pub fn want_pointer_lock(is_wanted: bool) -> bool;

    pub fn download(name: &str, bytes: &[u8]);

    #[wasm_bindgen(js_name = copyText)]
    pub fn copy_text(text: &str);

    /// Opens a real text box if the player is using touch, and returns whether it did.
    #[wasm_bindgen(js_name = askByTouch)]
    pub fn ask_by_touch(question: &str, text: &str) -> bool;

    #[wasm_bindgen(js_name = takeAnswer)]
    pub fn take_answer(question: &str) -> Option<String>;

    #[wasm_bindgen(js_name = pickFile)]
    pub fn pick_file(extensions: &str);

    #[wasm_bindgen(js_name = pickedName)]
    fn picked_name() -> Option<String>;

    #[wasm_bindgen(js_name = takePicked)]
    fn take_picked() -> Vec<u8>;

    /// The chosen file is decoded by a worker.
    #[wasm_bindgen(js_name = pickHeightmap)]
    pub fn pick_heightmap(extensions: &str);

    /// The chosen file is baked by a worker.
    #[wasm_bindgen(js_name = pickAvatar)]
    pub fn pick_avatar();

    #[wasm_bindgen(js_name = bakeShippedAvatar)]
    pub fn bake_shipped_avatar(name: &str);

    #[wasm_bindgen(js_name = decodeAvatar)]
    pub fn decode_avatar(baked: &[u8]);

    /// Until what came of it has been taken.
    #[wasm_bindgen(js_name = isWorking)]
    pub fn is_working(kind: &str) -> bool;

    #[wasm_bindgen(js_name = takeWork)]
    pub fn take_work(kind: &str) -> Option<Finished>;

    #[wasm_bindgen(js_name = cancelWork)]
    pub fn cancel_work(kind: &str);

    /// Whether closing the page, reloading it or going back needs the player's consent.
    #[wasm_bindgen(js_name = askBeforeLeaving)]
    pub fn ask_before_leaving(asks: bool);

    /// Starts the download on the first call, and returns the font once it has come.
    #[wasm_bindgen(js_name = fetchFont)]
    pub fn fetch_font(file: &str) -> Option<Vec<u8>>;

    #[wasm_bindgen(js_name = publishProbe)]
    pub fn publish_probe(json: &str);

    /// Puts the room in the page's address, so that a reload comes back to it. An empty code takes it out.
    #[wasm_bindgen(js_name = showRoom)]
    pub fn show_room(code: &str, server: Option<String>);

    /// Replaces the game with a message.
    pub fn fail(message: &str);
}

#[wasm_bindgen]
extern "C" {
    /// What came of a worker's task.
    pub type Finished;

    /// A level, or a decoded avatar.
    #[wasm_bindgen(method, getter)]
    pub fn result(this: &Finished) -> Option<Vec<u8>>;

    #[wasm_bindgen(method, getter)]
    pub fn baked(this: &Finished) -> Option<Vec<u8>>;

    /// Its warnings, or why there is no result.
    #[wasm_bindgen(method, getter)]
    pub fn message(this: &Finished) -> String;
}

// The kinds of work in `web/work.js`.
pub const HEIGHTMAP: &str = "heightmap";
pub const BAKING: &str = "baking";
pub const DECODING: &str = "decoding";

pub fn local_storage() -> Option<web_sys::Storage> {
    web_sys::window()?.local_storage().ok()?
}

pub fn take_file() -> Option<(String, Vec<u8>)> {
    picked_name().map(|name| (name, take_picked()))
}

pub fn take_heightmap() -> Option<Result<Loaded, String>> {
    let finished = take_work(HEIGHTMAP)?;
    let message = finished.message();
    let Some(bytes) = finished.result() else { return Some(Err(message)) };
    let loaded = Level::from_bytes(&bytes).map(|level| Loaded { level, warnings: vec![message] });
    Some(loaded.map_err(|error| error.to_string()))
}

pub fn address() -> String {
    web_sys::window().and_then(|window| window.location().href().ok()).unwrap_or_default()
}

pub fn is_probed() -> bool {
    address().contains("?probe") || address().contains("&probe")
}

pub fn page_address() -> Option<ServerAddress> {
    address().parse().ok()
}

/// The server that the page's address names, or else the one that served it.
pub fn page_server() -> Option<ServerAddress> {
    format!("{}#ANT234", address().split('#').next()?).parse::<Invite>().ok()?.server
}

pub fn reachable(server: ServerAddress) -> Result<ServerAddress, String> {
    if address().starts_with("https:") && !server.is_secure() && !server.is_loopback() {
        return Err(format!(
            "This page is on https, and browsers do not let such a page reach the plain http or ws server {server}. \
             Open the game from that server's own address, or put the server behind TLS."
        ));
    }
    Ok(server)
}
