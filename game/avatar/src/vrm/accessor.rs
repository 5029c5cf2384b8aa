//! glTF's typed arrays. They are read in place, so a primitive costs only the vertices that it uses.

use serde_json::Value;

use super::glb::Glb;
use super::json::Lenient;
use crate::error::{Result, damaged};

#[derive(Clone, Copy)]
enum Component {
    I8,
    U8,
    I16,
    U16,
    U32,
    F32,
}

impl Component {
    fn of(holder: &Value) -> Result<Self> {
        match holder["componentType"].index() {
            Some(5120) => Ok(Self::I8),
            Some(5121) => Ok(Self::U8),
            Some(5122) => Ok(Self::I16),
            Some(5123) => Ok(Self::U16),
            Some(5125) => Ok(Self::U32),
            Some(5126) => Ok(Self::F32),
            _ => Err(damaged("an accessor is missing, or of no known type")),
        }
    }

    fn bytes(self) -> usize {
        match self {
            Self::I8 | Self::U8 => 1,
            Self::I16 | Self::U16 => 2,
            Self::U32 | Self::F32 => 4,
        }
    }

    /// What stands for 1 in a normalised accessor.
    fn unit(self) -> f32 {
        match self {
            Self::I8 => i8::MAX.into(),
            Self::U8 => u8::MAX.into(),
            Self::I16 => i16::MAX.into(),
            Self::U16 => u16::MAX.into(),
            Self::U32 | Self::F32 => 1.0,
        }
    }

    fn read(self, bytes: &[u8]) -> f32 {
        match self {
            Self::I8 => bytes[0].cast_signed().into(),
            Self::U8 => bytes[0].into(),
            Self::I16 => i16::from_le_bytes([bytes[0], bytes[1]]).into(),
            Self::U16 => u16::from_le_bytes([bytes[0], bytes[1]]).into(),
            Self::U32 => u32::from_le_bytes([bytes[0], bytes[1], bytes[2], bytes[3]]) as f32,
            Self::F32 => f32::from_le_bytes([bytes[0], bytes[1], bytes[2], bytes[3]]),
        }
    }
}

/// Rows that are known to lie within their bytes.
struct Rows<'a> {
    bytes: &'a [u8],
    stride: usize,
    component: Component,
    count: usize,
}

impl<'a> Rows<'a> {
    fn new(glb: &'a Glb, holder: &Value, component: Component, width: usize, count: usize) -> Result<Self> {
        let row_bytes = component.bytes() * width;
        let stated = glb.json["bufferViews"].at(&holder["bufferView"])["byteStride"].index();
        let stride = stated.unwrap_or(0).max(row_bytes);
        let needed = match count.checked_sub(1) {
            Some(last) => last.saturating_mul(stride).saturating_add(row_bytes),
            None => 0,
        };
        let bytes = glb.view(&holder["bufferView"])?.get(holder["byteOffset"].index().unwrap_or(0)..);
        let bytes = bytes.filter(|bytes| bytes.len() >= needed);
        Ok(Self {
            bytes: bytes.ok_or_else(|| damaged("an accessor runs past its data"))?,
            stride,
            component,
            count,
        })
    }

    fn get(&self, row: usize, column: usize) -> f32 {
        self.component.read(&self.bytes[row * self.stride + column * self.component.bytes()..])
    }

    /// The row that holds this number, in a rising column.
    fn find(&self, wanted: usize) -> Option<usize> {
        let (mut low, mut high) = (0, self.count);
        while low < high {
            let middle = low.midpoint(high);
            match (self.get(middle, 0) as usize).cmp(&wanted) {
                std::cmp::Ordering::Less => low = middle + 1,
                std::cmp::Ordering::Equal => return Some(middle),
                std::cmp::Ordering::Greater => high = middle,
            }
        }
        None
    }
}

struct Sparse<'a> {
    indices: Rows<'a>,
    values: Rows<'a>,
}

pub(crate) struct Accessor<'a> {
    pub count: usize,
    width: usize,
    unit: f32,
    /// Without it, all is 0.
    dense: Option<Rows<'a>>,
    sparse: Option<Sparse<'a>>,
}

impl<'a> Accessor<'a> {
    /// `None` if `index` names none.
    pub fn open(glb: &'a Glb, index: &Value) -> Result<Option<Self>> {
        if index.index().is_none() {
            return Ok(None);
        }
        let json = glb.json["accessors"].at(index);
        let component = Component::of(json)?;
        let width = match json["type"].text() {
            "SCALAR" => 1,
            "VEC2" => 2,
            "VEC3" => 3,
            "VEC4" => 4,
            "MAT4" => 16,
            _ => return Err(damaged("an accessor is of no known shape")),
        };
        let count = json["count"].index().unwrap_or(0);
        let dense = json["bufferView"].index().map(|_| Rows::new(glb, json, component, width, count));
        let sparse = json["sparse"]["count"].index().filter(|count| *count > 0).map(|count| {
            let (indices, values) = (&json["sparse"]["indices"], &json["sparse"]["values"]);
            Ok(Sparse {
                indices: Rows::new(glb, indices, Component::of(indices)?, 1, count)?,
                values: Rows::new(glb, values, component, width, count)?,
            })
        });
        let unit = if json["normalized"] == true { component.unit() } else { 1.0 };
        Ok(Some(Self { count, width, unit, dense: dense.transpose()?, sparse: sparse.transpose()? }))
    }

    /// What is not there is 0.
    pub fn get<const N: usize>(&self, index: usize) -> [f32; N] {
        let replaced =
            self.sparse.as_ref().and_then(|sparse| Some((&sparse.values, sparse.indices.find(index)?)));
        let dense = self.dense.as_ref().filter(|_| index < self.count).map(|rows| (rows, index));
        std::array::from_fn(|column| match replaced.or(dense) {
            Some((rows, row)) if column < self.width => rows.get(row, column) / self.unit,
            _ => 0.0,
        })
    }
}
