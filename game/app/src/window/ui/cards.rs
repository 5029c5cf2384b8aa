//! The panels that screens are drawn on.

use bevy_egui::egui::{self, Align2, Area, Context, Id, Rect, ScrollArea, Ui, Vec2, vec2};

use super::navigation::{self, Column};
use super::pane::Pane;
use super::{key_pictures, notes, theme};
use crate::window::device::Device;

const LEGEND_HEIGHT: f32 = 30.0;
const USUAL_LEGEND: Legend =
    Legend(&[("PadSouth", "Choose"), ("PadEast", "Back"), ("PadRightStick", "Scroll")]);

/// What a gamepad's buttons do, for the foot of the card. Its contents may leave one.
#[derive(Clone)]
pub struct Legend(pub &'static [(&'static str, &'static str)]);
/// Of a sheet's bar, where it stands at the side.
const BAR_WIDTH: f32 = 176.0;

/// In the middle of the screen. It scrolls if the screen is too short for it.
pub fn card(context: &Context, name: &str, width: f32, contents: impl FnOnce(&mut Ui)) {
    card_at(context, name, Align2::CENTER_CENTER, width, contents);
}

/// Likewise, or at one side. Returns where it is.
pub fn card_at(
    context: &Context,
    name: &str,
    align: Align2,
    width: f32,
    contents: impl FnOnce(&mut Ui),
) -> Rect {
    card_inset(context, name, align, 8.0, width, contents)
}

/// Likewise, and `inset` from that side.
pub fn card_inset(
    context: &Context,
    name: &str,
    align: Align2,
    inset: f32,
    width: f32,
    contents: impl FnOnce(&mut Ui),
) -> Rect {
    panel(context, name, align, inset, width, |ui, room| match theme::device(context) {
        device @ Device::Pad(_) => {
            scrolling(ui, room.y - LEGEND_HEIGHT, true, contents);
            let legend = super::notes::take::<Legend>(context).pop().unwrap_or(USUAL_LEGEND);
            key_pictures::legend(ui, device, legend.0);
        }
        _ => scrolling(ui, room.y, true, contents),
    })
}

/// It fills a phone, and keeps `bar` under the thumb: at the foot, or at the right if the phone is on its side.
pub fn sheet<T>(
    context: &Context,
    name: &str,
    shared: &mut T,
    body: impl FnOnce(&mut Ui, &mut T),
    bar: impl FnOnce(&mut Ui, &mut T),
) {
    let is_short = Pane::of_window(context).is_short();
    panel(context, name, Align2::CENTER_BOTTOM, 8.0, if is_short { 820.0 } else { 520.0 }, |ui, room| {
        if is_short {
            ui.horizontal_top(|ui| {
                let size = vec2(ui.available_width() - BAR_WIDTH - ui.spacing().item_spacing.x, room.y);
                let down = egui::Layout::top_down(egui::Align::Min);
                ui.allocate_ui_with_layout(size, down, |ui| {
                    scrolling(ui, room.y, false, |ui| body(ui, shared))
                });
                ui.vertical(|ui| bar(ui, shared));
            });
            return;
        }
        let id = ui.id().with("bar");
        let bar_height: f32 = ui.data(|data| data.get_temp(id)).unwrap_or_default();
        scrolling(ui, room.y - bar_height - ui.spacing().item_spacing.y, false, |ui| body(ui, shared));
        let height = ui.vertical(|ui| bar(ui, shared)).response.rect.height();
        ui.data_mut(|data| data.insert_temp(id, height));
    });
}

/// `contents` is told how much room there is at most.
fn panel(
    context: &Context,
    name: &str,
    align: Align2,
    inset: f32,
    width: f32,
    contents: impl FnOnce(&mut Ui, Vec2),
) -> Rect {
    let pane = Pane::of_window(context);
    let frame = if pane.is_compact() { theme::card().inner_margin(10) } else { theme::card() };
    let room = (pane.safe.size() - frame.total_margin().sum() - Vec2::splat(16.0)).max(Vec2::splat(60.0));
    let area =
        Area::new(Id::new(name)).order(egui::Order::Foreground).anchor(align, -align.to_sign() * inset);
    let shown = area.show(context, |ui| {
        frame.show(ui, |ui| {
            ui.set_width(width.min(room.x));
            ui.set_max_height(room.y);
            contents(ui, room);
        });
    });
    pane.claim(name, shown.response.rect);
    notes::leave(context, Column(shown.response.rect.x_range()));
    shown.response.rect
}

fn scrolling(ui: &mut Ui, height: f32, may_shrink: bool, contents: impl FnOnce(&mut Ui)) {
    ScrollArea::vertical().max_height(height.max(20.0)).auto_shrink(may_shrink).show(ui, |ui| {
        contents(ui);
        navigation::scroll(ui);
    });
}

/// A card's two halves, side by side. Both are lent `shared`, which only one can borrow at a time.
pub fn two_columns<T>(
    ui: &mut Ui,
    shared: &mut T,
    left: impl FnOnce(&mut Ui, &mut T),
    right: impl FnOnce(&mut Ui, &mut T),
) {
    ui.spacing_mut().item_spacing.x = 24.0;
    ui.columns_const(|[first, second]| {
        for half in [&mut *first, &mut *second] {
            half.spacing_mut().item_spacing.x = 8.0;
            notes::leave(half.ctx(), Column(half.max_rect().x_range()));
        }
        first.vertical(|ui| left(ui, shared));
        second.vertical(|ui| right(ui, shared));
    });
}
