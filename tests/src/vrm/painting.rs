//! Textures from formulas.

use glam::{Vec2, Vec4, vec2};
use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use image::{Rgba, RgbaImage};

/// Opaque, in sRGB.
pub fn rgb(hex: u32) -> Vec4 {
    Vec4::from([hex >> 16, hex >> 8 & 255, hex & 255, 255].map(|byte| byte as f32 / 255.0))
}

/// A PNG of the colour at each place, from (0, 0) at the top left to (1, 1).
pub fn paint(width: u32, height: u32, colour: impl Fn(Vec2) -> Vec4) -> Vec<u8> {
    let texel = |x, y| {
        let place = (vec2(x as f32, y as f32) + 0.5) / vec2(width as f32, height as f32);
        Rgba(colour(place).to_array().map(|channel| (channel * 255.0).round() as u8))
    };
    let mut png = Vec::new();
    let encoder = PngEncoder::new_with_quality(&mut png, CompressionType::Level(4), FilterType::Adaptive);
    RgbaImage::from_fn(width, height, texel).write_with_encoder(encoder).unwrap();
    png
}

/// How much of a texel lies in a shape whose edge is this far away, and is `softness` wide.
pub fn cover(distance: f32, softness: f32) -> f32 {
    (0.5 - distance / softness).clamp(0.0, 1.0)
}

/// To the edge of an ellipse, roughly. Negative inside.
pub fn to_oval(place: Vec2, centre: Vec2, radii: Vec2) -> f32 {
    (((place - centre) / radii).length() - 1.0) * radii.min_element()
}

/// To a line through these points.
pub fn to_stroke(place: Vec2, points: &[Vec2]) -> f32 {
    let to_segment = |ends: &[Vec2]| {
        let along = ends[1] - ends[0];
        place.distance(
            ends[0] + along * ((place - ends[0]).dot(along) / along.length_squared()).clamp(0.0, 1.0),
        )
    };
    points.windows(2).map(to_segment).fold(f32::MAX, f32::min)
}
