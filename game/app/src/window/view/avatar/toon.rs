//! Toon shading from MToon's lit and shade colours, at both graphics levels.

use antics_avatar::model::{self, Paint, Pass, Wrap};
use bevy::asset::{RenderAssetUsages, uuid_handle};
use bevy::image::{ImageAddressMode, ImageFilterMode, ImageSampler, ImageSamplerDescriptor};
use bevy::mesh::MeshVertexBufferLayoutRef;
use bevy::pbr::{MaterialPipeline, MaterialPipelineKey};
use bevy::prelude::*;
use bevy::render::render_resource::{
    AsBindGroup, CachedPipeline, CachedPipelineState, Extent3d, PipelineCache, PipelineDescriptor,
    RenderPipelineDescriptor, ShaderType, SpecializedMeshPipelineError, TextureDimension, TextureFormat,
};
use bevy::render::{MainWorld, RenderApp};
use bevy::shader::ShaderRef;

const SHADER: Handle<Shader> = uuid_handle!("0d5a7c1e-52f4-4c0b-8f0e-7b3f6e9a41d7");
/// Blended parts are sorted by distance, and all of one avatar's are at the same. This parts them.
const ORDER_STEP_M: f32 = 0.002;
/// Below this, a blended texel would only hide what lies behind it.
const CLEAR: f32 = 0.02;

/// What an avatar's surroundings add to its own colours.
#[derive(Clone, Copy, Default)]
pub struct Lighting {
    /// Toward it.
    pub sun: Vec3,
    pub has_shadows: bool,
    /// As in [`Flat`](crate::window::view::flat::Flat).
    pub fog: Vec4,
    /// Linear.
    pub seat_colour: Vec3,
}

#[derive(Clone, Copy, ShaderType)]
struct Shading {
    lit: Vec4,
    uv_transform: Vec4,
    fog: Vec4,
    shade: Vec3,
    shift: f32,
    sun: Vec3,
    sharpness: f32,
    seat_colour: Vec3,
    cutoff: f32,
}

#[derive(Asset, TypePath, AsBindGroup, Clone)]
#[bind_group_data(Variant)]
pub struct Toon {
    #[uniform(0)]
    shading: Shading,
    #[texture(1)]
    #[sampler(2)]
    texture: Option<Handle<Image>>,
    variant: Variant,
    order: usize,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Variant {
    pass: Pass,
    is_two_sided: bool,
    has_shadows: bool,
}

impl From<&Toon> for Variant {
    fn from(material: &Toon) -> Self {
        material.variant
    }
}

impl Toon {
    /// `order` is its place among its avatar's materials.
    pub fn new(
        material: &model::Material,
        order: usize,
        texture: Option<Handle<Image>>,
        lighting: Lighting,
    ) -> Self {
        let shading = Shading {
            lit: material.paint.lit,
            uv_transform: material.paint.uv,
            fog: lighting.fog,
            shade: material.paint.shade,
            shift: material.shift,
            sun: lighting.sun,
            sharpness: material.sharpness,
            seat_colour: lighting.seat_colour,
            cutoff: if material.pass == Pass::Cutout { material.cutoff } else { CLEAR },
        };
        let variant = Variant {
            pass: material.pass,
            is_two_sided: material.is_two_sided,
            has_shadows: lighting.has_shadows,
        };
        Self { shading, texture, variant, order }
    }

    pub fn repaint(&mut self, paint: Paint) {
        self.shading = Shading { lit: paint.lit, shade: paint.shade, uv_transform: paint.uv, ..self.shading };
    }
}

impl Material for Toon {
    fn fragment_shader() -> ShaderRef {
        SHADER.into()
    }

    fn alpha_mode(&self) -> AlphaMode {
        match self.variant.pass {
            Pass::Opaque => AlphaMode::Opaque,
            Pass::Cutout => AlphaMode::Mask(self.shading.cutoff),
            Pass::BlendWithDepth | Pass::Blend => AlphaMode::Blend,
        }
    }

    fn depth_bias(&self) -> f32 {
        self.order as f32 * ORDER_STEP_M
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
        let Variant { pass, is_two_sided, has_shadows } = key.bind_group_data;
        if is_two_sided {
            descriptor.primitive.cull_mode = None;
        }
        if let (Some(depth), Pass::BlendWithDepth) = (&mut descriptor.depth_stencil, pass) {
            depth.depth_write_enabled = Some(true);
        }
        if let Some(fragment) = &mut descriptor.fragment {
            let flags = [
                ("IS_OPAQUE", pass == Pass::Opaque),
                ("IS_BLENDED", pass > Pass::Cutout),
                ("TAKES_SHADOWS", has_shadows),
            ];
            fragment
                .shader_defs
                .extend(flags.into_iter().filter(|(_, is_set)| *is_set).map(|(name, _)| name.into()));
        }
        Ok(())
    }
}

pub fn image(texture: &model::Texture) -> Image {
    let size = Extent3d {
        width: texture.levels[0].width,
        height: texture.levels[0].height,
        depth_or_array_layers: 1,
    };
    let mut image = Image::new_uninit(
        size,
        TextureDimension::D2,
        TextureFormat::Rgba8UnormSrgb,
        RenderAssetUsages::RENDER_WORLD,
    );
    image.data = Some(texture.levels.iter().map(|level| &level.bytes[..]).collect::<Vec<_>>().concat());
    image.texture_descriptor.mip_level_count = texture.levels.len() as u32;
    let [address_mode_u, address_mode_v] = texture.wrap.map(|wrap| match wrap {
        Wrap::Repeat => ImageAddressMode::Repeat,
        Wrap::Clamp => ImageAddressMode::ClampToEdge,
        Wrap::Mirror => ImageAddressMode::MirrorRepeat,
    });
    image.sampler = ImageSampler::Descriptor(ImageSamplerDescriptor {
        address_mode_u,
        address_mode_v,
        mag_filter: if texture.is_blocky { ImageFilterMode::Nearest } else { ImageFilterMode::Linear },
        ..ImageSamplerDescriptor::linear()
    });
    image
}

/// Natively, each variant of the shader compiles in the background, and its parts are not drawn until then.
#[derive(Resource, Default)]
pub struct Compiling(pub bool);

fn report_compiling(mut main_world: ResMut<MainWorld>, cache: Res<PipelineCache>) {
    let is_unready = |pipeline: &CachedPipeline| {
        let PipelineDescriptor::RenderPipelineDescriptor(descriptor) = &pipeline.descriptor else {
            return false;
        };
        let is_toon = descriptor.fragment.as_ref().is_some_and(|fragment| fragment.shader == SHADER);
        is_toon && !matches!(pipeline.state, CachedPipelineState::Ok(_))
    };
    main_world.resource_mut::<Compiling>().0 = cache.pipelines().any(is_unready);
}

pub fn plugin(app: &mut App) {
    let shader = Shader::from_wgsl(include_str!("toon.wgsl"), "toon.wgsl");
    app.world_mut()
        .resource_mut::<Assets<Shader>>()
        .insert(&SHADER, shader)
        .expect("a UUID handle is always free to fill");
    app.add_plugins(MaterialPlugin::<Toon>::default()).init_resource::<Compiling>();
    if let Some(renderer) = app.get_sub_app_mut(RenderApp) {
        renderer.add_systems(ExtractSchedule, report_compiling);
    }
}
