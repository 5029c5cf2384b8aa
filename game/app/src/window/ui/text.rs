//! What people have typed, made fit to draw.

use bevy_egui::egui::{Color32, Context, FontId, Painter, Ui};
use unicode_segmentation::UnicodeSegmentation;

use super::{bidi, fonts};

/// For one line that is a name or has one in it. Its fonts are fetched, and its words put in order.
pub fn shown(context: &Context, text: &str) -> String {
    fonts::cover(context, text);
    if bidi::is_needed(text) { bidi::reorder(text, false) } else { text.into() }
}

/// Likewise, for a name that egui is to cut short. It would cut the start off one that runs from the right.
pub fn shown_cut(ui: &Ui, name: &str, font: &FontId) -> String {
    let fits = |text: &str| width_of(ui.painter(), text, font) < ui.available_width();
    if !bidi::is_needed(name) || fits(name) {
        return shown(ui.ctx(), name);
    }
    fonts::cover(ui.ctx(), name);
    let mut starts = name.grapheme_indices(true).rev().map(|(end, _)| format!("{}…", &name[..end]));
    bidi::reorder(&starts.find(|start| fits(start)).unwrap_or_default(), bidi::starts_at_the_right(name))
}

/// For a sentence of ours, which may have a name in it and take several lines.
pub fn shown_in(ui: &Ui, text: &str, font: &FontId) -> String {
    wrap(ui.painter(), text, font, [ui.available_width(); 2], false)
}

/// For someone's own sentence, which may start at the right. Its first line starts `indent` into `width`.
pub fn shown_wrapped(painter: &Painter, text: &str, font: &FontId, indent: f32, width: f32) -> String {
    wrap(painter, text, font, [width - indent, width], bidi::starts_at_the_right(text))
}

fn width_of(painter: &Painter, text: &str, font: &FontId) -> f32 {
    painter.layout_no_wrap(text.into(), font.clone(), Color32::WHITE).size().x
}

/// `widths` are of the first line and of the rest.
fn wrap(painter: &Painter, text: &str, font: &FontId, widths: [f32; 2], starts_at_the_right: bool) -> String {
    fonts::cover(painter.ctx(), text);
    if !bidi::is_needed(text) {
        return text.into();
    }
    // Lines are broken before they are turned, or the sentence would start on the last.
    let mut lines = vec![String::new()];
    for word in text.split(' ') {
        let room = widths[usize::from(lines.len() > 1)];
        let last = lines.last_mut().expect("there is a first");
        let longer = if last.is_empty() { word.into() } else { format!("{last} {word}") };
        if last.is_empty() || width_of(painter, &longer, font) < room {
            *last = longer;
        } else {
            lines.push(word.into());
        }
    }
    let turned =
        lines.iter().filter(|line| !line.is_empty()).map(|line| bidi::reorder(line, starts_at_the_right));
    turned.collect::<Vec<_>>().join("\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_name_from_the_right_keeps_its_start_and_wraps_from_its_start() {
        let (context, font) = (Context::default(), FontId::proportional(15.0));
        let name = "عبدالرحمن بن محمد الطويل";
        fonts::install(&context);
        let mut drawn = Default::default();
        // Fonts take effect on the next pass.
        for _ in 0..3 {
            let output = context.run_ui(Default::default(), |ui| {
                ui.set_max_width(width_of(ui.painter(), name, &font) * 0.7);
                drawn = (shown_cut(ui, name, &font), shown_in(ui, &format!("{name} wins!"), &font));
            });
            output.drop_without_applying_deltas();
        }
        let (cut, wrapped) = drawn;
        assert!(cut.starts_with('…') && cut.ends_with("عبدالرحمن"), "{cut}");
        assert!(
            wrapped.lines().next().unwrap().ends_with("عبدالرحمن") && wrapped.ends_with("wins!"),
            "{wrapped}"
        );
        assert!(wrapped.lines().count() > 1);
    }
}
