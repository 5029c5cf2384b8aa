//! The file's vertices as the fewest packed ones, in the order that packs and draws best.

use std::collections::HashMap;

use optimesh::vcacheoptimizer::optimize_vertex_cache;

use super::parts::Part;
use super::rig::Rig;
use crate::model::{LEVELS, Material, Mesh, PRESETS, Pass, Vertex, pack_offset};
use crate::vrm::Surface;

/// Only its finest level of detail is filled in. No vertex is in two parts.
pub(super) fn weld(surface: &Surface, parts: &[Part], rig: &Rig) -> Mesh {
    let mut mesh = Mesh::default();
    // By source vertex. None is in two materials.
    let mut welded_as = vec![u32::MAX; surface.vertices.len()];
    for part in parts {
        let mut known: HashMap<(Vertex, Option<[[i16; 4]; PRESETS]>), u32> = HashMap::new();
        let mut corners = Vec::new();
        for (place, &material) in part.sources.iter().enumerate() {
            let mut weld_one = |corner: u32| {
                let source = &surface.vertices[corner as usize];
                let uv = match part.cells.get(place) {
                    Some(cell) => cell.uv(source.uv),
                    None if part.material.texture.is_some() => source.uv,
                    None => glam::Vec2::ZERO,
                };
                let is_of_head = source.is_third_person_only || rig.is_of_head(source);
                let mut vertex = Vertex::new(source.position, source.normal, uv, source.colour, is_of_head);
                (vertex.joints, vertex.weights) = rig.skin(source);
                let offsets =
                    (source.morph > 0).then(|| surface.morphs[source.morph as usize].map(pack_offset));
                *known.entry((vertex, offsets)).or_insert_with(|| {
                    for (morph, offset) in mesh.morphs.iter_mut().zip(offsets.unwrap_or_default()) {
                        morph.push(offset);
                    }
                    mesh.vertices.push(vertex);
                    mesh.vertices.len() as u32 - 1
                })
            };
            for triangle in &surface.triangles[material] {
                let [a, b, c] = triangle.map(|corner| {
                    if welded_as[corner as usize] == u32::MAX {
                        welded_as[corner as usize] = weld_one(corner);
                    }
                    welded_as[corner as usize]
                });
                if a != b && b != c && c != a {
                    corners.extend([a, b, c]);
                }
            }
        }
        mesh.parts.push([corners, Vec::new(), Vec::new()]);
    }
    mesh
}

/// A mesh of these parts, with only the vertices and morphs that they use, in the order of first use.
pub(super) fn compact(whole: &Mesh, mut parts: Vec<[Vec<u32>; LEVELS]>, materials: &[Material]) -> Mesh {
    // The author's order of blended triangles is their order of drawing.
    for (levels, _) in parts.iter_mut().zip(materials).filter(|(_, material)| material.pass <= Pass::Cutout) {
        for corners in levels {
            let unordered = corners.clone();
            optimize_vertex_cache(corners, &unordered, whole.vertices.len());
        }
    }
    let mut used = Vec::new();
    let mut places = vec![u32::MAX; whole.vertices.len()];
    for corner in parts.iter_mut().flatten().flatten() {
        let place = &mut places[*corner as usize];
        if *place == u32::MAX {
            *place = used.len() as u32;
            used.push(*corner as usize);
        }
        *corner = *place;
    }
    let morphs =
        whole.morphs.each_ref().map(|morph| match used.iter().any(|&vertex| morph[vertex] != [0; 4]) {
            true => used.iter().map(|&vertex| morph[vertex]).collect(),
            false => Vec::new(),
        });
    Mesh { vertices: used.iter().map(|&vertex| whole.vertices[vertex]).collect(), parts, morphs }
}
