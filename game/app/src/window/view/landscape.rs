//! The terrain, its props, the sky and the clouds.

use std::time::Duration;

use antics_feel::to_view;
use antics_sim::{Fx, Rng, Terrain, Vec2 as MapPoint};
use bevy::light::NotShadowCaster;
use bevy::prelude::*;
use web_time::Instant;

use super::camera::FAR_M;
use super::level::{LevelRoot, ViewSystems};
use super::materials::Materials;
use super::models;
use super::shape::{Shape, circle};
use crate::relief::{Palette, SUN, rgb};
use crate::window::frame::RenderFrame;
use crate::window::player::Viewpoint;

/// The terrain is cut into squares of this many cells, so that those out of view are not drawn.
const CHUNK_CELLS: usize = 32;
/// In a browser the room shares the window's thread, and a large map meshed in one frame would silence it.
const MESHING_PER_FRAME: Duration = Duration::from_millis(100);

/// A square of ground that has no mesh yet.
#[derive(Component)]
struct PendingChunk {
    left: usize,
    top: usize,
}

#[derive(Component)]
struct Sky;

#[derive(Component)]
struct Clouds;

pub fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (build.in_set(ViewSystems::Build), (mesh_chunks, drift).in_set(ViewSystems::Animate)),
    );
}

fn build(
    mut commands: Commands,
    root: Res<LevelRoot>,
    mut meshes: ResMut<Assets<Mesh>>,
    materials: Res<Materials>,
    frame: Res<RenderFrame>,
) {
    let (terrain, palette) = (frame.world.terrain(), Palette::of(frame.level.theme));
    for top in (0..terrain.rows() - 1).step_by(CHUNK_CELLS) {
        for left in (0..terrain.columns() - 1).step_by(CHUNK_CELLS) {
            commands.spawn((root.scope(), PendingChunk { left, top }));
        }
    }
    commands.spawn((
        root.scope(),
        NotShadowCaster,
        materials.solid(&mut meshes, surroundings(terrain, &palette)),
    ));
    let mut rng = Rng(1);
    for prop in frame.world.map().props() {
        let place = Transform::from_translation(to_view(prop.position, terrain.height(prop.position)));
        commands.spawn((
            root.scope(),
            place,
            materials.solid(&mut meshes, models::prop(prop, &palette, &mut rng)),
        ));
    }
    let mut beyond_the_fog = |shape: Shape| (root.scope(), materials.sky(&mut meshes, shape));
    commands.spawn((Sky, beyond_the_fog(sky(&palette))));
    commands.spawn((Clouds, beyond_the_fog(clouds(frame.world.ceiling().to_num(), &palette))));
}

fn mesh_chunks(
    mut commands: Commands,
    mut meshes: ResMut<Assets<Mesh>>,
    pending: Query<(Entity, &PendingChunk)>,
    materials: Res<Materials>,
    frame: Res<RenderFrame>,
) {
    let started = Instant::now();
    for (entity, &PendingChunk { left, top }) in &pending {
        let shape = ground(frame.world.terrain(), &Palette::of(frame.level.theme), left, top);
        commands.entity(entity).remove::<PendingChunk>().insert(materials.solid(&mut meshes, shape));
        if started.elapsed() > MESHING_PER_FRAME {
            break;
        }
    }
}

fn drift(
    mut sky: Single<&mut Transform, With<Sky>>,
    mut clouds: Single<&mut Transform, (With<Clouds>, Without<Sky>)>,
    frame: Res<RenderFrame>,
    viewpoint: Single<&Viewpoint>,
) {
    sky.translation = viewpoint.view.pose.position;
    clouds.rotate_y(frame.seconds * 0.004);
}

fn corner(terrain: &Terrain, column: usize, row: usize) -> Vec3 {
    let along =
        |index: usize, samples: usize, size: Fx| size * index as i64 / (samples as i64 - 1) - size / 2;
    let point = MapPoint::new(
        along(column, terrain.columns(), terrain.size().x),
        -along(row, terrain.rows(), terrain.size().z),
    );
    to_view(
        point,
        terrain.rise() * i64::from(terrain.samples()[row * terrain.columns() + column]) / i64::from(u16::MAX),
    )
}

/// A cell's two triangles, cut as the height function cuts them.
fn cell(terrain: &Terrain, column: usize, row: usize) -> [[Vec3; 3]; 2] {
    let [north_west, north_east, south_west, south_east] =
        [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(right, down)| corner(terrain, column + right, row + down));
    [[north_west, south_east, north_east], [north_west, south_west, south_east]]
}

