//! TIFF and GeoTIFF: whole numbers or floats, in strips or tiles, in one band or as a picture.

use image::{DynamicImage, ImageBuffer};
use tiff::TiffUnsupportedError::UnsupportedCompressionMethod;
use tiff::decoder::{ChunkType, Decoder, DecodingResult, Limits};
use tiff::tags::{CompressionMethod, Tag};
use tiff::{ColorType, TiffError};

use super::geo_tags::{self, Placement, Tiff};
use super::tiff_chunk::Unpacker;
use super::{Encoding, MAX_FILE_BYTES, Source, picture, rgb_tile};
use crate::ContentError;
use crate::heightmap::raster::{Raster, check_sides, elevation};

const CONVERT: &str =
    "`gdal_translate -b 1 -ot Float32 -co COMPRESS=DEFLATE FILE map.tif` converts it, or save it as grey";
const MAX_TILE_SIDE: usize = 1 << 14;
// Values of tags.
const SEPARATE_PLANES: u16 = 2;
const ALPHAS: [u16; 2] = [1, 2];
const FLOATS: u16 = 3;
const LERC: u16 = 34887;
const LZMA: u16 = 34925;

fn unreadable(error: TiffError) -> ContentError {
    ContentError(match error {
        TiffError::UnsupportedError(UnsupportedCompressionMethod(CompressionMethod::Unknown(
            code @ (LERC | LZMA),
        ))) => {
            format!("the game cannot unpack {}. {CONVERT}", if code == LERC { "LERC" } else { "LZMA" })
        }
        TiffError::UnsupportedError(cause) => {
            format!("a kind of TIFF that the game cannot read ({cause}). {CONVERT}")
        }
        TiffError::LimitsExceeded => {
            format!("it unpacks to more than the limit of {} MiB", MAX_FILE_BYTES >> 20)
        }
        error => format!("not a readable TIFF ({error}). It may be cut short"),
    })
}

pub(super) fn decode(source: &mut dyn Source, encoding: Option<Encoding>) -> Result<Raster, ContentError> {
    let mut limits = Limits::default();
    limits.decoding_buffer_size = MAX_FILE_BYTES as usize;
    limits.intermediate_buffer_size = MAX_FILE_BYTES as usize;
    let mut tiff = Decoder::new(source).map_err(unreadable)?.with_limits(limits);
    let (columns, rows) = tiff.dimensions().map_err(unreadable)?;
    let (columns, rows) = (columns as usize, rows as usize);
    check_sides(columns, rows)?;
    let placement = Placement::of(&mut tiff, columns, rows);
    let spacing = placement.as_ref().and_then(|placement| placement.spacing(&mut tiff));

    let colour = tiff.colortype().map_err(unreadable)?;
    let are_floats = numbers(&mut tiff, Tag::SampleFormat).contains(&FLOATS);
    if ![8, 16, 32, 64].contains(&colour.bit_depth()) || are_floats && colour.bit_depth() == 8 {
        return Err(ContentError(format!("its samples have {} bits. {CONVERT}", colour.bit_depth())));
    }
    let mut bands = Bands::read(&mut tiff, colour, columns, rows).map_err(unreadable)?;
    bands.is_south_up = placement.is_some_and(|placement| placement.is_south_up);
    let mut raster = match colour {
        ColorType::RGB(8 | 16) | ColorType::RGBA(8 | 16) if !are_floats => {
            picture::heights_of(bands.picture(colour), encoding, false)
        }
        _ => {
            let has_alpha =
                numbers(&mut tiff, Tag::ExtraSamples).last().is_some_and(|kind| ALPHAS.contains(kind));
            let mark = geo_tags::no_data(&mut tiff);
            let is_zero_blank = mark.is_nan() && spacing.is_some() && bands.has_blank_corners();
            bands.first(if is_zero_blank { 0.0 } else { mark }, has_alpha)
        }
    };
    raster.spacing = spacing;
    if let Some((spacing, unit_m)) =
        raster.spacing.as_mut().zip(raster.encodings.first().copied().and_then(rgb_tile::unit_m))
    {
        spacing.up_m = unit_m;
    }
    Ok(raster)
}

fn numbers(tiff: &mut Tiff, tag: Tag) -> Vec<u16> {
    tiff.find_tag_unsigned_vec(tag).ok().flatten().unwrap_or_default()
}

/// Every strip or tile, unpacked.
struct Bands {
    columns: usize,
    rows: usize,
    count: usize,
    are_separate: bool,
    is_south_up: bool,
    chunk_columns: usize,
    chunk_rows: usize,
    /// `None` for one that a sparse file leaves out.
    chunks: Vec<Option<DecodingResult>>,
}

impl Bands {
    fn read(tiff: &mut Tiff, colour: ColorType, columns: usize, rows: usize) -> Result<Self, TiffError> {
        let count = usize::from(colour.num_samples());
        let stored_bands = tiff.find_tag_unsigned::<u64>(Tag::SamplesPerPixel)?.unwrap_or(1);
        let (chunk_columns, chunk_rows) = tiff.chunk_dimensions();
        let is_tiled = tiff.get_chunk_type() == ChunkType::Tile;
        let (chunk_columns, chunk_rows) = (chunk_columns as usize, chunk_rows as usize);
        // Tiles reach beyond the edge, and all of each is unpacked.
        let stored_columns = columns.div_ceil(chunk_columns) as u64 * chunk_columns as u64;
        let has_huge_tiles = is_tiled && chunk_columns.max(chunk_rows) > MAX_TILE_SIDE;
        if has_huge_tiles
            || stored_columns * rows as u64 * stored_bands * u64::from(colour.bit_depth() / 8)
                > MAX_FILE_BYTES
        {
            return Err(TiffError::LimitsExceeded);
        }
        let are_separate = tiff.find_tag_unsigned(Tag::PlanarConfiguration)? == Some(SEPARATE_PLANES);
        let chunks = Unpacker::new(tiff, colour, are_separate)?.unpack_all(tiff)?;
        Ok(Self { columns, rows, count, are_separate, is_south_up: false, chunk_columns, chunk_rows, chunks })
    }

