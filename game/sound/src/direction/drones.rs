//! The engines and the ring's hum.

use antics_feel::to_view;
use antics_sim::Form;
use antics_sim::party::Mode;

use crate::direction::scene::Scene;
use crate::notation;
use crate::space::{NEAR_M, Place};
use crate::synth::drone::Drone;
use crate::synth::tone::Waver;

/// G3, which is in the key of every tune.
const HUM_KEY: notation::Key = 55;
const HUM_LEVEL: f32 = 0.035;

/// Each pair is at rest and at top speed.
struct Engine {
    hertz: [f32; 2],
    cutoff: [f32; 2],
    rattle: [f32; 2],
    throb_depth: [f32; 2],
    throb_hertz: [f32; 2],
    level: [f32; 2],
}

const CAR: Engine = Engine {
    hertz: [48.0, 150.0],
    cutoff: [380.0, 1200.0],
    rattle: [0.15, 0.25],
    throb_depth: [0.6, 0.3],
    throb_hertz: [12.0, 50.0],
    level: [0.06, 0.1],
};

/// Slow pistons, and clanking tracks.
const TANK: Engine = Engine {
    hertz: [34.0, 58.0],
    cutoff: [280.0, 700.0],
    rattle: [0.25, 0.8],
    throb_depth: [0.5, 0.8],
    throb_hertz: [6.0, 13.0],
    level: [0.08, 0.13],
};

/// A propeller, and wind.
const PLANE: Engine = Engine {
    hertz: [60.0, 108.0],
    cutoff: [800.0, 1900.0],
    rattle: [0.2, 0.45],
    throb_depth: [0.6, 0.5],
    throb_hertz: [15.0, 27.0],
    level: [0.05, 0.09],
};

/// `None` for an ant, an empty seat or a paused game.
pub fn engine(scene: &Scene, seat: usize) -> Option<Drone> {
    let held = &scene.state.seats[seat];
    if scene.is_paused() || !held.is_taken() {
        return None;
    }
    let engine = match held.body.form {
        Form::Ant => return None,
        Form::Car => &CAR,
        Form::Tank => &TANK,
        Form::Plane => &PLANE,
    };
    let top_speed = held.body.form.top_speed(scene.world.tuning()).to_num::<f32>();
    // A boost goes past top speed.
    let effort = (held.body.speed.to_num::<f32>().abs() / top_speed).min(1.6);
    let at = |[rest, top]: [f32; 2]| rest + (top - rest) * effort;
    // Two engines at one pitch would sound as one.
    let detune = 0.96 + 0.012 * seat as f32;
    Some(Drone {
        hertz: at(engine.hertz) * detune,
        cutoff: at(engine.cutoff),
        rattle: at(engine.rattle),
        throb: Waver { depth: at(engine.throb_depth), hertz: at(engine.throb_hertz) * detune },
        place: scene.place(scene.position(seat), NEAR_M).scaled(at(engine.level)),
    })
}

/// `key` is the semitones by which the music is raised.
pub fn hum(scene: &Scene, key: i32) -> Option<Drone> {
    let is_open = scene.party.map_or(scene.state.winner.is_none(), |(_, state)| state.round.is_open());
    if scene.is_paused() || !scene.has_a_score() || scene.mode() != Mode::Hill || !is_open {
        return None;
    }
    let site = scene.world.map().site(scene.state.zone.site).position;
    let centre = to_view(site, scene.world.terrain().height(site));
    // It flutters as a warning that it is about to move.
    let is_leaving = scene.state.zone.announced(scene.world).is_some();
    let hertz = notation::hertz(HUM_KEY + key);
    Some(Drone {
        hertz,
        cutoff: hertz * 2.0,
        rattle: 0.05,
        throb: Waver { depth: 0.6, hertz: if is_leaving { 6.0 } else { 1.5 } },
        place: scene.place(centre, NEAR_M * 1.5).scaled(HUM_LEVEL),
    })
}

/// One that stops keeps its pitch while it fades.
pub fn set(drone: &mut Drone, wanted: Option<Drone>) {
    *drone = wanted.unwrap_or(Drone { place: Place::default(), ..*drone });
}
