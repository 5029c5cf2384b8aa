//! The ant's four schemes, sliding, and changing form.

use antics_feel::trace::Start;
use antics_sim::Scheme::{Basic, Click, Combined, Extended};
use antics_sim::{Angle, Cue, Form, Motion, Prop, PropKind, Scheme};
use antics_tests::worlds::{fx, point, sculpted, slope, world_of};

use crate::assert_near;
use crate::tracing::{FLAT, ant, end, form, path, velocity};

#[track_caller]
fn check_velocity(scheme: Scheme, script: &str, (x, z): (f64, f64)) {
    let found = velocity(&path(&FLAT, ant(scheme), script));
    assert_near(found.0, x, 0.002);
    assert_near(found.1, z, 0.002);
}

#[test]
fn every_scheme_has_the_same_top_speeds() {
    check_velocity(Basic, "30 up", (0.0, 7.0));
    check_velocity(Basic, "30 down", (0.0, -7.0));
    check_velocity(Click, "1 click=0,100; 30", (0.0, 7.0));
    for scheme in [Extended, Combined] {
        check_velocity(scheme, "30 up", (0.0, 4.0));
        check_velocity(scheme, "30 up shift", (0.0, 7.0));
    }
}

#[test]
fn heading_grows_clockwise_from_north() {
    for degrees in [0.0, 30.0, 90.0, 200.0, -90.0f64] {
        let start = Start { heading: Angle::from_degrees(fx(degrees)), ..ant(Basic) };
        let (x, z) = velocity(&path(&FLAT, start, "30 up"));
        assert_near(x, 7.0 * degrees.to_radians().sin(), 0.001);
        assert_near(z, 7.0 * degrees.to_radians().cos(), 0.001);
    }
}

#[test]
fn diagonals_are_no_faster() {
    let each = 7.0 / 2f64.sqrt();
    check_velocity(Combined, "30 up right shift", (each, each));
    check_velocity(Extended, "30 down left alt stepleft shift", (-each, -each));
}

#[test]
fn speed_ramps_in_a_tenth_of_a_second() {
    let path = path(&FLAT, ant(Basic), "10 up; 10");
    assert_near(path[3].speed, 3.5, 0.001);
    assert_near(path[6].speed, 7.0, 0.001);
    assert_near(path[13].speed, 3.5, 0.001);
    assert_eq!(path[17].speed, 0.0);
}

#[test]
fn basic_turns_at_a_constant_rate_and_does_nothing_else() {
    assert_near(end(&FLAT, ant(Basic), "30 right").heading, 75.0, 0.001);
    let turned = end(&FLAT, ant(Basic), "30 left shift alt pageup stepright look=5,5");
    assert_near(turned.heading, -75.0, 0.001);
    assert_eq!((turned.x, turned.z, turned.view_pitch), (0.0, 0.0, 0.0));
}

#[test]
fn shift_scales_turning_and_caps_lock_inverts_shift() {
    assert_near(end(&FLAT, ant(Extended), "30 right").heading, 75.0, 0.001);
    assert_near(end(&FLAT, ant(Extended), "30 right shift").heading, 75.0 * 7.0 / 4.0, 0.001);
    for scheme in [Extended, Combined] {
        check_velocity(scheme, "5 capslock; 30 up", (0.0, 7.0));
        check_velocity(scheme, "1 capslock; 30 up shift", (0.0, 4.0));
        check_velocity(scheme, "1 capslock; 1 capslock; 30 up", (0.0, 4.0));
    }
}

#[test]
fn alt_swaps_turning_and_sidestepping() {
    check_velocity(Extended, "30 right alt", (4.0, 0.0));
    check_velocity(Combined, "30 left", (-4.0, 0.0));
    check_velocity(Combined, "30 right alt", (0.0, 0.0));
    assert_eq!(end(&FLAT, ant(Extended), "30 right alt").heading, 0.0);
    assert_near(end(&FLAT, ant(Combined), "30 right alt").heading, 75.0, 0.01);
    for scheme in [Extended, Combined] {
        check_velocity(scheme, "30 stepright", (4.0, 0.0));
    }
}

#[test]
fn the_view_tilts_between_stops() {
    for scheme in [Extended, Combined] {
        assert_near(end(&FLAT, ant(scheme), "30 pageup").view_pitch, 30.0, 0.01);
        assert_near(end(&FLAT, ant(scheme), "200 pagedown").view_pitch, -60.0, 0.01);
        assert_near(end(&FLAT, ant(scheme), "200 pageup; 10 pagedown").view_pitch, 50.0, 0.01);
    }
}

#[test]
fn the_mouse_turns_and_tilts_and_zoom_slows_it() {
    let looked = end(&FLAT, ant(Combined), "1 look=90,-10");
    assert_near(looked.heading, 90.0, 0.01);
    assert_near(looked.view_pitch, -10.0, 0.01);
    assert_near(end(&FLAT, ant(Combined), "3 look=90,40").heading, -90.0, 0.01);
    assert_near(end(&FLAT, ant(Combined), "3 look=0,40").view_pitch, 60.0, 0.01);
    assert_near(end(&FLAT, ant(Combined), "10 zoom look=5,0").heading, 20.0, 0.01);
    assert_eq!(end(&FLAT, ant(Extended), "10 look=5,0").heading, 0.0);
}

#[test]
fn a_click_is_reached_exactly_and_a_new_one_replaces_it() {
    let walk = path(&FLAT, ant(Click), "1 click=12.5,-30; 400");
    assert_near(walk[1].heading, 12.5f64.atan2(-30.0).to_degrees(), 0.001);
    assert_eq!((walk[401].x, walk[401].z, walk[401].motion), (12.5, -30.0, Motion::Idle));
    assert!(walk.iter().all(|moment| moment.z >= -30.0), "it overshot");
    let second = end(&FLAT, ant(Click), "1 click=50,0; 30; 1 click=-3,4; 200");
    assert_eq!((second.x, second.z), (-3.0, 4.0));
}

