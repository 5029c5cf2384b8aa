//! A level's meshes, each made when it is first asked for. A cup's next level is made ahead, a little in each frame.

use std::sync::Arc;
use std::time::Duration;

use antics_session::Playfield;
use antics_sim::Terrain;
use antics_sim::party::Phase;
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use web_time::Instant;

use super::ground::{CHUNK_CELLS, Ground, corner, is_dense};
use super::materials::WATER_M;
use super::shape::{Shape, dice};
use super::{dressing, sky};
use crate::colours::rgb;
use crate::scenery::{Place, Scenery};
use crate::window::frame::RenderFrame;
use crate::window::player::Sights;

/// It finishes the part that it has begun.
const AHEAD_PER_FRAME: Duration = Duration::from_millis(4);
const VERGE_M: f32 = 30.0;
/// From a square's edge, how far the ground has every sample on a split screen at the low level.
const FINE_GROUND_M: f32 = 22.0;
/// Likewise on any screen, for a map with very many samples: at the low level and at the high one.
const FINE_DENSE_GROUND_M: [f32; 2] = [35.0, 110.0];

/// A square of ground, by its north-west corner.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Square {
    left: usize,
    top: usize,
}

impl Square {
    pub fn all(terrain: &Terrain) -> impl Iterator<Item = Self> {
        let starts = |samples: usize| (0..samples - 1).step_by(CHUNK_CELLS);
        starts(terrain.rows())
            .flat_map(move |top| starts(terrain.columns()).map(move |left| Self { left, top }))
    }

    /// In the view's X and Z.
    pub fn area(self, terrain: &Terrain) -> Rect {
        let right = (self.left + CHUNK_CELLS).min(terrain.columns() - 1);
        let bottom = (self.top + CHUNK_CELLS).min(terrain.rows() - 1);
        Rect::from_corners(corner(terrain, self.left, self.top).xz(), corner(terrain, right, bottom).xz())
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Part {
    Ground(Square),
    /// It stands in for the ground in the distance, where triangles must be spared.
    CoarseGround(Square),
    Clutter(Square),
    /// A mesh for each, in the map's order, and turned as it stands.
    Props,
    Plain,
    /// In several meshes.
    Surroundings,
    Sky,
}

#[derive(Resource)]
pub struct LevelMeshes {
    field: Playfield,
    pub scenery: Scenery,
    is_low: bool,
    made: HashMap<Part, Vec<Handle<Mesh>>>,
    next: Option<Box<Self>>,
}

impl LevelMeshes {
    fn new(field: &Playfield, is_low: bool) -> Self {
        Self { field: field.clone(), scenery: Scenery::of(&field.level), is_low, made: default(), next: None }
    }

    /// With all that `before` has made ahead, if that was for this level.
    pub fn after(before: Option<&mut Self>, field: &Playfield, is_low: bool) -> Self {
        let prepared = before.and_then(|before| before.next.take()).filter(|next| next.is_of(field, is_low));
        prepared.map_or_else(|| Self::new(field, is_low), |next| *next)
    }

    fn is_of(&self, field: &Playfield, is_low: bool) -> bool {
        Arc::ptr_eq(&self.field.level, &field.level) && self.is_low == is_low
    }

    pub fn get(&mut self, part: Part, meshes: &mut Assets<Mesh>) -> &[Handle<Mesh>] {
        if !self.made.contains_key(&part) {
            let handles = self.shapes(part).into_iter().map(|shape| meshes.add(shape.into_mesh())).collect();
            self.made.insert(part, handles);
        }
        &self.made[&part]
    }

    /// Of a part that has one.
    pub fn one(&mut self, part: Part, meshes: &mut Assets<Mesh>) -> Handle<Mesh> {
        self.get(part, meshes)[0].clone()
    }

    fn shapes(&self, part: Part) -> Vec<Shape> {
        let (map, scenery, is_low) = (self.field.world.map(), &self.scenery, self.is_low);
        let (terrain, ground) = (map.terrain(), Ground { map, scenery, is_low });
        match part {
            Part::Ground(Square { left, top }) => vec![ground.chunk(left, top)],
            Part::CoarseGround(Square { left, top }) => vec![ground.coarse_chunk(left, top)],
            Part::Clutter(square) => vec![dressing::clutter(scenery, terrain, square.area(terrain), is_low)],
            Part::Props => {
                let mut random = dice(1);
                let turned = |prop| {
                    let (turn, mut shape) = (Quat::from_rotation_y(random() * 3.0), Shape::default());
                    shape.add(
                        &dressing::prop(prop, scenery.place, &mut random),
                        Transform::from_rotation(turn),
                    );
                    shape
                };
                map.props().iter().map(turned).collect()
            }
            Part::Plain => vec![plain(terrain, scenery)],
            Part::Surroundings if scenery.is_shipped() => {
                dressing::surroundings(scenery.place, terrain, is_low)
            }
            Part::Surroundings => dressing::edge(scenery.place, terrain, is_low),
            Part::Sky => vec![sky::sky(scenery.place)],
        }
    }
}

/// Each view costs all its triangles again, however small it is.
pub fn is_thrifty(sights: &Sights, is_low: bool) -> bool {
    sights.is_split() && is_low
}

/// From a square's edge, how far away the ground has every sample. `None` if it always has.
pub fn fine_ground_m(terrain: &Terrain, sights: &Sights, is_low: bool) -> Option<f32> {
    match is_thrifty(sights, is_low) {
        true => Some(FINE_GROUND_M),
        false => is_dense(terrain).then_some(FINE_DENSE_GROUND_M[usize::from(!is_low)]),
    }
}

/// While a round's standings show, so that the next round does not begin with a long frame.
pub fn make_ahead(
    mut level: ResMut<LevelMeshes>,
    mut meshes: ResMut<Assets<Mesh>>,
    frame: Res<RenderFrame>,
    sights: Sights,
) {
    let Some((_, state)) = frame.party().filter(|(_, state)| state.round.phase == Phase::Standings) else {
        return;
    };
    let Some(cup) = state.cup else { return };
    let field = frame.venue.field(cup.arena_of(frame.venue.arenas(), state.round.number.saturating_add(1)));
    let (started, is_low) = (Instant::now(), level.is_low);
    if level.is_of(field, is_low) {
        return;
    }
    level.next.take_if(|next| !next.is_of(field, is_low));
    let next = level.next.get_or_insert_with(|| LevelMeshes::new(field, is_low).into());
    let terrain = field.world.terrain();
    let has_coarse_ground = fine_ground_m(terrain, &sights, is_low).is_some();
    let of_squares = Square::all(terrain)
        .flat_map(|square| [Part::Ground(square), Part::CoarseGround(square), Part::Clutter(square)])
        .filter(|part| has_coarse_ground || !matches!(part, Part::CoarseGround(_)));
    let parts = [Part::Surroundings, Part::Props, Part::Sky, Part::Plain].into_iter().chain(of_squares);
    for part in parts.take_while(|_| started.elapsed() < AHEAD_PER_FRAME) {
        next.get(part, &mut meshes);
    }
}

/// A plain from the edge out into the haze, so that a pilot never sees the world end.
fn plain(terrain: &Terrain, scenery: &Scenery) -> Shape {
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
