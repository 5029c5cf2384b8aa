//! The map from above, north at the top.

use std::sync::Arc;

use antics_content::Level;
use antics_sim::Vec2 as MapPoint;
use bevy::prelude::{Local, Res};
use bevy_egui::egui::{self, Align2, ColorImage, Context, Shape, TextureHandle, Vec2, vec2};

use crate::scenery;
use crate::window::modes::{Board, LandmarkKind, TEAMS};
use crate::window::player::Sight;
use crate::window::ui::{Egui, theme, widgets};

const PIXELS: usize = 192;

pub fn side(context: &Context) -> f32 {
    if widgets::is_compact(context) { 100.0 } else { 170.0 }
}

pub fn show(
    context: Res<Egui>,
    sight: Sight,
    board: Res<Board>,
    mut picture: Local<Option<(Arc<Level>, TextureHandle)>>,
) {
    picture.take_if(|(level, _)| !Arc::ptr_eq(level, &sight.level));
    let (_, texture) = picture.get_or_insert_with(|| {
        let (width, height, pixels) = scenery::overhead(&sight.level, PIXELS);
        let image = ColorImage::from_rgb([width, height], &pixels);
        (sight.level.clone(), context.load_texture("minimap", image, Default::default()))
    });
    widgets::pinned(&context, "minimap", Align2::RIGHT_TOP, widgets::margin(&context), false, |ui| {
        let size = texture.size_vec2() * side(&context) / texture.size_vec2().max_elem();
        let area = ui.add(egui::Image::new((texture.id(), size)).corner_radius(12)).rect;
        let painter = ui.painter();
        painter.rect_stroke(area, 12, (3.0, theme::INK), egui::StrokeKind::Inside);
        let scale = area.width() / sight.world.terrain().size().x.to_num::<f32>();
        let place =
            |point: MapPoint| area.center() + vec2(point.x.to_num(), -point.z.to_num::<f32>()) * scale;

        for landmark in &board.landmarks {
            let (at, colour) = (place(landmark.position), theme::colour(landmark.colour.truncate()));
            let radius = (landmark.radius * scale).max(4.0);
            match landmark.kind {
                LandmarkKind::Fence => painter.circle_stroke(at, radius, (1.5, colour)),
                _ if landmark.colour.w < 0.6 => painter.circle_stroke(at, radius, (2.0, colour)),
                _ => painter.circle(at, radius + 1.0, colour, (1.5, theme::INK)),
            };
        }
        for (seat, drawn) in sight.bodies.iter() {
            let colour = sight
                .team_of(seat)
                .map_or(theme::seat_colour(&context, seat), |team| theme::colour(TEAMS[team].1));
            painter.circle(place(drawn.body.position), 4.0, colour, (1.5, theme::ink_on(colour)));
        }
        if let Some(ball) = sight.ball {
            painter.circle(
                place(antics_feel::to_map(ball.pose.position)),
                4.0,
                theme::LEAF,
                (1.5, egui::Color32::WHITE),
            );
        }
        if let Some((seat, drawn)) = sight.viewpoint.followed.zip(sight.followed_body()) {
            let (at, ahead) =
                (place(drawn.body.position), Vec2::angled(sight.viewpoint.view.pose.heading()).rot90());
            let arrow = vec![
                at + ahead * 9.0,
                at - ahead * 5.0 + ahead.rot90() * 6.0,
                at - ahead * 5.0 - ahead.rot90() * 6.0,
            ];
            painter.add(Shape::convex_polygon(
                arrow,
                theme::seat_colour(&context, seat),
                (1.5, egui::Color32::WHITE),
            ));
        }
    });
}
