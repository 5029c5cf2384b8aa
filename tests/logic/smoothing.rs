//! Interpolation, the follower, cross-fades and cues.

use antics_feel::{
    CueTracker, Follower, FollowerTuning, History, Interpolator, Pose, Smoother, Smoothing, SmoothingMode,
};
use antics_sim::{Command, Cue, Form, Motion, Occupant, Rules, SEATS, Scheme, State, step};
use antics_tests::smoothness;
use antics_tests::worlds::fx;
use glam::{Quat, Vec3};

use crate::assert_near;
use crate::tracing::FLAT;

fn at(x: f32) -> Pose {
    Pose { position: Vec3::X * x, rotation: Quat::IDENTITY }
}

/// One ant's states from tick 0, under a command for each tick.
fn timeline(ticks: u32, command: impl Fn(u32) -> Command) -> Vec<State> {
    let mut state = State::new(&FLAT, Rules::default(), 0);
    state.seat(&FLAT, 0, Occupant::Human, 1);
    let mut states = vec![state];
    for tick in 1..=ticks {
        step(&FLAT, &mut state, &[command(tick).into(); SEATS]);
        states.push(state);
    }
    states
}

fn running(_: u32) -> Command {
    Command { forward: 7, scheme: Some(Scheme::Basic), ..Command::default() }
}

#[test]
fn at_scale_1_and_60_fps_the_follower_is_the_four_steps() {
    let (mut follower, mut x, mut speed, mut angle) = (Follower::default(), 0.0f64, 0.0f64, 0.0f64);
    for frame in 0..400 {
        let (target, wanted_angle): (f64, f64) =
            [(1.0, 170.0), (0.2, 20.0), (3.0, 20.0), (3.0 + f64::from(frame - 300) * 0.1, 0.0)]
                [frame as usize / 100];
        x += (target - x).clamp(-speed / 60.0, speed / 60.0);
        speed = if (target - x).abs() < 0.001 { speed * 0.9 } else { speed + 0.2 }.clamp(0.0, 5.0);
        x = if (target - x).abs() > 1.5 { target } else { x };
        angle += (wanted_angle - angle).clamp(-500.0 / 60.0, 500.0 / 60.0);

        let rotation = Quat::from_rotation_y(-wanted_angle.to_radians() as f32);
        follower.chase(Pose { rotation, ..at(target as f32) }, &FollowerTuning::default(), 1.0, 1.0 / 60.0);
        assert_near(follower.pose.position.x, x, 1e-3);
        assert_near(follower.speed, speed, 1e-3);
        assert_near(follower.pose.heading().to_degrees(), angle, 0.1);
    }
}

#[test]
fn an_error_settles_in_the_same_time_at_any_frame_rate() {
    for mode in [SmoothingMode::Chase, SmoothingMode::Correction] {
        let [slow, usual, fast] =
            [30.0, 60.0, 144.0].map(|fps| smoothness::seconds_to_settle(mode, 1.0, fps));
        assert!(
            usual > 0.3 && (slow / usual - 1.0).abs() < 0.1 && (fast / usual - 1.0).abs() < 0.1,
            "{mode:?}: {slow}, {usual}, {fast}"
        );
    }
}

#[test]
fn scaled_by_top_speed_the_follower_never_warps_behind_a_car() {
    let warps = |scale: f32| {
        let mut follower = Follower::default();
        let jumped = |frame: &u16| {
            let before = follower.pose.position.x;
            follower.chase(
                at(f32::from(*frame) * 22.0 / 60.0),
                &FollowerTuning::default(),
                scale,
                1.0 / 60.0,
            );
            follower.pose.position.x - before > 1.0
        };
        (0..600).filter(jumped).count()
    };
    assert!(warps(1.0) > 80 && warps(22.0 / 4.0) == 0);
}

#[test]
fn correction_lags_by_nothing_until_a_rollback_and_then_hides_it() {
    let [mut off, mut chase, mut correction] = SmoothingMode::ALL.map(|mode| {
        let (mut smoother, smoothing) = (Smoother::at(at(0.0)), Smoothing { mode, ..Smoothing::default() });
        move |simulated, revised| {
            smoother.draw(at(simulated), at(revised), &smoothing, 1.0, 1.0 / 60.0).position.x
        }
    });
    assert_eq!([off(0.1, 0.0), correction(0.1, 0.0), chase(0.1, 0.0)], [0.1, 0.1, 0.0]);
    assert_eq!(off(1.2, 1.1), 1.2);
    assert_near(correction(1.2, 1.1), 0.2, 0.01);
    assert_eq!((0..120).map(|_| correction(1.2, 1.2)).last(), Some(1.2));
}

