//! The game's own look: bark, cream and honey.

use antics_sim::SEATS;
use bevy::math::Vec3;
use bevy_egui::egui::{self, Color32, CornerRadius, FontId, Frame, Shadow, Stroke, TextStyle, vec2};

use crate::window::device::Device;
use crate::window::look::Look;

pub const INK: Color32 = Color32::from_rgb(0x2b, 0x1d, 0x14);
pub const BARK: Color32 = Color32::from_rgb(0x42, 0x2d, 0x20);
pub const CLAY: Color32 = Color32::from_rgb(0x70, 0x4d, 0x34);
pub const CREAM: Color32 = Color32::from_rgb(0xfb, 0xee, 0xd7);
pub const FADED: Color32 = Color32::from_rgb(0xd0, 0xb8, 0x9a);
pub const HONEY: Color32 = Color32::from_rgb(0xff, 0xc2, 0x3d);
pub const LEAF: Color32 = Color32::from_rgb(0xa5, 0xdc, 0x70);
pub const BERRY: Color32 = Color32::from_rgb(0xff, 0x9c, 0x85);

/// Behind the HUD's text. Even over white, every colour above can be read on it.
pub const SHADE: Color32 = Color32::from_rgba_premultiplied(0x2a, 0x1c, 0x13, 0xf8);
const LIT: Color32 = Color32::from_rgb(0x86, 0x5d, 0x3c);

/// The least that a finger is asked to hit, in pixels.
pub const FINGER: f32 = 44.0;
const CONTROL: egui::Vec2 = vec2(40.0, 28.0);

/// For this pass. It decides how large controls are, and how text is entered.
pub fn set_device(context: &egui::Context, device: Device) {
    context.data_mut(|data| data.insert_temp(egui::Id::NULL, device));
    let least = if device == Device::Touch { egui::Vec2::splat(FINGER) } else { CONTROL };
    if context.global_style().spacing.interact_size != least {
        context.global_style_mut(|style| style.spacing.interact_size = least);
    }
}

pub fn device(context: &egui::Context) -> Device {
    context.data(|data| data.get_temp(egui::Id::NULL)).unwrap_or_default()
}

pub fn colour(rgb: Vec3) -> Color32 {
    let [red, green, blue] = rgb.to_array().map(|channel| (channel * 255.0) as u8);
    Color32::from_rgb(red, green, blue)
}

/// For this pass, so that any widget can show a seat's colour.
pub fn set_looks(context: &egui::Context, looks: [Look; SEATS]) {
    context.data_mut(|data| data.insert_temp(egui::Id::NULL, looks));
}

pub fn seat_colour(context: &egui::Context, seat: usize) -> Color32 {
    let looks: [Look; SEATS] = context.data(|data| data.get_temp(egui::Id::NULL)).unwrap_or_default();
    colour(looks[seat].colour.rgb())
}

/// A player's colour, pale enough to be read on a card or a chip.
pub fn as_text(colour: Color32) -> Color32 {
    colour.lerp_to_gamma(CREAM, 0.64)
}

/// For text on this fill.
pub fn ink_on(fill: Color32) -> Color32 {
    if contrast(fill, INK) > contrast(fill, Color32::WHITE) { INK } else { Color32::WHITE }
}

/// As WCAG 2 has it.
fn contrast(one: Color32, other: Color32) -> f32 {
    let [one, other] = [one, other].map(|colour| {
        let linear = egui::Rgba::from(colour);
        0.2126 * linear.r() + 0.7152 * linear.g() + 0.0722 * linear.b() + 0.05
    });
    one.max(other) / one.min(other)
}

/// A screen's panel.
pub fn card() -> Frame {
    let shadow = Shadow { offset: [0, 6], blur: 18, spread: 0, color: Color32::from_black_alpha(90) };
    Frame::new().fill(BARK).stroke(Stroke::new(2.0, CLAY)).corner_radius(18).inner_margin(18).shadow(shadow)
}

