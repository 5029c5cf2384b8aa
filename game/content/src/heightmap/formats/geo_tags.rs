//! What GeoTIFF's tags and GDAL's say about a TIFF's ground.

use tiff::decoder::Decoder;
use tiff::tags::Tag;

use super::Source;
use crate::heightmap::spacing::Spacing;

const GDAL_METADATA: Tag = Tag::Unknown(42112);
// Keys and values of the GeoKey directory.
const MODEL_TYPE: u16 = 1024;
const GEOGRAPHIC: u16 = 2;
const PROJECTION: u16 = 3072;
const MERCATORS: [u16; 3] = [3857, 3785, 3395];
const GROUND_UNIT: u16 = 3076;
const HEIGHT_SYSTEM: u16 = 4096;
/// NAVD88 and NGVD29 in US feet, and NAVD88 in international feet.
const HEIGHT_SYSTEMS_IN_FEET: [u16; 3] = [6360, 5702, 8228];
const HEIGHT_UNIT: u16 = 4099;
/// The US survey foot is longer by two parts in a million.
const FOOT_M: f64 = 0.3048;

pub(super) type Tiff<'a> = Decoder<&'a mut dyn Source>;

/// Where the samples lie, in the file's own coordinates.
pub(super) struct Placement {
    /// From one column to the next, and from one row to the next.
    steps: [f64; 2],
    centre: [f64; 2],
    /// Its first row is the southernmost.
    pub is_south_up: bool,
}

impl Placement {
    pub fn of(tiff: &mut Tiff, columns: usize, rows: usize) -> Option<Self> {
        // In coordinates: one column on, one row on, and the first sample.
        let (across, down, first) = match tiff.get_tag_f64_vec(Tag::ModelTransformationTag).as_deref() {
            Ok(&[a, b, _, x, c, d, _, y, ..]) => ([a, c], [b, d], [x, y]),
            _ => {
                let [east, north, ..] = tiff.get_tag_f64_vec(Tag::ModelPixelScaleTag).ok()?[..] else {
                    return None;
                };
                // Some writers give the scale alone.
                let tie = tiff.get_tag_f64_vec(Tag::ModelTiepointTag).unwrap_or_default();
                let [column, row, _, x, y] = tie.first_chunk().copied().unwrap_or_default();
                ([east, 0.0], [0.0, -north], [x - column * east, y + row * north])
            }
        };
        Some(Self {
            steps: [across, down].map(|[x, y]| x.hypot(y)),
            centre: [0, 1]
                .map(|axis| first[axis] + (across[axis] * columns as f64 + down[axis] * rows as f64) / 2.0),
            is_south_up: down[1] > 0.0,
        })
    }

    pub fn spacing(&self, tiff: &mut Tiff) -> Option<Spacing> {
        let directory = tiff.get_tag_u16_vec(Tag::GeoKeyDirectoryTag).unwrap_or_default();
        // After the heading, each entry is a key, a tag that holds its value or else 0, a count, and the value.
        let key = |wanted: u16| {
            let mut entries = directory.as_chunks::<4>().0.iter().skip(1);
            entries.find(|[key, tag, ..]| *key == wanted && *tag == 0).map(|&[.., value]| value)
        };
        // GeoTIFF 1.1 leaves units to a register of systems, but their names have them: `Maine (ftUS) + NAVD88 height`.
        let names = tiff.get_tag_ascii_string(Tag::GeoAsciiParamsTag).unwrap_or_default();
        let (ground_name, height_name) = names.split_once(" + ").unwrap_or((&names, ""));
        let unit_in = |name: &str, is_feet: bool| if is_feet || name.contains("(ft") { FOOT_M } else { 1.0 };
        let mut spacing = match (key(MODEL_TYPE), key(PROJECTION)) {
            (Some(GEOGRAPHIC), _) => Spacing::geographic(self.steps, self.centre[1]),
            (_, Some(code)) if MERCATORS.contains(&code) => Spacing::mercator(self.steps, self.centre[1]),
            (Some(_), _) => Spacing::projected(
                self.steps,
                key(GROUND_UNIT).and_then(metres_in).unwrap_or(unit_in(ground_name, false)),
            ),
            (None, _) => Spacing::unnamed(self.steps, self.centre),
        };
        let of_the_system =
            key(HEIGHT_SYSTEM).map(|code| unit_in(height_name, HEIGHT_SYSTEMS_IN_FEET.contains(&code)));
        let stated = band_unit_m(tiff).or(key(HEIGHT_UNIT).and_then(metres_in)).or(of_the_system);
        let scale = band_item(tiff, "scale").and_then(|scale| scale.parse().ok());
        spacing.up_m = stated.unwrap_or(spacing.up_m) * scale.unwrap_or(1.0);
        spacing.checked()
    }
}

/// By a unit's EPSG code.
fn metres_in(unit: u16) -> Option<f64> {
    match unit {
        9001 => Some(1.0),
        9002 | 9003 => Some(FOOT_M),
        _ => None,
    }
}

/// Of GDAL's, such as `<Item name="SCALE" sample="0" role="scale">0.1</Item>`.
fn band_item(tiff: &mut Tiff, role: &str) -> Option<String> {
    let metadata = tiff.get_tag_ascii_string(GDAL_METADATA).ok()?;
    Some(metadata.split_once(&format!(r#"role="{role}">"#))?.1.split_once('<')?.0.trim().to_lowercase())
}

fn band_unit_m(tiff: &mut Tiff) -> Option<f64> {
    match &band_item(tiff, "unittype")?[..] {
        "m" | "metre" | "meter" | "metres" | "meters" => Some(1.0),
        "ft" | "foot" | "feet" | "us survey foot" | "us-ft" => Some(FOOT_M),
        _ => None,
    }
}

/// NaN if it has none.
pub(super) fn no_data(tiff: &mut Tiff) -> f32 {
    let text = tiff.get_tag_ascii_string(Tag::GdalNodata).unwrap_or_default();
    text.trim().parse::<f64>().map_or(f32::NAN, |mark| mark as f32)
}
