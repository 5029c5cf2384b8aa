//! The pieces that screens are made of. Each notes where it is, for the probe.

use std::ops::RangeInclusive;

use bevy_egui::egui::emath::Numeric;
use bevy_egui::egui::{
    self, Align2, Area, Button, Color32, Context, FontId, Id, Painter, Pos2, Response, RichText, Sense,
    Slider, TextEdit, Ui, Vec2, vec2,
};

use super::{clearing, fonts, theme};

type Places = Vec<(String, [f32; 2])>;

pub fn note(label: &str, response: Response) -> Response {
    if response.interact_rect.is_positive() {
        let place = (label.to_owned(), (response.interact_rect.center() * response.ctx.zoom_factor()).into());
        response.ctx.data_mut(|data| data.get_temp_mut_or_default::<Places>(Id::NULL).push(place));
    }
    response
}

pub fn take_places(context: &Context) -> Places {
    context.data_mut(|data| std::mem::take(data.get_temp_mut_or_default(Id::NULL)))
}

/// A phone, upright or on its side.
pub fn is_compact(context: &Context) -> bool {
    let size = context.content_rect().size();
    size.x < 700.0 || size.y < 500.0
}

/// An upright phone.
pub fn is_narrow(context: &Context) -> bool {
    context.content_rect().width() < 500.0
}

/// A panel in the middle of the screen, which scrolls if the screen is too short for it.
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
) -> egui::Rect {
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
) -> egui::Rect {
    let room = context.content_rect().size() - Vec2::splat(56.0);
    let shown = Area::new(Id::new(name))
        .order(egui::Order::Foreground)
        .anchor(align, -align.to_sign() * inset)
        .show(context, |ui| {
            theme::card().show(ui, |ui| {
                ui.set_width(width.min(room.x));
                ui.set_max_height(room.y);
                egui::ScrollArea::vertical().max_height(room.y).show(ui, contents);
            });
        });
    clearing::claim(context, shown.response.rect);
    shown.response.rect
}

/// Pinned to an edge or corner, `inset` from it. Unless it has controls, the pointer passes through.
pub fn pinned(
    context: &Context,
    name: &str,
    align: Align2,
    inset: Vec2,
    has_controls: bool,
    contents: impl FnOnce(&mut Ui),
) {
    let area = Area::new(Id::new(name)).anchor(align, -align.to_sign() * inset).interactable(has_controls);
    let shown = area.show(context, |ui| {
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
        if !has_controls {
            (ui.spacing_mut().interact_size.y, ui.spacing_mut().item_spacing.y) = (16.0, 4.0);
        }
        contents(ui);
    });
    clearing::claim(context, shown.response.rect);
}

pub fn button(ui: &mut Ui, label: &str) -> bool {
    note(label, ui.button(label)).clicked()
}

/// `id` tells it from others with the same label.
pub fn small_button(ui: &mut Ui, label: &str, id: &str) -> bool {
    note(id, ui.small_button(RichText::new(label).small())).clicked()
}

pub fn progress(ui: &mut Ui, text: &str, percent: u8) {
    caption(ui, &format!("{text}: {percent}%"));
    let bar = egui::ProgressBar::new(f32::from(percent) / 100.0).fill(theme::HONEY).desired_height(10.0);
    note("Progress", ui.add(bar));
}

/// As wide as the panel. The one that most people want is `is_main`.
pub fn wide_button(ui: &mut Ui, label: &str, is_main: bool) -> bool {
    let text = RichText::new(label).size(18.0);
    let button =
        if is_main { Button::new(text.color(theme::INK)).fill(theme::HONEY) } else { Button::new(text) };
    note(label, ui.add_sized([ui.available_width(), 40.0], button)).clicked()
}

pub fn toggle(ui: &mut Ui, value: &mut bool, label: &str) -> bool {
    note(label, ui.checkbox(value, label)).changed()
}

