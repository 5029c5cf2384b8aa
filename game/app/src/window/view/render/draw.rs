//! A camera's passes: for each view its shadows and then its meshes, and last any stretching.

use bevy::ecs::system::SystemParam;
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use bevy::render::mesh::allocator::MeshAllocator;
use bevy::render::render_asset::RenderAssets;
use bevy::render::render_phase::TrackedRenderPass;
use bevy::render::render_resource::*;
use bevy::render::renderer::{RenderContext, RenderDevice, ViewQuery};
use bevy::render::texture::{FallbackImage, GpuImage, TextureCache};
use bevy::render::view::ViewTarget;

use super::pipelines::{DEPTH_FORMAT, JOINTS_BYTES, Key, Pass, Pipelines, SHADOW_FORMAT};
use super::plan::{Material, Picture, Plan};
use super::sun;

#[derive(SystemParam)]
pub struct Gpu<'w> {
    plan: Res<'w, Plan>,
    pipelines: Res<'w, Pipelines>,
    cache: Res<'w, PipelineCache>,
    device: Res<'w, RenderDevice>,
    meshes: Res<'w, MeshAllocator>,
    images: Res<'w, RenderAssets<GpuImage>>,
    white: Res<'w, FallbackImage>,
}

/// Those that a picture needs beside the camera's own.
struct Textures {
    depth: TextureView,
    multisampled: Option<TextureView>,
    small: Option<TextureView>,
    shadows: Option<TextureView>,
}

struct MaterialBindings {
    flat: Option<BindGroup>,
    /// By texture.
    toons: HashMap<Option<AssetId<Image>>, BindGroup>,
}

pub fn draw(
    camera: ViewQuery<&ViewTarget>,
    gpu: Gpu,
    mut texture_cache: ResMut<TextureCache>,
    mut context: RenderContext,
) {
    let Some(picture) = gpu.plan.pictures.get(&camera.entity()) else { return };
    let Some(uniforms) = gpu.plan.views.binding() else { return };
    let target = camera.into_inner();
    let output = target.out_texture_color_attachment(Some(picture.background.into()));
    let Some((output, format)) = output.zip(target.out_texture_view_format()) else { return };
    // While a window is being resized, its camera may have another size. All attachments must have this one.
    let full_size = uvec2(output.view.texture().width(), output.view.texture().height());
    let size = (full_size * picture.percent / 100).max(UVec2::ONE);
    let textures = Textures::of(picture, size, format, &gpu.device, &mut texture_cache);
    let finished = textures.small.as_deref().unwrap_or(output.view);

    let (pipelines, materials) = (&gpu.pipelines, gpu.bind_materials());
    let unshadowed = gpu.bind(&pipelines.view_layout, &BindGroupEntries::single(uniforms.clone()));
    let shadowed = textures.shadows.as_ref().map(|map| {
        gpu.bind(
            &pipelines.shadowed_view_layout,
            &BindGroupEntries::sequential((uniforms, map, &pipelines.shadow_sampler)),
        )
    });

    for (index, view) in picture.views.iter().enumerate() {
        if let Some(map) = &textures.shadows {
            let depth_stencil_attachment = depth_attachment(map, LoadOp::Clear(0.0), StoreOp::Store);
            let mut pass = context
                .begin_tracked_render_pass(RenderPassDescriptor { depth_stencil_attachment, ..default() });
            pass.set_bind_group(0, &unshadowed, &[view.uniform_offset]);
            gpu.draw_items(&mut pass, Pass::Shadow, &view.shadow_casters, &materials);
        }

        let (is_first, is_last) = (index == 0, index + 1 == picture.views.len());
        let until_the_last = if is_last { StoreOp::Discard } else { StoreOp::Store };
        let load = if is_first { output.ops.load } else { LoadOp::Load };
        let (target, resolve_target, store) = match textures.multisampled.as_deref() {
            Some(multisampled) => (multisampled, is_last.then_some(finished), until_the_last),
            None => (finished, None, StoreOp::Store),
        };
        let colour = RenderPassColorAttachment {
            view: target,
            depth_slice: None,
            resolve_target,
            ops: Operations { load, store },
        };
        let depth_load = if is_first { LoadOp::Clear(0.0) } else { LoadOp::Load };
        let mut pass = context.begin_tracked_render_pass(RenderPassDescriptor {
            color_attachments: &[Some(colour)],
            depth_stencil_attachment: depth_attachment(&textures.depth, depth_load, until_the_last),
            ..default()
        });
        let [min, max] = [view.area.min, view.area.max].map(|share| (share * size.as_vec2()).round());
        if max.cmpgt(min).all() {
            pass.set_viewport(min.x, min.y, max.x - min.x, max.y - min.y, 0.0, 1.0);
            pass.set_bind_group(0, shadowed.as_ref().unwrap_or(&unshadowed), &[view.uniform_offset]);
            gpu.draw_items(&mut pass, Pass::main(picture, format), &view.items, &materials);
        }
    }

    if let Some(small) = &textures.small {
        let source = gpu.bind(
            &pipelines.stretch_layout,
            &BindGroupEntries::sequential((small, &pipelines.stretch_sampler)),
        );
        let mut pass = context.begin_tracked_render_pass(RenderPassDescriptor {
            color_attachments: &[Some(output)],
            ..default()
        });
        if let Some(pipeline) = pipelines.get(Key::Stretch(format), &gpu.cache) {
            pass.set_render_pipeline(pipeline);
            pass.set_bind_group(0, &source, &[]);
            pass.draw(0..3, 0..1);
        }
    }
}

