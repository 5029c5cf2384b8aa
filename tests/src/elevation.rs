//! Made-up ground, written as elevation services and terrain tools write theirs.

use std::io::Cursor;

use exr::prelude::{AnyChannel, AnyChannels, FlatSamples, Image, WritableImage};
use image::{DynamicImage, ImageBuffer, ImageFormat, Luma, Rgb};
use tiff::encoder::{Compression, DeflateLevel, TiffEncoder, colortype};
use tiff::tags::Tag;

pub const NO_DATA: i16 = -32768;

/// In whole metres, row by row from the north-west.
#[derive(Clone)]
pub struct Ground {
    pub columns: usize,
    pub heights: Vec<i16>,
}

/// What a GeoTIFF says of its cells.
#[derive(Clone, Copy)]
pub enum Cells {
    Unknown,
    /// East and north, with nothing on where they lie.
    Metres(f64, f64),
    /// Square, with the latitude of the top.
    Degrees(f64, f64),
}

pub fn encoded(image: &DynamicImage, format: ImageFormat) -> Vec<u8> {
    let mut file = Cursor::new(Vec::new());
    image.write_to(&mut file, format).unwrap();
    file.into_inner()
}

impl Ground {
    pub fn new(columns: usize, rows: usize, height: impl Fn(usize, usize) -> i16) -> Self {
        Self {
            columns,
            heights: (0..columns * rows).map(|index| height(index % columns, index / columns)).collect(),
        }
    }

    /// The same hills at any resolution, from about 400 m to 1,600 m, with a few metres of grain.
    pub fn hills(side: usize) -> Self {
        Self::new(side, side, |column, row| {
            let [x, y] = [column, row].map(|index| index as f32 / (side - 1) as f32);
            let waves = (x * 9.0).sin() * (y * 7.0 + x).cos() * 330.0 + (x * 17.0 + y * 13.0).sin() * 50.0;
            (800.0 + waves + x * 400.0) as i16 + ((column * 7919 + row * row * 31) % 1009 % 4) as i16
        })
    }

    pub fn rows(&self) -> usize {
        self.heights.len() / self.columns
    }

    /// With `height` wherever `is_there` holds for a column and a row.
    pub fn with(&self, height: i16, is_there: impl Fn(usize, usize) -> bool) -> Self {
        Self::new(self.columns, self.rows(), |x, y| {
            if is_there(x, y) { height } else { self.heights[y * self.columns + x] }
        })
    }

    fn picture<P: image::Pixel>(&self, pixel: impl Fn(i16) -> P) -> ImageBuffer<P, Vec<P::Subpixel>> {
        let height = |x: u32, y: u32| self.heights[y as usize * self.columns + x as usize];
        ImageBuffer::from_fn(self.columns as u32, self.rows() as u32, |x, y| pixel(height(x, y)))
    }

    /// In 16-bit grey. −1 is white.
    pub fn png(&self) -> Vec<u8> {
        encoded(&self.picture(|height| Luma([height as u16])).into(), ImageFormat::Png)
    }

    pub fn terrarium(&self) -> DynamicImage {
        self.tile(|metres| (metres + 32_768) * 256)
    }

    pub fn terrain_rgb(&self) -> DynamicImage {
        self.tile(|metres| (metres + 10_000).max(0) * 10)
    }

    fn tile(&self, code: impl Fn(i32) -> i32) -> DynamicImage {
        let pixel = |height: i16| {
            let [_, red, green, blue] = code(height.into()).to_be_bytes();
            Rgb([red, green, blue])
        };
        self.picture(pixel).into()
    }

    pub fn hgt(&self) -> Vec<u8> {
        self.heights.iter().flat_map(|height| height.to_be_bytes()).collect()
    }

    /// `place` is the lines of the header between the sides and the mark of no data.
    pub fn ascii_grid(&self, place: &str) -> String {
        let line = |row: &[i16]| row.iter().map(i16::to_string).collect::<Vec<_>>().join(" ") + "\n";
        let lines: String = self.heights.chunks(self.columns).map(line).collect();
        format!("ncols {}\nnrows {}\n{place}\nNODATA_value {NO_DATA}\n{lines}", self.columns, self.rows())
    }

    /// No data is NaN.
    pub fn floats(&self) -> Vec<f32> {
        self.heights.iter().map(|&height| if height == NO_DATA { f32::NAN } else { height.into() }).collect()
    }

    /// Floats in deflated strips.
    pub fn geotiff(&self, cells: Cells) -> Vec<u8> {
        let mut file = Cursor::new(Vec::new());
        let mut tiff =
            TiffEncoder::new(&mut file).unwrap().with_compression(Compression::Deflate(DeflateLevel::Fast));
        let mut image =
            tiff.new_image::<colortype::Gray32Float>(self.columns as u32, self.rows() as u32).unwrap();
        let tags = image.encoder();
        match cells {
            Cells::Unknown => {}
            Cells::Metres(east, north) => {
                tags.write_tag(Tag::ModelPixelScaleTag, &[east, north, 0.0][..]).unwrap()
            }
            Cells::Degrees(cell, top) => {
                tags.write_tag(Tag::ModelPixelScaleTag, &[cell, cell, 0.0][..]).unwrap();
                tags.write_tag(Tag::ModelTiepointTag, &[0.0, 0.0, 0.0, 7.0, top, 0.0][..]).unwrap();
                tags.write_tag(Tag::GeoKeyDirectoryTag, &[1u16, 1, 0, 1, 1024, 0, 1, 2][..]).unwrap();
            }
        }
        image.write_data(&self.floats()).unwrap();
        file.into_inner()
    }

    /// With the heights in each of these channels, but for `A`, which is opaque.
    pub fn exr(&self, channels: &[&str], encoding: exr::image::Encoding) -> Vec<u8> {
        let channel = |&name: &&str| {
            let samples = if name == "A" { vec![1.0; self.heights.len()] } else { self.floats() };
            AnyChannel::new(name, FlatSamples::F32(samples))
        };
        let channels = AnyChannels::sort(channels.iter().map(channel).collect());
        let mut file = Cursor::new(Vec::new());
        Image::from_encoded_channels((self.columns, self.rows()), encoding, channels)
            .write()
            .to_buffered(&mut file)
            .unwrap();
        file.into_inner()
    }
}
