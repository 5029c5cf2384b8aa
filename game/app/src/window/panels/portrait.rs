//! An avatar's picture, and its author's terms.

use antics_avatar::Terms;
use bevy::ecs::system::SystemParam;
use bevy::prelude::ResMut;
use bevy_egui::egui::{self, Label, RichText, Ui, Vec2};
use bevy_egui::{EguiTextureHandle, EguiUserTextures};

use crate::window::ui::{fonts, theme, widgets};
use crate::window::view::{Portrait, Sitting};

#[derive(SystemParam)]
pub struct PortraitFrame<'w> {
    portrait: ResMut<'w, Portrait>,
    textures: ResMut<'w, EguiUserTextures>,
}

impl PortraitFrame<'_> {
    pub fn show(&mut self, ui: &mut Ui, sitting: Sitting, side: f32) {
        let (area, response) = ui.allocate_exact_size(Vec2::splat(side), egui::Sense::hover());
        if let Some(image) = self.portrait.ask_for(sitting) {
            let texture = self.textures.add_image(EguiTextureHandle::Weak(image.id()));
            egui::Image::new((texture, area.size())).corner_radius(12.0).paint_at(ui, area);
            widgets::note("Portrait", response);
        }
    }
}

pub fn credit(ui: &mut Ui, terms: &Terms) {
    let credit = terms.credit();
    fonts::cover(ui.ctx(), &credit);
    let label = Label::new(RichText::new(&credit).small().color(theme::FADED))
        .truncate()
        .show_tooltip_when_elided(false);
    widgets::note(&credit, ui.add(label)).on_hover_ui(|ui| self::terms(ui, terms));
}

/// As plain text. An address in it is never a link.
pub fn terms(ui: &mut Ui, terms: &Terms) {
    fonts::cover(ui.ctx(), &terms.to_string());
    widgets::note(terms.title(), ui.label(RichText::new(terms.title()).size(18.0)));
    ui.spacing_mut().item_spacing.y = 3.0;
    ui.label(format!("by {}", terms.author()));
    for (topic, text) in terms.lines() {
        let line = format!("{topic}: {text}");
        widgets::note(&line, ui.label(RichText::new(&line).small().color(theme::FADED)));
    }
}
