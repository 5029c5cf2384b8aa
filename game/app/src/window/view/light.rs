//! The sun's shadows, and what else the graphics level decides for the camera.

use bevy::light::CascadeShadowConfigBuilder;
use bevy::prelude::*;

use super::camera::Rig;
use super::level::{LevelRoot, LevelScenery, ViewSystems};
use super::materials::Materials;

pub fn plugin(app: &mut App) {
    app.add_systems(Update, set_the_light.in_set(ViewSystems::Build));
}

/// The materials have the light's colours. Bevy's sun is there only for its shadow map.
fn set_the_light(
    mut commands: Commands,
    cameras: Query<Entity, With<Rig>>,
    root: Res<LevelRoot>,
    scenery: Res<LevelScenery>,
    materials: Res<Materials>,
) {
    let palette = scenery.palette();
    for camera in cameras {
        commands.entity(camera).insert(if materials.is_low { Msaa::Off } else { Msaa::Sample4 });
    }
    commands.insert_resource(ClearColor(Srgba::from_vec3(palette.horizon).into()));
    if !materials.is_low {
        commands.spawn((
            root.scope(),
            DirectionalLight { shadow_maps_enabled: true, ..default() },
            // WebGL2 has one cascade, so native has one too.
            CascadeShadowConfigBuilder { num_cascades: 1, maximum_distance: 70.0, ..default() }.build(),
            Transform::default().looking_to(-palette.sun, Vec3::Y),
        ));
    }
}