    fn read_row(&self, band: usize, row: usize, values: &mut [f32]) {
        let row = if self.is_south_up { self.rows - 1 - row } else { row };
        let (across, down) = (self.columns.div_ceil(self.chunk_columns), self.rows.div_ceil(self.chunk_rows));
        let (plane, offset, stride) = if self.are_separate { (band, 0, 1) } else { (0, band, self.count) };
        let first_chunk = (plane * down + row / self.chunk_rows) * across;
        for (index, values) in values.chunks_mut(self.chunk_columns).enumerate() {
            let start = row % self.chunk_rows * values.len() * stride + offset;
            macro_rules! copy {
                ($samples:expr, $convert:expr) => {
                    copy($samples.get(start..).unwrap_or_default(), stride, values, $convert)
                };
            }
            match self.chunks.get(first_chunk + index).and_then(Option::as_ref) {
                Some(DecodingResult::U8(samples)) => copy!(samples, f32::from),
                Some(DecodingResult::I8(samples)) => copy!(samples, f32::from),
                Some(DecodingResult::U16(samples)) => copy!(samples, f32::from),
                Some(DecodingResult::I16(samples)) => copy!(samples, f32::from),
                Some(DecodingResult::F16(samples)) => copy!(samples, f32::from),
                Some(DecodingResult::F32(samples)) => copy!(samples, f32::from),
                Some(DecodingResult::U32(samples)) => copy!(samples, |sample| sample as f32),
                Some(DecodingResult::I32(samples)) => copy!(samples, |sample| sample as f32),
                Some(DecodingResult::U64(samples)) => copy!(samples, |sample| sample as f32),
                Some(DecodingResult::I64(samples)) => copy!(samples, |sample| sample as f32),
                Some(DecodingResult::F64(samples)) => copy!(samples, |sample| sample as f32),
                None => values.fill(f32::NAN),
            }
        }
    }

    /// Reprojecting a file with no mark of no data leaves zeros round it. Unlike a sea, they have no shore.
    fn has_blank_corners(&self) -> bool {
        const SHORE: f32 = 50.0;
        let mut heights = vec![0.0; self.columns];
        let mut is_zero = |row, column: usize| {
            self.read_row(0, row, &mut heights);
            heights[column] == 0.0
        };
        let (bottom, right) = (self.rows - 1, self.columns - 1);
        if !(is_zero(0, 0) && is_zero(bottom, right) || is_zero(0, right) && is_zero(bottom, 0)) {
            return false;
        }
        let (mut low, mut high) = (f32::INFINITY, 0f32);
        for row in 0..self.rows {
            self.read_row(0, row, &mut heights);
            for &height in heights.iter().filter(|&&height| height != 0.0) {
                (low, high) = (low.min(height), high.max(height));
            }
        }
        // A level block on a level floor is a drawing.
        low > SHORE && high > low + SHORE
    }

    /// The first band as heights. Alpha is the last.
    fn first(self, no_data: f32, has_alpha: bool) -> Raster {
        Raster::new(self.columns, self.rows, move |row, heights| {
            self.read_row(0, row, heights);
            heights.iter_mut().for_each(|height| *height = elevation(*height, no_data));
            if has_alpha && self.count > 1 {
                let mut alphas = vec![0.0; self.columns];
                self.read_row(self.count - 1, row, &mut alphas);
                for (height, _) in heights.iter_mut().zip(alphas).filter(|(_, alpha)| *alpha == 0.0) {
                    *height = f32::NAN;
                }
            }
        })
    }

    fn picture(self, colour: ColorType) -> DynamicImage {
        let (width, height) = (self.columns as u32, self.rows as u32);
        let (bytes, words) =
            (|| self.interleaved(|value| value as u8), || self.interleaved(|value| value as u16));
        let image = match colour {
            ColorType::RGB(8) => ImageBuffer::from_raw(width, height, bytes()).map(DynamicImage::ImageRgb8),
            ColorType::RGBA(8) => ImageBuffer::from_raw(width, height, bytes()).map(DynamicImage::ImageRgba8),
            ColorType::RGB(_) => ImageBuffer::from_raw(width, height, words()).map(DynamicImage::ImageRgb16),
            _ => ImageBuffer::from_raw(width, height, words()).map(DynamicImage::ImageRgba16),
        };
        image.expect("there is a sample for each band of each pixel")
    }

    fn interleaved<T: Clone + Default>(&self, convert: impl Fn(f32) -> T) -> Vec<T> {
        let mut samples = vec![T::default(); self.columns * self.rows * self.count];
        let mut values = vec![0.0; self.columns];
        for (row, samples) in samples.chunks_mut(self.columns * self.count).enumerate() {
            for band in 0..self.count {
                self.read_row(band, row, &mut values);
                for (sample, &value) in samples[band..].iter_mut().step_by(self.count).zip(&values) {
                    *sample = convert(value);
                }
            }
        }
        samples
    }
}

fn copy<T: Copy>(samples: &[T], stride: usize, values: &mut [f32], convert: impl Fn(T) -> f32) {
    // Apart, because the compiler makes the usual case several times faster.
    if stride == 1 {
        values.iter_mut().zip(samples).for_each(|(value, &sample)| *value = convert(sample));
    } else {
        values
            .iter_mut()
            .zip(samples.iter().step_by(stride))
            .for_each(|(value, &sample)| *value = convert(sample));
    }
}
