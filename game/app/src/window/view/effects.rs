//! Dust, smoke and sparks.

use antics_feel::{Drawn, ground_height};
use antics_sim::party::Signal;
use antics_sim::{Cue, Form, Motion, Rng};
use bevy::light::NotShadowCaster;
use bevy::prelude::*;

use super::level::{LevelRoot, ViewSystems};
use super::materials::{Materials, Surface};
use super::shape::Shape;
use crate::relief::{Palette, rgb};
use crate::window::frame::{Bodies, RenderFrame};

const MAX_PUFFS: usize = 300;
/// Puffs a second behind whatever is sliding or driving fast.
const TRAIL_PER_S: f32 = 16.0;

#[derive(Clone, Copy)]
enum Stuff {
    Dust,
    Smoke,
    Fire,
    Star,
}

#[derive(Resource, Default)]
struct Sparks {
    /// By [`Stuff`].
    surfaces: Vec<Surface>,
    rng: Rng,
}

#[derive(Component)]
struct Puff {
    velocity: Vec3,
    size: f32,
    age: f32,
    life: f32,
}

struct Burst {
    stuff: Stuff,
    count: usize,
    outward_m_s: f32,
    upward_m_s: f32,
    size_m: f32,
    life_s: f32,
}

/// The arguments are the fields, in their order.
const fn burst(
    stuff: Stuff,
    count: usize,
    outward_m_s: f32,
    upward_m_s: f32,
    size_m: f32,
    life_s: f32,
) -> Burst {
    Burst { stuff, count, outward_m_s, upward_m_s, size_m, life_s }
}

const BALL_RADIUS_M: f32 = 0.15;
const TRAIL: Burst = burst(Stuff::Dust, 1, 1.0, 1.5, 0.22, 0.55);
const SHELL_TRAIL: Burst = burst(Stuff::Smoke, 1, 0.3, 0.3, 0.25, 0.5);

pub fn plugin(app: &mut App) {
    app.init_resource::<Sparks>()
        .add_systems(Update, (build.in_set(ViewSystems::Build), (emit, fly).in_set(ViewSystems::Animate)));
}

fn build(
    mut sparks: ResMut<Sparks>,
    mut meshes: ResMut<Assets<Mesh>>,
    materials: Res<Materials>,
    frame: Res<RenderFrame>,
) {
    let dust = Palette::of(frame.level.theme).slope.lerp(Vec3::ONE, 0.5);
    let surface = |colour| {
        let mut ball = Shape::default();
        ball.ball(Vec3::ZERO, Vec3::splat(BALL_RADIUS_M), colour);
        materials.solid(&mut meshes, ball)
    };
    sparks.surfaces = [dust, Vec3::ONE, rgb(0xff8a24), rgb(0xffee66)].map(surface).into();
}

fn bursts(cue: Cue, form: Form) -> &'static [Burst] {
    use Stuff::{Dust, Fire, Smoke, Star};
    match (cue, form) {
        (Cue::Blast, _) => {
            const {
                &[
                    burst(Fire, 10, 9.0, 5.0, 1.3, 0.45),
                    burst(Dust, 16, 20.0, 1.0, 0.9, 0.8),
                    burst(Smoke, 5, 3.0, 9.0, 1.1, 1.0),
                ]
            }
        }
        (Cue::Shoved, _) => const { &[burst(Star, 7, 6.0, 5.0, 0.16, 0.45)] },
        (Cue::Change, _) => const { &[burst(Smoke, 12, 5.0, 3.0, 0.45, 0.8)] },
        (Cue::Landing, _) => const { &[burst(Dust, 9, 6.0, 0.5, 0.3, 0.5)] },
        (Cue::Action, Form::Ant) => const { &[burst(Smoke, 4, 3.0, 1.0, 0.16, 0.25)] },
        (Cue::Action, Form::Tank) => {
            const { &[burst(Fire, 3, 2.0, 2.0, 0.4, 0.2), burst(Smoke, 5, 3.0, 3.0, 0.35, 0.6)] }
        }
        (Cue::Action, Form::Plane) => const { &[burst(Smoke, 20, 26.0, 0.5, 0.6, 0.7)] },
        (Cue::Action, _) => const { &[burst(Star, 3, 2.0, 5.0, 0.12, 0.4)] },
        (Cue::Footstep, _) => &[],
    }
}

