//! Makes the shipped maps: `cargo remake maps`.
//!
//! Each is rolling noise, with a level table raised or sunk at every zone site, ramps up to the
//! plateaus, and a rim that is too steep for any form.

use std::error::Error;
use std::fmt::Write;
use std::path::Path;

use antics_sim::Rng;
use image::{ImageBuffer, Luma};

const SIDE: u32 = 129;
const SIZE_M: f64 = 220.0;
const TABLE_RADIUS_M: f64 = 11.0;
const RIM_WIDTH_M: f64 = 10.0;
const RIM_GRADIENT: f64 = 2.4;
/// Above this the rim flattens out, or each corner would be a spike.
const RIM_SHOULDER_M: f64 = 27.0;

type Point = (f64, f64);

struct Recipe {
    file: &'static str,
    name: &'static str,
    theme: &'static str,
    /// The height and wavelength of the rolling ground.
    waves_m: (f64, f64),
    props: u32,
    spawn_ring_m: f64,
    /// Each is cut into the ones before it, so peaks come last.
    tables: &'static [Table],
}

struct Table {
    /// A kind of site, or "" for scenery.
    kind: &'static str,
    at: Point,
    height_m: f64,
    flank_deg: f64,
    /// Compass bearings along which a car can drive up.
    ramps_deg: &'static [f64],
}

const fn table(
    kind: &'static str,
    at: Point,
    height_m: f64,
    flank_deg: f64,
    ramps_deg: &'static [f64],
) -> Table {
    Table { kind, at, height_m, flank_deg, ramps_deg }
}

const RECIPES: [Recipe; 3] = [
    // Open and rolling: cars go nearly everywhere.
    Recipe {
        file: "meadow",
        name: "Clover Meadow",
        theme: "meadow",
        waves_m: (4.5, 42.0),
        props: 120,
        spawn_ring_m: 24.0,
        tables: &[
            table("valley", (0.0, -58.0), -3.0, 11.0, &[]),
            table("valley", (-4.0, 62.0), -3.0, 11.0, &[]),
            table("plateau", (58.0, -36.0), 7.0, 20.0, &[]),
            table("plateau", (-58.0, 40.0), 7.0, 20.0, &[]),
            table("peak", (56.0, 44.0), 15.0, 38.0, &[]),
            table("peak", (-56.0, -44.0), 14.0, 38.0, &[]),
        ],
    },
    // Sheer mesas with a few ramps: a shove over the edge costs a long way round.
    Recipe {
        file: "sandpit",
        name: "The Sandpit",
        theme: "desert",
        waves_m: (2.2, 26.0),
        props: 80,
        spawn_ring_m: 22.0,
        tables: &[
            table("valley", (0.0, 0.0), -3.5, 16.0, &[]),
            table("valley", (66.0, -62.0), -2.5, 14.0, &[]),
            table("plateau", (-58.0, 6.0), 8.0, 64.0, &[20.0, 160.0]),
            table("plateau", (58.0, 10.0), 8.0, 64.0, &[340.0, 205.0]),
            table("peak", (0.0, 64.0), 15.0, 41.0, &[]),
            table("peak", (-12.0, -64.0), 14.0, 41.0, &[]),
            table("", (-70.0, 72.0), 12.0, 66.0, &[]),
            table("", (72.0, 74.0), 10.0, 66.0, &[]),
            table("", (-74.0, -70.0), 9.0, 66.0, &[]),
        ],
    },
    // One great hill in the middle, which every trip crosses or skirts.
    Recipe {
        file: "molehill",
        name: "Molehill",
        theme: "autumn",
        waves_m: (3.2, 30.0),
        props: 130,
        spawn_ring_m: 53.0,
        tables: &[
            table("valley", (-58.0, -56.0), -4.0, 14.0, &[]),
            table("valley", (58.0, 56.0), -4.0, 14.0, &[]),
            table("plateau", (62.0, -60.0), 7.0, 48.0, &[270.0, 0.0]),
            table("plateau", (-62.0, 60.0), 7.0, 48.0, &[90.0, 180.0]),
            table("peak", (0.0, 0.0), 23.0, 38.0, &[]),
        ],
    },
];

