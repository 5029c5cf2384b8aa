//! For spectators and replays: whom to follow, or free flight.

use antics_sim::SEATS;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_egui::egui::{Label, Ui};

use crate::window::frame::{Bodies, RenderFrame};
use crate::window::input::Keys;
use crate::window::player::Viewpoint;
use crate::window::ui::widgets::button;

#[derive(SystemParam)]
pub struct CameraChoice<'w, 's> {
    viewpoint: Single<'w, 's, &'static mut Viewpoint>,
    frame: Res<'w, RenderFrame>,
    bodies: Bodies<'w, 's>,
    keys: Keys<'w, 's>,
}

impl CameraChoice<'_, '_> {
    pub fn show(&mut self, ui: &mut Ui) {
        if button(ui, "<") {
            self.viewpoint.follow_next(&self.bodies, SEATS - 1);
        }
        let name = self.viewpoint.followed.map_or("WASD, Q, E, drag", |seat| &self.frame.names[seat]);
        ui.add_sized([130.0, 28.0], Label::new(name).truncate());
        if button(ui, ">") || self.keys.has_fresh("Tab") {
            self.viewpoint.follow_next(&self.bodies, 1);
        }
        if button(ui, "Fly") {
            self.viewpoint.followed = None;
        }
    }
}
