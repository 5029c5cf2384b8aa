//! Chromium at a phone's size, with touch alone.

use antics_tests::system::layout::{self, Area};
use antics_tests::system::{Browser, Sandbox, Screen, Tab, isolated};
use serde_json::{Value, json};

use crate::{
    FORM_KEYS, LAN, bot, degrees_between, host, metres_between, number, seat_of, until_form, until_told,
    until_true,
};

pub const UPRIGHT: (u32, u32) = (390, 844);

#[derive(Clone, Copy)]
struct Phone {
    size: (u32, u32),
    /// From the left, top, right and bottom.
    insets: [u32; 4],
}

const SMALLEST: Phone = Phone { size: (320, 568), insets: [0; 4] };
const NOTCHED: Phone = Phone { size: UPRIGHT, insets: [0, 47, 0, 34] };
const NOTCHED_ON_ITS_SIDE: Phone = Phone { size: (844, 390), insets: [47, 0, 47, 21] };
const SHORTEST: Phone = Phone { size: (667, 300), insets: [0; 4] };

impl Phone {
    fn hold(self, tab: &Tab) {
        let [left, top, right, bottom] = self.insets;
        let insets = json!({ "left": left, "top": top, "right": right, "bottom": bottom });
        tab.call("Emulation.setSafeAreaInsetsOverride", json!({ "insets": insets }));
        tab.resize(self.size.0, self.size.1, 1.0);
        tab.until("the new size", |probe| probe["locals"][0]["view"][2] == f64::from(self.size.0));
        tab.frames(4);
    }

    fn safe(self) -> Area {
        let [left, top, right, bottom] = self.insets;
        [left, top, self.size.0 - right, self.size.1 - bottom].map(f64::from)
    }

    /// Asserts that these pieces show, that nothing overlaps, and that a finger can hit each control.
    #[track_caller]
    fn inspect(self, tab: &Tab, name: &str, pieces: &[&str]) -> Value {
        tab.until(&format!("{pieces:?}"), |probe| {
            pieces.iter().all(|piece| layout::find(probe, "pieces", piece).is_some())
        });
        tab.photograph(&format!("phone-{}x{}-{name}", self.size.0, self.size.1));
        // A piece that has just grown moves its neighbour a frame later.
        let settled = (0..3)
            .map(|_| tab.frames(1))
            .min_by_key(|probe| layout::faults(probe, self.safe()).len())
            .unwrap();
        assert_eq!(layout::faults(&settled, self.safe()), [""; 0], "{name} at {:?}", self.size);
        assert!(!settled["controls"].as_array().unwrap().is_empty());
        settled
    }
}

/// Scrolls to it first, if need be.
#[track_caller]
pub fn tap(tab: &Tab, name: &str) {
    tab.frames(2);
    tab.until(name, |probe| {
        let Some(control) = layout::find(probe, "controls", name) else {
            return probe["widgets"][name].is_array();
        };
        let whole = layout::area(&control["area"]).unwrap();
        if layout::area(&control["shown"]).is_some_and(|shown| shown[3] - shown[1] > 30.0) {
            return true;
        }
        let (x, middle) = (whole[0].midpoint(whole[2]), number(&probe["locals"][0]["view"][3]) / 2.0);
        let pull = (middle - whole[1]).clamp(-120.0, 120.0);
        tab.touch("touchStart", &[(x, middle)]);
        // It rests before it lifts, so that nothing coasts on.
        for share in [0.2, 1.0, 1.0, 1.0] {
            tab.frames(2);
            tab.touch("touchMove", &[(x, middle + pull * share)]);
        }
        tab.touch("touchEnd", &[]);
        tab.frames(3);
        false
    });
    tab.click(name);
}

fn answer(tab: &Tab, field: &str, text: &str, button: &str) {
    tap(tab, field);
    until_true(tab, "question.open && document.activeElement === answer");
    let smallest =
        "Math.min(...[answer, cancel, accept].flatMap((box) => [box.offsetWidth, box.offsetHeight]))";
    assert!(number(&tab.evaluate(smallest)) >= 44.0);
    tab.call("Input.insertText", json!({ "text": text }));
    let buttons =
        tab.evaluate("[...question.querySelectorAll('button')].map((button) => button.textContent)");
    let place = buttons.as_array().unwrap().iter().position(|label| label == button).unwrap();
    tab.press_element(&format!("#question button:nth-of-type({})", place + 1));
    tab.frames(3);
}

/// The compass bearing, in tens of degrees, that is nearest the middle of the screen.
fn bearing(probe: &Value, width: f64) -> usize {
    let off_centre = |tens: &usize| {
        probe["horizon"][tens][0].as_f64().map_or(u32::MAX, |x| (x - width / 2.0).abs() as u32)
    };
    (0..36).min_by_key(off_centre).unwrap()
}

