//! Builds vertex-coloured meshes, from which every model is made.

use std::f32::consts::{PI, TAU};

use bevy::asset::RenderAssetUsages;
use bevy::mesh::{Indices, PrimitiveTopology};
use bevy::platform::collections::HashMap;
use bevy::prelude::*;

/// The cosine of the sharpest angle between two faces that is rounded off.
const CREASE: f32 = 0.45;

#[derive(Clone, Copy)]
pub struct Corner {
    pub position: Vec3,
    /// Zero for what glows.
    pub normal: Vec3,
    /// sRGB, and as the [finish](super::render::Finish) has it, opacity or sunshine.
    pub colour: Vec4,
}

/// Three corners to each triangle.
#[derive(Clone, Default)]
pub struct Shape {
    pub corners: Vec<Corner>,
}

impl Shape {
    /// Anticlockwise, seen from outside.
    pub fn shaded_triangle(&mut self, [a, b, c]: [Vec3; 3], colours: [Vec4; 3]) {
        // The poles of balls and the points of cones leave triangles without area.
        let Some(normal) = (b - a).cross(c - a).try_normalize() else { return };
        let corner = |(position, colour)| Corner { position, normal, colour };
        self.corners.extend([a, b, c].into_iter().zip(colours).map(corner));
    }

    pub fn triangle(&mut self, corners: [Vec3; 3], colour: Vec3) {
        self.shaded_triangle(corners, [colour.extend(1.0); 3]);
    }

    /// From the edge `a`–`b` in one colour to the edge `d`–`c` in another.
    pub fn band(&mut self, [a, b, c, d]: [Vec3; 4], from: Vec4, to: Vec4) {
        self.shaded_triangle([a, b, c], [from, from, to]);
        self.shaded_triangle([a, c, d], [from, to, to]);
    }

    /// Joins rings of equally many points, each anticlockwise seen from the next, and caps both ends.
    pub fn loft(&mut self, rings: &[Vec<Vec3>], colour: Vec3) -> &mut Self {
        let tip = |ring: &Vec<Vec3>| vec![ring.iter().sum::<Vec3>() / ring.len() as f32; ring.len()];
        let capped: Vec<_> =
            [tip(&rings[0])].into_iter().chain(rings.iter().cloned()).chain(rings.last().map(tip)).collect();
        for pair in capped.windows(2) {
            for (index, next) in (0..pair[0].len()).zip((1..pair[0].len()).chain([0])) {
                self.band(
                    [pair[0][index], pair[0][next], pair[1][next], pair[1][index]],
                    colour.extend(1.0),
                    colour.extend(1.0),
                );
            }
        }
        self
    }

    /// Likewise, and rounded.
    pub fn skin(&mut self, rings: &[Vec<Vec3>], colour: Vec3) -> &mut Self {
        let first = self.corners.len();
        self.loft(rings, colour).round_off(first)
    }

    /// Turns a profile of (distance along, radius) about the line from `from` to `to`.
    pub fn lathe(
        &mut self,
        from: Vec3,
        to: Vec3,
        profile: &[(f32, f32)],
        sides: usize,
        colour: Vec3,
    ) -> &mut Self {
        let turn = Quat::from_rotation_arc(Vec3::Y, (to - from).normalize());
        let ring = |&(along, radius): &(f32, f32)| {
            circle(sides).map(|spoke| from.lerp(to, along) + turn * spoke * radius).collect()
        };
        self.skin(&profile.iter().map(ring).collect::<Vec<_>>(), colour)
    }

    /// Turns a profile of (height, radius, the colour from there on) about the upright through `foot`. Its ends are open.
    pub fn turned(&mut self, foot: Vec3, profile: &[(f32, f32, Vec3)], sides: usize) -> &mut Self {
        let first = self.corners.len();
        for (&(low, wide, colour), &(high, narrow, _)) in profile.iter().zip(&profile[1..]) {
            let (below, above) = (foot + Vec3::Y * low, foot + Vec3::Y * high);
            for (from, to) in sectors(sides) {
                let corners =
                    [below + from * wide, below + to * wide, above + to * narrow, above + from * narrow];
                self.band(corners, colour.extend(1.0), colour.extend(1.0));
            }
        }
        self.round_off(first)
    }

