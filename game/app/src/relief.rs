//! The colours of the ground and the seats, for the view, the screens and map previews alike.

use antics_content::{Level, Theme};
use antics_sim::{Fx, SEATS, Vec2};
use bevy::math::Vec3;

/// Toward the sun, in the view's axes.
pub const SUN: Vec3 = Vec3::new(-0.45, 0.78, 0.43);

/// Okabe and Ito's eight, which stay apart under the common kinds of colour blindness. Their black
/// is white here, to show on dark panels.
pub const SEAT_COLOURS: [Vec3; SEATS] = [
    rgb(0xd55e00),
    rgb(0x56b4e9),
    rgb(0xf0e442),
    rgb(0xcc79a7),
    rgb(0x0072b2),
    rgb(0xf4f4f4),
    rgb(0x009e73),
    rgb(0xe69f00),
];

/// sRGB from 0 to 1.
pub struct Palette {
    /// From the lowest ground to the highest.
    pub ground: [Vec3; 3],
    /// Where things slide, and where nothing climbs.
    pub slope: Vec3,
    pub cliff: Vec3,
    pub horizon: Vec3,
    pub zenith: Vec3,
    pub leaf: Vec3,
}

pub const fn rgb(hex: u32) -> Vec3 {
    Vec3::new((hex >> 16) as f32 / 255.0, (hex >> 8 & 255) as f32 / 255.0, (hex & 255) as f32 / 255.0)
}

impl Palette {
    pub fn of(theme: Theme) -> Self {
        let [low, middle, high, slope, cliff, horizon, zenith, leaf] = match theme {
            Theme::Meadow => [0x4f9a48, 0x8dbb4e, 0xd3d06e, 0xb98e58, 0x8a6248, 0xfbe9c8, 0x62aee6, 0x3f9142],
            Theme::Desert => [0xd9a55f, 0xeccb8a, 0xf7e5b8, 0xcf8450, 0xa5553a, 0xffe0b8, 0x6db7d9, 0x6f9a4c],
            Theme::Autumn => [0x7f8f3e, 0xc2a043, 0xe0b56a, 0x94663f, 0x624636, 0xffd9b0, 0x8496d4, 0xc9722e],
        }
        .map(rgb);
        Self { ground: [low, middle, high], slope, cliff, horizon, zenith, leaf }
    }

    /// `height` is a share of the map's rise. Grass ends about where vehicles slide, and earth where ants do.
    pub fn ground(&self, height: f32, gradient: f32) -> Vec3 {
        let [low, middle, high] = self.ground;
        let ramp = |value: f32, from: f32, to: f32| ((value - from) / (to - from)).clamp(0.0, 1.0);
        let level = low.lerp(middle, ramp(height, 0.0, 0.2)).lerp(high, ramp(height, 0.2, 0.55));
        level.lerp(self.slope, ramp(gradient, 0.42, 0.66)).lerp(self.cliff, ramp(gradient, 0.95, 1.5))
    }
}

/// How brightly the sun and sky light a surface, as a factor on linear colour.
pub fn daylight(normal: Vec3) -> f32 {
    0.48 + 0.68 * normal.dot(SUN).max(0.0)
}

/// The map from above, shaded, north at the top: its width, height and RGB bytes.
pub fn overhead(level: &Level, longest_side: usize) -> (usize, usize, Vec<u8>) {
    let (terrain, palette) = (level.map.terrain(), Palette::of(level.theme));
    let size = terrain.size();
    let metres_per_pixel = size.x.max(size.z) / longest_side as i64;
    let [width, height] =
        [size.x, size.z].map(|side| (side / metres_per_pixel).round().to_num::<usize>().max(1));
    let pixel = |index: usize| {
        let centre = |pixel: usize| metres_per_pixel * pixel as i64 + metres_per_pixel / 2;
        let point = Vec2::new(centre(index % width) - size.x / 2, size.z / 2 - centre(index / width));
        let gradient = terrain.gradient(point);
        let normal =
            Vec3::new(-gradient.x.to_num::<f32>() * 2.0, 1.0, gradient.z.to_num::<f32>() * 2.0).normalize();
        let share = (terrain.height(point) / terrain.rise().max(Fx::ONE)).to_num();
        let colour = palette.ground(share, gradient.length().to_num()) * daylight(normal).powf(0.7);
        colour.to_array().map(|channel| (channel * 255.0) as u8)
    };
    (width, height, (0..width * height).flat_map(pixel).collect())
}
