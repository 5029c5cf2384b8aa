//! The latest toast, over everything.

use bevy::prelude::{DetectChanges, Res, ResMut, State};
use bevy_egui::egui::{Align2, Area, Id, Order, RichText, vec2};

use crate::window::screen::Screen;
use crate::window::toast::Toast;
use crate::window::ui::{Egui, theme, widgets};

pub fn show(context: Res<Egui>, mut toast: ResMut<Toast>, screen: Res<State<Screen>>) {
    if screen.is_changed() && matches!(screen.get(), Screen::Page(_)) {
        toast.clear();
    }
    let Some(text) = toast.text() else { return };
    let area = Area::new(Id::new("toast")).order(Order::Tooltip).interactable(false);
    area.anchor(Align2::CENTER_TOP, vec2(0.0, 8.0)).show(&context, |ui| {
        theme::card().inner_margin(12).stroke((2.0, theme::HONEY)).show(ui, |ui| {
            ui.set_width(420f32.min(context.content_rect().width() - 60.0));
            widgets::note(text, ui.label(RichText::new(text).color(theme::HONEY)));
        });
    });
}
