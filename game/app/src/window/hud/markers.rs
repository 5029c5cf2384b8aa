//! What is drawn over the world, through any hill: name tags, the way to go, the click
//! cursor and the tank's sight.

use antics_feel::{Marker, ground_height, to_view};
use antics_sim::party::Phase;
use antics_sim::{Form, Goal, Vec2 as MapPoint, shell_target};
use bevy::math::{Quat, Vec3};
use bevy::prelude::{Camera, Real, Res, Single, Time};
use bevy_egui::egui::{self, Align2, Color32, Painter, Pos2, Shape, Stroke, Vec2, pos2, vec2};

use crate::window::input::Pointer;
use crate::window::modes::{Board, Signpost, TEAMS};
use crate::window::player::Sight;
use crate::window::ui::{Egui, theme, widgets};

const TAG_RANGE_M: f32 = 70.0;

struct Canvas<'a, 'w, 's> {
    painter: Painter,
    sight: &'a Sight<'w, 's>,
    size: Vec2,
}

pub fn show(
    context: Res<Egui>,
    sight: Sight,
    board: Res<Board>,
    player: Single<(&Pointer, &Camera)>,
    time: Res<Time<Real>>,
) {
    let (pointer, camera) = *player;
    let Some(size) = camera.logical_viewport_size() else { return };
    let canvas = Canvas {
        painter: context.layer_painter(egui::LayerId::background()),
        sight: &sight,
        size: vec2(size.x, size.y),
    };
    let mut arrows = Vec::new();
    for signpost in &board.signposts {
        arrows.extend(canvas.point_to(signpost, &arrows));
    }
    if sight.party().is_none_or(|(_, state)| state.round.phase != Phase::Countdown) {
        canvas.name_tags(&arrows);
    }
    let Some(me) = sight.own_body() else { return };
    if let Goal::Point(goal) = me.body.goal {
        canvas.ring(goal, 0.6, Stroke::new(2.0, theme::CREAM));
    }
    if me.body.form == Form::Tank {
        let colour =
            if me.body.cooldown_ticks == 0 { theme::BERRY } else { theme::CREAM.gamma_multiply(0.45) };
        let classic = sight.world.tuning().tank.blast_radius_m;
        let blast = sight.party().map_or(classic, |(arena, _)| arena.tuning().tank.blast_radius_m);
        for radius in [0.5, blast.to_num()] {
            canvas.ring(shell_target(&sight.world, &me.body), radius, Stroke::new(2.5, colour));
        }
    }
    if let Some((ground, rival)) = pointer.target {
        let marker =
            Marker::at(sight.world.terrain(), ground, &sight.viewpoint.view, time.elapsed_secs_wrapped());
        canvas.cross(marker, if rival.is_some() { theme::BERRY } else { Color32::WHITE });
    }
}

impl Canvas<'_, '_, '_> {
    fn project(&self, point: Vec3) -> Option<Pos2> {
        self.sight
            .viewpoint
            .view
            .project(point, bevy::math::vec2(self.size.x, self.size.y))
            .map(|point| pos2(point.x, point.y))
    }

    /// Nearest first. One that would cover another shows only its badge, and none covers an arrow.
    fn name_tags(&self, arrows: &[egui::Rect]) {
        let eye = self.sight.viewpoint.view.pose.position;
        let mut others: Vec<_> = self
            .sight
            .bodies
            .iter()
            .filter(|(seat, _)| Some(*seat) != self.sight.viewpoint.followed || self.sight.podium().is_some())
            .collect();
        others.sort_by_key(|(_, drawn)| (drawn.pose.position.distance(eye) * 100.0) as u32);
        let mut taken = arrows.to_vec();
        for (seat, drawn) in others {
            // On the podium, ants rear up.
            let height =
                if drawn.body.form == Form::Ant && self.sight.podium().is_none() { 1.8 } else { 3.0 };
            let Some(at) = self.project(drawn.pose.position + Vec3::Y * height) else { continue };
            let badge = egui::Rect::from_center_size(at - vec2(0.0, 7.0), Vec2::splat(14.0));
            if !arrows.iter().any(|arrow| arrow.intersects(badge)) {
                widgets::paint_badge(&self.painter, badge.center(), 7.0, seat);
            }
            let name = &self.sight.names[seat];
            let area = egui::Rect::from_center_size(
                at - vec2(0.0, 24.0),
                vec2(name.chars().count() as f32 * 8.5, 15.0),
            );
            if drawn.pose.position.distance(eye) < TAG_RANGE_M
                && !taken.iter().any(|other| other.intersects(area))
            {
                taken.push(widgets::outlined(
                    &self.painter,
                    area.center(),
                    Align2::CENTER_CENTER,
                    name,
                    13.5,
                    self.sight.team_of(seat).map_or(theme::CREAM, |team| theme::colour(TEAMS[team].1)),
                ));
            }
        }
    }

    /// Returns the room that it takes. One that would cover an earlier one is left out.
    fn point_to(&self, signpost: &Signpost, earlier: &[egui::Rect]) -> Option<egui::Rect> {
        let (world, view) = (&self.sight.world, &self.sight.viewpoint.view);
        let (site, prefix, colour) = (signpost.position, &signpost.label, theme::colour(signpost.colour));
        let target = to_view(site, world.terrain().height(site));
        let distance = self
            .sight
            .followed_body()
            .map_or(view.pose.position, |drawn| drawn.pose.position)
            .distance(target);
        if distance < signpost.hidden_within_m {
            return None;
        }
        let (centre, reach) = ((self.size / 2.0).to_pos2(), self.size * vec2(0.36, 0.3));
        let (at, direction) =
            match self.project(target + Vec3::Y * 6.0).filter(|at| ((*at - centre) / reach).length() < 1.1) {
                Some(at) => (at, Vec2::DOWN),
                None => {
                    let ahead = (view.pose.rotation * Vec3::NEG_Z).with_y(0.0).normalize_or_zero();
                    let offset = target - view.pose.position;
                    let direction = vec2(offset.dot(ahead.cross(Vec3::Y)), -offset.dot(ahead)).normalized();
                    (centre + direction * reach, direction)
                }
            };
        let text = format!("{prefix}{distance:.0} m");
        let room = egui::Rect::from_center_size(at, vec2(text.chars().count() as f32 * 9.5, 64.0));
        if earlier.iter().any(|other| other.intersects(room)) {
            return None;
        }
        let arrow = vec![
            at + direction * 13.0,
            at - direction * 7.0 + direction.rot90() * 11.0,
            at - direction * 7.0 - direction.rot90() * 11.0,
        ];
        self.painter.add(Shape::convex_polygon(arrow, colour, (2.0, theme::INK)));
        let beside = if direction.y > -0.3 { -24.0 } else { 24.0 };
        let label = widgets::outlined(
            &self.painter,
            at + vec2(0.0, beside),
            Align2::CENTER_CENTER,
            &text,
            17.0,
            theme::CREAM,
        );
        Some(label.union(egui::Rect::from_center_size(at, Vec2::splat(16.0))))
    }

    fn ring(&self, centre: MapPoint, radius: f32, stroke: Stroke) {
        let terrain = self.sight.world.terrain();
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
