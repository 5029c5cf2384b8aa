//! Hill, Race, Ball and Free roam, and what all rounds share.

use antics_content::FullTuning;
use antics_sim::Form::{Ant, Car, Plane, Tank};
use antics_sim::party::{
    BallGame, Hill, Mode, Objective, Options, Phase, Program, Race, Signal, State, Teams,
};
use antics_sim::{Body, Form, Occupant, SEATS, Vec2};
use antics_tests::party::{BRISK, LAWN, Stage, arenas, lawn, seated, tuned};
use antics_tests::tournament::Tournament;
use antics_tests::worlds::{arena, fx, level, point};

use super::{act, ahead, signals};

fn round_of(mode: Mode, people: usize) -> Stage<'static> {
    Stage::new(&LAWN, Program::Single(mode), 1, people)
}

fn race(state: &State) -> Race {
    let Objective::Race(race) = state.objective else { panic!("it is no race") };
    race
}

fn goals(state: &State) -> [u16; 2] {
    let Objective::Ball(game) = state.objective else { panic!("it is not Ball") };
    game.goals
}

#[test]
fn nobody_moves_in_the_countdown() {
    for mode in [Mode::Hill, Mode::Race, Mode::Ball] {
        let state = seated(&LAWN, Options::new(Program::Single(mode)), 1, Occupant::Human, 2);
        let mut stage = Stage { arenas: &LAWN, state, inputs: [ahead().into(); SEATS] };
        assert_eq!(
            stage.until(|now| now.base.seats[0].body.position != state.base.seats[0].body.position),
            181
        );
    }
}

#[test]
fn an_ant_alone_in_the_ring_earns_most() {
    let earned = |bodies: &[(Form, f64, f64)]| {
        let mut stage = Stage::of(bodies);
        stage.run(300);
        stage.state.base.seats[0].score
    };
    let alone = earned(&[(Ant, 0.0, 0.0)]);
    assert!([Car, Tank].into_iter().all(|form| (1..alone).contains(&earned(&[(form, 0.0, 0.0)]))));
    assert!(earned(&[(Ant, 0.0, 0.0), (Ant, 3.0, 0.0)]) < alone / 2);
    assert_eq!([earned(&[(Ant, 30.0, 0.0)]), earned(&[(Plane, 0.0, 0.0)])], [0, 0]);
}

#[test]
fn the_ring_shrinks_and_a_ring_out_earns_points_and_locks_its_victim_out() {
    let mut stage = Stage::of(&[(Ant, 50.0, 0.0), (Ant, 60.0, 0.0)]);
    let radius = |stage: &Stage| Hill::ring(stage.arena(), &stage.state).1.to_num::<f64>();
    let at_first = radius(&stage);
    stage.run(600);
    let edge = radius(&stage);
    assert!(edge < at_first - 0.5);

    stage.place(0, Ant, point(0.0, edge - 3.5));
    stage.place(1, Ant, point(0.0, edge - 1.0));
    stage.press(0, act());
    assert!(stage.until(signals(0, Signal::RingOut)) < 30);
    assert!(stage.state.base.seats[0].points() >= 2 && stage.state.players[0].stats.ring_outs == 1);
    stage.place(1, Ant, Vec2::ZERO);
    let score = stage.state.base.seats[1].score;
    assert!((60..300).contains(&stage.until(|state| state.base.seats[1].score > score)));
}

#[test]
fn a_lap_needs_each_gate_in_its_own_form() {
    let mut stage = round_of(Mode::Race, 1);
    let course = stage.arena().course().unwrap();
    assert!([Ant, Car, Plane].iter().all(|&form| course.gates().iter().any(|gate| gate.form == form)));
    let all_gates = Race::laps(stage.arena(), &stage.state) * course.gates().len() as u16;
    for passed in 0..all_gates {
        let gate = course.gate_after(passed);
        for (form, count) in [(if gate.form == Ant { Car } else { Ant }, passed), (gate.form, passed + 1)] {
            stage.place(0, form, gate.position);
            stage.run(1);
            assert_eq!(race(&stage.state).racers[0].gates, count);
        }
    }
    assert_eq!(stage.state.round.phase, Phase::Over);
    assert_eq!(stage.state.players[0].stats.best_lap_ticks, Some(course.gates().len() as u32 * 2));
}

