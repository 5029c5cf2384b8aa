//! The sun's shadows, and the colour behind the sky.

use bevy::light::CascadeShadowConfigBuilder;
use bevy::prelude::*;

use super::layers;
use super::level::{LevelRoot, LevelScenery, ViewSystems};
use super::materials::Materials;

pub fn plugin(app: &mut App) {
    app.add_systems(Update, set_the_light.in_set(ViewSystems::Build));
}

/// The materials have the light's colours. Bevy's sun is there only for its shadow map.
fn set_the_light(
    mut commands: Commands,
    root: Res<LevelRoot>,
    scenery: Res<LevelScenery>,
    materials: Res<Materials>,
) {
    let palette = scenery.palette();
    commands.insert_resource(ClearColor(Srgba::from_vec3(palette.horizon).into()));
    if !materials.is_low {
        commands.spawn((
            root.scope(),
            layers::of_the_match(),
            DirectionalLight { shadow_maps_enabled: true, ..default() },
            // WebGL2 has one cascade, so native has one too.
            CascadeShadowConfigBuilder { num_cascades: 1, maximum_distance: 70.0, ..default() }.build(),
            Transform::default().looking_to(-palette.sun, Vec3::Y),
        ));
    }
}
