//! Starting the next match.

use antics_room::Order;
use bevy_egui::egui::Ui;

use crate::window::connect::InRoom;
use crate::window::ui::widgets::wide_button;

/// For a host who is ready and has company.
pub fn start_anyway(ui: &mut Ui, room: &InRoom) {
    let has_company = room.room.as_ref().is_some_and(|state| state.members().count() > 1);
    if room.is_host() && room.is_ready() && has_company && wide_button(ui, "Start anyway", false) {
        room.order(Order::StartAnyway);
    }
}
