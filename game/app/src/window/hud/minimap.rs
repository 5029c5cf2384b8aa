//! The map from above, north at the top.

use std::sync::Arc;

use antics_content::Level;
use antics_sim::Vec2 as MapPoint;
use bevy_egui::egui::{self, Align2, ColorImage, Shape, TextureHandle, Ui, Vec2, vec2};

use super::each::Hud;
use crate::scenery;
use crate::window::modes::{LandmarkKind, TEAMS};
use crate::window::ui::pane::Pane;
use crate::window::ui::theme;

const PIXELS: usize = 192;

/// With the level that it is of.
pub type Picture = Option<(Arc<Level>, TextureHandle)>;

pub fn side(pane: &Pane) -> f32 {
    if pane.is_compact() { 92.0 } else { 170.0 }
}

pub fn show(hud: &Hud, picture: &mut Picture) {
    if hud.is_under_way() {
        hud.pane.pin("minimap", Align2::RIGHT_TOP, Vec2::ZERO, |ui| {
            draw(ui, hud, picture, side(&hud.pane), true)
        });
    }
}

/// `is_own` points out the followed player.
pub fn draw(ui: &mut Ui, hud: &Hud, picture: &mut Picture, side: f32, is_own: bool) {
    picture.take_if(|(level, _)| !Arc::ptr_eq(level, &hud.level));
    let (_, texture) = picture.get_or_insert_with(|| {
        let (width, height, pixels) = scenery::overhead(&hud.level, PIXELS);
        let image = ColorImage::from_rgb([width, height], &pixels);
        (hud.level.clone(), hud.pane.load_texture("minimap", image, Default::default()))
    });
    let size = texture.size_vec2() * side / texture.size_vec2().max_elem();
    let area = ui.add(egui::Image::new((texture.id(), size)).corner_radius(12)).rect;
    let painter = ui.painter();
    painter.rect_stroke(area, 12, (3.0, theme::INK), egui::StrokeKind::Inside);
    let scale = area.width() / hud.world.terrain().size().x.to_num::<f32>();
    let place = |point: MapPoint| area.center() + vec2(point.x.to_num(), -point.z.to_num::<f32>()) * scale;

    for landmark in &hud.board.landmarks {
        let (at, colour) = (place(landmark.position), theme::colour(landmark.colour.truncate()));
        let radius = (landmark.radius * scale).max(4.0);
        match landmark.kind {
            LandmarkKind::Fence => painter.circle_stroke(at, radius, (1.5, colour)),
            _ if landmark.colour.w < 0.6 => painter.circle_stroke(at, radius, (2.0, colour)),
            _ => painter.circle(at, radius + 1.0, colour, (1.5, theme::INK)),
        };
    }
    for (seat, drawn) in hud.bodies.iter() {
        let colour = hud
            .team_of(seat)
            .map_or(theme::seat_colour(&hud.pane, seat), |team| theme::colour(TEAMS[team].1));
        painter.circle(place(drawn.body.position), 4.0, colour, (1.5, theme::ink_on(colour)));
    }
    if let Some(ball) = hud.ball {
        painter.circle(
            place(antics_feel::to_map(ball.pose.position)),
            4.0,
            theme::LEAF,
            (1.5, egui::Color32::WHITE),
        );
    }
    if let Some((seat, drawn)) = hud.viewpoint.followed.filter(|_| is_own).zip(hud.followed_body()) {
        let (at, ahead) =
            (place(drawn.body.position), Vec2::angled(hud.viewpoint.view.pose.heading()).rot90());
        let arrow = vec![
            at + ahead * 9.0,
            at - ahead * 5.0 + ahead.rot90() * 6.0,
            at - ahead * 5.0 - ahead.rot90() * 6.0,
        ];
        painter.add(Shape::convex_polygon(
            arrow,
            theme::seat_colour(&hud.pane, seat),
            (1.5, egui::Color32::WHITE),
        ));
    }
}