#[test]
fn whoever_is_lost_is_put_back_and_the_rest_get_20_seconds_after_the_winner() {
    let mut stage = round_of(Mode::Race, 2);
    stage.state.base.seats[1].occupant = Occupant::Bot;
    stage.run(1);
    stage.place(0, Ant, point(105.0, 105.0));
    assert!(stage.until(signals(0, Signal::PutBack)) <= 600);
    assert!((stage.body(0).position - point(105.0, 105.0)).length() > 10);
    stage.until(|state| race(state).won_at.is_some());
    assert_eq!(stage.until(|state| state.round.phase == Phase::Over), 1200);
    assert_eq!((race(&stage.state).racers[0].gates, stage.state.round.places[1]), (0, Some(0)));
}

#[test]
fn a_straggler_is_put_back_sooner_the_farther_behind_it_is() {
    let waits = [1, 2, 3, 6].map(|lead| {
        let mut stage = round_of(Mode::Race, 2);
        let Objective::Race(race) = &mut stage.state.objective else { panic!("it is no race") };
        race.racers[1].gates = lead;
        stage.until(signals(0, Signal::PutBack));
        stage.run(1);
        stage.until(signals(0, Signal::PutBack)) + 1
    });
    assert_eq!(waits, [480, 240, 160, 160]);
}

#[test]
fn a_goal_counts_for_the_other_side_and_the_ball_drops_in_again() {
    let mut stage = round_of(Mode::Ball, 2);
    let pitch = stage.arena().pitch().unwrap();
    let goal = pitch.goal(BallGame::end_of(&stage.state, 1));
    let ball = stage.state.ball.as_mut().unwrap();
    let outward = goal - pitch.centre;
    (ball.position, ball.velocity) = (goal - outward * fx(0.1), outward * fx(0.5));
    (ball.y, ball.last_touch) = (0.into(), Some(0));
    stage.until(signals(0, Signal::Goal));
    assert_eq!((goals(&stage.state), stage.state.players[0].stats.goals), ([1, 0], 1));
    assert!(stage.until(|state| state.ball.unwrap().position == pitch.centre) < 200);
    let drops = stage.state.ball.unwrap().drops;
    assert!(stage.until(|state| state.ball.unwrap().drops != drops) < 600, "a dead ball is dropped in too");
}

#[test]
fn every_form_strikes_the_ball_differently() {
    let mut strikes = Form::ALL.map(|form| {
        let mut stage = round_of(Mode::Roam, 1);
        stage.place(0, form, point(0.0, -60.0));
        stage.press(0, act());
        // The ball waits wherever the blow is about to fall.
        for _ in 0..300 {
            let seat = stage.state.base.seats[0];
            let ball = stage.state.ball.as_mut().unwrap();
            ball.position =
                seat.shell.map_or(seat.body.position, |shell| shell.position().0) + point(0.0, 3.3);
            (ball.y, ball.velocity) = (0.into(), Vec2::ZERO);
            stage.run(1);
            if signals(0, Signal::Kick)(&stage.state) {
                let ball = stage.state.ball.unwrap();
                return (ball.climb_rate * 10 / ball.velocity.length()).round().to_num::<i32>();
            }
        }
        panic!("the {form:?} missed");
    });
    strikes.sort_unstable();
    assert!(strikes.is_sorted_by(|lower, higher| lower < higher), "{strikes:?}");
}

