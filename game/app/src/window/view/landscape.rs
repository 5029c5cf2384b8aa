//! Puts a level together: its ground, props, dressing and sky.

use std::time::Duration;

use antics_feel::to_view;
use antics_room::MAX_LOCAL_SEATS;
use antics_sim::Terrain;
use bevy::camera::visibility::RenderLayers;
use bevy::light::NotShadowCaster;
use bevy::prelude::*;
use web_time::Instant;

use super::ground::{CHUNK_CELLS, Ground, corner, is_dense};
use super::level::{LevelRoot, LevelScenery, ViewSystems};
use super::materials::{Materials, WATER_M};
use super::shape::{Shape, dice};
use super::{dressing, layers, sky};
use crate::colours::rgb;
use crate::scenery::{Place, Scenery};
use crate::window::frame::RenderFrame;
use crate::window::player::Sights;

/// In a browser the room shares the window's thread, and a large map meshed in one frame would silence it.
const MESHING_PER_FRAME: Duration = Duration::from_millis(100);
/// From the middle of a chunk, at the low level and at the high one.
const CLUTTER_SEEN_M: [f32; 2] = [70.0, 110.0];
/// On a split screen at the low level: likewise, and from its edge for the ground to have every sample.
const THRIFTY_CLUTTER_M: f32 = 45.0;
const FINE_GROUND_M: f32 = 22.0;
/// And there a prop is drawn from up to this many times its height away, where it is about eight pixels high.
const THRIFTY_PROP_HEIGHTS: f32 = 40.0;
/// On any screen, how far a map with very many samples has them all: at the low level and at the high one.
const FINE_DENSE_GROUND_M: [f32; 2] = [35.0, 110.0];
const VERGE_M: f32 = 30.0;

/// A square of ground.
#[derive(Component, Clone, Copy)]
#[require(RenderLayers)]
struct Chunk {
    left: usize,
    top: usize,
    /// In the view's X and Z.
    area: Rect,
    /// This one stands in for the other in the distance, where triangles must be spared. It is meshed only then.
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
            (mesh_chunks, choose_detail, choose_props, follow_the_eye).in_set(ViewSystems::Animate),
        ),
    );
}

fn build(
    mut commands: Commands,
    mut meshes: ResMut<Assets<Mesh>>,
    root: Res<LevelRoot>,
    scenery: Res<LevelScenery>,
    materials: Res<Materials>,
    frame: Res<RenderFrame>,
) {
    let terrain = frame.world.terrain();
    for top in (0..terrain.rows() - 1).step_by(CHUNK_CELLS) {
        for left in (0..terrain.columns() - 1).step_by(CHUNK_CELLS) {
            let right = (left + CHUNK_CELLS).min(terrain.columns() - 1);
            let bottom = (top + CHUNK_CELLS).min(terrain.rows() - 1);
            let area =
                Rect::from_corners(corner(terrain, left, top).xz(), corner(terrain, right, bottom).xz());
            for is_coarse in [false, true] {
                commands.spawn((root.scope(), Chunk { left, top, area, is_coarse }));
            }
        }
    }
    commands.spawn((root.scope(), materials.ground(&mut meshes, surroundings(terrain, &scenery))));
    let mut random = dice(1);
    for prop in frame.world.map().props() {
        let place = Transform::from_translation(to_view(prop.position, terrain.height(prop.position)))
            .with_rotation(Quat::from_rotation_y(random() * 3.0));
        let shape = dressing::prop(prop, scenery.place, &mut random);
        commands.spawn((
            root.scope(),
            Prop(prop.height.to_num()),
            place,
            materials.plant(&mut meshes, shape),
        ));
    }
    let surround = if scenery.is_shipped() { dressing::surroundings } else { dressing::edge };
    for shape in surround(scenery.place, terrain, materials.is_low) {
        commands.spawn((root.scope(), materials.distant(&mut meshes, shape)));
    }
    let sky = materials.sky(&mut meshes, sky::sky(scenery.place));
    for index in 0..MAX_LOCAL_SEATS {
        commands.spawn((root.scope(), Sky(index), layers::only(index), sky.clone()));
    }
}

