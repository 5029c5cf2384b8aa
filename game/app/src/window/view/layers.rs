//! Which views something is drawn in. Nearly everything is in all of them, on the default layer.

use antics_room::MAX_LOCAL_SEATS;
use bevy::camera::visibility::RenderLayers;

use crate::window::player::{Sight, Sights};

const SHARED: usize = 0;
/// After the portrait's.
const FIRST_VIEW: usize = 2;
const FIRST_MACHINE: usize = FIRST_VIEW + MAX_LOCAL_SEATS;

/// For what only this local player sees.
pub fn only(index: usize) -> RenderLayers {
    RenderLayers::layer(FIRST_VIEW + index)
}

/// For their camera.
pub fn seen_by(index: usize) -> RenderLayers {
    only(index).with(SHARED)
}

/// For what only one of the lab's machines shows.
pub fn of_machine(machine: usize) -> RenderLayers {
    RenderLayers::layer(FIRST_MACHINE + machine)
}

pub fn of_views_where(sights: &Sights, is_shown: impl Fn(&Sight) -> bool) -> RenderLayers {
    match sights.iter().all(|sight| is_shown(&sight)) {
        true => RenderLayers::layer(SHARED),
        false => sights.iter().filter(is_shown).map(|sight| FIRST_VIEW + sight.index).collect(),
    }
}
