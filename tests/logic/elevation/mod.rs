//! Real terrain. fixtures/elevation was written by GDAL.

mod faults;
mod formats;
mod scale;

use antics_content::{ImageScale, Level, Loaded};

const METRES: &str = "xllcorner 500000\nyllcorner 4000000\ncellsize 30";

fn load(name: &str, file: &[u8]) -> Loaded {
    Level::from_image(name, file, ImageScale::default()).unwrap_or_else(|error| panic!("{name}: {error}"))
}

fn heights(name: &str, file: &[u8]) -> u64 {
    let Loaded { level, warnings } = load(name, file);
    assert_eq!(warnings, [""; 0], "{name}");
    level.terrain_hash()
}

fn refusal(name: &str, file: &[u8]) -> String {
    Level::from_image(name, file, ImageScale::default()).expect_err(name).to_string()
}

fn fixture(name: &str) -> Vec<u8> {
    antics_tests::worlds::fixture(&format!("elevation/{name}"))
}

/// In metres, where two levels differ most, away from where `is_spared` holds for a column and a row.
fn largest_difference(one: &Level, other: &Level, is_spared: impl Fn(usize, usize) -> bool) -> f64 {
    let (one, other) = (one.map.terrain(), other.map.terrain());
    let pairs = one.samples().iter().zip(other.samples()).enumerate();
    let compared = pairs.filter(|(index, _)| !is_spared(index % one.columns(), index / one.columns()));
    f64::from(compared.map(|(_, (one, other))| one.abs_diff(*other)).max().unwrap()) / 65535.0 * 40.0
}