#[test]
fn a_click_is_given_up_after_a_second_without_progress() {
    let wall = world_of(sculpted(100.0, 101, Vec::new(), |_, z| (z - 5.0).clamp(0.0, 10.0) * 4.0));
    let walk = path(&wall, ant(Click), "1 click=0,30; 200");
    let gave_up = walk.iter().skip(1).position(|moment| moment.body.goal == antics_sim::Goal::None).unwrap();
    let arrived = walk.iter().position(|moment| moment.z > 4.85).unwrap();
    assert_near((gave_up - arrived) as f64, 60.0, 6.0);
}

#[test]
fn a_body_slides_along_a_prop_and_the_edge() {
    let rock = Prop { kind: PropKind::Rock, position: point(0.3, 10.0), radius: fx(2.0), height: fx(3.0) };
    let world = world_of(sculpted(100.0, 2, vec![rock], |_, _| 0.0));
    let walk = path(&world, ant(Basic), "300 up");
    assert!(walk.iter().all(|moment| (moment.x - 0.3).hypot(moment.z - 10.0) > 2.599));
    assert!(walk[300].z > 20.0, "it stuck to the rock");
    let along_the_edge = path(
        &world,
        Start { at: point(40.0, 0.0), heading: Angle::from_degrees(fx(45.0)), ..ant(Basic) },
        "240 up",
    );
    assert_near(along_the_edge[240].x, 49.4, 0.001);
    assert_near(velocity(&along_the_edge).1, 7.0 / 2f64.sqrt(), 0.01);
}

#[test]
fn footsteps_come_twice_a_stride() {
    let walk = path(&FLAT, ant(Basic), "600 up");
    let steps = walk.iter().filter(|moment| moment.body.cues.has(Cue::Footstep)).count();
    assert_near(steps as f64, walk[600].z / 1.7 * 2.0, 1.0);
}

#[test]
fn sliding_is_in_proportion_to_steepness_past_a_threshold() {
    assert_eq!(end(&slope(34.0), ant(Basic), "60").z, 0.0);
    for degrees in [36.0, 45.0, 60.0f64] {
        let slide = 4.9 * degrees.to_radians().tan();
        for (keys, own) in [("", 0.0), ("up", 7.0), ("down", -7.0)] {
            assert_near(
                velocity(&path(&slope(degrees), ant(Basic), &format!("30 {keys}"))).1,
                own - slide,
                0.01,
            );
        }
    }
    assert_eq!(end(&slope(60.0), Start { no_sliding: true, ..ant(Basic) }, "60").z, 0.0);
}

#[test]
fn each_axis_slides_on_its_own() {
    let world = world_of(sculpted(400.0, 2, Vec::new(), |x, z| x * 1.0 + z * 0.5));
    let (x, z) = velocity(&path(&world, ant(Basic), "10"));
    assert_near(x, -4.9, 0.01);
    assert_eq!(z, 0.0);
}

#[test]
fn the_ant_climbs_best_then_the_tank_then_the_car() {
    let steepest = |kind: Form| {
        (10..75)
            .take_while(|&degrees| end(&slope(degrees.into()), form(kind), "400 up shift").z > 1.0)
            .last()
            .unwrap()
    };
    let [ant, tank, car] = [Form::Ant, Form::Tank, Form::Car].map(steepest);
    assert!(ant == 54 && tank < ant && car < tank && car > 20, "{ant}, {tank}, {car}");
    for kind in [Form::Ant, Form::Tank, Form::Car] {
        assert_ne!(end(&slope(10.0), form(kind), "60").motion, Motion::Slide);
    }
}

#[test]
fn the_motion_state_says_what_the_body_does() {
    use Motion::*;
    let cases = [
        ("9", Idle),
        ("9 up", Walk),
        ("9 up shift", Run),
        ("9 down", Back),
        ("9 right alt", Turn),
        ("9 left", Sidestep),
        ("2 action", Action),
        ("9 form=car", Changing),
    ];
    for (script, motion) in cases {
        assert_eq!(end(&FLAT, ant(Combined), script).motion, motion, "{script}");
    }
    assert_eq!(end(&slope(45.0), ant(Combined), "9").motion, Slide);
    assert_eq!(end(&FLAT, form(Form::Plane), "200 down; 70 form=ant").motion, Fall);
}

#[test]
fn changing_form_takes_a_second_and_gentle_ground() {
    let change = path(&FLAT, ant(Combined), "70 form=car up");
    assert_eq!(
        (change[60].body.form, change[60].speed, change[60].motion),
        (Form::Car, 0.0, Motion::Changing)
    );
    assert!(change[61].speed > 0.0);
    assert_eq!(end(&slope(30.0), ant(Combined), "70 form=car").body.form, Form::Ant);
    assert_eq!(end(&slope(30.0), form(Form::Car), "1 form=ant").body.form, Form::Ant);
    let by_way_of_the_ant = path(&FLAT, form(Form::Car), "70 form=tank");
    assert_eq!((by_way_of_the_ant[30].body.form, by_way_of_the_ant[70].body.form), (Form::Ant, Form::Tank));
}

#[test]
fn an_ant_falls_from_a_plane_and_walks_on() {
    let landed = end(&FLAT, form(Form::Plane), "120 down; 200 form=ant; 30 up");
    assert_eq!((landed.clearance, landed.motion), (0.0, Motion::Walk));
}
