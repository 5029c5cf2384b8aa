//! The colour of the ground. A shipped map has a few flat colours, and the view cuts its triangles between them.
//!
//! The radii here are those of the tables in `game/content/examples/make_maps/recipes.rs`, at their feet.

use std::f32::consts::TAU;

use bevy::math::{UVec2, Vec2, Vec3, vec2};

use super::land::Land;
use super::noise::{is_on_a_dot, noise};
use super::place::{Place, Scenery};
use crate::colours::rgb;

/// Vehicles slide on steeper ground, and on a cliff nothing climbs.
const SLOPE: f32 = 0.52;
const CLIFF: f32 = 1.2;
/// A pit's rim is farther than this from its middle.
const RIM_M: f32 = 95.0;

#[derive(Clone, Copy)]
pub struct Spot {
    /// East and north of the middle.
    pub at: Vec2,
    pub height: f32,
    pub gradient: f32,
    /// Of the terrain's grid. A pattern that follows it needs no cuts.
    pub cell: UVec2,
}

/// A spot as seen from a site.
struct Polar {
    offset: Vec2,
    radius: f32,
    /// Clockwise from north.
    angle: f32,
}

impl Spot {
    fn from(&self, centre: Vec2) -> Polar {
        let offset = self.at - centre;
        Polar { offset, radius: offset.length(), angle: offset.x.atan2(offset.y) }
    }

    /// The distance by which a square is a circle.
    fn squarely_from(&self, centre: Vec2) -> f32 {
        (self.at - centre).abs().max_element()
    }

    fn noise(&self, metres: f32) -> f32 {
        noise(self.at / metres)
    }
}

/// The colour of the first band that ends above the value, or else `last`.
fn banded(value: f32, bands: &[(f32, u32)], last: u32) -> u32 {
    bands.iter().find(|(end, _)| value < *end).map_or(last, |(_, colour)| *colour)
}

fn striped(value: f32, colours: &[u32]) -> u32 {
    colours[value.floor().rem_euclid(colours.len() as f32) as usize % colours.len()]
}

impl Scenery {
    pub fn paint(&self, spot: Spot) -> Vec3 {
        match self.place {
            Place::Picnic => rgb(picnic(spot, &self.sites)),
            Place::Vegetables => rgb(vegetables(spot, &self.sites)),
            Place::Pond => rgb(pond(spot, &self.sites)),
            _ if self.is_shipped() => rgb(Pit::of(self.place).paint(spot)),
            _ => Land::of(self.place).paint(spot.at, spot.height / self.rise_m, spot.gradient),
        }
    }
}

fn picnic(spot: Spot, sites: &[Vec2]) -> u32 {
    for (site, cloth) in [(sites[0], 0x7cc4ea), (sites[1], 0x8fd49a)] {
        let distance = spot.squarely_from(site);
        if distance < 16.0 {
            return banded(distance, &[(12.4, cloth), (14.0, 0xfffaf0)], cloth);
        }
    }
    let [egg, biscuit, jelly, cake] = [2, 3, 4, 5].map(|site| spot.from(sites[site]));
    if egg.radius < 25.0 {
        let white = 12.5 + 1.3 * (egg.angle * 3.0).sin() + 0.7 * (egg.angle * 5.0).cos();
        return banded(egg.radius, &[(4.6, 0xffa81e), (white, 0xfffdf4), (22.6, 0x35a9b8)], 0xeaf7f7);
    }
    if biscuit.radius < 25.0 {
        let dough = if biscuit.radius < 12.5 && is_on_a_dot(spot.at, 5.5, 1.3) { 0x5a3420 } else { 0xdca25c };
        let bands = [(13.8, dough), (18.2, 0xf2f5fb), (20.2, 0x4a78d0), (22.8, 0xf2f5fb)];
        return banded(biscuit.radius, &bands, 0x4a78d0);
    }
    if jelly.radius - 0.9 * (jelly.angle * 10.0).cos() < 27.0 {
        return banded(spot.height, &[(5.2, 0x4fbf4a), (9.0, 0xf7d63a), (12.8, 0xf5822a)], 0xc03a8c);
    }
    if cake.radius < 27.2 {
        let drips = 10.4 + 0.9 * (cake.angle * 11.0).sin();
        let layers = [(4.0, 0x6b3d26), (5.4, 0xfff0d2), (8.0, 0x6b3d26), (drips, 0xfff0d2)];
        return banded(spot.height, &layers, 0xf79cc0);
    }
    let sandwich = spot.squarely_from(vec2(-72.0, 86.0));
    if sandwich < 15.0 {
        let top = if sandwich < 9.6 { 0xf8e6b8 } else { 0xd69a52 };
        return banded(spot.height, &[(3.8, 0xd69a52), (5.4, 0x6cc04a), (7.2, 0xee8088)], top);
    }
    let cheese = spot.from(vec2(66.0, -86.0)).offset;
    let ramp_half_width = 9.9 + (cheese.x + 11.0) * 0.19;
    if cheese.abs().max_element() < 13.0
        || (-33.0..0.0).contains(&cheese.x) && cheese.y.abs() < ramp_half_width
    {
        return if is_on_a_dot(spot.at, 7.0, 1.7) { 0xe0a020 } else { 0xffd23f };
    }
    let stripes = (spot.cell / 4 % 2).element_sum();
    [0xfff1de, 0xf7b4a6, 0xec7468][stripes as usize]
}

