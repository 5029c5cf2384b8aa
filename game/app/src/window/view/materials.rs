//! What the view's meshes are drawn with, in the present place and at the present graphics level.

use bevy::prelude::*;

use super::render::{Finish, Flat, NotShadowCaster, Shading};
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
    solid: Flat,
    ground: Flat,
    plant: Flat,
    distant: Flat,
    glass: Flat,
    sky: Flat,
}

pub type Surface = (Mesh3d, Flat);
type Shadowless = (Surface, NotShadowCaster);

impl Materials {
    pub(super) fn new(scenery: &Scenery, is_low: bool) -> Self {
        let palette = scenery.palette();
        let fog = linear(palette.horizon).extend(1.0 / (FOG_M.end - FOG_M.start));
        let outdoors = Shading { fog, ..Shading::under(palette) };
        let (ground, ground_finish) = match scenery.place {
            Place::Picnic => (Shading { grain: 0.03, weave: 0.07, ..outdoors }, Finish::Cloth),
            Place::Pond => (Shading { grain: 0.1, water_m: WATER_M, ..outdoors }, Finish::Shore),
            _ => (Shading { grain: 0.1, ..outdoors }, Finish::Soil),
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
        let flat = |shading, finish: Finish| Flat {
            shading,
            finish: if is_low && finish.is_fine() { Finish::Plain } else { finish },
        };
        Self {
            is_low,
            fog,
            solid: flat(solid, Finish::Glossy),
            ground: flat(ground, ground_finish),
            plant: flat(Shading { gloss: 0.35, ..outdoors }, Finish::Glossy),
            distant: flat(outdoors, Finish::Plain),
            glass: flat(outdoors, Finish::Glass),
            sky: flat(Shading::under(palette), Finish::Plain),
        }
    }

    /// For what moves.
    pub(super) fn solid(&self, meshes: &mut Assets<Mesh>, shape: Shape) -> Surface {
        surface(meshes, shape, &self.solid)
    }

    /// What takes the place of the last level's [`Materials::solid`] or [`Materials::glass`].
    pub(super) fn renewed(&self, old: Flat) -> Flat {
        if old.finish == Finish::Glass { self.glass } else { self.solid }
    }

    /// Its own shadows are painted on it.
    pub(super) fn ground(&self, mesh: Handle<Mesh>) -> Shadowless {
        ((Mesh3d(mesh), self.ground), NotShadowCaster)
    }

    /// For what stands on the map.
    pub(super) fn plant(&self, mesh: Handle<Mesh>) -> Surface {
        (Mesh3d(mesh), self.plant)
    }

    /// For what stands round it.
    pub(super) fn distant(&self, mesh: Handle<Mesh>) -> Shadowless {
        ((Mesh3d(mesh), self.distant), NotShadowCaster)
    }

    pub(super) fn glass(&self, meshes: &mut Assets<Mesh>, shape: Shape) -> Surface {
        surface(meshes, shape, &self.glass)
    }

    /// Beyond the haze.
    pub(super) fn sky(&self, mesh: Handle<Mesh>) -> Shadowless {
        ((Mesh3d(mesh), self.sky), NotShadowCaster)
    }
}

fn surface(meshes: &mut Assets<Mesh>, shape: Shape, material: &Flat) -> Surface {
    (Mesh3d(meshes.add(shape.into_mesh())), *material)
}