fn ground(terrain: &Terrain, palette: &Palette, left: usize, top: usize) -> Shape {
    let (mut shape, mut rng) = (Shape::default(), Rng((top * 1000 + left) as u64));
    let rise = terrain.rise().to_num::<f32>().max(1.0);
    for row in top..(top + CHUNK_CELLS).min(terrain.rows() - 1) {
        for column in left..(left + CHUNK_CELLS).min(terrain.columns() - 1) {
            for [a, b, c] in cell(terrain, column, row) {
                let normal = (b - a).cross(c - a);
                let (height, gradient) = ((a.y + b.y + c.y) / 3.0, normal.xz().length() / normal.y);
                // Mottling shows motion over level ground, and strata show the scale of a cliff.
                let strata = if gradient > 1.0 { (height * 1.1).sin() * 0.05 } else { 0.0 };
                let mottle = 1.0 + rng.signed_unit().to_num::<f32>() * 0.028 + strata;
                shape.triangle([a, b, c], palette.ground(height / rise, gradient) * mottle);
            }
        }
    }
    shape
}

/// A plain from the edge out into the fog, so that a pilot never sees the world end.
fn surroundings(terrain: &Terrain, palette: &Palette) -> Shape {
    let (east, south) = (terrain.columns() - 1, terrain.rows() - 1);
    let sides = (0..south).map(|row| (0, row)).chain((0..east).map(|column| (column, south)));
    let outline: Vec<_> = sides
        .clone()
        .chain(sides.map(|(column, row)| (east - column, south - row)))
        .map(|(column, row)| corner(terrain, column, row))
        .collect();
    let level = outline.iter().map(|point| point.y).fold(f32::MAX, f32::min);
    let outward =
        |point: Vec3, metres: f32| (point + point.with_y(0.0).normalize_or_zero() * metres).with_y(level);
    let (mut shape, [near, far]) =
        (Shape::default(), [palette.ground[1], palette.ground[0]].map(|colour| colour.extend(1.0)));
    for (&from, &to) in outline.iter().zip(outline.iter().cycle().skip(1)) {
        shape.band([to, from, outward(from, 30.0), outward(to, 30.0)], palette.slope.extend(1.0), near);
        shape.band(
            [outward(to, 30.0), outward(from, 30.0), outward(from, 1500.0), outward(to, 1500.0)],
            near,
            far,
        );
    }
    shape
}

fn sky(palette: &Palette) -> Shape {
    let (mut shape, radius) = (Shape::default(), FAR_M * 0.9);
    let rings = [(0.0, 0.0), (0.1, 0.35), (0.35, 0.8), (std::f32::consts::FRAC_PI_2, 1.0)];
    let spokes: Vec<_> = circle(16).collect();
    for pair in rings.windows(2) {
        let at =
            |spoke: Vec3, ring: usize| (spoke * pair[ring].0.cos() + Vec3::Y * pair[ring].0.sin()) * radius;
        let [low, high] = [0, 1].map(|ring| palette.horizon.lerp(palette.zenith, pair[ring].1).extend(1.0));
        for (&from, &to) in spokes.iter().zip(spokes.iter().cycle().skip(1)) {
            shape.band([at(from, 0), at(to, 0), at(to, 1), at(from, 1)], low, high);
        }
    }
    shape.lathe(SUN * radius * 0.9, SUN * radius * 0.91, &[(0.0, 130.0), (1.0, 130.0)], 14, rgb(0xfffbe6));
    shape
}

fn clouds(ceiling: f32, palette: &Palette) -> Shape {
    let (mut shape, mut rng) = (Shape::default(), Rng(7));
    let mut random = || rng.signed_unit().to_num::<f32>();
    for spoke in circle(26) {
        let centre = spoke * (380.0 + random() * 300.0) + Vec3::Y * (ceiling + 35.0 + random() * 14.0);
        for puff in -2..=2 {
            let size = 24.0 - 4.0 * (puff as f32).abs() + random() * 5.0;
            let place = centre + Vec3::new(puff as f32 * 20.0, random() * 3.0, random() * 12.0);
            shape.ball(
                place,
                Vec3::new(size, size * 0.45, size * 0.8),
                Vec3::ONE.lerp(palette.horizon, 0.3 + random() * 0.3),
            );
        }
    }
    shape
}

#[cfg(test)]
mod tests {
    use antics_content::{ImageScale, Level};
    use antics_feel::ground_height;

    use super::*;

    #[test]
    fn the_drawn_triangles_are_the_simulated_ground() {
        let level = Level::load("sandpit", ImageScale::default()).unwrap().level;
        let terrain = level.map.terrain();
        for (column, row) in (0..128).flat_map(|row| (0..128).map(move |column| (column, row))) {
            for [a, b, c] in cell(terrain, column, row) {
                let inside = a * 0.5 + b * 0.3 + c * 0.2;
                assert!((ground_height(terrain, inside) - inside.y).abs() < 0.001, "cell {column}, {row}");
            }
        }
    }
}
