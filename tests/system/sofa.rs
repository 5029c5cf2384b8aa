//! Machines with several seats.

use antics_tests::system::{Browser, Process, Sandbox, Screen, Window, isolated};
use serde_json::Value;

use crate::browser::{SMALL, keep_report};
use crate::{
    LAN, bot, host, in_sync, join, number, play_on, seat_of, start_server, stop_all, until_told, walk,
};

const ANNS: [&str; 3] = ["Ann", "Ann (2)", "Ann (3)"];

#[test]
fn every_local_seat_is_played_and_a_sofa_that_does_not_fit_is_told_how_many_are_free() {
    isolated(|| {
        let sandbox = Sandbox::new();
        let ann = host(&sandbox, "Ann", "--local 3 --players 6");
        let bo = join(&sandbox, &ann.invite(), "Bo", "--local 3");
        play_on(&sandbox, "Bo", 300);
        let refusal = join(&sandbox, &ann.invite(), "Cy", "--local 3").wait().expect(1).errors;
        assert!(refusal.contains("2 free seats, and there are 3 of you"), "{refusal}");
        assert!(sandbox.run("practice --headless --local 5").expect(2).errors.contains("1 to 4 seats"));
        stop_all([bo, ann]);
        let report = &in_sync(&sandbox, &["Bo", "Ann"], 5)[0];
        assert_eq!(report["roster_changes"], 0);
        for name in ANNS.into_iter().chain(["Bo", "Bo (2)", "Bo (3)"]) {
            assert!(
                seat_of(report, name)["bot"] == false && number(&seat_of(report, name)["travelled_m"]) > 1.0
            );
        }
        // Ticks that stall are sent too.
        let ticks = number(&report["ticks"]) + number(&report["stalled_ticks"]);
        assert!(number(&report["game_messages_sent"]) <= ticks + 10.0, "{report:#}");
    });
}

#[test]
fn each_view_is_drawn_at_both_levels_and_on_a_map_of_any_size() {
    isolated(|| {
        let sandbox = Sandbox::new();
        let ridge = image::GrayImage::from_fn(70, 43, |x, y| image::Luma([(x + y) as u8]));
        ridge.save(sandbox.path("ridge.png")).unwrap();
        for (graphics, map) in [("low", "ridge.png"), ("high", "flat")] {
            sandbox.write("home/settings.toml", format!("graphics = '{graphics}'").as_bytes());
            let window = Window::open(&sandbox, &format!("practice --local 4 --mode roam --map {map}"));
            window.until_screen("match");
            window.until("sky over ground in each quarter", |_| {
                let picture =
                    image::open(window.photograph(&format!("sofa-{graphics}"))).unwrap().into_rgb8();
                [(0, 0), (640, 0), (0, 360), (640, 360)].into_iter().all(|(left, top)| {
                    let blues = (0..360)
                        .map(|y| picture.get_pixel(left + 220, top + y))
                        .map(|pixel| pixel[2] > pixel[1]);
                    (20..300).contains(&blues.filter(|&is_blue| is_blue).count())
                })
            });
        }
    });
}

fn start_ann(sandbox: &Sandbox) -> Process {
    let cup = "--mode cup --rounds 3 --length short --players 6";
    sandbox.start(&format!("host --server {LAN} --room ANT234 --local 3 {cup} {}", bot("Ann")))
}

#[test]
#[ignore = "plays three rounds in real time"]
fn three_seats_two_seats_and_a_browser_play_a_cup_and_the_first_crashes_and_regains_its_seats_and_scores() {
    isolated(|| {
        let sandbox = Sandbox::new();
        let _server = start_server(&sandbox, &format!("--bind {LAN}"));
        let mut ann = start_ann(&sandbox);
        let (invite, browser) = (ann.invite(), Browser::start(&sandbox, ""));
        let bo = join(&sandbox, &invite, "Bo", "--local 2");
        let tab = browser.open(&invite, SMALL, false);
        tab.click("Ready");
        let anns = |probe: &Value, key: &str| {
            (0..3).map(|seat| probe["seats"][seat][key].clone()).collect::<Vec<_>>()
        };
        let before = tab
            .until("round 2", |probe| probe["round"]["number"] == 1 && probe["round"]["phase"] == "playing");
        assert_eq!(anns(&before, "name"), ANNS);
        assert!(anns(&before, "cup_points").iter().all(|points| number(points) > 0.0));
        walk(&tab, 2.0);

        ann.kill();
        tab.until("three bots", |probe| anns(probe, "is_bot") == [true; 3]);
        let ann = start_ann(&sandbox);
        until_told(&tab, "Ann is back");
        let after = tab.until("three people", |probe| anns(probe, "is_bot") == [false; 3]);
        assert_eq!(
            (anns(&after, "name"), anns(&after, "cup_points")),
            (anns(&before, "name"), anns(&before, "cup_points"))
        );

        tab.until("the last round", |probe| probe["round"]["number"] == 2);
        tab.until_screen("results");
        keep_report(&sandbox, &tab, "Ant");
        stop_all([ann, bo]);
        let reports = in_sync(&sandbox, &["Ann", "Bo", "Ant"], 60);
        assert!(reports.iter().all(|report| report["standings"] == reports[0]["standings"]));
        println!(
            "{} checksums; {}",
            reports[1]["checksums"].as_object().unwrap().len(),
            reports[0]["standings"]
        );
    });
}
