//! What is drawn on the ground, through any hill: the click cursor and the tank's hud.

use antics_feel::{Marker, ground_height, to_view};
use antics_sim::{Form, Goal, Vec2 as MapPoint, shell_target};
use bevy::math::{Quat, Vec3};
use bevy_egui::egui::{Color32, Painter, Pos2, Shape, Stroke};

use super::each::Hud;
use super::projection::project;
use crate::window::ui::theme;

struct Canvas<'a> {
    painter: Painter,
    hud: &'a Hud<'a>,
}

pub fn show(hud: &Hud) {
    let canvas = Canvas { painter: hud.pane.painter(), hud };
    let Some(me) = hud.own_body().filter(|_| hud.is_under_way()) else { return };
    if let Goal::Point(goal) = me.body.goal {
        canvas.ring(goal, 0.6, Stroke::new(2.0, theme::CREAM));
    }
    if me.body.form == Form::Tank {
        let colour =
            if me.body.cooldown_ticks == 0 { theme::BERRY } else { theme::CREAM.gamma_multiply(0.45) };
        let classic = hud.world.tuning().tank.blast_radius_m;
        let blast = hud.party().map_or(classic, |(arena, _)| arena.tuning().tank.blast_radius_m);
        for radius in [0.5, blast.to_num()] {
            canvas.ring(shell_target(&hud.world, &me.body), radius, Stroke::new(2.5, colour));
        }
    }
    if let Some((ground, rival)) = hud.pointer.and_then(|pointer| pointer.target) {
        let marker = Marker::at(
            hud.world.terrain(),
            ground,
            &hud.viewpoint.view,
            hud.pane.input(|input| input.time) as f32,
        );
        canvas.cross(marker, if rival.is_some() { theme::BERRY } else { Color32::WHITE });
    }
}

impl Canvas<'_> {
    fn project(&self, point: Vec3) -> Option<Pos2> {
        project(self.hud, point)
    }

    fn ring(&self, centre: MapPoint, radius: f32, stroke: Stroke) {
        let terrain = self.hud.world.terrain();
        let around = (0..28).map(|step| {
            to_view(centre, Default::default())
                + Quat::from_rotation_y(step as f32 / 28.0 * std::f32::consts::TAU) * Vec3::X * radius
        });
        if let Some(points) =
            around.map(|point| self.project(point.with_y(ground_height(terrain, point)))).collect()
        {
            self.painter.add(Shape::closed_line(points, stroke));
        }
    }

    fn cross(&self, Marker { pose, scale }: Marker, colour: Color32) {
        for quarter in 0..4 {
            let turn = pose.rotation * Quat::from_rotation_y(quarter as f32 * std::f32::consts::FRAC_PI_2);
            let arm = [(0.0, 0.0), (0.2, -0.2), (1.0, -0.2), (1.0, 0.2), (0.2, 0.2)]
                .map(|(along, across)| turn * Vec3::new(along, 0.0, across));
            if let Some(points) =
                arm.into_iter().map(|corner| self.project(pose.position + corner * scale)).collect()
            {
                self.painter.add(Shape::convex_polygon(
                    points,
                    colour.gamma_multiply(0.6),
                    (1.0, theme::INK.gamma_multiply(0.5)),
                ));
            }
        }
    }
}
