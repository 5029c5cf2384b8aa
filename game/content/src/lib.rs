//! Turns files into terrain, maps and tuning. Nothing here runs during a match.

mod files;
mod heightmap;
mod import;
mod level;
mod map_file;
mod shipped;
mod survey;
mod toml_text;
mod tuning;

pub use files::{ContentError, decode_text, read_limited, read_text};
#[doc(hidden)]
pub use heightmap::{Encoding, RealSize};
#[doc(hidden)]
pub use import::Import;
pub use level::{ImageScale, Level, Loaded, Theme};
#[doc(hidden)]
pub use shipped::is_shipped;
pub use shipped::{DEFAULT_MAP, all_maps, shipped_maps};
pub use toml_text::{check_format, parse_toml};
pub use tuning::{FullTuning, load_tuning, parse_tuning, shipped_tuning};
