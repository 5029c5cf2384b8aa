//! What people do to a page: reload it, close it, open another, and run extensions on it.

use antics_tests::system::{Browser, Sandbox, Screen, Tab, Window, isolated, wait_for};
use serde_json::{Value, json};

use crate::browser::SMALL;
use crate::{LAN, host, join, site, start_server, stop_all, until_shown, until_told};

fn own_seat(probe: &Value) -> Value {
    let report = &probe["party"]["report"];
    let mut seats = report["players"].as_array().unwrap().iter();
    seats
        .find(|seat| seat["id"] == report["player_id"])
        .map(|seat| json!([seat["id"], seat["seat"]]))
        .unwrap()
}

#[test]
fn a_lone_host_is_asked_before_leaving_and_keeps_the_room_through_a_reload_and_a_stall() {
    isolated(|| {
        let sandbox = Sandbox::new();
        let (server, browser) =
            (start_server(&sandbox, &format!("--bind {LAN}")), Browser::start(&sandbox, ""));
        let tab = browser.open(&server.first_line("listening: "), SMALL, false);
        tab.click("Host");
        let invite = tab.until_screen("lobby")["party"]["invite"].clone();
        tab.click("Map: The Sandpit");
        tab.until("the map", |probe| probe["map"] == "The Sandpit");

        browser.answer_dialogs_with(false);
        tab.evaluate("history.back()");
        wait_for("the question", || {
            (tab.frames(1)["screen"] == "lobby" && browser.dialogs() == 1).then_some(())
        });
        browser.answer_dialogs_with(true);
        // On a busy machine, timers still fire after the page has begun to unload.
        tab.evaluate("dispatchEvent(new PageTransitionEvent('pagehide'))");
        std::thread::sleep(std::time::Duration::from_millis(500));
        tab.reload();
        let back = tab.until("the room", |probe| probe["screen"] == "lobby" && probe["map"] == "The Sandpit");
        assert!(back["party"]["invite"] == invite && back["party"]["room"]["is_host"] == true);

        tab.evaluate("for (const end = Date.now() + 12000; Date.now() < end; );");
        let guest = join(&sandbox, invite.as_str().unwrap(), "Bo", "");
        assert_eq!(until_told(&tab, "Bo joined")["party"]["log"], json!(["Bo joined."]));

        tab.reload();
        let back = tab.until_screen("lobby");
        assert!(back["party"]["room"]["is_host"] == true && back["party"]["members"] == 2);
        stop_all([guest]);
    });
}

#[test]
fn a_newcomer_to_a_match_is_asked_their_name_a_new_tab_regains_the_seat_and_a_second_tab_is_another_player() {
    isolated(|| {
        let sandbox = Sandbox::new();
        let (ann, browser) =
            (host(&sandbox, "Ann", "--players 1 --mode roam --map flat"), Browser::start(&sandbox, ""));
        let tab = browser.open(&ann.invite(), SMALL, false);
        tab.until_screen("match");
        tab.click("Your name");
        ["b", "o"].into_iter().for_each(|key| tab.tap(key));
        tab.photograph("name-prompt");
        tab.tap("Enter");
        let seat = own_seat(&tab.until("the name", |probe| probe["party"]["room"]["names"][1] == "bo"));
        tab.close();
        ann.wait_to_say("bo lost the connection");

        let again = browser.open(&ann.invite(), SMALL, false);
        let back = again.until_screen("match");
        assert_eq!(own_seat(&back), seat);
        assert!(back["widgets"]["Your name"].is_null());
        again.tap("Escape");
        again.click("Your name");
        again.tap("b");
        again.until("a new name", |probe| probe["party"]["room"]["names"][1] == "bob");

        let second = browser.open(&ann.invite(), SMALL, false);
        let both = second.until_screen("match");
        assert!(own_seat(&both)[1] == 2 && both["party"]["members"] == 3);
    });
}

