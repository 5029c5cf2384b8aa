//! The real window, driven by real key and pointer events.

use antics_rollback::replay::{Cursor, Replay};
use antics_session::Party;
use antics_tests::system::{Sandbox, Screen, Window, isolated};
use serde_json::Value;

use crate::{
    FORM_KEYS, degrees_between, host, in_sync, metres_between, number, seat_of, until_form,
    until_grass_is_drawn, until_shown, until_told, walk, write_short_tuning,
};

const ALONE: &str = "practice --mode roam --map flat";

fn with_scheme(scheme: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("home/settings.toml", format!("scheme = \"{scheme}\"").as_bytes());
    sandbox
}

fn until_still(window: &Window) -> Value {
    window.until("the body to stop", |probe| probe["body"]["motion"] == "idle")
}

#[test]
fn from_the_menu_through_the_lobby_into_a_match_and_back() {
    isolated(|| {
        let sandbox = Sandbox::new();
        let window = Window::open(&sandbox, "");
        window.click("Your name");
        window.type_text("Bo");
        window.photograph("menu");
        window.click("Join");
        window.click("Invite link or code");
        window.type_text(&format!("{}:3536/#ant-234", crate::LAN));
        window.photograph("join");
        window.click("Join room");
        window.until("an error", |probe| probe["message"].to_string().contains("Cannot reach the server"));
        window.photograph("error");

        let peer = host(&sandbox, "Ann", "--room ANT234 --mode roam --map flat");
        peer.invite();
        window.click("Try again");
        window.until_screen("lobby");
        window.frames(3);
        window.photograph("lobby-guest");
        window.click("Ready");
        window.until_screen("match");
        walk(&window, 6.0);
        let stopped = until_still(&window);

        window.tap("Enter");
        // Keys whose steps would not cancel out.
        window.type_text("wawa");
        window.tap("Enter");
        peer.wait_to_say("<Bo> wawa");
        // A body that Ann's bot leans on creeps by nanometres, from rounding.
        let moved = metres_between(&stopped, &window.ticks(130));
        assert!(moved < 1e-6, "typing moved the ant by {moved} m");
        window.tap("F3");
        window.photograph("network");
        window.tap("F3");
        peer.terminate().expect(0);

        sandbox.write("Bo.json", until_told(&window, "Ann left")["party"]["report"].to_string().as_bytes());
        let reports = in_sync(&sandbox, &["Ann", "Bo"], 3);
        assert!(reports.iter().all(|report| number(&seat_of(report, "Bo")["travelled_m"]) >= 6.0));
        window.tap("Escape");
        window.photograph("paused");
        window.click("Leave");
        window.until_screen("menu");
    });
}

#[test]
fn the_host_button_needs_nothing_else_and_the_host_sets_the_match() {
    isolated(|| {
        let sandbox = Sandbox::new();
        let window = Window::open(&sandbox, "");
        window.click("Host");
        let invite = window.until_screen("lobby")["party"]["invite"].as_str().unwrap().to_owned();
        let names = ["Žofie", "Жанна", "さくら蟻"];
        let guests = names.map(|name| crate::join(&sandbox, &invite, name, ""));
        window.until("the guests", |probe| probe["party"]["members"] == 4);
        walk(&window, 2.0);
        window.click("Map: The Sandpit");
        // A cup may open with Ball, where one more bot evens the teams.
        window.click("Mode: Race");
        window.click("Bots: 3");
        window.photograph("lobby-host");
        window.click("Ready");
        let playing = window.until_screen("match");
        assert!(playing["map"] == "The Sandpit" && playing["is_low_graphics"] == true);
        assert_eq!(playing["party"]["report"]["players"].as_array().unwrap().len(), 7);
        window.ticks(200);
        window.photograph("match");
        guests.into_iter().for_each(|guest| drop(guest.terminate().expect(0)));
        in_sync(&sandbox, &names, 3);
    });
}

