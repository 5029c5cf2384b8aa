//! MToon, unlit and PBR materials, each as a lit colour, a shade colour and one texture.

use glam::{Vec2, Vec3, Vec4, Vec4Swizzles};
use serde_json::Value;

use super::json::Lenient;
use super::{Document, Version};
use crate::error::{Result, refusal};
use crate::limits::FILE_MATERIALS;
use crate::model::{Material, Paint, Pass, Wrap};

const UV_LIMIT: f32 = 1000.0;

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct SourceTexture {
    pub image: usize,
    pub wrap: [Wrap; 2],
    pub is_blocky: bool,
}

#[derive(Clone, Default)]
pub(crate) struct SourceMaterial {
    /// Its `texture` is set by baking.
    pub material: Material,
    pub texture: Option<SourceTexture>,
    /// The image that the shade colour multiplies.
    pub shade_image: Option<usize>,
    /// Within its pass. Lower is drawn first.
    pub queue: i32,
    pub(super) uv_set: usize,
    /// In radians, after the scale and before the offset.
    pub(super) uv_rotation: f32,
    pub(super) takes_vertex_colours: bool,
    pub(super) shows_back_only: bool,
}

/// The file's, and then glTF's default for primitives that name none.
pub(super) fn read(document: Document) -> Result<Vec<SourceMaterial>> {
    let listed = document.json["materials"].list();
    if listed.len() > FILE_MATERIALS {
        return Err(refusal(format!("it has {} materials, and the limit is {FILE_MATERIALS}", listed.len())));
    }
    let read = |(index, json): (usize, &Value)| {
        let unity = &document.vrm["materialProperties"][index];
        let shader = if document.version == Version::Zero { unity["shader"].text() } else { "" };
        let mut source = match shader {
            _ if shader == "VRM/MToon" || shader.starts_with("VRM/Unlit") => {
                from_unity(document.json, unity, json)
            }
            _ => from_gltf(document.json, json),
        };
        let material = &mut source.material;
        material.paint = within_range(material.paint);
        material.cutoff = material.cutoff.clamp(0.0, 1.0);
        material.shift = material.shift.clamp(-1.0, 1.0);
        material.sharpness = material.sharpness.clamp(0.0, 1.0);
        source
    };
    Ok(listed.iter().chain([&Value::Null]).enumerate().map(read).collect())
}

pub(super) fn within_range(paint: Paint) -> Paint {
    Paint {
        lit: paint.lit.clamp(Vec4::ZERO, Vec4::ONE),
        shade: paint.shade.clamp(Vec3::ZERO, Vec3::ONE),
        uv: paint.uv.clamp(Vec4::splat(-UV_LIMIT), Vec4::splat(UV_LIMIT)),
    }
}

pub(crate) fn to_linear(srgb: Vec3) -> Vec3 {
    srgb.map(|value| if value <= 0.04045 { value / 12.92 } else { ((value + 0.055) / 1.055).powf(2.4) })
}

/// 0.x has its colours in sRGB.
pub(super) fn unity_colour(json: &Value, default: [f32; 4]) -> Vec4 {
    let colour = Vec4::from(json.numbers(default));
    to_linear(colour.xyz().clamp(Vec3::ZERO, Vec3::ONE)).extend(colour.w)
}

/// Unity's V runs upward. It is its own inverse.
pub(super) fn flip_v(uv: Vec4) -> Vec4 {
    uv.with_w(1.0 - uv.y - uv.w)
}

fn texture(root: &Value, index: &Value) -> Option<SourceTexture> {
    let texture = root["textures"].at(index);
    let sampler = root["samplers"].at(&texture["sampler"]);
    let wrap = ["wrapS", "wrapT"].map(|axis| match sampler[axis].index() {
        Some(33071) => Wrap::Clamp,
        Some(33648) => Wrap::Mirror,
        _ => Wrap::Repeat,
    });
    let image = texture["source"].index().filter(|&image| image < root["images"].list().len())?;
    Some(SourceTexture { image, wrap, is_blocky: sampler["magFilter"] == 9728 })
}

fn from_gltf(root: &Value, json: &Value) -> SourceMaterial {
    let (pbr, mtoon) = (&json["pbrMetallicRoughness"], &json["extensions"]["VRMC_materials_mtoon"]);
    let transform = &pbr["baseColorTexture"]["extensions"]["KHR_texture_transform"];
    let (scale, offset) = (transform["scale"].numbers([1.0; 2]), transform["offset"].numbers([0.0; 2]));
    let lit = Vec4::from(pbr["baseColorFactor"].numbers([1.0; 4]));
    let base = texture(root, &pbr["baseColorTexture"]["index"]);
    let mut source = SourceMaterial {
        material: Material {
            pass: gltf_pass(json, mtoon["transparentWithZWrite"] == true),
            is_two_sided: json["doubleSided"] == true,
            paint: Paint { lit, shade: lit.xyz(), uv: (Vec2::from(scale), offset[0], offset[1]).into() },
            cutoff: json["alphaCutoff"].number(0.5),
            ..Material::default()
        },
        texture: base,
        shade_image: base.map(|base| base.image),
        queue: mtoon["renderQueueOffsetNumber"].number(0.0) as i32,
        uv_set: transform["texCoord"].index().or(pbr["baseColorTexture"]["texCoord"].index()).unwrap_or(0),
        uv_rotation: transform["rotation"].number(0.0),
        takes_vertex_colours: !mtoon.is_object(),
        shows_back_only: false,
    };
    if mtoon.is_object() {
        source.material.paint.shade = mtoon["shadeColorFactor"].numbers([0.0; 3]).into();
        source.material.shift = mtoon["shadingShiftFactor"].number(0.0);
        source.material.sharpness = mtoon["shadingToonyFactor"].number(0.9);
        source.shade_image = texture(root, &mtoon["shadeMultiplyTexture"]["index"]).map(|shade| shade.image);
    } else if json["extensions"]["KHR_materials_unlit"].is_object() {
        return source;
    } else {
        // PBR, as a soft toon.
        source.material.paint.shade *= 0.3;
        source.material.sharpness = 0.3;
    }
    source.add_glow(
        json["emissiveFactor"].numbers([0.0; 3]).into(),
        texture(root, &json["emissiveTexture"]["index"]),
    );
    source
}

