//! A round's goal, in one line and one picture, during its countdown.

use antics_sim::party::{Phase, State};
use bevy_egui::egui::{Align2, RichText, vec2};

use super::each::Hud;
use crate::window::modes::{self, TEAMS};
use crate::window::ui::{pictures, theme, widgets};

pub fn show(hud: &Hud) {
    let Some((_, state)) = hud.party().filter(|(_, state)| state.round.phase == Phase::Countdown) else {
        return;
    };
    let ((name, goal), is_compact) = (modes::introduction(state.mode()), hud.pane.is_compact());
    let (picture_width, scale) =
        if is_compact { (if hud.pane.is_narrow() { 84.0 } else { 112.0 }, 0.7) } else { (210.0, 1.0) };
    let inset = vec2(0.0, if is_compact { 0.0 } else { hud.pane.safe.height() * 0.05 });
    hud.pane.pin("introduction", Align2::CENTER_TOP, inset, |ui| {
        theme::card().inner_margin(12).show(ui, |ui| {
            ui.style_mut().wrap_mode = Some(bevy_egui::egui::TextWrapMode::Wrap);
            ui.set_width((hud.pane.inner().width() - 30.0).min(580.0 * scale));
            ui.horizontal_top(|ui| {
                pictures::goal_of(ui, state.mode(), picture_width);
                ui.add_space(6.0);
                ui.vertical(|ui| {
                    widgets::caption(ui, &occasion(state, &hud.level.name));
                    widgets::note(
                        "Introduction",
                        ui.label(RichText::new(name).size(36.0 * scale).color(theme::HONEY)),
                    );
                    ui.label(RichText::new(goal).size(19.0 * scale));
                    if let Some(team) = hud.viewpoint.own_seat.and_then(|seat| hud.team_of(seat)) {
                        let (name, colour) = TEAMS[team];
                        ui.label(RichText::new(format!("You play for {name}.")).color(theme::colour(colour)));
                    }
                });
            });
        });
    });
}

fn occasion(state: &State, map: &str) -> String {
    match state.cup {
        Some(cup) if state.round.number >= cup.rounds => format!("The decider, on {map}"),
        Some(cup) => format!("Round {} of {}, on {map}", state.round.number + 1, cup.rounds),
        None => map.into(),
    }
}
