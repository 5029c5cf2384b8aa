//! The life of a level's entities. They are built again when the level or the graphics level changes.

use std::sync::Arc;

use antics_content::Level;
use bevy::light::NotShadowCaster;
use bevy::prelude::*;
use bevy::render::renderer::RenderAdapterInfo;

use super::flat::{Finish, Flat};
use super::materials::Materials;
use crate::scenery::Scenery;
use crate::window::frame::RenderFrame;
use crate::window::schedule::FrameSystems;
use crate::window::settings::{Graphics, Settings};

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
    /// Runs only in a frame that has a new [`LevelRoot`], [`LevelScenery`] and [`Materials`].
    Build,
    Animate,
}

pub fn plugin(app: &mut App) {
    let build = ViewSystems::Build.run_if(resource_changed::<LevelRoot>);
    app.init_resource::<Materials>()
        .add_observer(spare_glass_a_shadow)
        .configure_sets(Update, (build, ViewSystems::Animate).chain().in_set(FrameSystems::Present))
        .add_systems(Update, replace_stale_level.before(ViewSystems::Build).in_set(FrameSystems::Present));
}

fn replace_stale_level(
    mut commands: Commands,
    mut materials: ResMut<Materials>,
    mut assets: ResMut<Assets<Flat>>,
    mut built: Local<Option<Arc<Level>>>,
    root: Option<Res<LevelRoot>>,
    frame: Res<RenderFrame>,
    settings: Res<Settings>,
    adapter: Option<Res<RenderAdapterInfo>>,
) {
    let is_low = match settings.graphics {
        Graphics::Auto => adapter.is_some_and(|adapter| is_software(&adapter)),
        level => level == Graphics::Low,
    };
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
    let scenery = Scenery::of(&frame.level);
    *materials = Materials::new(&mut assets, &scenery, is_low);
    commands.insert_resource(LevelScenery(scenery));
}

fn spare_glass_a_shadow(
    added: On<Add, MeshMaterial3d<Flat>>,
    mut commands: Commands,
    surfaces: Query<&MeshMaterial3d<Flat>>,
    assets: Res<Assets<Flat>>,
) {
    let material = surfaces.get(added.entity).ok().and_then(|surface| assets.get(surface));
    if material.is_some_and(|material| material.finish == Finish::Glass) {
        commands.entity(added.entity).try_insert(NotShadowCaster);
    }
}

fn is_software(adapter: &RenderAdapterInfo) -> bool {
    let description = format!("{} {:?}", adapter.name, adapter.device_type).to_lowercase();
    ["llvmpipe", "swiftshader", "basic render", " cpu"].iter().any(|mark| description.contains(mark))
}
