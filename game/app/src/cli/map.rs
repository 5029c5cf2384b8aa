//! `antics map`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use antics_content::{FullTuning, Level};
use antics_rollback::hex;
use antics_sim::party::{Arena, Mode};
use antics_sim::{Form, Fx, Vec2, World};
use image::{Rgb, RgbImage};

use super::arguments::ScaleArguments;
use super::failure::Failure;
use super::output::{self, Kind};
use crate::scenery;

const PREVIEW_PIXELS: usize = 768;

#[derive(clap::Subcommand)]
pub(super) enum MapCommand {
    /// Print a map's size, heights and how much of it each form can reach
    Check {
        /// A shipped map's name, flat, a map's .toml, or a heightmap image
        map: String,
        #[command(flatten)]
        scale: ScaleArguments,
        /// Write a shaded picture of it, with zone sites (gold), spawns (white) and props (dark)
        #[arg(long, value_name = "OUT.png")]
        preview: Option<PathBuf>,
    },
}

impl MapCommand {
    pub(super) fn run(self) -> Result<(), Failure> {
        let Self::Check { map, scale, preview } = self;
        output::check(&[(preview.as_deref(), Kind::Picture)], &Level::files(&map))?;
        let level = scale.load(&map)?;
        let tuning = FullTuning::shipped();
        let world = Arc::new(World::new(level.map.clone(), tuning.base));
        if let Some(path) = preview {
            draw_preview(&level, &world, &path)?;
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
        writeln!(output, "zone sites: {}, props: {}", level.map.sites().len(), level.map.props().len())?;
        for form in Form::ALL {
            writeln!(output, "{} reaches {:.0}%", form.name(), world.reachable_share(form) * 100)?;
        }
        let arena = Arena::new(world.clone(), tuning.party);
        for &mode in Mode::ALL {
            if let Some(lack) = arena.lack(mode) {
                tracing::warn!("note: it cannot hold --mode {}, which needs {lack}", mode.name());
            }
        }
        Ok(writeln!(output, "terrain={}", hex(level.terrain_hash()))?)
    }
}

fn draw_preview(level: &Level, world: &World, path: &Path) -> Result<(), Failure> {
    let (width, height, pixels) = scenery::overhead(level, PREVIEW_PIXELS);
    let mut picture = RgbImage::from_raw(width as u32, height as u32, pixels).unwrap_or_default();
    let size = world.terrain().size();
    let scale = width as f32 / size.x.to_num::<f32>();
    let mut ring = |centre: Vec2, radius: Fx, thickness: f32, colour: [u8; 3]| {
        let (x, y) = (
            (centre.x + size.x / 2).to_num::<f32>() * scale,
            (size.z / 2 - centre.z).to_num::<f32>() * scale,
        );
        let radius = (radius.to_num::<f32>() * scale).max(2.0);
        for row in (y - radius) as u32..((y + radius) as u32 + 1).min(height as u32) {
            for column in (x - radius) as u32..((x + radius) as u32 + 1).min(width as u32) {
                if (radius - thickness..=radius).contains(&(column as f32 - x).hypot(row as f32 - y)) {
                    picture.put_pixel(column, row, Rgb(colour));
                }
            }
        }
    };
    level.map.props().iter().for_each(|prop| ring(prop.position, prop.radius, f32::INFINITY, [60, 50, 40]));
    level
        .map
        .sites()
        .iter()
        .for_each(|site| ring(site.position, world.tuning().hill.radius_m, 3.0, [255, 200, 40]));
    level
        .map
        .spawns()
        .iter()
        .for_each(|&spawn| ring(spawn, Fx::from_num(1.5), f32::INFINITY, [255, 255, 255]));
    let mut png = io::Cursor::new(Vec::new());
    picture
        .write_to(&mut png, image::ImageFormat::Png)
        .map_err(|error| Failure::Failed(error.to_string()))?;
    output::write_file(path, png.get_ref())
}
