//! The part of a VRM that is plain glTF.

use antics_avatar::model::Pass;
use glam::{Affine3A, Mat4, Quat, Vec3};
use serde_json::{Value, json};

use super::file::File;
use super::model::{Look, Model};
use super::piece::Piece;
use super::{version_one, version_zero};

/// The morphs of the face's mesh, before the idle ones.
pub(super) const EXPRESSIONS: [&str; 5] = ["blink", "happy", "sad", "angry", "surprised"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Version {
    Zero,
    One,
}

/// Ways of storing the same character.
#[derive(Clone, Copy, Default)]
pub struct Layout {
    /// All of a mesh's primitives name the same vertices, as UniVRM's do.
    pub shares_vertices: bool,
    pub has_sparse_morphs: bool,
    /// Each piece is a child of its heaviest bone, and there is no skin.
    pub is_rigid: bool,
}

/// Where the meshes that have morphs are.
#[derive(Default)]
pub(super) struct Faces {
    pub meshes: Vec<usize>,
    pub nodes: Vec<usize>,
}

impl Model {
    pub fn file(&self, version: Version) -> File {
        self.file_as(version, Layout { has_sparse_morphs: true, ..Layout::default() })
    }

    pub fn file_as(&self, version: Version, layout: Layout) -> File {
        let model = if version == Version::Zero { &self.turned() } else { self };
        let asset = json!({"version": "2.0", "generator": "Antics"});
        let mut file = File {
            json: json!({"asset": asset, "scene": 0, "scenes": [{"nodes": [0]}]}),
            binary: Vec::new(),
        };
        model.write_nodes(&mut file);
        for look in &model.looks {
            write_material(&mut file, look);
        }
        let faces = if layout.is_rigid {
            model.write_rigid(&mut file, layout)
        } else {
            model.write_skinned(&mut file, layout)
        };
        match version {
            Version::Zero => version_zero::write(model, &faces, &mut file),
            Version::One => version_one::write(model, &faces, &mut file),
        }
        file
    }

    pub(super) fn world(&self, node: usize) -> Affine3A {
        Affine3A::from_rotation_translation(self.nodes[node].rotation, self.nodes[node].position)
    }

    /// Facing −Z, with bones that were not rotated still not rotated.
    fn turned(&self) -> Self {
        let turn = |point: &mut Vec3| *point *= Vec3::new(-1.0, 1.0, -1.0);
        let half = Quat::from_xyzw(0.0, 1.0, 0.0, 0.0);
        let mut model = self.clone();
        for node in &mut model.nodes {
            turn(&mut node.position);
            node.rotation = half * node.rotation * half.inverse();
        }
        for piece in &mut model.pieces {
            let morphed = piece.morphs.iter_mut().flat_map(|(_, positions)| positions);
            piece.positions.iter_mut().chain(&mut piece.normals).chain(morphed).for_each(turn);
        }
        model.capsules.iter_mut().flat_map(|capsule| &mut capsule.ends).for_each(turn);
        model
    }

    fn write_nodes(&self, file: &mut File) {
        for (index, node) in self.nodes.iter().enumerate() {
            let above = node.parent.map_or(Affine3A::IDENTITY, |parent| self.world(parent));
            let (_, rotation, translation) =
                (above.inverse() * self.world(index)).to_scale_rotation_translation();
            file.push("nodes", json!({"name": node.name, "translation": translation, "rotation": rotation}));
        }
        for (index, node) in self.nodes.iter().enumerate() {
            node.parent.into_iter().for_each(|parent| adopt(file, parent, index));
        }
    }

    fn write_skinned(&self, file: &mut File, layout: Layout) -> Faces {
        let inverse_binds: Vec<_> = (0..self.nodes.len())
            .map(|node| Mat4::from(self.world(node).inverse()).to_cols_array())
            .collect();
        let skin = json!({"joints": (0..self.nodes.len()).collect::<Vec<_>>(), "inverseBindMatrices": file.floats(&inverse_binds)});
        file.push("skins", skin);
        let mut faces = Faces::default();
        for is_face in [true, false] {
            let pieces: Vec<_> =
                self.pieces.iter().filter(|piece| piece.morphs.is_empty() != is_face).collect();
            if pieces.is_empty() {
                continue;
            }
            let mesh = self.write_mesh(file, &pieces, layout);
            let node = file.push(
                "nodes",
                json!({"name": if is_face { "Face" } else { "Body" }, "mesh": mesh, "skin": 0}),
            );
            file.json["scenes"][0]["nodes"].as_array_mut().unwrap().push(node.into());
            if is_face {
                faces = Faces { meshes: vec![mesh], nodes: vec![node] };
            }
        }
        faces
    }

    fn write_rigid(&self, file: &mut File, layout: Layout) -> Faces {
        let mut faces = Faces::default();
        for piece in &self.pieces {
            let bone = heaviest(&piece.skins[piece.skins.len() / 2])[0].0;
            let to_bone = self.world(bone).inverse();
            let mut piece = piece.clone();
            let morphed = piece.morphs.iter_mut().flat_map(|(_, positions)| positions);
            piece
                .positions
                .iter_mut()
                .chain(morphed)
                .for_each(|point| *point = to_bone.transform_point3(*point));
            piece.normals.iter_mut().for_each(|normal| *normal = to_bone.transform_vector3(*normal));
            let mesh = self.write_mesh(file, &[&piece], layout);
            let node = file.push("nodes", json!({"mesh": mesh}));
            adopt(file, bone, node);
            if !piece.morphs.is_empty() {
                faces.meshes.push(mesh);
                faces.nodes.push(node);
            }
        }
        faces
    }

    /// A primitive for each material.
    fn write_mesh(&self, file: &mut File, pieces: &[&Piece], layout: Layout) -> usize {
        let shared = layout.shares_vertices.then(|| self.write_vertices(file, pieces, layout));
        let mut primitives = Vec::new();
        for look in (0..self.looks.len()).filter(|&look| pieces.iter().any(|piece| piece.look == look)) {
            let stored: Vec<_> =
                pieces.iter().copied().filter(|piece| shared.is_some() || piece.look == look).collect();
            let mut primitive = shared.clone().unwrap_or_else(|| self.write_vertices(file, &stored, layout));
            let (mut corners, mut first) = (Vec::new(), 0);
            for piece in stored {
                if piece.look == look {
                    corners.extend(piece.triangles.as_flattened().iter().map(|corner| [first + corner]));
                }
                first += piece.positions.len() as u32;
            }
            primitive["indices"] = file.integers(&corners).into();
            primitive["material"] = look.into();
            primitives.push(primitive);
        }
        file.push("meshes", json!({"primitives": primitives}))
    }

    fn write_vertices(&self, file: &mut File, pieces: &[&Piece], layout: Layout) -> Value {
        fn gather<T, R>(
            pieces: &[&Piece],
            list: impl Fn(&Piece) -> &Vec<T>,
            row: impl Fn(&T) -> R,
        ) -> Vec<R> {
            pieces.iter().flat_map(|piece| list(piece)).map(row).collect()
        }
        let mut primitive = json!({"attributes": {
            "POSITION": file.floats(&gather(pieces, |piece| &piece.positions, Vec3::to_array)),
            "NORMAL": file.floats(&gather(pieces, |piece| &piece.normals, Vec3::to_array)),
            "TEXCOORD_0": file.floats(&gather(pieces, |piece| &piece.uvs, |uv| uv.to_array())),
        }});
        if !layout.is_rigid {
            let skins = gather(pieces, |piece| &piece.skins, |skin| heaviest(skin));
            let joints: Vec<_> = skins.iter().map(|skin| skin.map(|(node, _)| node as u32)).collect();
            let weights: Vec<_> = skins.iter().map(|skin| skin.map(|(_, weight)| weight)).collect();
            primitive["attributes"]["JOINTS_0"] = file.integers(&joints).into();
            primitive["attributes"]["WEIGHTS_0"] = file.floats(&weights).into();
        }
        if !pieces[0].morphs.is_empty() {
            let write_target = |target: usize| {
                let name = EXPRESSIONS[target % EXPRESSIONS.len()];
                let offsets: Vec<_> = pieces.iter().flat_map(|piece| offsets(piece, name)).collect();
                json!({"POSITION": if layout.has_sparse_morphs { file.sparse_floats(&offsets) } else { file.floats(&offsets) }})
            };
            primitive["targets"] = (0..EXPRESSIONS.len() + self.idle_morphs).map(write_target).collect();
        }
        primitive
    }
}

fn offsets(piece: &Piece, expression: &str) -> impl Iterator<Item = [f32; 3]> {
    let morphed = piece.morphs.iter().find(|(name, _)| *name == expression);
    let morphed = morphed.map_or(&piece.positions, |(_, positions)| positions);
    morphed.iter().zip(&piece.positions).map(|(to, from)| (to - from).to_array())
}

/// Four, which sum to 1.
fn heaviest(skin: &[(usize, f32)]) -> [(usize, f32); 4] {
    let mut sorted: Vec<_> = skin.iter().copied().filter(|(_, weight)| *weight > 0.0).collect();
    sorted.sort_by(|one, other| other.1.total_cmp(&one.1));
    sorted.resize(4, (0, 0.0));
    let total: f32 = sorted.iter().map(|(_, weight)| weight).sum();
    std::array::from_fn(|slot| (sorted[slot].0, sorted[slot].1 / total))
}

fn adopt(file: &mut File, parent: usize, child: usize) {
    let children = &mut file.json["nodes"][parent]["children"];
    *children = children.as_array().into_iter().flatten().cloned().chain([child.into()]).collect();
}

pub(super) fn linear(srgb: Vec3) -> Vec3 {
    srgb.map(|value| if value <= 0.04045 { value / 12.92 } else { ((value + 0.055) / 1.055).powf(2.4) })
}

/// As unlit, which is what a reader without MToon falls back on.
fn write_material(file: &mut File, look: &Look) {
    let alpha_mode = match look.pass {
        Pass::Opaque => "OPAQUE",
        Pass::Cutout => "MASK",
        Pass::Blend | Pass::BlendWithDepth => "BLEND",
    };
    let mut material = json!({
        "name": format!("material{}", file.json["materials"].as_array().map_or(0, Vec::len)),
        "alphaMode": alpha_mode,
        "doubleSided": look.is_two_sided,
        "pbrMetallicRoughness": {"baseColorFactor": linear(look.lit.truncate()).extend(look.lit.w), "metallicFactor": 0},
        "extensions": {"KHR_materials_unlit": {}},
    });
    if let Some(png) = &look.image {
        let view = file.view(png);
        let image = file.push("images", json!({"bufferView": view, "mimeType": "image/png"}));
        material["pbrMetallicRoughness"]["baseColorTexture"] = json!({
            "index": file.push("textures", json!({"source": image})),
            "extensions": {"KHR_texture_transform": {"scale": look.uv_scale}},
        });
    }
    file.push("materials", material);
}
