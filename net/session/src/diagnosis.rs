//! Says where two states differ, field by field.

use std::fmt;

use antics_sim::{Fx, State};
use serde::Serialize;
use serde_json::Value;

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct FieldDifference {
    /// Such as `seats[2].body.position.x`.
    pub field: String,
    /// The seat that the field belongs to, if any.
    pub seat: Option<usize>,
    pub values: [String; 2],
}

impl fmt::Display for FieldDifference {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}: {} != {}", self.field, self.values[0], self.values[1])
    }
}

/// Walks the states through serde, so a new field is covered without a word here.
pub fn differences(one: &State, other: &State) -> Vec<FieldDifference> {
    let tree = |state| serde_json::to_value(state).unwrap_or_default();
    let mut found = Vec::new();
    compare("", None, &tree(one), &tree(other), &mut found);
    found
}

fn compare(path: &str, seat: Option<usize>, one: &Value, other: &Value, found: &mut Vec<FieldDifference>) {
    match (one, other) {
        _ if one == other => {}
        (Value::Array(ones), Value::Array(others)) if ones.len() == others.len() => {
            for (index, (one, other)) in ones.iter().zip(others).enumerate() {
                let seat = if path == "seats" { Some(index) } else { seat };
                compare(&format!("{path}[{index}]"), seat, one, other, found);
            }
        }
        (Value::Object(ones), Value::Object(others))
            if ones.keys().eq(others.keys()) && fixed_point(one).is_none() =>
        {
            for ((key, one), other) in ones.iter().zip(others.values()) {
                compare(format!("{path}.{key}").trim_start_matches('.'), seat, one, other, found);
            }
        }
        _ => {
            let show = |value: &Value| {
                fixed_point(value).map_or_else(|| value.to_string(), |number| number.to_string())
            };
            found.push(FieldDifference { field: path.into(), seat, values: [show(one), show(other)] });
        }
    }
}

fn fixed_point(value: &Value) -> Option<Fx> {
    value.get("bits")?.as_i64().map(Fx::from_bits)
}
