//! What each pickup gives, and to whom.

use antics_content::{FullTuning, all_maps};
use antics_sim::Form::Ant;
use antics_sim::party::{Mode, PickupKind, Program, Signal};
use antics_sim::{Cue, Fx, Seat, Vec2};
use antics_tests::party::{Stage, arenas};
use antics_tests::worlds::{level, point};

use super::{act, ahead, cues, signals};

/// Two ants far away, and a ripe pickup. Returns its spot too.
fn ripe(kind: PickupKind) -> (Stage<'static>, Vec2) {
    let mut stage = Stage::of(&[(Ant, -80.0, 0.0), (Ant, 80.0, 0.0)]);
    assert_eq!(stage.state.pickup_spots(stage.arena()).count(), 0, "the host has them off");
    stage.state.options.pickups = true;
    stage.state.pickups[0].kind = kind;
    stage.state.pickups[0].growing_ticks = 0;
    let (spot, _) = stage.state.pickup_spots(stage.arena()).next().unwrap();
    (stage, spot)
}

fn taken_by_seat_0(kind: PickupKind) -> (Stage<'static>, Vec2) {
    let (mut stage, spot) = ripe(kind);
    stage.place(0, Ant, spot);
    stage.run(1);
    assert!(signals(0, Signal::Pickup)(&stage.state) && stage.state.pickups[0].growing_ticks > 0);
    (stage, spot)
}

/// How far a seat runs north from `start` in half a second.
fn dash(mut stage: Stage, seat: usize, start: Vec2) -> f64 {
    stage.place(seat, Ant, start);
    stage.inputs[seat] = ahead().into();
    stage.run(30);
    (stage.body(seat).position - start).length().to_num()
}

/// Returns the victim's speed.
fn shove(stage: &mut Stage, attacker: usize) -> f64 {
    stage.place(attacker, Ant, point(50.0, 0.0));
    stage.place(1 - attacker, Ant, point(50.0, 2.5));
    stage.state.players[1 - attacker].wobble = 0.into();
    stage.state.players[1 - attacker].guard_ticks = 0;
    stage.press(attacker, act());
    stage.until(cues(attacker, Cue::Action));
    stage.body(1 - attacker).knock.length().to_num()
}

#[test]
fn sugar_speeds_its_taker_and_sap_slows_only_the_others() {
    let (sugared, _) = taken_by_seat_0(PickupKind::Sugar);
    let usual = dash(sugared.clone(), 1, point(50.0, 0.0));
    assert!(dash(sugared, 0, point(50.0, 0.0)) > usual * 1.15);
    let (mut sticky, spot) = taken_by_seat_0(PickupKind::Sap);
    sticky.place(0, Ant, point(-80.0, 0.0));
    assert!(dash(sticky.clone(), 1, spot) < usual * 0.7 && dash(sticky, 0, spot) > usual * 0.99);
}

#[test]
fn a_helmet_takes_one_hit_and_a_peppercorn_gives_one() {
    let (mut helmeted, _) = taken_by_seat_0(PickupKind::Acorn);
    let [blocked, usual] = [(); 2].map(|()| shove(&mut helmeted, 1));
    assert!(blocked == 0.0 && usual > 10.0);
    let (mut peppered, _) = taken_by_seat_0(PickupKind::Peppercorn);
    let [huge, next] = [(); 2].map(|()| shove(&mut peppered, 0));
    assert!(huge > usual * 1.5 && next == usual, "{huge}, {next}, {usual}");
}

#[test]
fn whoever_is_behind_wins_a_contested_pickup_and_keeps_it_longer() {
    let (level, _) = taken_by_seat_0(PickupKind::Sugar);
    for leader in 0..2 {
        let (mut stage, spot) = ripe(PickupKind::Sugar);
        stage.state.base.seats[leader].score = 20 * Seat::SCORE_PER_POINT;
        stage.place(0, Ant, spot + point(1.0, 0.0));
        stage.place(1, Ant, spot - point(1.0, 0.0));
        stage.run(1);
        let lasts = [leader, 1 - leader].map(|seat| stage.state.players[seat].sugar_ticks);
        assert_eq!(lasts, [0, level.state.players[0].sugar_ticks * 2]);
    }
}

#[test]
fn none_grows_inside_a_prop() {
    for map in all_maps() {
        let arenas = arenas(level(map), &FullTuning::shipped());
        for &mode in Mode::ALL {
            let mut stage = Stage::new(&arenas, Program::Single(mode), 1, 2);
            stage.state.options.pickups = true;
            for (spot, _) in stage.state.pickup_spots(stage.arena()) {
                let mut props = stage.arena().world().map().props().iter();
                assert!(
                    props.all(|prop| (prop.position - spot).length() > prop.radius + Fx::ONE),
                    "{map}, {mode:?}"
                );
            }
        }
    }
}
