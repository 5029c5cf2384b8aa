//! A player's own map, decoded once, from which levels of any size and height are made.

use std::fs::File;
use std::io::{BufReader, Cursor};
use std::path::Path;

use antics_sim::party::{Movable, lay_out};
use antics_sim::{Fx, Map, Terrain, Vec2};
use serde::{Deserialize, Serialize};

use crate::heightmap::{MAX_FILE_BYTES, Relief};
use crate::map_file::{self, MapFile};
use crate::{
    ContentError, Encoding, ImageScale, Level, Loaded, RealSize, Theme, all_maps, read_limited, read_text,
    shipped_tuning, survey,
};

/// A heightmap, with the map file that named it if there is one.
#[derive(Clone, Serialize, Deserialize)]
pub struct Import {
    name: String,
    relief: Relief,
    /// Its text, which is known to parse.
    map_file: Option<String>,
    /// What its levels get.
    pub theme: Theme,
}

impl Import {
    /// From a map's `.toml` or a heightmap. `encoding` goes before a map file's own.
    pub fn open(source: &str, encoding: Option<Encoding>) -> Result<Self, ContentError> {
        let path = Path::new(source);
        // A page has no files, and so leaves the decoders out.
        if cfg!(target_arch = "wasm32") || !path.exists() {
            let names = all_maps().collect::<Vec<_>>().join(", ");
            return Err(ContentError(format!("`{source}` is neither a file nor one of {names} and flat")));
        }
        if !map_file::is_named(source) {
            return Ok(Self::bare(source, read_relief(path, encoding)?));
        }
        let folder = path.parent().unwrap_or(Path::new(""));
        let read = |name: &str, own| read_relief(&folder.join(name), encoding.or(own));
        Self::described(&read_text(path)?, read).map_err(|error| error.in_file(path))
    }

    /// From the bytes of a heightmap.
    pub fn from_heightmap(
        name: &str,
        bytes: &[u8],
        encoding: Option<Encoding>,
    ) -> Result<Self, ContentError> {
        Ok(Self::bare(name, Relief::decode(name, &mut Cursor::new(bytes), encoding)?))
    }

    /// From a map file's text, and the bytes of the heightmap that it names.
    pub fn from_map_file(
        text: &str,
        heightmap: &[u8],
        encoding: Option<Encoding>,
    ) -> Result<Self, ContentError> {
        Self::described(text, |name, own| Relief::decode(name, &mut Cursor::new(heightmap), encoding.or(own)))
    }

    pub(crate) fn shipped(text: &str, png: &[u8]) -> Result<Self, ContentError> {
        Self::described(text, |_, _| Relief::decode_own_png(png))
    }

    /// Relative to the map file's folder.
    pub fn heightmap_named_in(map_file: &str) -> Result<String, ContentError> {
        Ok(MapFile::parse(map_file)?.heightmap())
    }

    fn bare(file_name: &str, relief: Relief) -> Self {
        let name = Path::new(file_name).file_stem().unwrap_or_default().to_string_lossy().into();
        Self { name, relief, map_file: None, theme: Theme::default() }
    }

    fn described(
        text: &str,
        read: impl FnOnce(&str, Option<Encoding>) -> Result<Relief, ContentError>,
    ) -> Result<Self, ContentError> {
        let file = MapFile::parse(text)?;
        let relief = read(&file.heightmap(), file.encoding)?;
        let name = file.name.clone().filter(|name| !name.trim().is_empty()).unwrap_or(file.heightmap());
        Ok(Self { name, relief, map_file: Some(text.into()), theme: file.theme })
    }

    /// As its levels have it, but not yet cleaned.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// What its maker should hear about it.
    pub fn warnings(&self) -> &[String] {
        &self.relief.warnings
    }

    /// Those that it could be in, if there is a choice. The first is the one that it was read in.
    pub fn encodings(&self) -> &[Encoding] {
        &self.relief.encodings
    }

    /// If the file knows its scale.
    pub fn real_size(&self) -> Option<RealSize> {
        self.relief.real
    }

    /// The height at which a map of this size has the real place's slopes.
    pub fn true_height(&self, size: Fx) -> Result<Fx, ContentError> {
        let Some(RealSize { width, depth, rise }) = self.relief.real else {
            return Err(ContentError::of(
                "it does not say how wide its ground is, so its true scale is unknown. Give `--map-height` instead: \
                 the real rise, times the map's size, over the real width",
            ));
        };
        Ok(Fx::saturating_from_num(size.to_num::<f64>() * rise / width.max(depth)))
    }

