//! Shoves, shells, scoring and bots.

use antics_sim::Form::{Ant, Car, Plane, Tank};
use antics_sim::{
    Aim, Angle, Body, Command, Cue, Form, Input, Motion, Occupant, Rules, SEATS, Scheme, SiteKind, State,
    Vec2, step,
};
use antics_tests::balance::Balance;
use antics_tests::worlds::{point, shipped};

use crate::assert_near;
use crate::tracing::FLAT;

/// Bodies facing north, placed from the zone's centre.
fn stage(bodies: &[(Form, f64, f64)]) -> State {
    let mut state = State::new(&FLAT, Rules::default(), 0);
    for (seat, &(form, x, z)) in bodies.iter().enumerate() {
        state.seat(&FLAT, seat, Occupant::Human, seat as u64 + 1);
        state.seats[seat].body =
            Body::placed(&FLAT, form, FLAT.map().site(state.zone.site).position + point(x, z), Angle::ZERO);
    }
    state
}

/// Seat 0 holds `command`. Returns every state.
fn hold(mut state: State, command: Command, ticks: usize) -> Vec<State> {
    let mut inputs = [Input::default(); SEATS];
    inputs[0] = command.into();
    let next = move |_| {
        step(&FLAT, &mut state, &inputs);
        state
    };
    (0..ticks).map(next).collect()
}

fn moved(before: &State, after: &[State], seat: usize) -> Vec2 {
    after.last().unwrap().seats[seat].body.position - before.seats[seat].body.position
}

fn act() -> Command {
    Command { action: true, ..Command::default() }
}

#[test]
fn an_ant_shoves_what_is_close_in_front() {
    let start = stage(&[(Ant, 0.0, 0.0), (Ant, 0.0, 2.0), (Ant, 0.0, -2.0), (Ant, 4.0, 2.0)]);
    let after = hold(start, act(), 60);
    assert_near(moved(&start, &after, 1).z.to_num::<f64>(), 17.0 * 17.0 / (2.0 * 22.0), 0.2);
    assert_eq!([2, 3].map(|seat| moved(&start, &after, seat)), [Vec2::ZERO; 2]);
    assert_eq!(after[5].seats[1].body.motion, Motion::Tumble);
    assert_eq!(
        after.iter().filter(|state| state.seats[0].body.cues.has(Cue::Action)).count(),
        2,
        "once every 0.8 s"
    );
}

#[test]
fn a_tank_is_hard_to_shove() {
    let shoved = |form| {
        let start = stage(&[(Ant, 0.0, 0.0), (form, 0.0, 2.3)]);
        moved(&start, &hold(start, act(), 47), 1).z
    };
    assert!(shoved(Tank) * 3 < shoved(Car) && shoved(Car) * 2 < shoved(Ant) && shoved(Tank) > 0);
}

#[test]
fn a_car_rams_by_momentum_and_never_passes_through() {
    let rammed = |run_up: f64| {
        let start = stage(&[(Car, 0.0, -run_up), (Ant, 0.0, 0.0)]);
        let after = hold(start, Command { forward: 7, ..Command::default() }, 300);
        assert!(
            after.iter().all(|state| state.seats[1].body.position.z - state.seats[0].body.position.z > 1.79)
        );
        after.iter().map(|state| state.seats[1].body.knock.z).find(|knock| *knock > 0).unwrap()
    };
    assert!(rammed(30.0) > rammed(3.0) * 2);
}

#[test]
fn a_shell_flies_half_a_second_at_least_and_its_blast_reaches_6_m() {
    let start = stage(&[(Tank, 0.0, 0.0), (Ant, 5.5, 7.0), (Ant, -6.5, 7.0)]);
    let nearest = Command { aim: Aim::Look { yaw: Angle::ZERO, pitch: -Angle(1 << 29) }, ..act() };
    let after = hold(start, nearest, 250);
    let ticks_of = |cue| {
        after
            .iter()
            .filter(|state| state.seats[0].body.cues.has(cue))
            .map(|state| state.tick)
            .collect::<Vec<_>>()
    };
    assert_eq!((ticks_of(Cue::Action), ticks_of(Cue::Blast)), (vec![1, 121, 241], vec![31, 151]));
    assert!(moved(&start, &after, 1).x > 2);
    assert_eq!(moved(&start, &after, 2), Vec2::ZERO);
}

