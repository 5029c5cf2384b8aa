//! The aeroplane.

use antics_feel::trace::Start;
use antics_sim::Angle;
use antics_sim::Form::{Ant, Plane};
use antics_tests::worlds::{fx, point, sculpted, shipped, world_of};

use crate::assert_near;
use crate::tracing::{FLAT, end, form, path};

#[test]
fn it_always_flies_forward() {
    let cruising = end(&FLAT, form(Plane), "120");
    assert_near(cruising.z, 64.0, 0.001);
    assert_eq!((cruising.x, cruising.speed, cruising.clearance), (0.0, 32.0, 5.0));
}

#[test]
fn the_turn_rate_eases_to_its_limit_and_back_and_the_bank_follows() {
    let flight = path(&FLAT, form(Plane), "180 right; 240");
    let rate = |tick: usize| flight[tick].body.turn_rate.to_num::<f64>();
    assert_near(rate(15), 85.0 * (1.0 - (-1.0f64).exp()), 1.5);
    assert_near(rate(180), 85.0, 0.01);
    assert_near(rate(195), 85.0 * (-1.0f64).exp(), 1.5);
    assert_eq!(rate(420), 0.0);
    assert_near(flight[15].roll, rate(15) / 85.0 * 50.0, 0.01);
    assert!(flight[30].x > 0.0 && flight[30].heading > 0.0);
}

#[test]
fn down_climbs_at_a_cost_in_speed_and_up_dives() {
    let flight = path(&FLAT, form(Plane), "90 down; 120; 60 up");
    let climb = |tick: usize| (flight[tick].y - flight[tick - 1].y) * 60.0;
    assert_near(climb(30), 14.0 * (1.0 - (-1.0f64).exp()), 0.2);
    assert!(climb(90) > climb(30) && climb(120) < climb(90) / 2.0);
    assert!(flight[90].speed < 28.0 && climb(270) < -8.0 && flight[270].speed > 33.0);
    assert_near(flight[90].pitch, climb(90).atan2(flight[90].speed).to_degrees(), 0.01);
}

#[test]
fn it_stays_between_floor_and_ceiling() {
    let flight = path(&FLAT, form(Plane), "600 down; 600 up");
    assert_near(flight[600].y, 35.0, 0.05);
    assert!(flight.iter().all(|moment| (4.0..=35.0).contains(&moment.y)) && flight[1200].y < 5.0);
}

#[test]
fn it_rises_smoothly_before_a_cliff() {
    let cliff = world_of(sculpted(600.0, 151, Vec::new(), |_, z| (z - 100.0).clamp(0.0, 10.0) * 3.0));
    let flight = path(&cliff, form(Plane), "400 up");
    assert!(flight[400].z > 130.0 && flight.iter().all(|moment| moment.clearance >= 3.999));
    for moments in flight.windows(3) {
        assert!(
            (moments[2].y - 2.0 * moments[1].y + moments[0].y).abs() < 0.03,
            "a jolt at z = {}",
            moments[1].z
        );
    }
}

#[test]
fn it_turns_back_before_the_edge_whatever_the_pilot_does() {
    let world = shipped("meadow");
    for (heading, keys) in [(0.0, ""), (45.0, ""), (100.0, "up"), (200.0, "down"), (315.0, "up")] {
        let start = Start { heading: Angle::from_degrees(fx(heading)), at: point(5.0, 0.0), ..form(Plane) };
        for moment in path(&world, start, &format!("1500 {keys}")) {
            assert!(
                moment.x.abs().max(moment.z.abs()) < 108.3 && moment.clearance >= 3.999,
                "{heading}: {moment:?}"
            );
        }
    }
}

#[test]
fn it_takes_off_during_the_change_of_form() {
    let flight = path(&FLAT, form(Ant), "70 form=plane");
    assert!(flight.windows(2).all(|pair| (0.0..0.3).contains(&(pair[1].y - pair[0].y))));
    assert!(flight[61].clearance >= 4.0 && flight[61].speed > 28.0);
}
