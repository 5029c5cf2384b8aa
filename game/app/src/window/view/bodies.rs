//! Each body's models, as children of its entity, posed on every frame.

use std::f32::consts::TAU;

use antics_feel::{Drawn, Flourish, Marker, ground_height};
use antics_sim::{Form, Motion, SEATS, World};
use bevy::camera::visibility::RenderLayers;
use bevy::prelude::*;

use super::layers;
use super::level::ViewSystems;
use super::materials::Materials;
use super::models::{self, Joint, Part, changing};
use super::render::{Flash, Flat};
use super::shape::{Shape, sectors, shown, transform_of};
use crate::colours::rgb;
use crate::window::frame::{Elsewhere, RenderFrame, SeatBody, Show};
use crate::window::look::Look;
use crate::window::player::Sights;
use crate::window::settings::Settings;
use crate::window::wardrobe::SeatAvatars;

/// An ant rolls over once in this many ticks of a tumble.
const ROLL_TICKS: f32 = 27.0;

/// Whether each body's unsmoothed pose is drawn too.
#[derive(Resource, Default)]
pub struct ShowGhosts(pub bool);

/// A descendant of a [`SeatBody`].
#[derive(Component)]
#[require(Transform, Visibility::Hidden, Flash, RenderLayers)]
struct Piece {
    body: Entity,
    kind: Kind,
}

/// What a body's models were made in.
#[derive(Component)]
struct Dressed(Look);

#[derive(Clone, Copy)]
enum Kind {
    Model(Form),
    Part {
        form: Form,
        joint: Joint,
        pivot: Vec3,
        is_of_the_ant: bool,
    },
    Ghost(Form),
    /// A dark disc on the ground, which shows height where real shadows are off or too far, and contact where they are on.
    Shadow,
    /// On the ground round an avatar, which has colours of its own.
    Ring,
    Shell,
}

pub fn plugin(app: &mut App) {
    app.init_resource::<ShowGhosts>().add_systems(
        Update,
        (relight.in_set(ViewSystems::Build), (dress, pose).chain().in_set(ViewSystems::Animate)),
    );
}

/// Each level has its own light.
fn relight(pieces: Query<&mut Flat, With<Piece>>, materials: Res<Materials>) {
    for mut material in pieces {
        *material = materials.renewed(*material);
    }
}

fn dress(
    mut commands: Commands,
    mut meshes: ResMut<Assets<Mesh>>,
    bodies: Query<(Entity, &SeatBody, Option<&Dressed>)>,
    frame: Res<RenderFrame>,
    materials: Res<Materials>,
) {
    for (body, &SeatBody { seat, .. }, dressed) in bodies {
        let look = frame.looks[seat];
        if dressed.is_some_and(|dressed| dressed.0 == look) {
            continue;
        }
        commands.entity(body).despawn_children().insert(Dressed(look));
        let piece = |kind| (ChildOf(body), Piece { body, kind });
        for form in Form::ALL {
            let model = commands.spawn(piece(Kind::Model(form))).id();
            let mut whole = Shape::default();
            for Part { joint, pivot, shape, is_of_the_ant } in models::model(form, look) {
                whole.add(&shape, Transform::from_translation(pivot));
                let part = Piece { body, kind: Kind::Part { form, joint, pivot, is_of_the_ant } };
                commands.spawn((ChildOf(model), part, materials.solid(&mut meshes, shape)));
            }
            let ghost = whole.tinted(Vec4::new(1.0, 1.0, 1.0, 0.16));
            commands.spawn((piece(Kind::Ghost(form)), materials.glass(&mut meshes, ghost)));
        }
        commands.spawn((piece(Kind::Shadow), materials.glass(&mut meshes, shadow())));
        commands.spawn((piece(Kind::Ring), materials.glass(&mut meshes, ring(look.colour.rgb()))));
        commands.spawn((piece(Kind::Shell), materials.solid(&mut meshes, shell(look.colour.rgb()))));
    }
}

fn shadow() -> Shape {
    let mut shape = Shape::default();
    let dark = Vec4::new(0.1, 0.07, 0.1, 0.6);
    for (from, to) in sectors(12) {
        shape.shaded_triangle([Vec3::ZERO, from, to], [dark, dark.with_w(0.0), dark.with_w(0.0)]);
    }
    shape
}

fn ring(colour: Vec3) -> Shape {
    let mut shape = Shape::default();
    for (from, to) in sectors(20) {
        shape.band([from * 0.5, to * 0.5, to * 0.66, from * 0.66], colour.extend(0.95), colour.extend(0.95));
    }
    shape
}

fn shell(colour: Vec3) -> Shape {
    let mut shape = Shape::default();
    shape.ball(Vec3::ZERO, Vec3::splat(0.42), rgb(0x3a2a22));
    shape.ball(Vec3::Y * 0.2, Vec3::splat(0.36), colour);
    shape
}

