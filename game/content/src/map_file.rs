//! A map's `.toml`. docs/maps.md describes the format.

use antics_sim::{Fx, Map, Prop, PropKind, SEATS, Site, SiteKind, Vec2};
use serde::Deserialize;

use crate::{ContentError, ImageScale, Level, Loaded, Theme, check_format, level, parse_toml, survey};

/// The keys whose values may be in any case.
const CHOICES: &[&str] = &["theme", "kind"];
const FORMAT: u32 = 1;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct MapFile {
    #[serde(rename = "format")]
    _format: Option<u32>,
    name: Option<String>,
    heightmap: String,
    size_m: Option<Metres>,
    height_m: Option<Metres>,
    #[serde(default)]
    theme: Theme,
    #[serde(default)]
    scattered_props: usize,
    spawns: Option<[Point; SEATS]>,
    #[serde(default)]
    sites: Vec<SiteEntry>,
    #[serde(default)]
    props: Vec<PropEntry>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct SiteEntry {
    kind: SiteKind,
    at: Point,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct PropEntry {
    kind: PropKind,
    at: Point,
    radius_m: Metres,
    height_m: Metres,
}

#[derive(Clone, Copy, Deserialize)]
struct Point(Metres, Metres);

/// A float is harmless here: peers get the finished level from the host, never the file.
#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "f64")]
struct Metres(Fx);

impl TryFrom<f64> for Metres {
    type Error = &'static str;
    fn try_from(metres: f64) -> Result<Self, Self::Error> {
        if metres.abs() < 1e5 { Ok(Self(Fx::from_num(metres))) } else { Err("that is no length on a map") }
    }
}

impl From<Point> for Vec2 {
    fn from(Point(x, z): Point) -> Self {
        Self::new(x.0, z.0)
    }
}

/// The heightmap that a map file names, relative to its folder.
pub(crate) fn heightmap_of(text: &str) -> Option<String> {
    Some(parse_toml::<MapFile>(text, CHOICES).ok()?.heightmap_path())
}

impl MapFile {
    fn heightmap_path(&self) -> String {
        self.heightmap.replace('\\', "/")
    }
}

/// `open` reads the heightmap that the file names.
pub(crate) fn parse(
    text: &str,
    open: impl FnOnce(&str) -> Result<Vec<u8>, ContentError>,
) -> Result<Loaded, ContentError> {
    check_format(text, FORMAT)?;
    let file: MapFile = parse_toml(text, CHOICES)?;
    if file.scattered_props.saturating_add(file.props.len()) > Map::MAX_PROPS {
        return Err(ContentError::of(antics_sim::MapError::PropCount));
    }

    let default = ImageScale::default();
    let scale = ImageScale {
        size: file.size_m.map_or(default.size, |size| size.0),
        height: file.height_m.map_or(default.height, |height| height.0),
    };
    let heightmap = file.heightmap_path();
    let (terrain, warnings) = level::terrain(&heightmap, &open(&heightmap)?, scale)?;
    let sites = match file.sites.is_empty() {
        true => survey::sites(&terrain),
        false => file.sites.iter().map(|site| Site { kind: site.kind, position: site.at.into() }).collect(),
    };
    let spawns = file.spawns.map_or_else(|| survey::spawns(&terrain), |spawns| spawns.map(Vec2::from));
    let placed = |prop: &PropEntry| Prop {
        kind: prop.kind,
        position: prop.at.into(),
        radius: prop.radius_m.0,
        height: prop.height_m.0,
    };
    // Checked before scattering, so that an error counts props as the file does.
    let map = Map::new(terrain, file.props.iter().map(placed).collect(), sites, spawns)
        .map_err(ContentError::of)?;
    let props = survey::scatter(&map, file.scattered_props, file.theme);
    let map =
        Map::new(map.terrain().clone(), props, map.sites().to_vec(), spawns).map_err(ContentError::of)?;
    let name = file.name.filter(|name| !name.trim().is_empty()).unwrap_or(heightmap);
    Ok(Loaded { level: Level::new(&name, file.theme, map), warnings })
}
