//! The cost of a tick that rolls back, natively and in Chromium.
//!
//! The sync test plays. Its script takes the players through every form, and its checks count as cost.

use std::time::Instant;

use antics_content::{FullTuning, all_maps};
use antics_rollback::PREDICTION_WINDOW;
use antics_session::MatchRules;
use antics_session::synctest::{ModeSyncTest, Options};
use antics_tests::system::{Browser, Sandbox, TimingPage, benchmark_isolated};
use antics_tests::targets::{Targets, mean, percentile};
use antics_tests::worlds::level;

use crate::floor;

const USUAL_DEPTH: usize = 8;
const MODES: [&str; 4] = ["classic", "hill", "race", "ball"];
/// Bots take the other seats.
const PLAYERS: [usize; 3] = [8, 4, 1];
/// The contenders take turns, so that a busy moment on the machine slows them all.
const ROUNDS: usize = 12;
const PASSES: usize = 3;
const TICKS_PER_ROUND: usize = 400;

#[derive(Clone, Copy)]
struct Game {
    map: &'static str,
    mode: &'static str,
    players: usize,
    depth: usize,
}

/// Plays a round, and returns each tick's microseconds.
type Contender<'a> = Box<dyn FnMut() -> Vec<f64> + 'a>;

fn timed<'a>(mut tick: impl FnMut() + 'a) -> Contender<'a> {
    let mut micros = move || {
        let started = Instant::now();
        tick();
        started.elapsed().as_secs_f64() * 1e6
    };
    Box::new(move || (0..TICKS_PER_ROUND).map(|_| micros()).collect())
}

impl Game {
    fn natively<'a>(self) -> Contender<'a> {
        let options = Options { players: self.players, check_distance: self.depth, ..Options::DEFAULT };
        let rules = MatchRules::named(self.mode).unwrap();
        let test = ModeSyncTest::new(options, rules, &level(self.map), &FullTuning::shipped(), false);
        let mut test = test.unwrap();
        timed(move || test.check().unwrap())
    }

    fn in_a_page<'a>(self, page: &'a TimingPage) -> Contender<'a> {
        let Self { map, mode, players, depth } = self;
        let arguments = format!("{players}, undefined, {depth}, '{map}', undefined, '{mode}'");
        let test = format!("tests['{map} {mode} {players} {depth}']");
        page.evaluate(&format!("window.tests ??= {{}}, {test} = new antics.WebSyncTest({arguments}), true"));
        Box::new(move || page.micros_of_each(TICKS_PER_ROUND, &format!("{test}.step()")))
    }
}

/// Each tick's microseconds, by contender. The same ticks are played several times, and each counts with its
/// least. So what a tick itself does stays in, and what else the machine was doing drops out.
fn race<'a>(enter: impl Fn() -> Vec<Contender<'a>>) -> Vec<Vec<f64>> {
    let mut least: Vec<Vec<f64>> = Vec::new();
    for _ in 0..PASSES {
        let mut contenders = enter();
        least.resize(contenders.len(), vec![f64::MAX; ROUNDS * TICKS_PER_ROUND]);
        for round in 0..ROUNDS {
            for (contender, least) in contenders.iter_mut().zip(&mut least) {
                let ticks = least[round * TICKS_PER_ROUND..].iter_mut();
                ticks.zip(contender()).for_each(|(least, micros)| *least = least.min(micros));
            }
        }
    }
    least
}

fn unevenness(times: &[f64]) -> f64 {
    percentile(times, 0.99) / percentile(times, 0.5)
}

fn most(values: impl Iterator<Item = f64>) -> f64 {
    values.fold(0.0, f64::max)
}

fn line_ups() -> impl Iterator<Item = (&'static str, usize)> {
    MODES.into_iter().flat_map(|mode| PLAYERS.map(|players| (mode, players)))
}

pub fn natively(targets: &mut Targets) {
    let stock = race(|| vec![timed(floor::trivial(USUAL_DEPTH, false))]);
    println!("  8 trivial entities on bevy_ggrs as it comes: {:.0} µs", mean(&stock[0]));
    println!("  the worst of the maps, at depth {USUAL_DEPTH} and at depth {PREDICTION_WINDOW}");
    println!("  mode     players   floor µs   mean µs   × floor   median µs   p99 ÷ median");
    let (mut worst_times, mut worst_unevenness) = (0.0f64, 0.0f64);
    for (mode, players) in line_ups() {
        let at = |depth| all_maps().map(move |map| Game { map, mode, players, depth }.natively());
        let floor = || timed(floor::trivial(USUAL_DEPTH, true));
        let times =
            race(|| [floor()].into_iter().chain(at(USUAL_DEPTH)).chain(at(PREDICTION_WINDOW)).collect());
        let (usual, deepest) = times[1..].split_at(all_maps().count());
        let (floor, cost) = (mean(&times[0]), most(usual.iter().map(|times| mean(times))));
        let median = most(deepest.iter().map(|times| percentile(times, 0.5)));
        let uneven = most(deepest.iter().map(|times| unevenness(times)));
        println!(
            "  {mode:8}{players:8}{floor:11.0}{cost:10.0}{:10.2}{median:12.0}{uneven:15.2}",
            cost / floor
        );
        worst_times = worst_times.max(cost / floor);
        worst_unevenness = worst_unevenness.max(uneven);
    }
    targets.check(&format!("{worst_times:.2} times the floor, at most 3.5"), worst_times <= 3.5);
    targets
        .check(&format!("p99 is {worst_unevenness:.2} times the median, at most 2"), worst_unevenness <= 2.0);
}

pub fn in_chromium(targets: &mut Targets) {
    benchmark_isolated(targets, &["chromium"], compare_with_chromium);
}

fn compare_with_chromium(targets: &mut Targets) {
    let sandbox = Sandbox::new();
    let browser = Browser::start(&sandbox, "");
    let page = TimingPage::open(&browser);
    println!("  on the menu's map, at depth {USUAL_DEPTH} and at depth {PREDICTION_WINDOW}");
    println!(
        "  mode     players   native µs   Chromium µs   times   native µs   Chromium µs   times   p99 ÷ median"
    );
    let (mut worst_times, mut worst_unevenness) = (0.0f64, 0.0f64);
    for (mode, players) in line_ups() {
        let games =
            [USUAL_DEPTH, PREDICTION_WINDOW].map(|depth| Game { map: "picnic", mode, players, depth });
        let times = race(|| games.iter().flat_map(|game| [game.natively(), game.in_a_page(&page)]).collect());
        print!("  {mode:8}{players:8}");
        for pair in times.chunks(2) {
            let (native, chromium) = (mean(&pair[0]), mean(&pair[1]));
            print!("{native:12.0}{chromium:14.0}{:8.2}", chromium / native);
            worst_times = worst_times.max(chromium / native);
        }
        println!("{:15.2}", unevenness(&times[3]));
        worst_unevenness = worst_unevenness.max(unevenness(&times[3]));
    }
    targets.check(&format!("{worst_times:.2} times native, at most 3"), worst_times <= 3.0);
    targets
        .check(&format!("p99 is {worst_unevenness:.2} times the median, at most 2"), worst_unevenness <= 2.0);
}
