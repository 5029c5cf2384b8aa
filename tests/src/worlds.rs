//! Small worlds to test in.

use std::path::{Path, PathBuf};

use antics_content::{ImageScale, Level, Theme, shipped_tuning};
use antics_sim::{Fx, Map, Prop, Site, SiteKind, Terrain, Vec2, World};

pub fn fx(value: f64) -> Fx {
    Fx::from_num(value)
}

pub fn point(x: f64, z: f64) -> Vec2 {
    Vec2::new(fx(x), fx(z))
}

pub fn level(name: &str) -> Level {
    Level::load(name, ImageScale::default()).unwrap().level
}

pub fn world_of(level: Level) -> World {
    World::new(level.map, shipped_tuning())
}

pub fn shipped(name: &str) -> World {
    world_of(level(name))
}

pub fn repository() -> PathBuf {
    let manifest = std::env::var("CARGO_MANIFEST_DIR").unwrap_or(env!("CARGO_MANIFEST_DIR").into());
    // The fuzz targets' manifest lies a folder deeper than the tests'.
    Path::new(&manifest).ancestors().find(|folder| folder.join("tests/fixtures").is_dir()).unwrap().to_owned()
}

pub fn fixture(name: &str) -> Vec<u8> {
    std::fs::read(repository().join("tests/fixtures").join(name)).unwrap()
}

/// Every replay among the fixtures.
pub fn stored_replays() -> Vec<PathBuf> {
    let paths =
        std::fs::read_dir(repository().join("tests/fixtures")).unwrap().map(|entry| entry.unwrap().path());
    paths.filter(|path| path.extension().is_some_and(|extension| extension == "replay")).collect()
}

/// A square of `size` metres whose height at X, Z is `height`, with one site in the middle.
pub fn sculpted(size: f64, samples: usize, props: Vec<Prop>, height: impl Fn(f64, f64) -> f64) -> Level {
    let metres = |index: usize| (index as f64 / (samples - 1) as f64 - 0.5) * size;
    let heights: Vec<f64> = (0..samples * samples)
        .map(|index| height(metres(index % samples), -metres(index / samples)))
        .collect();
    let low = heights.iter().copied().fold(f64::MAX, f64::min);
    let rise = heights.iter().copied().fold(f64::MIN, f64::max) - low;
    let grid =
        heights.iter().map(|height| ((height - low) / rise.max(1e-9) * 65535.0).round() as u16).collect();
    let terrain = Terrain::new(samples, grid, point(size, size), fx(rise)).unwrap();
    let spawns = std::array::from_fn(|seat| {
        point((seat as f64 * 0.785).sin() * size / 4.0, (seat as f64 * 0.785).cos() * size / 4.0)
    });
    let map = Map::new(terrain, props, vec![Site { kind: SiteKind::Valley, position: Vec2::ZERO }], spawns)
        .unwrap();
    Level { name: "Sculpted".into(), theme: Theme::Meadow, map }
}

/// A plane that rises to the north.
pub fn slope(degrees: f64) -> World {
    world_of(sculpted(400.0, 2, Vec::new(), |_, z| z * degrees.to_radians().tan()))
}

/// Small, so that bodies keep meeting and a client starts quickly.
pub fn arena() -> Level {
    sculpted(48.0, 17, Vec::new(), |x, z| (x / 6.0).sin() * (z / 7.0).cos() * 2.0)
}

/// Every sample differs from the last, so its bytes are as many as a map of this size can have.
pub fn rough(samples: usize) -> Level {
    sculpted(300.0, samples, Vec::new(), |x, z| (x * z * 977.0).sin() * 0.2)
}
