//! Reading a file's JSON leniently: what is absent, −1 or of another type counts as not given.
//!
//! The typed glTF crates refuse a whole file for one such value, and most real files have some.

use serde_json::Value;

pub(crate) trait Lenient {
    fn index(&self) -> Option<usize>;
    fn number(&self, default: f32) -> f32;
    /// From a list, or from 0.x's `{x, y, z}`.
    fn numbers<const N: usize>(&self, default: [f32; N]) -> [f32; N];
    fn text(&self) -> &str;
    fn list(&self) -> &[Value];
    /// The item of this list that `index` names, or null.
    fn at(&self, index: &Value) -> &Value;
}

impl Lenient for Value {
    fn index(&self) -> Option<usize> {
        let whole = self.as_f64().filter(|number| *number >= 0.0 && number.fract() == 0.0)?;
        Some(whole as usize)
    }

    fn number(&self, default: f32) -> f32 {
        self.as_f64().map_or(default, |number| number.clamp(-1e9, 1e9) as f32)
    }

    fn numbers<const N: usize>(&self, default: [f32; N]) -> [f32; N] {
        std::array::from_fn(|place| match self {
            Self::Object(_) if place < 3 => self[["x", "y", "z"][place]].number(default[place]),
            _ => self[place].number(default[place]),
        })
    }

    fn text(&self) -> &str {
        self.as_str().unwrap_or_default()
    }

    fn list(&self) -> &[Value] {
        self.as_array().map_or(&[], Vec::as_slice)
    }

    fn at(&self, index: &Value) -> &Value {
        index.index().map_or(&Self::Null, |index| &self[index])
    }
}
