//! Puts a level together: its ground, props, dressing and sky.

use std::time::Duration;

use antics_feel::to_view;
use antics_room::MAX_LOCAL_SEATS;
use bevy::camera::visibility::RenderLayers;
use bevy::prelude::*;
use web_time::Instant;

use super::layers;
use super::level::{LevelRoot, ViewSystems};
use super::level_meshes::{self, LevelMeshes, Part, Square, fine_ground_m, is_thrifty};
use super::materials::Materials;
use super::render::NotShadowCaster;
use crate::window::frame::RenderFrame;
use crate::window::player::Sights;

/// In a browser the room shares the window's thread, and a large map meshed in one frame would silence it.
const MESHING_PER_FRAME: Duration = Duration::from_millis(100);
/// From the middle of a chunk, at the low level and at the high one.
const CLUTTER_SEEN_M: [f32; 2] = [70.0, 110.0];
/// On a split screen at the low level: likewise.
const THRIFTY_CLUTTER_M: f32 = 45.0;
/// And there a prop is drawn from up to this many times its height away, where it is about eight pixels high.
const THRIFTY_PROP_HEIGHTS: f32 = 40.0;

/// A square of ground.
#[derive(Component, Clone, Copy)]
#[require(RenderLayers)]
struct Chunk {
    square: Square,
    /// In the view's X and Z.
    area: Rect,
    /// A coarse one is meshed only if it will be drawn.
    is_coarse: bool,
}

/// The small things on a chunk, with its middle.
#[derive(Component)]
#[require(RenderLayers)]
struct Clutter(Vec2);

/// With its height.
#[derive(Component)]
#[require(RenderLayers)]
struct Prop(f32);

/// Of the local player with this index.
#[derive(Component)]
struct Sky(usize);

pub fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (
            build.in_set(ViewSystems::Build),
            (mesh_chunks, level_meshes::make_ahead, choose_detail, choose_props, follow_the_eye)
                .in_set(ViewSystems::Animate),
        ),
    );
}

fn build(
    mut commands: Commands,
    mut meshes: ResMut<Assets<Mesh>>,
    root: Res<LevelRoot>,
    mut level: ResMut<LevelMeshes>,
    materials: Res<Materials>,
    frame: Res<RenderFrame>,
) {
    let terrain = frame.world.terrain();
    for square in Square::all(terrain) {
        for is_coarse in [false, true] {
            commands.spawn((root.scope(), Chunk { square, area: square.area(terrain), is_coarse }));
        }
    }
    commands.spawn((root.scope(), materials.ground(level.one(Part::Plain, &mut meshes))));
    for (prop, mesh) in frame.world.map().props().iter().zip(level.get(Part::Props, &mut meshes)) {
        let place = Transform::from_translation(to_view(prop.position, terrain.height(prop.position)));
        commands.spawn((root.scope(), Prop(prop.height.to_num()), place, materials.plant(mesh.clone())));
    }
    for mesh in level.get(Part::Surroundings, &mut meshes) {
        commands.spawn((root.scope(), materials.distant(mesh.clone())));
    }
    let sky = materials.sky(level.one(Part::Sky, &mut meshes));
    for index in 0..MAX_LOCAL_SEATS {
        commands.spawn((root.scope(), Sky(index), layers::only(index), sky.clone()));
    }
}

fn mesh_chunks(
    mut commands: Commands,
    mut meshes: ResMut<Assets<Mesh>>,
    pending: Query<(Entity, &Chunk), Without<Mesh3d>>,
    root: Res<LevelRoot>,
    mut level: ResMut<LevelMeshes>,
    materials: Res<Materials>,
    sights: Sights,
) {
    let started = Instant::now();
    for (entity, &Chunk { square, area, is_coarse }) in &pending {
        if is_coarse && fine_ground_m(sights.world.terrain(), &sights, materials.is_low).is_none() {
            continue;
        }
        let part = if is_coarse { Part::CoarseGround(square) } else { Part::Ground(square) };
        commands.entity(entity).insert(materials.ground(level.one(part, &mut meshes)));
        if !is_coarse {
            let surface = materials.plant(level.one(Part::Clutter(square), &mut meshes));
            commands.spawn((root.scope(), Clutter(area.center()), NotShadowCaster, surface));
        }
        if started.elapsed() > MESHING_PER_FRAME {
            break;
        }
    }
}

fn choose_detail(chunks: Query<(&Chunk, &mut RenderLayers)>, sights: Sights, materials: Res<Materials>) {
    let fine_m = fine_ground_m(sights.world.terrain(), &sights, materials.is_low).unwrap_or(f32::INFINITY);
    for (chunk, mut shown_in) in chunks {
        shown_in.set_if_neq(layers::of_views_where(&sights, |sight| {
            let eye = sight.viewpoint.view.pose.position.xz();
            let is_far = eye.distance(eye.clamp(chunk.area.min, chunk.area.max)) > fine_m;
            chunk.is_coarse == is_far
        }));
    }
}

fn choose_props(
    props: Query<(&Prop, &Transform, &mut RenderLayers)>,
    sights: Sights,
    materials: Res<Materials>,
) {
    let is_thrifty = is_thrifty(&sights, materials.is_low);
    for (&Prop(height), place, mut shown_in) in props {
        let seen_m = (height * THRIFTY_PROP_HEIGHTS).max(THRIFTY_CLUTTER_M);
        shown_in.set_if_neq(layers::of_views_where(&sights, |sight| {
            !is_thrifty || place.translation.distance(sight.viewpoint.view.pose.position) < seen_m
        }));
    }
}

fn follow_the_eye(
    skies: Query<(&Sky, &mut Transform)>,
    clutter: Query<(&Clutter, &mut RenderLayers)>,
    sights: Sights,
    materials: Res<Materials>,
) {
    for (&Sky(index), mut transform) in skies {
        if let Some(sight) = sights.of(index) {
            transform.translation = sight.viewpoint.view.pose.position;
        }
    }
    let seen_m = if is_thrifty(&sights, materials.is_low) {
        THRIFTY_CLUTTER_M
    } else {
        CLUTTER_SEEN_M[usize::from(!materials.is_low)]
    };
    for (Clutter(middle), mut shown_in) in clutter {
        shown_in.set_if_neq(layers::of_views_where(&sights, |sight| {
            middle.distance(sight.viewpoint.view.pose.position.xz()) < seen_m
        }));
    }
}
