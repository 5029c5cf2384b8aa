//! The pieces that screens are made of. Each notes where it is, for the probe.

use std::ops::RangeInclusive;

use bevy_egui::egui::emath::Numeric;
use bevy_egui::egui::{
    self, Align, Align2, Button, Color32, FontId, Key, Layout, Modifiers, Painter, Pos2, Response, RichText,
    Sense, Slider, TextStyle, Ui, Vec2, WidgetText, vec2,
};

use super::navigation::FirstChoice;
use super::notes;
pub use super::notes::note;
use super::{text, theme};
use crate::window::device::Device;

/// The arrows move a slider from end to end in so many steps.
const SLIDER_STEPS: f64 = 20.0;

pub fn is_by_touch(ui: &Ui) -> bool {
    theme::device(ui.ctx()) == Device::Touch
}

/// Makes the controls that follow smaller, unless they are for a finger.
pub fn tighten(ui: &mut Ui, padding: Vec2, height: f32) {
    ui.spacing_mut().button_padding = padding;
    ui.spacing_mut().item_spacing.y = 4.0;
    if !is_by_touch(ui) {
        ui.spacing_mut().interact_size.y = height;
    }
}

/// The side of a square that is pressed.
pub fn target(ui: &Ui, side: f32) -> f32 {
    if is_by_touch(ui) { side.max(theme::FINGER) } else { side }
}

pub fn button(ui: &mut Ui, label: &str) -> bool {
    plain_button(ui, label, label).clicked()
}

/// `name` tells it from others with the same label.
pub fn plain_button(ui: &mut Ui, label: impl Into<WidgetText>, name: &str) -> Response {
    note(name, ui.add(sized(ui, label)))
}

/// One of several, of which one is chosen.
pub fn tab(ui: &mut Ui, label: &str, name: &str, is_chosen: bool) -> bool {
    note(name, ui.add(sized(ui, label).selected(is_chosen))).clicked()
}

fn sized(ui: &Ui, label: impl Into<WidgetText>) -> Button<'static> {
    let label: WidgetText = label.into();
    let centred = (egui::Atom::grow(), label, egui::Atom::grow());
    Button::new(centred).gap(0.0).min_size(Vec2::splat(target(ui, 0.0))).wrap_mode(egui::TextWrapMode::Extend)
}

pub fn small_button(ui: &mut Ui, label: &str, name: &str) -> bool {
    note(name, ui.add(sized(ui, RichText::new(label).small()).small())).clicked()
}

/// A heading, with buttons from the right.
pub fn header<T>(ui: &mut Ui, title: &str, buttons: impl FnOnce(&mut Ui) -> T) -> T {
    let row = ui.horizontal(|ui| {
        heading(ui, title);
        ui.with_layout(Layout::right_to_left(Align::Center), buttons).inner
    });
    row.inner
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
    let response = note(label, ui.add_sized([ui.available_width(), target(ui, 40.0)], button));
    if is_main { is_main_pressed(&response) } else { response.clicked() }
}

/// The focus starts on a screen's main button, and Enter presses it while the focus is nowhere.
pub fn is_main_pressed(response: &Response) -> bool {
    let context = &response.ctx;
    notes::leave(context, FirstChoice(response.id));
    let is_free = response.enabled()
        && context
            .memory(|memory| memory.focused().is_none() && memory.allows_interaction(response.layer_id));
    response.clicked() || is_free && context.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Enter))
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
        if tab(ui, label.as_ref(), &format!("{title}: {}", label.as_ref()), option == *value) {
            *value = option;
        }
    }
    *value != before
}

pub fn caption(ui: &mut Ui, words: &str) {
    sentence(ui, words, TextStyle::Small, theme::FADED);
}

pub fn warning(ui: &mut Ui, words: &str) {
    note(words, sentence(ui, words, TextStyle::Body, theme::BERRY));
}

pub fn heading(ui: &mut Ui, words: &str) {
    sentence(ui, words, TextStyle::Heading, theme::HONEY);
}

fn sentence(ui: &mut Ui, words: &str, style: TextStyle, colour: Color32) -> Response {
    let font = style.resolve(ui.style());
    ui.label(RichText::new(text::shown_in(ui, words, &font)).font(font).color(colour))
}

/// In what is left of a row that is being filled from the right.
pub fn name(ui: &mut Ui, name: &str, size: f32, colour: Color32) {
    ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
        let font = FontId::proportional(size);
        let name = RichText::new(text::shown_cut(ui, name, &font)).font(font).color(colour);
        ui.add(egui::Label::new(name).truncate());
    });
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

/// With its label and value after it.
pub fn slider<N: Numeric>(ui: &mut Ui, value: &mut N, range: RangeInclusive<N>, label: &str) {
    ui.horizontal(|ui| {
        note(label, rail(ui, value, range));
        let decimals = if N::INTEGRAL || value.to_f64() >= 10.0 { 0 } else { 2 };
        ui.add(egui::Label::new(format!("{label}: {:.decimals$}", value.to_f64())).wrap());
    });
}

/// Unlike egui's, it also takes a tap that begins and ends within one frame, as a trackpad's does.
pub fn rail<N: Numeric>(ui: &mut Ui, value: &mut N, range: RangeInclusive<N>) -> Response {
    let (start, end) = (range.start().to_f64(), range.end().to_f64());
    // Before egui sees the arrows, which it would take a pixel at a time.
    let key = ui.next_auto_id();
    let own_id = ui.data(|data| data.get_temp::<egui::Id>(key));
    if own_id.is_some_and(|id| ui.memory(|memory| memory.has_focus(id))) {
        let presses = |key| ui.input_mut(|input| input.count_and_consume_key(Modifiers::NONE, key)) as f64;
        let steps = presses(Key::ArrowRight) - presses(Key::ArrowLeft);
        if steps != 0.0 {
            *value = N::from_f64((value.to_f64() + steps * (end - start) / SLIDER_STEPS).clamp(start, end));
        }
    }
    let slider =
        Slider::new(value, range).show_value(false).smart_aim(false).clamping(egui::SliderClamping::Edits);
    let response = ui.add(slider);
    ui.data_mut(|data| data.insert_temp(key, response.id));
    let is_tapped = ui.input(|input| input.pointer.primary_pressed() && input.pointer.primary_released());
    if let (true, Some(at)) =
        (is_tapped && ui.rect_contains_pointer(response.rect), ui.ctx().pointer_interact_pos())
    {
        *value = N::from_f64(egui::lerp(
            start..=end,
            f64::from(egui::remap_clamp(at.x, travel(response.rect), 0.0..=1.0)),
        ));
    }
    response
}

/// How far a rail's handle goes.
pub fn travel(rail: egui::Rect) -> egui::Rangef {
    rail.x_range().shrink(rail.height() / 2.5)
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
