//! A vehicle's speed and height.

use antics_feel::ground_height;
use antics_sim::Form;
use bevy_egui::egui::{Align2, RichText, Vec2};

use super::each::Hud;
use crate::window::ui::widgets;

pub fn show(hud: &Hud) {
    let Some(drawn) = hud.own_body().filter(|drawn| drawn.body.form != Form::Ant && hud.is_under_way())
    else {
        return;
    };
    let position = drawn.pose.position;
    let speed = format!("{:.0} km/h", drawn.body.speed.abs().to_num::<f32>() * 3.6);
    let height = match drawn.body.airborne {
        true => format!("{:.0} m up", position.y - ground_height(hud.world.terrain(), position)),
        false => format!("{:.0} m high", position.y),
    };
    if hud.pane.is_compact() {
        // Under the scores, since the middle is for aiming.
        return hud.pane.pin_chip("gauges", Align2::LEFT_TOP, Vec2::ZERO, |ui| {
            ui.set_width(if hud.pane.is_narrow() { 70.0 } else { 130.0 });
            widgets::caption(
                ui,
                &format!("{speed}{}{height}", if hud.pane.is_narrow() { "\n" } else { ", " }),
            );
        });
    }
    hud.pane.pin_chip("gauges", Align2::RIGHT_BOTTOM, Vec2::ZERO, |ui| {
        ui.set_width(120.0);
        ui.vertical_centered(|ui| {
            ui.label(RichText::new(speed).size(22.0));
            widgets::caption(ui, &height);
        });
    });
}
