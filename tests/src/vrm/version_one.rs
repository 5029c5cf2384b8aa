//! The extensions of VRM 1.0.

use antics_avatar::model::Pass;
use serde_json::{Map, Value, json};

use super::file::File;
use super::model::Model;
use super::write::{EXPRESSIONS, Faces, linear};

pub(super) fn write(model: &Model, faces: &Faces, file: &mut File) {
    for (index, look) in model.looks.iter().enumerate() {
        let material = &mut file.json["materials"][index];
        let mut mtoon = json!({
            "specVersion": "1.0",
            "shadeColorFactor": linear(look.shade),
            "shadingToonyFactor": 0.9,
            "transparentWithZWrite": look.pass == Pass::BlendWithDepth,
            "renderQueueOffsetNumber": look.queue_offset,
        });
        if let Some(texture) = material["pbrMetallicRoughness"].get("baseColorTexture") {
            mtoon["shadeMultiplyTexture"] = texture.clone();
        }
        material["extensions"]["VRMC_materials_mtoon"] = mtoon;
    }
    let humanoid = model.nodes.iter().enumerate().filter(|(_, node)| node.is_humanoid);
    let bones: Map<_, _> =
        humanoid.map(|(index, node)| (node.name.clone(), json!({"node": index}))).collect();
    let presets: Map<_, _> = (0..EXPRESSIONS.len()).map(|index| expression(model, faces, index)).collect();
    file.json["extensionsUsed"] = json!([
        "KHR_materials_unlit",
        "KHR_texture_transform",
        "VRMC_vrm",
        "VRMC_materials_mtoon",
        "VRMC_springBone"
    ]);
    file.json["extensions"] = json!({
        "VRMC_vrm": {
            "specVersion": "1.0",
            "meta": meta(model),
            "humanoid": {"humanBones": bones},
            "expressions": {"preset": presets},
        },
        "VRMC_springBone": springs(model),
    });
}

fn meta(model: &Model) -> Value {
    json!({
        "name": model.title,
        "authors": [model.author],
        "licenseUrl": "https://vrm.dev/licenses/1.0/",
        "avatarPermission": "everyone",
        "allowExcessivelyViolentUsage": true,
        "allowPoliticalOrReligiousUsage": true,
        "commercialUsage": "corporation",
        "creditNotation": "unnecessary",
        "allowRedistribution": true,
        "modification": "allowModificationRedistribution",
    })
}

fn expression(model: &Model, faces: &Faces, index: usize) -> (String, Value) {
    let name = EXPRESSIONS[index];
    let morphs: Vec<_> =
        faces.nodes.iter().map(|node| json!({"node": node, "index": index, "weight": 1})).collect();
    let mut transforms = Vec::new();
    for (material, look) in model.looks.iter().enumerate() {
        let offsets = look.uv_offsets.iter().filter(|(expression, _)| *expression == name);
        transforms.extend(
            offsets
                .map(|(_, offset)| json!({"material": material, "scale": look.uv_scale, "offset": offset})),
        );
    }
    let mut expression = json!({
        "isBinary": !transforms.is_empty(),
        "overrideBlink": if name == "blink" { "none" } else { "block" },
    });
    for (key, binds) in [("morphTargetBinds", morphs), ("textureTransformBinds", transforms)] {
        if !binds.is_empty() {
            expression[key] = binds.into();
        }
    }
    (name.into(), expression)
}

fn springs(model: &Model) -> Value {
    let colliders = model.capsules.iter().map(|capsule| {
        let [offset, tail] = capsule.ends.map(|end| model.world(capsule.node).inverse().transform_point3(end));
        json!({"node": capsule.node, "shape": {"capsule": {"offset": offset, "tail": tail, "radius": capsule.radius}}})
    });
    let springs = model.chains.iter().map(|chain| {
        let joint = |node| {
            json!({"node": node, "stiffness": chain.stiffness, "dragForce": chain.drag, "gravityPower": chain.gravity, "hitRadius": 0.02})
        };
        json!({"joints": chain.nodes.iter().map(joint).collect::<Value>(), "colliderGroups": [0]})
    });
    json!({
        "specVersion": "1.0",
        "colliders": colliders.collect::<Value>(),
        "colliderGroups": [{"colliders": (0..model.capsules.len()).collect::<Value>()}],
        "springs": springs.collect::<Value>(),
    })
}
