//! How well each smoothing mode hides a real session's rollbacks. `off` is the baseline.

use antics_feel::SmoothingMode;
use antics_sim::Form;
use antics_tests::fights::on_every_screen;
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
    let rooms: [(&str, fn(bool) -> Gauge); 4] = [
        ("keys", |is_paced| in_a_full_room(false, is_paced)),
        ("keys and a moving mouse", |is_paced| in_a_full_room(true, is_paced)),
        ("fights in Hill", |is_paced| on_every_screen("hill", is_paced)),
        ("fights in Ball", |is_paced| on_every_screen("ball", is_paced)),
    ];
    for (name, play) in rooms {
        let jumps = |is_paced| {
            let gauge = play(is_paced);
            [0.99, 0.999].map(|share| gauge.frame_jump_m(share) * 1e3)
        };
        let (before, now) = std::thread::scope(|scope| {
            let before = scope.spawn(|| jumps(false));
            let now = jumps(true);
            (before.join().unwrap(), now)
        });
        println!("  {name}: p99 and p99.9 are {now:.1?}, and the baseline's {before:.1?}");
        let times = (now[0] / before[0]).max(now[1] / before[1]);
        targets.check(&format!("{times:.2} times as large, at most 1.1"), times <= 1.1);
    }
}