fn gltf_pass(json: &Value, writes_depth: bool) -> Pass {
    match json["alphaMode"].text() {
        "MASK" => Pass::Cutout,
        "BLEND" if writes_depth => Pass::BlendWithDepth,
        "BLEND" => Pass::Blend,
        _ => Pass::Opaque,
    }
}

/// From 0.x's `materialProperties`. The glTF material fills in what they leave out.
fn from_unity(root: &Value, unity: &Value, gltf: &Value) -> SourceMaterial {
    let (floats, vectors, textures) =
        (&unity["floatProperties"], &unity["vectorProperties"], &unity["textureProperties"]);
    let mut source = from_gltf(root, gltf);
    let material = &mut source.material;
    if vectors["_Color"].is_array() {
        material.paint.lit = unity_colour(&vectors["_Color"], [1.0; 4]);
    }
    if vectors["_MainTex"].is_array() {
        material.paint.uv = flip_v(Vec4::from(vectors["_MainTex"].numbers([0.0, 0.0, 1.0, 1.0])).zwxy());
    }
    material.pass = unity_pass(unity).unwrap_or(material.pass);
    material.cutoff = floats["_Cutoff"].number(material.cutoff);
    material.is_two_sided = floats["_CullMode"].index().map_or(material.is_two_sided, |mode| mode == 0);
    material.paint.shade = material.paint.lit.xyz();
    source.shows_back_only = floats["_CullMode"].index() == Some(1);
    source.texture = texture(root, &textures["_MainTex"]).or(source.texture);
    source.shade_image = source.texture.map(|base| base.image);
    source.takes_vertex_colours = false;
    // Both versions' blended queues then centre on 0.
    source.queue = unity["renderQueue"].index().map_or(0, |queue| queue.min(5000) as i32 - 3000);
    if unity["shader"] == "VRM/MToon" {
        // Here the shade ends at `_ShadeShift`, and the light is full a part of the way from there to 1.
        let dark_until = floats["_ShadeShift"].number(0.0);
        let half_width = (1.0 - dark_until) * (1.0 - floats["_ShadeToony"].number(0.9)) / 2.0;
        material.shift = -(dark_until + half_width);
        material.sharpness = 1.0 - half_width;
        material.paint.shade = unity_colour(&vectors["_ShadeColor"], [0.97, 0.81, 0.86, 1.0]).xyz();
        source.shade_image = texture(root, &textures["_ShadeTexture"]).map(|shade| shade.image);
        let glow = unity_colour(&vectors["_EmissionColor"], [0.0; 4]).xyz();
        source.add_glow(glow, texture(root, &textures["_EmissionMap"]));
    }
    source
}

fn unity_pass(unity: &Value) -> Option<Pass> {
    let (floats, keywords) = (&unity["floatProperties"], &unity["keywordMap"]);
    let by_mode = [Pass::Opaque, Pass::Cutout, Pass::Blend, Pass::BlendWithDepth];
    match unity["shader"].text() {
        "VRM/UnlitTexture" => Some(Pass::Opaque),
        "VRM/UnlitCutout" => Some(Pass::Cutout),
        "VRM/UnlitTransparent" => Some(Pass::Blend),
        "VRM/UnlitTransparentZWrite" => Some(Pass::BlendWithDepth),
        _ if keywords["_ALPHABLEND_ON"] == true && floats["_ZWrite"].index() == Some(1) => {
            Some(Pass::BlendWithDepth)
        }
        _ if keywords["_ALPHABLEND_ON"] == true => Some(Pass::Blend),
        _ if keywords["_ALPHATEST_ON"] == true => Some(Pass::Cutout),
        _ => by_mode.get(floats["_BlendMode"].index()?).copied(),
    }
}

impl SourceMaterial {
    /// With one texture, emission is kept where it shares that texture, or is all that there is to see.
    fn add_glow(&mut self, glow: Vec3, texture: Option<SourceTexture>) {
        let image = texture.map(|texture| texture.image);
        let paint = &mut self.material.paint;
        if paint.lit.xyz().max_element() < 0.01 && glow.max_element() > 0.01 {
            self.texture = texture;
            self.shade_image = image;
        }
        if image == self.texture.map(|base| base.image) {
            paint.lit += glow.extend(0.0);
            paint.shade += glow;
        }
    }
}
