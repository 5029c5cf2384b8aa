//! The size of a replay and the time to write, open and seek in it, at one length and at ten times that.

use std::time::Instant;

use antics_session::replay::{Cursor, Recorder, Replay};
use antics_sim::{Form, Mode, Occupant, Rng, Rules, SEATS, State, step};
use antics_tests::pilots::Fidget;
use antics_tests::worlds::{level, world_of};

use crate::Targets;

const FOUR_MINUTES: u32 = 4 * 60 * 60;

/// Eight people who never let go of the mouse, which is the worst that input compresses.
fn record(ticks: u32) -> Vec<u8> {
    let (level, rules) = (level("meadow"), Rules { mode: Mode::Roam, sliding: true });
    let world = world_of(level.clone());
    let (mut state, mut recorder) =
        (State::new(&world, rules, 1), Recorder::new(&level.to_bytes(), world.tuning()));
    (0..SEATS).for_each(|seat| state.seat(&world, seat, Occupant::Human, seat as u64 + 1));
    let mut hands: [_; SEATS] =
        std::array::from_fn(|seat| Fidget::new(seat as u64, Form::ALL[seat % Form::ALL.len()], true));
    recorder.key(0, &state, Default::default());
    for _ in 0..ticks {
        let inputs = hands.each_mut().map(Fidget::next_input);
        step(&world, &mut state, &inputs);
        recorder.tick(inputs, &state);
    }
    recorder.finish();
    recorder.take_bytes()
}

/// The result, and the least of three times in milliseconds.
fn timed<T>(mut work: impl FnMut() -> T) -> (T, f64) {
    let runs = [(); 3].map(|()| {
        let started = Instant::now();
        (std::hint::black_box(work()), started.elapsed().as_secs_f64() * 1e3)
    });
    runs.into_iter().min_by(|one, other| one.1.total_cmp(&other.1)).unwrap()
}

pub fn run(targets: &mut Targets) {
    println!("  minutes       kB  record ms    open ms  verify ms  worst of 200 seeks, ms");
    let [short, long] = [1, 10].map(|times| {
        let (file, record_ms) = timed(|| record(FOUR_MINUTES * times));
        let (replay, open_ms) = timed(|| Replay::parse(&file).unwrap());
        let mut rng = Rng(1);
        let seek_ms = |position| timed(|| Cursor::default().seek(&replay, position)).1;
        let worst_seek_ms = (0..200).map(|_| seek_ms(rng.below(FOUR_MINUTES * times))).fold(0.0, f64::max);
        let figures =
            [file.len() as f64 / 1e3, record_ms, open_ms, timed(|| replay.verify()).1, worst_seek_ms];
        println!("  {:>5}{}", times * 4, figures.map(|figure| format!("{figure:11.1}")).concat());
        figures
    });
    targets.check("four minutes take under 500 kB", short[0] < 500.0);
    targets.check("any seek takes under 50 ms", short[4].max(long[4]) < 50.0);
    targets.check(
        "ten times the length costs at most 11 times as much",
        short.iter().zip(long).all(|(short, long)| long <= short * 11.0),
    );
}
