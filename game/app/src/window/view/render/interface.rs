//! Draws egui's meshes with bevy_egui's textures. Its own pass needs a picture that is then copied to the window.

use std::ops::Range;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy::render::render_resource::{
    BufferUsages, IndexFormat, PipelineCache, RawBufferVec, RenderPassDescriptor,
};
use bevy::render::renderer::{RenderContext, RenderDevice, RenderQueue, ViewQuery};
use bevy::render::sync_world::MainEntity;
use bevy::render::view::ViewTarget;
use bevy_egui::egui::TextureId;
use bevy_egui::egui::epaint::{Primitive, Vertex};
use bevy_egui::render::EguiCameraView;
use bevy_egui::render::systems::{EguiTextureBindGroups, EguiTextureId, EguiTransforms};
use bevy_egui::{EguiPixelsPerPoint, EguiRenderOutput};

use super::pipelines::{Key, Pipelines};

/// Of the one camera that has an interface.
#[derive(Resource)]
pub struct Interface {
    vertices: RawBufferVec<Vertex>,
    indices: RawBufferVec<u32>,
    batches: Vec<Batch>,
}

struct Batch {
    /// In pixels.
    clip: URect,
    texture: TextureId,
    indices: Range<u32>,
}

impl Default for Interface {
    fn default() -> Self {
        let (vertices, indices) =
            (RawBufferVec::new(BufferUsages::VERTEX), RawBufferVec::new(BufferUsages::INDEX));
        Self { vertices, indices, batches: Vec::new() }
    }
}

pub fn upload(
    mut interface: ResMut<Interface>,
    outputs: Query<(&EguiRenderOutput, &EguiPixelsPerPoint)>,
    device: Res<RenderDevice>,
    queue: Res<RenderQueue>,
) {
    let Interface { vertices, indices, batches } = &mut *interface;
    vertices.clear();
    indices.clear();
    batches.clear();
    for (output, scale) in outputs {
        for job in &output.paint_jobs {
            let Primitive::Mesh(mesh) = &job.primitive else { continue };
            let [min, max] = [job.clip_rect.min, job.clip_rect.max]
                .map(|corner| (vec2(corner.x, corner.y) * scale.pixels_per_point).round().as_uvec2());
            // WebGL2 cannot add this as it draws.
            let (first_vertex, first_index) = (vertices.len() as u32, indices.len() as u32);
            vertices.values_mut().extend(&mesh.vertices);
            indices.values_mut().extend(mesh.indices.iter().map(|index| first_vertex + index));
            batches.push(Batch {
                clip: URect { min, max },
                texture: mesh.texture_id,
                indices: first_index..indices.len() as u32,
            });
        }
    }
    vertices.write_buffer(&device, &queue);
    indices.write_buffer(&device, &queue);
}

#[derive(SystemParam)]
pub struct Gpu<'w> {
    interface: Res<'w, Interface>,
    transforms: Res<'w, EguiTransforms>,
    textures: Res<'w, EguiTextureBindGroups>,
    pipelines: Res<'w, Pipelines>,
    cache: Res<'w, PipelineCache>,
}

pub fn draw(
    camera: ViewQuery<(&MainEntity, &ViewTarget), With<EguiCameraView>>,
    gpu: Gpu,
    mut context: RenderContext,
) {
    let (&camera, target) = camera.into_inner();
    gpu.draw(camera, target, &mut context);
}

impl Gpu<'_> {
    /// `None` if something is not there yet.
    fn draw(&self, camera: MainEntity, target: &ViewTarget, context: &mut RenderContext) -> Option<()> {
        let pipeline = self.pipelines.get(Key::Interface(target.out_texture_view_format()?), &self.cache)?;
        let (_, transforms) = self.transforms.bind_group.as_ref()?;
        let output = target.out_texture_color_attachment(None)?;
        let whole = URect::new(0, 0, output.view.texture().width(), output.view.texture().height());
        let color_attachments = &[Some(output)];
        let mut pass =
            context.begin_tracked_render_pass(RenderPassDescriptor { color_attachments, ..default() });
        pass.set_render_pipeline(pipeline);
        pass.set_bind_group(0, transforms, &[*self.transforms.offsets.get(&camera)?]);
        pass.set_vertex_buffer(0, self.interface.vertices.buffer()?.slice(..));
        pass.set_index_buffer(self.interface.indices.buffer()?.slice(..), IndexFormat::Uint32);
        for Batch { clip, texture, indices } in &self.interface.batches {
            let clip = clip.intersect(whole);
            let texture = match *texture {
                TextureId::Managed(number) => EguiTextureId::Managed(camera, number),
                TextureId::User(number) => EguiTextureId::User(number),
            };
            if let Some((texture, _)) = self.textures.get(&texture)
                && !clip.is_empty()
            {
                pass.set_bind_group(1, texture, &[]);
                pass.set_scissor_rect(clip.min.x, clip.min.y, clip.width(), clip.height());
                pass.draw_indexed(indices.clone(), 0, 0..1);
            }
        }
        Some(())
    }
}
