//! A map's `.toml`. docs/maps.md describes the format.

use antics_sim::{Fx, Map, Prop, PropKind, SEATS, Site, SiteKind, Vec2};
use serde::Deserialize;

use crate::{ContentError, Encoding, ImageScale, Theme, check_format, parse_toml};

/// The keys whose values may be in any case.
const CHOICES: &[&str] = &["theme", "kind", "encoding"];
const FORMAT: u32 = 1;

/// The default is what a bare heightmap gets.
#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct MapFile {
    #[serde(rename = "format")]
    _format: Option<u32>,
    pub name: Option<String>,
    heightmap: String,
    pub encoding: Option<Encoding>,
    size_m: Option<Metres>,
    height_m: Option<Metres>,
    #[serde(default)]
    pub true_scale: bool,
    #[serde(default)]
    pub theme: Theme,
    #[serde(default)]
    pub scattered_props: usize,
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

impl Point {
    fn scaled(self, factor: Fx) -> Vec2 {
        let Self(x, z) = self;
        Vec2::new(x.0.saturating_mul(factor), z.0.saturating_mul(factor))
    }
}

pub(crate) fn is_named(file_name: &str) -> bool {
    file_name.to_lowercase().ends_with(".toml")
}

impl MapFile {
    pub fn parse(text: &str) -> Result<Self, ContentError> {
        check_format(text, FORMAT)?;
        let file: Self = parse_toml(text, CHOICES)?;
        if file.scattered_props.saturating_add(file.props.len()) > Map::MAX_PROPS {
            return Err(ContentError::of(antics_sim::MapError::PropCount));
        }
        if file.true_scale && file.height_m.is_some() {
            return Err(ContentError::of("give `height_m` or `true_scale`, not both"));
        }
        Ok(file)
    }

    /// Relative to the file's folder.
    pub fn heightmap(&self) -> String {
        self.heightmap.replace('\\', "/")
    }

    pub fn scale(&self) -> ImageScale {
        let default = ImageScale::default();
        ImageScale {
            size: self.size_m.map_or(default.size, |size| size.0),
            height: self.height_m.map_or(default.height, |height| height.0),
        }
    }

    /// `factor` is how many times its own size the map is made. `None` if they are to be found.
    pub fn sites(&self, factor: Fx) -> Option<Vec<Site>> {
        let placed = |site: &SiteEntry| Site { kind: site.kind, position: site.at.scaled(factor) };
        (!self.sites.is_empty()).then(|| self.sites.iter().map(placed).collect())
    }

    /// Likewise.
    pub fn spawns(&self, factor: Fx) -> Option<[Vec2; SEATS]> {
        self.spawns.map(|spawns| spawns.map(|spawn| spawn.scaled(factor)))
    }

    pub fn props(&self, factor: Fx) -> Vec<Prop> {
        let placed = |prop: &PropEntry| Prop {
            kind: prop.kind,
            position: prop.at.scaled(factor),
            radius: prop.radius_m.0,
            height: prop.height_m.0,
        };
        self.props.iter().map(placed).collect()
    }
}