    /// Along a path, from one radius to the other. The path must not turn toward `across`.
    pub fn tube(&mut self, path: &[Vec3], across: Vec3, radii: [f32; 2], colour: Vec3) -> &mut Self {
        let last = path.len() - 1;
        let ring = |index: usize| {
            let along = (path[(index + 1).min(last)] - path[index.saturating_sub(1)]).normalize();
            let (radius, side) = (radii[0].lerp(radii[1], index as f32 / last as f32), across.cross(along));
            circle(7).map(|spoke| path[index] + (across * spoke.x + side * spoke.z) * radius).collect()
        };
        self.skin(&(0..=last).map(ring).collect::<Vec<_>>(), colour)
    }

    pub fn block(&mut self, centre: Vec3, half: Vec3, colour: Vec3) -> &mut Self {
        let corners = [(1.0, 1.0), (1.0, -1.0), (-1.0, -1.0), (-1.0, 1.0)];
        let ring = |y: f32| corners.map(|(x, z)| centre + half * vec3(x, y, z)).to_vec();
        self.loft(&[ring(-1.0), ring(1.0)], colour)
    }

    /// With both faces, through a spine of (point, half width). It is paler toward its tip.
    pub fn leaf(&mut self, spine: &[(Vec3, f32)], across: Vec3, colour: Vec3) -> &mut Self {
        let tint =
            |index: usize| (colour * (0.85 + 0.35 * index as f32 / (spine.len() - 1) as f32)).extend(1.0);
        let first = self.corners.len();
        for (index, (&(from, wide), &(to, narrow))) in spine.iter().zip(&spine[1..]).enumerate() {
            for side in [across, -across] {
                let corners =
                    [from - side * wide, from + side * wide, to + side * narrow, to - side * narrow];
                self.band(corners, tint(index), tint(index + 1));
            }
        }
        // Light comes through a leaf, so its underside is no darker than its edge.
        for corner in &mut self.corners[first..] {
            corner.normal = (corner.normal * 0.6 + Vec3::Y).normalize();
        }
        self
    }

    pub fn rod(&mut self, from: Vec3, to: Vec3, radii: [f32; 2], colour: Vec3) -> &mut Self {
        self.lathe(from, to, &[(0.0, radii[0]), (1.0, radii[1])], 6, colour)
    }

    pub fn ball(&mut self, centre: Vec3, radii: Vec3, colour: Vec3) -> &mut Self {
        let bands = match radii.max_element() {
            ..0.16 => 3,
            ..5.0 => 6,
            _ => 10,
        };
        let ring = |band: usize| {
            let (sin, cos) = (PI * band as f32 / bands as f32).sin_cos();
            circle(bands + 3).map(|spoke| centre + (spoke * sin - Vec3::Y * cos) * radii).collect()
        };
        let mut rings: Vec<Vec<Vec3>> = (0..=bands).map(ring).collect();
        rings[bands] = vec![centre + Vec3::Y * radii.y; bands + 3];
        rings[0] = vec![centre - Vec3::Y * radii.y; bands + 3];
        self.skin(&rings, colour)
    }

    /// A hull from nose to tail through chamfered sections of (z, half width, bottom, top), shifted by `x`.
    pub fn hull(&mut self, x: f32, sections: &[[f32; 4]], colour: Vec3) -> &mut Self {
        let ring = |&[z, half, bottom, top]: &[f32; 4]| {
            let cut = half.min((top - bottom) / 2.0) * 0.45;
            let side = [(half - cut, bottom), (half, bottom + cut), (half, top - cut), (half - cut, top)];
            side.into_iter()
                .chain(side.into_iter().rev().map(|(half, y)| (-half, y)))
                .map(|(half, y)| Vec3::new(x + half, y, z))
                .collect()
        };
        self.loft(&sections.iter().map(ring).collect::<Vec<_>>(), colour)
    }

    pub fn add(&mut self, other: &Self, place: Transform) -> &mut Self {
        self.corners.extend(other.corners.iter().map(|corner| Corner {
            position: place.transform_point(corner.position),
            normal: place.rotation * (corner.normal / place.scale).normalize_or_zero(),
            ..*corner
        }));
        self
    }

