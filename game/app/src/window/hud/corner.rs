//! The buttons for the menu and for chat, where there are no keys for them.

use bevy::prelude::{Message, MessageWriter, Res};
use bevy_egui::egui::{Align2, Response, RichText, Ui, vec2};

use crate::window::device::Device;
use crate::window::input::{Keys, TouchPad};
use crate::window::player::Sights;
use crate::window::ui::pane::{self, Pane};
use crate::window::ui::{Egui, widgets};

#[derive(Message)]
pub struct MenuRequested;

pub fn show(
    context: Res<Egui>,
    (keys, touch): (Res<Keys>, Res<TouchPad>),
    sights: Sights,
    #[cfg(target_arch = "wasm32")] room: crate::window::connect::InRoom,
    mut requests: MessageWriter<MenuRequested>,
) {
    let window = Pane::of_window(&context);
    let is_wanted = keys.device == Device::Touch
        || keys.device == Device::Keys && window.is_compact() && !sights.is_split();
    if !is_wanted {
        return;
    }
    window.pin_controls("corner", Align2::RIGHT_TOP, |ui| {
        ui.spacing_mut().button_padding = vec2(4.0, 4.0);
        ui.spacing_mut().item_spacing.x = 4.0;
        ui.horizontal(|ui| {
            #[cfg(target_arch = "wasm32")]
            if room.is_online() && keys.device == Device::Touch {
                crate::window::ui::gestures::offer(
                    &button(ui, "Chat"),
                    crate::window::panels::chat::gesture(),
                );
            }
            let menu = button(ui, "Menu");
            // egui does not follow a second finger, and the first may be on the stick.
            let area = pane::to_window(&context, menu.rect);
            if menu.clicked() || touch.taps.iter().any(|&tap| area.contains(tap)) {
                requests.write(MenuRequested);
            }
        });
    });
}

fn button(ui: &mut Ui, label: &str) -> Response {
    widgets::plain_button(ui, RichText::new(label).small(), label)
}
