//! Says where two states differ, field by field.

use std::fmt;

use serde::Serialize;
use serde_json::Value;

/// One field on which two states disagree.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct FieldDifference {
    /// Such as `seats[2].body.position.x`.
    pub field: String,
    /// The seat that the field belongs to, if it is in a list called `seats`.
    pub seat: Option<usize>,
    /// In the one state and in the other.
    pub values: [String; 2],
}

impl fmt::Display for FieldDifference {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}: {} != {}", self.field, self.values[0], self.values[1])
    }
}

/// A tick on which two runs of one match disagree.
#[derive(Debug, PartialEq, Eq, Serialize)]
pub struct Divergence {
    /// Counted from the start of the match, or of the sync test.
    pub tick: u32,
    /// Empty where only a checksum is there to compare.
    pub fields: Vec<FieldDifference>,
}

impl fmt::Display for Divergence {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "tick {}", self.tick)?;
        self.fields.iter().try_for_each(|field| write!(formatter, "\n  {field}"))
    }
}

/// Walks two values through serde, so a new field is covered without a word here.
pub fn differences<T: Serialize>(one: &T, other: &T) -> Vec<FieldDifference> {
    let tree = |value| serde_json::to_value(value).unwrap_or_default();
    let mut found = Vec::new();
    compare("", None, &tree(one), &tree(other), &mut found);
    found
}

fn compare(path: &str, seat: Option<usize>, one: &Value, other: &Value, found: &mut Vec<FieldDifference>) {
    match (one, other) {
        _ if one == other => {}
        (Value::Array(ones), Value::Array(others)) if ones.len() == others.len() => {
            for (index, (one, other)) in ones.iter().zip(others).enumerate() {
                let seat = if path == "seats" || path.ends_with(".seats") { Some(index) } else { seat };
                compare(&format!("{path}[{index}]"), seat, one, other, found);
            }
        }
        (Value::Object(ones), Value::Object(others)) if ones.keys().eq(others.keys()) => {
            for ((key, one), other) in ones.iter().zip(others.values()) {
                compare(format!("{path}.{key}").trim_start_matches('.'), seat, one, other, found);
            }
        }
        _ => found.push(FieldDifference {
            field: path.into(),
            seat,
            values: [one, other].map(Value::to_string),
        }),
    }
}
