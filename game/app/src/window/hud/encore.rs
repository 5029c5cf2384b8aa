//! The frame round the winning moment, which says that it is no longer live.

use bevy::prelude::Res;
use bevy_egui::egui::{Align2, FontId, LayerId, vec2};

use crate::window::player::Sights;
use crate::window::ui::pane::Pane;
use crate::window::ui::{Egui, text, theme};

pub fn show(context: Res<Egui>, sight: Sights) {
    let Some(encore) = sight.encore else { return };
    let (painter, screen) = (context.layer_painter(LayerId::background()), context.viewport_rect());
    let (pane, hero) =
        (Pane::of_window(&context), text::shown(&context, &sight.names[encore.highlight.hero]));
    let height = (screen.height() * 0.09).max(36.0);
    let bars = [screen.with_max_y(pane.safe.top() + height), screen.with_min_y(pane.safe.bottom() - height)];
    // On an upright phone, the middle would be under the corner's buttons.
    let (align, size) = match pane.is_narrow() {
        true => (Align2::LEFT_CENTER, 17.0),
        false => (Align2::CENTER_CENTER, (height * 0.42).floor()),
    };
    for (bar, words) in bars.into_iter().zip(["The winning moment", &hero]) {
        painter.rect_filled(bar, 0, theme::INK);
        let at = align.pos_in_rect(&bar.intersect(pane.safe).shrink(12.0));
        painter.text(at, align, words, FontId::proportional(size), theme::HONEY);
        pane.claim("encore", bar);
    }
    let start = bars[1].left_top();
    painter.line_segment([start, start + vec2(screen.width() * encore.progress, 0.0)], (3.0, theme::HONEY));
}
