//! One material's mesh, as it is to be drawn now.
//!
//! Morphs are applied here and not on the GPU. A face seldom changes, and WebGL2 would store every morph densely.

use antics_avatar::Avatar;
use antics_avatar::model::PRESETS;
use bevy::asset::RenderAssetUsages;
use bevy::mesh::{Indices, PrimitiveTopology, VertexAttributeValues};
use bevy::prelude::*;

/// Every mesh has a vertex at each of these. So all are culled by a box that any pose stays in, and are sorted from one point.
const BOUNDS: [Vec3; 2] = [vec3(-2.5, -1.5, -2.5), vec3(2.5, 3.5, 2.5)];

/// All that a mesh depends on.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Cut {
    pub level: usize,
    pub is_headless: bool,
    pub expressions: [f32; PRESETS],
}

pub fn build(avatar: &Avatar, material: usize, cut: Cut) -> Mesh {
    let all = &avatar.mesh.vertices;
    // The bounds come first, and borrow the rest of what they are from vertex 0.
    let mut used = vec![0; BOUNDS.len()];
    let mut places = vec![0; all.len()];
    // A mesh may not be empty.
    let mut corners = vec![0; 3];
    for triangle in avatar.mesh.parts[material][cut.level].as_chunks::<3>().0 {
        if cut.is_headless && triangle.iter().any(|&corner| all[corner as usize].is_of_head()) {
            continue;
        }
        for &corner in triangle {
            if places[corner as usize] == 0 {
                places[corner as usize] = used.len() as u32;
                used.push(corner);
            }
            corners.push(places[corner as usize]);
        }
    }
    let mut positions: Vec<_> =
        used.iter().map(|&vertex| avatar.mesh.morphed(vertex, &cut.expressions)).collect();
    positions[..BOUNDS.len()].copy_from_slice(&BOUNDS);
    let vertices = || used.iter().map(|&vertex| &all[vertex as usize]);
    let joints =
        VertexAttributeValues::Uint16x4(vertices().map(|vertex| vertex.joints.map(u16::from)).collect());
    Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::default())
        .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, positions)
        .with_inserted_attribute(
            Mesh::ATTRIBUTE_NORMAL,
            Vec::from_iter(vertices().map(|vertex| vertex.normal())),
        )
        .with_inserted_attribute(Mesh::ATTRIBUTE_UV_0, Vec::from_iter(vertices().map(|vertex| vertex.uv())))
        .with_inserted_attribute(
            Mesh::ATTRIBUTE_COLOR,
            Vec::from_iter(vertices().map(|vertex| vertex.colour().extend(1.0))),
        )
        .with_inserted_attribute(
            Mesh::ATTRIBUTE_JOINT_WEIGHT,
            Vec::from_iter(vertices().map(|vertex| vertex.weights())),
        )
        .with_inserted_attribute(Mesh::ATTRIBUTE_JOINT_INDEX, joints)
        .with_inserted_indices(Indices::U32(corners))
}

/// With the same attributes, and nothing to see.
pub fn point_mesh() -> Mesh {
    Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::default())
        .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, vec![Vec3::ZERO])
        .with_inserted_attribute(Mesh::ATTRIBUTE_NORMAL, vec![Vec3::Y])
        .with_inserted_attribute(Mesh::ATTRIBUTE_UV_0, vec![Vec2::ZERO])
        .with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, vec![Vec4::ZERO])
        .with_inserted_attribute(Mesh::ATTRIBUTE_JOINT_WEIGHT, vec![Vec4::X])
        .with_inserted_attribute(Mesh::ATTRIBUTE_JOINT_INDEX, VertexAttributeValues::Uint16x4(vec![[0; 4]]))
        .with_inserted_indices(Indices::U32(vec![0; 3]))
}
