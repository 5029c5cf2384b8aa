//! What the view's meshes are drawn with, at the present graphics level.

use antics_content::Theme;
use bevy::prelude::*;

use super::flat::Flat;
use super::shape::Shape;
use crate::relief::Palette;

/// Where the fog begins, and where it hides all. `flat.wgsl` has the beginning too.
pub const FOG_M: std::ops::Range<f32> = 50.0..520.0;

#[derive(Resource, Default)]
pub struct Materials {
    /// At the low level, light is painted into the meshes and no pixel is lit or shadowed.
    pub is_low: bool,
    /// As in [`Flat`].
    pub(super) fog: Vec4,
    solid: Handle<Flat>,
    /// Unlit and see-through.
    glass: Handle<Flat>,
    /// Unlit and beyond the fog.
    sky: Handle<Flat>,
}

pub type Surface = (Mesh3d, MeshMaterial3d<Flat>);

impl Materials {
    pub(super) fn new(assets: &mut Assets<Flat>, theme: Theme, is_low: bool) -> Self {
        let fog = linear(Palette::of(theme).horizon).extend(1.0 / (FOG_M.end - FOG_M.start));
        Self {
            is_low,
            fog,
            solid: assets.add(Flat { fog, ..default() }),
            glass: assets.add(Flat { is_see_through: true, is_two_sided: true, ..default() }),
            sky: assets.add(Flat { is_two_sided: true, ..default() }),
        }
    }

    pub(super) fn solid(&self, meshes: &mut Assets<Mesh>, shape: Shape) -> Surface {
        (Mesh3d(meshes.add(shape.into_mesh(self.is_low))), MeshMaterial3d(self.solid.clone()))
    }

    pub(super) fn glass(&self, meshes: &mut Assets<Mesh>, shape: Shape) -> Surface {
        (Mesh3d(meshes.add(shape.into_mesh(false))), MeshMaterial3d(self.glass.clone()))
    }

    pub(super) fn sky(&self, meshes: &mut Assets<Mesh>, shape: Shape) -> Surface {
        (Mesh3d(meshes.add(shape.into_mesh(false))), MeshMaterial3d(self.sky.clone()))
    }
}

pub(super) fn linear(srgb: Vec3) -> Vec3 {
    Color::Srgba(Srgba::from_vec3(srgb)).to_linear().to_vec3()
}

/// At the high level, solid things are lit and shadowed by the standard material instead.
pub(super) fn light_solids(
    mut commands: Commands,
    mut assets: ResMut<Assets<StandardMaterial>>,
    mut lit: Local<Option<Handle<StandardMaterial>>>,
    added: Query<(Entity, &MeshMaterial3d<Flat>), Added<MeshMaterial3d<Flat>>>,
    materials: Res<Materials>,
) {
    if materials.is_low {
        return;
    }
    for (entity, _) in added.iter().filter(|(_, material)| material.0 == materials.solid) {
        let matte =
            || assets.add(StandardMaterial { perceptual_roughness: 1.0, reflectance: 0.1, ..default() });
        commands
            .entity(entity)
            .remove::<MeshMaterial3d<Flat>>()
            .insert(MeshMaterial3d(lit.get_or_insert_with(matte).clone()));
    }
}
