//! A character, before it is written as either version.

use antics_avatar::model::Pass;
use glam::{Quat, Vec2, Vec3, Vec4, vec3};

use super::painting::rgb;
use super::piece::Piece;

#[derive(Clone)]
pub struct Node {
    /// A humanoid bone has its 1.0 name.
    pub name: String,
    pub is_humanoid: bool,
    pub parent: Option<usize>,
    /// Both are in the world, at rest.
    pub position: Vec3,
    pub rotation: Quat,
}

/// An MToon material. Its colours are in sRGB.
#[derive(Clone)]
pub struct Look {
    pub lit: Vec4,
    pub shade: Vec3,
    /// A PNG.
    pub image: Option<Vec<u8>>,
    pub pass: Pass,
    pub queue_offset: i32,
    pub is_two_sided: bool,
    pub uv_scale: Vec2,
    /// The texture's offset under each expression.
    pub uv_offsets: Vec<(&'static str, Vec2)>,
}

impl Look {
    /// Its shade is cooler than its light.
    pub fn plain(hex: u32) -> Self {
        Self {
            lit: rgb(hex),
            shade: rgb(hex).truncate() * vec3(0.72, 0.68, 0.82),
            image: None,
            pass: Pass::Opaque,
            queue_offset: 0,
            is_two_sided: false,
            uv_scale: Vec2::ONE,
            uv_offsets: Vec::new(),
        }
    }

    pub fn painted(image: Vec<u8>) -> Self {
        Self { image: Some(image), ..Self::plain(0xffffff) }
    }

    pub fn shaded(self, hex: u32) -> Self {
        Self { shade: rgb(hex).truncate(), ..self }
    }

    pub fn two_sided(self) -> Self {
        Self { is_two_sided: true, ..self }
    }
}

/// Spring joints. The last is only a tail.
#[derive(Clone, Default)]
pub struct Chain {
    pub nodes: Vec<usize>,
    pub stiffness: f32,
    pub drag: f32,
    pub gravity: f32,
}

/// Every chain keeps out of each. In 0.x it is a sphere at its first end.
#[derive(Clone, Copy)]
pub struct Capsule {
    pub node: usize,
    pub ends: [Vec3; 2],
    pub radius: f32,
}

/// A body's measures in a T-pose, in metres: heights, and distances from the middle.
#[derive(Clone, Copy)]
pub struct Build {
    /// Of the ankle, knee and hip.
    pub leg: [f32; 3],
    pub hip_aside: f32,
    pub shoulder_height: f32,
    /// Of the shoulder, elbow and wrist.
    pub arm: [f32; 3],
    pub head_height: f32,
}

#[derive(Clone, Default)]
pub struct Model {
    pub title: String,
    pub author: String,
    pub nodes: Vec<Node>,
    pub looks: Vec<Look>,
    pub pieces: Vec<Piece>,
    pub chains: Vec<Chain>,
    pub capsules: Vec<Capsule>,
    /// Morphs that no expression uses.
    pub idle_morphs: usize,
}

/// Each side's name, and its direction along X.
pub const SIDES: [(&str, f32); 2] = [("left", 1.0), ("right", -1.0)];

impl Model {
    /// Bones and nothing else.
    pub fn humanoid(title: &str, build: Build) -> Self {
        let mut model = Self { title: title.into(), author: "the Antics project".into(), ..Self::default() };
        let ([ankle, knee, hip], shoulder) = (build.leg, build.shoulder_height);
        let trunk = [
            ("hips", hip + 0.03),
            ("spine", hip * 0.7 + shoulder * 0.3),
            ("chest", hip * 0.35 + shoulder * 0.65),
            ("neck", shoulder + 0.03),
            ("head", build.head_height),
        ];
        model.bones(None, trunk.map(|(name, height)| (name.into(), Vec3::Y * height)));
        for (side, x) in SIDES {
            let arm = ["UpperArm", "LowerArm", "Hand"].into_iter().zip(build.arm);
            model.bones(
                Some("chest"),
                arm.map(|(bone, aside)| (format!("{side}{bone}"), vec3(x * aside, shoulder, 0.0))),
            );
            let leg = [("UpperLeg", hip), ("LowerLeg", knee), ("Foot", ankle)];
            model.bones(
                Some("hips"),
                leg.map(|(bone, height)| (format!("{side}{bone}"), vec3(x * build.hip_aside, height, 0.0))),
            );
        }
        model
    }