    /// The size and height that its map file gives.
    pub fn own_scale(&self) -> Result<Option<ImageScale>, ContentError> {
        let Some(text) = &self.map_file else { return Ok(None) };
        let file = MapFile::parse(text)?;
        let scale = file.scale();
        let height = if file.true_scale { self.true_height(scale.size)? } else { scale.height };
        Ok(Some(ImageScale { height, ..scale }))
    }

    /// At its map file's scale, or else at this one.
    pub fn loaded(self, scale: ImageScale) -> Result<Loaded, ContentError> {
        let level = self.level(self.own_scale()?.unwrap_or(scale))?;
        Ok(Loaded { level, warnings: self.relief.warnings })
    }

    /// What a map file places keeps its place on the ground, at any size.
    pub fn level(&self, scale: ImageScale) -> Result<Level, ContentError> {
        let file = self.map_file.as_deref().map(MapFile::parse).transpose()?.unwrap_or_default();
        let terrain = self.terrain(scale)?;
        let factor = scale.size.checked_div(file.scale().size).unwrap_or(Fx::ONE);
        let (sites, spawns) = (file.sites(factor), file.spawns(factor));
        let movable = Movable { sites: sites.is_none(), spawns: spawns.is_none() };
        let sites = sites.unwrap_or_else(|| survey::sites(&terrain));
        let spawns = spawns.unwrap_or_else(|| survey::spawns(&terrain));
        // Checked before scattering, so that an error counts props as the file does.
        let mut map = Map::new(terrain, file.props(factor), sites, spawns).map_err(ContentError::of)?;
        // Peers are not told where the voids were, so this cannot be left to them.
        if self.relief.voids.contains(&true) {
            map = lay_out(&map, &shipped_tuning(), movable, &|point| self.has_data(map.terrain(), point));
        }
        if file.scattered_props > 0 {
            let props = survey::scatter(&map, file.scattered_props, self.theme);
            map = Map::new(map.terrain().clone(), props, map.sites().to_vec(), *map.spawns())
                .map_err(ContentError::of)?;
        }
        Ok(Level::new(&self.name, self.theme, map))
    }

    fn terrain(&self, scale: ImageScale) -> Result<Terrain, ContentError> {
        let Relief { columns, samples, shape: (width, depth), .. } = &self.relief;
        // In 128 bits, since a real place's shape is given in a million parts.
        let side = |cells: &usize| {
            Fx::from_bits(
                (i128::from(scale.size.to_bits()) * *cells as i128 / *width.max(depth) as i128) as i64,
            )
        };
        Terrain::new(*columns, samples.clone(), Vec2::new(side(width), side(depth)), scale.height)
            .map_err(ContentError::of)
    }

    /// At the nearest sample.
    fn has_data(&self, terrain: &Terrain, point: Vec2) -> bool {
        let index = |metres: Fx, size: Fx, samples: usize| {
            ((metres + size / 2) * (samples as i64 - 1) / size)
                .round()
                .saturating_to_num::<usize>()
                .min(samples - 1)
        };
        let column = index(point.x, terrain.size().x, terrain.columns());
        !self.relief.voids[index(-point.z, terrain.size().z, terrain.rows()) * terrain.columns() + column]
    }

    /// For the way from a browser's worker to its page. Nothing stores it.
    pub fn to_bytes(&self) -> Vec<u8> {
        postcard::to_allocvec(self).expect("plain data always encodes")
    }

    /// Reads what [`Import::to_bytes`] wrote in the same build.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, ContentError> {
        postcard::from_bytes(bytes).map_err(ContentError::of)
    }
}

fn read_relief(path: &Path, encoding: Option<Encoding>) -> Result<Relief, ContentError> {
    let name = path.to_string_lossy();
    let relief = if path.is_file() {
        let file = File::open(path).map_err(ContentError::of);
        file.and_then(|file| Relief::decode(&name, &mut BufReader::new(file), encoding))
    } else {
        // A pipe cannot be read twice.
        Relief::decode(&name, &mut Cursor::new(read_limited(path, MAX_FILE_BYTES)?), encoding)
    };
    relief.map_err(|error| error.in_file(path))
}
