//! How finely the match is drawn at the moment. `adapt` chooses it, and the view follows.

use bevy::prelude::*;

#[derive(Resource, Clone, Copy, Debug, PartialEq, Eq)]
pub struct Quality {
    /// No pixel is lit or shadowed.
    pub is_low: bool,
    /// Of the window's width and height. The interface is always drawn at full resolution.
    pub percent: u32,
}
