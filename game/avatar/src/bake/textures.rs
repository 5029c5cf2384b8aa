//! Sharing out the texels and the bytes among the textures.

use super::Reductions;
use super::atlas::{self, Cell};
use super::images::Images;
use super::parts::Part;
use crate::error::{Result, refusal};
use crate::format::{PackedTexture, Quality};
use crate::limits;
use crate::model::{Pass, Texture, Wrap};
use crate::vrm::{Source, SourceTexture};

/// No texture is halved below this, so that a palette keeps its colours.
const SMALL_TEXELS: usize = 64 * 64;

/// One attempt to fit the textures into their bytes.
struct Step {
    /// Textures are halved for as long as this many texels are left.
    texels: usize,
    jpeg: u8,
    /// Roughly what a texel takes at that quality, beside the first step's.
    cost: f32,
}

const fn step(texels: usize, jpeg: u8, cost: f32) -> Step {
    Step { texels, jpeg, cost }
}

/// Each gives up a little more. Quality goes before the last million texels do.
const STEPS: [Step; 12] = [
    step(limits::TEXELS, 85, 1.0),
    step(limits::TEXELS, 72, 0.72),
    step(1_400_000, 72, 0.72),
    step(1_050_000, 72, 0.72),
    step(1_050_000, 58, 0.57),
    step(1_050_000, 44, 0.47),
    step(1_050_000, 30, 0.37),
    step(1_050_000, 18, 0.26),
    step(500_000, 44, 0.47),
    step(250_000, 44, 0.47),
    step(100_000, 44, 0.47),
    step(0, 44, 0.47),
];

/// A texture that is still to be made.
pub(super) struct Sheet {
    content: Content,
    prominence: f32,
    /// Some part that uses it looks at its opacity, and some ignores it.
    is_seen_through: bool,
    is_seen_opaque: bool,
}

enum Content {
    Image(SourceTexture),
    Atlas(Vec<Cell>),
}

/// Gives each part its texture's number.
pub(super) fn assign(parts: &mut [Part], source: &Source) -> Vec<Sheet> {
    let mut sheets: Vec<Sheet> = Vec::new();
    for part in parts {
        let content = match part.sole_source().map(|own| source.materials[own].texture) {
            Some(None) => continue,
            Some(Some(texture)) => Content::Image(texture),
            None => Content::Atlas(part.cells.clone()),
        };
        let is_same = |sheet: &Sheet| matches!((&sheet.content, &content), (Content::Image(one), Content::Image(other)) if one == other);
        let index = sheets.iter().position(is_same).unwrap_or_else(|| {
            sheets.push(Sheet { content, prominence: 0.0, is_seen_through: false, is_seen_opaque: false });
            sheets.len() - 1
        });
        sheets[index].prominence += part.prominence;
        sheets[index].is_seen_through |= part.material.pass != Pass::Opaque;
        sheets[index].is_seen_opaque |= part.material.pass == Pass::Opaque;
        part.material.texture = Some(index as u8);
    }
    sheets
}

impl Sheet {
    fn images(&self) -> Vec<usize> {
        match &self.content {
            Content::Image(texture) => vec![texture.image],
            Content::Atlas(cells) => cells.iter().filter_map(Cell::image).collect(),
        }
    }

    fn full_size(&self, images: &Images) -> Result<[u32; 2]> {
        match &self.content {
            Content::Image(texture) => images.size(texture.image),
            Content::Atlas(cells) => Ok(cells[0].atlas_size()),
        }
    }

    fn make(&self, images: &mut Images, size: [u32; 2]) -> Result<Texture> {
        let (mut picture, wrap, is_blocky) = match &self.content {
            Content::Image(texture) => (images.decode(texture.image)?, texture.wrap, texture.is_blocky),
            Content::Atlas(cells) => (atlas::paint(cells, images)?, [Wrap::Clamp; 2], false),
        };
        if !self.is_seen_through {
            picture.make_opaque();
        }
        let mut picture = if size == picture.size() { picture } else { picture.shrunk(size) };
        if !self.is_seen_opaque {
            picture.bleed();
        }
        Ok(Texture { levels: vec![picture], wrap, is_blocky })
    }
}

pub(super) fn pack(
    sheets: &[Sheet],
    images: &mut Images,
    budget: usize,
    reductions: &mut Reductions,
) -> Result<Vec<PackedTexture>> {
    let full_texels = images.check_room_for(sheets.iter().flat_map(Sheet::images))?;
    let mut sizes = sheets.iter().map(|sheet| sheet.full_size(images)).collect::<Result<Vec<_>>>()?;
    for side in sizes.as_flattened_mut() {
        while *side > limits::TEXTURE_SIDE {
            *side /= 2;
        }
    }
    while total(&sizes) > limits::TEXELS && halve_one(sheets, &mut sizes, 0) {}
    let made = sheets.iter().zip(&sizes).map(|(sheet, &size)| sheet.make(images, size));
    let mut textures = made.collect::<Result<Vec<_>>>()?;

    // Of the last attempt, at a cost of 1. It tells which steps are not worth trying.
    let mut bytes_per_texel = 0.0;
    for (number, step) in STEPS.iter().enumerate() {
        while halve_one(sheets, &mut sizes, step.texels) {}
        let weight = total(&sizes) as f32 * step.cost;
        if weight * bytes_per_texel > budget as f32 * 1.05 && step.texels > 0 {
            continue;
        }
        for (texture, &size) in
            textures.iter_mut().zip(&sizes).filter(|(texture, size)| texture.levels[0].size() != **size)
        {
            texture.levels[0] = texture.levels[0].shrunk(size);
        }
        let quality = Quality { jpeg: step.jpeg, may_be_lossless: number < 3 };
        let packed: Vec<_> = textures.iter().map(|texture| PackedTexture::of(texture, quality)).collect();
        let bytes: usize = packed.iter().map(PackedTexture::bytes).sum();
        if bytes <= budget {
            reductions.note("texels", full_texels as usize, total(&sizes));
            return Ok(packed);
        }
        bytes_per_texel = bytes as f32 / weight;
    }
    Err(refusal("its textures cannot be made small enough"))
}

fn texels([width, height]: [u32; 2]) -> usize {
    width as usize * height as usize
}

fn total(sizes: &[[u32; 2]]) -> usize {
    sizes.iter().copied().map(texels).sum()
}

/// Halves the longer side of the texture that has most to spare, unless fewer than `least` texels would be left.
/// The square root lets an eye be finer than a coat.
fn halve_one(sheets: &[Sheet], sizes: &mut [[u32; 2]], least: usize) -> bool {
    let spare =
        |&index: &usize| (texels(sizes[index]) as f32 / sheets[index].prominence.max(1e-6).sqrt()).to_bits();
    let large = (0..sizes.len()).filter(|&index| texels(sizes[index]) > SMALL_TEXELS);
    let Some(index) =
        large.max_by_key(spare).filter(|&index| total(sizes) - texels(sizes[index]) / 2 >= least)
    else {
        return false;
    };
    let [width, height] = &mut sizes[index];
    *width.max(height) /= 2;
    true
}
