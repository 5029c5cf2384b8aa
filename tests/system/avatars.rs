//! Avatars in the real window and the real page.

use antics_tests::system::{Browser, Sandbox, Screen, Window, isolated};
use antics_tests::vrm::{Version, doll, export};
use serde_json::{Value, json};

use crate::{
    LAN, host, in_sync, join, play_on, seat_of, start_server, stop_all, until_shown, until_told,
    write_short_tuning,
};

const ACCEPT: &str = "Accept the terms and wear it";

fn hash_of(sandbox: &Sandbox, avatar: &str) -> String {
    sandbox.run(&format!("avatar check {avatar}")).expect(0).output.trim().rsplit_once('=').unwrap().1.into()
}

/// The probe alone cannot tell what is drawn. This waits for Ladybird's red in the portrait.
#[track_caller]
fn until_ladybird_is_portrayed(screen: &impl Screen, name: &str) {
    let [x, y] = screen.place("Portrait").map(|middle| middle as u32 - 60);
    screen.until("Ladybird in the portrait", |_| {
        let portrait = image::open(screen.photograph(name)).unwrap().crop_imm(x, y, 120, 120).into_rgb8();
        let is_red = |&&image::Rgb([red, green, blue]): &&image::Rgb<u8>| {
            red > 170 && green < 75 && (30..75).contains(&blue)
        };
        portrait.pixels().filter(is_red).count() > 100
    });
}

#[test]
fn a_window_and_a_page_see_each_others_avatar_and_so_do_a_late_joiner_and_a_spectator() {
    isolated(|| {
        let sandbox = Sandbox::new();
        let window = Window::open(
            &sandbox,
            &format!("host --bind {LAN} --mode roam --name Ann --avatar sprout --report Ann.json"),
        );
        let (invite, browser) = (window.game.invite(), Browser::start(&sandbox, ""));
        let tab = browser.open(&invite, (720, 640), false);
        ["Avatar", "Ladybird"].into_iter().for_each(|label| tab.click(label));
        until_shown(&tab, "Who may wear it: everyone");
        until_ladybird_is_portrayed(&tab, "avatar-page");
        assert_eq!(tab.probe()["worn"], Value::Null, "it is worn before its terms are accepted");
        [ACCEPT, "Done"].into_iter().for_each(|label| tab.click(label));
        until_shown(&tab, "Sprout by the Antics project");
        until_shown(&window, "Ladybird by the Antics project");
        window.photograph("avatar-lobby");

        let both = json!({"0": hash_of(&sandbox, "sprout"), "1": tab.probe()["worn"]});
        tab.click("Ready");
        window.click("Ready");
        tab.until("both avatars", |probe| probe["avatars"] == both);
        window.until("both avatars", |probe| probe["avatars"] == both);
        let (late, watcher) =
            (join(&sandbox, &invite, "Cy", ""), join(&sandbox, &invite, "Di", "--spectate"));
        ["Cy", "Di"].into_iter().for_each(|name| play_on(&sandbox, name, 600));
        tab.photograph("avatar-browser-match");
        assert_eq!(browser.complaints(), [""; 0]);
        stop_all([watcher, late]);
        for report in in_sync(&sandbox, &["Cy", "Di"], 3) {
            assert_eq!([0, 1].map(|seat| &report["players"][seat]["avatar"]), [&both["0"], &both["1"]]);
            assert_eq!(seat_of(&report, "Cy")["avatar"], Value::Null);
        }

        tab.reload();
        tab.until("its own avatar and the host's again", |probe| probe["avatars"] == both);
        window.tap("Escape");
        window.click("Hide Ant");
        window.until("only its own", |probe| probe["avatars"] == json!({"0": both["0"]}));
        window.click("Avatars");
        tab.until("the host's switch", |probe| probe["avatars"] == json!({}));
    });
}

