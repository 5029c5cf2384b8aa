//! What the view's meshes are drawn with, in the present place and at the present graphics level.

use bevy::light::NotShadowCaster;
use bevy::prelude::*;

use super::flat::{Finish, Flat, Shading};
use super::shape::{Shape, linear};
use crate::scenery::{Place, Scenery};

/// Where the haze begins, and where it hides all. The shaders have the beginning too.
const FOG_M: std::ops::Range<f32> = 50.0..1300.0;
/// On the pond, the ground is water up to here.
pub const WATER_M: f32 = 0.45;

#[derive(Resource, Default)]
pub struct Materials {
    /// At the low level, no pixel is lit or shadowed.
    pub is_low: bool,
    /// As in [`Shading`].
    pub(super) fog: Vec4,
    solid: Handle<Flat>,
    ground: Handle<Flat>,
    plant: Handle<Flat>,
    distant: Handle<Flat>,
    glass: Handle<Flat>,
    sky: Handle<Flat>,
}

pub type Surface = (Mesh3d, MeshMaterial3d<Flat>);
type Shadowless = (Surface, NotShadowCaster);

impl Materials {
    pub(super) fn new(assets: &mut Assets<Flat>, scenery: &Scenery, is_low: bool) -> Self {
        let palette = scenery.palette();
        let fog = linear(palette.horizon).extend(1.0 / (FOG_M.end - FOG_M.start));
        let outdoors = Shading { fog, ..Shading::under(palette) };
        let ground = match scenery.place {
            Place::Picnic => Shading { grain: 0.03, weave: 0.07, ..outdoors },
            Place::Pond => Shading { grain: 0.1, water_m: WATER_M, ..outdoors },
            _ => Shading { grain: 0.1, ..outdoors },
        };
        // Players are known by their colours, so even at dusk their light is nearly white.
        let whitened = |light: Vec3| light.lerp(Vec3::splat(light.max_element()), 0.6);
        let solid = Shading {
            sunlight: whitened(palette.sunlight) * 0.9,
            skylight: whitened(palette.skylight) * 0.9,
            bounce: whitened(palette.bounce) * 0.7,
            gloss: 1.0,
            ..outdoors
        };
        let near = if is_low { Finish::Plain } else { Finish::Fine };
        let mut add = |shading, finish| assets.add(Flat { shading, finish });
        Self {
            is_low,
            fog,
            solid: add(solid, near),
            ground: add(ground, near),
            plant: add(Shading { gloss: 0.35, ..outdoors }, near),
            distant: add(outdoors, Finish::Plain),
            glass: add(outdoors, Finish::Glass),
            sky: add(Shading::under(palette), Finish::Plain),
        }
    }

    /// For what moves.
    pub(super) fn solid(&self, meshes: &mut Assets<Mesh>, shape: Shape) -> Surface {
        surface(meshes, shape, &self.solid)
    }

    /// Its own shadows are painted on it.
    pub(super) fn ground(&self, meshes: &mut Assets<Mesh>, shape: Shape) -> Shadowless {
        (surface(meshes, shape, &self.ground), NotShadowCaster)
    }

    /// For what stands on the map.
    pub(super) fn plant(&self, meshes: &mut Assets<Mesh>, shape: Shape) -> Surface {
        surface(meshes, shape, &self.plant)
    }

    /// For what stands round it.
    pub(super) fn distant(&self, meshes: &mut Assets<Mesh>, shape: Shape) -> Shadowless {
        (surface(meshes, shape, &self.distant), NotShadowCaster)
    }

    pub(super) fn glass(&self, meshes: &mut Assets<Mesh>, shape: Shape) -> Surface {
        surface(meshes, shape, &self.glass)
    }

    /// Beyond the haze.
    pub(super) fn sky(&self, meshes: &mut Assets<Mesh>, shape: Shape) -> Shadowless {
        (surface(meshes, shape, &self.sky), NotShadowCaster)
    }
}

fn surface(meshes: &mut Assets<Mesh>, shape: Shape, material: &Handle<Flat>) -> Surface {
    (Mesh3d(meshes.add(shape.into_mesh())), MeshMaterial3d(material.clone()))
}