fn vegetables(spot: Spot, sites: &[Vec2]) -> u32 {
    let [puddle, slate, pumpkin, cabbage] = [0, 1, 4, 5].map(|site| spot.from(sites[site]));
    let ragged = 1.6 * spot.noise(6.0);
    if puddle.radius + ragged < 17.0 {
        let bands = [(4.0, 0x7cc6e4), (5.4, 0xb4e4f2), (9.6, 0x7cc6e4), (11.0, 0xb4e4f2), (14.6, 0x7cc6e4)];
        return banded(puddle.radius + ragged * 0.5, &bands, 0x4e3226);
    }
    if slate.radius + ragged < 16.0 {
        return if noise(spot.at / vec2(7.0, 2.4)) > 0.2 { 0x9a9484 } else { 0xb4ad9a };
    }
    // Each pot has two ramps. The second is the first turned round.
    for (site, turn) in [(sites[2], 1.0), (sites[3], -1.0)] {
        let Polar { offset, radius, .. } = spot.from(site);
        let ramps = [(offset.x * turn, offset.y), (-offset.y * turn, offset.x)];
        let is_on = |&(along, across): &(f32, f32)| {
            (12.0..34.0).contains(&along) && across.abs() < 9.9 - (along - 11.0) * 0.19
        };
        if let Some((along, _)) =
            ramps.into_iter().find(|ramp| is_on(ramp) && (ramp.1.abs() < 5.5 || radius > 19.0))
        {
            return striped(along / 3.4, &[0xdcb882, 0xc9a068]);
        }
        if radius < 19.0 {
            return banded(radius, &[(10.6, 0x66432e), (14.4, 0xe8824e)], 0xcc6238);
        }
    }
    let rib = (pumpkin.angle * 12.0).cos();
    if pumpkin.radius - 0.7 * rib < 29.4 {
        let skin = if rib < -0.72 { 0xdb6414 } else { 0xfa8f1e };
        return banded(
            pumpkin.radius,
            &[(3.0, 0x8a9a3c), (7.0 + 1.4 * (pumpkin.angle * 6.0).cos(), 0x4f8f34)],
            skin,
        );
    }
    let leaf = (cabbage.angle * 7.0).cos();
    if cabbage.radius - 1.1 * leaf < 28.6 {
        let leaves = [(7.0, 0xe6c8ee), (13.0, 0xc58ad8), (18.0, 0x9a58b8), (23.5, 0x7a46a0)];
        return banded(cabbage.radius - 1.8 * leaf, &leaves, 0x5a9a6a);
    }
    if spot.at.length() + ragged < 33.0 {
        return striped(spot.at.length() / 5.5, &[0xb98a5e, 0xad7c52]);
    }
    // The ridges are sown, and the furrows are damp.
    let ridge = (spot.at.x / 20.0 * TAU).cos() + 0.12 * spot.noise(4.0);
    banded(ridge, &[(-0.6, 0x66432e), (0.62, 0x8c5e3e)], 0x62b044)
}

