//! The maps inside the binary. `examples/make_maps` makes their files.

use std::sync::OnceLock;

use antics_sim::{Fx, Map, Terrain, Vec2};

use crate::{ImageScale, Import, Level, Theme, survey};

/// The name of the shipped map that a command plays unless another is chosen.
pub const DEFAULT_MAP: &str = "meadow";

macro_rules! embed {
    ($($name:literal),*) => {[$((
        $name,
        include_str!(concat!("../../../assets/maps/", $name, ".toml")),
        include_bytes!(concat!("../../../assets/maps/", $name, ".png")),
    )),*]};
}

const MAPS: [(&str, &str, &[u8]); 6] =
    embed!("picnic", "vegetables", "pond", "meadow", "sandpit", "molehill");
const FIRST_RELEASE: [&str; 3] = ["meadow", "sandpit", "molehill"];

/// The three of the first release. [`all_maps`] has them all.
pub fn shipped_maps() -> impl Iterator<Item = &'static str> {
    FIRST_RELEASE.into_iter()
}

/// The name of every shipped map, for [`Level::load`], in the order of the lobby and of a cup.
pub fn all_maps() -> impl Iterator<Item = &'static str> {
    MAPS.iter().map(|(name, ..)| *name)
}

/// Whether [`Level::load`] takes this for a shipped map, and not for a file.
pub fn is_shipped(name: &str) -> bool {
    all_maps().chain(["flat"]).any(|shipped| shipped.eq_ignore_ascii_case(name))
}

pub(crate) fn level(name: &str) -> Option<Level> {
    if name.eq_ignore_ascii_case("flat") {
        return Some(flat());
    }
    MAPS.iter().position(|(shipped, ..)| shipped.eq_ignore_ascii_case(name)).map(parsed).cloned()
}

fn parsed(index: usize) -> &'static Level {
    static LEVELS: [OnceLock<Level>; MAPS.len()] = [const { OnceLock::new() }; MAPS.len()];
    let (_, text, image) = MAPS[index];
    let parse = || Import::shipped(text, image)?.loaded(ImageScale::default());
    LEVELS[index].get_or_init(|| parse().expect("a test parses the shipped maps").level)
}

impl Level {
    /// The shipped map that has the same ground, and its name. No file or packet says what a map is dressed in.
    #[doc(hidden)]
    pub fn shipped_twin(&self) -> Option<(&'static str, &'static Self)> {
        let mut shipped = all_maps().enumerate().map(|(index, name)| (name, parsed(index)));
        shipped.find(|(_, level)| level.map.terrain() == self.map.terrain())
    }
}

fn flat() -> Level {
    let side = Fx::from_num(2000);
    let terrain = Terrain::new(2, vec![0; 4], Vec2::new(side, side), Fx::ZERO).expect("within the limits");
    let (sites, spawns) = (survey::sites(&terrain), survey::spawns(&terrain));
    Level::new(
        "Flat",
        Theme::Meadow,
        Map::new(terrain, Vec::new(), sites, spawns).expect("within the limits"),
    )
}
