//! Choosing the joints. A node that never moves against its parent is folded into it, so the rest pose's
//! rotations, and whatever lies between humanoid bones, are gone.

use std::collections::BTreeMap;

use glam::{Mat3, Quat, Vec3, Vec4};

use super::Reductions;
use super::fit::Fit;
use crate::error::{Result, refusal};
use crate::limits;
use crate::model::{Bone, Collider, Drive, Joint, REACH_M, Skeleton, Spring};
use crate::vrm::{Constraint, ConstraintKind, Source, SourceVertex};

const SHORTEST_SPRING_M: f32 = 0.002;
const FAR_M: f32 = 2.0 * REACH_M;

pub(super) struct Rig {
    pub skeleton: Skeleton,
    /// By node, the joint that carries it.
    joint_of: Vec<u8>,
    /// By node.
    is_of_head: Vec<bool>,
}

impl Rig {
    pub fn of(source: &Source, fit: &Fit, reductions: &mut Reductions) -> Result<Self> {
        let nodes = &source.nodes;
        let is_near = |node| fit.point(nodes.position(node)).length() <= FAR_M;
        if !Bone::required().all(|bone| is_near(source.node_of(bone))) {
            return Err(refusal("a bone of its humanoid lies far from its body"));
        }
        let kept = choose(source, fit, is_near, reductions);

        let root = Joint { parent: 0, rest: Vec3::ZERO, drive: Drive::Fixed };
        let mut rig = Self {
            skeleton: Skeleton { joints: vec![root], colliders: Vec::new() },
            joint_of: vec![0; nodes.len()],
            is_of_head: nodes.subtree(source.node_of(Bone::Head)),
        };
        for &node in &nodes.order {
            let parent = nodes[node].parent.map_or(0, |parent| rig.joint_of[parent]);
            rig.joint_of[node] = parent;
            if kept.contains_key(&node) {
                rig.joint_of[node] = rig.skeleton.joints.len() as u8;
                rig.skeleton.joints.push(Joint { parent, rest: fit.point(nodes.position(node)), ..root });
            }
        }
        let mut colliders = BTreeMap::new();
        for (&node, role) in &kept {
            rig.skeleton.joints[usize::from(rig.joint_of[node])].drive = match *role {
                Role::Bone(bone) => Drive::Bone(bone),
                Role::Spring => rig.spring(source, fit, node, &mut colliders),
                Role::Constrained(constraint) => rig.constraint(source, fit, node, constraint),
                Role::Target => Drive::Fixed,
            };
        }
        reductions.note("nodes, to the joints that move", nodes.len(), rig.skeleton.joints.len());
        Ok(rig)
    }

    /// A vertex's joints, heaviest first, and their weights, which sum to 255.
    pub fn skin(&self, vertex: &SourceVertex) -> ([u8; 4], [u8; 4]) {
        let mut skin = [(0, 0.0); 4];
        for (node, weight) in vertex.skin.into_iter().filter(|(_, weight)| *weight > 0.0) {
            let joint = self.joint_of[node as usize];
            if let Some(slot) = skin.iter_mut().find(|(own, sum)| *own == joint || *sum == 0.0) {
                *slot = (joint, slot.1 + weight);
            }
        }
        skin.sort_by(|one, other| other.1.total_cmp(&one.1));
        let total: f32 = skin.iter().map(|(_, weight)| weight).sum();
        // In 64 steps, which nobody can tell from 255 and which packs far better.
        let mut weights = skin.map(|(_, weight)| (weight / total * 63.0).round() as u8 * 4);
        weights[0] = u8::MAX - weights[1..].iter().sum::<u8>();
        (std::array::from_fn(|slot| if weights[slot] > 0 { skin[slot].0 } else { 0 }), weights)
    }

    /// Any weight at all would take the neck too.
    pub fn is_of_head(&self, vertex: &SourceVertex) -> bool {
        let on_head = vertex.skin.iter().filter(|(node, _)| self.is_of_head[*node as usize]);
        on_head.map(|(_, weight)| weight).sum::<f32>() > 0.5
    }

