//! Builds flat-shaded, vertex-coloured meshes, from which every model is made.

use std::f32::consts::{PI, TAU};

use bevy::asset::RenderAssetUsages;
use bevy::mesh::PrimitiveTopology;
use bevy::prelude::*;

use crate::relief::daylight;

#[derive(Clone, Default)]
pub struct Shape {
    corners: Vec<Vec3>,
    /// sRGB and opacity.
    colours: Vec<Vec4>,
}

impl Shape {
    /// Anticlockwise, seen from outside.
    pub fn shaded_triangle(&mut self, corners: [Vec3; 3], colours: [Vec4; 3]) {
        self.corners.extend(corners);
        self.colours.extend(colours);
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
        self.loft(&profile.iter().map(ring).collect::<Vec<_>>(), colour)
    }

    pub fn rod(&mut self, from: Vec3, to: Vec3, radii: [f32; 2], colour: Vec3) -> &mut Self {
        self.lathe(from, to, &[(0.0, radii[0]), (1.0, radii[1])], 6, colour)
    }

    pub fn ball(&mut self, centre: Vec3, radii: Vec3, colour: Vec3) -> &mut Self {
        let bands = if radii.max_element() < 0.16 { 3 } else { 5 };
        let ring = |band: usize| {
            let (sin, cos) = (PI * band as f32 / bands as f32).sin_cos();
            circle(bands + 3).map(|spoke| centre + (spoke * sin - Vec3::Y * cos) * radii).collect()
        };
        let mut rings: Vec<Vec<Vec3>> = (0..=bands).map(ring).collect();
        rings[bands] = vec![centre + Vec3::Y * radii.y; bands + 3];
        self.loft(&rings, colour)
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
        self.corners.extend(other.corners.iter().map(|&corner| place.transform_point(corner)));
        self.colours.extend(&other.colours);
        self
    }

    /// All in one colour, for a ghost.
    pub fn tinted(mut self, colour: Vec4) -> Self {
        self.colours.fill(colour);
        self
    }

    pub fn into_mesh(self, paints_light: bool) -> Mesh {
        let (mut positions, mut normals, mut colours) = (Vec::new(), Vec::new(), Vec::new());
        for (&[a, b, c], tints) in self.corners.as_chunks().0.iter().zip(self.colours.chunks(3)) {
            // The poles of balls and the points of cones leave triangles without area.
            let Some(normal) = (b - a).cross(c - a).try_normalize() else { continue };
            let light = if paints_light { daylight(normal) } else { 1.0 };
            positions.extend([a, b, c]);
            normals.extend([normal; 3]);
            colours.extend(tints.iter().map(|tint| {
                (Color::srgb(tint.x, tint.y, tint.z).to_linear().to_vec3() * light).extend(tint.w)
            }));
        }
        Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::default())
            .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, positions)
            .with_inserted_attribute(Mesh::ATTRIBUTE_NORMAL, normals)
            .with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, colours)
    }
}

/// Unit spokes in the level plane, anticlockwise seen from above.
pub fn circle(sides: usize) -> impl Iterator<Item = Vec3> + Clone {
    (0..sides).map(move |side| Quat::from_rotation_y(TAU * side as f32 / sides as f32) * Vec3::X)
}

pub fn transform_of(pose: antics_feel::Pose) -> Transform {
    Transform::from_translation(pose.position).with_rotation(pose.rotation)
}

pub fn shown(is_shown: bool) -> Visibility {
    if is_shown { Visibility::Inherited } else { Visibility::Hidden }
}