/// A piece of the HUD, which the game shows through.
pub fn chip() -> Frame {
    Frame::new().fill(SHADE).corner_radius(12).inner_margin(vec2(10.0, 7.0))
}

pub fn apply(context: &egui::Context) {
    context.set_theme(egui::Theme::Dark);
    // Nothing here has a long press, and one slow frame would turn a tap into one.
    context.options_mut(|options| {
        options.input_options.max_click_duration = f64::INFINITY;
        // The text size in the settings does this.
        options.zoom_with_keyboard = false;
    });
    context.global_style_mut(|style| {
        let sizes = [
            (TextStyle::Small, 12.5),
            (TextStyle::Body, 15.0),
            (TextStyle::Button, 15.0),
            (TextStyle::Monospace, 14.0),
            (TextStyle::Heading, 24.0),
        ];
        style.text_styles = sizes.map(|(kind, size)| (kind, FontId::proportional(size))).into();
        style.interaction.selectable_labels = false;
        style.animation_time = 0.0;
        style.spacing.item_spacing = vec2(8.0, 7.0);
        style.spacing.button_padding = vec2(12.0, 6.0);
        style.scroll_animation = egui::style::ScrollAnimation::none();
        (style.spacing.icon_width, style.spacing.icon_width_inner) = (20.0, 12.0);
        style.spacing.slider_width = 130.0;
        style.spacing.scroll = egui::style::ScrollStyle::solid();

        let visuals = &mut style.visuals;
        (visuals.window_fill, visuals.panel_fill, visuals.extreme_bg_color, visuals.faint_bg_color) =
            (BARK, BARK, INK, INK);
        visuals.window_stroke = Stroke::new(2.0, CLAY);
        visuals.weak_text_color = Some(FADED);
        visuals.selection.bg_fill = HONEY;
        visuals.selection.stroke = Stroke::new(1.5, INK);
        visuals.slider_trailing_fill = true;
        let widgets = &mut visuals.widgets;
        for (state, fill) in [
            (&mut widgets.noninteractive, BARK),
            (&mut widgets.inactive, CLAY),
            (&mut widgets.hovered, LIT),
            (&mut widgets.active, LIT),
            (&mut widgets.open, LIT),
        ] {
            (state.bg_fill, state.weak_bg_fill, state.corner_radius) = (fill, fill, CornerRadius::same(9));
            state.fg_stroke = Stroke::new(2.0, CREAM);
            state.bg_stroke = Stroke::new(1.0, if fill == LIT { HONEY } else { CLAY });
        }
    });
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::window::look::Colour;
    use crate::window::modes::TEAMS;

    /// All text stands on one of these fills, or has an edge of [`INK`].
    #[test]
    fn text_has_a_contrast_of_four_and_a_half_over_any_map() {
        let players = Colour::ALL.map(|player| colour(player.rgb()));
        let teams = TEAMS.map(|(_, team)| colour(team));
        let texts = [CREAM, FADED, HONEY, LEAF, BERRY].into_iter().chain(teams).chain(players.map(as_text));
        // Nothing in a map is brighter than white.
        // The window blends in linear light, where a little white goes far.
        let over_white = egui::Rgba::from(SHADE) + egui::Rgba::WHITE * (1.0 - egui::Rgba::from(SHADE).a());
        let fills = [INK, BARK, over_white.into()];
        let mut pairs: Vec<_> = texts.flat_map(|text| fills.map(|fill| (text, fill))).collect();
        pairs.extend([(CREAM, CLAY), (CREAM, LIT), (INK, HONEY), (INK, CREAM)]);
        pairs.extend(players.into_iter().chain(teams).map(|fill| (ink_on(fill), fill)));
        for (text, fill) in pairs {
            assert!(contrast(text, fill) >= 4.5, "{text:?} on {fill:?} has {}", contrast(text, fill));
        }
        assert!((contrast(Color32::BLACK, Color32::WHITE) - 21.0).abs() < 0.01);
    }
}