#[test]
fn motion_is_even_on_a_144_hz_screen() {
    let (states, mut interpolator) = (timeline(300, running), Interpolator::default());
    let mut draw = |frame: usize| {
        interpolator.frame(
            &FLAT,
            History(&states[..=frame * 60 / 144]),
            &Smoothing::default(),
            None,
            1.0 / 144.0,
        )[0]
        .unwrap()
        .pose
        .position
    };
    let positions: Vec<_> = (0..700).map(&mut draw).collect();
    for pair in positions[300..].windows(2) {
        assert_near(pair[0].distance(pair[1]) * 144.0, 7.0, 0.25);
    }
}

#[test]
fn a_new_body_or_match_clears_the_offset_and_the_local_body_is_never_chased() {
    let offset = |mode, local, change: fn(&mut State)| {
        let (mut states, mut interpolator, smoothing) =
            (timeline(20, running), Interpolator::default(), Smoothing { mode, ..Smoothing::default() });
        (0..20).for_each(|tick| {
            _ = interpolator.frame(&FLAT, History(&states[..=tick]), &smoothing, local, 1.0 / 60.0)
        });
        states.iter_mut().for_each(change);
        let drawn = interpolator.frame(&FLAT, History(&states), &smoothing, local, 1.0 / 60.0)[0].unwrap();
        drawn.pose.position.distance(drawn.ghost.position)
    };
    fn shoved(state: &mut State) {
        state.seats[0].body.position.x += fx(1.0);
    }
    assert_near(offset(SmoothingMode::Correction, Some(0), shoved), 1.0, 0.02);
    assert_eq!(
        offset(SmoothingMode::Correction, None, |state| _ = (shoved(state), state.seats[0].owner = 2)),
        0.0
    );
    assert_eq!(offset(SmoothingMode::Correction, None, |state| _ = (shoved(state), state.seed = 2)), 0.0);
    assert!(
        offset(SmoothingMode::Chase, None, |_| {}) > 0.3
            && offset(SmoothingMode::Chase, Some(0), |_| {}) < 1e-5
    );
}

#[test]
fn a_motion_state_that_a_rollback_replaces_fades_in_over_150_ms() {
    let (idle, ran, mut interpolator) =
        (timeline(20, |_| Command::default()), timeline(40, running), Interpolator::default());
    interpolator.frame(&FLAT, History(&idle), &Smoothing::default(), None, 1.0 / 60.0);
    for frame in 1..=12 {
        let drawn =
            interpolator.frame(&FLAT, History(&ran[..=20 + frame]), &Smoothing::default(), None, 1.0 / 60.0)
                [0]
            .unwrap();
        assert_near(drawn.weight(Motion::Run), (frame as f64 / 9.0).min(1.0), 1e-4);
        assert_near(drawn.weight(Motion::Run) + drawn.weight(Motion::Idle), 1.0, 1e-4);
    }
}

#[test]
fn a_rollback_neither_doubles_nor_drops_a_sound() {
    let shots = |frames: &[(u32, u32)]| {
        let mut tracker = CueTracker::default();
        let heard = |&(newest, fired): &(u32, u32)| {
            tracker.collect(History(&timeline(newest, |tick| Command {
                action: tick == fired,
                ..Command::default()
            })))
        };
        frames.iter().flat_map(heard).filter(|heard| heard.cue == Cue::Action).count()
    };
    assert_eq!(shots(&[(10, 10), (11, 10), (12, 10)]), 1, "simulated again");
    assert_eq!(shots(&[(10, 0), (16, 0), (17, 9), (18, 9)]), 1, "learned late");
    assert_eq!(shots(&[(10, 10), (13, 12), (14, 12)]), 1, "moved");
    assert_eq!(shots(&[(10, 10), (6, 10), (12, 10)]), 1, "a new epoch turned the clock back");
    assert_eq!(shots(&[(10, 10), (40, 0), (70, 70)]), 2, "a second shot");
}

#[test]
fn correction_halves_the_jumps_of_a_real_session() {
    let [off, correction] = [SmoothingMode::Off, SmoothingMode::Correction]
        .map(|mode| smoothness::measure(Form::Car, 150, mode, 30));
    assert!(correction.jump_p99_m < off.jump_p99_m / 2.0, "{correction:?} against {off:?}");
}
