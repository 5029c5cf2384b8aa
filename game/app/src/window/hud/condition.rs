//! How the player is: their wobble, and what they have picked up.

use antics_sim::TICKS_PER_SECOND;
use antics_sim::party::Player;
use bevy_egui::egui::{Align2, Color32, ProgressBar, RichText, vec2};

use super::each::Hud;
use crate::window::ui::{theme, widgets};

/// Less is not worth a gauge.
const LEAST_WOBBLE: f32 = 0.03;

pub fn show(hud: &Hud) {
    let Some(((_, state), seat)) = hud.party().zip(hud.viewpoint.own_seat) else { return };
    let player = &state.players[seat];
    let (wobble, lines) = (player.wobble.to_num::<f32>(), lines(player, hud.pane.is_compact()));
    if wobble < LEAST_WOBBLE && lines.is_empty() || !state.round.is_live() {
        return;
    }
    let is_compact = hud.pane.is_compact();
    // Under the minimap, or beside it where there is no height to spare.
    let inset = vec2(if hud.pane.is_short() { super::minimap::side(&hud.pane) + 8.0 } else { 0.0 }, 0.0);
    hud.pane.pin_chip("condition", Align2::RIGHT_TOP, inset, |ui| {
        ui.set_width(if is_compact { 76.0 } else { 150.0 });
        if wobble >= LEAST_WOBBLE {
            widgets::caption(ui, if is_compact { "Wobble" } else { "Wobble: you fly farther" });
            let fill = theme::HONEY.lerp_to_gamma(Color32::from_rgb(0xff, 0x55, 0x44), wobble);
            ui.add(ProgressBar::new(wobble).fill(fill).desired_height(8.0));
        }
        for text in lines {
            ui.add(
                bevy_egui::egui::Label::new(
                    RichText::new(text).size(if is_compact { 12.0 } else { 13.5 }).color(theme::LEAF),
                )
                .wrap(),
            );
        }
    });
}

fn lines(player: &Player, is_brief: bool) -> Vec<String> {
    let effects = [
        ("Sugar", "faster", player.sugar_ticks),
        ("Helmet", "takes a hit", player.helmet_ticks),
        ("Pepper", "a huge hit", player.pepper_ticks),
        ("Sap", "slows others", player.sap.map_or(0, |patch| patch.ticks_left)),
    ];
    let active = effects.into_iter().filter(|&(.., ticks)| ticks > 0);
    let line = |(name, effect, ticks): (_, _, u16)| {
        let seconds = u32::from(ticks).div_ceil(TICKS_PER_SECOND);
        if is_brief { format!("{name} {seconds} s") } else { format!("{name}: {effect}, {seconds} s") }
    };
    active.map(line).collect()
}