    /// Humanoid bones, each the child of the one before.
    pub fn bones(&mut self, parent: Option<&str>, bones: impl IntoIterator<Item = (String, Vec3)>) {
        let mut parent = parent.map(|name| self.node(name));
        for (name, position) in bones {
            self.nodes.push(Node { name, is_humanoid: true, parent, position, rotation: Quat::IDENTITY });
            parent = Some(self.nodes.len() - 1);
        }
    }

    pub fn add_node(&mut self, parent: usize, position: Vec3) -> usize {
        let name = format!("node{}", self.nodes.len());
        self.nodes.push(Node {
            name,
            is_humanoid: false,
            parent: Some(parent),
            position,
            rotation: Quat::IDENTITY,
        });
        self.nodes.len() - 1
    }

    /// Spring joints through these points, with the feel of `chain`. Returns them.
    pub fn add_chain(&mut self, parent: &str, points: &[Vec3], chain: &Chain) -> Vec<usize> {
        let mut last = self.node(parent);
        let mut add = |&point| {
            last = self.add_node(last, point);
            last
        };
        let nodes: Vec<_> = points.iter().map(&mut add).collect();
        self.chains.push(Chain { nodes: nodes.clone(), ..*chain });
        nodes
    }

    pub fn add_capsule(&mut self, node: &str, ends: [Vec3; 2], radius: f32) {
        self.capsules.push(Capsule { node: self.node(node), ends, radius });
    }

    pub fn add_look(&mut self, look: Look) -> usize {
        self.looks.push(look);
        self.looks.len() - 1
    }

    #[track_caller]
    pub fn node(&self, name: &str) -> usize {
        self.nodes.iter().position(|node| node.name == name).unwrap_or_else(|| panic!("no node is {name}"))
    }

    /// A side's three bones, of `Arm` or `Leg`.
    pub fn limb(&self, side: &str, kind: &str) -> [usize; 3] {
        let end = if kind == "Arm" { "Hand" } else { "Foot" };
        [format!("{side}Upper{kind}"), format!("{side}Lower{kind}"), format!("{side}{end}")]
            .map(|name| self.node(&name))
    }

    /// A piece that one bone carries.
    pub fn add_rigid(&mut self, look: usize, bone: &str, piece: Piece) {
        self.add_bending(look, &[self.node(bone)], 1.0, piece);
    }

    /// A piece that passes from each of these nodes to the next, over `blend_m` to either side of the joint.
    pub fn add_bending(&mut self, look: usize, nodes: &[usize], blend_m: f32, mut piece: Piece) {
        piece.skins = piece.positions.iter().map(|&point| self.weights(nodes, blend_m, point)).collect();
        self.pieces.push(Piece { look, ..piece });
    }

    pub fn weights(&self, nodes: &[usize], blend_m: f32, point: Vec3) -> Vec<(usize, f32)> {
        let mut weights = Vec::new();
        let mut left = 1.0;
        for pair in nodes.windows(2) {
            let [from, to] = [0, 1].map(|end| self.nodes[pair[end]].position);
            let past = ((point - to).dot((to - from).normalize()) / blend_m / 2.0 + 0.5).clamp(0.0, 1.0);
            let onward = past * past * (3.0 - 2.0 * past);
            weights.push((pair[0], left * (1.0 - onward)));
            left *= onward;
        }
        weights.push((nodes[nodes.len() - 1], left));
        weights
    }
}
