//! Text that runs from right to left.
//!
//! egui joins and turns each stretch of Arabic or Hebrew letters, and lays those stretches out from the left.
//! So the stretches are put in their order on the screen here, each still in its order of reading.

use unicode_bidi::{Level, ParagraphBidiInfo};
use unicode_segmentation::UnicodeSegmentation;

#[derive(Clone, Copy, PartialEq)]
enum Script {
    Hebrew,
    Arabic,
}

/// Of the letters that egui turns.
fn script_of(text: &str) -> Option<Script> {
    match text.chars().next()? {
        '\u{590}'..='\u{5ff}' | '\u{fb1d}'..='\u{fb4f}' => Some(Script::Hebrew),
        '\u{600}'..='\u{6ff}' | '\u{750}'..='\u{77f}' | '\u{8a0}'..='\u{8ff}' => Some(Script::Arabic),
        '\u{fb50}'..='\u{fdff}' | '\u{fe70}'..='\u{fefc}' => Some(Script::Arabic),
        _ => None,
    }
}

pub fn is_needed(text: &str) -> bool {
    text.char_indices().any(|(place, _)| script_of(&text[place..]).is_some())
}

pub fn starts_at_the_right(text: &str) -> bool {
    unicode_bidi::get_base_direction(text) == unicode_bidi::Direction::Rtl
}

/// One line.
pub fn reorder(text: &str, starts_at_the_right: bool) -> String {
    let level = if starts_at_the_right { Level::rtl() } else { Level::ltr() };
    let (levels, runs) = ParagraphBidiInfo::new(text, Some(level)).visual_runs(0..text.len());
    let mut from_the_left = Vec::new();
    for run in runs {
        let letters = text[run.clone()].graphemes(true);
        match levels[run.start].is_rtl() {
            true => from_the_left.extend(letters.rev().map(mirrored)),
            false => from_the_left.extend(letters),
        }
    }
    for stretch in from_the_left.chunk_by_mut(|one, next| script_of(one) == script_of(next)) {
        if script_of(stretch[0]).is_some() {
            stretch.reverse();
        }
    }
    from_the_left.concat()
}

fn mirrored(letter: &str) -> &str {
    let pairs = [["(", ")"], ["[", "]"], ["{", "}"], ["<", ">"], ["«", "»"]];
    let pair = pairs.into_iter().find(|pair| pair.contains(&letter));
    pair.map_or(letter, |[open, close]| if letter == open { close } else { open })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_run_from_the_right_and_numbers_and_latin_within_them_do_not() {
        let words = |text, starts_at_the_right| -> Vec<String> {
            reorder(text, starts_at_the_right).split(' ').map(String::from).collect()
        };
        assert_eq!(words("محمد علي joined.", false), ["علي", "محمد", "joined."]);
        assert_eq!(words("שלום Bo Li 12 (טוב)", true), ["(טוב)", "Bo", "Li", "12", "שלום"]);
        // egui turns Arabic digits too.
        assert_eq!(words("عندي ١٢", true), ["٢١", "عندي"]);
    }
}
