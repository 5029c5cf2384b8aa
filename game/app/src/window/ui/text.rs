//! What people have typed, made fit to draw.

use bevy_egui::egui::{Color32, Context, FontId, Painter};

use super::{bidi, fonts};

/// For one line that is a name or has one in it. Its fonts are fetched, and its words put in order.
pub fn shown(context: &Context, text: &str) -> String {
    fonts::cover(context, text);
    if bidi::is_needed(text) { bidi::reorder(text, false) } else { text.into() }
}

/// For someone's own sentence, which may start at the right. Its first line starts `indent` into `width`.
pub fn shown_wrapped(painter: &Painter, text: &str, font: &FontId, indent: f32, width: f32) -> String {
    fonts::cover(painter.ctx(), text);
    if !bidi::is_needed(text) {
        return text.into();
    }
    // Lines are broken before they are turned, or the sentence would start on the last.
    let mut lines = vec![String::new()];
    for word in text.split(' ') {
        let room = width - if lines.len() == 1 { indent } else { 0.0 };
        let last = lines.last_mut().expect("there is a first");
        let longer = if last.is_empty() { word.into() } else { format!("{last} {word}") };
        if last.is_empty()
            || painter.layout_no_wrap(longer.clone(), font.clone(), Color32::WHITE).size().x < room
        {
            *last = longer;
        } else {
            lines.push(word.into());
        }
    }
    let turned = lines
        .iter()
        .filter(|line| !line.is_empty())
        .map(|line| bidi::reorder(line, bidi::starts_at_the_right(text)));
    turned.collect::<Vec<_>>().join("\n")
}
