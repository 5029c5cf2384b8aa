//! ESRI ASCII grids: a header of names and numbers, and then the heights from the north-west, between any white space.

use std::io::Read;

use encoding_rs_io::DecodeReaderBytesBuilder;

use super::Source;
use crate::ContentError;
use crate::heightmap::raster::{Raster, check_sides, elevation};
use crate::heightmap::spacing::Spacing;

const BLOCK_BYTES: u64 = 1 << 16;
const MAX_WORD_BYTES: usize = 400;
const KEYS: [&str; 10] = [
    "ncols",
    "nrows",
    "xllcorner",
    "xllcenter",
    "yllcorner",
    "yllcenter",
    "cellsize",
    "dx",
    "dy",
    "nodata_value",
];

/// Whether a file that starts so is one.
pub(super) fn begins(head: &[u8]) -> bool {
    let text = crate::decode_text(head).to_lowercase();
    text.split_whitespace().next().is_some_and(|word| KEYS.contains(&word))
}

pub(super) fn decode(source: &mut dyn Source) -> Result<Raster, ContentError> {
    let mut grid = Grid::default();
    for_each_word(source, |word| grid.take(word))?;
    grid.finish()
}

/// The text may be hundreds of megabytes, so it is never held whole.
fn for_each_word(
    source: &mut dyn Source,
    mut take: impl FnMut(&str) -> Result<(), ContentError>,
) -> Result<(), ContentError> {
    let mut reader = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(source);
    let mut block = Vec::new();
    loop {
        let is_last =
            reader.by_ref().take(BLOCK_BYTES).read_to_end(&mut block).map_err(ContentError::of)? == 0;
        let whole =
            if is_last { block.len() } else { block.iter().rposition(u8::is_ascii_whitespace).unwrap_or(0) };
        if block.len() - whole > MAX_WORD_BYTES {
            return Err(ContentError::of("its heights are not set apart by spaces"));
        }
        // Old editors end a file with a control character.
        let text = String::from_utf8_lossy(&block[..whole]);
        text.split(|letter| letter <= ' ' || letter == '\u{a0}')
            .filter(|word| !word.is_empty())
            .try_for_each(&mut take)?;
        block.drain(..whole);
        if is_last {
            return Ok(());
        }
    }
}

#[derive(Default)]
struct Grid {
    /// In the order of [`KEYS`].
    header: [Option<f64>; KEYS.len()],
    /// The key whose value comes next.
    key: Option<usize>,
    /// Known once the header has ended.
    sides: Option<(usize, usize)>,
    heights: Vec<f32>,
}

impl Grid {
    fn take(&mut self, word: &str) -> Result<(), ContentError> {
        if self.sides.is_none() && self.take_header(word)? {
            return Ok(());
        }
        let (columns, rows) = match self.sides {
            Some(sides) => sides,
            None => self.end_header()?,
        };
        let count = self.heights.len();
        if count == columns * rows {
            return Err(ContentError(format!(
                "it has more heights than the {columns}×{rows} that its header gives"
            )));
        }
        let place = || format!("row {}, column {}", count / columns + 1, count % columns + 1);
        self.heights.push(number(word).ok_or_else(|| not_a_number(&place(), word))? as f32);
        Ok(())
    }

    /// Returns whether the word was part of it.
    fn take_header(&mut self, word: &str) -> Result<bool, ContentError> {
        if let Some(key) = self.key.take() {
            self.header[key] = Some(number(word).ok_or_else(|| not_a_number(KEYS[key], word))?);
            return Ok(true);
        }
        self.key = KEYS.iter().position(|key| key.eq_ignore_ascii_case(word));
        Ok(self.key.is_some())
    }

    fn end_header(&mut self) -> Result<(usize, usize), ContentError> {
        let side = |key| {
            let count = self.value(&[key]).filter(|count| count.fract() == 0.0);
            count
                .map(|count| count as usize)
                .ok_or_else(|| ContentError(format!("its header needs a whole number for {key}")))
        };
        let (columns, rows) = (side("ncols")?, side("nrows")?);
        check_sides(columns, rows)?;
        Ok(*self.sides.insert((columns, rows)))
    }

    /// Of the first of these keys that the header has.
    fn value(&self, keys: &[&str]) -> Option<f64> {
        keys.iter().find_map(|wanted| self.header[KEYS.iter().position(|key| key == wanted)?])
    }

    fn spacing(&self, columns: usize, rows: usize) -> Option<Spacing> {
        let cell = [self.value(&["dx", "cellsize"])?, self.value(&["dy", "cellsize"])?];
        let x = self.value(&["xllcorner", "xllcenter"])? + cell[0] * columns as f64 / 2.0;
        let y = self.value(&["yllcorner", "yllcenter"])? + cell[1] * rows as f64 / 2.0;
        Spacing::unnamed(cell, [x, y]).checked()
    }

    fn finish(mut self) -> Result<Raster, ContentError> {
        let (columns, rows) = self.end_header()?;
        if self.heights.len() < columns * rows {
            return Err(ContentError(format!(
                "it has {} heights, and its header gives {columns}×{rows}. It may be cut short",
                self.heights.len()
            )));
        }
        let (spacing, no_data) =
            (self.spacing(columns, rows), self.value(&["nodata_value"]).unwrap_or(f64::NAN) as f32);
        Ok(Raster { spacing, ..Raster::of(columns, self.heights, move |height| elevation(height, no_data)) })
    }
}

/// ArcGIS writes a decimal comma where the computer's language has one, and GRASS a word for no data.
fn number(word: &str) -> Option<f64> {
    let is_no_data =
        || ["null", "*", "na", "-1.#ind", "1.#qnan"].iter().any(|mark| mark.eq_ignore_ascii_case(word));
    word.parse()
        .or_else(|_| word.replacen(',', ".", 1).parse())
        .ok()
        .or_else(|| is_no_data().then_some(f64::NAN))
}

fn not_a_number(place: &str, word: &str) -> ContentError {
    let start: String = word.chars().take(20).collect();
    ContentError(format!("{place}: `{start}` is not a number. An ASCII grid has numbers with spaces between"))
}
