//! Names and chat. Any script is welcome; what could disturb the text around it is removed.

use unicode_segmentation::UnicodeSegmentation;

const MAX_NAME_CHARACTERS: usize = 24;
const MAX_CHAT_CHARACTERS: usize = 200;
/// The longest emoji sequences fit; a tower of combining marks does not.
const MAX_CHARACTER_BYTES: usize = 40;
const DEFAULT_NAME: &str = "Ant";

/// At most 24 characters, with nothing that could disturb the text around it. Never empty.
pub fn clean_name(typed: &str) -> String {
    clean_text(typed, MAX_NAME_CHARACTERS).unwrap_or_else(|| DEFAULT_NAME.into())
}

/// Likewise, but empty if nothing is left.
pub(crate) fn clean_own_name(typed: &str) -> String {
    clean_text(typed, MAX_NAME_CHARACTERS).unwrap_or_default()
}

pub(crate) fn clean_chat(typed: &str) -> Option<String> {
    clean_text(typed, MAX_CHAT_CHARACTERS)
}

/// `name`, with a number after it if it reads the same as one in `taken`.
pub fn tell_apart(name: &str, taken: &[String]) -> String {
    let visible = |name: &str| name.chars().filter(|&letter| !is_invisible(letter)).collect::<String>();
    let is_free = |candidate: &String| taken.iter().all(|other| visible(other) != visible(candidate));
    let numbered = (2..).map(|number| format!("{name} ({number})"));
    std::iter::once(name.to_owned()).chain(numbered).find(is_free).unwrap_or_default()
}

/// One line of at most `limit` characters. `None` if nothing visible is left.
pub fn clean_text(typed: &str, limit: usize) -> Option<String> {
    let plain: String = typed
        .chars()
        .take(limit * MAX_CHARACTER_BYTES)
        .map(|letter| if letter.is_whitespace() { ' ' } else { letter })
        .filter(|&letter| !letter.is_control() && !is_directional(letter))
        .collect();
    let characters = plain.graphemes(true).filter(|character| character.len() <= MAX_CHARACTER_BYTES);
    let is_blank = |character: &&str| character.chars().all(is_invisible);
    let mut kept: Vec<&str> = characters.skip_while(is_blank).take(limit).collect();
    while kept.pop_if(|last| is_blank(last)).is_some() {}
    (!kept.is_empty()).then(|| kept.concat())
}

fn is_directional(letter: char) -> bool {
    matches!(letter, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Spaces, joiners, fillers and selectors. Inside a name they stay, because emoji need them.
pub(crate) fn is_invisible(letter: char) -> bool {
    letter.is_whitespace()
        || is_directional(letter)
        || matches!(letter,
            '\u{ad}' | '\u{34f}' | '\u{115f}' | '\u{1160}' | '\u{17b4}' | '\u{17b5}' | '\u{180b}'..='\u{180f}'
            | '\u{200b}'..='\u{200d}' | '\u{2060}'..='\u{206f}' | '\u{2800}' | '\u{3164}'
            | '\u{fe00}'..='\u{fe0f}' | '\u{feff}' | '\u{ffa0}' | '\u{e0000}'..='\u{e01ef}')
}
