//! `cargo remake pictures`, from the real window: the README's screenshot and animation and a picture of each
//! mode, from the liveliest stretch of a seeded match between bots, a split screen, the lab, and the sheets of the shipped maps and characters.
//! `cargo run --example make_pictures film` makes only the README's, `sofa` the split screen, and `lab` the lab.

use antics_content::{FullTuning, Level, all_maps};
use antics_rollback::Game;
use antics_rollback::replay::Recorder;
use antics_session::{Match, MatchRules, Party, Venue};
use antics_sim::party::{self, Hill, Mode, Objective, Options, Phase, Program, State};
use antics_sim::{Angle, Body, Cue, Form, Fx, Motion, Occupant, SEATS, Vec2};
use antics_tests::party::seated;
use antics_tests::system::{Gamepads, Sandbox, Screen, Window, run_isolated};
use antics_tests::worlds::{level, point, repository};

const NAMES: [&str; SEATS] = ["Acorn", "Bramble", "Clover", "Dewdrop", "Ember", "Fern", "Grit", "Husk"];
const CLIP_TICKS: usize = 330;
/// Which picture of the animation is the screenshot.
const STILL: usize = 30;
/// Each with its map.
const MODES: [(&str, &str); 5] =
    [("hill", "vegetables"), ("race", "sandpit"), ("ball", "pond"), ("roam", "meadow"), ("cup", "molehill")];
/// Long enough for the camera to settle.
const LEAD_IN_TICKS: usize = 90;
const CHARACTERS: [&str; 2] = ["Ladybird", "Sprout"];
/// Each with its view.
const POSES: [(&str, &str); 6] = [
    ("Stand", "Front"),
    ("Run", "Side"),
    ("Slide", "Side"),
    ("Shove", "Side"),
    ("Cheer", "Front"),
    ("Car", "Front"),
];
/// Just inside the portrait's frame.
const PORTRAIT_PX: u32 = 336;

/// How much the camera behind seat 0 has to look at.
fn liveliness(venue: &Venue, state: &State) -> usize {
    if state.cup.is_some() {
        return usize::from(state.round.phase == Phase::Standings && state.round.phase_ticks == 200);
    }
    let me = &state.base.seats[0].body;
    let ahead: Vec2 = me.position + me.heading.direction() * Fx::from_num(14);
    let is_in_view = |position: Vec2| (position - ahead).is_within(11.into());
    let bodies = state.base.seats[1..].iter().map(|seat| &seat.body);
    let in_view: Vec<_> = bodies.filter(|body| is_in_view(body.position)).collect();
    let forms = Form::ALL.into_iter().filter(|&form| in_view.iter().any(|body| body.form == form)).count();
    let shoves = in_view.iter().filter(|body| body.cues.has(Cue::Shoved)).count();
    let shows_the_mode = match (&state.objective, state.ball) {
        (Objective::Race(race), _) => {
            let course = state.arena(venue.arenas()).course().unwrap();
            me.form == Form::Car && is_in_view(course.gate_after(race.racers[0].gates).position)
        }
        (_, Some(ball)) => is_in_view(ball.position),
        _ => {
            let (centre, radius) = Hill::ring(state.arena(venue.arenas()), state);
            let is_afoot = me.form == Form::Ant && !me.airborne && me.motion != Motion::Tumble;
            is_afoot && is_in_view(centre) && (centre - me.position).is_within(radius + Fx::from_num(3))
        }
    };
    usize::from(shows_the_mode && state.round.is_live()) * (in_view.len() + forms * forms + shoves * 10)
}