fn main() -> Result<(), Box<dyn Error>> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../assets/maps");
    for (seed, recipe) in (1..).zip(&RECIPES) {
        let metres = |index: u32| (f64::from(index) / f64::from(SIDE - 1) - 0.5) * SIZE_M;
        let heights: Vec<f64> = (0..SIDE * SIDE)
            .map(|index| height(recipe, seed, (metres(index % SIDE), -metres(index / SIDE))))
            .collect();
        let low = heights.iter().copied().fold(f64::MAX, f64::min);
        let rise = heights.iter().copied().fold(f64::MIN, f64::max) - low;
        // Twelve bits are finer than 2 cm and compress far better than sixteen.
        let samples =
            heights.iter().map(|height| ((height - low) / rise * 4095.0).round() as u16 * 16).collect();
        let image =
            ImageBuffer::<Luma<u16>, Vec<u16>>::from_raw(SIDE, SIDE, samples).ok_or("wrong sample count")?;
        image.save(folder.join(recipe.file).with_extension("png"))?;
        std::fs::write(folder.join(recipe.file).with_extension("toml"), describe(recipe, rise)?)?;
    }
    Ok(())
}

fn height(recipe: &Recipe, seed: u64, (x, z): Point) -> f64 {
    let (amplitude, wavelength) = recipe.waves_m;
    let waves = |wavelength: f64| noise(seed, (x / wavelength, z / wavelength));
    let mut ground = amplitude * (waves(wavelength) + 0.25 * waves(wavelength / 2.7));
    for spawn in spawns(recipe) {
        ground *= 0.4 + 0.6 * smoothstep((x - spawn.0).hypot(z - spawn.1) / 16.0);
    }
    for table in recipe.tables {
        let (east, north) = (x - table.at.0, z - table.at.1);
        let beyond = (east.hypot(north) - TABLE_RADIUS_M - 1.5 * (1.0 + waves(11.0))).max(0.0);
        let mut drop = beyond * table.flank_deg.to_radians().tan();
        for bearing in table.ramps_deg {
            let (sin, cos) = bearing.to_radians().sin_cos();
            let (along, across) = (east * sin + north * cos, (east * cos - north * sin).abs());
            if along > 0.0 {
                drop = drop.min((along - TABLE_RADIUS_M).max(0.0) * 0.3 + (across - 5.5).max(0.0) * 1.6);
            }
        }
        let gap = table.height_m - ground;
        ground = table.height_m - gap.signum() * drop.min(gap.abs());
    }
    // The two rims add up in the corners, where either alone would leave a climbable crease.
    let rim = |across: f64, along: f64| {
        let width = RIM_WIDTH_M + 1.5 * (1.0 + noise(seed + 9, (along / 17.0, across.signum() * 5.0)));
        (across.abs() - (SIZE_M / 2.0 - width)).max(0.0) * RIM_GRADIENT
    };
    let rise = rim(x, z) + rim(z, x);
    ground + rise - (rise - RIM_SHOULDER_M).max(0.0) * 0.8
}

/// Smooth value noise in −1..1.
fn noise(seed: u64, (x, z): Point) -> f64 {
    let corner = |east: f64, north: f64| {
        let cell = ((x.floor() + east) as i64 * 7919 + (z.floor() + north) as i64) as u64;
        Rng(cell.wrapping_mul(0x2545_f491) ^ seed << 48).signed_unit().to_num::<f64>()
    };
    let mix = |from: f64, to: f64, share: f64| from + (to - from) * smoothstep(share);
    let (east, north) = (x - x.floor(), z - z.floor());
    mix(mix(corner(0.0, 0.0), corner(1.0, 0.0), east), mix(corner(0.0, 1.0), corner(1.0, 1.0), east), north)
}

fn smoothstep(share: f64) -> f64 {
    let share = share.clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}

fn spawns(recipe: &Recipe) -> impl Iterator<Item = Point> {
    (0..8).map(|seat| {
        let (sin, cos) = (f64::from(seat) * 45.0 + 22.5).to_radians().sin_cos();
        (sin * recipe.spawn_ring_m, cos * recipe.spawn_ring_m)
    })
}

fn describe(recipe: &Recipe, rise: f64) -> Result<String, std::fmt::Error> {
    let Recipe { file, name, theme, props, .. } = recipe;
    let spawns: Vec<_> = spawns(recipe).map(|(x, z)| format!("[{x:.0}, {z:.0}]")).collect();
    let mut text = format!(
        "# Made by game/content/examples/make_maps.rs.\nformat = 1\nname = \"{name}\"\nheightmap = \"{file}.png\"\n\
         size_m = {SIZE_M}\nheight_m = {rise:.1}\ntheme = \"{theme}\"\nscattered_props = {props}\nspawns = [{}]\n",
        spawns.join(", ")
    );
    for Table { kind, at: (x, z), .. } in recipe.tables.iter().filter(|table| !table.kind.is_empty()) {
        write!(text, "\n[[sites]]\nkind = \"{kind}\"\nat = [{x}, {z}]\n")?;
    }
    Ok(text)
}
