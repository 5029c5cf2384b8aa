//! Soft, see-through specks that face the camera, in one mesh for each view.

use std::f32::consts::TAU;

use antics_feel::View;
use bevy::camera::visibility::NoFrustumCulling;
use bevy::prelude::*;

use super::layers;
use super::level::{LevelRoot, ViewSystems};
use super::materials::Materials;
use super::shape::{Corner, Shape, indexed_mesh, shown};
use crate::window::frame::RenderFrame;
use crate::window::player::Sights;

/// At the low level and at the high one.
const MAX_PARTICLES: [usize; 2] = [260, 900];
/// Nearer to the eye than the first, a speck is not drawn: it would hide the game, and cost a screen of pixels.
const FADE_M: [f32; 2] = [1.5, 4.5];
/// A spark is as long as it flies in this time.
const STREAK_S: f32 = 0.045;

#[derive(Clone, Copy, PartialEq)]
pub enum Outline {
    /// Thick in the middle, and nothing at its edge.
    Puff,
    Star,
    /// Drawn out along its flight.
    Spark,
    /// A thin hoop that faces the camera.
    Hoop,
    /// The same, lying level.
    Ripple,
    /// A scrap that flutters.
    Paper,
    /// A piece of a trail. It stays where it is, and its velocity is its length.
    Ribbon,
}

#[derive(Clone, Copy)]
pub struct Particle {
    pub outline: Outline,
    pub position: Vec3,
    pub velocity: Vec3,
    /// Per second.
    pub drag: f32,
    pub gravity_m_s2: f32,
    /// At its birth and at its end.
    pub radius_m: [f32; 2],
    /// sRGB and opacity.
    pub colour: Vec4,
    pub life_s: f32,
    pub age_s: f32,
    /// So that no two turn alike.
    pub phase: f32,
}

#[derive(Resource, Default)]
pub struct Particles {
    live: Vec<Particle>,
    limit: usize,
}

impl Particles {
    /// When there are too many, the oldest makes way.
    pub fn add(&mut self, particle: Particle) {
        if self.live.len() >= self.limit.max(1) {
            self.live.remove(0);
        }
        self.live.push(particle);
    }
}

/// In it, particles are added for this frame.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct EmitParticles;

/// Of the local player with this index.
#[derive(Component)]
struct Cloud(usize);

pub fn plugin(app: &mut App) {
    app.init_resource::<Particles>()
        .configure_sets(Update, EmitParticles.in_set(ViewSystems::Animate))
        .add_systems(
            Update,
            (
                build.in_set(ViewSystems::Build),
                (fly.before(EmitParticles), draw.after(EmitParticles)).in_set(ViewSystems::Animate),
            ),
        );
}

fn build(
    mut commands: Commands,
    mut meshes: ResMut<Assets<Mesh>>,
    mut particles: ResMut<Particles>,
    root: Res<LevelRoot>,
    materials: Res<Materials>,
) {
    *particles = Particles { live: Vec::new(), limit: MAX_PARTICLES[usize::from(!materials.is_low)] };
    // A mesh may not be empty.
    for index in 0..antics_room::MAX_LOCAL_SEATS {
        let mut nothing = Shape::default();
        nothing.shaded_triangle(Vec3::AXES, [Vec4::ZERO; 3]);
        let surface = materials.glass(&mut meshes, nothing);
        commands.spawn((root.scope(), Cloud(index), layers::only(index), NoFrustumCulling, surface));
    }
}

fn fly(mut particles: ResMut<Particles>, frame: Res<RenderFrame>) {
    let seconds = frame.seconds;
    particles.live.retain_mut(|particle| {
        particle.age_s += seconds;
        if particle.outline != Outline::Ribbon {
            particle.velocity.y -= particle.gravity_m_s2 * seconds;
            particle.position += particle.velocity * seconds * (-particle.drag * seconds / 2.0).exp();
            particle.velocity *= (-particle.drag * seconds).exp();
        }
        particle.age_s < particle.life_s && !frame.is_cut
    });
}

fn draw(
    clouds: Query<(&Cloud, &Mesh3d, &mut Visibility)>,
    mut meshes: ResMut<Assets<Mesh>>,
    particles: Res<Particles>,
    sights: Sights,
) {
    for (&Cloud(index), mesh, mut visibility) in clouds {
        let Some(sight) = sights.iter().find(|sight| sight.index == index) else { continue };
        let mut canvas = Canvas { view: sight.viewpoint.view, corners: Vec::new(), indices: Vec::new() };
        particles.live.iter().for_each(|particle| canvas.draw(particle));
        visibility.set_if_neq(shown(!canvas.indices.is_empty()));
        if !canvas.indices.is_empty() {
            meshes.insert(mesh, indexed_mesh(&canvas.corners, canvas.indices)).ok();
        }
    }
}

