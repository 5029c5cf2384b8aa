//! The 3D view. Nothing flows back from its entities.

mod avatar;
mod bodies;
mod bursts;
mod camera;
mod dressing;
mod effects;
mod ground;
mod lab;
mod landmarks;
mod landscape;
mod layers;
mod level;
mod level_meshes;
mod materials;
mod models;
mod particles;
mod render;
mod shape;
mod shots;
mod sky;
mod toys;
mod viewports;
mod warm_up;
mod weather;

pub use avatar::{Act, DrawnAvatars, Portrait, Sitting, Viewing};
use bevy::prelude::*;
pub use bodies::ShowGhosts;
pub use lab::Ghost;
pub use materials::Materials;
pub use render::{PipelineCount, Scene};
pub use shots::Uncovered;
pub use viewports::WindowCamera;
pub use warm_up::WarmUp;

pub fn plugin(app: &mut App) {
    app.add_plugins((
        render::plugin,
        level::plugin,
        camera::plugin,
        viewports::plugin,
        warm_up::plugin,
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
