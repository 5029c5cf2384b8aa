//! What drifts in the air of each place.

use antics_feel::ground_height;
use antics_sim::Rng;
use bevy::prelude::*;

use super::dressing::SPOUT;
use super::level::LevelScenery;
use super::materials::Materials;
use super::particles::{EmitParticles, Outline, Particle, Particles};
use crate::colours::rgb;
use crate::scenery::Place;
use crate::window::player::Sights;

/// At the low level and at the high one.
const SPECKS_PER_S: [f32; 2] = [5.0, 22.0];
const DRIPS_PER_S: f32 = 9.0;
/// They appear within this of a point as far ahead of the eye.
const REACH_M: f32 = 22.0;

pub fn plugin(app: &mut App) {
    app.add_systems(Update, drift.in_set(EmitParticles));
}

fn drift(
    mut particles: ResMut<Particles>,
    mut rng: Local<Rng>,
    sights: Sights,
    scenery: Res<LevelScenery>,
    materials: Res<Materials>,
) {
    let mut random = || rng.signed_unit().to_num::<f32>();
    let (outline, colour, radius_m, rise_m_s) = match scenery.place {
        Place::Pond => (Outline::Puff, 0xeaff8a, 0.2, 0.3),
        Place::Molehill => (Outline::Paper, 0xe0602a, 0.3, -1.2),
        Place::Meadow | Place::Picnic => (Outline::Puff, 0xffffff, 0.12, 0.2),
        Place::Vegetables | Place::Sandpit => (Outline::Puff, 0xfff0b0, 0.08, 0.1),
    };
    let speck = Particle {
        outline,
        position: Vec3::ZERO,
        velocity: Vec3::ZERO,
        drag: 0.0,
        gravity_m_s2: 0.0,
        radius_m: [0.0, radius_m],
        colour: rgb(colour).extend(1.0),
        life_s: 4.0,
        age_s: 0.0,
        phase: 0.0,
    };
    for sight in sights.iter() {
        let view = sight.viewpoint.view.pose;
        for _ in 0..(SPECKS_PER_S[usize::from(!materials.is_low)] * sight.seconds + random().abs()) as usize {
            let place =
                view.position + (view.rotation * Vec3::NEG_Z + vec3(random(), 0.0, random())) * REACH_M;
            let position = place.with_y(ground_height(sight.world.terrain(), place) + 4.5 + random() * 3.5);
            let velocity = vec3(0.7 + random() * 0.6, rise_m_s, random() * 0.6);
            particles.add(Particle { position, velocity, phase: random() * 3.0, ..speck });
        }
    }
    if scenery.place == Place::Vegetables && random().abs() < DRIPS_PER_S * sights.seconds {
        particles.add(Particle {
            outline: Outline::Spark,
            position: SPOUT + vec3(random(), 0.0, random()) * 7.0,
            gravity_m_s2: 16.0,
            radius_m: [0.4; 2],
            colour: rgb(0xb4e4fa).extend(1.0),
            life_s: 3.1,
            ..speck
        });
    }
}
