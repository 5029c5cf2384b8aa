//! Fewer triangles: for a file that has too many, and for each coarser level of detail.

use glam::Vec3;
use optimesh::simplifier::{
    Attributes, SIMPLIFY_PERMISSIVE, SIMPLIFY_PRUNE, SIMPLIFY_SPARSE, SimplifyTarget, VertexData,
    simplify_sloppy, simplify_with_attributes,
};

use crate::limits;
use crate::model::{LEVELS, Mesh, Skeleton};

/// What the coarser levels aim for. A mesh that is within a level's limit is left as it is.
const AIMS: [usize; LEVELS] = [limits::TRIANGLES[0], 6000, 1600];
/// For the normal, the texture coordinates, and the place of the joints that a vertex follows. The last keeps
/// the rings of vertices that a knee bends by, which a straight leg would not miss.
const WEIGHTS: [f32; 8] = [0.3, 0.3, 0.3, 1.0, 1.0, 1.0, 1.0, 1.0];
/// Each is tried if the one before left too many: keeping seams, crossing them, and dropping small pieces.
const LICENCES: [u32; 3] = [0, SIMPLIFY_PERMISSIVE, SIMPLIFY_PERMISSIVE | SIMPLIFY_PRUNE];

/// By part and level. All parts are simplified together, so that no crack opens between two.
pub(super) fn levels(mesh: &Mesh, skeleton: &Skeleton, most_triangles: usize) -> Vec<[Vec<u32>; LEVELS]> {
    let mut part_of = vec![0; mesh.vertices.len()];
    for (index, part) in mesh.parts.iter().enumerate() {
        part[0].iter().for_each(|&corner| part_of[corner as usize] = index);
    }
    let simplifier = Simplifier::new(mesh, skeleton);
    let mut corners: Vec<u32> = mesh.parts.iter().flat_map(|part| &part[0]).copied().collect();
    let mut parts = vec![<[Vec<u32>; LEVELS]>::default(); mesh.parts.len()];
    for level in 0..LEVELS {
        corners = simplifier.reduce(
            corners,
            AIMS[level].min(most_triangles),
            limits::TRIANGLES[level].min(most_triangles),
        );
        for triangle in corners.as_chunks::<3>().0 {
            let [first, second, third] = triangle.map(|corner| part_of[corner as usize]);
            parts[if second == third { second } else { first }][level].extend(triangle);
        }
    }
    parts
}

struct Simplifier {
    positions: Vec<[f32; 3]>,
    attributes: Vec<[f32; WEIGHTS.len()]>,
}

impl Simplifier {
    fn new(mesh: &Mesh, skeleton: &Skeleton) -> Self {
        let describe = |vertex: &crate::model::Vertex| {
            let pulls = vertex.joints.iter().zip(vertex.weights());
            let anchor: Vec3 =
                pulls.map(|(&joint, weight)| skeleton.joints[usize::from(joint)].rest * weight).sum();
            let (normal, uv) = (vertex.normal(), vertex.uv());
            [normal.x, normal.y, normal.z, uv.x, uv.y, anchor.x, anchor.y, anchor.z]
        };
        Self {
            positions: mesh.vertices.iter().map(|vertex| vertex.position().into()).collect(),
            attributes: mesh.vertices.iter().map(describe).collect(),
        }
    }

    /// Toward `aim` triangles, and in any case to `limit`.
    fn reduce(&self, mut corners: Vec<u32>, aim: usize, limit: usize) -> Vec<u32> {
        let vertices = VertexData {
            positions: self.positions.as_flattened(),
            count: self.positions.len(),
            stride: size_of::<[f32; 3]>(),
        };
        let attributes = Attributes {
            data: self.attributes.as_flattened(),
            stride: size_of_val(&WEIGHTS),
            weights: &WEIGHTS,
            count: WEIGHTS.len(),
        };
        for licence in LICENCES.map(Some).into_iter().chain([None]) {
            if corners.len() <= limit * 3 {
                break;
            }
            let mut fewer = vec![0; corners.len()];
            let (count, _) = match licence {
                Some(licence) => {
                    let options = licence | SIMPLIFY_SPARSE;
                    let target = SimplifyTarget { target_index_count: aim * 3, target_error: 0.04, options };
                    simplify_with_attributes(&mut fewer, &corners, &vertices, &attributes, None, &target)
                }
                None => simplify_sloppy(&mut fewer, &corners, &vertices, None, aim * 3, 1.0),
            };
            if count > 0 {
                fewer.truncate(count);
                corners = fewer;
            }
        }
        corners.truncate(limit * 3);
        corners
    }
}
