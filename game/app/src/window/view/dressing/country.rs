//! The edge of a player's own map, of any size and shape: a fence where bodies stop, and trees beyond it.

use antics_feel::ground_height;
use antics_sim::Terrain;
use bevy::prelude::*;

use super::site::{ROOT, Random};
use crate::colours::rgb;
use crate::scenery::Place;
use crate::window::view::models::CREAM;
use crate::window::view::shape::{Shape, dice};

const BETWEEN_POSTS_M: f32 = 4.0;
/// Along one side. A very large map has them farther apart.
const MOST_POSTS: usize = 250;
const POST_M: f32 = 2.8;
const RAILS_M: [f32; 2] = [1.0, 2.1];
/// So many make a piece, which is drawn only while it is in view.
const POSTS_IN_A_PIECE: usize = 20;
/// One stands behind one post in so many, at the low level and at the high one.
const POSTS_PER_TREE: [usize; 2] = [3, 1];
/// The ground keeps the edge's height this far out.
const TREES_M: std::ops::Range<f32> = 5.0..28.0;

/// In pieces.
pub fn edge(place: Place, terrain: &Terrain, is_low: bool) -> Vec<Shape> {
    let half = vec3(terrain.size().x.to_num(), 0.0, terrain.size().z.to_num()) / 2.0;
    let corners = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)].map(|(x, z)| half * vec3(x, 0.0, z));
    let (mut pieces, mut random) = (Vec::new(), dice(2));
    for (&from, &to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
        let count = ((from.distance(to) / BETWEEN_POSTS_M) as usize).clamp(1, MOST_POSTS);
        let foot = |post: usize| {
            let at = from.lerp(to, post as f32 / count as f32);
            at.with_y(ground_height(terrain, at))
        };
        for first in (0..count).step_by(POSTS_IN_A_PIECE) {
            let mut piece = Shape::default();
            for post in first..count.min(first + POSTS_IN_A_PIECE) {
                fence(&mut piece, foot(post), foot(post + 1));
                if post % POSTS_PER_TREE[usize::from(!is_low)] == 0 {
                    let outward =
                        foot(post).with_y(0.0).normalize() * TREES_M.start.lerp(TREES_M.end, random().abs());
                    let model = tree(place, 11.0 + random() * 4.0, 7, &mut random);
                    piece.add(&model, Transform::from_translation(foot(post) + outward));
                }
            }
            pieces.push(piece);
        }
    }
    pieces
}

/// A post, and the rails to the next.
fn fence(shape: &mut Shape, foot: Vec3, next: Vec3) {
    let (wood, red) = (rgb(0x8a5a38), rgb(0xe8564a));
    let profile =
        [(ROOT.y, 0.26, wood), (POST_M - 0.4, 0.26, red), (POST_M - 0.2, 0.3, red), (POST_M, 0.0, red)];
    shape.turned(foot, &profile, 4);
    for height in RAILS_M.map(|metres| Vec3::Y * metres) {
        shape.lathe(foot + height, next + height, &[(0.0, 0.17), (1.0, 0.17)], 4, CREAM);
    }
}

/// A fir, or in the desert a cactus.
pub fn tree(place: Place, height: f32, sides: usize, random: Random) -> Shape {
    let (mut shape, bark) = (Shape::default(), rgb(0x6e4a34));
    let leaf = place.palette().leaf * (0.8 + random() * 0.15);
    let profile: &[(f32, f32, Vec3)] = match place {
        Place::Sandpit => &[(-0.3, 0.09, leaf), (0.6, 0.1, leaf), (0.7, 0.0, leaf)],
        _ if height < 2.0 => &[(0.0, 0.36, leaf), (1.0, 0.0, leaf)],
        _ => &[
            (-0.3, 0.05, bark),
            (0.16, 0.05, leaf),
            (0.16, 0.3, leaf),
            (0.55, 0.12, leaf),
            (0.52, 0.21, leaf),
            (1.0, 0.0, leaf),
        ],
    };
    let scaled: Vec<_> =
        profile.iter().map(|&(up, out, colour)| (up * height, out * height, colour)).collect();
    shape.turned(Vec3::ZERO, &scaled, sides);
    if place == Place::Sandpit && height >= 2.0 {
        for (side, up) in [(1.0, 0.25), (-1.0, 0.36)] {
            let arm = [(0.0, up), (0.2, up + 0.02), (0.23, up + 0.22)]
                .map(|(out, up)| vec3(out * side, up, 0.0) * height);
            shape.tube(&arm, Vec3::Z, [0.055, 0.045].map(|radius| radius * height), leaf);
        }
    }
    shape
}
