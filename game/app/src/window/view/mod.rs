//! The 3D view. Nothing flows back from its entities.

mod avatars;
mod camera;
mod effects;
mod flat;
mod landscape;
mod level;
mod materials;
mod models;
mod shape;
mod zone;

pub use avatars::ShowGhosts;
use bevy::prelude::*;
pub use camera::player_camera;
pub use materials::Materials;

pub fn plugin(app: &mut App) {
    app.add_plugins((
        flat::plugin,
        level::plugin,
        camera::plugin,
        landscape::plugin,
        zone::plugin,
        avatars::plugin,
        effects::plugin,
    ));
}
