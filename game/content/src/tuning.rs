//! Tuning files. Numbers go from their digits straight to fixed point, never through a float.

use std::path::Path;

use antics_sim::{Fx, Tuning, TuningField, party};
use toml::de::{DeTable, DeValue};

use crate::toml_text::with_table;
use crate::{ContentError, check_format, read_text};

/// Format 2 adds the keys of rules 2.
const FORMAT: u32 = 2;

/// The numbers of every set of rules.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct FullTuning {
    /// All of rules 1, and how bodies move under any rules.
    pub base: Tuning,
    /// What rules 2 add, or have other values for.
    pub party: party::Tuning,
}

impl FullTuning {
    /// The values of `assets/tuning.toml` and `assets/party.toml`.
    pub fn shipped() -> Self {
        let mut party = party::Tuning::default();
        overlay(party.fields(), include_str!("../../../assets/party.toml")).expect("a test parses it");
        Self { base: shipped_tuning(), party }
    }

    /// A file of any format. It needs only the values that differ, and each counts under every set of rules.
    pub fn parse(text: &str) -> Result<Self, ContentError> {
        let is_format_1 = check_format(text, 1).is_ok();
        if !is_format_1 {
            check_format(text, FORMAT)?;
        }
        let mut tuning = Self::shipped();
        overlay(tuning.base.fields().into_iter().chain(tuning.party.fields()).collect(), text)?;
        if is_format_1 {
            // Such a file is often a copy of the shipped one, and what it leaves as it was means no change.
            let mut implied = Self::implied_by(&tuning.base);
            let base_fields = tuning.base.fields();
            for (field, implied) in tuning.party.fields().into_iter().zip(implied.fields()) {
                if base_fields.iter().any(|base| is_namesake(base, &field)) {
                    *field.value = *implied.value;
                }
            }
        }
        Ok(tuning)
    }

    /// The shipped numbers of rules 2, with each change to a namesake in `base`.
    fn implied_by(base: &Tuning) -> party::Tuning {
        let (mut base, mut shipped) = (base.clone(), Self::shipped());
        let mut implied = shipped.party.fields();
        for (field, original) in base.fields().into_iter().zip(shipped.base.fields()) {
            let namesake = implied.iter_mut().find(|other| is_namesake(other, &field));
            if let (true, Some(namesake)) = (field.value != original.value, namesake) {
                *namesake.value = *field.value;
            }
        }
        shipped.party
    }

    /// Whether it holds anything that its rules 1 part does not already tell.
    #[doc(hidden)]
    pub fn has_keys_of_rules_2(&self) -> bool {
        Self::implied_by(&self.base) != self.party
    }

    /// [`FullTuning::parse`] of a file. An error names it.
    pub fn load(path: &Path) -> Result<Self, ContentError> {
        Self::parse(&read_text(path)?).map_err(|error| error.in_file(path))
    }
}

/// The values of `assets/tuning.toml`.
pub fn shipped_tuning() -> Tuning {
    let mut tuning = Tuning::default();
    overlay(tuning.fields(), include_str!("../../../assets/tuning.toml")).expect("a test parses it");
    tuning
}

/// A file of format 1, for rules 1. It needs only the values that differ from the shipped ones.
pub fn parse_tuning(text: &str) -> Result<Tuning, ContentError> {
    check_format(text, 1)?;
    let mut tuning = shipped_tuning();
    overlay(tuning.fields(), text)?;
    Ok(tuning)
}

/// [`parse_tuning`] of a file. An error names it.
pub fn load_tuning(path: &Path) -> Result<Tuning, ContentError> {
    parse_tuning(&read_text(path)?).map_err(|error| error.in_file(path))
}

fn is_namesake(one: &TuningField, other: &TuningField) -> bool {
    (one.section, one.key) == (other.section, other.key)
}

fn overlay(mut fields: Vec<TuningField>, text: &str) -> Result<(), ContentError> {
    with_table(text, |text, table| overlay_table(&mut fields, text, table.get_ref()))
}

fn overlay_table(fields: &mut [TuningField], text: &str, table: &DeTable) -> Result<(), ContentError> {
    for (section, entries) in table {
        let refuse = |reason: String| ContentError::at(text, section.span().start, reason);
        let entries = match (section.get_ref().as_ref(), entries.get_ref()) {
            ("format", _) => continue,
            (name, DeValue::Table(entries)) if fields.iter().any(|field| field.section == name) => entries,
            (name, _) => return Err(refuse(format!("`{name}` is not a section of the tuning"))),
        };
        for (key, value) in entries {
            set(fields, section.get_ref(), key.get_ref(), value.get_ref())
                .map_err(|reason| ContentError::at(text, key.span().start, reason))?;
        }
    }
    Ok(())
}

/// Sets every field of this name. Each set of rules may have one.
fn set(fields: &mut [TuningField], section: &str, key: &str, value: &DeValue) -> Result<(), String> {
    let mut known = Vec::new();
    for field in fields.iter_mut().filter(|field| field.section == section) {
        if !known.contains(&field.key) {
            known.push(field.key);
        }
        if field.key == key {
            *field.value = number(value).unwrap_or(Fx::MAX);
            if !field.is_in_range() {
                return Err(format!("`{key}` must be a number from {} to {}", field.min, field.max));
            }
        }
    }
    if known.contains(&key) {
        Ok(())
    } else {
        Err(format!("[{section}] has no `{key}`; it has {}", known.join(", ")))
    }
}

fn number(value: &DeValue) -> Option<Fx> {
    match value {
        DeValue::Integer(integer) if integer.radix() == 10 => integer.as_str().parse().ok(),
        DeValue::Float(decimal) => decimal.as_str().parse().ok(),
        _ => None,
    }
}