#[test]
fn the_high_graphics_level_draws_the_world() {
    isolated(|| {
        let sandbox = Sandbox::new();
        sandbox.write("home/settings.toml", b"graphics = 'high'");
        let window = Window::open(&sandbox, "practice");
        window
            .until("the high level", |probe| probe["screen"] == "match" && probe["is_low_graphics"] == false);
        until_grass_is_drawn(&window, "high-graphics");
    });
}

#[test]
fn right_turns_right_on_screen_in_every_form() {
    isolated(|| {
        let sandbox = with_scheme("basic");
        let window = Window::open(&sandbox, ALONE);
        window.until_screen("match");
        for (key, form) in FORM_KEYS {
            window.tap("1");
            until_form(&window, "ant");
            until_still(&window);
            window.tap(key);
            until_form(&window, form);
            let before = window.ticks(60);
            // A car steers only while it moves.
            let keys = if form == "car" { &["w", "d"][..] } else { &["d"] };
            keys.iter().for_each(|key| window.key(key, true));
            window.until("a turn", |probe| degrees_between(&before, probe).abs() > 8.0);
            keys.iter().for_each(|key| window.key(key, false));
            let after = window.ticks(90);
            // The world slides left across the screen as the view turns right.
            let across = |probe: &Value, tens: usize| probe["horizon"][tens][0].as_f64();
            let shifts: Vec<_> =
                (0..36).filter_map(|tens| Some(across(&after, tens)? - across(&before, tens)?)).collect();
            assert!(degrees_between(&before, &after) > 0.0, "{form}");
            assert!(!shifts.is_empty() && shifts.iter().all(|shift| *shift < 0.0), "{form}: {shifts:?}");
        }
    });
}

#[test]
fn the_click_cursor_sits_under_the_pointer_and_a_panel_takes_its_own_clicks() {
    isolated(|| {
        let sandbox = with_scheme("click");
        let window = Window::open(&sandbox, "practice --mode roam");
        window.until_screen("match");
        let before = window.ticks(90);
        for (x, y) in [(400.0, 300.0), (900.0, 560.0), (760.0, 330.0)] {
            window.point_at(x, y);
            let cursor = &window.frames(5)["cursor"];
            assert!((number(&cursor[0]) - x).hypot(number(&cursor[1]) - y) < 1.5, "{cursor} for {x}, {y}");
        }
        until_grass_is_drawn(&window, "click-scheme");
        window.click("Form: ant");
        assert_eq!(metres_between(&before, &window.ticks(30)), 0.0, "a click on a panel moved the ant");
        window.point_at(760.0, 330.0);
        window.frames(3);
        window.press(760.0, 330.0);
        window.until("the ant to set off", |probe| metres_between(&before, probe) > 2.0);
    });
}

#[test]
fn the_mouse_is_captured_in_play_and_losing_focus_releases_it_and_the_keys() {
    isolated(|| {
        let sandbox = Sandbox::new();
        let window = Window::open(&sandbox, ALONE);
        let before = window.until("capture", |probe| probe["is_captured"] == true);
        window.until("the mouse to turn the ant", |probe| {
            window.xdotool("mousemove_relative 20 0");
            degrees_between(&before, probe) > 10.0
        });
        window.key("w", true);
        window.until("walking", |probe| metres_between(&before, probe) > 1.0);
        window.blur();
        window.until("release", |probe| probe["is_captured"] == false);
        window.key("w", false);
        let stopped = until_still(&window);
        window.focus();
        window.until("capture", |probe| probe["is_captured"] == true);
        assert_eq!(metres_between(&stopped, &window.ticks(30)), 0.0);
        window.tap("Escape");
        window.until("the menu", |probe| probe["screen"] == "paused" && probe["is_captured"] == false);
    });
}

/// From the seek bar's middle on, the first place without a highlight's mark, where a press would play that highlight.
fn bare_rail(window: &Window) -> [f64; 2] {
    let [middle, y] = window.place("Seek");
    let probe = window.frames(20);
    let widgets = probe["widgets"].as_object().unwrap();
    let marks =
        widgets.iter().filter(|(name, _)| name.starts_with("Mark ")).map(|(_, place)| number(&place[0]));
    let is_bare = |x: &f64| marks.clone().all(|mark| (mark - x).abs() > 8.0);
    [(0..).map(|pixels| middle + f64::from(pixels)).find(is_bare).unwrap(), y]
}

