//! An avatar's picture, and its author's terms.

use antics_avatar::Terms;
use bevy::ecs::system::SystemParam;
use bevy::prelude::ResMut;
use bevy_egui::egui::{self, CursorIcon, Label, Popup, RichText, ScrollArea, Sense, Ui, Vec2};
use bevy_egui::{EguiTextureHandle, EguiUserTextures};

use crate::window::ui::{text, theme, widgets};
use crate::window::view::{Portrait, Sitting};

#[derive(SystemParam)]
pub struct PortraitFrame<'w> {
    portrait: ResMut<'w, Portrait>,
    textures: ResMut<'w, EguiUserTextures>,
}

impl PortraitFrame<'_> {
    pub fn show(&mut self, ui: &mut Ui, sitting: Sitting, side: f32) {
        let (area, response) = ui.allocate_exact_size(Vec2::splat(side), Sense::hover());
        if let Some(image) = self.portrait.ask_for(sitting) {
            let texture = self.textures.add_image(EguiTextureHandle::Weak(image.id()));
            egui::Image::new((texture, area.size())).corner_radius(12.0).paint_at(ui, area);
            widgets::note("Portrait", response);
        }
    }
}

/// The terms open on a click or a tap.
pub fn credit(ui: &mut Ui, terms: &Terms) {
    let credit = terms.credit();
    let words = RichText::new(text::shown(ui.ctx(), &credit)).small().color(theme::FADED);
    let label = Label::new(words).truncate().show_tooltip_when_elided(false).selectable(false);
    let line = ui.add(label).rect;
    let area = line.expand2((Vec2::splat(widgets::target(ui, 0.0)) - line.size()).max(Vec2::ZERO) / 2.0);
    let response = widgets::note(&credit, ui.allocate_rect(area, Sense::click()));
    let room = ui.ctx().content_rect().size() - Vec2::splat(40.0);
    Popup::from_toggle_button_response(&response).show(|ui| {
        ui.set_width(room.x.min(360.0));
        ScrollArea::vertical().max_height(room.y / 2.0).show(ui, |ui| {
            byline(ui, terms);
            small_print(ui, terms);
        });
    });
    response.on_hover_cursor(CursorIcon::PointingHand);
}

pub fn byline(ui: &mut Ui, terms: &Terms) {
    ui.vertical(|ui| {
        ui.spacing_mut().item_spacing.y = 3.0;
        widgets::note(
            terms.title(),
            ui.label(RichText::new(text::shown(ui.ctx(), terms.title())).size(18.0)),
        );
        ui.label(text::shown(ui.ctx(), &format!("by {}", terms.author())));
        for (topic, text) in terms.restrictions() {
            widgets::warning(ui, &format!("{topic}: {text}"));
        }
    });
}

/// As plain text. An address in it is never a link.
pub fn small_print(ui: &mut Ui, terms: &Terms) {
    ui.vertical(|ui| {
        ui.spacing_mut().item_spacing.y = 3.0;
        for (topic, words) in terms.lines() {
            let line = format!("{topic}: {words}");
            widgets::note(
                &line,
                ui.label(RichText::new(text::shown(ui.ctx(), &line)).small().color(theme::FADED)),
            );
        }
    });
}
