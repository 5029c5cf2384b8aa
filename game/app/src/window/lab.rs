//! The netcode lab, for as long as it is open.

use antics_lab::Lab;
use antics_rollback::Pilot;
use antics_session::Party;
use bevy::prelude::*;

#[derive(Resource, Deref, DerefMut)]
pub struct OpenLab {
    #[deref]
    lab: Lab,
    /// By machine, its part of the window, in the window's own units.
    pub views: [Rect; 2],
    pub shows_ghosts: bool,
}

impl OpenLab {
    pub fn new(pilot: impl Pilot<Party> + Clone + 'static) -> Self {
        Self { lab: Lab::new(pilot), views: default(), shows_ghosts: true }
    }
}
