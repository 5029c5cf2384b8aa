//! `cargo remake pictures`, from the real window: the README's screenshot and animation, of the liveliest
//! stretch of a seeded match between bots, and the sheet of the shipped characters.

use antics_session::replay::Recorder;
use antics_sim::{Cue, Form, Occupant, Rules, SEATS, State, Vec2, step};
use antics_tests::system::{Sandbox, Screen, Window, run_isolated};
use antics_tests::worlds::{level, repository, world_of};

const NAMES: [&str; SEATS] = ["Acorn", "Bramble", "Clover", "Dewdrop", "Ember", "Fern", "Grit", "Husk"];
const CLIP_TICKS: usize = 330;
/// Which picture of the animation is the screenshot.
const STILL: usize = 30;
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
fn liveliness(state: &State) -> usize {
    let me = &state.seats[0].body;
    let ahead: Vec2 = me.position + me.heading.direction() * antics_sim::Fx::from_num(14);
    let bodies = state.seats[1..].iter().map(|seat| &seat.body);
    let in_view: Vec<_> = bodies.filter(|body| (body.position - ahead).is_within(14.into())).collect();
    let forms = Form::ALL.into_iter().filter(|&form| in_view.iter().any(|body| body.form == form)).count();
    let shoves = in_view.iter().filter(|body| body.cues.has(Cue::Shoved)).count();
    if me.form == Form::Ant { in_view.len() + forms * forms + shoves * 100 } else { 0 }
}

fn record_clip() -> Vec<u8> {
    let (level, world) = (level("meadow"), world_of(level("meadow")));
    let mut state = State::new(&world, Rules::default(), 1);
    (0..SEATS).for_each(|seat| state.seat(&world, seat, Occupant::Bot, 0));
    let advance = |_| {
        step(&world, &mut state, &Default::default());
        state
    };
    let states: Vec<State> = (0..14_000).map(advance).collect();
    let stretches = states.windows(CLIP_TICKS).step_by(30);
    let clip = stretches.max_by_key(|clip| clip.iter().map(liveliness).sum::<usize>()).unwrap();
    let mut recorder = Recorder::new(&level.to_bytes(), world.tuning());
    recorder.key(clip[0].tick, &clip[0], NAMES.map(String::from));
    clip[1..].iter().for_each(|state| recorder.tick(Default::default(), state));
    recorder.finish();
    recorder.take_bytes()
}

fn film() {
    let sandbox = Sandbox::new();
    sandbox.write("clip.replay", &record_clip());
    sandbox.write("home/settings.toml", b"graphics = 'high'");
    let window = Window::open(&sandbox, "replay play clip.replay");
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
    for index in 0..(CLIP_TICKS - 30) / 4 {
        tick = window.until("the next picture", |probe| probe["tick"].as_u64() >= Some(tick + 3))["tick"]
            .as_u64()
            .unwrap();
        pictures.push(format!("{index}.png"));
        window.save_picture(&sandbox.path(&pictures[index]));
    }
    sandbox.tool("convert", &format!("{} -quality 88 match.webp", pictures[STILL]));
    sandbox.tool("convert", &format!("-delay 6 {} -resize 640x -quality 55 play.webp", pictures.join(" ")));
    for name in ["match.webp", "play.webp"] {
        std::fs::copy(sandbox.path(name), repository().join("docs/images").join(name)).unwrap();
    }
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
    std::fs::copy(sandbox.path("avatars.webp"), repository().join("docs/images/avatars.webp")).unwrap();
}

fn main() {
    run_isolated(&[], || {
        portray();
        film();
    });
}