    /// `bits` has the place in the skeleton of each of the file's colliders that is already there.
    fn spring(
        &mut self,
        source: &Source,
        fit: &Fit,
        node: usize,
        bits: &mut BTreeMap<usize, usize>,
    ) -> Drive {
        let Some(spring) = &source.springs.by_node[node] else { return Drive::Fixed };
        let mut colliders = 0;
        for (index, collider) in source.springs.colliders_of(spring) {
            let joint = self.joint_of[collider.node];
            let ends =
                collider.ends.map(|end| fit.point(end) - self.skeleton.joints[usize::from(joint)].rest);
            let has_room = self.skeleton.colliders.len() < limits::COLLIDERS;
            if has_room && !bits.contains_key(&index) && ends.iter().all(|end| end.length() <= FAR_M) {
                bits.insert(index, self.skeleton.colliders.len());
                self.skeleton.colliders.push(Collider {
                    joint,
                    ends,
                    radius: (collider.radius * fit.scale).min(1.0),
                });
            }
            colliders |= bits.get(&index).map_or(0, |bit| 1 << bit);
        }
        let gravity = fit.vector(spring.gravity).clamp_length_max(50.0);
        Drive::Spring(Spring {
            tail: fit.vector(spring.tail - source.nodes.position(node)),
            stiffness: (spring.stiffness * fit.scale).clamp(0.0, 50.0),
            drag: spring.drag.clamp(0.0, 1.0),
            gravity: if gravity.is_finite() { gravity } else { Vec3::ZERO },
            radius: (spring.radius * fit.scale).clamp(0.0, 1.0),
            colliders,
        })
    }

    fn constraint(&self, source: &Source, fit: &Fit, node: usize, constraint: Constraint) -> Drive {
        let attitude = |node: usize| {
            let axes = source.nodes[node]
                .world
                .matrix3
                .to_cols_array_2d()
                .map(|axis| Vec3::from(axis).normalize_or_zero());
            let rotation = Quat::from_mat3(&Mat3::from_cols(axes[0], axes[1], axes[0].cross(axes[1])));
            fit.rotation(Quat::from_vec4(Vec4::from(rotation).normalize_or(Vec4::W)))
        };
        let (own, theirs) = (attitude(node), attitude(constraint.source));
        let (source, weight) = (self.joint_of[constraint.source], constraint.weight);
        match constraint.kind {
            ConstraintKind::Roll(axis) => Drive::Roll { source, weight, axis: (own * axis).normalize() },
            ConstraintKind::Aim(axis) => Drive::Aim { source, weight, axis: (own * axis).normalize() },
            ConstraintKind::Copy => {
                Drive::Copy { source, weight, turn: (own * theirs.inverse()).normalize() }
            }
        }
    }
}

#[derive(Clone, Copy)]
enum Role {
    Bone(Bone),
    Spring,
    Constrained(Constraint),
    /// A constraint's source, which does not move by itself.
    Target,
}

/// The nodes that become joints. The limits on each kind add up to fewer than a skin may have.
fn choose(
    source: &Source,
    fit: &Fit,
    is_near: impl Fn(usize) -> bool,
    reductions: &mut Reductions,
) -> BTreeMap<usize, Role> {
    let nodes = &source.nodes;
    let mut is_weighted = vec![false; nodes.len()];
    for &(node, weight) in source.surface.vertices.iter().flat_map(|vertex| &vertex.skin) {
        is_weighted[node as usize] |= weight > 0.0;
    }
    let carries_vertices = nodes.with_ancestors(is_weighted);
    let carries_bones = nodes.with_ancestors(source.bones.iter().map(Option::is_some).collect());
    let free = || {
        nodes
            .order
            .iter()
            .copied()
            .filter(|&node| carries_vertices[node] && !carries_bones[node] && is_near(node))
    };

    let bones = source.bones.iter().enumerate().filter(|(node, _)| is_near(*node));
    let mut kept: BTreeMap<_, _> =
        bones.filter_map(|(node, bone)| Some((node, Role::Bone((*bone)?)))).collect();

    let swings = |&node: &usize| {
        let length =
            source.springs.by_node[node].as_ref().map(|spring| spring.tail.distance(nodes.position(node)));
        length.is_some_and(|length| (SHORTEST_SPRING_M..FAR_M).contains(&(length * fit.scale)))
    };
    // Past the limit, every strand still swings from its root, and the tips go stiff.
    let mut depths = vec![0usize; nodes.len()];
    let mut springs = Vec::new();
    for node in free() {
        depths[node] = nodes[node].parent.map_or(0, |parent| depths[parent]) + usize::from(swings(&node));
        springs.extend(Some(node).filter(swings));
    }
    springs.sort_by_key(|&node| depths[node]);
    reductions.note("spring joints", springs.len(), limits::SPRINGS);
    kept.extend(springs.into_iter().take(limits::SPRINGS).map(|node| (node, Role::Spring)));

    let constrained = free().filter_map(|node| Some((node, nodes[node].constraint?)));
    let constrained: Vec<_> = constrained.filter(|(_, constraint)| is_near(constraint.source)).collect();
    reductions.note("constraints", constrained.len(), limits::CONSTRAINTS);
    for (node, constraint) in constrained.into_iter().take(limits::CONSTRAINTS) {
        kept.insert(node, Role::Constrained(constraint));
        kept.entry(constraint.source).or_insert(Role::Target);
    }
    kept
}
