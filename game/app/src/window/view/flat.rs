//! The material of everything but avatars: vertex colours, lit by the sun and the sky.

use bevy::asset::uuid_handle;
use bevy::mesh::MeshVertexBufferLayoutRef;
use bevy::pbr::{MaterialPipeline, MaterialPipelineKey};
use bevy::prelude::*;
use bevy::render::render_resource::{
    AsBindGroup, RenderPipelineDescriptor, ShaderType, SpecializedMeshPipelineError,
};
use bevy::shader::ShaderRef;

use crate::scenery::Palette;

const SHADER: Handle<Shader> = uuid_handle!("6f0c8f0e-3b0c-4f55-9a53-1d0a9a3c7e21");

/// A mesh's `MeshTag`, up to this, whitens it.
pub const FULL_FLASH: f32 = 255.0;

#[derive(Asset, TypePath, AsBindGroup, Clone)]
#[bind_group_data(Finish)]
pub struct Flat {
    #[uniform(0)]
    pub shading: Shading,
    pub finish: Finish,
}

/// Colours are linear. The light is as in [`Palette`].
#[derive(Clone, Copy, ShaderType)]
pub struct Shading {
    /// Its colour, and its density per metre.
    pub fog: Vec4,
    pub sun: Vec3,
    /// How speckled a fine surface is.
    pub grain: f32,
    pub sunlight: Vec3,
    /// How much it shows threads.
    pub weave: f32,
    pub skylight: Vec3,
    /// How much it shines.
    pub gloss: f32,
    pub bounce: Vec3,
    /// What is lower than this is water.
    pub water_m: f32,
}

impl Shading {
    /// Matte, dry and in clear air.
    pub fn under(Palette { sun, sunlight, skylight, bounce, .. }: Palette) -> Self {
        let fog = Vec4::ZERO;
        Self { fog, sun, grain: 0.0, sunlight, weave: 0.0, skylight, gloss: 0.0, bounce, water_m: f32::MIN }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Finish {
    /// Lit at its corners, so that a pixel costs next to nothing. A colour's alpha is its share of the sunshine.
    Plain,
    /// Likewise, but lit at every pixel, with shadows and texture.
    Fine,
    /// Unlit, see-through and two-sided.
    Glass,
}

impl From<&Flat> for Finish {
    fn from(material: &Flat) -> Self {
        material.finish
    }
}

impl Material for Flat {
    fn vertex_shader() -> ShaderRef {
        SHADER.into()
    }

    fn fragment_shader() -> ShaderRef {
        SHADER.into()
    }

    fn alpha_mode(&self) -> AlphaMode {
        if self.finish == Finish::Glass { AlphaMode::Blend } else { AlphaMode::Opaque }
    }

    fn enable_prepass() -> bool {
        false
    }

    fn specialize(
        _: &MaterialPipeline,
        descriptor: &mut RenderPipelineDescriptor,
        _: &MeshVertexBufferLayoutRef,
        key: MaterialPipelineKey<Self>,
    ) -> Result<(), SpecializedMeshPipelineError> {
        let flag = match key.bind_group_data {
            Finish::Plain => return Ok(()),
            Finish::Fine => "IS_FINE",
            Finish::Glass => {
                descriptor.primitive.cull_mode = None;
                "IS_GLASS"
            }
        };
        descriptor.vertex.shader_defs.push(flag.into());
        if let Some(fragment) = &mut descriptor.fragment {
            fragment.shader_defs.push(flag.into());
        }
        Ok(())
    }
}

pub fn plugin(app: &mut App) {
    let shader = Shader::from_wgsl(include_str!("flat.wgsl"), "flat.wgsl");
    app.world_mut()
        .resource_mut::<Assets<Shader>>()
        .insert(&SHADER, shader)
        .expect("a UUID handle is always free to fill");
    app.add_plugins(MaterialPlugin::<Flat>::default());
}