fn mesh_chunks(
    mut commands: Commands,
    mut meshes: ResMut<Assets<Mesh>>,
    pending: Query<(Entity, &Chunk), Without<Mesh3d>>,
    root: Res<LevelRoot>,
    scenery: Res<LevelScenery>,
    materials: Res<Materials>,
    sights: Sights,
) {
    let (started, terrain) = (Instant::now(), sights.world.terrain());
    let ground = Ground { map: sights.world.map(), scenery: &scenery, is_low: materials.is_low };
    for (entity, &Chunk { left, top, area, is_coarse }) in &pending {
        if is_coarse && fine_ground_m(&sights, &materials).is_none() {
            continue;
        }
        let shape = if is_coarse { ground.coarse_chunk(left, top) } else { ground.chunk(left, top) };
        commands.entity(entity).insert(materials.ground(&mut meshes, shape));
        if !is_coarse {
            let shape = dressing::clutter(&scenery, terrain, area, materials.is_low);
            let surface = materials.plant(&mut meshes, shape);
            commands.spawn((root.scope(), Clutter(area.center()), NotShadowCaster, surface));
        }
        if started.elapsed() > MESHING_PER_FRAME {
            break;
        }
    }
}

/// Each view costs all its triangles again, however small it is.
fn is_thrifty(sights: &Sights, materials: &Materials) -> bool {
    sights.is_split() && materials.is_low
}

/// From a chunk's edge, how far away the ground has every sample. `None` if it always has.
fn fine_ground_m(sights: &Sights, materials: &Materials) -> Option<f32> {
    match is_thrifty(sights, materials) {
        true => Some(FINE_GROUND_M),
        false => {
            is_dense(sights.world.terrain()).then_some(FINE_DENSE_GROUND_M[usize::from(!materials.is_low)])
        }
    }
}

fn choose_detail(chunks: Query<(&Chunk, &mut RenderLayers)>, sights: Sights, materials: Res<Materials>) {
    let fine_m = fine_ground_m(&sights, &materials).unwrap_or(f32::INFINITY);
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
    let is_thrifty = is_thrifty(&sights, &materials);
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
    let seen_m = if is_thrifty(&sights, &materials) {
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

/// A plain from the edge out into the haze, so that a pilot never sees the world end.
fn surroundings(terrain: &Terrain, scenery: &Scenery) -> Shape {
    let (east, south) = (terrain.columns() - 1, terrain.rows() - 1);
    let sides = (0..south).map(|row| (0, row)).chain((0..east).map(|column| (column, south)));
    let outline: Vec<_> = sides
        .clone()
        .chain(sides.map(|(column, row)| (east - column, south - row)))
        .map(|(column, row)| corner(terrain, column, row))
        .collect();
    let lowest = outline.iter().map(|point| point.y).fold(f32::MAX, f32::min);
    let outward = |point: Vec3, metres: f32| {
        // Things stand round the map at the height of its edge.
        let level = if scenery.is_shipped() || metres <= VERGE_M { point.y } else { lowest };
        (point + point.with_y(0.0).normalize_or_zero() * metres).with_y(level)
    };
    let mut shape = Shape::default();
    for (&from, &to) in outline.iter().zip(outline.iter().cycle().skip(1)) {
        let is_water = scenery.place == Place::Pond && from.y < WATER_M;
        let colour = if is_water { rgb(0x4a72c4) } else { scenery.palette().beyond }.extend(1.0);
        for (near, far) in [(0.0, VERGE_M), (VERGE_M, VERGE_M * 3.0), (VERGE_M * 3.0, 1300.0)] {
            shape.band(
                [outward(to, near), outward(from, near), outward(from, far), outward(to, far)],
                colour,
                colour,
            );
        }
    }
    shape.corners.iter_mut().for_each(|corner| corner.normal = Vec3::Y);
    shape
}
