//! The solid props of the open maps, placed clear of the pitch and the tables.

use antics_sim::Rng;

use crate::land::{CLEARING_M, FURROW_M, Land, Point, SIZE_M};
use crate::recipes::Recipe;

const COUNT: usize = 48;
const APART_M: f64 = 11.0;
const FROM_A_TABLE_M: f64 = 31.0;
/// Each with its radius and height.
const KINDS: [(&str, f64, f64); 4] =
    [("rock", 1.9, 3.8), ("mushroom", 0.8, 7.0), ("grass", 0.9, 8.0), ("flower", 0.4, 9.0)];

/// As entries of a map file.
pub fn place(recipe: &Recipe, seed: u64) -> Vec<String> {
    let mut rng = Rng(seed);
    let mut random = move || rng.signed_unit().to_num::<f64>();
    let (mut taken, mut entries) = (Vec::<Point>::new(), Vec::new());
    while entries.len() < COUNT {
        let [x, z] = [random(), random()].map(|share| (share * (SIZE_M / 2.0 - 9.0)).round());
        let x = if let Land::Furrows = recipe.land { (x / FURROW_M).round() * FURROW_M } else { x };
        let is_near = |other: Point, metres: f64| (x - other.0).hypot(z - other.1) < metres;
        let is_in_the_way = is_near((0.0, 0.0), CLEARING_M + 3.0)
            || recipe.tables.iter().any(|table| is_near(table.at, FROM_A_TABLE_M))
            || taken.iter().any(|&other| is_near(other, APART_M));
        if is_in_the_way {
            continue;
        }
        let kind = match recipe.land {
            // A row is all one crop.
            Land::Furrows => (x / FURROW_M).rem_euclid(4.0) as usize,
            // Only reeds grow in the water.
            Land::Shore if recipe.height(seed, (x, z)) < 0.1 => 2,
            _ => entries.len() % KINDS.len(),
        };
        let (kind, radius, height) = KINDS[kind];
        let scale = 1.0 + random() * 0.2;
        let (radius, height) = (radius * scale, height * scale);
        taken.push((x, z));
        entries.push(format!(
            "{{ kind = \"{kind}\", at = [{}, {}], radius_m = {radius:.1}, height_m = {height:.1} }}",
            x as i32, z as i32
        ));
    }
    entries
}