struct Canvas {
    view: View,
    corners: Vec<Corner>,
    indices: Vec<u32>,
}

impl Canvas {
    fn draw(&mut self, particle: &Particle) {
        let &Particle { position, velocity, phase, age_s, .. } = particle;
        let (done, turn) = (age_s / particle.life_s, self.view.pose.rotation);
        let radius = particle.radius_m[0].lerp(particle.radius_m[1], 1.0 - (1.0 - done).powi(3));
        let to_eye = self.view.pose.position - position;
        let depth = to_eye.dot(turn * Vec3::Z);
        let clear_m = if particle.outline == Outline::Puff { depth - radius } else { depth };
        let nearness = f32::inverse_lerp(FADE_M[0], FADE_M[1], clear_m).min(1.0);
        if nearness <= 0.0 {
            return;
        }
        let lasting = if particle.outline == Outline::Paper { done.powi(6) } else { done * done };
        let colour = particle.colour.with_w(particle.colour.w * (1.0 - lasting) * nearness);
        let facing = [turn * Vec3::X, turn * Vec3::Y].map(|axis| axis * radius);
        // Toward the eye, so that the ground does not cut it in half.
        let lifted = position + to_eye.normalize() * radius * 0.6;
        let hoop = [(0.78, 0.0), (0.94, 1.0), (1.0, 0.0)];
        match particle.outline {
            Outline::Puff => self.rings(lifted, facing, 9, &[(0.0, 1.0), (0.55, 0.62), (1.0, 0.0)], colour),
            Outline::Hoop => self.rings(lifted, facing, 20, &hoop, colour),
            Outline::Ripple => self.rings(position, [Vec3::X * radius, Vec3::Z * radius], 24, &hoop, colour),
            Outline::Star => {
                let point = |index: usize| {
                    let reach = if index.is_multiple_of(2) { 1.0 } else { 0.45 };
                    let spoke = Vec2::from_angle(index as f32 * TAU / 10.0 + phase + age_s * 5.0) * reach;
                    lifted + facing[0] * spoke.x + facing[1] * spoke.y
                };
                self.fan(lifted, (0..10).map(point), colour);
            }
            Outline::Spark => {
                let (along, across) =
                    (velocity * STREAK_S, velocity.cross(to_eye).normalize_or_zero() * radius);
                self.fan(
                    position,
                    [along * 0.3, across, -along, -across].map(|offset| position + offset),
                    colour,
                );
            }
            Outline::Ribbon => {
                let across = velocity.cross(to_eye).normalize_or_zero() * radius;
                let corners = [across, across - velocity, -across - velocity, -across];
                self.fan(position - velocity / 2.0, corners.map(|offset| position + offset), colour);
            }
            Outline::Paper => {
                let flutter =
                    Quat::from_euler(EulerRot::XYZ, phase + age_s * 6.0, phase * 3.0 + age_s * 4.0, phase);
                let corners = [Vec3::X, Vec3::Y * 0.7, Vec3::NEG_X, Vec3::NEG_Y * 0.7];
                self.fan(position, corners.map(|corner| position + flutter * corner * radius), colour);
            }
        }
    }

    fn push(&mut self, position: Vec3, colour: Vec4) {
        self.corners.push(Corner { position, normal: Vec3::ZERO, colour });
    }

    fn fan(&mut self, centre: Vec3, rim: impl IntoIterator<Item = Vec3>, colour: Vec4) {
        let first = self.corners.len() as u32;
        std::iter::once(centre).chain(rim).for_each(|position| self.push(position, colour));
        let sides = self.corners.len() as u32 - first - 1;
        self.indices
            .extend((0..sides).flat_map(|side| [first, first + 1 + side, first + 1 + (side + 1) % sides]));
    }

    /// `profile` has each ring's share of the radius and of the opacity.
    fn rings(&mut self, centre: Vec3, axes: [Vec3; 2], sides: u32, profile: &[(f32, f32)], colour: Vec4) {
        let first = self.corners.len() as u32;
        for &(reach, opacity) in profile {
            for side in 0..sides {
                let spoke = Vec2::from_angle(side as f32 * TAU / sides as f32) * reach;
                self.push(centre + axes[0] * spoke.x + axes[1] * spoke.y, colour.with_w(colour.w * opacity));
            }
        }
        for ring in 0..profile.len() as u32 - 1 {
            for side in 0..sides {
                let [here, next] = [side, (side + 1) % sides].map(|side| first + ring * sides + side);
                self.indices.extend([here, next, next + sides, here, next + sides, here + sides]);
            }
        }
    }
}
