//! Makes the shipped maps: `cargo remake maps`.
//!
//! Each is a kind of land, with a level table raised or sunk at every zone site.

mod land;
mod props;
mod recipes;

use std::error::Error;
use std::fmt::Write;
use std::path::Path;

use image::{ImageBuffer, Luma};
use land::{Land, SIZE_M, Table};
use recipes::{RECIPES, Recipe};

const SIDE: u32 = 129;

fn main() -> Result<(), Box<dyn Error>> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../assets/maps");
    for (seed, recipe) in (1..).zip(&RECIPES) {
        let metres = |index: u32| (f64::from(index) / f64::from(SIDE - 1) - 0.5) * SIZE_M;
        let heights: Vec<f64> = (0..SIDE * SIDE)
            .map(|index| recipe.height(seed, (metres(index % SIDE), -metres(index / SIDE))))
            .collect();
        let low = heights.iter().copied().fold(f64::MAX, f64::min);
        let rise = heights.iter().copied().fold(f64::MIN, f64::max) - low;
        // Twelve bits are finer than 2 cm and compress far better than sixteen.
        let samples =
            heights.iter().map(|height| ((height - low) / rise * 4095.0).round() as u16 * 16).collect();
        let image =
            ImageBuffer::<Luma<u16>, Vec<u16>>::from_raw(SIDE, SIDE, samples).ok_or("wrong sample count")?;
        image.save(folder.join(recipe.file).with_extension("png"))?;
        std::fs::write(folder.join(recipe.file).with_extension("toml"), describe(recipe, seed, rise)?)?;
    }
    Ok(())
}

fn describe(recipe: &Recipe, seed: u64, rise: f64) -> Result<String, std::fmt::Error> {
    let Recipe { file, name, theme, .. } = recipe;
    let props = match recipe.land {
        Land::Pit { scattered_props } => format!("scattered_props = {scattered_props}"),
        _ => format!("props = [\n    {},\n]", props::place(recipe, seed).join(",\n    ")),
    };
    let spawns: Vec<_> = recipe.spawns().map(|(x, z)| format!("[{x:.0}, {z:.0}]")).collect();
    let mut text = format!(
        "# Made by game/content/examples/make_maps.\nformat = 1\nname = \"{name}\"\nheightmap = \"{file}.png\"\n\
         size_m = {SIZE_M}\nheight_m = {rise:.1}\ntheme = \"{theme}\"\n{props}\nspawns = [{}]\n",
        spawns.join(", ")
    );
    for Table { kind, at: (x, z), .. } in recipe.tables.iter().filter(|table| !table.kind.is_empty()) {
        write!(text, "\n[[sites]]\nkind = \"{kind}\"\nat = [{x}, {z}]\n")?;
    }
    Ok(text)
}
