//! The tree of nodes, at rest.

use glam::{Affine3A, Mat4, Quat, Vec3, Vec4};
use serde_json::Value;

use super::json::Lenient;
use crate::error::{Result, damaged};

#[derive(Clone, Default)]
pub(crate) struct Node {
    pub parent: Option<usize>,
    pub children: Vec<usize>,
    pub world: Affine3A,
    /// It is in the scene that the file shows.
    pub is_shown: bool,
    pub constraint: Option<Constraint>,
}

#[derive(Clone, Copy)]
pub(crate) struct Constraint {
    pub source: usize,
    pub weight: f32,
    pub kind: ConstraintKind,
}

/// Axes are the node's own.
#[derive(Clone, Copy)]
pub(crate) enum ConstraintKind {
    Roll(Vec3),
    Aim(Vec3),
    Copy,
}

pub(crate) struct Nodes {
    nodes: Vec<Node>,
    /// Each after its parent.
    pub order: Vec<usize>,
}

impl Nodes {
    pub(super) fn read(json: &Value) -> Result<Self> {
        let listed = json["nodes"].list();
        let mut nodes = vec![Node::default(); listed.len()];
        for (index, node) in listed.iter().enumerate() {
            nodes[index].constraint = constraint(node).filter(|constraint| constraint.source < listed.len());
            for child in node["children"].list().iter().filter_map(Lenient::index) {
                if nodes.get(child).is_some_and(|child| child.parent.is_none()) {
                    nodes[child].parent = Some(index);
                    nodes[index].children.push(child);
                }
            }
        }
        let scene = json["scenes"][json["scene"].index().unwrap_or(0)]["nodes"].list();
        for root in scene.iter().filter_map(Lenient::index).filter(|&root| root < listed.len()) {
            nodes[root].is_shown = true;
        }

        let mut order = Vec::new();
        let mut waiting: Vec<_> =
            (0..nodes.len()).rev().filter(|&index| nodes[index].parent.is_none()).collect();
        while let Some(index) = waiting.pop() {
            let parent = nodes[index].parent.map(|parent| &nodes[parent]);
            let (above, is_shown) =
                parent.map_or((Affine3A::IDENTITY, false), |node| (node.world, node.is_shown));
            nodes[index].world = above * local(&listed[index]);
            nodes[index].is_shown |= is_shown || scene.is_empty();
            waiting.extend(nodes[index].children.iter().rev());
            order.push(index);
        }
        if order.len() < nodes.len() {
            return Err(damaged("a node is its own ancestor"));
        }
        Ok(Self { nodes, order })
    }

    pub fn len(&self) -> usize {
        self.nodes.len()
    }

    /// The node that `index` names, if there is one.
    pub(super) fn named(&self, index: &Value) -> Option<usize> {
        index.index().filter(|&index| index < self.len())
    }

    pub fn position(&self, node: usize) -> Vec3 {
        self[node].world.translation.into()
    }

    /// By node: whether it, or any node below it, is marked.
    pub fn with_ancestors(&self, mut marks: Vec<bool>) -> Vec<bool> {
        for &node in self.order.iter().rev() {
            if let Some(parent) = self[node].parent {
                marks[parent] |= marks[node];
            }
        }
        marks
    }

    /// By node: whether it is `root` or lies below it.
    pub fn subtree(&self, root: usize) -> Vec<bool> {
        let mut marks = vec![false; self.len()];
        for &node in &self.order {
            marks[node] = node == root || self[node].parent.is_some_and(|parent| marks[parent]);
        }
        marks
    }
}

impl std::ops::Index<usize> for Nodes {
    type Output = Node;

    fn index(&self, index: usize) -> &Node {
        &self.nodes[index]
    }
}

fn local(node: &Value) -> Affine3A {
    if node["matrix"].list().len() == 16 {
        return Affine3A::from_mat4(Mat4::from_cols_array(&node["matrix"].numbers([0.0; 16])));
    }
    let rotation = Vec4::from(node["rotation"].numbers([0.0; 4])).normalize_or(Vec4::W);
    Affine3A::from_scale_rotation_translation(
        node["scale"].numbers([1.0; 3]).into(),
        Quat::from_vec4(rotation),
        node["translation"].numbers([0.0; 3]).into(),
    )
}

fn constraint(node: &Value) -> Option<Constraint> {
    let kinds = node["extensions"]["VRMC_node_constraint"]["constraint"].as_object()?;
    let (name, json) =
        ["roll", "aim", "rotation"].into_iter().find_map(|name| Some((name, kinds.get(name)?)))?;
    let kind = match name {
        "roll" => ConstraintKind::Roll(axis(json["rollAxis"].text())?),
        "aim" => ConstraintKind::Aim(axis(json["aimAxis"].text())?),
        _ => ConstraintKind::Copy,
    };
    Some(Constraint {
        source: json["source"].index()?,
        weight: json["weight"].number(1.0).clamp(0.0, 1.0),
        kind,
    })
}

/// Such as `X` or `NegativeZ`.
fn axis(name: &str) -> Option<Vec3> {
    let axis = Vec3::AXES["XYZ".find(name.chars().last()?)?];
    Some(if name.starts_with("Negative") { -axis } else { axis })
}
