//! Spring bones and their colliders.

use glam::Vec3;
use serde_json::Value;

use super::json::Lenient;
use super::nodes::Nodes;
use super::{Document, Version};

/// 0.x gives the last bone of a chain a tail of this length.
const TAIL_M: f32 = 0.07;
/// Of a group, or of the groups that a spring names.
const MAX_LISTED: usize = 128;

#[derive(Clone)]
pub(crate) struct SourceSpring {
    pub tail: Vec3,
    pub stiffness: f32,
    pub drag: f32,
    pub gravity: Vec3,
    pub radius: f32,
    chain: usize,
}

pub(crate) struct SourceCollider {
    pub node: usize,
    pub ends: [Vec3; 2],
    pub radius: f32,
}

pub(crate) struct Springs {
    pub by_node: Vec<Option<SourceSpring>>,
    /// None for one that cannot be used.
    colliders: Vec<Option<SourceCollider>>,
    /// Each group's colliders.
    groups: Vec<Vec<usize>>,
    /// Each chain's groups.
    chains: Vec<Vec<usize>>,
}

impl Springs {
    pub(super) fn read(document: Document, nodes: &Nodes) -> Self {
        let mut springs = Self {
            by_node: vec![None; nodes.len()],
            colliders: Vec::new(),
            groups: Vec::new(),
            chains: Vec::new(),
        };
        match document.version {
            Version::Zero => springs.read_version_zero(&document.vrm["secondaryAnimation"], nodes),
            Version::One => springs.read_version_one(&document.json["extensions"]["VRMC_springBone"], nodes),
        }
        springs
    }

    /// The colliders that a spring keeps out of, with their numbers.
    pub fn colliders_of(&self, spring: &SourceSpring) -> impl Iterator<Item = (usize, &SourceCollider)> {
        let listed = self.chains[spring.chain].iter().filter_map(|&group| self.groups.get(group)).flatten();
        listed.filter_map(|&index| Some((index, self.colliders.get(index)?.as_ref()?)))
    }

    /// It names roots, and all below them swings. Its vectors are Unity's, with Z negated.
    fn read_version_zero(&mut self, json: &Value, nodes: &Nodes) {
        let unity = |vector: Vec3| vector.with_z(-vector.z);
        for group in json["colliderGroups"].list() {
            let first = self.colliders.len();
            for sphere in group["colliders"].list().iter().take(MAX_LISTED) {
                let centre = unity(sphere["offset"].numbers([0.0; 3]).into());
                self.colliders.push(collider(nodes, &group["node"], [centre; 2], sphere));
            }
            self.groups.push((first..self.colliders.len()).collect());
        }
        for group in json["boneGroups"].list() {
            let mut spring = self.begin_chain(group).with(group, "stiffiness");
            spring.gravity = unity(spring.gravity);
            let mut waiting: Vec<_> =
                group["bones"].list().iter().filter_map(|root| nodes.named(root)).collect();
            while let Some(node) = waiting.pop() {
                if self.by_node[node].is_some() {
                    continue;
                }
                let position = nodes.position(node);
                let onward =
                    nodes[node].parent.map_or(Vec3::ZERO, |parent| position - nodes.position(parent));
                let tail = match nodes[node].children.first() {
                    Some(&child) => nodes.position(child),
                    None => position + onward.normalize_or_zero() * TAIL_M,
                };
                self.by_node[node] = Some(SourceSpring { tail, ..spring.clone() });
                waiting.extend(&nodes[node].children);
            }
        }
    }

    /// It lists joints, of which the last is only a tail.
    fn read_version_one(&mut self, json: &Value, nodes: &Nodes) {
        for listed in json["colliders"].list() {
            let (sphere, capsule) = (&listed["shape"]["sphere"], &listed["shape"]["capsule"]);
            let (shape, end) = if capsule.is_object() { (capsule, "tail") } else { (sphere, "offset") };
            let ends = ["offset", end].map(|key| shape[key].numbers([0.0; 3]).into());
            self.colliders.push(collider(nodes, &listed["node"], ends, shape));
        }
        self.groups =
            json["colliderGroups"].list().iter().map(|group| indices(&group["colliders"])).collect();
        for listed in json["springs"].list() {
            let chain = self.begin_chain(listed);
            for pair in listed["joints"].list().windows(2) {
                if let (Some(head), Some(tail)) =
                    (nodes.named(&pair[0]["node"]), nodes.named(&pair[1]["node"]))
                {
                    let spring = chain.with(&pair[0], "stiffness");
                    self.by_node[head] = Some(SourceSpring { tail: nodes.position(tail), ..spring });
                }
            }
        }
    }

    fn begin_chain(&mut self, json: &Value) -> Chain {
        self.chains.push(indices(&json["colliderGroups"]));
        Chain(self.chains.len() - 1)
    }
}

#[derive(Clone, Copy)]
struct Chain(usize);

impl Chain {
    /// A spring of this chain, with no tail yet.
    fn with(self, json: &Value, stiffness_key: &str) -> SourceSpring {
        let down = Vec3::from(json["gravityDir"].numbers([0.0, -1.0, 0.0]));
        SourceSpring {
            tail: Vec3::ZERO,
            stiffness: json[stiffness_key].number(1.0),
            drag: json["dragForce"].number(0.5),
            gravity: down.normalize_or_zero() * json["gravityPower"].number(0.0),
            radius: json["hitRadius"].number(0.0),
            chain: self.0,
        }
    }
}

fn indices(list: &Value) -> Vec<usize> {
    list.list().iter().filter_map(Lenient::index).take(MAX_LISTED).collect()
}

fn collider(nodes: &Nodes, node: &Value, ends: [Vec3; 2], shape: &Value) -> Option<SourceCollider> {
    let node = nodes.named(node)?;
    let world = nodes[node].world;
    let radius = shape["radius"].number(0.0) * world.matrix3.x_axis.length();
    (radius > 0.0).then(|| SourceCollider { node, ends: ends.map(|end| world.transform_point3(end)), radius })
}
