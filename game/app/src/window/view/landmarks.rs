//! The mode's rings, gates, fence and goals.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use antics_feel::{ground_height, radians, to_view};
use antics_sim::{Form, Terrain};
use bevy::camera::visibility::RenderLayers;
use bevy::prelude::*;

use super::level::{LevelRoot, ViewSystems};
use super::materials::Materials;
use super::shape::{Shape, sectors};
use super::{layers, models};
use crate::window::modes::{Board, Landmark, LandmarkKind};
use crate::window::player::{Sight, Sights};

const GOAL_HEIGHT_M: f32 = 6.0;
const GOAL_DEPTH_M: f32 = 4.0;
const STRIPES: u8 = 7;
const DARK: Vec3 = Vec3::new(0.25, 0.13, 0.05);

#[derive(Component)]
struct Built(Landmark);

pub fn plugin(app: &mut App) {
    app.add_systems(Update, keep_up.in_set(ViewSystems::Animate));
}

fn keep_up(
    mut commands: Commands,
    mut meshes: ResMut<Assets<Mesh>>,
    mut built: Query<(Entity, &Built, &mut RenderLayers)>,
    boards: Query<&Board>,
    sights: Sights,
    (root, materials): (Res<LevelRoot>, Res<Materials>),
) {
    // Each racer has a next gate of their own.
    let landmarks_of = |sight: &Sight| boards.get(sight.player).map_or(&[][..], |board| &board.landmarks);
    let shown_in =
        |landmark: &Landmark| layers::of_views_where(&sights, |sight| landmarks_of(sight).contains(landmark));
    let mut missing = Vec::new();
    for landmark in sights.iter().flat_map(|sight| landmarks_of(&sight)) {
        if !missing.contains(landmark) {
            missing.push(*landmark);
        }
    }
    for (entity, Built(landmark), mut layers) in &mut built {
        match missing.iter().position(|wanted| wanted == landmark) {
            Some(place) => {
                missing.swap_remove(place);
                layers.set_if_neq(shown_in(landmark));
            }
            None => commands.entity(entity).despawn(),
        }
    }
    for landmark in missing {
        let surface = materials.glass(&mut meshes, shape(sights.world.terrain(), &landmark));
        commands.spawn((root.scope(), Built(landmark), shown_in(&landmark), surface));
    }
}

fn shape(terrain: &Terrain, landmark: &Landmark) -> Shape {
    let &Landmark { radius, colour, .. } = landmark;
    let centre = to_view(landmark.position, terrain.height(landmark.position));
    let place =
        Transform::from_translation(centre).with_rotation(Quat::from_rotation_y(-radians(landmark.heading)));
    let mut shape = Shape::default();
    match landmark.kind {
        LandmarkKind::Ring | LandmarkKind::Fence => ring(&mut shape, terrain, centre, radius, colour),
        LandmarkKind::Goal => _ = shape.add(&goal(radius, colour), place),
        LandmarkKind::Gate(form) => {
            shape.add(&shaded(gate(form, radius), colour), place);
            if form != Form::Plane && landmark.has_beam {
                ring(&mut shape, terrain, centre, radius, colour.with_w(0.5));
            }
        }
    }
    if landmark.has_beam {
        beam(&mut shape, centre, colour);
    }
    shape
}

fn ring(shape: &mut Shape, terrain: &Terrain, centre: Vec3, radius: f32, colour: Vec4) {
    let sides = (radius as usize * 5).clamp(32, 128);
    let on_ground = |spoke: Vec3, radius: f32| {
        (centre + spoke * radius).with_y(ground_height(terrain, centre + spoke * radius) + 0.12)
    };
    for (from, to) in sectors(sides) {
        let (a, b) = (on_ground(from, radius), on_ground(to, radius));
        let mut stripe = |outer: f32, inner: f32, colour: Vec4| {
            let edge = |inset: f32| [from, to].map(|spoke| on_ground(spoke, radius - inset));
            let ([a, b], [d, c]) = (edge(outer), edge(inner));
            shape.band([a, b, c, d], colour, colour);
        };
        // Its dark edges show it on a pale plate too.
        let dark = DARK.extend(colour.w);
        stripe(-0.1, 0.0, dark);
        stripe(0.0, 0.45, colour);
        stripe(0.45, 0.55, dark);
        shape.band(
            [a, b, b + Vec3::Y * 1.8, a + Vec3::Y * 1.8],
            colour.with_w(colour.w * 0.4),
            colour.with_w(0.0),
        );
    }
}

