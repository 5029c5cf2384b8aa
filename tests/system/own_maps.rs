//! Elevation files, from a drop in the lobby to a whole cup.

use antics_tests::elevation::{Cells, Ground, encoded};
use antics_tests::system::{Browser, Sandbox, Screen, Window, isolated};
use image::ImageFormat;
use serde_json::Value;

use crate::browser::{SMALL, keep_report};
use crate::{LAN, in_sync, join, number, play_on, start_server, stop_all, until_shown, walk};

/// Width, depth and rise, in whole metres.
fn metres(probe: &Value) -> [f64; 3] {
    [0, 1, 2].map(|axis| number(&probe["map_m"][axis]).round())
}

#[test]
fn a_page_previews_and_resizes_what_is_dropped_and_a_native_guest_plays_on_it() {
    isolated(|| {
        let (sandbox, ground) = (Sandbox::new(), Ground::hills(129));
        sandbox.write("alps.tif", &ground.geotiff(Cells::Degrees(0.001, 60.0)));
        sandbox.write("alps.zip.tif", b"PK\x03\x04 and so on");
        sandbox.write("bytes.r8", &(0..64).flat_map(|row| [row; 64]).collect::<Vec<u8>>());
        let lowland = Ground::new(65, 65, |x, y| (x + y) as i16);
        sandbox.write("lowland.png", &encoded(&lowland.terrarium(), ImageFormat::Png));
        sandbox.write("tile.png", &encoded(&ground.terrarium(), ImageFormat::Png));
        sandbox.write(
            "valley.toml",
            b"name = 'Our valley'\nheightmap = 'tile.png'\nsize_m = 220\nheight_m = 25",
        );
        let (server, browser) =
            (start_server(&sandbox, &format!("--bind {LAN}")), Browser::start(&sandbox, ""));
        let tab = browser.open(&server.first_line("listening: "), (1000, 900), false);
        tab.until_screen("menu");
        tab.drop_files(&[sandbox.path("bytes.r8")]);
        until_shown(&tab, "This one will be there when you host");
        tab.click("Host");
        let invite = tab.until_screen("lobby")["party"]["invite"].as_str().unwrap().to_owned();
        tab.until("the map from the title", |probe| probe["map"] == "bytes");
        tab.drop_files(&[sandbox.path("lowland.png")]);
        until_shown(&tab, "`Read as terrarium` decodes it");

        tab.drop_files(&[sandbox.path("alps.tif")]);
        // At 60° north, a degree is half as wide as it is long.
        assert_eq!(metres(&tab.until("the map", |probe| probe["map"] == "alps")), [150.0, 300.0, 40.0]);
        until_shown(&tab, "Hill: good");
        tab.click("True scale");
        tab.until("the real slopes", |probe| (20.0..30.0).contains(&metres(probe)[2]));
        tab.slide("Size", 0.0);
        let resized = tab.until("a larger map", |probe| metres(probe)[1] > 450.0);
        tab.photograph("own-map-browser");
        tab.drop_files(&[sandbox.path("alps.zip.tif")]);
        assert_eq!(until_shown(&tab, "Unpack it")["map_m"], resized["map_m"]);

        tab.drop_files(&[sandbox.path("valley.toml")]);
        until_shown(&tab, "tile.png");
        tab.drop_files(&[sandbox.path("tile.png")]);
        assert_eq!(metres(&tab.until("the map", |probe| probe["map"] == "Our valley")), [220.0, 220.0, 25.0]);
        tab.click("Map: alps");
        tab.until("the earlier map", |probe| {
            probe["map"] == "alps" && probe["widgets"]["True scale"].is_array()
        });
        tab.click("Map: Our valley");
        tab.until("the later one", |probe| probe["map"] == "Our valley");
        tab.resize(SMALL.0, SMALL.1, 1.0);
        let guest = join(&sandbox, &invite, "Bo", "");
        until_shown(&tab, "Bo");
        tab.click("Ready");
        play_on(&sandbox, "Bo", 300);
        assert_eq!(browser.complaints(), [""; 0]);
        stop_all([guest]);
        keep_report(&sandbox, &tab, "Ant");
        in_sync(&sandbox, &["Bo", "Ant"], 3);
        assert!(sandbox.run("replay info Bo.replay").expect(0).output.contains("Our valley"));
    });
}

/// `ANTICS_TEST_MAP` names a file to play on instead.
#[test]
#[ignore = "plays three rounds in real time"]
fn a_window_and_a_browser_play_a_whole_cup_on_an_elevation_tile() {
    isolated(|| {
        let sandbox = Sandbox::new();
        sandbox.write("N44W072.hgt", &Ground::hills(1201).hgt());
        let map = std::env::var("ANTICS_TEST_MAP").unwrap_or("N44W072.hgt".into());
        let flags = format!("--map {map} --bots 2 --mode cup --rounds 3 --length short");
        let window = Window::open(&sandbox, &format!("host --bind {LAN} --name Ann {flags}"));
        let browser = Browser::start(&sandbox, "");
        let tab = browser.open(&window.game.invite(), SMALL, false);
        tab.click("Ready");
        window.click("Ready");
        let name = window.until_screen("match")["map"].as_str().unwrap().to_owned();
        for round in 0..3 {
            let is_playing =
                |probe: &Value| probe["round"]["number"] == round && probe["round"]["phase"] == "playing";
            assert_eq!(window.until("the round", is_playing)["map"], name);
            assert_eq!(tab.until("the round", is_playing)["map"], name);
            walk(&window, 3.0);
            walk(&tab, 3.0);
            window.photograph(&format!("{name}-round-{round}"));
            tab.photograph(&format!("{name}-browser-round-{round}"));
            window.until("the round's end", |probe| !is_playing(probe));
        }
        sandbox.write("Ann.json", window.until_screen("results")["party"]["report"].to_string().as_bytes());
        tab.until_screen("results");
        keep_report(&sandbox, &tab, "Ant");
        let reports = in_sync(&sandbox, &["Ann", "Ant"], 60);
        assert!(reports[0]["winner"].is_string() && reports[0]["standings"] == reports[1]["standings"]);
        assert_eq!(browser.complaints(), [""; 0]);
    });
}