fn signal_bursts(signal: Signal) -> &'static [Burst] {
    use Stuff::{Dust, Fire, Smoke, Star};
    match signal {
        Signal::Jump => const { &[burst(Dust, 5, 4.0, 0.5, 0.2, 0.35)] },
        Signal::Boost => const { &[burst(Fire, 8, 3.0, 1.0, 0.35, 0.4)] },
        Signal::Launch => const { &[burst(Star, 12, 10.0, 8.0, 0.22, 0.6)] },
        Signal::Blocked | Signal::Pickup | Signal::Kick | Signal::Gate => {
            const { &[burst(Star, 6, 5.0, 4.0, 0.14, 0.4)] }
        }
        Signal::PutBack => const { &[burst(Smoke, 12, 5.0, 3.0, 0.45, 0.8)] },
        Signal::Goal => const { &[burst(Star, 40, 18.0, 20.0, 0.35, 1.4)] },
        _ => &[],
    }
}

/// Where on a body its action shows: at the muzzle, the jaws, or on the ground under a plane.
fn action_point(drawn: &Drawn, frame: &RenderFrame) -> Vec3 {
    let position = drawn.pose.position;
    match drawn.body.form {
        Form::Tank => position + Quat::from_rotation_y(-drawn.turret) * vec3(0.0, 1.3, -2.2),
        Form::Plane => position.with_y(ground_height(frame.world.terrain(), position)),
        _ => position + drawn.pose.rotation * Vec3::NEG_Z * 1.4,
    }
}

fn emit(
    mut commands: Commands,
    mut sparks: ResMut<Sparks>,
    frame: Res<RenderFrame>,
    bodies: Bodies,
    root: Res<LevelRoot>,
    puffs: Query<(), With<Puff>>,
) {
    let Sparks { surfaces, rng } = &mut *sparks;
    let mut random = || rng.signed_unit().to_num::<f32>();
    let mut wanted: Vec<(Vec3, &Burst)> = Vec::new();
    for heard in &frame.heard {
        let Some(drawn) = bodies.get(heard.seat) else { continue };
        let point = if heard.cue == Cue::Action { action_point(drawn, &frame) } else { heard.position };
        wanted.extend(bursts(heard.cue, drawn.body.form).iter().map(|burst| (point + Vec3::Y * 0.5, burst)));
    }
    for &(seat, signal) in &frame.signals {
        let at_the_ball =
            frame.ball.filter(|_| matches!(signal, Signal::Kick | Signal::Goal)).map(|ball| ball.pose);
        let Some(pose) = at_the_ball.or(bodies.get(seat).map(|drawn| drawn.pose)) else { continue };
        wanted.extend(signal_bursts(signal).iter().map(|burst| (pose.position + Vec3::Y * 0.5, burst)));
    }
    for (_, drawn) in bodies.iter() {
        let is_churning = drawn.weight(Motion::Slide) + drawn.weight(Motion::Tumble) > 0.5
            || drawn.body.speed.abs() > 8 && !drawn.body.airborne;
        if random().abs() < TRAIL_PER_S * frame.seconds {
            wanted.extend(is_churning.then(|| {
                (drawn.pose.position + drawn.pose.rotation * vec3(random() * 0.8, 0.1, 0.9), &TRAIL)
            }));
            wanted.extend(drawn.shell.map(|shell| (shell, &SHELL_TRAIL)));
        }
    }
    let each = wanted.into_iter().flat_map(|(point, burst)| std::iter::repeat_n((point, burst), burst.count));
    for (point, &Burst { stuff, outward_m_s, upward_m_s, size_m, life_s, .. }) in
        each.take(MAX_PUFFS.saturating_sub(puffs.iter().len()))
    {
        let velocity = Quat::from_rotation_y(random() * 3.2)
            * vec3(outward_m_s * (0.8 + random() * 0.2), upward_m_s * (0.6 + random() * 0.4), 0.0);
        let puff =
            Puff { velocity, size: size_m * (1.0 + random() * 0.3) / BALL_RADIUS_M, age: 0.0, life: life_s };
        commands.spawn((
            root.scope(),
            NotShadowCaster,
            surfaces[stuff as usize].clone(),
            puff,
            Transform::from_translation(point).with_scale(Vec3::splat(0.01)),
        ));
    }
}

fn fly(
    mut commands: Commands,
    mut puffs: Query<(Entity, &mut Puff, &mut Transform)>,
    frame: Res<RenderFrame>,
) {
    for (entity, mut puff, mut transform) in &mut puffs {
        puff.age += frame.seconds;
        puff.velocity *= (-3.5 * frame.seconds).exp();
        let done = puff.age / puff.life;
        transform.translation += puff.velocity * frame.seconds;
        transform.scale = Vec3::splat((puff.size * (done * 6.0).min(1.0) * (1.0 - done * done)).max(0.01));
        if done >= 1.0 {
            commands.entity(entity).despawn();
        }
    }
}
