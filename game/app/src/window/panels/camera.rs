//! For spectators and replays: whom to follow, or free flight.

use antics_sim::SEATS;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_egui::egui::{Label, Ui};

use crate::window::device::Device;
use crate::window::frame::{Bodies, RenderFrame};
use crate::window::input::Keys;
use crate::window::player::Viewpoint;
use crate::window::ui::widgets::{self, button};
use crate::window::ui::{key_pictures, text};

#[derive(SystemParam)]
pub struct CameraChoice<'w, 's> {
    viewpoints: Query<'w, 's, &'static mut Viewpoint>,
    frame: Res<'w, RenderFrame>,
    bodies: Bodies<'w, 's>,
    keys: Res<'w, Keys>,
}

impl CameraChoice<'_, '_> {
    pub fn show(&mut self, ui: &mut Ui) {
        let Some(mut viewpoint) = self.viewpoints.iter_mut().find(|viewpoint| viewpoint.is_drawn) else {
            return;
        };
        let is_pressed = |names: [&str; 2]| names.iter().any(|name| self.keys.has_fresh(name));
        if button(ui, "<") || self.keys.has_fresh("PadLeftTrigger") {
            viewpoint.follow_next(&self.bodies, SEATS - 1);
        }
        let how_to_fly = match self.keys.device {
            Device::Keys => "WASD, Q, E, drag",
            Device::Pad(_) => "Both sticks",
            Device::Touch => "Both thumbs",
        };
        let name =
            text::shown(ui.ctx(), viewpoint.followed.map_or(how_to_fly, |seat| &self.frame.names[seat]));
        let width = if widgets::is_by_touch(ui) { 104.0 } else { 130.0 };
        ui.add_sized([width, ui.spacing().interact_size.y], Label::new(name).truncate());
        if button(ui, ">") || is_pressed(["Tab", "PadRightTrigger"]) {
            viewpoint.follow_next(&self.bodies, 1);
        }
        if button(ui, "Fly") || is_pressed(["KeyG", "PadNorth"]) {
            viewpoint.followed = None;
        }
    }

    pub fn follow(&mut self, seat: usize) {
        self.viewpoints
            .iter_mut()
            .filter(|viewpoint| viewpoint.is_drawn)
            .for_each(|mut viewpoint| viewpoint.followed = Some(seat));
    }

    /// Its keys, after the screen's own. Each of those has a key, a gamepad's button and its meaning.
    pub fn legend(&self, ui: &mut Ui, more: &[[&str; 3]]) {
        let own =
            [["", "PadLeftTrigger", ""], ["Tab", "PadRightTrigger", "Follow"], ["KeyG", "PadNorth", "Fly"]];
        let device = self.keys.device;
        let entries = more
            .iter()
            .chain(&own)
            .map(|&[key, button, meaning]| (if device.is_pad() { button } else { key }, meaning));
        if device != Device::Touch {
            key_pictures::legend(ui, device, &Vec::from_iter(entries.filter(|(key, _)| !key.is_empty())));
        }
    }
}
