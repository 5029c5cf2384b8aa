//! The game's own look: bark, cream and honey.

use bevy::math::Vec3;
use bevy_egui::egui::{self, Color32, CornerRadius, FontId, Frame, Shadow, Stroke, TextStyle, vec2};

use crate::relief::SEAT_COLOURS;

pub const INK: Color32 = Color32::from_rgb(0x2b, 0x1d, 0x14);
pub const BARK: Color32 = Color32::from_rgb(0x42, 0x2d, 0x20);
pub const CLAY: Color32 = Color32::from_rgb(0x70, 0x4d, 0x34);
pub const CREAM: Color32 = Color32::from_rgb(0xfb, 0xee, 0xd7);
pub const FADED: Color32 = Color32::from_rgb(0xd0, 0xb8, 0x9a);
pub const HONEY: Color32 = Color32::from_rgb(0xff, 0xc2, 0x3d);
pub const LEAF: Color32 = Color32::from_rgb(0xa5, 0xdc, 0x70);
pub const BERRY: Color32 = Color32::from_rgb(0xff, 0x9c, 0x85);

pub fn colour(rgb: Vec3) -> Color32 {
    let [red, green, blue] = rgb.to_array().map(|channel| (channel * 255.0) as u8);
    Color32::from_rgb(red, green, blue)
}

pub fn seat_colour(seat: usize) -> Color32 {
    colour(SEAT_COLOURS[seat])
}

/// A screen's panel.
pub fn card() -> Frame {
    let shadow = Shadow { offset: [0, 6], blur: 18, spread: 0, color: Color32::from_black_alpha(90) };
    Frame::new().fill(BARK).stroke(Stroke::new(2.0, CLAY)).corner_radius(18).inner_margin(18).shadow(shadow)
}

/// A piece of the HUD, which the game shows through.
pub fn chip() -> Frame {
    Frame::new().fill(INK.gamma_multiply(0.88)).corner_radius(12).inner_margin(vec2(10.0, 7.0))
}

pub fn apply(context: &egui::Context) {
    context.set_theme(egui::Theme::Dark);
    // Nothing here has a long press, and one slow frame would turn a tap into one.
    context.options_mut(|options| options.input_options.max_click_duration = f64::INFINITY);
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
        style.spacing.interact_size.y = 28.0;
        (style.spacing.icon_width, style.spacing.icon_width_inner) = (20.0, 12.0);
        style.spacing.slider_width = 130.0;
        style.spacing.scroll = egui::style::ScrollStyle::solid();

        let visuals = &mut style.visuals;
        (visuals.window_fill, visuals.panel_fill, visuals.extreme_bg_color, visuals.faint_bg_color) =
            (BARK, BARK, INK, INK);
        visuals.window_stroke = Stroke::new(2.0, CLAY);
        visuals.weak_text_color = Some(FADED.gamma_multiply(0.8));
        visuals.selection.bg_fill = HONEY;
        visuals.selection.stroke = Stroke::new(1.5, INK);
        visuals.slider_trailing_fill = true;
        let widgets = &mut visuals.widgets;
        let lit = Color32::from_rgb(0x92, 0x66, 0x42);
        for (state, fill) in [
            (&mut widgets.noninteractive, BARK),
            (&mut widgets.inactive, CLAY),
            (&mut widgets.hovered, lit),
            (&mut widgets.active, lit),
            (&mut widgets.open, lit),
        ] {
            (state.bg_fill, state.weak_bg_fill, state.corner_radius) = (fill, fill, CornerRadius::same(9));
            state.fg_stroke = Stroke::new(2.0, CREAM);
            state.bg_stroke = Stroke::new(1.0, if fill == lit { HONEY } else { CLAY });
        }
    });
}
