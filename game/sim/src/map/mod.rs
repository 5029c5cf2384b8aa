//! The ground and what stands on it.

mod terrain;

use alloc::vec::Vec;

use serde::{Deserialize, Serialize};
pub use terrain::Terrain;

use crate::math::{ratio, whole};
use crate::{Fx, SEATS, Vec2};

/// The limit that a map is over.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum MapError {
    /// Too few or too many height samples.
    #[error("the height grid must have 2 to {} samples a side", Terrain::MAX_SIDE)]
    Grid,
    /// Too short or too long a side.
    #[error("each side must be {} to {} m long", Terrain::MIN_SIZE_M, Terrain::MAX_SIZE_M)]
    Size,
    /// Too high.
    #[error("the height must be 0 to {} m", Terrain::MAX_RISE_M)]
    Rise,
    /// No site, or too many.
    #[error("a map has 1 to {} zone sites", Map::MAX_SITES)]
    SiteCount,
    /// Too many props.
    #[error("a map has at most {} props", Map::MAX_PROPS)]
    PropCount,
    /// Holds what kind of thing, and its number.
    #[error("{0} {1} lies off the map")]
    OffMap(&'static str, usize),
    /// Holds the prop's number.
    #[error("prop {0} must be 0.2 to 4 m in radius and at most 40 m high")]
    PropSize(usize),
    /// Likewise.
    #[error("prop {0} must leave {gap} m to the edge and to every other prop", gap = Map::PROP_GAP_M)]
    PropCrowded(usize),
}

/// What a prop looks like. All collide alike.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum PropKind {
    /// A boulder.
    Rock,
    /// A stalk with a cap.
    Mushroom,
    /// A tuft of blades.
    Grass,
    /// A stalk with petals.
    Flower,
}

/// An upright cylinder to collide with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Prop {
    /// Its look.
    pub kind: PropKind,
    /// Of its axis.
    pub position: Vec2,
    /// In metres.
    pub radius: Fx,
    /// Above the ground, in metres.
    pub height: Fx,
}

/// The zone visits each kind in turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum SiteKind {
    /// Low ground.
    Valley,
    /// Level ground, higher up.
    Plateau,
    /// A summit.
    Peak,
}

/// A place that the zone visits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Site {
    /// What sort of ground it is on.
    pub kind: SiteKind,
    /// Of its centre.
    pub position: Vec2,
}

/// A terrain with its props, sites and spawn points, all within their limits.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Map {
    terrain: Terrain,
    /// Sorted from west to east, so that those near a point are one short run.
    props: Vec<Prop>,
    sites: Vec<Site>,
    spawns: [Vec2; SEATS],
}

impl Map {
    /// For the zone to visit.
    pub const MAX_SITES: usize = 12;
    /// Placed and scattered together.
    pub const MAX_PROPS: usize = 2000;
    /// The widest hull fits through, so being pushed out of one prop never ends inside another.
    pub const PROP_GAP_M: i32 = 4;
    const MAX_PROP_RADIUS: Fx = whole(4);

    /// Errors count props, sites and spawns from 1.
    pub fn new(
        terrain: Terrain,
        mut props: Vec<Prop>,
        sites: Vec<Site>,
        spawns: [Vec2; SEATS],
    ) -> Result<Self, MapError> {
        if !(1..=Self::MAX_SITES).contains(&sites.len()) {
            return Err(MapError::SiteCount);
        }
        if props.len() > Self::MAX_PROPS {
            return Err(MapError::PropCount);
        }
        let is_off = |point: Vec2| terrain.clamp(point, Fx::ZERO) != point;
        if let Some(index) = sites.iter().position(|site| is_off(site.position)) {
            return Err(MapError::OffMap("site", index + 1));
        }
        if let Some(index) = spawns.iter().position(|&spawn| is_off(spawn)) {
            return Err(MapError::OffMap("spawn", index + 1));
        }
        for (index, prop) in props.iter().enumerate() {
            let radii = ratio(1, 5)..=Self::MAX_PROP_RADIUS;
            if !radii.contains(&prop.radius) || !(Fx::ZERO..=whole(40)).contains(&prop.height) {
                return Err(MapError::PropSize(index + 1));
            }
            if !prop.fits(&terrain, &props[..index]) {
                return Err(MapError::PropCrowded(index + 1));
            }
        }
        props.sort_by_key(|prop| (prop.position.x, prop.position.z));
        Ok(Self { terrain, props, sites, spawns })
    }

    /// The caller has kept them on the map, and the sites within their count.
    pub(crate) fn with_places(&self, sites: Vec<Site>, spawns: [Vec2; SEATS]) -> Self {
        Self { sites, spawns, ..self.clone() }
    }

    /// The ground.
    pub fn terrain(&self) -> &Terrain {
        &self.terrain
    }

    /// From west to east.
    pub fn props(&self) -> &[Prop] {
        &self.props
    }

    /// Never empty.
    pub fn sites(&self) -> &[Site] {
        &self.sites
    }

    /// By the number that a [`Zone`](crate::Zone) has.
    pub fn site(&self, index: u8) -> Site {
        self.sites[usize::from(index)]
    }

    /// Where bodies start. A match's seed says which is whose.
    pub fn spawns(&self) -> &[Vec2; SEATS] {
        &self.spawns
    }

    /// Every prop that a body at `point` could touch, and a few more.
    pub(crate) fn props_near(&self, point: Vec2) -> impl Iterator<Item = &Prop> {
        let reach = Self::MAX_PROP_RADIUS + whole(2);
        let first = self.props.partition_point(|prop| prop.position.x < point.x - reach);
        self.props[first..]
            .iter()
            .take_while(move |prop| prop.position.x <= point.x + reach)
            .filter(move |prop| (prop.position.z - point.z).abs() <= reach)
    }
}

impl Prop {
    /// Whether it leaves the required gap to the edge and to `others`.
    pub fn fits(&self, terrain: &Terrain, others: &[Prop]) -> bool {
        let room = self.radius + whole(Map::PROP_GAP_M);
        let size = terrain.size();
        size.x.min(size.z) > room * 2
            && terrain.clamp(self.position, room) == self.position
            && !others.iter().any(|other| (other.position - self.position).is_within(room + other.radius))
    }
}
