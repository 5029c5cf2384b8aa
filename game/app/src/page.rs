//! What the game asks of its page. `web/page.js` gathers the other side.

use antics_room::{Invite, ServerAddress};
use serde::Serialize;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(js_namespace = anticsPage)]
extern "C" {
    /// Returns whether the pointer really is locked.
    #[wasm_bindgen(js_name = wantPointerLock)]
    pub fn want_pointer_lock(is_wanted: bool) -> bool;

    /// Since the last call, as x and y in turn.
    #[wasm_bindgen(js_name = takeMouseMotions)]
    pub fn take_mouse_motions() -> Vec<f32>;

    /// The device is mostly worked by finger.
    #[wasm_bindgen(js_name = isTouchFirst)]
    pub fn is_touch_first() -> bool;

    #[wasm_bindgen(js_name = safeInsets)]
    fn safe_insets() -> Vec<f32>;

    #[wasm_bindgen(js_name = hasFullscreen)]
    pub fn has_fullscreen() -> bool;

    #[wasm_bindgen(js_name = isFullscreen)]
    pub fn is_fullscreen() -> bool;

    #[wasm_bindgen(js_name = keepAwake)]
    pub fn keep_awake(is_wanted: bool);

    #[wasm_bindgen(js_name = hasLostGraphics)]
    pub fn has_lost_graphics() -> bool;

    #[wasm_bindgen(js_name = perform)]
    fn perform_json(gesture: &str);

    #[wasm_bindgen(js_name = setHotSpots)]
    fn set_hot_spots_json(spots: &str);

    #[wasm_bindgen(js_name = showEditor)]
    fn show_editor_json(editor: &str);

    /// The text of the [`Editor`] with this name, if the player has changed it.
    #[wasm_bindgen(js_name = takeEdit)]
    pub fn take_edit(name: &str) -> Option<String>;

    /// To a [`Gesture::Ask`].
    #[wasm_bindgen(js_name = takeAnswer)]
    pub fn take_answer(question: &str) -> Option<String>;

    /// Of the files that wait for [`use_dropped`].
    #[wasm_bindgen(js_name = droppedNames)]
    pub fn dropped_names() -> Vec<String>;

    /// As `avatar`, `map` or `replay`.
    #[wasm_bindgen(js_name = useDropped)]
    pub fn use_dropped(kind: &str);

    #[wasm_bindgen(js_name = readMapAgain)]
    pub fn read_map_again(encoding: &str);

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

    /// Puts the lab in the page's address, or takes it out.
    #[wasm_bindgen(js_name = showLab)]
    pub fn show_lab(is_open: bool);

    /// Replaces the game with a message.
    pub fn fail(message: &str);
}

#[wasm_bindgen]
extern "C" {
    /// What came of a worker's task.
    pub type Finished;

    /// An imported map, or a decoded avatar.
    #[wasm_bindgen(method, getter)]
    pub fn result(this: &Finished) -> Option<Vec<u8>>;

    #[wasm_bindgen(method, getter)]
    pub fn baked(this: &Finished) -> Option<Vec<u8>>;

    /// Why there is no result.
    #[wasm_bindgen(method, getter)]
    pub fn message(this: &Finished) -> String;
}

// The kinds of work in `web/work.js`.
pub const HEIGHTMAP: &str = "heightmap";
pub const BAKING: &str = "baking";
pub const DECODING: &str = "decoding";

/// What a browser allows only in answer to a click or a tap.
#[derive(Clone, Serialize)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Gesture {
    /// Opens a text box in a dialog, and a phone's keyboard with it.
    Ask {
        question: String,
        text: String,
        verb: String,
    },
    Copy {
        text: String,
    },
    /// The chosen files go into the library.
    PickReplay,
    /// The chosen file is decoded by a worker.
    PickHeightmap {
        extensions: &'static [&'static str],
    },
    /// The chosen file is baked by a worker.
    PickAvatar,
    ToggleFullscreen,
}

impl Gesture {
    pub fn ask(question: &str, text: &str, verb: &str) -> Self {
        Self::Ask { question: question.into(), text: text.into(), verb: verb.into() }
    }
}

/// Where a tap performs one.
#[derive(Clone, Serialize)]
pub struct HotSpot {
    /// Left, top, right and bottom.
    pub area: [f32; 4],
    pub gesture: Gesture,
}

/// A real text box, laid over a field that has the focus.
#[derive(Clone, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Editor {
    pub name: String,
    pub text: String,
    pub area: [f32; 4],
    pub text_size: f32,
}

fn json(value: &(impl Serialize + ?Sized)) -> String {
    serde_json::to_string(value).expect("plain data always encodes")
}

pub fn perform(gesture: &Gesture) {
    perform_json(&json(gesture));
}

pub fn set_hot_spots(spots: &[HotSpot]) {
    set_hot_spots_json(&json(spots));
}

pub fn show_editor(editor: Option<&Editor>) {
    show_editor_json(&json(&editor));
}

/// How far a notch or a rounded corner reaches in from the top, right, bottom and left.
pub fn safe_area() -> [f32; 4] {
    safe_insets().try_into().unwrap_or_default()
}

pub fn local_storage() -> Option<web_sys::Storage> {
    web_sys::window()?.local_storage().ok()?
}

pub fn address() -> String {
    web_sys::window().and_then(|window| window.location().href().ok()).unwrap_or_default()
}

pub fn is_probed() -> bool {
    has_flag("probe")
}

/// Whether the address has a query such as `?lab`, with any value or none.
pub fn has_flag(name: &str) -> bool {
    let query = web_sys::window().and_then(|window| window.location().search().ok()).unwrap_or_default();
    query.split(['?', '&']).any(|part| part.split('=').next() == Some(name))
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