#[test]
fn a_new_tab_regains_the_seat_of_one_that_died_without_a_word() {
    isolated(|| {
        let sandbox = Sandbox::new();
        let (ann, browser) = (host(&sandbox, "Ann", "--map flat"), Browser::start(&sandbox, ""));
        let tab = browser.open(&ann.invite(), SMALL, false);
        let me = tab.until_screen("lobby")["party"]["report"]["player_id"].clone();
        tab.close();
        ann.wait_to_say("Ant l");
        let again = browser.blank(SMALL, false);
        // The hold is put back as the game starts, so that it is fresh however long the page took to load.
        again.prepare(
            "const read = Storage.prototype.getItem;
            let isFirst = true;
            Storage.prototype.getItem = function (key) {
                if (isFirst && this === localStorage && key.startsWith('antics.seat.')) {
                    isFirst = false;
                    const hold = { holder: '00000000-0000-4000-8000-000000000000', used_at_ms: Date.now() };
                    this.setItem(key, JSON.stringify({ ...JSON.parse(read.call(this, key)), ...hold }));
                    window.wasHeld = true;
                }
                return read.call(this, key);
            };",
        );
        again.go(&ann.invite());
        let back = again.until_screen("lobby");
        assert!(!me.is_null() && again.evaluate("window.wasHeld") == true);
        assert_eq!(back["party"]["report"]["player_id"], me);
    });
}

#[test]
fn a_kick_asks_first_is_announced_holds_for_a_new_tab_and_can_be_undone() {
    isolated(|| {
        let sandbox = Sandbox::new();
        let window = Window::open(&sandbox, &format!("host --bind {LAN} --name Ann --map flat"));
        let (invite, browser) = (window.game.invite(), Browser::start(&sandbox, ""));
        let witness = join(&sandbox, &invite, "Bo", "");
        let tab = browser.open(&invite, SMALL, false);
        tab.until_screen("lobby");
        tab.hide();
        ["Manage Ant", "Kick"].into_iter().for_each(|label| window.click(label));
        window.photograph("kick");
        assert_eq!(window.frames(3)["party"]["members"], 3);
        window.click("Yes, kick");
        witness.wait_to_say("The host removed Ant");
        tab.close();

        let is_refused = |probe: &Value| probe["message"].to_string().contains("removed you");
        let again = browser.open(&invite, SMALL, false);
        again.until("the refusal", is_refused);
        window.click("Undo Ant");
        witness.wait_to_say("Ant may come back");
        again.click("Try again");
        again.until_screen("lobby");
        assert!(!witness.errors().contains("left"));
    });
}

#[test]
fn someone_turned_away_from_a_full_room_watches_under_the_name_that_they_then_type() {
    isolated(|| {
        let sandbox = Sandbox::new();
        let ann = host(&sandbox, "Ann", "--players 8 --mode roam --map flat");
        let _guests =
            ["Bo", "Cy", "Di", "Ed", "Fay", "Gus", "Hal"].map(|name| join(&sandbox, &ann.invite(), name, ""));
        crate::play_on(&sandbox, "Ann", 0);
        let browser = Browser::start(&sandbox, "");
        let tab = browser.open(&ann.invite(), SMALL, false);
        tab.until_screen("menu");
        tab.click("Your name");
        tab.tap("z");
        tab.click("Watch");
        ann.wait_to_say("z is watching");
        tab.until_screen("match");
        assert_eq!(tab.ticks(120)["screen"], "match");
        tab.photograph("browser-watching");
    });
}

#[test]
fn without_webrtc_a_page_plays_through_the_relay_and_the_site_names_no_folder_of_its_builder() {
    isolated(|| {
        let sandbox = Sandbox::new();
        let (ann, browser) =
            (host(&sandbox, "Ann", "--players 1 --mode roam --map flat"), Browser::start(&sandbox, ""));
        let tab = browser.blank(SMALL, false);
        tab.call(
            "Page.addScriptToEvaluateOnNewDocument",
            json!({ "source": "window.RTCPeerConnection = undefined" }),
        );
        tab.go(&ann.invite());
        tab.until("play", |probe| probe["party"]["report"]["relayed_peers"] == 1);
        tab.ticks(120);
        assert_eq!(browser.complaints(), [""; 0]);

        let folders = [std::env::home_dir().unwrap(), antics_tests::worlds::repository()];
        for folder in folders.map(|folder| folder.join("")) {
            let mut search = sandbox.command("grep", "-rlF");
            sandbox.spawn(search.arg(folder).arg(site())).wait().expect(1);
        }
    });
}

