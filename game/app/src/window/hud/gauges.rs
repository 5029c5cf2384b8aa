//! A vehicle's speed and height.

use antics_feel::ground_height;
use antics_sim::Form;
use bevy::prelude::Res;
use bevy_egui::egui::{Align2, RichText, Vec2, vec2};

use crate::window::player::Sight;
use crate::window::ui::{Egui, widgets};

pub fn show(context: Res<Egui>, sight: Sight) {
    let Some(drawn) = sight.own_body().filter(|drawn| drawn.body.form != Form::Ant) else { return };
    let position = drawn.pose.position;
    let speed = format!("{:.0} km/h", drawn.body.speed.abs().to_num::<f32>() * 3.6);
    let height = match drawn.body.airborne {
        true => format!("{:.0} m up", position.y - ground_height(sight.world.terrain(), position)),
        false => format!("{:.0} m high", position.y),
    };
    let is_compact = widgets::is_compact(&context);
    let (align, inset) = if is_compact {
        (Align2::CENTER_TOP, vec2(0.0, 68.0))
    } else {
        (Align2::RIGHT_BOTTOM, Vec2::splat(12.0))
    };
    widgets::pinned_chip(&context, "gauges", align, inset, false, |ui| {
        ui.set_width(if is_compact { 72.0 } else { 120.0 });
        ui.vertical_centered(|ui| {
            ui.label(RichText::new(speed).size(if is_compact { 14.0 } else { 22.0 }));
            widgets::caption(ui, &height);
        });
    });
}
