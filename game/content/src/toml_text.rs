//! TOML as people type and paste it.

use serde::de::DeserializeOwned;
use toml::Spanned;
use toml::de::{DeTable, DeValue, Deserializer};

use crate::ContentError;

const NO_BREAK_SPACE: char = '\u{a0}';

/// The values of the keys in `choices` are words from a list, and may be in any case.
pub fn parse_toml<T: DeserializeOwned>(text: &str, choices: &[&str]) -> Result<T, ContentError> {
    with_table(text, |text, mut table| {
        lower_choices(table.get_mut(), choices);
        T::deserialize(Deserializer::from(table)).map_err(|error| ContentError::of_toml(text, &error))
    })
}

/// Refuses a file whose `format` key is there and is not `known`.
///
/// Call it first, so that a newer file is refused for its version and not for a new key.
pub fn check_format(text: &str, known: u32) -> Result<(), ContentError> {
    with_table(text, |text, table| {
        let Some(format) = table.get_ref().get("format") else { return Ok(()) };
        let number =
            format.get_ref().as_integer().map(|number| u32::from_str_radix(number.as_str(), number.radix()));
        let theirs = match number {
            Some(Ok(number)) if number == known => return Ok(()),
            Some(Ok(number)) if number > known => format!("is in format {number}, from a newer version"),
            _ => "names no format that there has been".into(),
        };
        let reason = format!("this version of Antics reads format {known}, and the file {theirs}");
        Err(ContentError::at(text, format.span().start, reason))
    })
}

/// Gives `read` the parsed text, and the text that its spans refer to.
pub(crate) fn with_table<T>(
    text: &str,
    read: impl FnOnce(&str, Spanned<DeTable>) -> Result<T, ContentError>,
) -> Result<T, ContentError> {
    match DeTable::parse(text) {
        Ok(table) => read(text, table),
        // Text copied from a web page has these, and nobody can see them to take them out.
        Err(_) if text.contains(NO_BREAK_SPACE) => with_table(&text.replace(NO_BREAK_SPACE, " "), read),
        Err(error) => Err(ContentError::of_toml(text, &error)),
    }
}

fn lower_choices(table: &mut DeTable, choices: &[&str]) {
    for (key, value) in table.iter_mut() {
        match value.get_mut() {
            DeValue::String(word) if choices.contains(&key.get_ref().as_ref()) => {
                *word = word.trim().to_lowercase().into();
            }
            DeValue::Table(inner) => lower_choices(inner, choices),
            DeValue::Array(entries) => {
                for entry in entries.iter_mut() {
                    if let DeValue::Table(inner) = entry.get_mut() {
                        lower_choices(inner, choices);
                    }
                }
            }
            _ => {}
        }
    }
}