/// A row of buttons of which one is chosen.
pub fn choice<T: PartialEq + Copy>(
    ui: &mut Ui,
    title: &str,
    value: &mut T,
    options: impl IntoIterator<Item = (T, impl AsRef<str>)>,
) -> bool {
    caption(ui, title);
    ui.horizontal_wrapped(|ui| buttons(ui, title, value, options)).inner
}

/// Likewise, with its title on the same line.
pub fn inline_choice<T: PartialEq + Copy>(
    ui: &mut Ui,
    title: &str,
    value: &mut T,
    options: impl IntoIterator<Item = (T, impl AsRef<str>)>,
) {
    ui.horizontal_wrapped(|ui| {
        let (area, _) = ui.allocate_exact_size(vec2(56.0, ui.spacing().interact_size.y), Sense::hover());
        ui.painter().text(
            area.left_center(),
            Align2::LEFT_CENTER,
            title,
            FontId::proportional(12.5),
            theme::FADED,
        );
        buttons(ui, title, value, options);
    });
}

fn buttons<T: PartialEq + Copy>(
    ui: &mut Ui,
    title: &str,
    value: &mut T,
    options: impl IntoIterator<Item = (T, impl AsRef<str>)>,
) -> bool {
    let before = *value;
    ui.spacing_mut().item_spacing.x = 5.0;
    for (option, label) in options {
        let button =
            Button::new(label.as_ref()).selected(option == *value).wrap_mode(egui::TextWrapMode::Extend);
        if note(&format!("{title}: {}", label.as_ref()), ui.add(button)).clicked() {
            *value = option;
        }
    }
    *value != before
}

pub fn caption(ui: &mut Ui, text: &str) {
    ui.label(RichText::new(text).small().color(theme::FADED));
}

pub fn warning(ui: &mut Ui, text: &str) {
    fonts::cover(ui.ctx(), text);
    note(text, ui.label(RichText::new(text).color(theme::BERRY)));
}

pub fn heading(ui: &mut Ui, text: &str) {
    ui.label(RichText::new(text).heading().color(theme::HONEY));
}

pub struct Typed {
    pub is_changed: bool,
    pub is_entered: bool,
    pub response: Response,
}

/// One line of text. `hint` shows while it is empty.
pub fn field(ui: &mut Ui, text: &mut String, hint: &str, width: f32) -> Typed {
    fonts::cover(ui.ctx(), text);
    // Text on honey must be dark, but a selection here is behind light text.
    let selection = std::mem::replace(
        &mut ui.visuals_mut().selection,
        egui::style::Selection { bg_fill: theme::CLAY, stroke: (1.5, theme::HONEY).into() },
    );
    let edit = TextEdit::singleline(text)
        .id_salt(hint)
        .hint_text(hint)
        .char_limit(500)
        .margin(vec2(9.0, 7.0))
        .desired_width(width);
    let response = note(hint, ui.add(edit));
    ui.visuals_mut().selection = selection;
    // A canvas cannot raise a phone's keyboard, so the page asks in a real text box.
    #[cfg(target_arch = "wasm32")]
    {
        if response.gained_focus() && crate::page::ask_by_touch(hint, text) {
            response.surrender_focus();
        }
        if let Some(answer) = crate::page::take_answer(hint) {
            *text = answer;
            return Typed { is_changed: true, is_entered: true, response };
        }
    }
    let is_entered = response.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter));
    Typed { is_changed: response.changed(), is_entered, response }
}

/// A field and a Load button. Returns the path once it is asked for.
#[cfg(not(target_arch = "wasm32"))]
pub fn path_field(ui: &mut Ui, text: &mut String, hint: &str) -> Option<String> {
    let is_asked = ui
        .horizontal(|ui| field(ui, text, hint, ui.available_width() - 76.0).is_entered | button(ui, "Load"));
    let path = is_asked.inner.then(|| super::typed_path::resolve(text));
    path.filter(|path| !path.is_empty())
}

/// A seat's colour, with its number for those who cannot tell the colours apart.
pub fn badge(ui: &mut Ui, seat: usize) {
    let (area, _) = ui.allocate_exact_size(Vec2::splat(18.0), Sense::hover());
    paint_badge(ui.painter(), area.center(), 9.0, seat);
}