#[test]
fn a_page_that_freezes_while_it_asks_for_the_room_still_joins() {
    const FREEZE_AT_THE_LOOK_UP: &str = "
        const fetchNow = window.fetch;
        window.fetch = (request, ...options) => {
            const response = fetchNow(request, ...options);
            if (request.url?.includes('/rooms/') && !window.hasFrozen) {
                window.hasFrozen = true;
                for (const end = Date.now() + 20000; Date.now() < end; );
            }
            return response;
        };";
    isolated(|| {
        let sandbox = Sandbox::new();
        let (ann, browser) = (host(&sandbox, "Ann", "--map flat"), Browser::start(&sandbox, ""));
        let tab = browser.blank(SMALL, false);
        tab.call("Page.addScriptToEvaluateOnNewDocument", json!({ "source": FREEZE_AT_THE_LOOK_UP }));
        tab.go(&ann.invite());
        tab.until_screen("lobby");
        assert_eq!(tab.evaluate("window.hasFrozen"), true);
    });
}

#[test]
fn a_script_that_fails_to_download_is_named_and_a_retry_works() {
    isolated(|| {
        let sandbox = Sandbox::new();
        let (ann, browser) = (host(&sandbox, "Ann", ""), Browser::start(&sandbox, ""));
        let tab = browser.blank(SMALL, false);
        tab.call("Network.enable", json!({}));
        tab.call("Network.setBlockedURLs", json!({ "urls": ["*/antics.js"] }));
        tab.go(&ann.invite());
        wait_for("the cause", || tab.status().contains("could not be downloaded").then_some(()));
        tab.photograph("browser-no-script");
        tab.call("Network.setBlockedURLs", json!({ "urls": [] }));
        tab.press_element("#retry");
        tab.until_screen("lobby");
    });
}

#[test]
fn settings_changed_in_two_tabs_are_both_kept() {
    isolated(|| {
        let sandbox = Sandbox::new();
        let (server, browser) =
            (start_server(&sandbox, &format!("--bind {LAN}")), Browser::start(&sandbox, ""));
        let open = || {
            let tab = browser.open(&server.first_line("listening: "), SMALL, false);
            tab.click("Settings");
            tab
        };
        let (first, second) = (open(), open());
        second.click("Scheme: Click");
        first.show();
        first.click("Invert looking");
        let stored = first.evaluate("localStorage['antics.settings']");
        assert!(
            ["scheme = \"click\"", "invert_look = true"]
                .iter()
                .all(|line| stored.as_str().unwrap().contains(line)),
            "{stored}"
        );
    });
}

/// Makes the next file chooser pick a large picture, with no dialog.
fn offer_a_large_heightmap(tab: &Tab) {
    let script = "(async () => {
        const canvas = new OffscreenCanvas(8000, 8000), pen = canvas.getContext('2d');
        pen.fillStyle = pen.createRadialGradient(4000, 4000, 0, 4000, 4000, 5000);
        pen.fillStyle.addColorStop(0, 'white');
        pen.fillStyle.addColorStop(1, 'black');
        pen.fillRect(0, 0, 8000, 8000);
        const chosen = new DataTransfer();
        chosen.items.add(new File([await canvas.convertToBlob()], 'dome.png'));
        HTMLInputElement.prototype.click = function () {
            this.files = chosen.files;
            this.dispatchEvent(new Event('change'));
        };
    })()";
    tab.evaluate(script);
}

#[test]
fn a_page_decodes_a_large_heightmap_without_falling_silent() {
    isolated(|| {
        let sandbox = Sandbox::new();
        let (server, browser) =
            (start_server(&sandbox, &format!("--bind {LAN}")), Browser::start(&sandbox, ""));
        let tab = browser.open(&server.first_line("listening: "), (720, 640), false);
        tab.click("Host");
        offer_a_large_heightmap(&tab);
        let guest = join(&sandbox, tab.until_screen("lobby")["party"]["invite"].as_str().unwrap(), "Bo", "");
        until_told(&tab, "Bo joined");
        tab.click("Your own heightmap…");
        until_shown(&tab, "Map: dome");
        tab.frames(10);
        assert!(!guest.errors().contains("is now the host"), "{}", guest.errors());
    });
}
