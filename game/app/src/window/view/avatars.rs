//! Each seat's models, posed every frame from the scene.

use std::f32::consts::TAU;

use antics_feel::{Drawn, Marker, ground_height};
use antics_sim::{Form, Motion, TICKS_PER_SECOND};
use bevy::prelude::*;

use super::camera::Rig;
use super::models::{self, Joint};
use super::shape::{Shape, circle};
use super::{SEAT_COLOURS, Scenery, ShowGhosts, Studio, shown, transform_of};
use crate::relief::rgb;
use crate::window::scene::Scene;

#[derive(Component)]
pub struct Piece {
    seat: usize,
    kind: Kind,
}

#[derive(Clone, Copy)]
enum Kind {
    Model(Form),
    Part {
        form: Form,
        joint: Joint,
        pivot: Vec3,
    },
    Ghost(Form),
    /// A dark disc on the ground, which shows height where real shadows are off or too far.
    Shadow,
    Shell,
}

pub fn build(mut commands: Commands, mut meshes: ResMut<Assets<Mesh>>, studio: Res<Studio>) {
    let mut ghosts = Vec::new();
    for (seat, colour) in SEAT_COLOURS.into_iter().enumerate() {
        let piece = |kind| (Scenery, Piece { seat, kind }, Transform::default(), Visibility::Hidden);
        for form in Form::ALL {
            let (model, mut whole) = (commands.spawn(piece(Kind::Model(form))).id(), Shape::default());
            for models::Part { joint, pivot, shape } in models::model(form, colour) {
                whole.add(&shape, Transform::from_translation(pivot));
                commands.spawn((
                    ChildOf(model),
                    Piece { seat, kind: Kind::Part { form, joint, pivot } },
                    studio.solid(&mut meshes, shape),
                ));
            }
            if seat == 0 {
                ghosts.push(studio.glass(&mut meshes, whole.tinted(Vec4::new(1.0, 1.0, 1.0, 0.16))));
            }
            commands.spawn((piece(Kind::Ghost(form)), ghosts[form as usize].clone()));
        }
        let (mut shadow, mut shell) = (Shape::default(), Shape::default());
        let dark = Vec4::new(0.1, 0.07, 0.05, 0.55);
        for (from, to) in circle(12).zip(circle(12).cycle().skip(1)) {
            shadow.shaded_triangle([Vec3::ZERO, from, to], [dark, dark.with_w(0.0), dark.with_w(0.0)]);
        }
        shell.ball(Vec3::ZERO, Vec3::splat(0.42), rgb(0x3a2a22)).ball(
            Vec3::Y * 0.2,
            Vec3::splat(0.36),
            colour,
        );
        commands.spawn((piece(Kind::Shadow), studio.glass(&mut meshes, shadow)));
        commands.spawn((piece(Kind::Shell), studio.solid(&mut meshes, shell)));
    }
}

pub fn pose(
    mut pieces: Query<(&Piece, &mut Transform, &mut Visibility)>,
    mut clock: Local<f32>,
    (scene, rig, studio, ghosts): (Res<Scene>, Res<Rig>, Res<Studio>, Res<ShowGhosts>),
) {
    *clock = (*clock + scene.seconds) % (TAU * 100.0);
    let terrain = scene.world.terrain();
    let change_ticks = scene.world.tuning().general.change_form_s.to_num::<f32>() * TICKS_PER_SECOND as f32;
    for (&Piece { seat, kind }, mut transform, mut visibility) in &mut pieces {
        let is_seen_from_inside = scene.followed == Some(seat) && rig.camera.is_inside();
        let placed = scene.drawn[seat].as_ref().and_then(|drawn| match kind {
            Kind::Model(form) => whole_body(drawn, form, change_ticks).filter(|_| !is_seen_from_inside),
            Kind::Part { form, joint, pivot } if form == drawn.body.form => {
                Some(joint.place(pivot, drawn, terrain, *clock))
            }
            Kind::Part { pivot, .. } => Some(Transform::from_translation(pivot)),
            Kind::Ghost(form) => (ghosts.0 && form == drawn.body.form).then(|| transform_of(drawn.ghost)),
            Kind::Shadow => (studio.is_low || drawn.body.airborne).then(|| {
                let below = drawn.pose.position.with_y(ground_height(terrain, drawn.pose.position) + 0.1);
                let radius = drawn.body.form.hull(scene.world.tuning()).radius_m.to_num::<f32>() * 1.3 + 0.5;
                transform_of(Marker::at(terrain, below, &scene.view, 0.0).pose)
                    .with_scale(Vec3::splat(radius))
            }),
            Kind::Shell => drawn.shell.map(Transform::from_translation),
        });
        visibility.set_if_neq(shown(placed.is_some()));
        if let Some(placed) = placed {
            transform.set_if_neq(placed);
        }
    }
}

/// A change of form spins the old model away and the new one in. A tumble rolls it over.
fn whole_body(drawn: &Drawn, form: Form, change_ticks: f32) -> Option<Transform> {
    let body = &drawn.body;
    let left = (f32::from(body.changing_ticks) / change_ticks).min(1.0);
    let size = match form {
        _ if form == body.form => EaseFunction::BackOut.sample_clamped((0.6 - left) / 0.6),
        _ if form == body.previous_form => ((left - 0.55) / 0.45).max(0.0),
        _ => 0.0,
    };
    let tumble = drawn.weight(Motion::Tumble) * f32::from(form == Form::Ant);
    let roll = Quat::from_rotation_z(f32::from(body.tumble_ticks) / 27.0 * TAU * tumble);
    let hop = (left * TAU / 2.0).sin() * 0.7
        + tumble * 0.5
        + drawn.weight(Motion::Run) * f32::from(form == Form::Ant) * drawn.stride.sin().abs() * 0.05;
    let centre = Vec3::Y * 0.55;
    (size > 0.01).then(|| Transform {
        translation: drawn.pose.position + Vec3::Y * hop + drawn.pose.rotation * (centre - roll * centre),
        rotation: drawn.pose.rotation * Quat::from_rotation_y(left * left * TAU) * roll,
        scale: Vec3::splat(size),
    })
}
