//! The 3D view. Nothing flows back from its entities.

mod avatar;
mod bodies;
mod camera;
mod effects;
mod flat;
mod landmarks;
mod landscape;
mod level;
mod materials;
mod models;
mod shape;
mod toys;

pub use avatar::{Act, DrawnAvatars, Portrait, Sitting, Viewing};
use bevy::prelude::*;
pub use bodies::ShowGhosts;
pub use camera::player_camera;
pub use materials::Materials;

pub fn plugin(app: &mut App) {
    app.add_plugins((
        flat::plugin,
        level::plugin,
        camera::plugin,
        landscape::plugin,
        landmarks::plugin,
        toys::plugin,
        bodies::plugin,
        avatar::plugin,
        effects::plugin,
    ));
}
