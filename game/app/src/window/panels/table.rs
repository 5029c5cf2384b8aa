//! One line of a ranking.

use bevy_egui::egui::{Align, Label, Layout, RichText, Ui};

use crate::window::ui::{theme, widgets};

pub struct Line<'a> {
    /// From 0.
    pub place: usize,
    pub seat: usize,
    pub name: &'a str,
    /// In small print, before the score.
    pub aside: String,
    pub score: String,
    pub is_lit: bool,
}

pub fn line(ui: &mut Ui, line: &Line) {
    let colour = if line.is_lit { theme::HONEY } else { theme::CREAM };
    let ordinal = widgets::ordinal(line.place);
    ui.horizontal(|ui| {
        ui.add_sized([30.0, 20.0], Label::new(RichText::new(ordinal).color(theme::FADED)));
        widgets::badge(ui, line.seat);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.label(RichText::new(&line.score).size(18.0).color(colour));
            ui.label(RichText::new(&line.aside).small().color(theme::LEAF));
            widgets::name(ui, line.name, 15.0, colour);
        });
    });
}
