//! Jumps, boosts and crests, and all that moves as it does under rules 1.

use antics_content::FullTuning;
use antics_feel::Flourish;
use antics_sim::Form::{Ant, Car, Plane};
use antics_sim::party::{Flight, Mode, Phase, Program, Signal};
use antics_sim::{Aim, Angle, Command, Form, Occupant, Rules, SEATS, Scheme, State, step};
use antics_tests::party::{Stage, arenas};
use antics_tests::worlds::{point, sculpted};

use super::{act, ahead, signals, special};

#[test]
fn in_every_scheme_and_form_a_body_moves_as_under_rules_1() {
    for (scheme, form) in Scheme::ALL.into_iter().flat_map(|scheme| Form::ALL.map(|form| (scheme, form))) {
        let mut stage = Stage::of(&[(form, 0.0, -40.0)]);
        let world = stage.arena().world();
        let mut classic = State::new(world, Rules::default(), 0);
        classic.seat(world, 0, Occupant::Human, 1);
        classic.seats[0].body = *stage.body(0);
        let aim = if scheme == Scheme::Click { Aim::Point(point(20.0, 0.0)) } else { Aim::Hold };
        let input = Command { steer: 3, scheme: Some(scheme), aim, click: 1, ..ahead() }.into();
        stage.inputs[0] = input;
        stage.run(120);
        (0..120).for_each(|_| step(world, &mut classic, &[input; SEATS]));
        let [ours, theirs] =
            [*stage.body(0), classic.seats[0].body].map(|body| (body.position, body.heading));
        assert!(ours == theirs && ours.0 != point(0.0, -40.0), "{scheme:?} {form:?}: {ours:?}, {theirs:?}");
    }
}

#[test]
fn in_every_scheme_an_ant_jumps_and_shoves() {
    for scheme in Scheme::ALL {
        let mut stage = Stage::of(&[(Ant, 0.0, 0.0), (Ant, 0.0, 2.5)]);
        let still = Command { scheme: Some(scheme), ..Command::default() };
        stage.inputs[0] = still.into();
        stage.press(0, special(still));
        assert!(signals(0, Signal::Jump)(&stage.state));
        stage.run(20);
        assert!(stage.body(0).y > 1, "{scheme:?}");
        assert!(stage.until(|state| !state.base.seats[0].body.airborne) < 60);
        stage.press(0, Command { action: true, ..still });
        stage.run(15);
        assert_eq!(stage.state.players[0].stats.hits, 1, "{scheme:?}");
    }
}

#[test]
fn a_boost_gains_ground_and_must_recharge() {
    for form in [Car, Plane] {
        let [(plain, _), (boosted, boosts)] = [ahead().into(), special(ahead())].map(|input| {
            let mut stage = Stage::of(&[(form, 0.0, -100.0)]);
            stage.inputs[0] = input;
            let boosts = (0..180).filter(|_| {
                stage.run(1);
                signals(0, Signal::Boost)(&stage.state)
            });
            let boosts = boosts.count();
            (stage.body(0).position.z, boosts)
        });
        assert!(boosted - plain > 3 && boosts == 1, "{form:?}: {plain}, {boosted}, {boosts}");
    }
}

#[test]
fn a_fast_car_leaves_the_ground_over_a_crest_and_a_slow_one_does_not() {
    let ridge = sculpted(220.0, 111, Vec::new(), |_, z| (3.0 - z.abs() / 4.0).max(0.0));
    let arenas = arenas(ridge, &FullTuning::shipped());
    let takes_off = |forward| {
        let mut stage = Stage::new(&arenas, Program::Single(Mode::Hill), 1, 1);
        stage.place(0, Car, point(0.0, -60.0));
        stage.inputs[0] = Command { forward, ..Command::default() }.into();
        stage.until(|state| state.players[0].flight.is_some() || state.base.seats[0].body.position.z > 20);
        stage.state.players[0].flight == Some(Flight::Jump)
    };
    assert_eq!([Command::FULL, 3].map(takes_off), [true, false]);
}

#[test]
fn a_wind_up_a_jump_and_the_podium_each_have_their_pose() {
    let shown = |stage: &Stage, seat| {
        let mut flourish = Flourish::default();
        flourish.follow(&stage.state, seat, 1.0);
        [flourish.wind_up, flourish.jump, flourish.cheer, flourish.applause]
    };
    let mut stage = Stage::of(&[(Ant, 0.0, 0.0), (Ant, 30.0, 0.0), (Ant, 60.0, 0.0), (Ant, 90.0, 0.0)]);
    stage.press(0, act());
    stage.press(1, special(Command::default()));
    assert_eq!([0, 1].map(|seat| shown(&stage, seat)), [[1.0, 0.0, 0.0, 0.0], [0.0, 1.0, 0.0, 0.0]]);
    stage.until(|state| state.round.phase == Phase::Podium);
    assert_eq!([0, 3].map(|seat| shown(&stage, seat)), [[0.0, 0.0, 1.0, 0.0], [0.0, 0.0, 0.0, 1.0]]);
    assert_eq!(stage.state.podium_step(stage.arena(), 0), Some(0));
    assert_eq!(stage.body(0).heading, Angle::HALF);
}