/// Glass is unlit, so its form is painted on.
fn shaded(mut shape: Shape, colour: Vec4) -> Shape {
    for corner in &mut shape.corners {
        corner.colour =
            (corner.colour.truncate() * colour.truncate() * (0.86 + 0.2 * corner.normal.y)).extend(colour.w);
    }
    shape
}

/// It starts overhead, so that it never hides a fight.
fn beam(shape: &mut Shape, centre: Vec3, colour: Vec4) {
    for (from, to) in sectors(8) {
        let edge = |height: f32| [from, to].map(|spoke| centre + spoke * 0.9 + Vec3::Y * height);
        let ([a, b], [c, d], [e, f]) = (edge(5.0), edge(14.0), edge(110.0));
        shape.band([a, b, d, c], colour.with_w(0.0), colour.with_w(0.4));
        shape.band([c, d, f, e], colour.with_w(0.4), colour.with_w(0.0));
    }
}

/// A pointed arch to run through, a round one to drive through or a hoop, with its form on top.
fn gate(form: Form, radius: f32) -> Shape {
    let (sides, sweep, lift) = match form {
        Form::Ant => (2, PI, 0.0),
        Form::Plane => (16, TAU, radius * 0.8),
        _ => (8, PI, 0.0),
    };
    let radius = if form == Form::Plane { lift } else { radius };
    let corner = |step: usize| {
        Vec3::Y * lift + Quat::from_rotation_z(sweep * step as f32 / sides as f32) * Vec3::X * radius
    };
    let mut shape = Shape::default();
    for step in 0..sides {
        shape.rod(corner(step), corner(step + 1), [0.4; 2], Vec3::ONE).ball(
            corner(step),
            Vec3::splat(0.6),
            DARK,
        );
    }
    let top = Transform::from_translation(Vec3::Y * (lift + radius + 0.6))
        .with_rotation(Quat::from_rotation_y(FRAC_PI_2))
        .with_scale(Vec3::splat(if form == Form::Ant { 2.4 } else { 1.4 }));
    for part in models::model(form, default()) {
        shape.add(&part.shape.tinted(Vec4::ONE), top * Transform::from_translation(part.pivot));
    }
    shape
}

/// Its net is ahead of it, and its posts reach below the ground, which may slope.
fn goal(half_width: f32, colour: Vec4) -> Shape {
    let [left, right] = [-half_width, half_width].map(|x| Vec3::new(x, -3.0, 0.0));
    let (up, back) = (Vec3::Y * (GOAL_HEIGHT_M + 3.0), Vec3::NEG_Z * GOAL_DEPTH_M);
    let (mut shape, net) = (Shape::default(), colour.with_w(0.3));
    // In stripes, so that it shows on ground of its own colour.
    for (from, to) in [(left, left + up), (left + up, right + up), (right + up, right)] {
        for stripe in 0..STRIPES {
            let [start, end] =
                [stripe, stripe + 1].map(|step| from.lerp(to, f32::from(step) / f32::from(STRIPES)));
            let mut rod = Shape::default();
            rod.rod(start, end, [0.35; 2], Vec3::ONE);
            shape.add(
                &shaded(rod, if stripe % 2 == 0 { colour } else { DARK.extend(colour.w) }),
                Transform::default(),
            );
        }
    }
    for (from, to) in [(left, left + back), (left + back, right + back), (right + back, right)] {
        shape.band([from, to, to + up, from + up], net, net);
    }
    shape
}
