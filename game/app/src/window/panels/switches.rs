//! What the host of an online room can turn on and off at any time.

use antics_room::Order;
use bevy_egui::egui::Ui;

use crate::window::connect::InRoom;
use crate::window::ui::widgets::toggle;

pub fn show(ui: &mut Ui, room: &InRoom) {
    let mut settings = room.room_settings();
    let mut has_avatars = !settings.bars_attachments;
    toggle(ui, &mut has_avatars, "Avatars");
    toggle(ui, &mut settings.locked, "Lock the room");
    settings.bars_attachments = !has_avatars;
    if settings != room.room_settings() {
        room.order(Order::RoomSettings(settings));
    }
}
