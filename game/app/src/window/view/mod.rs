//! The 3D view. Nothing flows back from its entities.

mod avatar;
mod bodies;
mod bursts;
mod camera;
mod dressing;
mod effects;
mod flat;
mod ground;
mod lab;
mod landmarks;
mod landscape;
mod layers;
mod level;
mod light;
mod materials;
mod models;
mod particles;
mod shape;
mod shots;
mod sky;
mod toys;
mod viewports;
mod weather;

pub use avatar::{Act, DrawnAvatars, Portrait, Sitting, Viewing};
use bevy::prelude::*;
pub use bodies::ShowGhosts;
pub use lab::Ghost;
pub use materials::Materials;
pub use shots::Uncovered;
pub use viewports::WindowCamera;

pub fn plugin(app: &mut App) {
    app.add_plugins((
        flat::plugin,
        level::plugin,
        camera::plugin,
        viewports::plugin,
        light::plugin,
        landscape::plugin,
        landmarks::plugin,
        toys::plugin,
        bodies::plugin,
        lab::plugin,
        avatar::plugin,
        particles::plugin,
        effects::plugin,
        weather::plugin,
    ));
}