fn pose(
    mut pieces: Query<(&Piece, &mut Transform, &mut Visibility, &mut Flash, &mut RenderLayers)>,
    settings: Res<Settings>,
    mut clock: Local<f32>,
    bodies: Query<(&SeatBody, Has<Elsewhere>)>,
    sights: Sights,
    materials: Res<Materials>,
    ghosts: Res<ShowGhosts>,
    avatars: Res<SeatAvatars>,
) {
    let frame: &RenderFrame = &sights;
    *clock = (*clock + frame.seconds) % (TAU * 100.0);
    let view = sights.first().viewpoint.view;
    let shown_in: [_; SEATS] = std::array::from_fn(|seat| {
        layers::of_views_where(&sights, |sight| {
            let is_in_the_way =
                sight.bodies.get(seat).is_some_and(|drawn| sight.viewpoint.is_blocked_by(seat, drawn));
            !is_in_the_way && !sight.viewpoint.is_inside_of(seat)
        })
    });
    let terrain = frame.world.terrain();
    for (piece, mut transform, mut visibility, mut flash, mut layers) in &mut pieces {
        let Ok((body @ SeatBody { seat, drawn, .. }, is_elsewhere)) = bodies.get(piece.body) else {
            continue;
        };
        flash.set_if_neq(Flash(if settings.flashes { body.flash() } else { 0.0 }));
        let is_the_body = matches!(piece.kind, Kind::Part { .. } | Kind::Ring);
        let is_hidden = is_the_body && shown_in[*seat] == RenderLayers::none();
        layers.set_if_neq(match frame.show {
            Show::Lab if !is_hidden => {
                layers::of_machine(if is_elsewhere { antics_lab::BOT } else { antics_lab::YOU })
            }
            _ if is_the_body => shown_in[*seat].clone(),
            _ => RenderLayers::default(),
        });
        let has_avatar = frame.show != Show::Backdrop && avatars.shown(*seat).is_some();
        let on_the_ground = |lift: f32| {
            let below = drawn.pose.position.with_y(ground_height(terrain, drawn.pose.position) + lift);
            transform_of(Marker::at(terrain, below, &view, 0.0).pose)
        };
        let placed = match piece.kind {
            Kind::Model(form) => {
                whole_body(drawn, form, &frame.world, *clock).map(|place| place * body.squash())
            }
            Kind::Part { is_of_the_ant: true, .. } if has_avatar => None,
            Kind::Part { form, joint, pivot, .. } if form == drawn.body.form => {
                Some(joint.place(pivot, drawn, terrain, *clock))
            }
            Kind::Part { pivot, .. } => Some(Transform::from_translation(pivot)),
            Kind::Ghost(form) => (ghosts.0 && form == drawn.body.form).then(|| transform_of(drawn.ghost)),
            Kind::Shadow => {
                let radius = drawn.body.form.hull(frame.world.tuning()).radius_m.to_num::<f32>() * 1.3 + 0.5;
                let is_the_only_one = materials.is_low || drawn.body.airborne;
                Some(on_the_ground(0.1).with_scale(Vec3::splat(if is_the_only_one {
                    radius
                } else {
                    radius * 0.7
                })))
            }
            Kind::Ring => (has_avatar && drawn.body.form == Form::Ant).then(|| on_the_ground(0.11)),
            Kind::Shell => drawn.shell.map(Transform::from_translation),
        };
        visibility.set_if_neq(shown(placed.is_some()));
        if let Some(placed) = placed {
            transform.set_if_neq(placed);
        }
    }
}

/// An ant bobs as it runs, a tumble rolls it over, and it rears up to shove or to cheer.
fn whole_body(drawn: &Drawn, form: Form, world: &World, clock: f32) -> Option<Transform> {
    let place = transform_of(drawn.pose) * changing(drawn, form, world)?;
    let Flourish { wind_up, jump, launch, wobble, cheer, applause, .. } = drawn.flourish;
    let sway = (clock * 7.0).sin() * wobble * 0.14 + (clock * 50.0).sin() * wind_up * 0.03;
    if form != Form::Ant {
        let rear = Quat::from_rotation_x(wind_up * 0.14 + launch * 0.5);
        return Some(
            place
                * Transform::from_translation(Vec3::Y * wind_up * 0.15)
                    .with_rotation(rear * Quat::from_rotation_z(sway / 2.0)),
        );
    }
    let tumble = drawn.weight(Motion::Tumble);
    let roll = f32::from(drawn.body.tumble_ticks) / ROLL_TICKS * TAU * tumble + sway;
    let leap = (drawn.body.climb_rate.to_num::<f32>() / 9.0).clamp(-1.0, 1.0) * 0.55 * jump;
    // Head over heels. Once it is down, this unwinds the short way.
    let somersault = ((clock * 13.0) % TAU - TAU / 2.0) * launch;
    let pitch = leap + somersault + wind_up * 0.5 + cheer * 1.0 + applause * 0.55;
    let turn = Quat::from_rotation_x(pitch) * Quat::from_rotation_z(roll);
    let bounce = drawn.weight(Motion::Run) * drawn.stride.sin().abs() * 0.05
        + cheer * (clock * 7.0).sin().max(0.0) * 0.4;
    let hop = tumble * 0.5 + bounce + wind_up * 0.12 + cheer * 0.45 + applause * 0.2;
    let centre = Vec3::Y * 0.55;
    let shift = Vec3::Y * hop + Vec3::Z * wind_up * 0.25 + centre - turn * centre;
    Some(place * Transform::from_translation(shift).with_rotation(turn))
}
