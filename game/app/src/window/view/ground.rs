//! The terrain's mesh: exactly the simulated triangles, cut along the edges of the paint.

use antics_feel::{ground_height, to_view};
use antics_sim::{Fx, Map, Terrain, Vec2 as MapPoint};
use bevy::prelude::*;

use super::shape::{Corner, Shape, circle};
use crate::scenery::{Place, Scenery, Spot, noise};

/// The terrain is cut into squares of this many cells, so that those out of view are not drawn.
pub const CHUNK_CELLS: usize = 32;
/// A hill's shadow is looked for in this many steps, each longer than the last.
const SHADOW_STEPS: i32 = 9;
const SHADOW_SOFTNESS: f32 = 5.0;
/// An edge of the paint is found to within a side's length, halved this often.
const BISECTIONS: usize = 6;
const SKIRT_M: f32 = 2.0;
/// The paint does not follow slopes that are shorter than an ant.
const LEAST_REACH_M: f32 = 1.0;

/// A point of the ground, with all that varies smoothly over a triangle.
#[derive(Clone, Copy)]
struct Point {
    position: Vec3,
    normal: Vec3,
    /// Over a wider stretch than the normal, so that the edge of a slope's paint is not ragged.
    gradient: f32,
    sunshine: f32,
    /// A factor on the paint. It shows motion over level ground.
    mottle: f32,
}

impl Point {
    fn toward(self, other: Self, share: f32) -> Self {
        Self {
            position: self.position.lerp(other.position, share),
            normal: self.normal.lerp(other.normal, share),
            gradient: self.gradient.lerp(other.gradient, share),
            sunshine: self.sunshine.lerp(other.sunshine, share),
            mottle: self.mottle.lerp(other.mottle, share),
        }
    }
}

pub struct Ground<'a> {
    pub map: &'a Map,
    pub scenery: &'a Scenery,
    /// At the high level, props cast real shadows and the paint has finer edges.
    pub is_low: bool,
}

