//! Which node is which bone.

use super::json::Lenient;
use super::{Document, Version};
use crate::error::{Result, refusal};
use crate::model::{Bone, Side};

/// By node.
pub(super) fn read(document: Document, nodes: usize) -> Result<Vec<Option<Bone>>> {
    let listed = &document.vrm["humanoid"]["humanBones"];
    let node_named = |name: &str| {
        let entry = match document.version {
            Version::Zero => listed.list().iter().find(|entry| entry["bone"] == name)?,
            Version::One => &listed[name],
        };
        entry["node"].index().filter(|&node| node < nodes)
    };
    let mut bones = vec![None; nodes];
    for (name, bone) in names(document.version) {
        match node_named(&name).filter(|&node| bones[node].is_none()) {
            Some(node) => bones[node] = Some(bone),
            None if Bone::required().any(|required| required == bone) => {
                return Err(refusal(format!(
                    "its humanoid has no {name} bone. Assign one, and export it again"
                )));
            }
            None => {}
        }
    }
    Ok(bones)
}

/// Those that are required come first, in case a node is named twice.
fn names(version: Version) -> Vec<(String, Bone)> {
    let mut names = vec![("hips".into(), Bone::Hips), ("head".into(), Bone::Head)];
    let sides = [("left", Side::Left), ("right", Side::Right)];
    for (prefix, side) in sides {
        let parts = ["UpperArm", "LowerArm", "Hand", "UpperLeg", "LowerLeg", "Foot"];
        let bones = Bone::arm(side).into_iter().chain(Bone::leg(side));
        names.extend(parts.into_iter().zip(bones).map(|(part, bone)| (format!("{prefix}{part}"), bone)));
    }
    names.extend([("spine".into(), Bone::Spine), ("chest".into(), Bone::Chest), ("neck".into(), Bone::Neck)]);
    // 1.0 moved the thumb's names along by one.
    let thumb_middle = if version == Version::Zero { "Intermediate" } else { "Proximal" };
    for (prefix, side) in sides {
        names.extend(
            [thumb_middle, "Distal"].map(|joint| (format!("{prefix}Thumb{joint}"), Bone::Thumb(side))),
        );
        for finger in ["Index", "Middle", "Ring", "Little"] {
            let joints = ["Proximal", "Intermediate", "Distal"];
            names.extend(joints.map(|joint| (format!("{prefix}{finger}{joint}"), Bone::Finger(side))));
        }
    }
    names
}