fn use_the_lobby(tab: &Tab, phone: Phone, name: &str) {
    tap(tab, "Players");
    answer(tab, "Your name", name, "OK");
    tab.until("the name", |probe| probe["seats"][1]["name"] == name);
    phone.inspect(tab, "lobby", &["lobby"]);
    for page in ["Match", "Invite", "Chat"] {
        tap(tab, page);
        phone.inspect(tab, &format!("lobby-{}", page.to_lowercase()), &["lobby"]);
    }
    answer(tab, "Say something", &format!("{name} here"), "Send");
    until_told(tab, &format!("{name} here"));
}

fn steer_while_looking(tab: &Tab, phone: Phone) {
    let [width, height] = [phone.size.0, phone.size.1].map(f64::from);
    let [x, y] = tab.place("Stick");
    let (thumb, pushed, finger) = ((x, y), (x, y - 50.0), (width * 0.55, height * 0.5));
    let before = tab.ticks(30);
    tab.touch("touchStart", &[thumb, finger]);
    tab.touch("touchMove", &[pushed, finger]);
    // Motion first, because a glance from a car fades about as fast as the car gets going.
    let moving = tab.until("motion", |probe| metres_between(&before, probe) > 2.0);
    tab.touch("touchMove", &[pushed, (finger.0 + 120.0, finger.1)]);
    let looking = tab.until("a look while in motion", |probe| {
        metres_between(&moving, probe) > 0.1 && bearing(probe, width) != bearing(&moving, width)
    });
    tab.touch("touchMove", &[(thumb.0 + 40.0, thumb.1 - 40.0), (finger.0 + 140.0, finger.1)]);
    tab.until("a right turn", |probe| degrees_between(&looking, probe) > 10.0);
    tab.touch("touchEnd", &[]);
}

fn play(tab: &Tab, phone: Phone, line: &str) {
    for (_, form) in FORM_KEYS {
        tab.click("Form: ant");
        until_form(tab, "ant");
        tab.click(&format!("Form: {form}"));
        until_form(tab, form);
        steer_while_looking(tab, phone);
        if form == "tank" {
            let probe =
                phone.inspect(tab, "tank", &["gauges", "forms", "stick", "buttons", "minimap", "corner"]);
            let gauges = layout::area(&layout::find(&probe, "pieces", "gauges").unwrap()["area"]).unwrap();
            let middle = f64::from(phone.size.0) / 2.0;
            assert!(
                !layout::overlap(gauges, [middle - 50.0, 0.0, middle + 50.0, phone.size.1.into()]),
                "it covers the aim"
            );
        }
    }
    answer(tab, "Chat", "never mind", "Cancel");
    answer(tab, "Chat", line, "Send");
    assert!(!until_told(tab, line)["party"]["log"].to_string().contains("never mind"));

    // With a thumb still on the stick.
    let ([x, y], [menu_x, menu_y]) = (tab.place("Stick"), tab.place("Menu"));
    tab.touch("touchStart", &[(x, y)]);
    tab.touch("touchStart", &[(x, y), (menu_x, menu_y)]);
    tab.touch("touchEnd", &[]);
    tab.until_screen("paused");
    phone.inspect(tab, "menu", &["paused"]);
    tap(tab, "Back to the match");
    tab.until_screen("match");
}

fn visit_the_pages(tab: &Tab, phone: Phone) {
    phone.inspect(tab, "title", &["menu"]);
    tap(tab, "Settings");
    for page in ["General", "Picture and sound", "Keys"] {
        tap(tab, page);
        phone.inspect(tab, &format!("settings-{}", &page[..3].to_lowercase()), &["settings"]);
    }
    tap(tab, "Done");
    for (button, page, back) in [("Avatar", "avatar", "Done"), ("Join", "join", "Back")] {
        tap(tab, button);
        phone.inspect(tab, page, &[page]);
        tap(tab, back);
    }
    tap(tab, "Replays");
    phone.inspect(tab, "replays", &["replays"]);
    tap(tab, "Watch 0");
    tap(tab, "Pause");
    phone.inspect(tab, "replay", &["viewer"]);
    ["Close", "Back"].into_iter().for_each(|button| tap(tab, button));
}

