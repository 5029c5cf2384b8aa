//! The file's images, decoded one at a time so that memory holds only one at its full size.

use std::collections::BTreeMap;
use std::io::Cursor;

use glam::Vec3;
use image::{ImageFormat, ImageReader, Limits};

use crate::error::{Result, damaged, refusal};
use crate::limits::{FILE_TEXELS, FILE_TEXTURE_SIDE};
use crate::model::Picture;
use crate::vrm::{Glb, to_linear};

pub(super) struct Images<'a> {
    glb: &'a Glb<'a>,
    /// The first image that had these bytes.
    firsts: BTreeMap<&'a [u8], usize>,
    means: BTreeMap<usize, Vec3>,
    decoded_texels: u64,
}

impl<'a> Images<'a> {
    pub fn new(glb: &'a Glb<'a>) -> Self {
        Self { glb, firsts: BTreeMap::new(), means: BTreeMap::new(), decoded_texels: 0 }
    }

    /// Exporters often write one image several times.
    pub fn original(&mut self, image: usize) -> Result<usize> {
        Ok(*self.firsts.entry(self.glb.image(image)?).or_insert(image))
    }

    /// From its header alone.
    pub fn size(&self, image: usize) -> Result<[u32; 2]> {
        let (width, height) = self.reader(image)?.into_dimensions().map_err(|_| undecodable(image))?;
        if width.max(height) > FILE_TEXTURE_SIDE || width.min(height) == 0 {
            return Err(refusal(format!(
                "its image {image} is {width}×{height} px, and the limit is {FILE_TEXTURE_SIDE} a side"
            )));
        }
        Ok([width, height])
    }

    /// Refuses the file if these could not all be decoded too.
    pub fn check_room_for(&self, images: impl IntoIterator<Item = usize>) -> Result<u64> {
        let mut texels = 0;
        for image in images {
            let [width, height] = self.size(image)?;
            texels += u64::from(width) * u64::from(height);
        }
        match self.decoded_texels + texels > FILE_TEXELS {
            true => Err(refusal(format!(
                "its textures have more than the limit of {} million texels",
                FILE_TEXELS / 1_000_000
            ))),
            false => Ok(texels),
        }
    }

    pub fn decode(&mut self, image: usize) -> Result<Picture> {
        self.decoded_texels += self.check_room_for([image])?;
        let rgba = self.reader(image)?.decode().map_err(|_| undecodable(image))?.into_rgba8();
        Ok(Picture { width: rgba.width(), height: rgba.height(), bytes: rgba.into_raw() })
    }

    /// Its linear colour as a whole, or white for none.
    pub fn mean(&mut self, image: Option<usize>) -> Result<Vec3> {
        let Some(image) = image else { return Ok(Vec3::ONE) };
        if !self.means.contains_key(&image) {
            let mean = to_linear(self.decode(image)?.mean());
            self.means.insert(image, mean);
        }
        Ok(self.means[&image])
    }

    fn reader(&self, image: usize) -> Result<ImageReader<Cursor<&'a [u8]>>> {
        let bytes = self.glb.image(image)?;
        let Ok(format @ (ImageFormat::Png | ImageFormat::Jpeg)) = image::guess_format(bytes) else {
            return Err(refusal(format!("its image {image} is neither a PNG nor a JPEG")));
        };
        let mut reader = ImageReader::with_format(Cursor::new(bytes), format);
        // Enough for the largest side at 16 bits a channel.
        let mut limits = Limits::default();
        limits.max_alloc = Some(u64::from(FILE_TEXTURE_SIDE).pow(2) * 9);
        reader.limits(limits);
        Ok(reader)
    }
}

fn undecodable(image: usize) -> crate::AvatarError {
    damaged(format!("its image {image} does not decode"))
}
