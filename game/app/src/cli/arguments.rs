//! The flags that several commands share.

use std::path::PathBuf;

use antics_content::{ContentError, Encoding, FullTuning, ImageScale, Import, Level, is_shipped};
use antics_sim::Fx;

use super::failure::Failure;

#[derive(clap::Args)]
pub struct ScaleArguments {
    /// For a bare heightmap: the length of its longer side
    #[arg(long, value_name = "M", default_value_t = ImageScale::default().size)]
    pub map_size: Fx,
    /// For a bare heightmap: the rise from its darkest to its brightest sample
    #[arg(long, value_name = "M", default_value_t = ImageScale::default().height)]
    pub map_height: Fx,
    /// For a heightmap that knows its scale: keep the real place's ratio of height to width
    #[arg(long, conflicts_with = "map_height")]
    pub true_scale: bool,
    /// For a heightmap that does not say: brightness, terrain-rgb, terrarium, little-endian or big-endian
    #[arg(long, value_name = "NAME")]
    pub map_encoding: Option<Encoding>,
}

/// A player's own map, and the scale that it was asked for at.
pub struct OwnMap {
    pub import: Import,
    pub scale: ImageScale,
    pub has_map_file: bool,
}

impl ScaleArguments {
    pub fn load(&self, map: &str) -> Result<Level, Failure> {
        Ok(self.load_with_source(map)?.0)
    }

    pub fn load_with_source(&self, map: &str) -> Result<(Level, Option<OwnMap>), Failure> {
        if is_shipped(map) {
            if self.true_scale {
                tracing::warn!("warning: --true-scale does nothing here: {map} is no real place");
            }
            return Ok((Level::load(map, ImageScale::default())?.level, None));
        }
        let import = Import::open(map, self.map_encoding)?;
        import.warnings().iter().for_each(|warning| tracing::warn!("warning: {warning}"));
        let in_file = |error| Failure::BadInput(format!("{map}: {error}"));
        let own_scale = import.own_scale().map_err(in_file)?;
        let mut scale = own_scale.unwrap_or(ImageScale { size: self.map_size, height: self.map_height });
        if self.true_scale {
            scale.height = import.true_height(scale.size).map_err(in_file)?;
        }
        let level = import.level(scale).map_err(in_file)?;
        Ok((level, Some(OwnMap { import, scale, has_map_file: own_scale.is_some() })))
    }
}

#[derive(clap::Args)]
pub struct WorldArguments {
    /// picnic, vegetables, pond, meadow, sandpit, molehill, flat, a map's .toml, or a heightmap
    #[arg(long)]
    pub map: Option<String>,
    #[command(flatten)]
    pub scale: ScaleArguments,
    #[command(flatten)]
    pub tuning: TuningArgument,
}

impl WorldArguments {
    pub fn files(&self) -> Vec<PathBuf> {
        self.map.iter().flat_map(|map| Level::files(map)).chain(self.tuning.files()).collect()
    }

    pub fn load(&self, default_map: &str) -> Result<(Level, FullTuning), Failure> {
        Ok((self.scale.load(self.map.as_deref().unwrap_or(default_map))?, self.tuning.load()?))
    }
}

#[derive(clap::Args)]
pub struct TuningArgument {
    /// Tuning to use instead of the shipped values. Every peer needs the same
    #[arg(long, value_name = "FILE")]
    pub tuning: Option<PathBuf>,
}

impl TuningArgument {
    pub fn files(&self) -> Vec<PathBuf> {
        self.tuning.iter().cloned().collect()
    }

    pub fn load(&self) -> Result<FullTuning, ContentError> {
        self.tuning.as_deref().map_or_else(|| Ok(FullTuning::shipped()), FullTuning::load)
    }
}
