//! Players' own characters, in the match and in a portrait.

mod figure;
mod mesh;
mod portrait;
mod seats;

use bevy::prelude::*;
pub use mesh::point_mesh;
pub use portrait::{Act, Portrait, Sitting, Viewing};
pub use seats::DrawnAvatars;

use super::level::ViewSystems;

pub fn plugin(app: &mut App) {
    let systems = (
        seats::cast,
        portrait::stage,
        seats::animate,
        portrait::animate,
        figure::move_joints,
        figure::choose_views,
        figure::reshape,
    );
    app.init_resource::<Portrait>().add_systems(Update, systems.chain().in_set(ViewSystems::Animate));
}
