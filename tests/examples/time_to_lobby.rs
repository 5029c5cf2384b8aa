//! `cargo run --example time_to_lobby`: from opening an invite in a fresh Chromium to seeing the lobby,
//! with the site that was built last.

use antics_tests::system::{Browser, Sandbox, Screen, run_isolated};
use serde_json::json;

/// A browser takes brotli only from a secure origin, which loopback counts as.
const VISITS: [(&str, f64); 3] = [("10.77.0.1", 1000.0), ("10.77.0.1", 20.0), ("127.0.0.1", 20.0)];

fn visit(address: &str, megabits_per_s: f64) {
    let sandbox = Sandbox::new();
    let host = sandbox.start(&format!("host --headless --bind {address}"));
    let browser = Browser::start(&sandbox, "");
    let tab = browser.open("about:blank#", (1280, 720), false);
    tab.call("Network.enable", json!({}));
    tab.call(
        "Network.emulateNetworkConditions",
        json!({ "offline": false, "latency": 0, "uploadThroughput": -1, "downloadThroughput": megabits_per_s * 1e6 / 8.0 }),
    );
    tab.call("Page.navigate", json!({ "url": host.invite().replace('#', "?probe#") }));
    tab.until_screen("lobby");
    let [seconds, megabytes] = [
        "performance.now() / 1e3",
        "performance.getEntries().reduce((sum, entry) => sum + (entry.transferSize ?? 0), 0) / 1e6",
    ]
    .map(|expression| tab.evaluate(expression).as_f64().unwrap());
    println!("{address} at {megabits_per_s} Mbit/s: {megabytes:.2} MB, the lobby after {seconds:.1} s");
}

fn main() {
    let report = run_isolated(&[], || VISITS.into_iter().for_each(|(address, speed)| visit(address, speed)));
    print!("{}", report.unwrap_or_default());
}
