//! The shaders, and a pipeline for each way in which they are used.

use antics_avatar::model::Pass as ToonPass;
use bevy::asset::uuid_handle;
use bevy::mesh::VertexBufferLayout;
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use bevy::render::MainWorld;
use bevy::render::render_resource::binding_types::{
    sampler, texture_2d, texture_depth_2d, uniform_buffer, uniform_buffer_sized,
};
use bevy::render::render_resource::*;
use bevy::render::renderer::RenderDevice;
use bevy::render::view::ViewTarget;
use bevy_egui::render::{EguiCameraView, EguiPipeline, EguiPipelineKey};

use super::flat::{self, Finish};
use super::plan::{MAX_JOINTS, Material, Picture, Plan, ViewUniform};
use super::toon;

pub const DEPTH_FORMAT: TextureFormat = TextureFormat::Depth32Float;
pub const SHADOW_FORMAT: TextureFormat = TextureFormat::Depth16Unorm;
pub const JOINTS_BYTES: Option<BufferSize> = BufferSize::new((MAX_JOINTS * size_of::<Mat4>()) as u64);

const FLAT_SHADER: Handle<Shader> = uuid_handle!("6f0c8f0e-3b0c-4f55-9a53-1d0a9a3c7e21");
const TOON_SHADER: Handle<Shader> = uuid_handle!("0d5a7c1e-52f4-4c0b-8f0e-7b3f6e9a41d7");
const INTERFACE_SHADER: Handle<Shader> = uuid_handle!("3b1f6d52-8a47-4c39-b0d4-5e9c27a1f6c8");
const STRETCH_SHADER: Handle<Shader> = uuid_handle!("c47e0a19-6d2b-4f83-9e51-b82f3d70a4e6");
const FIRST_INSTANCE_LOCATION: u32 = 8;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Pass {
    Shadow,
    Main { format: TextureFormat, samples: u32, has_shadows: bool },
}

