//! Toon shading from MToon's lit and shade colours, at both graphics levels.

use antics_avatar::model::{self, Paint, Pass, Wrap};
use bevy::asset::RenderAssetUsages;
use bevy::image::{ImageAddressMode, ImageFilterMode, ImageSampler, ImageSamplerDescriptor};
use bevy::prelude::*;
use bevy::render::render_resource::{Extent3d, ShaderType, TextureDimension, TextureFormat};

use super::scene::RasterState;

/// Blended parts are sorted by distance, and all of one avatar's are at the same. This parts them.
const ORDER_STEP_M: f32 = 0.002;
/// Below this, a blended texel would only hide what lies behind it.
const CLEAR: f32 = 0.02;

/// What an avatar's surroundings add to its own colours.
#[derive(Clone, Copy, Default)]
pub struct Lighting {
    /// Toward it.
    pub sun: Vec3,
    /// As in [`Shading`](super::Shading).
    pub fog: Vec4,
    /// Linear.
    pub seat_colour: Vec3,
}

#[derive(Clone, Copy, Default, ShaderType)]
pub(super) struct Shading {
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

/// Its entity's parent has the [`Skin`](super::Skin).
#[derive(Component)]
pub struct Toon {
    pub(super) shading: Shading,
    pub(super) texture: Option<Handle<Image>>,
    pub(super) variant: Variant,
    order: usize,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Variant {
    pub pass: Pass,
    pub is_two_sided: bool,
}

impl Variant {
    pub fn flags(self) -> &'static [&'static str] {
        match self.pass {
            Pass::Opaque => &["IS_OPAQUE"],
            Pass::Cutout => &[],
            Pass::BlendWithDepth | Pass::Blend => &["IS_BLENDED"],
        }
    }

    pub fn state(self) -> RasterState {
        let Self { pass, is_two_sided } = self;
        RasterState { is_blended: pass > Pass::Cutout, writes_depth: pass != Pass::Blend, is_two_sided }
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
        let variant = Variant { pass: material.pass, is_two_sided: material.is_two_sided };
        Self { shading, texture, variant, order }
    }

    pub fn repaint(&mut self, paint: Paint) {
        self.shading = Shading { lit: paint.lit, shade: paint.shade, uv_transform: paint.uv, ..self.shading };
    }

    /// One of each that needs a pipeline of its own.
    pub fn every_kind() -> impl Iterator<Item = Self> {
        let passes = [Pass::Opaque, Pass::Cutout, Pass::BlendWithDepth, Pass::Blend].into_iter();
        let variants =
            passes.flat_map(|pass| [false, true].map(|is_two_sided| Variant { pass, is_two_sided }));
        variants.map(|variant| Self { shading: default(), texture: None, variant, order: 0 })
    }

    pub(super) fn is_blended(&self) -> bool {
        self.variant.state().is_blended
    }

    /// Than it is, for sorting.
    pub(super) fn nearer_m(&self) -> f32 {
        self.order as f32 * ORDER_STEP_M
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
