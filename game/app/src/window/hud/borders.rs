//! On a split screen: whose view each is, and the quarter that three leave over.

use bevy::prelude::{Local, Res, Single, Window};
use bevy_egui::egui::{Align2, StrokeKind, Vec2};

use super::each::{Hud, Huds};
use super::minimap::{self, Picture};
use crate::window::input::Keys;
use crate::window::split;
use crate::window::ui::pane::Pane;
use crate::window::ui::{key_pictures, text, theme, widgets};

pub fn show(huds: Huds, window: Single<&Window>, keys: Res<Keys>, mut picture: Local<Picture>) {
    let views: Vec<_> = huds.iter().filter(|hud| hud.is_split).collect();
    for hud in &views {
        let colour = hud.viewpoint.own_seat.map_or(theme::CLAY, |seat| theme::seat_colour(&hud.pane, seat));
        hud.pane.painter().rect_stroke(hud.pane.whole, 0, (4.0, colour), StrokeKind::Inside);
        hud.pane.painter().rect_stroke(hud.pane.whole, 0, (1.5, theme::INK), StrokeKind::Inside);
    }
    let [first, _, _] = &views[..] else { return };
    let spare =
        Pane::of_player(&huds.context, antics_room::MAX_LOCAL_SEATS, split::cell(window.size(), 3, 3));
    spare.painter().rect_filled(spare.whole, 0, theme::INK);
    spare.pin("invitation", Align2::CENTER_BOTTOM, Vec2::ZERO, |ui| {
        ui.set_width(210.0);
        key_pictures::legend(ui, keys.device, &[("PadStart", "on a gamepad to join")]);
    });
    let side = (spare.inner().size().min_elem() - 36.0).max(10.0);
    spare.pin("overview", Align2::CENTER_TOP, Vec2::ZERO, |ui| {
        minimap::draw(ui, first, &mut picture, side, false)
    });
}

pub fn name(hud: &Hud) {
    let (true, Some(seat)) = (hud.is_split && hud.touch.is_none(), hud.viewpoint.own_seat) else { return };
    hud.pane.pin_chip("owner", Align2::LEFT_BOTTOM, Vec2::ZERO, |ui| {
        ui.horizontal(|ui| {
            widgets::badge(ui, seat);
            ui.label(text::shown(ui.ctx(), &hud.names[seat]));
        });
    });
}
