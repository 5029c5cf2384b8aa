//! How the player is: their wobble, and what they have picked up.

use antics_sim::TICKS_PER_SECOND;
use antics_sim::party::Player;
use bevy::prelude::Res;
use bevy_egui::egui::{Align2, Color32, ProgressBar, RichText, vec2};

use crate::window::player::Sight;
use crate::window::ui::{Egui, theme, widgets};

/// Less is not worth a gauge.
const LEAST_WOBBLE: f32 = 0.03;

pub fn show(context: Res<Egui>, sight: Sight) {
    let Some(((_, state), seat)) = sight.party().zip(sight.viewpoint.own_seat) else { return };
    let player = &state.players[seat];
    let (wobble, lines) = (player.wobble.to_num::<f32>(), lines(player));
    if wobble < LEAST_WOBBLE && lines.is_empty() || !state.round.is_live() {
        return;
    }
    // Under the minimap and the menu button.
    let below = if widgets::is_compact(&context) { 146.0 } else { 220.0 };
    let inset = widgets::margin(&context) + vec2(0.0, below);
    widgets::pinned_chip(&context, "condition", Align2::RIGHT_TOP, inset, false, |ui| {
        ui.set_width(150.0);
        if wobble >= LEAST_WOBBLE {
            widgets::caption(ui, "Wobble: you fly farther");
            let fill = theme::HONEY.lerp_to_gamma(Color32::from_rgb(0xff, 0x55, 0x44), wobble);
            ui.add(ProgressBar::new(wobble).fill(fill).desired_height(8.0));
        }
        for text in lines {
            ui.add(bevy_egui::egui::Label::new(RichText::new(text).size(13.5).color(theme::LEAF)).wrap());
        }
    });
}

fn lines(player: &Player) -> Vec<String> {
    let effects = [
        ("Sugar: faster", player.sugar_ticks),
        ("Helmet: takes a hit", player.helmet_ticks),
        ("Pepper: a huge hit", player.pepper_ticks),
        ("Sap: slows others", player.sap.map_or(0, |patch| patch.ticks_left)),
    ];
    let active = effects.into_iter().filter(|&(_, ticks)| ticks > 0);
    active.map(|(text, ticks)| format!("{text}, {} s", u32::from(ticks).div_ceil(TICKS_PER_SECOND))).collect()
}
