//! What holds whatever anyone presses.

use std::sync::LazyLock;

use antics_content::{shipped_maps, shipped_tuning};
use antics_sim::{
    Aim, Angle, Body, Command, Form, Input, Occupant, Prop, PropKind, Rng, Rules, SEATS, Scheme, State, Vec2,
    World, step,
};
use antics_tests::worlds::{fx, level, point, sculpted, world_of};
use proptest::prelude::*;

use crate::seeded;

/// Small and crowded, with cliffs, creases and props.
static ROUGH: LazyLock<World> = LazyLock::new(|| {
    let rock = |index: i32| Prop {
        kind: PropKind::Rock,
        position: point(f64::from(index % 4) * 9.0 - 13.0, f64::from(index / 4) * 9.0 - 13.0),
        radius: fx(0.2 + f64::from(index % 5) / 2.0),
        height: fx(f64::from(index)),
    };
    world_of(sculpted(44.0, 45, (0..16).map(rock).collect(), |x, z| {
        (x * 0.4).sin() * (z * 0.3).cos() * 3.0 + if x > 8.0 && z < 0.0 { 9.0 } else { 0.0 }
    }))
});

pub fn trespass(world: &World, body: &Body) -> Option<&'static str> {
    let (terrain, radius) = (world.terrain(), body.form.hull(world.tuning()).radius_m);
    let is_inside = |prop: &Prop| {
        (prop.position - body.position).is_within(prop.radius + radius - fx(0.001))
            && body.y < terrain.height(prop.position) + prop.height - fx(1.0)
    };
    let faults = [
        (body.y < terrain.height(body.position), "under the ground"),
        (!body.airborne && body.y != terrain.height(body.position), "floating"),
        (terrain.clamp(body.position, radius - fx(0.001)) != body.position, "off the map"),
        (world.map().props().iter().any(is_inside), "inside a prop"),
    ];
    faults.into_iter().find_map(|(holds, fault)| holds.then_some(fault))
}

fn every_form(world: &World, sliding: bool) -> State {
    let mut state = State::new(world, Rules { sliding, ..Rules::default() }, 0);
    for seat in 0..SEATS {
        state.seat(world, seat, Occupant::Human, 1);
        state.seats[seat].body = Body::placed(
            world,
            Form::ALL[seat % Form::ALL.len()],
            state.seats[seat].body.position,
            Angle::ZERO,
        );
    }
    state
}

pub fn held_inputs() -> impl Strategy<Value = Vec<([[u8; 8]; SEATS], u8)>> {
    proptest::collection::vec((any::<[[u8; 8]; SEATS]>(), 1..150u8), 1..16)
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn no_input_puts_a_body_where_it_cannot_be(stints in held_inputs(), sliding: bool) {
        let mut state = every_form(&ROUGH, sliding);
        for (bytes, ticks) in stints {
            for _ in 0..ticks {
                step(&ROUGH, &mut state, &bytes.map(Input));
                for seat in &state.seats {
                    prop_assert_eq!(trespass(&ROUGH, &seat.body), None, "{:?}", seat.body);
                }
            }
            prop_assert_eq!(State::from_bytes(&state.to_bytes(), &ROUGH), Ok(state));
        }
    }

    #[test]
    fn no_tuning_within_its_ranges_overflows(stints in held_inputs(), extremes in any::<[u8; 32]>()) {
        let mut tuning = shipped_tuning();
        for (index, field) in tuning.fields().into_iter().enumerate() {
            *field.value = [field.min, field.max, *field.value, *field.value][usize::from(extremes[index / 4 % 32] >> (index % 4 * 2) & 3)];
        }
        let world = World::new(ROUGH.map().clone(), tuning);
        let mut state = every_form(&world, true);
        state.seats[..3].iter_mut().for_each(|seat| seat.occupant = Occupant::Bot);
        for (bytes, ticks) in stints {
            (0..ticks).for_each(|_| step(&world, &mut state, &bytes.map(Input)));
            prop_assert_eq!(State::from_bytes(&state.to_bytes(), &world), Ok(state));
        }
    }

    #[test]
    fn a_command_survives_the_wire(bytes: [u8; 8]) {
        let command = Command::from(Input(bytes));
        prop_assert_eq!(Command::from(Input::from(command)), command);
    }

    #[test]
    fn trigonometry_agrees_with_f64(turns: u32, length in 0.01..1000.0f64) {
        let radians = f64::from(turns) / 2f64.powi(32) * std::f64::consts::TAU;
        let direction = Angle(turns).direction();
        prop_assert!((direction.x.to_num::<f64>() - radians.sin()).abs() < 1e-6 && (direction.z.to_num::<f64>() - radians.cos()).abs() < 1e-6);
        let vector = point(radians.sin() * length, radians.cos() * length);
        prop_assert!((vector.heading() - Angle(turns)).signed_degrees().abs() < 1e-4);
        prop_assert!((vector.length().to_num::<f64>() - length).abs() < 1e-6);
    }
}