/// A replay of the stretch of `length` ticks that `rate` likes best, by each tick's liveliness.
fn record_clip(mode: &str, map: &str, length: usize, rate: fn(&[usize]) -> usize) -> Vec<u8> {
    let (level, tuning) = (level(map), FullTuning::shipped());
    let venue = Venue::new(level.clone(), &tuning);
    let options = MatchRules::named(mode).unwrap().options().unwrap();
    let mut state = seated(venue.arenas(), options, 1, Occupant::Bot, SEATS);
    let advance = |_| {
        party::step(venue.arenas(), &mut state, &Default::default());
        state
    };
    let states: Vec<State> = (0..if mode == "cup" { 22_000 } else { 7_000 }).map(advance).collect();
    let ratings: Vec<_> = states.iter().map(|state| liveliness(&venue, state)).collect();
    let (start, _) = ratings.windows(length).enumerate().max_by_key(|(_, stretch)| rate(stretch)).unwrap();
    record(&level, &states[start..][..length])
}

fn record(level: &Level, states: &[State]) -> Vec<u8> {
    let tuning = FullTuning::shipped();
    let clip: Vec<_> = states.iter().copied().map(Match::Party).collect();
    let mut recorder = Recorder::<Party>::marked_with_rules(
        &level.to_bytes(),
        &Party::tuning(&tuning),
        Party::rules_of(&clip[0]),
    );
    recorder.key(clip[0].base().tick, &clip[0], &NAMES.map(String::from));
    clip[1..].iter().for_each(|state| recorder.tick(&[Default::default(); SEATS], state));
    recorder.finish();
    recorder.take_bytes()
}

fn watch<'a>(sandbox: &'a Sandbox, replay: &[u8]) -> Window<'a> {
    sandbox.write("clip.replay", replay);
    sandbox.write("home/settings.toml", b"graphics = 'high'");
    Window::open(sandbox, "replay play clip.replay")
}

fn keep(sandbox: &Sandbox, name: &str) {
    std::fs::copy(sandbox.path(name), repository().join("docs/images").join(name)).unwrap();
}

fn illustrate(mode: &str, map: &str) {
    let sandbox = Sandbox::new();
    let window =
        watch(&sandbox, &record_clip(mode, map, LEAD_IN_TICKS, |stretch| stretch[LEAD_IN_TICKS - 1]));
    // The viewer stops at the end.
    window.until("the end", |probe| probe["tick"].is_u64() && window.frames(8)["tick"] == probe["tick"]);
    window.tap("h");
    std::fs::copy(window.photograph(mode), sandbox.path("still.png")).unwrap();
    sandbox.tool("convert", &format!("still.png -resize 800x -quality 80 {mode}.webp"));
    keep(&sandbox, &format!("{mode}.webp"));
}

/// Each from a plane that comes in from the south.
fn survey() {
    let sandbox = Sandbox::new();
    let mut stills = Vec::new();
    for map in all_maps() {
        let (level, tuning) = (level(map), FullTuning::shipped());
        let venue = Venue::new(level.clone(), &tuning);
        let mut state =
            seated(venue.arenas(), Options::new(Program::Single(Mode::Roam)), 1, Occupant::Human, 1);
        let plane = Body::placed(&venue.field(0).world, Form::Plane, point(0.0, -88.0), Angle::ZERO);
        state.base.seats[0].body = Body { y: Fx::from_num(36), airborne: true, ..plane };
        state.ball = None;
        let first = state;
        party::step(venue.arenas(), &mut state, &Default::default());
        let window = watch(&sandbox, &record(&level, &[first, state]));
        window.frames(30);
        window.tap("h");
        stills.push(format!("{map}.png"));
        std::fs::copy(window.photograph(map), sandbox.path(&format!("{map}.png"))).unwrap();
    }
    sandbox
        .tool("montage", &format!("{} -tile 3x -geometry 480x+2+2 -quality 80 maps.webp", stills.join(" ")));
    keep(&sandbox, "maps.webp");
}

