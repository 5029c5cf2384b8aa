//! The 3D view. Entities exist only here, and nothing flows back from them.

mod avatars;
mod camera;
mod effects;
mod flat;
mod landscape;
mod models;
mod shape;
mod zone;

use antics_sim::SEATS;
use bevy::prelude::*;
use bevy::render::renderer::RenderAdapterInfo;
use flat::Flat;
use shape::Shape;

use super::Phase;
use super::scene::{Scene, observe};
use super::settings::{Graphics, Settings};
use crate::relief::{Palette, rgb};

/// Okabe and Ito's eight, which stay apart under the common kinds of colour blindness. Their black
/// is white here, to show on dark panels.
pub const SEAT_COLOURS: [Vec3; SEATS] = [
    rgb(0xd55e00),
    rgb(0x56b4e9),
    rgb(0xf0e442),
    rgb(0xcc79a7),
    rgb(0x0072b2),
    rgb(0xf4f4f4),
    rgb(0x009e73),
    rgb(0xe69f00),
];

/// Where the fog begins, and where it hides all. `flat.wgsl` has the beginning too.
const FOG_M: std::ops::Range<f32> = 50.0..520.0;

/// Marks what is built again when the level or the graphics level changes.
#[derive(Component)]
struct Scenery;

/// Makes meshes for the present graphics level.
#[derive(Resource, Default)]
pub struct Studio {
    /// At the low level, light is painted into the meshes and no pixel is lit or shadowed.
    pub is_low: bool,
    solid: Handle<Flat>,
    /// Unlit and see-through.
    glass: Handle<Flat>,
    /// Unlit and beyond the fog.
    sky: Handle<Flat>,
}

type Surface = (Mesh3d, MeshMaterial3d<Flat>);

impl Studio {
    fn solid(&self, meshes: &mut Assets<Mesh>, shape: Shape) -> Surface {
        (Mesh3d(meshes.add(shape.into_mesh(self.is_low))), MeshMaterial3d(self.solid.clone()))
    }

    fn glass(&self, meshes: &mut Assets<Mesh>, shape: Shape) -> Surface {
        (Mesh3d(meshes.add(shape.into_mesh(false))), MeshMaterial3d(self.glass.clone()))
    }
}

pub fn plugin(app: &mut App) {
    let build = (camera::set_the_light, landscape::build, zone::build, avatars::build, effects::build)
        .run_if(resource_changed::<Studio>);
    app.add_plugins(flat::plugin)
        .init_resource::<Studio>()
        .init_resource::<camera::Rig>()
        .init_resource::<effects::Sparks>()
        .init_resource::<ShowGhosts>()
        .add_systems(Startup, camera::spawn)
        .add_systems(Update, camera::follow.in_set(Phase::Observe).after(observe))
        .add_systems(
            Update,
            (
                strike_stale_scenery,
                build,
                (
                    landscape::mesh_chunks,
                    landscape::drift,
                    zone::show,
                    avatars::pose,
                    effects::emit,
                    effects::fly,
                ),
                light_solids,
            )
                .chain()
                .in_set(Phase::Draw),
        );
}

/// Whether each body's unsmoothed pose is drawn too.
#[derive(Resource, Default)]
pub struct ShowGhosts(pub bool);

fn strike_stale_scenery(
    mut commands: Commands,
    mut studio: ResMut<Studio>,
    mut materials: ResMut<Assets<Flat>>,
    mut built: Local<Option<(std::sync::Arc<antics_content::Level>, bool)>>,
    scenery: Query<Entity, With<Scenery>>,
    (scene, settings, adapter): (Res<Scene>, Res<Settings>, Option<Res<RenderAdapterInfo>>),
) {
    let is_low = match settings.graphics {
        Graphics::Auto => adapter.is_some_and(|adapter| is_software(&adapter)),
        level => level == Graphics::Low,
    };
    let is_same =
        |level: &std::sync::Arc<_>| std::sync::Arc::ptr_eq(level, &scene.level) || *level == scene.level;
    let is_current = built.as_ref().is_some_and(|(level, was_low)| *was_low == is_low && is_same(level));
    *built = Some((scene.level.clone(), is_low));
    if is_current {
        return;
    }
    scenery.iter().for_each(|entity| commands.entity(entity).despawn());
    let haze = Color::Srgba(Srgba::from_vec3(Palette::of(scene.level.theme).horizon)).to_linear().to_vec3();
    *studio = Studio {
        is_low,
        solid: materials.add(Flat { fog: haze.extend(1.0 / (FOG_M.end - FOG_M.start)), ..default() }),
        glass: materials.add(Flat { is_see_through: true, is_two_sided: true, ..default() }),
        sky: materials.add(Flat { is_two_sided: true, ..default() }),
    };
}

/// At the high level, solid things are lit and shadowed by the standard material instead.
fn light_solids(
    mut commands: Commands,
    mut materials: ResMut<Assets<StandardMaterial>>,
    mut lit: Local<Option<Handle<StandardMaterial>>>,
    added: Query<(Entity, &MeshMaterial3d<Flat>), Added<MeshMaterial3d<Flat>>>,
    studio: Res<Studio>,
) {
    for (entity, _) in added.iter().filter(|(_, material)| !studio.is_low && material.0 == studio.solid) {
        let matte =
            || materials.add(StandardMaterial { perceptual_roughness: 1.0, reflectance: 0.1, ..default() });
        commands
            .entity(entity)
            .remove::<MeshMaterial3d<Flat>>()
            .insert(MeshMaterial3d(lit.get_or_insert_with(matte).clone()));
    }
}

fn is_software(adapter: &RenderAdapterInfo) -> bool {
    let description = format!("{} {:?}", adapter.name, adapter.device_type).to_lowercase();
    ["llvmpipe", "swiftshader", "basic render", " cpu"].iter().any(|mark| description.contains(mark))
}

fn transform_of(pose: antics_feel::Pose) -> Transform {
    Transform::from_translation(pose.position).with_rotation(pose.rotation)
}

fn shown(is_shown: bool) -> Visibility {
    if is_shown { Visibility::Inherited } else { Visibility::Hidden }
}
