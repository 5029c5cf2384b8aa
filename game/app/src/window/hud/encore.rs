//! The frame round the winning moment, which says that it is no longer live.

use bevy::prelude::Res;
use bevy_egui::egui::{Align2, FontId, LayerId, vec2};

use crate::window::player::Sight;
use crate::window::ui::{Egui, clearing, theme};

pub fn show(context: Res<Egui>, sight: Sight) {
    let Some(encore) = sight.encore else { return };
    let (painter, screen) = (context.layer_painter(LayerId::background()), context.content_rect());
    let height = (screen.height() * 0.09).max(36.0);
    let bars = [screen.with_max_y(screen.top() + height), screen.with_min_y(screen.bottom() - height)];
    for (bar, text) in bars.into_iter().zip(["The winning moment", &sight.names[encore.highlight.hero]]) {
        painter.rect_filled(bar, 0, theme::INK);
        painter.text(
            bar.center(),
            Align2::CENTER_CENTER,
            text,
            FontId::proportional((height * 0.42).floor()),
            theme::HONEY,
        );
        clearing::claim(&context, bar);
    }
    let start = bars[1].left_top();
    painter.line_segment([start, start + vec2(screen.width() * encore.progress, 0.0)], (3.0, theme::HONEY));
}
