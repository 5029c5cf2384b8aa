//! A material of vertex colours and fog, and nothing else. On a software renderer it is several
//! times faster than the standard one, even unlit.

use bevy::asset::uuid_handle;
use bevy::mesh::MeshVertexBufferLayoutRef;
use bevy::pbr::{MaterialPipeline, MaterialPipelineKey};
use bevy::prelude::*;
use bevy::render::render_resource::{AsBindGroup, RenderPipelineDescriptor, SpecializedMeshPipelineError};
use bevy::shader::ShaderRef;

const SHADER: Handle<Shader> = uuid_handle!("6f0c8f0e-3b0c-4f55-9a53-1d0a9a3c7e21");

#[derive(Asset, TypePath, AsBindGroup, Clone, Default)]
#[bind_group_data(Sides)]
pub struct Flat {
    /// Its linear colour, and its density per metre.
    #[uniform(0)]
    pub fog: Vec4,
    pub is_see_through: bool,
    pub is_two_sided: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Sides(bool);

impl From<&Flat> for Sides {
    fn from(material: &Flat) -> Self {
        Self(material.is_two_sided)
    }
}

impl Material for Flat {
    fn fragment_shader() -> ShaderRef {
        SHADER.into()
    }

    fn alpha_mode(&self) -> AlphaMode {
        if self.is_see_through { AlphaMode::Blend } else { AlphaMode::Opaque }
    }

    fn enable_prepass() -> bool {
        false
    }

    fn enable_shadows() -> bool {
        false
    }

    fn specialize(
        _: &MaterialPipeline,
        descriptor: &mut RenderPipelineDescriptor,
        _: &MeshVertexBufferLayoutRef,
        key: MaterialPipelineKey<Self>,
    ) -> Result<(), SpecializedMeshPipelineError> {
        descriptor.primitive.cull_mode.take_if(|_| key.bind_group_data.0);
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
