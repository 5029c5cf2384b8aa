//! The real programs, each test on a network of its own: WebRTC, a window under Xvfb, Chromium,
//! NATs and TLS. Tests wait for states, never for a time.

mod avatars;
mod browser;
mod cup;
mod doctor;
mod drawing;
mod evening;
mod failing_graphics;
mod first_minute;
mod gamepads;
mod hosting;
mod internet;
mod keyboard;
mod lab;
mod library;
mod nearby;
mod operating;
mod own_maps;
mod packages;
mod page;
mod paths;
mod peers;
mod phone;
mod phone_browsers;
mod platforms;
mod pong;
mod proxies;
mod router;
mod scripts;
mod sofa;
mod stored;
mod tabs;
mod window;

use antics_rollback::replay::Replay;
use antics_session::Party;
use antics_tests::system::{Process, Sandbox, Screen, Tab, binary, common_checksums, wait_for};
use serde_json::Value;

/// The one interface of the isolated network. A server bound to it offers no STUN.
const LAN: &str = "10.77.0.1";
const FORM_KEYS: [(&str, &str); 4] = [("1", "ant"), ("2", "car"), ("3", "tank"), ("4", "plane")];

/// The flags of a headless peer that writes `NAME.json` and `NAME.replay`.
fn bot(name: &str) -> String {
    format!("--headless --name {name} --report {name}.json --record {name}.replay")
}

fn host(sandbox: &Sandbox, name: &str, flags: &str) -> Process {
    sandbox.start(&format!("host --bind {LAN} {} {flags}", bot(name)))
}

fn join(sandbox: &Sandbox, invite: &str, name: &str, flags: &str) -> Process {
    sandbox.start(&format!("join {invite} {} {flags}", bot(name)))
}

fn start_server(sandbox: &Sandbox, flags: &str) -> Process {
    let server = sandbox.spawn(&mut sandbox.command(binary("antics-server"), flags));
    server.first_line("listening: ");
    server
}

/// In turn, each with a goodbye.
#[track_caller]
fn stop_all(peers: impl IntoIterator<Item = Process>) {
    for peer in peers {
        peer.terminate().expect(0);
    }
}

/// The browser version that the binaries serve.
fn site() -> std::path::PathBuf {
    let program = binary("antics");
    program
        .ancestors()
        .skip(1)
        .take(2)
        .map(|folder| folder.join("site"))
        .find(|folder| folder.is_dir())
        .unwrap()
}

/// Waits for a peer's replay to grow by this many ticks.
#[track_caller]
fn play_on(sandbox: &Sandbox, name: &str, ticks: u32) {
    let recorded = || {
        let file = std::fs::read(sandbox.path(&format!("{name}.replay"))).ok()?;
        std::thread::sleep(std::time::Duration::from_millis(200));
        Some(Replay::<Party>::parse(&file).ok()?.span().1)
    };
    let first = wait_for("a replay", recorded);
    wait_for("the replay to grow", || recorded().filter(|&last| last >= first + ticks));
}

/// The reports of peers that have ended, which agree on at least `checksums` ticks and saw no desync.
#[track_caller]
fn in_sync(sandbox: &Sandbox, names: &[&str], checksums: usize) -> Vec<Value> {
    let reports: Vec<_> = names.iter().map(|name| sandbox.json(&format!("{name}.json"))).collect();
    assert!(common_checksums(&reports) >= checksums, "{reports:#?}");
    assert!(reports.iter().all(|report| report["desyncs"] == 0), "{reports:#?}");
    reports
}

fn seat_of<'a>(report: &'a Value, name: &str) -> &'a Value {
    let mut seats = report["players"].as_array().unwrap().iter();
    seats.find(|seat| seat["name"] == name).unwrap_or_else(|| panic!("{name} has no seat in {report:#}"))
}

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap_or_else(|| panic!("{value} is no number"))
}

/// How far the followed body went between two probes.
fn metres_between(before: &Value, after: &Value) -> f64 {
    let moved =
        |axis: usize| number(&after["body"]["position"][axis]) - number(&before["body"]["position"][axis]);
    moved(0).hypot(moved(2))
}

/// Clockwise, from −180 to 180.
fn degrees_between(before: &Value, after: &Value) -> f64 {
    (number(&after["body"]["heading"]) - number(&before["body"]["heading"]) + 540.0) % 360.0 - 180.0
}

/// Holds W until the body has gone this far.
#[track_caller]
fn walk(screen: &impl Screen, metres: f64) {
    let before = screen.frames(2);
    screen.key("w", true);
    screen.until("the body to move", |probe| metres_between(&before, probe) > metres);
    screen.key("w", false);
}

#[track_caller]
fn until_form(screen: &impl Screen, form: &str) -> Value {
    screen.until(form, |probe| probe["body"]["form"] == form && probe["body"]["motion"] != "changing")
}

#[track_caller]
fn until_told(screen: &impl Screen, text: &str) -> Value {
    screen.until(text, |probe| probe["party"]["log"].to_string().contains(text))
}

#[track_caller]
fn until_true(tab: &Tab, expression: &str) {
    wait_for(expression, || (tab.evaluate(expression) == true).then_some(()));
}

/// Waits for a widget or a warning with this text in it.
#[track_caller]
fn until_shown(screen: &impl Screen, text: &str) -> Value {
    screen.until(text, |probe| probe["widgets"].as_object().unwrap().keys().any(|label| label.contains(text)))
}

/// Waits for the meadow's grass to fill part of the picture. The probe alone cannot tell that it is drawn.
#[track_caller]
fn until_grass_is_drawn(screen: &impl Screen, name: &str) {
    screen.until("grass in the picture", |_| {
        let picture = image::open(screen.photograph(name)).unwrap().into_rgb8();
        let is_grass =
            |&&image::Rgb([red, green, blue]): &&image::Rgb<u8>| green > red.max(blue).saturating_add(25);
        picture.pixels().filter(is_grass).count() * 10 > picture.pixels().len()
    });
}

/// The shipped tuning with a match that ends on a few points or after half a minute.
fn write_short_tuning(sandbox: &Sandbox) {
    let tuning = include_str!("../../assets/tuning.toml").replace("time_limit_s = 240", "time_limit_s = 30");
    sandbox.write("short.toml", tuning.replace("winning_points = 100", "winning_points = 5").as_bytes());
}