#[test]
fn practice_plays_to_a_winner_and_a_rematch_and_the_replay_can_be_watched() {
    isolated(|| {
        let sandbox = Sandbox::new();
        write_short_tuning(&sandbox);
        let window = Window::open(&sandbox, "practice --bots 7 --tuning short.toml");
        window.until("the winning moment", |probe| probe["is_encore"] == true);
        window.photograph("encore");
        let ended = window.until_screen("results");
        assert!(ended["party"]["report"]["winner"].is_string());
        window.frames(3);
        window.photograph("results");
        window.click("Rematch");
        window.until("a rematch", |probe| {
            probe["screen"] == "match" && probe["party"]["report"]["matches"] == 2
        });
        window.ticks(30);
        window.tap("Escape");
        window.click("Leave");
        let newest =
            std::fs::read_dir(sandbox.path("home/replays")).unwrap().flatten().map(|file| file.path()).max();
        let rematch = Replay::<Party>::parse(&std::fs::read(newest.unwrap()).unwrap()).unwrap();
        let [spawned, later] =
            [0, 25].map(|tick| Cursor::default().seek(&rematch, tick).base().seats[0].body.heading);
        assert!((later - spawned).signed_degrees().abs() < 1, "the last match's view turned the body");
        window.click("Replays");
        window.photograph("replays");
        window.click("Watch 1");
        window.click("Pause");
        let [x, y] = bare_rail(&window);
        window.point_at(x, y);
        // As quick as a trackpad's tap.
        window.xdotool("mousedown 1 mouseup 1");
        let middle = number(&window.frames(9)["tick"]);
        assert!(middle > number(&ended["tick"]) * 0.4, "it is at tick {middle} of {}", ended["tick"]);
        assert_eq!(number(&window.frames(10)["tick"]), middle);
        window.click(">");
        assert!(metres_between(&ended, &window.frames(3)) > 0.0, "it follows another player");
        window.photograph("replay");
        window.click("Play");
        window.ticks(30);
    });
}

#[test]
fn damaged_settings_are_set_aside_and_a_new_binding_outlasts_a_restart() {
    isolated(|| {
        let sandbox = Sandbox::new();
        sandbox.write("home/settings.toml", b"volume = loud");
        let window = Window::open(&sandbox, "");
        window.until("a message", |probe| probe["message"].to_string().contains("settings-damaged.toml"));
        window.click("Settings");
        window.photograph("settings");
        // Clicks still land where the larger buttons are drawn.
        window.click("Picture and sound");
        let [normal, _] = window.place("Done");
        window.click("Text size: Largest");
        assert!(window.place("Done")[0] > normal + 100.0);
        window.click("Text size: Normal");
        window.click("Keys");
        window.click("Bind up 0");
        window.tap("s");
        until_shown(&window, "S was for “Back”, which now has W instead");
        // As another window would, since this one read them.
        let path = sandbox.path("home/settings.toml");
        std::fs::write(
            &path,
            std::fs::read_to_string(&path).unwrap().replace("invert_look = false", "invert_look = true"),
        )
        .unwrap();
        window.click("Bind down 0");
        window.tap("k");
        window.click("Bind up 0");
        window.tap("i");
        window.photograph("settings-keys");
        window.click("Done");
        drop(window);
        assert_eq!(std::fs::read(sandbox.path("home/settings-damaged.toml")).unwrap(), b"volume = loud");
        assert!(std::fs::read_to_string(path).unwrap().contains("invert_look = true"));

        let window = Window::open(&sandbox, ALONE);
        let before = window.until_screen("match");
        window.key("w", true);
        assert_eq!(metres_between(&before, &window.ticks(30)), 0.0);
        window.key("i", true);
        window.until("the new key to work", |probe| metres_between(&before, probe) > 1.0);
    });
}