    /// Adds what `build` makes as a light of its own, which no shade darkens.
    pub fn glowing(&mut self, build: impl FnOnce(&mut Self)) -> &mut Self {
        let first = self.corners.len();
        build(self);
        self.corners[first..].iter_mut().for_each(|corner| corner.normal = Vec3::ZERO);
        self
    }

    /// All in one colour, for a ghost.
    pub fn tinted(mut self, colour: Vec4) -> Self {
        self.corners.iter_mut().for_each(|corner| corner.colour = colour);
        self
    }

    /// From the corner `first` on, faces that meet at a gentle angle share their normals.
    fn round_off(&mut self, first: usize) -> &mut Self {
        let mut meeting: HashMap<_, Vec<Vec3>> = HashMap::new();
        for corner in &self.corners[first..] {
            let faces = meeting.entry(bits(corner.position)).or_default();
            if faces.iter().all(|face| face.dot(corner.normal) < 0.9999) {
                faces.push(corner.normal);
            }
        }
        for corner in &mut self.corners[first..] {
            let near = meeting[&bits(corner.position)].iter().filter(|face| face.dot(corner.normal) > CREASE);
            corner.normal = near.sum::<Vec3>().normalize();
        }
        self
    }

    /// Triangles share the corners that are alike, so that each is lit once.
    pub fn into_mesh(self) -> Mesh {
        let (mut known, mut corners) = (HashMap::new(), Vec::new());
        let index = |corner: Corner| {
            let key =
                (bits(corner.position), bits(corner.normal), corner.colour.to_array().map(f32::to_bits));
            *known.entry(key).or_insert_with(|| {
                corners.push(corner);
                corners.len() as u32 - 1
            })
        };
        let indices = self.corners.into_iter().map(index).collect();
        indexed_mesh(&corners, indices)
    }
}

pub fn indexed_mesh(corners: &[Corner], indices: Vec<u32>) -> Mesh {
    let colour = |corner: &Corner| linear(corner.colour.truncate()).extend(corner.colour.w);
    Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::default())
        .with_inserted_attribute(
            Mesh::ATTRIBUTE_POSITION,
            Vec::from_iter(corners.iter().map(|corner| corner.position)),
        )
        .with_inserted_attribute(
            Mesh::ATTRIBUTE_NORMAL,
            Vec::from_iter(corners.iter().map(|corner| corner.normal)),
        )
        .with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, Vec::from_iter(corners.iter().map(colour)))
        .with_inserted_indices(Indices::U32(indices))
}

fn bits(vector: Vec3) -> [u32; 3] {
    vector.to_array().map(f32::to_bits)
}

pub fn linear(srgb: Vec3) -> Vec3 {
    Color::Srgba(Srgba::from_vec3(srgb)).to_linear().to_vec3()
}

/// Unit spokes in the level plane, anticlockwise seen from above.
pub fn circle(sides: usize) -> impl Iterator<Item = Vec3> + Clone {
    (0..sides).map(move |side| Quat::from_rotation_y(TAU * side as f32 / sides as f32) * Vec3::X)
}

/// Each spoke with the next.
pub fn sectors(sides: usize) -> impl Iterator<Item = (Vec3, Vec3)> {
    circle(sides).zip(circle(sides).cycle().skip(1))
}

/// Repeatable numbers from −1 to 1.
pub fn dice(seed: u64) -> impl FnMut() -> f32 {
    let mut rng = antics_sim::Rng(seed);
    move || rng.signed_unit().to_num()
}

pub fn transform_of(pose: antics_feel::Pose) -> Transform {
    Transform::from_translation(pose.position).with_rotation(pose.rotation)
}

pub fn shown(is_shown: bool) -> Visibility {
    if is_shown { Visibility::Inherited } else { Visibility::Hidden }
}

/// Half a circle in the plane of X and Y, from `from` radians on.
pub fn arc(centre: Vec3, radii: Vec2, from: f32) -> Vec<Vec3> {
    let at = |step: u8| centre + (Vec2::from_angle(from + f32::from(step) * PI / 10.0) * radii).extend(0.0);
    (0..=10).map(at).collect()
}
