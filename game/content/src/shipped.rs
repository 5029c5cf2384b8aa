//! The maps inside the binary. `examples/make_maps.rs` makes their files.

use antics_sim::{Fx, Map, Terrain, Vec2};

use crate::{Level, Theme, map_file, survey};

/// The name of the shipped map that is played unless another is chosen.
pub const DEFAULT_MAP: &str = "meadow";

macro_rules! embed {
    ($($name:literal),*) => {[$((
        $name,
        include_str!(concat!("../../../assets/maps/", $name, ".toml")),
        include_bytes!(concat!("../../../assets/maps/", $name, ".png")),
    )),*]};
}

const MAPS: [(&str, &str, &[u8]); 3] = embed!("meadow", "sandpit", "molehill");

/// Their names, for [`Level::load`](crate::Level::load).
pub fn shipped_maps() -> impl Iterator<Item = &'static str> {
    MAPS.iter().map(|(name, ..)| *name)
}

pub(crate) fn is_shipped(name: &str) -> bool {
    shipped_maps().chain(["flat"]).any(|shipped| shipped.eq_ignore_ascii_case(name))
}

pub(crate) fn level(name: &str) -> Option<Level> {
    if name.eq_ignore_ascii_case("flat") {
        return Some(flat());
    }
    let (_, text, image) = MAPS.iter().find(|(shipped, ..)| shipped.eq_ignore_ascii_case(name))?;
    Some(map_file::parse(text, |_| Ok(image.to_vec())).expect("a test parses the shipped maps").level)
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