#[test]
fn the_turret_follows_the_look_and_leaves_the_hull() {
    let look = Command { aim: Aim::Look { yaw: Angle::QUARTER, pitch: Angle::ZERO }, ..Command::default() };
    let body = hold(stage(&[(Tank, 0.0, 0.0)]), look, 30)[29].seats[0].body;
    assert_eq!((body.turret, body.heading), (Angle::QUARTER, Angle::ZERO));
}

#[test]
fn a_downdraft_scatters_only_ants() {
    let start = stage(&[(Plane, 0.0, 0.0), (Ant, 3.0, 0.0), (Car, -3.0, 0.0)]);
    let after = hold(start, act(), 40);
    assert!(moved(&start, &after, 1).x > 3);
    assert_eq!(moved(&start, &after, 2), Vec2::ZERO);
}

#[test]
fn a_click_on_an_opponent_pursues_and_shoves_them() {
    let start = stage(&[(Ant, 0.0, 0.0), (Ant, 15.0, -5.0)]);
    let after = hold(
        start,
        Command { scheme: Some(Scheme::Click), aim: Aim::Seat(1), click: 1, ..Command::default() },
        400,
    );
    assert_eq!(
        after.iter().filter(|state| state.seats[1].body.cues.has(Cue::Shoved)).count(),
        1,
        "a repeated input is no new click"
    );
}

#[test]
fn points_go_by_form_and_are_divided_among_the_occupants() {
    let points = |bodies: &[(Form, f64, f64)]| {
        let mut state = stage(bodies);
        state.seats.iter_mut().for_each(|seat| seat.body.speed = Default::default());
        hold(state, Command::default(), 360)[359].seats.map(|seat| seat.points())[..bodies.len()].to_vec()
    };
    assert_eq!(points(&[(Ant, 0.0, 0.0), (Ant, 10.1, 0.0), (Plane, 0.0, 3.0)]), [12, 0, 0]);
    assert_eq!(points(&[(Ant, 0.0, 0.0), (Car, 5.0, 0.0), (Tank, -9.9, 0.0)]), [4, 2, 2]);
}

#[test]
fn the_first_to_100_wins_or_the_leader_at_four_minutes() {
    let mut nearly = stage(&[(Ant, 50.0, 0.0), (Ant, 0.0, 0.0)]);
    nearly.seats[1].score = 99 * antics_sim::Seat::SCORE_PER_POINT;
    let after = hold(nearly, Command::default(), 90);
    assert_eq!((after[28].winner, after[29].winner, after[89].seats[1].points()), (None, Some(1), 100));

    let mut idle = stage(&[(Ant, 900.0, 0.0), (Ant, 0.0, 900.0)]);
    idle.seats[1].score = 1;
    let after = hold(idle, Command::default(), 14_400);
    assert_eq!((after[14_398].winner, after[14_399].winner), (None, Some(1)));
}

#[test]
fn the_zone_moves_every_30_s_through_each_kind_and_shows_8_s_early() {
    let world = shipped("meadow");
    let mut state = State::new(&world, Rules::default(), 3);
    let mut kinds = Vec::new();
    for _ in 0..3 {
        let (site, next) = (state.zone.site, state.zone.next_site);
        for tick in 0..1800 {
            assert_eq!(
                (state.zone.site, state.zone.announced(&world)),
                (site, (tick >= 1320).then_some(next))
            );
            step(&world, &mut state, &Default::default());
        }
        kinds.push(world.map().site(state.zone.site).kind);
    }
    assert!([SiteKind::Valley, SiteKind::Plateau, SiteKind::Peak].iter().all(|kind| kinds.contains(kind)));
}

#[test]
fn bots_finish_matches_reach_every_site_and_use_every_form() {
    let balance = Balance::measure(8);
    assert_eq!(balance.faults(), [""; 0], "{balance}");
}