/// Each step is taken in each of `phones` in turn, so the page is also turned and resized at each.
fn an_evening(phones: &[Phone]) {
    let sandbox = Sandbox::new();
    let (ann, browser) = (host(&sandbox, "Ann", "--mode roam --map flat"), Browser::start(&sandbox, ""));
    let tab = browser.open(&ann.invite(), phones[0].size, true);
    let in_each = |step: &dyn Fn(Phone, usize)| {
        for (count, &phone) in phones.iter().enumerate() {
            phone.hold(&tab);
            step(phone, count);
        }
    };
    tab.place("Your name");
    // Whether it would come before or after the text box opens is chance, so none may come at all.
    tab.evaluate(
        "addEventListener('mousedown', (event) => window.wasMouseImitated ||= event.target === antics)",
    );
    in_each(&|phone, count| use_the_lobby(&tab, phone, &format!("Žofie {count}")));
    assert_ne!(tab.evaluate("window.wasMouseImitated"), true, "it can take the text box's focus");
    // To the game, a tap that spans a slow frame looks like this.
    let [x, y] = tab.place("Ready");
    tab.touch("touchStart", &[(x, y)]);
    let pressed_at = number(&tab.frames(2)["seconds"]);
    tab.until("a second", |probe| number(&probe["seconds"]) > pressed_at + 1.0);
    tab.touch("touchEnd", &[]);
    tab.until_screen("match");
    in_each(&|phone, count| play(&tab, phone, &format!("line {count}")));
    assert_eq!(browser.complaints(), [""; 0]);
    ["Menu", "Leave"].into_iter().for_each(|button| tap(&tab, button));
    ann.terminate().expect(0);
    assert!(
        number(&seat_of(&sandbox.json("Ann.json"), &format!("Žofie {}", phones.len() - 1))["travelled_m"])
            > 8.0
    );
    in_each(&|phone, _| visit_the_pages(&tab, phone));

    ["Play", "Menu", "End match", "Match"].into_iter().for_each(|button| tap(&tab, button));
    in_each(&|phone, _| _ = phone.inspect(&tab, "host", &["lobby"]));
    tap(&tab, "Run about");
    in_each(&|phone, _| _ = phone.inspect(&tab, "run-about", &["back", "forms", "stick", "buttons"]));
    ["Back to the lobby", "Players", "Leave"].into_iter().for_each(|button| tap(&tab, button));

    let hill = "--map picnic --players 1 --bots 5 --length short";
    let bo = sandbox.start(&format!("host --bind {LAN} {hill} {}", bot("Bo")));
    tap(&tab, "Join");
    let code = bo.invite().split_once('#').unwrap().1.to_owned();
    answer(&tab, "Invite link or code", &code, "OK");
    tap(&tab, "Watch");
    in_each(&|phone, _| {
        let before = phone.inspect(&tab, "spectator", &["spectator", "scores", "clock", "minimap"]);
        tap(&tab, ">");
        tab.until("another player", |probe| {
            probe["locals"][0]["followed"] != before["locals"][0]["followed"]
        });
    });

    tab.go(&bo.invite().replace("/#", "/?again#"));
    tab.until("a seat", |probe| probe["locals"][0]["seat"].is_number());
    tab.until_screen("results");
    let matches = number(&tab.frames(1)["party"]["report"]["matches"]);
    in_each(&|phone, _| _ = phone.inspect(&tab, "results", &["results"]));
    tap(&tab, "Rematch");
    tab.until("a rematch", |probe| number(&probe["party"]["report"]["matches"]) > matches);
    in_each(&|phone, _| {
        _ = phone.inspect(
            &tab,
            "hill",
            &["scores", "clock", "minimap", "corner", "forms", "stick", "buttons"],
        )
    });
}

#[test]
fn touch_alone_does_everything_at_the_tightest_sizes_and_through_rotations_and_no_controls_overlap() {
    isolated(|| an_evening(&[SMALLEST, SHORTEST]));
}

#[test]
#[ignore = "repeats the last test on a larger phone"]
fn and_around_a_notch() {
    isolated(|| an_evening(&[NOTCHED, NOTCHED_ON_ITS_SIDE]));
}

#[test]
#[ignore = "repeats it for each size alone"]
fn and_from_start_to_end_in_one_size() {
    isolated(|| [SMALLEST, NOTCHED, SHORTEST].into_iter().for_each(|phone| an_evening(&[phone])));
}

#[test]
fn a_phone_that_comes_into_a_match_has_its_controls_and_a_prompt_before_any_touch() {
    isolated(|| {
        let sandbox = Sandbox::new();
        let (native, browser) =
            (host(&sandbox, "Ann", "--players 1 --length long"), Browser::start(&sandbox, ""));
        let tab = browser.open(&native.invite(), SMALLEST.size, true);
        for phone in [SMALLEST, SHORTEST] {
            phone.hold(&tab);
            phone.inspect(&tab, "newcomer", &["stick", "buttons", "forms", "name"]);
        }
        answer(&tab, "Your name", "Bo", "OK");
        for phone in [SMALLEST, SHORTEST] {
            phone.hold(&tab);
            phone.inspect(&tab, "prompt", &["prompt", "scores", "clock"]);
        }
    });
}

#[test]
fn the_check_of_a_layout_finds_each_kind_of_fault() {
    let control = |area: Area| json!({ "area": area, "shown": area });
    let faults = |areas: &[Area]| {
        let probe =
            json!({ "controls": areas.iter().copied().map(control).collect::<Vec<_>>(), "pieces": [] });
        layout::faults(&probe, [0.0, 20.0, 200.0, 200.0]).join("")
    };
    assert_eq!(faults(&[[0.0, 20.0, 44.0, 64.0], [44.0, 20.0, 88.0, 64.0]]), "");
    assert!(faults(&[[0.0, 20.0, 44.0, 62.0]]).contains("too small"));
    assert!(faults(&[[0.0, 10.0, 44.0, 64.0]]).contains("off the screen"));
    assert!(faults(&[[0.0, 20.0, 44.0, 64.0], [42.0, 20.0, 88.0, 64.0]]).contains("overlaps"));
}
