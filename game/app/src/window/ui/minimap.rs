//! The map from above, north at the top.

use std::sync::Arc;

use antics_content::Level;
use antics_sim::{Mode, Vec2 as MapPoint};
use bevy_egui::egui::{self, Align2, ColorImage, Context, Shape, TextureHandle, Vec2, vec2};

use super::{theme, widgets};
use crate::relief;
use crate::window::scene::Scene;

#[derive(Default)]
pub struct Minimap(Option<(Arc<Level>, TextureHandle)>);

pub fn side(context: &Context) -> f32 {
    if widgets::is_compact(context) { 100.0 } else { 170.0 }
}

pub fn show(context: &Context, minimap: &mut Minimap, scene: &Scene, inset: Vec2) {
    minimap.0.take_if(|(level, _)| !Arc::ptr_eq(level, &scene.level));
    let (_, texture) = minimap.0.get_or_insert_with(|| {
        let (width, height, pixels) = relief::overhead(&scene.level, 192);
        (
            scene.level.clone(),
            context.load_texture(
                "minimap",
                ColorImage::from_rgb([width, height], &pixels),
                Default::default(),
            ),
        )
    });
    widgets::pinned(context, "minimap", Align2::RIGHT_TOP, inset, false, |ui| {
        let size = texture.size_vec2() * side(context) / texture.size_vec2().max_elem();
        let area = ui.add(egui::Image::new((texture.id(), size)).corner_radius(12)).rect;
        let painter = ui.painter();
        painter.rect_stroke(area, 12, (3.0, theme::INK), egui::StrokeKind::Inside);
        let scale = area.width() / scene.world.terrain().size().x.to_num::<f32>();
        let place =
            |point: MapPoint| area.center() + vec2(point.x.to_num(), -point.z.to_num::<f32>()) * scale;

        let state = scene.state();
        if state.rules.mode == Mode::Hill {
            let radius = (scene.world.tuning().hill.radius_m.to_num::<f32>() * scale).max(4.0) + 2.0;
            let site = |index| place(scene.world.map().site(index).position);
            painter.circle(site(state.zone.site), radius, theme::HONEY, (1.5, theme::INK));
            if let Some(next) = state.zone.announced(&scene.world) {
                painter.circle_stroke(site(next), radius, (2.0, egui::Color32::WHITE));
            }
        }
        for (seat, drawn) in scene.bodies() {
            painter.circle(place(drawn.body.position), 3.5, theme::seat_colour(seat), (1.0, theme::INK));
        }
        if let Some((seat, drawn)) = scene.followed.zip(scene.followed_body()) {
            let (at, ahead) = (place(drawn.body.position), Vec2::angled(scene.view.pose.heading()).rot90());
            let arrow = vec![
                at + ahead * 9.0,
                at - ahead * 5.0 + ahead.rot90() * 6.0,
                at - ahead * 5.0 - ahead.rot90() * 6.0,
            ];
            painter.add(Shape::convex_polygon(arrow, theme::seat_colour(seat), (1.5, egui::Color32::WHITE)));
        }
    });
}
