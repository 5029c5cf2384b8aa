//! What has just hit the player, and from where.

use antics_sim::{Cue, Form};
use bevy_egui::egui::{Color32, Mesh, Painter, Rect, RichText, Stroke, Vec2, vec2};

use super::each::Hud;
use super::projection::bearing;
use crate::window::ui::{text, theme, widgets};

const SHOWN_S: f32 = 1.8;
const FLASH_S: f32 = 0.35;
const RED: Color32 = Color32::from_rgb(0xff, 0x3c, 0x28);

pub struct Blow {
    by: usize,
    form: Form,
    age_s: f32,
}

pub fn show(hud: &Hud, latest: &mut Option<Blow>) {
    let Some(((_, state), seat)) = hud.party().zip(hud.viewpoint.followed) else { return };
    latest.take_if(|blow| blow.age_s > SHOWN_S || hud.is_cut || !state.round.is_live());
    if hud.heard.iter().any(|heard| heard.seat == seat && heard.cue == Cue::Shoved) {
        *latest =
            state.players[seat].last_hit.map(|hit| Blow { by: hit.by.into(), form: hit.form, age_s: 0.0 });
    }
    let Some(blow) = latest.as_mut().filter(|_| state.round.is_live()) else { return };
    let (painter, screen) = (hud.pane.painter(), hud.pane.whole);
    if hud.settings.flashes && blow.age_s < FLASH_S {
        redden_the_edges(&painter, screen, RED.gamma_multiply(0.4 * (1.0 - blow.age_s / FLASH_S)));
    }
    if let Some((attacker, victim)) = hud.bodies.get(blow.by).zip(hud.followed_body()) {
        let toward = bearing(&hud.viewpoint.view, attacker.pose.position - victim.pose.position).angle();
        let radius = screen.size().min_elem() * 0.2;
        let arc: Vec<_> = (-5..=5)
            .map(|step| {
                screen.center() + vec2(0.0, radius * 0.5) + Vec2::angled(toward + step as f32 * 0.07) * radius
            })
            .collect();
        let opacity = (2.0 * (1.0 - blow.age_s / SHOWN_S)).clamp(0.0, 1.0);
        painter.line(arc.clone(), Stroke::new(12.0, Color32::WHITE.gamma_multiply(opacity)));
        painter.line(arc, Stroke::new(8.0, RED.gamma_multiply(opacity)));
    }
    let verb = match blow.form {
        Form::Ant => "Shoved",
        Form::Car => "Rammed",
        Form::Tank => "Shelled",
        Form::Plane => "Blown over",
    };
    hud.pane.pin_chip("hit", super::prompt::edge(hud), Vec2::ZERO, |ui| {
        ui.horizontal(|ui| {
            widgets::note("Hit by", ui.label(RichText::new(format!("{verb} by")).color(theme::BERRY)));
            widgets::badge(ui, blow.by);
            ui.label(text::shown(ui.ctx(), &hud.names[blow.by]));
        });
    });
    blow.age_s += hud.seconds;
}

fn redden_the_edges(painter: &Painter, screen: Rect, colour: Color32) {
    let corners = |area: Rect| [area.left_top(), area.right_top(), area.right_bottom(), area.left_bottom()];
    let mut mesh = Mesh::default();
    for (outer, inner) in
        corners(screen).into_iter().zip(corners(screen.shrink(screen.size().min_elem() * 0.14)))
    {
        mesh.colored_vertex(outer, colour);
        mesh.colored_vertex(inner, Color32::TRANSPARENT);
    }
    (0..8).for_each(|first| mesh.add_triangle(first, (first + 1) % 8, (first + 2) % 8));
    painter.add(mesh);
}
