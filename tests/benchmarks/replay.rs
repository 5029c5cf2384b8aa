//! The size of a replay and the time to write, open and seek in it, at one length and at ten times that.

use std::hint::black_box;

use antics_session::replay::{Cursor, Recorder, Replay};
use antics_sim::{Form, Mode, Occupant, Rng, Rules, SEATS, State, step};
use antics_tests::pilots::Fidget;
use antics_tests::worlds::{level, world_of};

use crate::Targets;
use crate::measure::medians_ms;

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

/// For four minutes and for forty. The short work is done ten times over, or it would slip between the machine's busy moments.
fn short_and_long_ms<T, U>([short, long]: &[T; 2], work: impl Fn(&T) -> U) -> [f64; 2] {
    let once = |length| drop(black_box(work(length)));
    let [ten_short_ms, long_ms] = medians_ms(9, [&|| (0..10).for_each(|_| once(short)), &|| once(long)]);
    [ten_short_ms / 10.0, long_ms]
}

fn worst_seek_ms(replay: &Replay, ticks: u32) -> f64 {
    let mut rng = Rng(1);
    let seek_ms = |position| medians_ms(3, [&|| _ = black_box(Cursor::default().seek(replay, position))])[0];
    (0..200).map(|_| seek_ms(rng.below(ticks))).fold(0.0, f64::max)
}

pub fn run(targets: &mut Targets) {
    let ticks = [FOUR_MINUTES, 10 * FOUR_MINUTES];
    let files = ticks.map(record);
    let replays = files.each_ref().map(|file| Replay::parse(file).unwrap());
    let kilobytes = files.each_ref().map(|file| file.len() as f64 / 1e3);
    let seeks_ms = [0, 1].map(|length| worst_seek_ms(&replays[length], ticks[length]));
    let figures = [
        ("kB", kilobytes),
        ("record, ms", short_and_long_ms(&ticks, |&ticks| record(ticks))),
        ("open, ms", short_and_long_ms(&files, |file| Replay::parse(file).unwrap())),
        ("verify, ms", short_and_long_ms(&replays, Replay::verify)),
        ("worst of 200 seeks, ms", seeks_ms),
    ];
    for (name, [short, long]) in figures {
        targets.check(
            &format!("{name}: {short:.1} for 4 minutes and {long:.1} for 40, at most 11 times that"),
            long <= short * 11.0,
        );
    }
    targets.check("four minutes take under 500 kB", kilobytes[0] < 500.0);
    targets.check("any seek takes under 50 ms", seeks_ms.iter().all(|&ms| ms < 50.0));
}