#[test]
fn a_page_bakes_a_dropped_export_without_falling_silent_and_a_bad_file_changes_nothing() {
    isolated(|| {
        let sandbox = Sandbox::new();
        let file = export(Version::Zero, 1.0, 1.0).to_bytes();
        sandbox.write("export.vrm", &file);
        sandbox.write("half.vrm", &file[..file.len() / 2]);
        let (server, browser) =
            (start_server(&sandbox, &format!("--bind {LAN}")), Browser::start(&sandbox, ""));
        let tab = browser.open(&server.first_line("listening: "), (720, 640), false);
        tab.click("Host");
        let guest = join(&sandbox, tab.until_screen("lobby")["party"]["invite"].as_str().unwrap(), "Bo", "");
        until_told(&tab, "Bo joined");
        tab.click("Ready");
        tab.until_screen("match");

        tab.drop_files(&[sandbox.path("export.vrm")]);
        until_shown(&tab, "Reading");
        until_shown(&tab, "The match is under way");
        assert!(tab.frames(2)["widgets"]["Reading"].is_array(), "no frame was drawn while it baked");
        tab.click(ACCEPT);
        let worn = tab.until("the avatar", |probe| probe["avatars"]["0"].is_string())["worn"].clone();
        tab.drop_files(&[sandbox.path("half.vrm")]);
        assert_eq!(until_shown(&tab, "half.vrm cannot be worn: it is cut short")["worn"], worn);
        play_on(&sandbox, "Bo", 900);
        assert!(!guest.errors().contains("is now the host"), "{}", guest.errors());
        stop_all([guest]);
        assert_eq!(sandbox.json("Bo.json")["players"][0]["avatar"], worn);
    });
}

#[test]
fn a_page_that_could_not_download_its_decoder_shows_the_avatar_once_it_can() {
    isolated(|| {
        let sandbox = Sandbox::new();
        let (native, browser) = (host(&sandbox, "Ann", "--avatar sprout"), Browser::start(&sandbox, ""));
        let tab = browser.blank((720, 640), false);
        tab.prepare(
            r#"const RealWorker = Worker;
            window.Worker = function (url, options) {
                if (!String(url).endsWith("/worker.js") || window.isMended) return new RealWorker(url, options);
                window.hasFailed = true;
                return new RealWorker("missing.js", options);
            };"#,
        );
        tab.go(&native.invite());
        tab.until("a try", |_| tab.evaluate("window.hasFailed") == true);
        assert_eq!(tab.frames(10)["avatars"], json!({}));
        tab.evaluate("window.isMended = true");
        tab.until("the avatar", |probe| probe["avatars"]["0"].is_string());
    });
}

#[test]
fn a_phone_needs_no_scroll_to_accept_or_read_a_refusal_and_a_tap_opens_anothers_terms() {
    isolated(|| {
        let sandbox = Sandbox::new();
        sandbox.write("folder.vrm/notes.txt", b"");
        let (native, browser) = (host(&sandbox, "Ann", "--avatar sprout"), Browser::start(&sandbox, ""));
        let tab = browser.open(&native.invite(), (360, 600), true);
        tab.click("Sprout by the Antics project");
        until_shown(&tab, "Who may wear it: everyone");
        tab.photograph("avatar-phone-terms");
        // The probe has only the widgets that are in view.
        ["Sprout", "Avatar", "Ladybird"].into_iter().for_each(|label| tab.click(label));
        tab.place(ACCEPT);
        tab.photograph("avatar-phone");
        tab.resize(667, 340, 1.0);
        tab.frames(5);
        tab.place(ACCEPT);
        tab.photograph("avatar-phone-sideways");
        tab.drop_files(&[sandbox.path("folder.vrm")]);
        until_shown(&tab, "folder.vrm could not be read. If it is a folder");
    });
}

#[test]
fn the_window_remembers_an_avatar_keeps_it_after_a_bad_file_and_shows_its_win() {
    isolated(|| {
        let sandbox = Sandbox::new();
        sandbox.write("doll.vrm", &doll().file(Version::Zero).to_bytes()[..500]);
        let (window, ladybird) = (Window::open(&sandbox, ""), hash_of(&sandbox, "ladybird"));
        ["Avatar", "Ladybird", ACCEPT, "Or its path"].into_iter().for_each(|label| window.click(label));
        window.type_text("doll.vrm");
        window.click("Load");
        assert_eq!(until_shown(&window, "cut short")["worn"], ladybird);
        // Leaving accepts nothing.
        ["Sprout", "Cancel"].into_iter().for_each(|label| window.click(label));
        assert_eq!(window.until_screen("menu")["worn"], ladybird);
        drop(window);

        write_short_tuning(&sandbox);
        let window = Window::open(&sandbox, "practice --mode classic --tuning short.toml");
        window.until("the remembered avatar", |probe| probe["avatars"]["0"] == ladybird);
        window.until_screen("results");
        until_shown(&window, "Ladybird by the Antics project");
        until_ladybird_is_portrayed(&window, "avatar-results");
        drop(window);

        sandbox.write("home/worn.avatar", b"ANTAVATAR\x01damaged");
        let menu = Window::open(&sandbox, "").until_screen("menu");
        assert!(menu["worn"].is_null() && menu["message"].as_str().unwrap().contains("could not be read"));
    });
}
