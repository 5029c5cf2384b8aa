//! Unpacks one strip or tile of a TIFF.
//!
//! The `tiff` crate has no Zstandard without C, and its LZW fails on sound tiles at the right edge
//! (image-rs/image-tiff#395). So those two are handed to their decoders here, and the rest to it.

use std::io::{self, Read, SeekFrom};

use tiff::decoder::{ChunkType, DecodingResult, Limits};
use tiff::tags::{ByteOrder, Tag};
use tiff::{ColorType, TiffResult};

use super::geo_tags::Tiff;

// Values of tags.
const LZW: u16 = 5;
const ZSTANDARD: u16 = 50_000;
const DIFFERENCES: u16 = 2;
const FLOAT_DIFFERENCES: u16 = 3;
const WHITE_IS_ZERO: u16 = 0;

pub(super) struct Unpacker {
    compression: u16,
    predictor: u16,
    is_inverted: bool,
    is_big_endian: bool,
    sample_bytes: usize,
    /// In a chunk: those of a pixel that are stored, and those that are wanted.
    stored_bands: usize,
    bands: usize,
    /// By chunk, where it is in the file and how long.
    places: Vec<(u64, u64)>,
}

impl Unpacker {
    pub fn new(tiff: &mut Tiff, colour: ColorType, are_bands_separate: bool) -> TiffResult<Self> {
        let (offsets, lengths) = match tiff.get_chunk_type() {
            ChunkType::Strip => (Tag::StripOffsets, Tag::StripByteCounts),
            ChunkType::Tile => (Tag::TileOffsets, Tag::TileByteCounts),
        };
        let stored_bands = tiff.find_tag_unsigned(Tag::SamplesPerPixel)?.unwrap_or(1);
        Ok(Self {
            compression: tiff.find_tag_unsigned(Tag::Compression)?.unwrap_or_default(),
            predictor: tiff.find_tag_unsigned(Tag::Predictor)?.unwrap_or_default(),
            is_inverted: tiff.find_tag_unsigned(Tag::PhotometricInterpretation)? == Some(WHITE_IS_ZERO),
            is_big_endian: tiff.byte_order() == ByteOrder::BigEndian,
            sample_bytes: usize::from(colour.bit_depth() / 8),
            stored_bands: if are_bands_separate { 1 } else { stored_bands },
            bands: if are_bands_separate { 1 } else { colour.num_samples().into() },
            places: tiff.get_tag_u64_vec(offsets)?.into_iter().zip(tiff.get_tag_u64_vec(lengths)?).collect(),
        })
    }

    /// Each is `None` if a sparse file leaves it out.
    pub fn unpack_all(&self, tiff: &mut Tiff) -> TiffResult<Vec<Option<DecodingResult>>> {
        let unpack = |(index, &(offset, length)): (u32, &(u64, u64))| match self.compression {
            _ if length == 0 => Ok(None),
            LZW | ZSTANDARD => self.unpack(tiff, index, offset, length).map(Some),
            _ => tiff.read_chunk(index).map(Some),
        };
        (0..).zip(&self.places).map(unpack).collect()
    }

    fn unpack(&self, tiff: &mut Tiff, index: u32, offset: u64, length: u64) -> TiffResult<DecodingResult> {
        let mut samples = DecodingResult::U8(Vec::new());
        samples.resize_to(&tiff.image_chunk_buffer_layout(index)?, &Limits::unlimited())?;
        let (stored_columns, _) = tiff.chunk_dimensions();
        let (columns, _) = tiff.chunk_data_dimensions(index);
        let (stored_pixel, pixel) = (self.stored_bands * self.sample_bytes, self.bands * self.sample_bytes);

        tiff.inner().seek(SeekFrom::Start(offset))?;
        let mut packed = Vec::new();
        tiff.inner().take(length).read_to_end(&mut packed)?;
        let mut unpacked: Box<dyn Read> = match self.compression {
            LZW => Box::new(Lzw::new(&packed)),
            _ => Box::new(ruzstd::decoding::StreamingDecoder::new(&packed[..]).map_err(io::Error::other)?),
        };
        let mut stored = vec![0; stored_columns as usize * stored_pixel];
        for row in samples.as_buffer(0).as_bytes_mut().chunks_mut(columns as usize * pixel) {
            unpacked.read_exact(&mut stored)?;
            self.restore(&mut stored);
            if pixel == stored_pixel {
                row.copy_from_slice(&stored[..row.len()]);
            } else {
                for (wanted, all) in row.chunks_exact_mut(pixel).zip(stored.chunks(stored_pixel)) {
                    wanted.copy_from_slice(&all[..pixel]);
                }
            }
        }
        Ok(samples)
    }

    /// A row as it is stored, to little-endian samples.
    fn restore(&self, row: &mut [u8]) {
        let width = self.sample_bytes;
        if self.predictor == FLOAT_DIFFERENCES {
            // Every sample's highest byte comes first, then every sample's next, each less the one before.
            add_up::<1>(row, self.stored_bands);
            for (plane, bytes) in row.to_vec().chunks(row.len() / width).rev().enumerate() {
                row[plane..].iter_mut().step_by(width).zip(bytes).for_each(|(place, &byte)| *place = byte);
            }
        } else if self.is_big_endian {
            row.chunks_mut(width).for_each(<[u8]>::reverse);
        }
        match (self.predictor, width) {
            (DIFFERENCES, 1) => add_up::<1>(row, self.stored_bands),
            (DIFFERENCES, 2) => add_up::<2>(row, self.stored_bands),
            (DIFFERENCES, 4) => add_up::<4>(row, self.stored_bands),
            (DIFFERENCES, _) => add_up::<8>(row, self.stored_bands),
            _ => {}
        }
        if self.is_inverted {
            row.iter_mut().for_each(|byte| *byte = !*byte);
        }
    }
}

/// Adds to each little-endian number the one `stride` before it.
fn add_up<const WIDTH: usize>(row: &mut [u8], stride: usize) {
    let (numbers, _) = row.as_chunks_mut::<WIDTH>();
    let widened = |bytes: [u8; WIDTH]| {
        let mut wide = [0; 8];
        wide[..WIDTH].copy_from_slice(&bytes);
        u64::from_le_bytes(wide)
    };
    for index in stride..numbers.len() {
        let sum = widened(numbers[index]).wrapping_add(widened(numbers[index - stride]));
        numbers[index].copy_from_slice(&sum.to_le_bytes()[..WIDTH]);
    }
}

/// Decodes no more than is read, since some writers leave out the end code.
struct Lzw<'a> {
    decoder: weezl::decode::Decoder,
    packed: &'a [u8],
}

impl<'a> Lzw<'a> {
    fn new(packed: &'a [u8]) -> Self {
        let tiff = weezl::decode::Configuration::with_tiff_size_switch(weezl::BitOrder::Msb, 8);
        Self { decoder: tiff.with_yield_on_full_buffer(true).build(), packed }
    }
}

impl Read for Lzw<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            let result = self.decoder.decode_bytes(self.packed, buffer);
            self.packed = &self.packed[result.consumed_in..];
            let goes_on = matches!(result.status.map_err(io::Error::other)?, weezl::LzwStatus::Ok);
            if result.consumed_out > 0 || !goes_on {
                return Ok(result.consumed_out);
            }
        }
    }
}
