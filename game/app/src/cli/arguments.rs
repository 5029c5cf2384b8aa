//! The flags that several commands share.

use std::path::PathBuf;

use antics_content::{ContentError, FullTuning, ImageScale, Level};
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
}

impl ScaleArguments {
    pub fn load(&self, map: &str) -> Result<Level, Failure> {
        let loaded = Level::load(map, ImageScale { size: self.map_size, height: self.map_height })?;
        loaded.warnings.iter().for_each(|warning| tracing::warn!("warning: {warning}"));
        Ok(loaded.level)
    }
}

#[derive(clap::Args)]
pub struct WorldArguments {
    /// picnic, vegetables, pond, meadow, sandpit, molehill, flat, a map's .toml, or a heightmap image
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