impl Ground<'_> {
    /// The chunk whose north-west corner is at this column and row.
    pub fn chunk(&self, left: usize, top: usize) -> Shape {
        self.paint(left, top, 1, if self.is_low { 1 } else { 2 }).0
    }

    /// The same from fewer samples, for a view from afar. A skirt hides the gaps at its edges.
    pub fn coarse_chunk(&self, left: usize, top: usize) -> Shape {
        let (mut shape, rows) = self.paint(left, top, if is_dense(self.map.terrain()) { 4 } else { 2 }, 0);
        let down_the = |pick: fn(&Vec<Point>) -> Option<&Point>| rows.iter().filter_map(pick).copied();
        let outline: Vec<Point> = down_the(|row| row.first())
            .chain(rows[rows.len() - 1].iter().copied())
            .chain(down_the(|row| row.last()).rev())
            .chain(rows[0].iter().rev().copied())
            .collect();
        let mut painter =
            Painter { shape: &mut shape, scenery: self.scenery, cell: uvec2(left as u32, top as u32) };
        for (&from, &to) in outline.iter().zip(&outline[1..]) {
            let [below_from, below_to] =
                [from, to].map(|point| Point { position: point.position - Vec3::Y * SKIRT_M, ..point });
            let colour = painter.colour(from);
            painter.fill([from, below_from, below_to], colour);
            painter.fill([from, below_to, to], colour);
        }
        shape
    }

    /// From every `step`th sample. Also returns those, by rows.
    fn paint(&self, left: usize, top: usize, step: usize, depth: u32) -> (Shape, Vec<Vec<Point>>) {
        let terrain = self.map.terrain();
        let samples = |first: usize, count: usize| {
            let last = (first + CHUNK_CELLS).min(count - 1);
            (first..last).step_by(step).chain([last])
        };
        let row_of =
            |row| samples(left, terrain.columns()).map(|column| self.point(column, row)).collect::<Vec<_>>();
        let rows: Vec<_> = samples(top, terrain.rows()).map(row_of).collect();
        let mut shape = Shape::default();
        for (row, (north, south)) in rows.iter().zip(&rows[1..]).enumerate() {
            for column in 0..north.len() - 1 {
                let cell = UVec2::new((left + column * step) as u32, (top + row * step) as u32);
                let mut painter = Painter { shape: &mut shape, scenery: self.scenery, cell };
                // The diagonal is the one that the height function has.
                let (north_west, south_east) = (north[column], south[column + 1]);
                for triangle in
                    [[north_west, south_east, north[column + 1]], [north_west, south[column], south_east]]
                {
                    match self.scenery.is_shipped() {
                        true => painter.cut(triangle, depth),
                        false => painter.blend(triangle),
                    }
                }
            }
        }
        (shape, rows)
    }

    fn point(&self, column: usize, row: usize) -> Point {
        let terrain = self.map.terrain();
        let position = corner(terrain, column, row);
        let east = corner(terrain, (column + 1).min(terrain.columns() - 1), row)
            - corner(terrain, column.saturating_sub(1), row);
        let south = corner(terrain, column, (row + 1).min(terrain.rows() - 1))
            - corner(terrain, column, row.saturating_sub(1));
        let height = |offset: Vec3| ground_height(terrain, position + offset);
        let reach = (east.x.max(south.z) * 0.7).max(LEAST_REACH_M);
        let slope = |spoke: Vec3| spoke * (height(spoke * reach) - height(-spoke * reach)) / (2.0 * reach);
        let gradient = (circle(8).take(4).map(slope).sum::<Vec3>() / 2.0).length();
        let roughness = if self.scenery.place == Place::Picnic { 0.012 } else { 0.04 };
        Point {
            position,
            normal: south.cross(east).normalize(),
            gradient,
            sunshine: self.sunshine(position),
            mottle: 1.0 + roughness * noise(position.xz() / 2.1),
        }
    }

    /// What the hills leave of it, and where there are no real shadows, the props.
    fn sunshine(&self, position: Vec3) -> f32 {
        let (terrain, sun) = (self.map.terrain(), self.scenery.palette().sun);
        let clearance = |step: i32| {
            let metres = 1.5f32.powi(step) * 1.5;
            let on_the_way = position + sun * metres;
            (on_the_way.y - ground_height(terrain, on_the_way)) / metres * SHADOW_SOFTNESS + 0.5
        };
        let past_the_hills = (0..SHADOW_STEPS).map(clearance).fold(1.0, f32::min).max(0.0);
        let past_a_prop = |prop: &antics_sim::Prop| {
            let (radius, height) = (prop.radius.to_num::<f32>(), prop.height.to_num::<f32>());
            let middle = to_view(prop.position, Fx::ZERO) - sun * height * 0.25;
            (middle.xz().distance(position.xz()) / (radius + 2.2)).powi(2)
        };
        // A player's own map may have thousands.
        let props = if self.is_low && self.scenery.is_shipped() { self.map.props() } else { &[] };
        props.iter().map(past_a_prop).fold(past_the_hills, f32::min)
    }
}

/// Whether it has too many samples to draw them all from afar.
pub fn is_dense(terrain: &Terrain) -> bool {
    terrain.samples().len() > 200 * 200
}

/// Of the grid, in the view's axes.
pub fn corner(terrain: &Terrain, column: usize, row: usize) -> Vec3 {
    let along =
        |index: usize, samples: usize, size: Fx| size * index as i64 / (samples as i64 - 1) - size / 2;
    let point = MapPoint::new(
        along(column, terrain.columns(), terrain.size().x),
        -along(row, terrain.rows(), terrain.size().z),
    );
    let sample = terrain.samples()[row * terrain.columns() + column];
    to_view(point, terrain.rise() * i64::from(sample) / i64::from(u16::MAX))
}

/// Paints one cell.
struct Painter<'a> {
    shape: &'a mut Shape,
    scenery: &'a Scenery,
    cell: UVec2,
}