pub fn paint_badge(painter: &Painter, centre: Pos2, radius: f32, seat: usize) {
    let fill = theme::seat_colour(painter.ctx(), seat);
    painter.circle(centre, radius - 0.5, fill, (1.0, theme::CREAM));
    let ink = theme::ink_on(fill);
    painter.text(
        centre + vec2(0.0, 0.5),
        Align2::CENTER_CENTER,
        seat + 1,
        FontId::proportional(radius * 1.3),
        ink,
    );
}

/// Text with a dark edge, to read against sky and ground alike.
pub fn outlined(
    painter: &Painter,
    at: Pos2,
    align: Align2,
    text: &str,
    size: f32,
    colour: Color32,
) -> egui::Rect {
    let (edge, steps) = ((size / 12.0).max(1.6), if size > 30.0 { 16 } else { 8 });
    for step in 0..steps {
        painter.text(
            at + Vec2::angled(step as f32 / steps as f32 * std::f32::consts::TAU) * edge,
            align,
            text,
            FontId::proportional(size),
            theme::INK,
        );
    }
    painter.text(at, align, text, FontId::proportional(size), colour)
}

/// Unlike egui's, it also takes a tap that begins and ends within one frame, as a trackpad's does.
pub fn slider<N: Numeric>(
    ui: &mut Ui,
    value: &mut N,
    range: RangeInclusive<N>,
    style: impl FnOnce(Slider) -> Slider,
) -> Response {
    let ends = range.start().to_f64()..=range.end().to_f64();
    let response = ui.add(style(Slider::new(value, range)));
    let rail = response.rect.with_max_x(response.rect.left() + ui.spacing().slider_width);
    let is_tapped = ui.input(|input| input.pointer.primary_pressed() && input.pointer.primary_released());
    if let (true, Some(at)) = (is_tapped && ui.rect_contains_pointer(rail), ui.ctx().pointer_interact_pos()) {
        let travel = rail.x_range().shrink(rail.height() / 2.0);
        *value = N::from_f64(egui::lerp(ends, f64::from(egui::remap_clamp(at.x, travel, 0.0..=1.0))));
    }
    response
}

pub fn capitalised(word: &str) -> String {
    word.chars().take(1).flat_map(char::to_uppercase).chain(word.chars().skip(1)).collect()
}

/// Of a seat's place, from 0.
pub fn ordinal(place: usize) -> String {
    format!("{}{}", place + 1, ["st", "nd", "rd"].get(place).unwrap_or(&"th"))
}

pub fn clock(ticks: u32) -> String {
    let seconds = ticks.div_ceil(antics_sim::TICKS_PER_SECOND);
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

/// A piece of the HUD, [pinned] in a chip.
pub fn pinned_chip(
    context: &Context,
    name: &str,
    align: Align2,
    inset: Vec2,
    has_controls: bool,
    contents: impl FnOnce(&mut Ui),
) {
    pinned(context, name, align, inset, has_controls, |ui| _ = theme::chip().show(ui, contents));
}

/// How far the HUD keeps from the edges of the screen.
pub fn margin(context: &Context) -> Vec2 {
    Vec2::splat(if is_compact(context) { 8.0 } else { 12.0 })
}

/// Returns whether Enter was pressed in it.
pub fn name_field(ui: &mut Ui, name: &mut String, width: f32) -> bool {
    field(ui, name, "Your name", width).is_entered
}

/// In the window's own units, which the text size does not change.
pub fn to_bevy(context: &Context, area: egui::Rect) -> bevy::math::Rect {
    let area = area * context.zoom_factor();
    bevy::math::Rect::new(area.left(), area.top(), area.right(), area.bottom())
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
        first.spacing_mut().item_spacing.x = 8.0;
        first.vertical(|ui| left(ui, shared));
        second.spacing_mut().item_spacing.x = 8.0;
        second.vertical(|ui| right(ui, shared));
    });
}
