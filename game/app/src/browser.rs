//! What the page calls.

use antics_content::{DEFAULT_MAP, FullTuning, ImageScale, Level};
use antics_rollback::Destination;
use antics_room::Invite;
use antics_session::MatchRules;
use antics_session::library::Summary;
use antics_session::synctest::{ModeSyncTest, Options};
use wasm_bindgen::prelude::*;

use crate::page;
use crate::plan::plan;
use crate::window::launch::Launch;

/// Refuses a file that the library could not list.
#[wasm_bindgen(js_name = checkReplay)]
pub fn check_replay(file: &[u8]) -> Result<(), String> {
    Summary::read(file).map(drop).map_err(|error| error.to_string())
}

/// Called as the page closes, so that the next tab can have its seat at once.
#[wasm_bindgen(js_name = releaseSeats)]
pub fn release_seats() {
    antics_rollback::storage::release_seats();
}

/// Called by the page's timer, which runs in a hidden tab too.
#[wasm_bindgen]
pub fn pump() {
    antics_rollback::pump_connections();
}

/// Opens the game, and joins the room in the page's address if there is one.
#[wasm_bindgen]
pub fn play() {
    let mut launch = Launch::new(|| false);
    let has_code = page::address().split_once('#').is_some_and(|(_, code)| !code.is_empty());
    match has_code.then(room_in_the_address) {
        Some(Ok(room)) => {
            let connection = launch.connect(plan(room));
            launch.enter(connection);
        }
        Some(Err(message)) => launch.show_message(message),
        None if page::has_flag("lab") => launch.open_lab(),
        None => {}
    }
    launch.run();
    std::panic::set_hook(Box::new(|panic| {
        page::fail(&format!("The game stopped on an error. Reload to take your seat again. ({panic})"))
    }));
}

fn room_in_the_address() -> Result<Destination, String> {
    let Invite { server, code } =
        page::address().parse().map_err(|error| format!("This link does not work: {error}."))?;
    let server = page::reachable(server.ok_or("This link has no server.")?)?;
    Ok(Destination::Join { server, code, is_spectator: false })
}

/// The sync test, for the page and for `cargo synctest --wasm`.
#[wasm_bindgen]
pub struct WebSyncTest(ModeSyncTest);

#[wasm_bindgen]
impl WebSyncTest {
    #[wasm_bindgen(constructor)]
    pub fn new(
        players: Option<u8>,
        seed: Option<u64>,
        check_distance: Option<u8>,
        map: Option<String>,
        skew: Option<u32>,
        mode: Option<String>,
    ) -> Result<Self, String> {
        let options = Options {
            players: players.map_or(Options::DEFAULT.players, |players| players.clamp(1, 8).into()),
            seed: seed.unwrap_or(Options::DEFAULT.seed),
            check_distance: check_distance
                .map_or(Options::DEFAULT.check_distance, |distance| distance.clamp(2, 12).into()),
            inject_desync: None,
            skew,
        };
        let level = Level::load(map.as_deref().unwrap_or(DEFAULT_MAP), ImageScale::default())
            .map_err(|error| error.to_string())?
            .level;
        let mode = mode.as_deref().unwrap_or("classic");
        let rules = MatchRules::named(mode).ok_or_else(|| format!("`{mode}` is no mode"))?;
        let test = ModeSyncTest::new(options, rules, &level, &FullTuning::shipped(), false);
        test.map(Self).map_err(|failure| failure.to_string())
    }

    /// Checks one more tick, and returns its checksum.
    pub fn step(&mut self) -> Result<String, String> {
        self.0.check().map_err(|failure| format!("mismatch: {failure}"))?;
        Ok(antics_rollback::hex(self.0.checksum()))
    }
}
