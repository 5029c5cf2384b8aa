//! A key as its cap, and a gamepad's button as that gamepad shows it.

use bevy_egui::egui::{
    Align2, Color32, FontId, Painter, Pos2, Rect, Sense, Shape, Stroke, StrokeKind, Ui, Vec2, vec2,
};

use super::theme;
use crate::window::bindings::spoken;
use crate::window::device::{Brand, Device};

const FACES: [&str; 4] = ["PadSouth", "PadEast", "PadWest", "PadNorth"];
const GREEN: Color32 = Color32::from_rgb(0x86, 0xdc, 0x6a);
const RED: Color32 = Color32::from_rgb(0xff, 0x8a, 0x7a);
const BLUE: Color32 = Color32::from_rgb(0x7c, 0xbc, 0xff);
const PINK: Color32 = Color32::from_rgb(0xf6, 0xa0, 0xdc);

enum Picture {
    Cap(String),
    Letter(&'static str, Color32),
    /// Lines within a unit circle, or with none a ring.
    Symbol(&'static [&'static [(f32, f32)]], Color32),
    /// A shoulder button, a trigger or a stick.
    Pill(&'static str),
    /// With the arm that is meant, if one is.
    Cross(Vec2),
}

fn picture(key: &str, device: Device) -> Picture {
    let brand = if let Device::Pad(brand) = device { brand } else { Brand::default() };
    if let Some(face) = FACES.iter().position(|&face| face == key) {
        return match (brand, face) {
            (Brand::Xbox, _) => {
                Picture::Letter(["A", "B", "X", "Y"][face], [GREEN, RED, BLUE, theme::HONEY][face])
            }
            (Brand::Nintendo, _) => Picture::Letter(["B", "A", "Y", "X"][face], theme::CREAM),
            (_, 0) => Picture::Symbol(&[&[(-0.8, -0.8), (0.8, 0.8)], &[(-0.8, 0.8), (0.8, -0.8)]], BLUE),
            (_, 1) => Picture::Symbol(&[], RED),
            (_, 2) => {
                Picture::Symbol(&[&[(-0.8, -0.8), (0.8, -0.8), (0.8, 0.8), (-0.8, 0.8), (-0.8, -0.8)]], PINK)
            }
            _ => Picture::Symbol(&[&[(0.0, -1.0), (0.9, 0.6), (-0.9, 0.6), (0.0, -1.0)]], GREEN),
        };
    }
    let by_brand = |names: [&'static str; 3]| Picture::Pill(names[brand as usize]);
    match key {
        "PadLeftTrigger" => by_brand(["LB", "L1", "L"]),
        "PadRightTrigger" => by_brand(["RB", "R1", "R"]),
        "PadLeftTrigger2" => by_brand(["LT", "L2", "ZL"]),
        "PadRightTrigger2" => by_brand(["RT", "R2", "ZR"]),
        "PadStart" => by_brand(["Start", "Options", "+"]),
        "PadSelect" => by_brand(["Select", "Share", "-"]),
        "PadLeftThumb" => Picture::Pill("L3"),
        "PadRightThumb" => Picture::Pill("R3"),
        "PadLeftStick" => Picture::Pill("Left stick"),
        "PadRightStick" => Picture::Pill("Right stick"),
        "PadDPad" => Picture::Cross(Vec2::ZERO),
        "PadDPadUp" => Picture::Cross(Vec2::UP),
        "PadDPadDown" => Picture::Cross(Vec2::DOWN),
        "PadDPadLeft" => Picture::Cross(Vec2::LEFT),
        "PadDPadRight" => Picture::Cross(Vec2::RIGHT),
        _ => Picture::Cap(spoken(key)),
    }
}

/// `key` is a binding's name, or else words. `size` is that of its text.
pub fn key(ui: &mut Ui, key: &str, device: Device, size: f32) {
    let (area, _) =
        ui.allocate_exact_size(measure(ui.painter(), &picture(key, device), size), Sense::hover());
    paint(ui.painter(), area.center(), key, device, size);
}

fn measure(painter: &Painter, picture: &Picture, size: f32) -> Vec2 {
    let width = |text: &str| {
        painter.layout_no_wrap(text.into(), FontId::proportional(size), theme::INK).size().x + size
    };
    let width = match picture {
        Picture::Cap(text) => width(text),
        Picture::Pill(text) => width(text),
        _ => 0.0,
    };
    vec2(width.max(size * 1.7), size * 1.7)
}

pub fn paint(painter: &Painter, centre: Pos2, key: &str, device: Device, size: f32) {
    let picture = picture(key, device);
    let area = Rect::from_center_size(centre, measure(painter, &picture, size));
    let (radius, edge) = (area.height() / 2.0, Stroke::new(1.2, theme::FADED));
    let write = |at, text: &str, colour| {
        _ = painter.text(at, Align2::CENTER_CENTER, text, FontId::proportional(size), colour)
    };
    match picture {
        Picture::Cap(text) => {
            let face = area.with_max_y(area.bottom() - 3.0);
            painter.rect_filled(area, 6, theme::FADED);
            painter.rect_filled(face, 6, theme::CREAM);
            write(face.center(), &text, theme::INK);
        }
        Picture::Pill(text) => {
            painter.rect(area, radius, theme::INK, edge, StrokeKind::Inside);
            write(centre, text, theme::CREAM);
        }
        Picture::Letter(letter, colour) => {
            painter.circle(centre, radius - 1.0, colour, (1.2, theme::INK));
            write(centre, letter, theme::INK);
        }
        Picture::Symbol(lines, colour) => {
            let (reach, stroke) = (radius * 0.48, Stroke::new(size / 7.0, colour));
            painter.circle(centre, radius - 1.0, theme::INK, edge);
            if lines.is_empty() {
                painter.circle_stroke(centre, reach * 0.9, stroke);
            }
            for line in lines {
                painter.add(Shape::line(
                    line.iter().map(|&(x, y)| centre + vec2(x, y) * reach).collect(),
                    stroke,
                ));
            }
        }
        Picture::Cross(meant) => {
            painter.circle_filled(centre, radius + 1.0, theme::INK);
            for arm in [Vec2::ZERO, Vec2::UP, Vec2::DOWN, Vec2::LEFT, Vec2::RIGHT] {
                let colour = if meant == Vec2::ZERO || arm == meant { theme::CREAM } else { theme::CLAY };
                let square = Rect::from_center_size(centre + arm * radius * 0.64, Vec2::splat(radius * 0.68));
                painter.rect_filled(square, 1, colour);
            }
        }
    }
}

/// Keys, each with what it does.
pub fn legend(ui: &mut Ui, device: Device, entries: &[(&str, &str)]) {
    ui.scope(|ui| {
        ui.spacing_mut().interact_size.y = 20.0;
        ui.spacing_mut().item_spacing = vec2(4.0, 3.0);
        ui.horizontal_wrapped(|ui| {
            ui.style_mut().wrap_mode = Some(bevy_egui::egui::TextWrapMode::Extend);
            for (name, meaning) in entries {
                key(ui, name, device, 11.5);
                if !meaning.is_empty() {
                    ui.label(bevy_egui::egui::RichText::new(*meaning).small().color(theme::FADED));
                    ui.add_space(6.0);
                }
            }
        });
    });
}
