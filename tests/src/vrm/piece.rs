//! Smooth surfaces from formulas.

use std::f32::consts::{PI, TAU};

use glam::{Quat, Vec2, Vec3, vec2};

#[derive(Clone, Default)]
pub struct Piece {
    pub look: usize,
    pub positions: Vec<Vec3>,
    pub normals: Vec<Vec3>,
    pub uvs: Vec<Vec2>,
    /// Nodes and their weights.
    pub skins: Vec<Vec<(usize, f32)>>,
    pub triangles: Vec<[u32; 3]>,
    /// Where the vertices are under each expression, by its 1.0 name.
    pub morphs: Vec<(&'static str, Vec<Vec3>)>,
}

impl Piece {
    /// Both arguments of `point` run from 0 to 1: from outside, to the right and up.
    pub fn sheet([columns, rows]: [u32; 2], point: impl Fn(f32, f32) -> Vec3) -> Self {
        const NEAR: f32 = 0.004;
        let mut piece = Self::default();
        for (row, column) in (0..=rows).flat_map(|row| (0..=columns).map(move |column| (row, column))) {
            let (u, v) = (column as f32 / columns as f32, row as f32 / rows as f32);
            // A pole has no normal of its own.
            let inside = v.clamp(2.0 * NEAR, 1.0 - 2.0 * NEAR);
            let across = point(u + NEAR, inside) - point(u - NEAR, inside);
            let up = point(u, inside + NEAR) - point(u, inside - NEAR);
            piece.positions.push(point(u, v));
            piece.normals.push(across.cross(up).normalize_or(Vec3::Y));
            piece.uvs.push(vec2(u, 1.0 - v));
            if row < rows && column < columns {
                let (here, above) = (row * (columns + 1) + column, (row + 1) * (columns + 1) + column);
                piece.triangles.extend([[here, here + 1, above + 1], [here, above + 1, above]]);
            }
        }
        piece
    }

    pub fn ball(steps: [u32; 2], centre: Vec3, radii: Vec3) -> Self {
        Self::rounded_box(steps, centre, radii, 2.0)
    }

    /// A `squareness` of 2 is an ellipsoid.
    pub fn rounded_box(steps: [u32; 2], centre: Vec3, radii: Vec3, squareness: f32) -> Self {
        Self::sheet(steps, |u, v| {
            let direction = direction(u * TAU - PI, (v - 0.5) * PI);
            centre + radii * direction / direction.abs().powf(squareness).element_sum().powf(1.0 / squareness)
        })
    }

    /// A tube along a smooth curve through points with their radii.
    pub fn tube(steps: [u32; 2], through: &[(Vec3, f32)]) -> Self {
        let knots: Vec<_> = through.iter().map(|(point, radius)| point.extend(*radius)).collect();
        let along = |share: f32| {
            let place = share.clamp(0.0, 1.0) * (knots.len() - 1) as f32;
            let first = (place as usize).min(knots.len() - 2);
            let knot = |offset: isize| knots[first.saturating_add_signed(offset).min(knots.len() - 1)];
            let (t, [a, b, c, d]) = (place - first as f32, [-1, 0, 1, 2].map(knot));
            // Catmull and Rom's spline.
            b + ((c - a) + ((2.0 * a - 5.0 * b + 4.0 * c - d) + (3.0 * (b - c) + d - a) * t) * t) * t / 2.0
        };
        let overall = (through[through.len() - 1].0 - through[0].0).normalize();
        let is_straight =
            through.iter().all(|(point, _)| (*point - through[0].0).cross(overall).length() < 1e-4);
        Self::sheet(steps, |u, v| {
            let onward = (along(v + 0.02) - along(v - 0.02)).truncate().normalize_or(overall);
            let bend = if is_straight { Quat::IDENTITY } else { Quat::from_rotation_arc(overall, onward) };
            let spoke = bend * Quat::from_rotation_arc(Vec3::Y, overall) * direction(u * TAU - PI, 0.0);
            along(v).truncate() + spoke * along(v).w.max(0.0)
        })
    }

    /// A tube round the line from `origin` along `axis`, through distances along it with their radii.
    pub fn lathe(steps: [u32; 2], origin: Vec3, axis: Vec3, profile: &[(f32, f32)]) -> Self {
        let through: Vec<_> =
            profile.iter().map(|&(along, radius)| (origin + axis * along, radius)).collect();
        Self::tube(steps, &through)
    }

    /// Stretches it about a point, then turns it about that.
    pub fn reshaped(mut self, about: Vec3, stretch: Vec3, turn: Quat) -> Self {
        self.positions.iter_mut().for_each(|point| *point = about + turn * ((*point - about) * stretch));
        self.normals.iter_mut().for_each(|normal| *normal = turn * (*normal / stretch).normalize());
        self
    }
}

/// At a bearing from +Z toward +X, and an elevation.
pub fn direction(bearing: f32, elevation: f32) -> Vec3 {
    Vec3::new(bearing.sin() * elevation.cos(), elevation.sin(), bearing.cos() * elevation.cos())
}
