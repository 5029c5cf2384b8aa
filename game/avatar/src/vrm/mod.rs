//! Reading VRM 0.x and 1.0 into one form. Places are still in the file's own space.

mod accessor;
mod expressions;
mod glb;
mod humanoid;
mod json;
mod materials;
mod meshes;
mod nodes;
mod primitive;
mod springs;
mod terms;

pub(crate) use glb::Glb;
use json::Lenient;
pub(crate) use materials::{SourceMaterial, SourceTexture, to_linear};
pub(crate) use meshes::Surface;
pub(crate) use nodes::{Constraint, ConstraintKind, Nodes};
pub(crate) use primitive::SourceVertex;
use serde_json::Value;
pub(crate) use springs::Springs;

use crate::error::{Result, refusal};
use crate::model::{Bone, PRESETS, Terms};

/// Of the VRM specification.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Version {
    Zero,
    One,
}

/// The file, and its VRM extension.
#[derive(Clone, Copy)]
struct Document<'a> {
    glb: &'a Glb<'a>,
    json: &'a Value,
    vrm: &'a Value,
    version: Version,
}

pub(crate) struct Source {
    pub version: Version,
    pub terms: Terms,
    pub nodes: Nodes,
    /// By node.
    pub bones: Vec<Option<Bone>>,
    pub materials: Vec<SourceMaterial>,
    pub expressions: [expressions::SourceExpression; PRESETS],
    pub surface: Surface,
    pub springs: Springs,
    /// In all its meshes, used or not.
    pub morph_count: usize,
}

impl Source {
    pub fn read(glb: &Glb) -> Result<Self> {
        let json = &glb.json;
        let (vrm, version) = match (&json["extensions"]["VRMC_vrm"], &json["extensions"]["VRM"]) {
            (vrm @ Value::Object(_), _) => (vrm, Version::One),
            (_, vrm @ Value::Object(_)) => (vrm, Version::Zero),
            _ => {
                return Err(refusal(
                    "it is a glTF model, but not a VRM: it has no humanoid. Export it as VRM",
                ));
            }
        };
        let document = Document { glb, json, vrm, version };
        let nodes = Nodes::read(json)?;
        let materials = materials::read(document)?;
        let expressions = expressions::read(document, &materials);
        let surface = Surface::read(document, &nodes, &materials, &expressions)?;
        Ok(Self {
            version,
            terms: terms::read(document),
            bones: humanoid::read(document, nodes.len())?,
            springs: Springs::read(document, &nodes),
            morph_count: json["meshes"]
                .list()
                .iter()
                .map(|mesh| mesh["primitives"][0]["targets"].list().len())
                .sum(),
            nodes,
            materials,
            expressions,
            surface,
        })
    }

    /// Of a bone that every skeleton has.
    pub fn node_of(&self, bone: Bone) -> usize {
        self.bones.iter().position(|found| *found == Some(bone)).unwrap_or_default()
    }
}
