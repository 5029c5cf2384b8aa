//! What a browser allows only inside the player's own tap, which is over before the game hears of it.
//! So the page is told beforehand where such things are.

use bevy_egui::egui::{Context, Response, Ui};

use super::{notes, pane, theme, widgets};
use crate::page::{self, Gesture, HotSpot};
use crate::window::device::Device;

/// Returns whether it was pressed.
pub fn button(ui: &mut Ui, label: &str, gesture: Gesture) -> bool {
    attach(&widgets::plain_button(ui, label, label), gesture)
}

pub fn attach(response: &Response, gesture: Gesture) -> bool {
    // A click's permission lasts until the next frame.
    if response.clicked() && theme::device(&response.ctx) != Device::Touch {
        page::perform(&gesture);
    }
    offer(response, gesture);
    response.clicked()
}

/// For a finger only.
pub fn offer(response: &Response, gesture: Gesture) {
    if response.enabled() && response.interact_rect.is_positive() {
        let area = pane::to_window(&response.ctx, response.interact_rect);
        notes::leave(
            &response.ctx,
            HotSpot { area: [area.min.x, area.min.y, area.max.x, area.max.y], gesture },
        );
    }
}

pub fn tell_the_page(context: &Context) {
    page::set_hot_spots(&notes::take(context));
}
