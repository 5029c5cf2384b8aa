//! How well each smoothing mode hides a real session's rollbacks. `off` is the baseline.

use antics_feel::SmoothingMode;
use antics_sim::Form;
use antics_tests::smoothness::{Gauge, Smoothness, in_a_full_room, measure, seconds_to_settle};

use crate::Targets;
use crate::fights::on_every_map;

const CORRECTIONS: usize = 300;

pub fn run(targets: &mut Targets) {
    let (mut is_calmer, mut is_closer) = (true, true);
    let mut compare = |name: &str, is_judged: bool, found: [Smoothness; 3]| {
        let cell = |found: &Smoothness| {
            format!("{:>9.0} /{:>5.0}", found.jump_p99_m * 1e3, found.mean_distance_m * 1e3)
        };
        println!("  {name:<24}{}", found.each_ref().map(cell).concat());
        let [off, chase, correction] = found;
        if is_judged {
            is_calmer &= correction.jump_p99_m <= off.jump_p99_m / 4.0;
            is_closer &= correction.mean_distance_m < chase.mean_distance_m;
        }
    };
    println!("  p99 jump in a frame / mean distance from the confirmed path, in mm");
    println!("  {:<24}{:>16}{:>16}{:>16}", "", "off", "chase", "correction");
    for round_trip_ms in [50, 150, 250] {
        for form in Form::ALL {
            let runs = SmoothingMode::ALL.map(|mode| measure(form, round_trip_ms, mode, CORRECTIONS));
            let name = format!("{round_trip_ms:>3} ms {}", form.name());
            compare(&name, round_trip_ms == 150, runs);
        }
    }
    let (hill, ball) = (on_every_map("hill"), on_every_map("ball"));
    for (name, gauges) in
        [("fights in Hill", hill.bodies), ("fights in Ball", ball.bodies), ("the ball", ball.ball)]
    {
        compare(&format!("150 ms {name}"), true, gauges.each_ref().map(Gauge::smoothness));
    }
    let mut is_even = true;
    for form in Form::ALL {
        let scale = form.top_speed(&antics_content::shipped_tuning()).to_num::<f32>() / 4.0;
        let times =
            [30.0, 60.0, 144.0].map(|fps| seconds_to_settle(SmoothingMode::Correction, scale, fps) * 1e3);
        println!("  {:<6} 1 m settles to 1 cm at 30, 60 and 144 fps in {times:.0?} ms", form.name());
        is_even &= times.iter().all(|one| times.iter().all(|other| *one <= other * 1.1));
    }
    targets.check("at 150 ms, correction jumps at most a quarter as far as off", is_calmer);
    targets.check("at 150 ms, correction stays closer to the path than chase", is_closer);
    targets.check("it settles in the same time at any frame rate, within 10%", is_even);
}

/// What a full room pays for sending fewer datagrams. The baseline plays as the release does.
pub fn jumps(targets: &mut Targets) {
    println!("  8 players at 150 ms with 5% loss in bursts: a frame's visible jump, in mm");
    println!("  {:<24}{:>24}{:>24}", "", "baseline: p99, p99.9", "paced: p99, p99.9");
    let mut worst: f32 = 0.0;
    for (name, uses_mouse) in [("keys", false), ("keys and a moving mouse", true)] {
        let jumps = |is_paced| {
            let gauge = in_a_full_room(uses_mouse, is_paced);
            [0.99, 0.999].map(|share| gauge.frame_jump_m(share) * 1e3)
        };
        let (before, now) = std::thread::scope(|scope| {
            let before = scope.spawn(|| jumps(false));
            let now = jumps(true);
            (before.join().unwrap(), now)
        });
        println!("  {name:<24}{:>17.1},{:6.1}{:>17.1},{:6.1}", before[0], before[1], now[0], now[1]);
        worst = worst.max(now[0] / before[0]).max(now[1] / before[1]);
    }
    targets.check(&format!("jumps are {worst:.2} times as large, at most 1.1"), worst <= 1.1);
}
