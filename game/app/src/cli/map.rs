//! `antics map`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use antics_content::{FullTuning, ImageScale, Level, RealSize};
use antics_rollback::hex;
use antics_session::Venue;
use antics_sim::Form;
use antics_sim::party::Arena;
use image::RgbImage;

use super::advice;
use super::arguments::{OwnMap, ScaleArguments};
use super::failure::Failure;
use super::output::{self, Kind};
use crate::scenery;
use crate::verdicts::Verdicts;

const PREVIEW_PIXELS: usize = 768;

#[derive(clap::Subcommand)]
pub(super) enum MapCommand {
    /// Print a map's size, heights, how much of it each form can reach, and a verdict for each mode
    Check {
        /// A shipped map's name, flat, a map's .toml, or a heightmap
        map: String,
        #[command(flatten)]
        scale: ScaleArguments,
        /// Write a shaded picture of it, with rings (gold), spawns (white), gates (blue), the pitch (red) and props (dark)
        #[arg(long, value_name = "OUT.png")]
        preview: Option<PathBuf>,
    },
}

impl MapCommand {
    pub(super) fn run(self) -> Result<(), Failure> {
        let Self::Check { map, scale, preview } = self;
        output::check(&[(preview.as_deref(), Kind::Picture)], &Level::files(&map))?;
        let (level, own) = scale.load_with_source(&map)?;
        let arena = Venue::arena_of(level.clone(), &FullTuning::shipped());
        let world = arena.world();
        if let Some(path) = preview {
            write_preview(&level, &arena, &path)?;
        }
        let (terrain, mut output) = (world.terrain(), io::stdout().lock());
        let highest = terrain.rise() * i64::from(terrain.samples().iter().copied().max().unwrap_or(0))
            / i64::from(u16::MAX);
        writeln!(output, "name: {}", level.name)?;
        writeln!(
            output,
            "size: {:.1} x {:.1} m, {} x {} samples",
            terrain.size().x,
            terrain.size().z,
            terrain.columns(),
            terrain.rows()
        )?;
        writeln!(output, "height: 0.0 to {highest:.1} m")?;
        if let Some(RealSize { width, depth, rise, .. }) = own.as_ref().and_then(|own| own.import.real_size())
        {
            writeln!(
                output,
                "real place: {:.2} x {:.2} km, rising {rise:.0} m",
                width / 1000.0,
                depth / 1000.0
            )?;
        }
        writeln!(output, "zone sites: {}, props: {}", world.map().sites().len(), world.map().props().len())?;
        for form in Form::ALL {
            writeln!(output, "{} reaches {:.0}%", form.name(), world.reachable_share(form) * 100)?;
        }
        let verdicts = Verdicts::of(&arena);
        let remedies =
            own.as_ref().map(|own| advice::remedies(&verdicts, &own.import, own.scale)).unwrap_or_default();
        for (mode, verdict) in verdicts.each() {
            let remedy = own.as_ref().zip(remedies.iter().find(|(helped, _)| *helped == mode));
            let advice = remedy.map(|(own, &(_, scale))| format!(". Try {}", settings_for(own, scale)));
            writeln!(output, "{}: {verdict}{}", mode.name(), advice.unwrap_or_default())?;
        }
        writeln!(output, "cup: {}", advice::cup_verdict(&verdicts))?;
        Ok(writeln!(output, "terrain={}", hex(level.terrain_hash()))?)
    }
}

/// What must change to get this scale.
fn settings_for(own: &OwnMap, ImageScale { size, height }: ImageScale) -> String {
    match own.has_map_file {
        true => format!("size_m = {size} and height_m = {height}"),
        false => format!("--map-size {size} --map-height {height}"),
    }
}

fn write_preview(level: &Level, arena: &Arena, path: &Path) -> Result<(), Failure> {
    let (width, height, pixels) = scenery::plan(level, arena, PREVIEW_PIXELS);
    let picture = RgbImage::from_raw(width as u32, height as u32, pixels).unwrap_or_default();
    let mut png = io::Cursor::new(Vec::new());
    picture
        .write_to(&mut png, image::ImageFormat::Png)
        .map_err(|error| Failure::Failed(error.to_string()))?;
    output::write_file(path, png.get_ref())
}
