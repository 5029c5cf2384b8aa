//! The life of a level's entities. They are built again when the level or the graphics level changes.

use std::sync::Arc;

use antics_content::Level;
use bevy::prelude::*;

use super::level_meshes::LevelMeshes;
use super::materials::Materials;
use crate::scenery::Scenery;
use crate::window::frame::RenderFrame;
use crate::window::quality::Quality;
use crate::window::schedule::FrameSystems;

/// The parent of all that belongs to the level.
#[derive(Resource, Clone, Copy)]
pub struct LevelRoot(Entity);

impl LevelRoot {
    /// Makes an entity go when the level does.
    pub fn scope(self) -> ChildOf {
        ChildOf(self.0)
    }
}

#[derive(Resource, Deref)]
pub struct LevelScenery(Scenery);

#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub enum ViewSystems {
    /// Runs only in a frame that has a new [`LevelRoot`], [`LevelScenery`], [`LevelMeshes`] and [`Materials`].
    Build,
    Animate,
}

pub fn plugin(app: &mut App) {
    let build = ViewSystems::Build.run_if(resource_changed::<LevelRoot>);
    app.init_resource::<Materials>()
        .configure_sets(Update, (build, ViewSystems::Animate).chain().in_set(FrameSystems::Present))
        .add_systems(Update, replace_stale_level.before(ViewSystems::Build).in_set(FrameSystems::Present));
}

fn replace_stale_level(
    mut commands: Commands,
    mut materials: ResMut<Materials>,
    mut built: Local<Option<Arc<Level>>>,
    root: Option<Res<LevelRoot>>,
    mut meshes: Option<ResMut<LevelMeshes>>,
    frame: Res<RenderFrame>,
    quality: Res<Quality>,
) {
    let is_low = quality.is_low;
    let last_level = built.replace(frame.level.clone());
    let is_same_level =
        last_level.is_some_and(|last| Arc::ptr_eq(&last, &frame.level) || last == frame.level);
    if is_same_level && materials.is_low == is_low {
        return;
    }
    if let Some(root) = root {
        commands.entity(root.0).despawn();
    }
    let root = commands.spawn((Transform::default(), Visibility::default())).id();
    commands.insert_resource(LevelRoot(root));
    let meshes = LevelMeshes::after(meshes.as_deref_mut(), &frame.field, is_low);
    *materials = Materials::new(&meshes.scenery, is_low);
    commands.insert_resource(LevelScenery(meshes.scenery.clone()));
    commands.insert_resource(meshes);
}
