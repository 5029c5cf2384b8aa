//! What makes each map a place: the look of its props, the small things underfoot, and the giant ones round it.
//!
//! Only props are solid. So the rest is too low to seem so, or out of reach.

mod clutter;
mod country;
mod picnic;
mod pits;
mod plants;
mod pond;
mod site;
mod vegetables;

use antics_sim::{Prop, PropKind, Terrain};
pub use clutter::clutter;
pub use country::edge;
use site::{Random, Site, Size};
pub use vegetables::SPOUT;

use super::shape::Shape;
use crate::scenery::Place;

/// At the ground it fills the circle that bodies collide with.
pub fn prop(prop: &Prop, place: Place, random: Random) -> Shape {
    let size = Size { radius: prop.radius.to_num(), height: prop.height.to_num::<f32>().max(0.5) };
    let leaf = place.palette().leaf;
    match (place, prop.kind) {
        (Place::Picnic, kind) => picnic::prop(kind, size, random),
        (Place::Vegetables, kind) => vegetables::prop(kind, size, random),
        (Place::Pond, kind) => pond::prop(kind, size, random),
        (_, PropKind::Rock) => plants::rock(size, random),
        (_, PropKind::Mushroom) => plants::mushroom(size, random),
        (_, PropKind::Grass) => plants::grass(size, leaf, random),
        (_, PropKind::Flower) => plants::flower(size, leaf, random),
    }
}

/// Round a shipped map. In pieces, so that those out of view are not drawn.
pub fn surroundings(place: Place, terrain: &Terrain, is_low: bool) -> Vec<Shape> {
    let mut site = Site::new(terrain, is_low);
    match place {
        Place::Picnic => picnic::surround(&mut site),
        Place::Vegetables => vegetables::surround(&mut site),
        Place::Pond => pond::surround(&mut site),
        Place::Meadow => pits::surround_the_meadow(&mut site),
        Place::Sandpit => pits::surround_the_sandpit(&mut site),
        Place::Molehill => pits::surround_the_molehill(&mut site),
    }
    site.pieces
}
