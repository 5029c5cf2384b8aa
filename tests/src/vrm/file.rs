//! A binary glTF, which a test may edit before it becomes bytes.

use serde_json::{Value, json};

#[derive(Clone)]
pub struct File {
    pub json: Value,
    pub binary: Vec<u8>,
}

impl File {
    /// Adds to one of the top-level lists, and returns the index.
    pub fn push(&mut self, list: &str, item: Value) -> usize {
        if self.json[list].is_null() {
            self.json[list] = json!([]);
        }
        let list = self.json[list].as_array_mut().unwrap();
        list.push(item);
        list.len() - 1
    }

    pub fn view(&mut self, bytes: &[u8]) -> usize {
        let offset = self.binary.len();
        self.binary.extend(bytes);
        self.binary.resize(self.binary.len().next_multiple_of(4), 0);
        self.push("bufferViews", json!({"buffer": 0, "byteOffset": offset, "byteLength": bytes.len()}))
    }

    pub fn floats<const N: usize>(&mut self, rows: &[[f32; N]]) -> usize {
        let view = self.view(&float_bytes(rows));
        let mut accessor = float_accessor(rows);
        accessor["bufferView"] = view.into();
        self.push("accessors", accessor)
    }

    /// Only the rows that are not all 0 are stored.
    pub fn sparse_floats<const N: usize>(&mut self, rows: &[[f32; N]]) -> usize {
        let (places, values): (Vec<u32>, Vec<_>) =
            (0..).zip(rows.iter().copied()).filter(|(_, row)| *row != [0.0; N]).unzip();
        let mut accessor = float_accessor(rows);
        if !places.is_empty() {
            let indices = self.view(&places.iter().flat_map(|place| place.to_le_bytes()).collect::<Vec<_>>());
            accessor["sparse"] = json!({
                "count": places.len(),
                "indices": {"bufferView": indices, "componentType": 5125},
                "values": {"bufferView": self.view(&float_bytes(&values))},
            });
        }
        self.push("accessors", accessor)
    }

    /// In 16 bits if they fit.
    pub fn integers<const N: usize>(&mut self, rows: &[[u32; N]]) -> usize {
        let is_short = rows.as_flattened().iter().all(|&value| value < u32::from(u16::MAX));
        let (width, component) = if is_short { (2, 5123) } else { (4, 5125) };
        let bytes: Vec<_> = rows
            .as_flattened()
            .iter()
            .flat_map(|value| value.to_le_bytes().into_iter().take(width))
            .collect();
        let view = self.view(&bytes);
        self.push(
            "accessors",
            json!({"bufferView": view, "componentType": component, "type": shape(N), "count": rows.len()}),
        )
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let mut json = self.json.clone();
        if json["buffers"].is_null() {
            json["buffers"] = json!([{"byteLength": self.binary.len()}]);
        }
        let mut text = serde_json::to_vec(&json).unwrap();
        text.resize(text.len().next_multiple_of(4), b' ');
        let word = |number: usize| (number as u32).to_le_bytes();
        let length = word(28 + text.len() + self.binary.len());
        [
            b"glTF",
            &word(2)[..],
            &length,
            &word(text.len()),
            b"JSON",
            &text,
            &word(self.binary.len()),
            b"BIN\0",
            &self.binary,
        ]
        .concat()
    }
}

fn shape(width: usize) -> String {
    match width {
        1 => "SCALAR".into(),
        16 => "MAT4".into(),
        _ => format!("VEC{width}"),
    }
}

fn float_bytes<const N: usize>(rows: &[[f32; N]]) -> Vec<u8> {
    rows.as_flattened().iter().flat_map(|value| value.to_le_bytes()).collect()
}

fn float_accessor<const N: usize>(rows: &[[f32; N]]) -> Value {
    let mut accessor = json!({"componentType": 5126, "type": shape(N), "count": rows.len()});
    // glTF asks for the bounds of positions.
    if N == 3 {
        let bound =
            |pick: fn(f32, f32) -> f32| [0, 1, 2].map(|axis| rows.iter().map(|row| row[axis]).reduce(pick));
        accessor["min"] = json!(bound(f32::min));
        accessor["max"] = json!(bound(f32::max));
    }
    accessor
}