impl Pass {
    pub fn main(picture: &Picture, format: TextureFormat) -> Self {
        Self::Main { format, samples: picture.samples, has_shadows: picture.has_shadows }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Key {
    Mesh(Pass, Material),
    /// From a smaller picture to the full size.
    Stretch(TextureFormat),
    Interface(TextureFormat),
}

impl Key {
    pub fn of(pass: Pass, material: Material) -> Self {
        // A shadow has only a shape.
        let plainest = match material {
            Material::Flat(_) => Material::Flat(Finish::Plain),
            Material::Toon(_) => Material::Toon(toon::Variant { pass: ToonPass::Opaque, is_two_sided: true }),
        };
        Self::Mesh(pass, if pass == Pass::Shadow { plainest } else { material })
    }
}

/// How many have been compiled, for the probe.
#[derive(Resource, Default)]
pub struct PipelineCount(pub usize);

#[derive(Resource)]
pub struct Pipelines {
    pub view_layout: BindGroupLayoutDescriptor,
    pub shadowed_view_layout: BindGroupLayoutDescriptor,
    pub flat_layout: BindGroupLayoutDescriptor,
    pub toon_layout: BindGroupLayoutDescriptor,
    pub stretch_layout: BindGroupLayoutDescriptor,
    pub shadow_sampler: Sampler,
    pub stretch_sampler: Sampler,
    ids: HashMap<Key, CachedRenderPipelineId>,
}

pub fn add_shaders(app: &mut App) {
    let mut shaders = app.world_mut().resource_mut::<Assets<Shader>>();
    for (handle, name, source) in [
        (FLAT_SHADER, "flat.wgsl", concat!(include_str!("view.wgsl"), include_str!("flat.wgsl"))),
        (TOON_SHADER, "toon.wgsl", concat!(include_str!("view.wgsl"), include_str!("toon.wgsl"))),
        (STRETCH_SHADER, "stretch.wgsl", include_str!("stretch.wgsl")),
        (INTERFACE_SHADER, "interface.wgsl", include_str!("interface.wgsl")),
    ] {
        shaders
            .insert(&handle, Shader::from_wgsl(source, name))
            .expect("a UUID handle is always free to fill");
    }
}

pub fn set_up(mut commands: Commands, device: Res<RenderDevice>) {
    let layout = |name: &'static str, entries: &[BindGroupLayoutEntryBuilder]| {
        let entries = entries
            .iter()
            .zip(0..)
            .map(|(entry, binding)| entry.build(binding, ShaderStages::VERTEX_FRAGMENT));
        BindGroupLayoutDescriptor::new(name, &entries.collect::<Vec<_>>())
    };
    let view = uniform_buffer::<ViewUniform>(true);
    let [shadow_map, comparison, picture, filter] = [
        texture_depth_2d(),
        sampler(SamplerBindingType::Comparison),
        texture_2d(TextureSampleType::Float { filterable: true }),
        sampler(SamplerBindingType::Filtering),
    ]
    .map(|entry| entry.visibility(ShaderStages::FRAGMENT));
    let joints = uniform_buffer_sized(true, JOINTS_BYTES).visibility(ShaderStages::VERTEX);
    let linear =
        SamplerDescriptor { mag_filter: FilterMode::Linear, min_filter: FilterMode::Linear, ..default() };
    commands.insert_resource(Pipelines {
        view_layout: layout("view", &[view]),
        shadowed_view_layout: layout("shadowed view", &[view, shadow_map, comparison]),
        flat_layout: layout("flat", &[uniform_buffer::<flat::Shading>(true)]),
        toon_layout: layout("toon", &[uniform_buffer::<toon::Shading>(true), joints, picture, filter]),
        stretch_layout: layout("stretch", &[picture, filter]),
        stretch_sampler: device.create_sampler(&linear),
        shadow_sampler: device
            .create_sampler(&SamplerDescriptor { compare: Some(CompareFunction::GreaterEqual), ..linear }),
        ids: default(),
    });
}

/// Waits for each, so that no frame lacks a part of something.
pub fn compile(
    mut pipelines: ResMut<Pipelines>,
    mut cache: ResMut<PipelineCache>,
    plan: Res<Plan>,
    cameras: Query<(Entity, &ViewTarget, Has<EguiCameraView>)>,
    egui: Res<EguiPipeline>,
) {
    let mut need = |key: Key| {
        if !pipelines.ids.contains_key(&key) {
            let descriptor = match key {
                Key::Mesh(pass, material) => pipelines.describe(pass, material),
                Key::Stretch(format) => pipelines.describe_stretch(format),
                Key::Interface(format) => describe_interface(&egui, format),
            };
            let id = cache.queue_render_pipeline(descriptor);
            cache.block_on_render_pipeline(id);
            pipelines.ids.insert(key, id);
        }
    };
    for (camera, target, has_interface) in cameras {
        let Some((picture, format)) = plan.pictures.get(&camera).zip(target.out_texture_view_format()) else {
            continue;
        };
        if has_interface {
            need(Key::Interface(format));
            need(Key::Stretch(format));
        }
        for view in &picture.views {
            for (pass, items) in
                [(Pass::Shadow, &view.shadow_casters), (Pass::main(picture, format), &view.items)]
            {
                items.iter().for_each(|&item| need(Key::of(pass, plan.items[item].material)));
            }
        }
    }
}

pub fn count(mut main_world: ResMut<MainWorld>, pipelines: Res<Pipelines>) {
    main_world.resource_mut::<PipelineCount>().0 = pipelines.ids.len();
}

impl Pipelines {
    pub fn get<'a>(&self, key: Key, cache: &'a PipelineCache) -> Option<&'a RenderPipeline> {
        cache.get_render_pipeline(*self.ids.get(&key)?)
    }

    fn describe(&self, pass: Pass, material: Material) -> RenderPipelineDescriptor {
        use VertexFormat::{Float32x2, Float32x3, Float32x4, Uint16x4};

        // Bevy packs a mesh's attributes in the order of their ids, which the shaders' locations follow.
        let (shader, material_layout, attributes, flags, state): (_, _, &[_], _, _) = match material {
            Material::Flat(finish) => (
                FLAT_SHADER,
                &self.flat_layout,
                &[Float32x3, Float32x3, Float32x4],
                finish.flags(),
                finish.state(),
            ),
            Material::Toon(variant) => {
                let attributes = &[Float32x3, Float32x3, Float32x2, Float32x4, Float32x4, Uint16x4];
                (TOON_SHADER, &self.toon_layout, attributes, variant.flags(), variant.state())
            }
        };
        let (format, samples, has_shadows) = match pass {
            Pass::Shadow => (None, 1, false),
            Pass::Main { format, samples, has_shadows } => (Some(format), samples, has_shadows),
        };
        let shader_defs: Vec<_> =
            flags.iter().chain(has_shadows.then_some(&"HAS_SHADOWS")).map(|&flag| flag.into()).collect();
        let buffers = vec![
            VertexBufferLayout::from_vertex_formats(VertexStepMode::Vertex, attributes.iter().copied()),
            VertexBufferLayout::from_vertex_formats(VertexStepMode::Instance, [Float32x4; 4])
                .offset_locations_by(FIRST_INSTANCE_LOCATION),
        ];
        let target = format.map(|format| ColorTargetState {
            format,
            blend: state.is_blended.then_some(BlendState::ALPHA_BLENDING),
            write_mask: ColorWrites::ALL,
        });
        let is_shadow = pass == Pass::Shadow;
        let view_layout = if has_shadows { &self.shadowed_view_layout } else { &self.view_layout };
        RenderPipelineDescriptor {
            layout: vec![view_layout.clone(), material_layout.clone()],
            vertex: VertexState {
                shader: shader.clone(),
                shader_defs: shader_defs.clone(),
                entry_point: Some(if is_shadow { "shadow" } else { "vertex" }.into()),
                buffers,
            },
            fragment: target.map(|target| FragmentState {
                shader,
                shader_defs,
                entry_point: None,
                targets: vec![Some(target)],
            }),
            primitive: PrimitiveState { cull_mode: (!state.is_two_sided).then_some(Face::Back), ..default() },
            depth_stencil: Some(DepthStencilState {
                format: if is_shadow { SHADOW_FORMAT } else { DEPTH_FORMAT },
                depth_write_enabled: Some(state.writes_depth),
                depth_compare: Some(CompareFunction::GreaterEqual),
                stencil: default(),
                bias: default(),
            }),
            multisample: MultisampleState { count: samples, ..default() },
            ..default()
        }
    }

    fn describe_stretch(&self, format: TextureFormat) -> RenderPipelineDescriptor {
        RenderPipelineDescriptor {
            layout: vec![self.stretch_layout.clone()],
            vertex: VertexState { shader: STRETCH_SHADER, ..default() },
            fragment: Some(FragmentState {
                shader: STRETCH_SHADER,
                targets: vec![Some(format.into())],
                ..default()
            }),
            ..default()
        }
    }
}

/// bevy_egui's, with a cheaper shader.
fn describe_interface(egui: &EguiPipeline, target_format: TextureFormat) -> RenderPipelineDescriptor {
    let mut descriptor = egui.specialize(EguiPipelineKey { target_format });
    descriptor.vertex.shader = INTERFACE_SHADER;
    descriptor.fragment.iter_mut().for_each(|fragment| fragment.shader = INTERFACE_SHADER);
    descriptor
}
