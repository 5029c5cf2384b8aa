//! A texture as JPEG, or without loss if it is in flat colours, with its opacity beside it.

use jpeg_encoder::{ColorType, Encoder, SamplingFactor};
use miniz_oxide::deflate::compress_to_vec;
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;
use zune_jpeg::JpegDecoder;
use zune_jpeg::zune_core::bytestream::ZCursor;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;

use super::inflate;
use crate::error::{Result, damaged};
use crate::limits::TEXTURE_SIDE;
use crate::model::{Picture, Texture, Wrap};

/// A picture this small may be a palette, where each texel is a colour of its own.
const PALETTE_TEXELS: usize = 64 * 64;
/// Opacity is kept in 16 steps.
const ALPHA_STEP: u16 = 17;

#[derive(Clone, Copy)]
pub(crate) struct Quality {
    /// From 1 to 100.
    pub jpeg: u8,
    pub may_be_lossless: bool,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct PackedTexture {
    width: u16,
    height: u16,
    wrap: [Wrap; 2],
    is_blocky: bool,
    colour: Colour,
    /// A byte a texel, deflated. None if all is opaque.
    alpha: Option<ByteBuf>,
}

#[derive(Serialize, Deserialize)]
enum Colour {
    /// Three bytes a texel.
    Deflated(ByteBuf),
    Jpeg(ByteBuf),
}

impl PackedTexture {
    pub fn of(texture: &Texture, quality: Quality) -> Self {
        let picture = &texture.levels[0];
        let colour = if picture.texels() <= PALETTE_TEXELS || quality.may_be_lossless && is_flat(picture) {
            let rgb: Vec<_> =
                picture.rgba().iter().map(|&[red, green, blue, _]| [red, green, blue]).collect();
            Colour::Deflated(compress_to_vec(rgb.as_flattened(), 4).into())
        } else {
            Colour::Jpeg(jpeg(picture, quality.jpeg).into())
        };
        let alpha = picture.rgba().iter().any(|texel| texel[3] < u8::MAX).then(|| {
            let step =
                |texel: &[u8; 4]| ((u16::from(texel[3]) + ALPHA_STEP / 2) / ALPHA_STEP * ALPHA_STEP) as u8;
            compress_to_vec(&picture.rgba().iter().map(step).collect::<Vec<_>>(), 3).into()
        });
        let (width, height) = (picture.width as u16, picture.height as u16);
        Self { width, height, wrap: texture.wrap, is_blocky: texture.is_blocky, colour, alpha }
    }

    pub fn bytes(&self) -> usize {
        let (Colour::Deflated(colour) | Colour::Jpeg(colour)) = &self.colour;
        colour.len() + self.alpha.as_ref().map_or(0, |alpha| alpha.len())
    }

    pub(super) fn texels(&self) -> u64 {
        u64::from(self.width) * u64::from(self.height)
    }

    pub(super) fn unpack(&self) -> Result<Texture> {
        let (width, height, texels) = (u32::from(self.width), u32::from(self.height), self.texels() as usize);
        if texels == 0 || width.max(height) > TEXTURE_SIDE {
            return Err(damaged("a texture's size is out of range"));
        }
        let rgb = match &self.colour {
            Colour::Deflated(bytes) => inflate(bytes, texels * 3)?,
            Colour::Jpeg(bytes) => {
                self.read_jpeg(bytes).ok_or_else(|| damaged("a texture does not decode"))?
            }
        };
        let alpha =
            self.alpha.as_ref().map_or_else(|| Ok(vec![u8::MAX; texels]), |bytes| inflate(bytes, texels))?;
        if rgb.len() != texels * 3 || alpha.len() != texels {
            return Err(damaged("a texture is not of its stated size"));
        }
        let join = |(&[red, green, blue], alpha): (&[u8; 3], u8)| [red, green, blue, alpha];
        let rgba: Vec<_> = rgb.as_chunks().0.iter().zip(alpha).map(join).collect();
        let levels = Picture { width, height, bytes: rgba.into_flattened() }.with_mipmaps();
        Ok(Texture { levels, wrap: self.wrap, is_blocky: self.is_blocky })
    }

    fn read_jpeg(&self, bytes: &[u8]) -> Option<Vec<u8>> {
        let options = DecoderOptions::default()
            .set_strict_mode(true)
            .set_max_width(self.width.into())
            .set_max_height(self.height.into())
            .jpeg_set_max_scans(3)
            .jpeg_set_out_colorspace(ColorSpace::RGB);
        let mut decoder = JpegDecoder::new_with_options(ZCursor::new(bytes), options);
        decoder.decode_headers().ok()?;
        // Nothing but what `jpeg` writes, so that most of the decoder is out of a peer's reach.
        let info = decoder.info()?;
        if !info.sof.is_sequential_dct() || info.components != 3 {
            return None;
        }
        decoder.decode().ok()
    }
}

/// JPEG would smear its edges, and save little.
fn is_flat(picture: &Picture) -> bool {
    let changes = picture.rgba().windows(2).filter(|pair| pair[0][..3] != pair[1][..3]).count();
    changes * 16 < picture.texels()
}

fn jpeg(picture: &Picture, quality: u8) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = Encoder::new(&mut bytes, quality);
    encoder.set_sampling_factor(SamplingFactor::R_4_2_0);
    encoder
        .encode(&picture.bytes, picture.width as u16, picture.height as u16, ColorType::Rgba)
        .expect("the picture is whole, and memory takes any write");
    bytes
}