fn depth_attachment(
    view: &TextureView,
    load: LoadOp<f32>,
    store: StoreOp,
) -> Option<RenderPassDepthStencilAttachment<'_>> {
    Some(RenderPassDepthStencilAttachment {
        view,
        depth_ops: Some(Operations { load, store }),
        stencil_ops: None,
    })
}

impl Textures {
    fn of(
        picture: &Picture,
        size: UVec2,
        format: TextureFormat,
        device: &RenderDevice,
        cache: &mut TextureCache,
    ) -> Self {
        let mut get = |size: UVec2, format, sample_count, usage| {
            let descriptor = TextureDescriptor {
                label: None,
                size: Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 },
                mip_level_count: 1,
                sample_count,
                dimension: TextureDimension::D2,
                format,
                usage,
                view_formats: &[],
            };
            cache.get(device, descriptor).default_view
        };
        let drawn = TextureUsages::RENDER_ATTACHMENT;
        let read = drawn | TextureUsages::TEXTURE_BINDING;
        let samples = picture.samples;
        Self {
            depth: get(size, DEPTH_FORMAT, samples, drawn),
            multisampled: (samples > 1).then(|| get(size, format, samples, drawn)),
            small: (picture.percent != 100).then(|| get(size, format, 1, read)),
            shadows: picture.has_shadows.then(|| get(UVec2::splat(sun::MAP_PX), SHADOW_FORMAT, 1, read)),
        }
    }
}

impl Gpu<'_> {
    fn bind(&self, layout: &BindGroupLayoutDescriptor, entries: &[BindGroupEntry]) -> BindGroup {
        self.device.create_bind_group(None, &self.cache.get_bind_group_layout(layout), entries)
    }

    fn bind_materials(&self) -> MaterialBindings {
        let bind_toon = |texture: Option<AssetId<Image>>| {
            let image = texture.map_or(Some(&self.white.d2), |texture| self.images.get(texture))?;
            let joints = BufferBinding { buffer: self.plan.joints.buffer()?, offset: 0, size: JOINTS_BYTES };
            let entries = (self.plan.toons.binding()?, joints, &image.texture_view, &image.sampler);
            Some(self.bind(&self.pipelines.toon_layout, &BindGroupEntries::sequential(entries)))
        };
        let mut toons = HashMap::new();
        for item in self.plan.items.iter().filter(|item| matches!(item.material, Material::Toon(_))) {
            if !toons.contains_key(&item.texture) {
                toons.extend(bind_toon(item.texture).map(|group| (item.texture, group)));
            }
        }
        let bind_flat =
            |shadings| self.bind(&self.pipelines.flat_layout, &BindGroupEntries::single(shadings));
        MaterialBindings { flat: self.plan.flats.binding().map(bind_flat), toons }
    }

    fn draw_items<'a>(
        &'a self,
        pass: &mut TrackedRenderPass<'a>,
        kind: Pass,
        items: &[usize],
        materials: &'a MaterialBindings,
    ) {
        for &item in items {
            // A mesh or a texture may take a frame to arrive.
            self.draw_item(pass, kind, item, materials);
        }
    }

    fn draw_item<'a>(
        &'a self,
        pass: &mut TrackedRenderPass<'a>,
        kind: Pass,
        index: usize,
        materials: &'a MaterialBindings,
    ) -> Option<()> {
        let item = &self.plan.items[index];
        let (vertices, indices) =
            (self.meshes.mesh_vertex_slice(&item.mesh)?, self.meshes.mesh_index_slice(&item.mesh)?);
        pass.set_render_pipeline(self.pipelines.get(Key::of(kind, item.material), &self.cache)?);
        match item.material {
            Material::Flat(_) => pass.set_bind_group(1, materials.flat.as_ref()?, &[item.shading_offset]),
            Material::Toon(_) => {
                pass.set_bind_group(
                    1,
                    materials.toons.get(&item.texture)?,
                    &[item.shading_offset, item.joints_offset],
                );
            }
        }
        pass.set_vertex_buffer(0, vertices.buffer.slice(..));
        pass.set_vertex_buffer(1, self.plan.instances.buffer()?.slice(..));
        pass.set_index_buffer(indices.buffer.slice(..), IndexFormat::Uint32);
        pass.draw_indexed(indices.range, vertices.range.start as i32, index as u32..index as u32 + 1);
        Some(())
    }
}
