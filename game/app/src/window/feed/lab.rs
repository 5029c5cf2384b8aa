//! Runs the lab, and makes the frame that of the player's own machine.

use std::sync::Arc;

use antics_lab::{BOT, YOU};
use bevy::prelude::*;

use crate::window::frame::{RenderFrame, Show};
use crate::window::lab::OpenLab;
use crate::window::player::FIRST_PLAYER;

pub fn play(mut frame: ResMut<RenderFrame>, mut lab: ResMut<OpenLab>, time: Res<Time>) {
    frame.is_cut = false;
    if frame.show != Show::Lab || !Arc::ptr_eq(&frame.venue, lab.venue()) {
        *frame = RenderFrame::new(Show::Lab, lab.venue().clone(), lab.venue().classic().clone());
        frame.names[lab.machines[YOU].seat] = "You".into();
        frame.names[lab.machines[BOT].seat] = "Bot".into();
        frame.local_seats[FIRST_PLAYER] = Some(lab.machines[YOU].seat);
    }
    frame.seconds = lab.advance(time.delta_secs());
    frame.set_classic_history(lab.machines[YOU].history.clone());
}
