//! Little drawings: each mode's goal, a crown and a tick.

use antics_sim::party::Mode;
use bevy_egui::egui::{Color32, Painter, Pos2, Rect, Sense, Shape, Stroke, Ui, Vec2, vec2};

use super::theme;

const SKY: Color32 = Color32::from_rgb(0xa4, 0xdc, 0xf4);
const GRASS: Color32 = Color32::from_rgb(0x6c, 0xbc, 0x4c);
const HERO: Color32 = Color32::from_rgb(0xd2, 0x2c, 0x18);
const RIVAL: Color32 = Color32::from_rgb(0x32, 0x48, 0xee);

/// A drawing is 160 by 90, from its top left.
struct Sketch<'a> {
    painter: &'a Painter,
    area: Rect,
}

/// What to do in a mode.
pub fn goal_of(ui: &mut Ui, mode: Mode, width: f32) {
    let (area, _) = ui.allocate_exact_size(vec2(width, width * 9.0 / 16.0), Sense::hover());
    let sketch = Sketch { painter: ui.painter(), area };
    sketch.painter.rect_filled(area, 10, SKY);
    let ground = area.with_min_y(sketch.at(0.0, 56.0).y);
    sketch.painter.rect_filled(ground, bevy_egui::egui::CornerRadius { sw: 10, se: 10, nw: 0, ne: 0 }, GRASS);
    match mode {
        Mode::Hill => sketch.hill(),
        Mode::Race => sketch.race(),
        _ => sketch.ball(),
    }
}

impl Sketch<'_> {
    fn scale(&self) -> f32 {
        self.area.width() / 160.0
    }

    fn at(&self, x: f32, y: f32) -> Pos2 {
        self.area.min + vec2(x, y) * self.scale()
    }

    fn line(&self, points: &[(f32, f32)], width: f32, colour: Color32) {
        self.painter.line(
            points.iter().map(|&(x, y)| self.at(x, y)).collect(),
            Stroke::new(width * self.scale(), colour),
        );
    }

    fn dot(&self, x: f32, y: f32, radius: f32, colour: Color32) {
        self.painter.circle_filled(self.at(x, y), radius * self.scale(), colour);
    }

    fn slab(&self, [left, top, right, bottom]: [f32; 4], colour: Color32) {
        self.painter.rect_filled(Rect::from_min_max(self.at(left, top), self.at(right, bottom)), 3, colour);
    }

    fn hoop(&self, x: f32, y: f32, radii: Vec2, colour: Color32) {
        self.painter.add(Shape::ellipse_stroke(
            self.at(x, y),
            radii * self.scale(),
            (4.0 * self.scale(), colour),
        ));
    }

    /// Facing right, with its feet at `y`.
    fn ant(&self, x: f32, y: f32, colour: Color32) {
        for reach in [-8.0, 0.0, 8.0] {
            self.line(&[(x, y - 9.0), (x + reach * 0.7, y - 5.0), (x + reach, y)], 1.5, theme::INK);
        }
        self.line(&[(x + 8.0, y - 16.0), (x + 10.0, y - 24.0), (x + 15.0, y - 25.0)], 1.3, theme::INK);
        for (along, up, radius) in [(-9.0, 11.0, 6.5), (0.0, 10.0, 4.0), (8.0, 14.0, 5.5)] {
            self.dot(x + along, y - up, radius, colour);
        }
        self.dot(x + 10.0, y - 15.0, 2.2, Color32::WHITE);
        self.dot(x + 10.7, y - 15.0, 1.1, theme::INK);
    }

    fn hill(&self) {
        self.hoop(58.0, 71.0, vec2(44.0, 12.0), theme::HONEY);
        self.ant(56.0, 73.0, HERO);
        self.line(&[(80.0, 52.0), (90.0, 40.0), (102.0, 33.0)], 2.5, Color32::WHITE);
        self.line(&[(86.0, 58.0), (96.0, 48.0), (106.0, 43.0)], 2.5, Color32::WHITE);
        self.ant(128.0, 42.0, RIVAL);
    }

    fn race(&self) {
        self.hoop(30.0, 54.0, vec2(22.0, 26.0), theme::HONEY);
        self.slab([16.0, 60.0, 46.0, 70.0], HERO);
        self.slab([23.0, 53.0, 37.0, 63.0], HERO);
        [22.0, 40.0].into_iter().for_each(|x| self.dot(x, 71.0, 4.5, theme::INK));
        self.hoop(81.0, 28.0, vec2(21.0, 21.0), Color32::from_rgb(0x1c, 0x94, 0xdc));
        self.slab([67.0, 25.0, 95.0, 32.0], HERO);
        self.slab([67.0, 19.0, 72.0, 28.0], HERO);
        self.line(&[(78.0, 39.0), (86.0, 28.0), (79.0, 17.0)], 4.0, Color32::WHITE);
        self.line(&[(108.0, 78.0), (131.0, 32.0), (154.0, 78.0)], 4.0, Color32::from_rgb(0xff, 0x6a, 0xb0));
        self.ant(131.0, 79.0, HERO);
    }

    fn ball(&self) {
        for x in [126.0, 134.0, 142.0, 150.0] {
            self.line(&[(x, 30.0), (x, 76.0)], 1.0, Color32::WHITE);
        }
        self.line(&[(118.0, 78.0), (118.0, 28.0), (152.0, 28.0), (152.0, 78.0)], 3.5, RIVAL);
        self.ant(26.0, 76.0, HERO);
        self.dot(64.0, 58.0, 19.0, Color32::from_rgb(0x2f, 0x7a, 0x2a));
        self.dot(64.0, 58.0, 17.0, Color32::from_rgb(0xb6, 0xf0, 0x60));
        self.line(&[(88.0, 56.0), (110.0, 56.0)], 3.5, theme::INK);
        self.line(&[(102.0, 48.0), (110.0, 56.0), (102.0, 64.0)], 3.5, theme::INK);
    }
}

pub fn crown(ui: &mut Ui) {
    let (area, _) = ui.allocate_exact_size(vec2(15.0, 13.0), Sense::hover());
    let at = |x, y| area.lerp_inside(vec2(x, y));
    for tip in [at(0.0, 0.15), at(0.5, 0.0), at(1.0, 0.15)] {
        ui.painter().add(Shape::convex_polygon(
            vec![tip, at(0.9, 1.0), at(0.1, 1.0)],
            theme::HONEY,
            Stroke::NONE,
        ));
    }
}

pub fn tick(ui: &mut Ui, size: f32) {
    let (area, _) = ui.allocate_exact_size(Vec2::splat(size), Sense::hover());
    let points = [(0.1, 0.55), (0.4, 0.85), (0.95, 0.15)].map(|(x, y)| area.lerp_inside(vec2(x, y)));
    ui.painter().line(points.into(), Stroke::new(size / 6.0, theme::LEAF));
}