impl Painter<'_> {
    fn colour(&self, Point { position, gradient, .. }: Point) -> Vec3 {
        self.scenery.paint(Spot {
            at: vec2(position.x, -position.z),
            height: position.y,
            gradient,
            cell: self.cell,
        })
    }

    fn push(&mut self, point: Point, colour: Vec3) {
        let Point { position, normal, sunshine, mottle, .. } = point;
        self.shape.corners.push(Corner { position, normal, colour: (colour * mottle).extend(sunshine) });
    }

    fn fill(&mut self, triangle: [Point; 3], colour: Vec3) {
        triangle.into_iter().for_each(|point| self.push(point, colour));
    }

    fn blend(&mut self, triangle: [Point; 3]) {
        triangle.into_iter().for_each(|point| self.push(point, self.colour(point)));
    }

    /// One edge of the paint is a straight cut. More take quartering, up to `depth` times.
    fn cut(&mut self, mut triangle: [Point; 3], depth: u32) {
        let mut colours = triangle.map(|point| self.colour(point));
        let middles = [0, 1, 2].map(|side| triangle[side].toward(triangle[(side + 1) % 3], 0.5));
        let is_simple =
            |side: usize| [colours[side], colours[(side + 1) % 3]].contains(&self.colour(middles[side]));
        let all_differ = (0..3).all(|side| colours[side] != colours[(side + 1) % 3]);
        if depth > 0 && (all_differ || !(0..3).all(is_simple)) {
            for side in 0..3 {
                self.cut([triangle[side], middles[side], middles[(side + 2) % 3]], depth - 1);
            }
            return self.cut(middles, depth - 1);
        }
        if colours[0] == colours[1] && colours[1] == colours[2] {
            return self.fill(triangle, colours[0]);
        }
        // The odd one out comes first.
        let odd = (0..3).find(|&corner| colours[(corner + 1) % 3] == colours[(corner + 2) % 3]).unwrap_or(0);
        triangle.rotate_left(odd);
        colours.rotate_left(odd);
        let [tip, left, right] = triangle;
        let [near, far] = [left, right].map(|end| self.edge_between(tip, end));
        self.fill([tip, near, far], colours[0]);
        self.fill([near, left, right], colours[1]);
        self.fill([near, right, far], colours[2]);
    }

    fn edge_between(&self, one: Point, other: Point) -> Point {
        // Always from the same end, so that the triangle on the other side finds the same point.
        let is_first = one.position.to_array() < other.position.to_array();
        let (mut from, mut to) = if is_first { (one, other) } else { (other, one) };
        let colour = self.colour(from);
        for _ in 0..BISECTIONS {
            let middle = from.toward(to, 0.5);
            if self.colour(middle) == colour { from = middle } else { to = middle }
        }
        from.toward(to, 0.5)
    }
}

#[cfg(test)]
mod tests {
    use antics_content::{ImageScale, Level};

    use super::*;

    #[test]
    fn the_drawn_triangles_are_the_simulated_ground_and_cover_it_once() {
        for name in ["sandpit", "picnic"] {
            let level = Level::load(name, ImageScale::default()).unwrap().level;
            let ground = Ground { map: &level.map, scenery: &Scenery::of(&level), is_low: false };
            let mut area = 0.0;
            for chunk in 0..16 {
                let shape = ground.chunk(chunk % 4 * CHUNK_CELLS, chunk / 4 * CHUNK_CELLS);
                for triangle in shape.corners.as_chunks::<3>().0 {
                    let [a, b, c] = triangle.map(|corner| corner.position);
                    let inside = a * 0.5 + b * 0.3 + c * 0.2;
                    assert!(
                        (ground_height(level.map.terrain(), inside) - inside.y).abs() < 0.001,
                        "{inside}"
                    );
                    area += f64::from((b - a).cross(c - a).y) / 2.0;
                }
            }
            assert!((area - 220.0 * 220.0).abs() < 1.0, "{name} has {area} m²");
        }
    }
}
