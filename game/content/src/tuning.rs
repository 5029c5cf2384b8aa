//! Tuning files. Numbers go from their digits straight to fixed point, never through a float.

use std::path::Path;

use antics_sim::{Fx, Tuning};
use toml::de::{DeTable, DeValue};

use crate::toml_text::with_table;
use crate::{ContentError, check_format, read_text};

const FORMAT: u32 = 1;

/// The values of `assets/tuning.toml`.
pub fn shipped_tuning() -> Tuning {
    overlay(Tuning::default(), include_str!("../../../assets/tuning.toml"))
        .expect("a test parses the shipped tuning")
}

/// A file needs only the values that differ from the shipped ones.
pub fn parse_tuning(text: &str) -> Result<Tuning, ContentError> {
    overlay(shipped_tuning(), text)
}

/// [`parse_tuning`] of a file. An error names it.
pub fn load_tuning(path: &Path) -> Result<Tuning, ContentError> {
    parse_tuning(&read_text(path)?).map_err(|error| error.in_file(path))
}

fn overlay(tuning: Tuning, text: &str) -> Result<Tuning, ContentError> {
    check_format(text, FORMAT)?;
    with_table(text, |text, table| overlay_table(tuning, text, table.get_ref()))
}

fn overlay_table(mut tuning: Tuning, text: &str, table: &DeTable) -> Result<Tuning, ContentError> {
    let mut fields = tuning.fields();
    for (section, entries) in table {
        let refuse = |reason: String| ContentError::at(text, section.span().start, reason);
        let entries = match (section.get_ref().as_ref(), entries.get_ref()) {
            ("format", _) => continue,
            (name, DeValue::Table(entries)) if fields.iter().any(|field| field.section == name) => entries,
            (name, _) => return Err(refuse(format!("`{name}` is not a section of the tuning"))),
        };
        for (key, value) in entries {
            let refuse = |reason: String| ContentError::at(text, key.span().start, reason);
            let (section, key) = (section.get_ref(), key.get_ref());
            let Some(field) = fields.iter_mut().find(|field| field.section == section && field.key == key)
            else {
                let known: Vec<_> =
                    fields.iter().filter(|field| field.section == section).map(|field| field.key).collect();
                return Err(refuse(format!("[{section}] has no `{key}`; it has {}", known.join(", "))));
            };
            *field.value = number(value.get_ref()).unwrap_or(Fx::MAX);
            if !field.is_in_range() {
                return Err(refuse(format!("`{key}` must be a number from {} to {}", field.min, field.max)));
            }
        }
    }
    Ok(tuning)
}

fn number(value: &DeValue) -> Option<Fx> {
    match value {
        DeValue::Integer(integer) if integer.radix() == 10 => integer.as_str().parse().ok(),
        DeValue::Float(decimal) => decimal.as_str().parse().ok(),
        _ => None,
    }
}
