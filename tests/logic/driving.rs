//! The car and the tank, against the closed forms of their equations.

use antics_feel::trace::Start;
use antics_feel::{Pose, ground_height, wheel_lift};
use antics_sim::Angle;
use antics_sim::Form::{Car, Tank};
use antics_tests::worlds::{fx, point, sculpted, slope, world_of};
use glam::Vec3;

use crate::assert_near;
use crate::tracing::{FLAT, end, form, path};

/// The solution of dv/dt = rate × (top − v) from rest.
fn approach(top: f64, rate: f64, seconds: f64) -> f64 {
    top * (1.0 - (-rate * seconds).exp())
}

#[test]
fn speed_follows_its_closed_form_curve() {
    for (kind, key, top, rate) in
        [(Car, "up", 22.0, 0.8), (Car, "down", -8.0, 1.3), (Tank, "up", 9.0, 1.6), (Tank, "down", -5.0, 2.0)]
    {
        let run = path(&FLAT, form(kind), &format!("600 {key}"));
        for tick in [6, 30, 60, 180, 600] {
            assert_near(run[tick].speed, approach(top, rate, tick as f64 / 60.0), 0.06);
        }
        assert!(run.iter().all(|moment| moment.speed.abs() < f64::abs(top)));
    }
}

#[test]
fn coasting_slows_linearly_to_a_stop_at_a_rate_for_each_direction() {
    for (key, rate) in [("up", -4.0), ("down", 5.0)] {
        let run = path(&FLAT, form(Car), &format!("120 {key}; 400"));
        assert_near(run[150].speed - run[120].speed, rate / 2.0, 0.001);
        assert_near(run[180].speed - run[150].speed, rate / 2.0, 0.001);
        assert!(run[120..].iter().all(|moment| moment.speed == 0.0 || moment.speed.abs() >= 0.15));
        assert_eq!(run[520].speed, 0.0);
    }
}

#[test]
fn a_descent_passes_top_speed_and_the_engine_then_brakes() {
    let hill = world_of(sculpted(1000.0, 101, Vec::new(), |_, z| (200.0 - z).max(0.0) * 0.3));
    let run = path(&hill, form(Car), "1000 up");
    let foot = run.iter().position(|moment| moment.z > 200.0).unwrap();
    assert_near(run[foot - 5].speed, 22.0 + 0.3 * 18.0 / 0.8, 0.15);
    assert_near(run[foot + 60].speed - 22.0, (run[foot].speed - 22.0) * (-0.8f64).exp(), 0.05);
}

#[test]
fn the_car_steers_only_while_it_moves_and_mirrored_in_reverse() {
    assert_eq!(end(&FLAT, form(Car), "60 right").heading, 0.0);
    let right = end(&FLAT, form(Car), "60 up right");
    assert!(right.heading > 30.0 && right.x > 0.0);
    assert!(end(&FLAT, form(Car), "60 down right").heading < -20.0);
}

#[test]
fn the_tank_turns_on_the_spot() {
    let turned = path(&FLAT, form(Tank), "90 right");
    assert_near(turned[90].heading - turned[30].heading, 85.0, 0.001);
    assert_eq!((turned[90].x, turned[90].z), (0.0, 0.0));
    assert!(end(&FLAT, form(Tank), "60 down right").heading < -20.0);
}

#[test]
fn a_parked_car_stays_on_3_degrees_and_rolls_on_20() {
    assert_eq!(end(&slope(3.0), form(Car), "300").z, 0.0);
    assert_near(
        end(&slope(20.0), form(Car), "180").speed,
        3.0 * (5.0 - 18.0 * 20f64.to_radians().tan()),
        0.05,
    );
    assert_near(end(&slope(3.0), form(Car), "60 up").speed, end(&FLAT, form(Car), "60 up").speed, 1e-9);
}

#[test]
fn the_body_pitches_and_rolls_with_the_ground() {
    for (heading, pitch, roll) in
        [(0.0, 15.0, 0.0), (180.0, -15.0, 0.0), (90.0, 0.0, 15.0), (270.0, 0.0, -15.0)]
    {
        for kind in [Car, Tank] {
            let parked =
                end(&slope(15.0), Start { heading: Angle::from_degrees(fx(heading)), ..form(kind) }, "1");
            assert_near(parked.pitch, pitch, 0.01);
            assert_near(parked.roll, roll, 0.01);
        }
    }
}

#[test]
fn wheels_never_sink_over_a_ridge_at_top_speed() {
    let ridge = world_of(sculpted(400.0, 201, Vec::new(), |x, z| (3.0 - (z + x / 3.0).abs() * 0.4).max(0.0)));
    let run = path(&ridge, Start { at: point(0.0, -190.0), ..form(Car) }, "700 up");
    assert!(run.iter().any(|moment| moment.y > 2.5 && moment.speed > 18.0) && run[700].z > 20.0);
    let mut lifted = 0;
    for pose in run.iter().map(|moment| Pose::of(&moment.body)) {
        for wheel in [(-0.8, -0.9), (0.8, -0.9), (-0.8, 0.9), (0.8, 0.9)].map(|(x, z)| Vec3::new(x, 0.0, z)) {
            let lift = wheel_lift(ridge.terrain(), pose, wheel);
            let contact = pose.position + pose.rotation * (wheel + Vec3::Y * lift);
            assert!(
                (0.0..0.1).contains(&(contact.y - ground_height(ridge.terrain(), contact))),
                "at {contact}"
            );
            lifted += u32::from(lift > 0.05);
        }
    }
    assert!(lifted > 0, "the ridge never tested the suspension");
}
