//! `cargo run --example gallery [native|browser] [MAP…]` photographs each map in each mode at both graphics levels,
//! into the target folder's `screenshots`, for a person to look through.

use antics_content::all_maps;
use antics_tests::system::{Browser, Sandbox, Screen, Window, run_isolated};

const MODES: [&str; 4] = ["hill", "race", "ball", "roam"];
const LEVELS: [&str; 2] = ["low", "high"];
/// By then the bots have met.
const TICK: u64 = 720;

fn photograph(screen: &impl Screen, name: &str) {
    screen.until("the match", |probe| probe["screen"] == "match" && probe["tick"].as_u64() > Some(TICK));
    // For the shaders.
    screen.frames(4);
    screen.photograph(name);
}

fn main() {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let arguments: Vec<_> = arguments.iter().map(String::as_str).collect();
    run_isolated(&arguments, || {
        let named: Vec<_> = all_maps().filter(|map| arguments.contains(map)).collect();
        let sandbox = Sandbox::new();
        let browser = arguments.contains(&"browser").then(|| Browser::start(&sandbox, ""));
        for map in all_maps().filter(|map| named.is_empty() || named.contains(map)) {
            for mode in MODES {
                let length = if mode == "roam" { "" } else { "--length long" };
                let flags = format!("--map {map} --mode {mode} {length} --players 1 --bots 6");
                let host =
                    sandbox.start(&format!("host --bind 10.77.0.1 --port 0 --headless --name Ann {flags}"));
                for level in LEVELS {
                    let settings = format!("name = 'Bo'\ngraphics = '{level}'\nresolution = 'full'");
                    let Some(browser) = &browser else {
                        sandbox.write("home/settings.toml", settings.as_bytes());
                        let window = Window::open(&sandbox, &format!("join {} --spectate", host.invite()));
                        photograph(&window, &format!("gallery-native-{map}-{mode}-{level}"));
                        continue;
                    };
                    let tab = browser.blank((960, 540), false);
                    let source = format!("localStorage.setItem('antics.settings', {settings:?})");
                    tab.call(
                        "Page.addScriptToEvaluateOnNewDocument",
                        serde_json::json!({ "source": source }),
                    );
                    tab.go(&host.invite());
                    photograph(&tab, &format!("gallery-browser-{map}-{mode}-{level}"));
                    tab.close();
                }
            }
        }
        assert_eq!(browser.map(|browser| browser.complaints()).unwrap_or_default(), [""; 0]);
    });
}
