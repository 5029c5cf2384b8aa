use std::path::{Path, PathBuf};

use antics_sim::party::{Movable, lay_out};
use antics_sim::{Fx, Map, Prop, SEATS, Site, Terrain, Tuning, Vec2, checksum};
use serde::{Deserialize, Serialize};

use crate::{ContentError, Import, map_file, read_text, shipped, survey};

/// The colours that a map is drawn in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Theme {
    /// Green, under a blue sky.
    #[default]
    Meadow,
    /// Sand and red rock.
    Desert,
    /// Ochre, under a violet sky.
    Autumn,
}

/// A map with what the rules do not need: its name and its look.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Level {
    /// As the lobby shows it.
    pub name: String,
    /// Its colours, and the kinds of prop that are scattered on it.
    pub theme: Theme,
    /// What the rules play on.
    pub map: Map,
}

/// A level, and what its maker should hear about it.
#[derive(Debug)]
pub struct Loaded {
    /// Ready to play.
    pub level: Level,
    /// Sentences, such as that the heightmap was made smaller.
    pub warnings: Vec<String>,
}

/// The metres that a bare image does not carry.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ImageScale {
    /// The length of the longer side.
    pub size: Fx,
    /// The rise from the darkest sample to the brightest.
    pub height: Fx,
}

impl Default for ImageScale {
    fn default() -> Self {
        Self { size: Fx::from_num(300), height: Fx::from_num(40) }
    }
}

/// A level as it crosses the network and sits in a replay.
#[derive(Serialize, Deserialize)]
struct Packed {
    name: String,
    theme: Theme,
    columns: u16,
    /// Each sample less the one before, which makes most of them short.
    steps: Vec<i16>,
    size: Vec2,
    rise: Fx,
    props: Vec<Prop>,
    sites: Vec<Site>,
    spawns: [Vec2; SEATS],
}

impl Level {
    const MAX_NAME_CHARS: usize = 40;

    /// `source` is a shipped map's name, `flat`, a map's `.toml` or a heightmap.
    pub fn load(source: &str, scale: ImageScale) -> Result<Loaded, ContentError> {
        if let Some(level) = shipped::level(source) {
            return Ok(Loaded { level, warnings: Vec::new() });
        }
        Import::open(source, None)?.loaded(scale).map_err(|error| error.in_file(Path::new(source)))
    }

    /// The files that [`Level::load`] reads for `source`.
    pub fn files(source: &str) -> Vec<PathBuf> {
        if shipped::is_shipped(source) {
            return Vec::new();
        }
        let path = Path::new(source);
        let text = if map_file::is_named(source) && path.is_file() { read_text(path).ok() } else { None };
        let heightmap = text.and_then(|text| Import::heightmap_named_in(&text).ok());
        let beside = heightmap.map(|name| path.parent().unwrap_or(Path::new("")).join(name));
        std::iter::once(path.to_owned()).chain(beside).collect()
    }

    /// A bare heightmap: no props, with zone sites and spawns found for it.
    pub fn from_image(file_name: &str, bytes: &[u8], scale: ImageScale) -> Result<Loaded, ContentError> {
        Import::from_heightmap(file_name, bytes, None)?.loaded(scale)
    }

    /// The map as rules 2 play it, if that differs: sites and spawns that were not chosen by its maker are laid out fairly.
    #[doc(hidden)]
    pub fn laid_out(&self, tuning: &Tuning) -> Option<Map> {
        let terrain = self.map.terrain();
        let movable = Movable {
            sites: self.map.sites() == survey::sites(terrain),
            spawns: *self.map.spawns() == survey::spawns(terrain),
        };
        (movable.sites || movable.spawns).then(|| lay_out(&self.map, tuning, movable, &|_| true))
    }

    pub(crate) fn new(name: &str, theme: Theme, map: Map) -> Self {
        Self { name: Self::clean_name(name), theme, map }
    }

    fn clean_name(name: &str) -> String {
        name.trim().chars().filter(|letter| !letter.is_control()).take(Self::MAX_NAME_CHARS).collect()
    }

    /// A hash of the heights alone.
    pub fn terrain_hash(&self) -> u64 {
        let terrain = self.map.terrain();
        checksum(&(terrain.columns() as u32, terrain.rise(), terrain.samples()))
    }

    /// As it crosses the network and sits in a replay.
    pub fn to_bytes(&self) -> Vec<u8> {
        let terrain = self.map.terrain();
        let mut previous = 0;
        let step = |&sample: &u16| sample.wrapping_sub(std::mem::replace(&mut previous, sample)) as i16;
        let packed = Packed {
            name: self.name.clone(),
            theme: self.theme,
            columns: terrain.columns() as u16,
            steps: terrain.samples().iter().map(step).collect(),
            size: terrain.size(),
            rise: terrain.rise(),
            props: self.map.props().to_vec(),
            sites: self.map.sites().to_vec(),
            spawns: *self.map.spawns(),
        };
        postcard::to_allocvec(&packed).expect("plain data always encodes")
    }

    /// The name alone, of what [`Level::to_bytes`] wrote.
    #[doc(hidden)]
    pub fn name_in(bytes: &[u8]) -> Option<String> {
        postcard::from_bytes(bytes).ok().map(Self::clean_name)
    }

    /// Reads what [`Level::to_bytes`] wrote, and checks it against every limit of a map.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, ContentError> {
        let packed: Packed =
            postcard::from_bytes(bytes).map_err(|_| ContentError::of("the map is damaged"))?;
        let mut sample = 0u16;
        let add = |step: i16| {
            sample = sample.wrapping_add_signed(step);
            sample
        };
        let samples = packed.steps.into_iter().map(add).collect();
        Terrain::new(packed.columns.into(), samples, packed.size, packed.rise)
            .and_then(|terrain| Map::new(terrain, packed.props, packed.sites, packed.spawns))
            .map(|map| Self::new(&packed.name, packed.theme, map))
            .map_err(ContentError::of)
    }
}
