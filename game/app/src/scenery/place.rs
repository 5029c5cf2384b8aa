//! Which of the garden's places a map is.

use antics_content::{Level, Theme};
use bevy::math::Vec2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    Picnic,
    Vegetables,
    Pond,
    Meadow,
    Sandpit,
    Molehill,
}

#[derive(Clone)]
pub struct Scenery {
    pub place: Place,
    /// A shipped map's, in metres east and north. Empty for a player's own, which only borrows a place's colours.
    pub sites: Vec<Vec2>,
    pub rise_m: f32,
}

impl Scenery {
    pub fn of(level: &Level) -> Self {
        let twin = level.shipped_twin();
        let place = match (twin.map(|(name, _)| name), level.theme) {
            (Some("picnic"), _) => Place::Picnic,
            (Some("vegetables"), _) => Place::Vegetables,
            (Some("pond"), _) => Place::Pond,
            (_, Theme::Meadow) => Place::Meadow,
            (_, Theme::Desert) => Place::Sandpit,
            (_, Theme::Autumn) => Place::Molehill,
        };
        let sites = twin.into_iter().flat_map(|(_, twin)| twin.map.sites());
        Self {
            place,
            sites: sites.map(|site| Vec2::new(site.position.x.to_num(), site.position.z.to_num())).collect(),
            rise_m: level.map.terrain().rise().to_num::<f32>().max(1.0),
        }
    }

    pub fn is_shipped(&self) -> bool {
        !self.sites.is_empty()
    }
}
