//! From keys, sticks and the mouse to input.

use antics_feel::{Button, Capture, Controls};
use antics_rollback::testing::Conditions;
use antics_rollback::{LocalSeat, Pilot};
use antics_room::MatchSettings;
use antics_session::{Antics, Playfield};
use antics_sim::{Aim, Angle, Body, Command, Cue, Form, Input, State, Vec2};
use antics_tests::table::{empty, roam, setup};
use antics_tests::worlds::arena;
use std::sync::{Arc, Mutex};

use crate::assert_near;
use crate::tracing::FLAT;

fn next(controls: &mut Controls, form: Form) -> Command {
    controls.next_input(&FLAT, &Body::placed(&FLAT, form, Vec2::ZERO, Angle::ZERO)).into()
}

struct Hands(Arc<Mutex<Controls>>);

impl Pilot<Antics> for Hands {
    fn input(&mut self, field: &Playfield, state: &State, LocalSeat { seat, .. }: LocalSeat) -> Input {
        let world = &field.world;
        self.0.lock().unwrap().next_input(world, &state.seats[seat].body)
    }
}

#[test]
fn a_tap_and_a_sweep_give_one_action_and_one_angle_at_any_frame_rate_and_during_a_stall() {
    for (fps, stalls) in [(30, false), (60, false), (144, false), (60, true)] {
        let controls = Arc::new(Mutex::new(Controls::default()));
        let mut table = empty(1, Conditions::round_trip(40));
        table.step = std::time::Duration::from_secs(1) / fps;
        table.open(setup(MatchSettings { start_at: Some(2), ..roam() }, &arena()));
        table.add(|_, pilot| *pilot = Box::new(Hands(controls.clone())));
        table.expect(5.0, "play", |table| table.is_united() && table.state(1).tick > 20);
        let before = table.state(1);
        if stalls {
            table.freeze(0, 1.2);
            table.run(0.5);
        }
        for frame in 0..fps / 2 {
            let mut hands = controls.lock().unwrap();
            hands.look(100.0 / f64::from(fps / 2), 0.0);
            hands.set(Button::Action, frame == 3);
            hands.set(Button::Action, false);
            drop(hands);
            table.advance();
        }
        table.run(2.0);
        assert_eq!(table.peer(1).meters().stalled_ticks > 30, stalls);
        let (after, timeline) = (table.state(0), table.peer(0).timeline().unwrap());
        let actions = (before.tick..=after.tick)
            .filter(|&tick| timeline.state(tick).unwrap().seats[1].body.cues.has(Cue::Action));
        assert_eq!(actions.count(), 1, "at {fps} fps");
        assert_near(
            (after.seats[1].body.heading - before.seats[1].body.heading).degrees().to_num::<f64>(),
            100.0,
            0.006,
        );
    }
}

#[test]
fn losing_focus_releases_every_key() {
    let mut controls = Controls::default();
    controls.set(Button::Up, true);
    assert_eq!(next(&mut controls, Form::Ant).forward, 7);
    controls.release_all();
    assert_eq!(next(&mut controls, Form::Ant).forward, 0);
}

#[test]
fn the_gaze_follows_the_mouse_before_any_tick() {
    let mut controls = Controls::default();
    next(&mut controls, Form::Ant);
    controls.look(30.0, 10.0);
    assert_near(controls.gaze().yaw.unwrap().to_degrees(), 30.0, 1e-4);
    assert_near(controls.gaze().pitch.to_degrees(), 10.0, 1e-4);
}

#[test]
fn a_stick_is_analogue_and_flying_can_be_inverted() {
    let mut controls = Controls::default();
    (controls.stick, controls.invert_flight) = (glam::Vec2::new(-0.3, 1.0), true);
    let (driving, flying) = (next(&mut controls, Form::Car), next(&mut controls, Form::Plane));
    assert_eq!((driving.steer, driving.forward, flying.forward, flying.aim), (-2, 7, -7, Aim::Hold));
}

#[test]
fn the_mouse_is_captured_only_in_focused_play_and_its_first_motion_is_dropped() {
    assert!(Capture::is_wanted(true, true, false, false) && Capture::is_wanted(true, true, true, true));
    assert!(
        !Capture::is_wanted(false, true, true, false)
            && !Capture::is_wanted(true, false, true, false)
            && !Capture::is_wanted(true, true, false, true)
    );

    let (mut capture, motion, none) = (Capture::default(), glam::Vec2::new(3.0, 4.0), glam::Vec2::ZERO);
    assert_eq!((capture.filter(motion, false), capture.filter(motion, true)), (none, motion));
    for _ in 0..2 {
        capture.observe(true);
        assert_eq!((capture.filter(motion * 100.0, false), capture.filter(motion, false)), (none, motion));
        assert!(capture.observe(false));
    }
}
