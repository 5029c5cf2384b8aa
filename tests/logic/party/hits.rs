//! Announced attacks, wobble, launches, and each form's answer.

use antics_sim::Form::{Ant, Car, Plane, Tank};
use antics_sim::party::{self, BotLevel, Flight, Mode, Options, Program, Signal};
use antics_sim::{Aim, Angle, Body, Command, Cue, Form, Fx, Occupant, SEATS};
use antics_tests::party::{LAWN, Stage, seated};
use antics_tests::worlds::point;

use super::{act, ahead, cues, signals, special};

/// Seat 1 is an ant, just where seat 0's attack will land.
fn in_the_line_of_fire(attacker: Form) -> Stage<'static> {
    let mut stage = Stage::of(&[(attacker, 0.0, -60.0), (Ant, 80.0, 80.0)]);
    let mut rehearsal = stage.clone();
    rehearsal.press(0, act());
    rehearsal.until(cues(0, if attacker == Tank { Cue::Blast } else { Cue::Action }));
    let seat = rehearsal.state.base.seats[0];
    let spot = seat.shell.map_or(seat.body.position, |shell| shell.position().0);
    stage.place(1, Ant, spot + point(0.0, if attacker == Car { 4.0 } else { 1.5 }));
    stage
}

/// Seat 0 taps the action. Returns seat 1's speed as it is hit.
fn throw(mut stage: Stage) -> Fx {
    stage.press(0, act());
    stage.until(cues(1, Cue::Shoved));
    stage.body(1).knock.length()
}

#[test]
fn every_attack_is_announced_at_least_8_ticks_before_it_lands() {
    for form in Form::ALL {
        let mut stage = in_the_line_of_fire(form);
        stage.press(0, act());
        assert!(stage.until(signals(0, Signal::WindUp)) <= 1, "the {form:?} sees its wind-up at once");
        let warning = stage.until(cues(1, Cue::Shoved));
        assert!((8..200).contains(&warning), "{form:?}: {warning} ticks");
        assert_eq!((stage.state.players[0].stats.hits, stage.state.players[1].last_hit.unwrap().by), (1, 0));
    }
}

#[test]
fn no_later_input_changes_where_a_shove_or_a_ram_lands() {
    let swerve = Command { steer: 7, aim: Aim::Look { yaw: Angle::HALF, pitch: Angle::ZERO }, ..ahead() };
    for form in [Ant, Car] {
        let [predicted, actual] = [Command::default(), swerve].map(|afterwards| {
            let mut stage = in_the_line_of_fire(form);
            stage.press(0, act());
            stage.until(signals(0, Signal::WindUp));
            stage.inputs[0] = afterwards.into();
            stage.until(cues(1, Cue::Shoved));
            *stage.body(1)
        });
        assert_eq!(predicted, actual, "{form:?}");
    }
}

#[test]
fn a_ram_is_the_hardest_single_hit_and_launches() {
    let mut at_speed = in_the_line_of_fire(Car);
    at_speed.body(0).speed = 15.into();
    let ram = throw(at_speed.clone());
    assert!([Ant, Tank, Plane].into_iter().all(|form| throw(in_the_line_of_fire(form)) < ram));
    at_speed.press(0, act());
    at_speed.until(signals(1, Signal::Launch));
    at_speed.run(15);
    assert!(at_speed.state.players[1].flight == Some(Flight::Launch) && at_speed.body(1).y > 1);
}

#[test]
fn wobble_throws_farther_and_fades() {
    let mut stage = in_the_line_of_fire(Ant);
    let fresh = throw(stage.clone());
    let mut wobbling = stage.clone();
    wobbling.state.players[1].wobble = Fx::ONE;
    assert!(throw(wobbling) > fresh * 3 / 2);

    stage.press(0, act());
    stage.until(cues(1, Cue::Shoved));
    assert!(stage.state.players[1].wobble > 0.2);
    assert!((120..600).contains(&stage.until(|state| state.players[1].wobble == 0)));
    assert_eq!(stage.state.players[1].last_hit, None, "the credit has run out too");
}

#[test]
fn holding_the_action_charges_a_shove() {
    let mut charged = in_the_line_of_fire(Ant);
    charged.inputs[0] = act().into();
    charged.run(45);
    assert_eq!(charged.state.players[0].stats.hits, 0);
    charged.inputs[0] = Default::default();
    assert!(throw(charged) > throw(in_the_line_of_fire(Ant)) * 7 / 5);
}

#[test]
fn a_jump_dodges_a_shove_and_a_ram() {
    for form in [Ant, Car] {
        let mut stage = in_the_line_of_fire(form);
        stage.press(0, act());
        stage.until(signals(0, Signal::WindUp));
        stage.run(2);
        stage.press(1, special(Command::default()));
        stage.run(60);
        assert_eq!(stage.state.players[0].stats.hits, 0, "{form:?}");
    }
}

#[test]
fn an_ant_moves_a_tank_that_cannot_shell_it() {
    let mut stage = Stage::of(&[(Ant, 0.0, 2.8), (Tank, 0.0, 0.0)]);
    stage.body(0).heading = Angle::HALF;
    assert!(throw(stage.clone()) > 8);
    let straight_down = Aim::Look { yaw: Angle::ZERO, pitch: -Angle::QUARTER };
    stage.inputs[1] = Command { aim: straight_down, ..act() }.into();
    stage.until(cues(1, Cue::Blast));
    assert_eq!(stage.state.players[1].stats.hits, 0);
}

#[test]
fn a_shell_brings_a_plane_down() {
    let mut stage = Stage::of(&[(Tank, 0.0, -60.0), (Plane, 80.0, -90.0)]);
    stage.press(0, act());
    stage.until(|state| state.base.seats[0].shell.is_some_and(|shell| shell.age_ticks > 12));
    let (position, y) = stage.state.base.seats[0].shell.unwrap().position();
    *stage.body(1) = Body { position, y, ..*stage.body(1) };
    stage.run(1);
    assert_eq!((stage.body(1).form, stage.state.players[0].stats.hits), (Ant, 1));
}

#[test]
fn two_who_strike_together_both_hit() {
    let mut stage = Stage::of(&[(Ant, 0.0, 0.0), (Ant, 0.0, 3.0)]);
    stage.body(1).heading = Angle::HALF;
    stage.inputs[1] = act().into();
    stage.press(0, act());
    stage.inputs[1] = Default::default();
    stage.until(cues(1, Cue::Shoved));
    assert!(cues(0, Cue::Shoved)(&stage.state));
}

#[test]
fn in_a_brawl_nobody_tumbles_for_over_a_second_or_again_at_once() {
    let mut options = Options::new(Program::Single(Mode::Hill));
    options.bot_level = BotLevel::Hard;
    let mut state = seated(&LAWN, options, 1, Occupant::Bot, SEATS);
    // By seat, whether it is tumbling, and since when it has or has not been.
    let (mut spells, mut tumbles) = ([(false, 0); SEATS], 0);
    while state.round.is_open() {
        party::step(&LAWN, &mut state, &Default::default());
        for (seat, (was_tumbling, since)) in state.base.seats.iter().zip(&mut spells) {
            if (seat.body.tumble_ticks > 0) != *was_tumbling {
                let length = state.base.tick - std::mem::replace(since, state.base.tick);
                assert!(if *was_tumbling { length <= 60 } else { length >= 30 }, "{length} ticks");
                *was_tumbling ^= true;
                tumbles += u32::from(*was_tumbling);
            }
        }
    }
    assert!(tumbles > 50, "{tumbles}");
}