fn pond(spot: Spot, sites: &[Vec2]) -> u32 {
    for site in [sites[0], sites[1]] {
        let Polar { radius, angle, .. } = spot.from(site);
        if radius < 15.4 {
            let leaf = striped(angle / TAU * 14.0, &[0x5cc070, 0x4cb068]);
            return banded(radius, &[(1.8, 0x9ad884), (13.4, leaf)], 0xc45a7c);
        }
    }
    let [stone, stump, boulder] = [2, 4, 5].map(|site| spot.from(sites[site]));
    let patches = spot.noise(13.0) + 0.3 * spot.noise(5.0);
    if spot.height < 0.45 {
        return banded(noise(spot.at / vec2(34.0, 15.0)), &[(-0.3, 0x4a72c4), (0.35, 0x5482d0)], 0x6092da);
    }
    if stone.radius < 25.0 && spot.height > 0.6 {
        return banded(spot.height + patches * 0.5, &[(2.0, 0x8d8aa6), (3.8, 0xa9a4bc)], 0xc2bccd);
    }
    let is_steep = spot.gradient > SLOPE * 0.8;
    if stump.radius < 36.0 && (is_steep || spot.height > 15.0) {
        return match is_steep {
            true => striped((stump.angle / TAU * 30.0) + 0.4 * patches, &[0x7a4c38, 0x94603f]),
            false => striped(stump.radius / 2.0 + 0.2 * patches, &[0xecc48c, 0xd4a06a]),
        };
    }
    if boulder.radius < 37.0 && is_steep {
        return banded(spot.height + patches * 2.0, &[(8.0, 0x77739a), (14.5, 0x938eb2)], 0x6ab46c);
    }
    let moss = banded(patches, &[(-0.3, 0x46955e), (0.35, 0x56a664)], 0x6ab46c);
    banded(spot.height, &[(1.7, 0xd2b998)], moss)
}

/// The colours of a map with a rim.
struct Pit {
    /// From the lowest ground to the highest.
    level: [u32; 3],
    slope: [u32; 2],
    cliff: u32,
    rim: &'static [u32],
    /// Otherwise the rim is patchy.
    has_boards: bool,
}

impl Pit {
    fn of(place: Place) -> Self {
        match place {
            Place::Sandpit => Self {
                level: [0xe2b872, 0xefcd8c, 0xf7dfa8],
                slope: [0xdc9c58, 0xe6ae68],
                cliff: 0xc47c44,
                rim: &[0x2f9fd0, 0x2f9fd0, 0xfaf3e2, 0xe8564a, 0xe8564a, 0xfaf3e2],
                has_boards: true,
            },
            Place::Molehill => Self {
                level: [0xcc8a30, 0xe0a63c, 0xecc256],
                slope: [0x6e4a44, 0x82594c],
                cliff: 0x573a38,
                rim: &[0x9c3428, 0xc2502a, 0xde7c2a, 0xc2502a],
                has_boards: false,
            },
            _ => Self {
                level: [0x55ac48, 0x6cbc4c, 0x8ccb54],
                slope: [0xbb9060, 0xcaa26e],
                cliff: 0x94694a,
                rim: &[0x256e42, 0x2f8246, 0x3f964a, 0x2f8246],
                has_boards: false,
            },
        }
    }

    fn paint(&self, spot: Spot) -> u32 {
        let patches = spot.noise(16.0) + 0.3 * spot.noise(6.0);
        if spot.squarely_from(Vec2::ZERO) > RIM_M && (spot.gradient > CLIFF || spot.height > 20.0) {
            let stripe = if self.has_boards { spot.height / 4.2 } else { spot.height / 6.0 + patches };
            return striped(stripe, self.rim);
        }
        let slope = striped(spot.height / 2.6 + patches * 0.3, &self.slope);
        let [low, middle, high] = self.level;
        let level = banded(spot.height + patches * 3.5, &[(3.2, low), (7.0, middle)], high);
        banded(spot.gradient, &[(SLOPE, level), (CLIFF, slope)], self.cliff)
    }
}
