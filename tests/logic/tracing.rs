//! The one helper through which controllers are tested: a script in, plain numbers out.

use std::sync::LazyLock;

use antics_feel::trace::{self, Script, Start};
use antics_sim::{Body, Form, Motion, Scheme, World};
use antics_tests::worlds::shipped;

pub static FLAT: LazyLock<World> = LazyLock::new(|| shipped("flat"));

/// Metres, m/s and signed degrees.
#[derive(Clone, Copy, Debug)]
pub struct Moment {
    pub x: f64,
    pub y: f64,
    pub z: f64,
    pub heading: f64,
    pub view_pitch: f64,
    pub pitch: f64,
    pub roll: f64,
    pub speed: f64,
    pub clearance: f64,
    pub motion: Motion,
    pub body: Body,
}

/// Lines are separated by `;`. The result is by tick.
pub fn path(world: &World, start: Start, script: &str) -> Vec<Moment> {
    let script = Script::parse(&script.replace(';', "\n")).unwrap();
    let moment = |trace::Row { body, ground, .. }| {
        let [x, y, z, speed, clearance] =
            [body.position.x, body.y, body.position.z, body.speed, body.y - ground]
                .map(|value| value.to_num());
        let [heading, view_pitch, pitch, roll] = [body.heading, body.view_pitch, body.pitch, body.roll]
            .map(|angle| angle.signed_degrees().to_num());
        Moment { x, y, z, heading, view_pitch, pitch, roll, speed, clearance, motion: body.motion, body }
    };
    trace::run(world, start, &script).map(moment).collect()
}

pub fn end(world: &World, start: Start, script: &str) -> Moment {
    *path(world, start, script).last().unwrap()
}

pub fn ant(scheme: Scheme) -> Start {
    Start { scheme, ..Start::default() }
}

pub fn form(form: Form) -> Start {
    Start { form, ..Start::default() }
}

/// Over the last tick, in m/s along X and Z.
pub fn velocity(path: &[Moment]) -> (f64, f64) {
    let [.., before, after] = path else { panic!("too short") };
    ((after.x - before.x) * 60.0, (after.z - before.z) * 60.0)
}
