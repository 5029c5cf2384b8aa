//! Turns files into terrain, maps and tuning. Nothing here runs during a match.

mod files;
mod heightmap;
mod level;
mod map_file;
mod shipped;
mod survey;
mod toml_text;
mod tuning;

pub use files::{ContentError, decode_text, read_limited, read_text};
pub use level::{ImageScale, Level, Loaded, Theme};
pub use shipped::{DEFAULT_MAP, all_maps, shipped_maps};
pub use toml_text::{check_format, parse_toml};
pub use tuning::{FullTuning, load_tuning, parse_tuning, shipped_tuning};
