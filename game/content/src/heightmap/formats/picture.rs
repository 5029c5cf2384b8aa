//! Pictures, in which brighter is higher unless they are elevation tiles.

use std::io::Cursor;

use image::codecs::png::PngDecoder;
use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader};

use super::rgb_tile::{self, Guess};
use super::{Encoding, MAX_FILE_BYTES, Source};
use crate::ContentError;
use crate::heightmap::raster::{Raster, check_sides};

const ENCODINGS: [Encoding; 3] = [Encoding::Brightness, Encoding::TerrainRgb, Encoding::Terrarium];
const COLOURED: &str =
    "This is a coloured picture. Its brightness is used as height; a heightmap is usually grey.";
/// Channels that differ by more, of 65,535, are no longer grey.
const GREY_WITHIN: u32 = 2048;

pub(super) fn decode(
    source: &mut dyn Source,
    format: ImageFormat,
    encoding: Option<Encoding>,
) -> Result<Raster, ContentError> {
    let kind = format.extensions_str()[0].to_uppercase();
    let unreadable = |error| ContentError(format!("not a readable {kind} image ({error})"));
    let mut reader = ImageReader::with_format(source, format);
    let mut limits = image::Limits::default();
    limits.max_alloc = Some(MAX_FILE_BYTES);
    reader.limits(limits);
    let mut decoder = reader.into_decoder().map_err(unreadable)?;
    let (columns, rows) = decoder.dimensions();
    check_sides(columns as usize, rows as usize)?;

    // A viewer shows a picture whose EXIF is damaged as it is stored.
    let orientation = decoder.orientation().ok();
    let mut image = DynamicImage::from_decoder(decoder).map_err(unreadable)?;
    orientation.into_iter().for_each(|orientation| image.apply_orientation(orientation));
    Ok(heights_of(image, encoding, format == ImageFormat::Jpeg))
}

/// One that is known to be grey, small and upright.
pub(in crate::heightmap) fn decode_own_png(bytes: &[u8]) -> Result<Raster, ContentError> {
    let image = PngDecoder::new(Cursor::new(bytes)).and_then(DynamicImage::from_decoder);
    image.map(brightness).map_err(ContentError::of)
}

/// `is_lossy` if it cannot hold a tile's exact colours.
pub(super) fn heights_of(image: DynamicImage, encoding: Option<Encoding>, is_lossy: bool) -> Raster {
    let may_be_a_tile = matches!(image, DynamicImage::ImageRgb8(_) | DynamicImage::ImageRgba8(_));
    let guess = if may_be_a_tile && encoding.is_none() { rgb_tile::guess(&image) } else { Guess::NoTile };
    let chosen = match guess {
        Guess::Surely(tile) if !is_lossy => tile,
        _ => encoding
            .filter(|encoding| may_be_a_tile && ENCODINGS.contains(encoding))
            .unwrap_or(Encoding::Brightness),
    };
    let is_coloured = is_coloured(&image);
    let mut raster = if chosen == Encoding::Brightness { brightness(image) } else { rgb_tile::decode(image) };
    if may_be_a_tile && (is_coloured || chosen != Encoding::Brightness) {
        raster.encodings = chosen.ahead_of(&ENCODINGS);
    }
    if is_coloured && chosen == Encoding::Brightness && encoding.is_none() {
        raster.warnings.push(match guess {
            Guess::Surely(_) | Guess::Perhaps(_) if is_lossy => {
                "This coloured picture may be an elevation tile, whose heights JPEG has spoilt. Its brightness is used as \
                 height. Download the tile as a PNG."
                    .into()
            }
            Guess::Surely(tile) | Guess::Perhaps(tile) => format!(
                "This coloured picture may be an elevation tile. Its brightness is used as height; \
                 `--map-encoding {}` decodes it, and `--map-encoding brightness` keeps it as it is.",
                tile.name()
            ),
            Guess::NoTile if may_be_a_tile && !is_lossy => {
                format!("{COLOURED} For an elevation tile, try `--map-encoding terrain-rgb` or `terrarium`.")
            }
            Guess::NoTile => COLOURED.into(),
        });
    }
    raster
}

