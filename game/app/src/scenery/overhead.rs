//! A map from above.

use antics_content::Level;
use bevy::math::{Vec2, Vec3};

use super::paint::Spot;
use super::place::Scenery;

/// Shaded, with north at the top: its width, height and RGB bytes.
pub fn overhead(level: &Level, longest_side: usize) -> (usize, usize, Vec<u8>) {
    let (terrain, scenery) = (level.map.terrain(), Scenery::of(level));
    let (size, palette) = (terrain.size(), scenery.palette());
    let metres_per_pixel = size.x.max(size.z) / longest_side as i64;
    let [width, height] =
        [size.x, size.z].map(|side| (side / metres_per_pixel).round().to_num::<usize>().max(1));
    let cells = Vec2::new(terrain.columns() as f32 - 1.0, terrain.rows() as f32 - 1.0);
    let pixel = |index: usize| {
        let (column, row) = (index % width, index / width);
        let centre = |pixel: usize| metres_per_pixel * pixel as i64 + metres_per_pixel / 2;
        let point = antics_sim::Vec2::new(centre(column) - size.x / 2, size.z / 2 - centre(row));
        let gradient = terrain.gradient(point);
        let normal = Vec3::new(-gradient.x.to_num::<f32>(), 1.0, gradient.z.to_num::<f32>()).normalize();
        let spot = Spot {
            at: Vec2::new(point.x.to_num(), point.z.to_num()),
            height: terrain.height(point).to_num(),
            gradient: gradient.length().to_num(),
            cell: (Vec2::new(column as f32 / width as f32, row as f32 / height as f32) * cells).as_uvec2(),
        };
        let colour = scenery.paint(spot) * palette.light(normal).powf(0.6);
        colour.to_array().map(|channel| (channel * 255.0) as u8)
    };
    (width, height, (0..width * height).flat_map(pixel).collect())
}

#[cfg(test)]
mod tests {
    use antics_content::{ImageScale, all_maps};

    use super::*;

    #[test]
    fn the_shipped_maps_can_be_told_apart_as_thumbnails() {
        let thumbnail = |name| overhead(&Level::load(name, ImageScale::default()).unwrap().level, 24).2;
        let thumbnails: Vec<_> = all_maps().map(|name| (name, thumbnail(name))).collect();
        for (index, (name, one)) in thumbnails.iter().enumerate() {
            for (other_name, other) in &thumbnails[..index] {
                let apart: usize =
                    one.iter().zip(other).map(|(one, other)| usize::from(one.abs_diff(*other))).sum();
                assert!(apart / one.len() >= 30, "{name} and {other_name} differ by {}", apart / one.len());
            }
        }
    }
}
