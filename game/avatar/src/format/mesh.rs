//! The mesh in meshoptimizer's codecs. Counts come first, so nothing is allocated past a limit.

use bytemuck::{Pod, cast_slice, cast_slice_mut};
use optimesh::indexcodec::{decode_index_buffer, encode_index_buffer, encode_index_buffer_bound};
use optimesh::vertexcodec::{decode_vertex_buffer, encode_vertex_buffer, encode_vertex_buffer_bound};
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use super::at_most;
use crate::error::{Result, damaged};
use crate::limits;
use crate::model::{LEVELS, Mesh, PRESETS};

#[derive(Serialize, Deserialize)]
pub(super) struct PackedMesh {
    vertex_count: u32,
    vertices: ByteBuf,
    morphs: [Option<ByteBuf>; PRESETS],
    #[serde(deserialize_with = "at_most::<_, _, { limits::MATERIALS }>")]
    parts: Vec<[PackedTriangles; LEVELS]>,
}

#[derive(Serialize, Deserialize)]
struct PackedTriangles {
    count: u32,
    /// None if they are those of the level before.
    corners: Option<ByteBuf>,
}

impl PackedMesh {
    pub fn of(mesh: &Mesh) -> Self {
        let pack_part = |levels: &[Vec<u32>; LEVELS]| {
            std::array::from_fn(|level| {
                let is_repeat = level > 0 && levels[level] == levels[level - 1];
                let corners = (!is_repeat).then(|| pack_corners(&levels[level]));
                PackedTriangles { count: (levels[level].len() / 3) as u32, corners }
            })
        };
        Self {
            vertex_count: mesh.vertices.len() as u32,
            vertices: pack_records(&mesh.vertices),
            morphs: mesh.morphs.each_ref().map(|morph| (!morph.is_empty()).then(|| pack_records(morph))),
            parts: mesh.parts.iter().map(pack_part).collect(),
        }
    }

    pub fn unpack(&self) -> Result<Mesh> {
        let count = self.vertex_count as usize;
        let triangles =
            |level: usize| self.parts.iter().map(|part| u64::from(part[level].count)).sum::<u64>();
        if count > limits::VERTICES
            || (0..LEVELS).any(|level| triangles(level) > limits::TRIANGLES[level] as u64)
        {
            return Err(damaged("its mesh is past the limits"));
        }
        let mut mesh = Mesh { vertices: unpack_records(&self.vertices, count)?, ..Mesh::default() };
        for (morph, packed) in mesh.morphs.iter_mut().zip(&self.morphs) {
            if let Some(packed) = packed {
                *morph = unpack_records(packed, count)?;
            }
        }
        for packed in &self.parts {
            let mut part: [Vec<u32>; LEVELS] = Default::default();
            for (level, triangles) in packed.iter().enumerate() {
                part[level] = triangles.unpack(&part[level.saturating_sub(1)], count)?;
            }
            mesh.parts.push(part);
        }
        Ok(mesh)
    }
}

impl PackedTriangles {
    fn unpack(&self, level_before: &[u32], vertices: usize) -> Result<Vec<u32>> {
        let mut corners = vec![0u32; self.count as usize * 3];
        let is_whole = match &self.corners {
            Some(packed) => decode_index_buffer(&mut corners, packed).is_ok(),
            None if level_before.len() == corners.len() => return Ok(level_before.to_vec()),
            None => false,
        };
        match is_whole && corners.iter().all(|&corner| (corner as usize) < vertices) {
            true => Ok(corners),
            false => Err(damaged("its triangles are out of range")),
        }
    }
}

fn pack_corners(corners: &[u32]) -> ByteBuf {
    let mut bytes = vec![0; encode_index_buffer_bound(corners.len(), u32::MAX as usize)];
    let length = encode_index_buffer(&mut bytes, corners);
    ByteBuf::from(&bytes[..length])
}

fn pack_records<T: Pod>(records: &[T]) -> ByteBuf {
    let mut bytes = vec![0; encode_vertex_buffer_bound(records.len(), size_of::<T>())];
    let length = encode_vertex_buffer(&mut bytes, cast_slice(records), records.len(), size_of::<T>());
    ByteBuf::from(&bytes[..length])
}

fn unpack_records<T: Pod>(bytes: &[u8], count: usize) -> Result<Vec<T>> {
    let mut records = vec![T::zeroed(); count];
    decode_vertex_buffer(cast_slice_mut(&mut records), count, size_of::<T>(), bytes)
        .map_err(|_| damaged("its vertices do not decode"))?;
    Ok(records)
}