#[test]
fn bots_even_the_teams_and_make_way_for_people() {
    let sizes = |state: &State| {
        [0, 1].map(|team| state.seats().filter(|&seat| state.players[seat].team == Some(team)).count())
    };
    let fillers = |state: &State| state.seats().filter(|&seat| state.players[seat].is_filler).count();
    let people = |count| {
        std::array::from_fn(|seat| {
            if seat < count { (Occupant::Human, seat as u64 + 1) } else { (Occupant::Empty, 0) }
        })
    };
    let mut state = round_of(Mode::Ball, 3).state;
    assert_eq!((sizes(&state), fillers(&state)), ([2, 2], 1));
    state.reseat(&LAWN, people(4));
    assert_eq!((sizes(&state), fillers(&state)), ([2, 2], 0));

    let mut options = Options::new(Program::Single(Mode::Ball));
    options.teams = Teams::AgainstBots;
    let state = seated(&LAWN, options, 1, Occupant::Human, 3);
    assert_eq!((sizes(&state), fillers(&state)), ([3, 3], 3));
    assert!(state.players[..3].iter().all(|player| player.team == Some(0)));
}

#[test]
fn a_shove_passes_through_a_team_mate() {
    let mut stage = round_of(Mode::Ball, 4);
    for (seat, x, z) in [(0, 20.0, 0.0), (1, 20.8, 2.5), (2, 19.2, 2.5)] {
        stage.place(seat, Ant, point(x, z));
    }
    stage.press(0, act());
    stage.run(15);
    assert_eq!([1, 2].map(|seat| stage.state.players[seat].last_hit.is_some()), [true, false]);
}

#[test]
fn a_tie_goes_to_sudden_death_which_the_first_point_ends() {
    let mut stage = Stage::of(&[(Ant, 50.0, 0.0), (Ant, -50.0, 0.0)]);
    stage.until(|state| state.round.phase == Phase::SuddenDeath);
    stage.place(1, Ant, Vec2::ZERO);
    assert!(stage.until(|state| state.round.phase == Phase::Over) < 60);
    assert_eq!(stage.state.round.places[..2], [Some(1), Some(0)]);
}

#[test]
fn where_nobody_plays_every_round_still_ends_and_not_by_seat_number() {
    let arenas = arenas(lawn(), &tuned(BRISK));
    for program in [Mode::Hill, Mode::Race, Mode::Ball].map(Program::Single) {
        let won_by_seat_0 = (0..60).filter(|&seed| {
            let mut stage = Stage::new(&arenas, program, seed, 2);
            stage.until(|state| state.round.phase == Phase::Podium);
            assert!(stage.state.round.had_sudden_death && stage.state.winners().count() == 1);
            stage.state.winners().eq([0])
        });
        let count = won_by_seat_0.count();
        assert!((18..=42).contains(&count), "{program:?}: {count} of 60");
    }
}

#[test]
fn free_roam_has_a_ball_and_no_clock_or_score() {
    let mut stage = round_of(Mode::Roam, 1);
    *stage.body(0) = Body::placed(stage.arena().world(), Ant, point(5.0, 0.0), Default::default());
    stage.run(12_000);
    assert!(
        stage.state.round.is_live() && stage.state.ball.is_some() && stage.state.base.seats[0].score == 0
    );
}

#[test]
fn a_map_that_is_too_small_says_what_it_lacks_and_gives_way_to_hill() {
    let small = arenas(arena(), &FullTuning::shipped());
    assert!(small.get(0).lack(Mode::Race).is_some() && small.get(0).lack(Mode::Hill).is_none());
    assert_eq!(Stage::new(&small, Program::Single(Mode::Race), 1, 2).state.mode(), Mode::Hill);
}

/// The `tournament` example takes these figures, and the rest, over enough matches to trust them.
#[test]
fn in_a_few_matches_every_racer_finishes_and_goals_are_scored() {
    let tournament = Tournament::new(["meadow", "sandpit", "molehill"].map(level), &FullTuning::shipped(), 2);
    let mut findings = Vec::new();
    tournament.race(&mut |finding| findings.push(finding));
    tournament.ball(&mut |finding| findings.push(finding));
    assert!(findings.len() == 8 && findings.iter().all(|finding| finding.is_met), "{findings:#?}");
}