#[test]
fn the_detector_sees_each_trespass() {
    let standing = Body::placed(&ROUGH, Form::Ant, point(0.0, 0.0), Angle::ZERO);
    let at = |position| Body { position, y: ROUGH.terrain().height(position), ..standing };
    assert_eq!(trespass(&ROUGH, &Body { y: standing.y - fx(0.01), ..standing }), Some("under the ground"));
    assert_eq!(trespass(&ROUGH, &at(point(21.9, 0.0))), Some("off the map"));
    assert_eq!(trespass(&ROUGH, &at(point(5.0, 5.5))), Some("inside a prop"));
}

#[test]
fn angles_wrap() {
    assert_eq!(Angle::from_degrees(fx(270.0)), Angle::from_degrees(fx(-90.0)));
    assert_eq!(
        (Angle::from_degrees(fx(270.0)).signed_degrees(), Angle::from_degrees(fx(-90.0)).degrees()),
        (fx(-90.0), fx(270.0))
    );
}

/// Charges the rim from all round in every ground form, at top speed, zigzagging and shoved as
/// hard as the rules allow. Returns the nearest that any body came to the hard edge, in metres.
fn nearest_to_the_edge(world: &World) -> f64 {
    let (mut rng, half) = (Rng(1), world.terrain().size().x / 2);
    let mut nearest = half;
    for attempt in 0..480u32 {
        let (bearing, form) = (
            Angle((attempt / 3).wrapping_mul(u32::MAX / 160 + 1)),
            [Form::Ant, Form::Car, Form::Tank][attempt as usize % 3],
        );
        let outward = bearing.direction();
        let mut state = State::new(world, Rules::default(), 0);
        state.seat(world, 0, Occupant::Human, 1);
        let start = outward * ((half - fx(22.0)) / outward.x.abs().max(outward.z.abs()));
        state.seats[0].body =
            Body { speed: form.top_speed(world.tuning()), ..Body::placed(world, form, start, bearing) };
        let (zigzag, period) = (Angle::from_degrees(rng.signed_unit() * 70), 5 + rng.below(60));
        for tick in 0..600 {
            let yaw = bearing + if tick / period % 2 == 0 { zigzag } else { -zigzag };
            let body = &mut state.seats[0].body;
            if tick % 120 == 100 {
                body.knock = yaw.direction()
                    * (world.tuning().general.knock_limit_m_s * form.hull(world.tuning()).shove_taken);
            }
            let steer = (yaw - body.heading).signed_degrees().to_num::<i32>().clamp(-7, 7) as i8;
            let command = Command {
                forward: 7,
                steer: if form == Form::Ant { 0 } else { steer },
                fast: true,
                scheme: Some(Scheme::Combined),
                aim: Aim::Look { yaw, pitch: Angle::ZERO },
                ..Command::default()
            };
            step(world, &mut state, &[command.into(); SEATS]);
            let Vec2 { x, z } = state.seats[0].body.position;
            nearest = nearest.min(half - x.abs().max(z.abs()) - form.hull(world.tuning()).radius_m);
        }
    }
    nearest.to_num()
}

#[test]
fn there_is_no_way_over_the_rim() {
    for name in shipped_maps() {
        let nearest = nearest_to_the_edge(&world_of(level(name)));
        assert!(nearest > 1.0, "on {name} a body came within {nearest} m of the edge");
    }
}

#[test]
fn the_search_finds_a_gap_in_a_rim() {
    let rim = |x: f64, z: f64| {
        (x.abs().max(z.abs()) - 98.0).max(0.0) * if (x - 30.0).abs() < 4.0 { 0.9 } else { 2.6 }
    };
    assert!(nearest_to_the_edge(&world_of(sculpted(220.0, 129, Vec::new(), rim))) < 0.01);
}
