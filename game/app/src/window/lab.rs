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

    /// From your camera to that of the bot's machine. They are one, until the matches part.
    pub fn camera_offset(&self) -> Vec3 {
        let [you, bot] = self.machines.each_ref().map(|machine| machine.sightings[machine.seat]);
        match (you, bot) {
            (Some(you), Some(bot)) if self.is_parted() => bot.drawn.pose.position - you.drawn.pose.position,
            _ => Vec3::ZERO,
        }
    }
}