fn film() {
    let sandbox = Sandbox::new();
    let window = watch(&sandbox, &record_clip("hill", "picnic", CLIP_TICKS, |stretch| stretch.iter().sum()));
    // Round to the slowest speed, at which even a software renderer gives 16 pictures a second of play.
    window.click("Pause");
    (0..4).for_each(|_| window.click("Speed"));
    let [x, y] = window.place("Seek");
    window.point_at(x, y);
    for action in ["mousedown 1", &format!("mousemove 0 {y:.0}"), "mouseup 1", "key h", "key space"] {
        window.xdotool(action);
        window.frames(2);
    }
    let (mut tick, mut pictures) = (window.frames(1)["tick"].as_u64().unwrap(), Vec::new());
    let last_tick = tick + CLIP_TICKS as u64 - 40;
    while tick < last_tick {
        let index = pictures.len();
        tick = window.until("the next picture", |probe| probe["tick"].as_u64() >= Some(tick + 3))["tick"]
            .as_u64()
            .unwrap();
        pictures.push(format!("{index}.png"));
        // Or it would play on while the picture is saved.
        window.game.freeze_during(|| window.save_picture(&sandbox.path(&pictures[index])));
    }
    sandbox.tool("convert", &format!("{} -quality 88 match.webp", pictures[STILL]));
    sandbox.tool("convert", &format!("-delay 6 {} -resize 640x -quality 55 play.webp", pictures.join(" ")));
    ["match.webp", "play.webp"].into_iter().for_each(|name| keep(&sandbox, name));
}

fn portray() {
    let sandbox = Sandbox::new();
    let window = Window::open(&sandbox, "");
    window.click("Avatar");
    let mut sheet = image::RgbaImage::new(POSES.len() as u32 * PORTRAIT_PX, 2 * PORTRAIT_PX);
    for (row, character) in (0..).zip(CHARACTERS) {
        window.click(character);
        window.place("Accept the terms and wear it");
        for (column, (pose, view)) in (0..).zip(POSES) {
            window.click(&format!("Pose: {pose}"));
            window.click(&format!("View: {view}"));
            let [x, y] = window.place("Portrait").map(|middle| middle as u32 - PORTRAIT_PX / 2);
            let screen = image::open(window.photograph("portrait")).unwrap();
            let portrait = screen.crop_imm(x, y, PORTRAIT_PX, PORTRAIT_PX);
            let [left, top] = [column, row].map(|cell| i64::from(cell * PORTRAIT_PX));
            image::imageops::replace(&mut sheet, &portrait, left, top);
        }
    }
    sheet.save(sandbox.path("sheet.png")).unwrap();
    sandbox.tool("convert", "sheet.png -resize 75% -quality 85 avatars.webp");
    keep(&sandbox, "avatars.webp");
}

fn seat_four() {
    let sandbox = Sandbox::new();
    sandbox.write("home/settings.toml", b"graphics = 'high'");
    let window = Window::open(&sandbox, "practice --local 4 --bots 4 --map picnic");
    let pads = Gamepads::plug_in(&window, 4);
    // By then the notices of their gamepads have gone.
    window.until("play", |probe| probe["tick"].as_u64() > Some(700));
    pads.press(1, "PadWest");
    pads.press(2, "PadEast");
    window.ticks(90);
    std::fs::copy(window.photograph("sofa"), sandbox.path("still.png")).unwrap();
    sandbox.tool("convert", "still.png -resize 960x -quality 80 sofa.webp");
    keep(&sandbox, "sofa.webp");
}

fn experiment() {
    let sandbox = Sandbox::new();
    sandbox.write("home/settings.toml", b"graphics = 'high'");
    let window = Window::open(&sandbox, "lab");
    window.click("Experiment 3");
    window.key("w", true);
    window.ticks(40);
    window.key("w", false);
    window.ticks(200);
    window.click("Pause");
    std::fs::copy(window.photograph("lab"), sandbox.path("still.png")).unwrap();
    sandbox.tool("convert", "still.png -quality 82 lab.webp");
    keep(&sandbox, "lab.webp");
}

fn make_all() {
    MODES.into_iter().for_each(|(mode, map)| illustrate(mode, map));
    survey();
    portray();
    seat_four();
    experiment();
    film();
}

fn main() {
    let (arguments, work): (&[&str], fn()) = match std::env::args().nth(1).as_deref() {
        Some("film") => (&["film"], film),
        Some("sofa") => (&["sofa"], seat_four),
        Some("lab") => (&["lab"], experiment),
        _ => (&[], make_all),
    };
    run_isolated(arguments, work);
}