/// Gives `visit` each pixel of a row, with its column.
fn read_row(image: &DynamicImage, row: usize, visit: impl FnMut(usize, Pixel)) {
    let channels = usize::from(image.color().channel_count());
    let length = image.width() as usize * channels;
    match image.as_flat_samples_u16() {
        Some(deep) => read_pixels(&deep.samples[row * length..][..length], channels, 1, visit),
        None => read_pixels(&image.as_bytes()[row * length..][..length], channels, 257, visit),
    }
}

struct Pixel {
    /// In 16 bits, and exact for grey.
    brightness: u32,
    is_coloured: bool,
    is_clear: bool,
}

fn read_pixels<T: Copy + Into<u32>>(
    values: &[T],
    channels: usize,
    scale: u32,
    mut visit: impl FnMut(usize, Pixel),
) {
    let grey = |value: T, is_clear| Pixel { brightness: value.into() * scale, is_coloured: false, is_clear };
    let colour = |channels: [T; 3], is_clear| {
        let [red, green, blue] = channels.map(|value| value.into() * scale);
        let is_coloured = red.max(green).max(blue) - red.min(green).min(blue) > GREY_WITHIN;
        Pixel { brightness: (2 * red + 7 * green + blue) / 10, is_coloured, is_clear }
    };
    // A loop for each layout, which the compiler can make fast.
    match channels {
        1 => values.iter().enumerate().for_each(|(column, &value)| visit(column, grey(value, false))),
        2 => (values.as_chunks().0.iter().enumerate())
            .for_each(|(column, &[value, alpha])| visit(column, grey(value, alpha.into() == 0))),
        3 => values
            .as_chunks()
            .0
            .iter()
            .enumerate()
            .for_each(|(column, &rgb)| visit(column, colour(rgb, false))),
        _ => (values.as_chunks().0.iter().enumerate()).for_each(|(column, &[red, green, blue, alpha])| {
            visit(column, colour([red, green, blue], alpha.into() == 0))
        }),
    }
}

/// Whether more than one pixel in a hundred is.
fn is_coloured(image: &DynamicImage) -> bool {
    let (mut coloured, mut pixels) = (0, 0);
    for row in (0..image.height() as usize).step_by((image.height() as usize / 256).max(1)) {
        read_row(image, row, |_, pixel| coloured += usize::from(pixel.is_coloured));
        pixels += image.width() as usize;
    }
    coloured > pixels / 100
}

fn brightness(image: DynamicImage) -> Raster {
    let has_voids = image.color().has_alpha() && clear_is_no_data(&image);
    Raster::new(image.width() as usize, image.height() as usize, move |row, heights| {
        read_row(&image, row, |column, pixel| {
            heights[column] = if has_voids && pixel.is_clear { f32::NAN } else { pixel.brightness as f32 };
        });
    })
}

/// GIS tools make no-data clear. Other tools put anything in alpha, so it counts only if what is clear is a pit or a spike.
fn clear_is_no_data(image: &DynamicImage) -> bool {
    /// Of the range of the rest.
    const LEAST_GAP: f32 = 0.1;
    let [mut solid, mut clear] = [(u32::MAX, 0); 2];
    for row in 0..image.height() as usize {
        read_row(image, row, |_, pixel| {
            let (low, high) = if pixel.is_clear { &mut clear } else { &mut solid };
            (*low, *high) = (pixel.brightness.min(*low), pixel.brightness.max(*high));
        });
    }
    let ((low, high), (mark, highest_mark)) = (solid, clear);
    let gap = low.saturating_sub(mark).max(mark.saturating_sub(high));
    mark == highest_mark && low < high && gap as f32 > (high - low) as f32 * LEAST_GAP
}
