//! Matches with Chromium in them.

use antics_tests::system::{Browser, Sandbox, Screen, Tab, binary, isolated, wait_for};

use crate::{
    LAN, host, in_sync, join, number, play_on, seat_of, start_server, until_grass_is_drawn, until_shown,
    until_told, walk,
};

/// Small, because a software renderer draws it.
pub const SMALL: (u32, u32) = (720, 520);

pub fn keep_report(sandbox: &Sandbox, tab: &Tab, name: &str) {
    sandbox.write(&format!("{name}.json"), tab.frames(2)["party"]["report"].to_string().as_bytes());
}

/// Its name in `downloads`.
pub fn downloaded_replay(sandbox: &Sandbox) -> String {
    wait_for("the download", || {
        let files = std::fs::read_dir(sandbox.path("downloads")).ok()?;
        let mut names = files.flatten().map(|file| file.file_name().into_string().unwrap());
        names.find(|name| name.ends_with(".replay"))
    })
}

#[test]
fn an_invite_link_leads_to_a_match_with_a_native_peer_and_after_a_reload_its_replay_verifies_natively() {
    isolated(|| {
        let sandbox = Sandbox::new();
        let (native, browser) = (host(&sandbox, "Ann", "--bots 3"), Browser::start(&sandbox, ""));
        let tab = browser.open(&native.invite(), SMALL, false);
        tab.click("Your name");
        ["b", "o"].into_iter().for_each(|key| tab.tap(key));
        tab.photograph("browser-lobby");
        tab.click("Ready");
        tab.until_screen("match");
        walk(&tab, 3.0);
        tab.key("d", true);
        walk(&tab, 5.0);
        tab.key("d", false);
        until_grass_is_drawn(&tab, "browser-match");
        let played = tab.until("1,200 ticks", |probe| number(&probe["party"]["report"]["ticks"]) >= 1260.0);
        assert_eq!(played["party"]["report"]["relayed_peers"], 0);
        assert_eq!(browser.complaints(), [""; 0]);
        native.terminate().expect(0);
        keep_report(&sandbox, &tab, "bo");
        let reports = in_sync(&sandbox, &["Ann", "bo"], 20);
        let seat = seat_of(&reports[0], "bo");
        assert!(
            number(&seat["travelled_m"]) >= 7.0 && seat["bot"] == false && reports[0]["roster_changes"] == 0
        );
        // The server went with its host, and Chromium reports each try to reach it again.
        let complaints = browser.complaints();
        assert!(complaints.iter().all(|text| text.contains(&format!("ws://{LAN}"))), "{complaints:?}");

        tab.tap("Escape");
        tab.click("Leave");
        tab.until_screen("menu");
        // The server went with its host, and the library belongs to its address.
        let _server = start_server(&sandbox, &format!("--bind {LAN}"));
        tab.reload();
        tab.click("Replays");
        until_shown(&tab, "Hill on Clover Meadow");
        until_shown(&tab, "bo, Ann, Clover (bot), Dewdrop (bot), Ember (bot)");
        tab.click("Export 0");
        let download = downloaded_replay(&sandbox);
        let verified = sandbox.run(&format!("replay verify downloads/{download}")).expect(0);
        assert!(
            verified.output.starts_with("ok ticks=") && verified.errors.is_empty(),
            "{}",
            verified.errors
        );
        sandbox.run(&format!("replay diff Ann.replay downloads/{download}")).expect(0);
    });
}

#[test]
fn a_browser_hosts_from_a_hidden_tab_and_gets_its_seat_back_after_hiding_and_reloading() {
    isolated(|| {
        let sandbox = Sandbox::new();
        let server = sandbox.spawn(&mut sandbox.command(binary("antics-server"), &format!("--bind {LAN}")));
        let browser = Browser::start(&sandbox, "");
        let tab = browser.open(&server.first_line("listening: "), SMALL, false);
        tab.click("Host");
        let invite = tab.until_screen("lobby")["party"]["invite"].as_str().unwrap().to_owned();
        tab.click("Ready");

        tab.hide();
        let guest = join(&sandbox, &invite, "Bo", "");
        guest.wait_to_say("is away. A bot holds the seat");
        // Past the minute after which Chromium slows a hidden page's timers the most.
        play_on(&sandbox, "Bo", 4000);
        let late = join(&sandbox, &invite, "Cy", "");
        guest.wait_to_say("Cy joined");
        tab.show();
        guest.wait_to_say("is back");
        tab.until_screen("match");
        walk(&tab, 2.0);
        let id = tab.frames(1)["party"]["report"]["player_id"].clone();
        let times = |text: &str| guest.errors().matches(text).count();
        tab.hide();
        wait_for("a bot to take over", || (times("is away") == 2).then_some(()));
        tab.show();
        wait_for("the player to return", || (times("is back") == 2).then_some(()));
        assert_eq!(times("lost the connection"), 0, "hiding is no crash");

        tab.reload();
        wait_for("the player to rejoin", || (times("is back") == 3).then_some(()));
        tab.until_screen("match");
        assert_eq!(tab.ticks(240)["party"]["report"]["player_id"], id);
        keep_report(&sandbox, &tab, "Ant");
        [guest, late].into_iter().for_each(|peer| drop(peer.terminate().expect(0)));
        let reports = in_sync(&sandbox, &["Bo", "Cy", "Ant"], 2);
        let seat = seat_of(&reports[0], "Ant");
        assert!(seat["seat"] == 0 && seat["bot"] == false && seat["id"] == id);
    });
}

#[test]
#[ignore = "plays a whole match in real time"]
fn a_match_with_bots_and_a_browser_reaches_a_winner_and_a_rematch() {
    isolated(|| {
        let sandbox = Sandbox::new();
        let (native, browser) = (host(&sandbox, "Ann", "--bots 2"), Browser::start(&sandbox, ""));
        let tab = browser.open(&native.invite(), (390, 760), true);
        tab.click("Ready");
        tab.until_screen("match");
        tab.click("Form: tank");
        tab.ticks(300);
        tab.photograph("phone-match");
        tab.until("half-time", |probe| number(&probe["tick"]) > 7200.0 || probe["screen"] == "results");
        tab.until_screen("results");
        tab.photograph("phone-results");
        tab.click("Rematch");
        tab.until("a rematch", |probe| {
            probe["screen"] == "match" && probe["party"]["report"]["matches"] == 2
        });
        tab.ticks(300);
        native.terminate().expect(0);
        until_told(&tab, "Ann left");
        keep_report(&sandbox, &tab, "Ant");
        in_sync(&sandbox, &["Ann", "Ant"], 4);
    });
}
