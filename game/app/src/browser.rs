//! The seam between the game and its page. `web/page.js` has the other side.

use std::cell::RefCell;

use antics_content::{DEFAULT_MAP, ImageScale, Level, Loaded};
use antics_room::{Invite, ServerAddress};
use antics_session::synctest::{Options, SyncTest};
use wasm_bindgen::prelude::*;

use crate::party::{Party, Plan, Role};
use crate::window::Launch;
use crate::window::pumps::Pumps;

thread_local! {
    static PUMPS: RefCell<Option<Pumps>> = const { RefCell::new(None) };
}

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

    #[wasm_bindgen(js_name = isDecoding)]
    pub fn is_decoding() -> bool;

    /// Once the worker is done: its warnings, or why there is no level.
    #[wasm_bindgen(js_name = decodedMessage)]
    fn decoded_message() -> Option<String>;

    #[wasm_bindgen(js_name = takeDecoded)]
    fn take_decoded() -> Option<Vec<u8>>;

    /// Whether closing the page, reloading it or going back needs the player's consent.
    #[wasm_bindgen(js_name = askBeforeLeaving)]
    pub fn ask_before_leaving(asks: bool);

    #[wasm_bindgen(js_name = isReload)]
    pub fn is_reload() -> bool;

    /// Starts the download on the first call, and returns the font once it has come.
    #[wasm_bindgen(js_name = fetchFont)]
    pub fn fetch_font(file: &str) -> Option<Vec<u8>>;

    #[wasm_bindgen(js_name = publishProbe)]
    pub fn publish_probe(json: &str);

    /// Puts the room in the page's address, so that a reload comes back to it. An empty code takes it out.
    #[wasm_bindgen(js_name = showRoom)]
    pub fn show_room(code: &str, server: Option<String>);

    /// Replaces the game with a message.
    fn fail(message: &str);
}

pub fn take_file() -> Option<(String, Vec<u8>)> {
    picked_name().map(|name| (name, take_picked()))
}

pub fn take_heightmap() -> Option<Result<Loaded, String>> {
    let message = decoded_message()?;
    let Some(bytes) = take_decoded() else { return Some(Err(message)) };
    let loaded = Level::from_bytes(&bytes).map(|level| Loaded { level, warnings: vec![message] });
    Some(loaded.map_err(|error| error.to_string()))
}

#[wasm_bindgen(getter_with_clone)]
pub struct DecodedHeightmap {
    pub level: Vec<u8>,
    pub warnings: String,
}

/// Called by `web/decoder.js`, in a worker with an instance of its own.
#[wasm_bindgen(js_name = decodeHeightmap)]
pub fn decode_heightmap(name: &str, bytes: &[u8]) -> Result<DecodedHeightmap, String> {
    let Loaded { level, warnings } =
        Level::from_image(name, bytes, ImageScale::default()).map_err(|error| error.to_string())?;
    Ok(DecodedHeightmap { level: level.to_bytes(), warnings: warnings.join(" ") })
}

/// Called as the page closes, so that the next tab can have its seat at once.
#[wasm_bindgen(js_name = releaseSeats)]
pub fn release_seats() {
    crate::storage::release_seats();
}

fn address() -> String {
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

pub fn keep_pumping(pumps: Pumps) {
    PUMPS.set(Some(pumps));
}

/// Called by the page's timer, which runs in a hidden tab too.
#[wasm_bindgen]
pub fn pump() {
    let is_hidden =
        web_sys::window().and_then(|window| window.document()).is_some_and(|document| document.hidden());
    PUMPS.with_borrow(|pumps| pumps.as_ref().map(|pumps| pumps.pump(is_hidden)));
}

/// Opens the game, and joins the room in the page's address if there is one.
#[wasm_bindgen]
pub fn play() {
    let launch = Launch::new(|| false);
    let join = |address: String| {
        let Invite { server, code } =
            address.parse().map_err(|error| format!("This link does not work: {error}."))?;
        let role = Role::Join {
            server: reachable(server.ok_or("This link has no server.")?)?,
            code,
            is_spectator: false,
        };
        Ok(Party::start(Plan::new(role, launch.saved_name()), launch.pilot()))
    };
    let has_code = address().split_once('#').is_some_and(|(_, code)| !code.is_empty());
    match has_code.then(|| join(address())) {
        Some(Ok(party)) => launch.with_party(party).run(),
        Some(Err(message)) => launch.with_message(message).run(),
        None => launch.run(),
    }
    std::panic::set_hook(Box::new(|panic| {
        fail(&format!("The game stopped on an error. Reload to take your seat again. ({panic})"))
    }));
}

/// The sync test, for the page and for `cargo synctest --wasm`.
#[wasm_bindgen]
pub struct WebSyncTest(SyncTest);

#[wasm_bindgen]
impl WebSyncTest {
    #[wasm_bindgen(constructor)]
    pub fn new(
        players: Option<u8>,
        seed: Option<u64>,
        check_distance: Option<u8>,
        map: Option<String>,
        skew: Option<u32>,
    ) -> Result<Self, String> {
        let options = Options {
            players: players.map_or(Options::DEFAULT.players, |players| players.clamp(1, 8).into()),
            seed: seed.unwrap_or(Options::DEFAULT.seed),
            check_distance: check_distance
                .map_or(Options::DEFAULT.check_distance, |distance| distance.clamp(2, 7).into()),
            inject_desync: None,
            skew,
        };
        let level = Level::load(map.as_deref().unwrap_or(DEFAULT_MAP), ImageScale::default())
            .map_err(|error| error.to_string())?
            .level;
        Ok(Self(SyncTest::new(options, &level, antics_content::shipped_tuning(), false)))
    }

    /// Checks one more tick, and returns its checksum.
    pub fn step(&mut self) -> Result<String, String> {
        self.0.check_next_tick().map_err(|mismatch| format!("mismatch at {mismatch}"))?;
        Ok(antics_session::hex(self.0.checksum()))
    }
}
