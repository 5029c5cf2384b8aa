//! The extension of VRM 0.x, with its own spellings and Unity's axes.

use antics_avatar::model::Pass;
use glam::Vec2;
use serde_json::{Value, json};

use super::file::File;
use super::model::{Look, Model};
use super::write::{EXPRESSIONS, Faces};

const PRESETS: [&str; EXPRESSIONS.len()] = ["blink", "joy", "sorrow", "angry", "unknown"];

pub(super) fn write(model: &Model, faces: &Faces, file: &mut File) {
    let humanoid = model.nodes.iter().enumerate().filter(|(_, node)| node.is_humanoid);
    let bones = humanoid.map(|(index, node)| {
        let name = node
            .name
            .replace("ThumbProximal", "ThumbIntermediate")
            .replace("ThumbMetacarpal", "ThumbProximal");
        json!({"bone": name, "node": index, "useDefaultValues": true})
    });
    let materials: Value = model
        .looks
        .iter()
        .enumerate()
        .map(|(index, look)| material(look, &file.json["materials"][index]))
        .collect();
    file.json["extensionsUsed"] = json!(["KHR_materials_unlit", "KHR_texture_transform", "VRM"]);
    file.json["extensions"] = json!({"VRM": {
        "specVersion": "0.0",
        "meta": {
            "title": model.title,
            "author": model.author,
            "allowedUserName": "Everyone",
            "violentUssageName": "Allow",
            "sexualUssageName": "Disallow",
            "commercialUssageName": "Allow",
            "licenseName": "Other",
    "otherLicenseUrl": "https://vrm.dev/licenses/1.0/",
    "otherPermissionUrl": "Redistribution and changes are allowed, and credit is not required.",
        },
        "humanoid": {"humanBones": bones.collect::<Value>()},
        "firstPerson": {"firstPersonBone": model.node("head"), "firstPersonBoneOffset": {"x": 0, "y": 0.1, "z": 0}, "meshAnnotations": []},
        "blendShapeMaster": {"blendShapeGroups": (0..PRESETS.len()).map(|index| expression(model, faces, index)).collect::<Value>()},
        "secondaryAnimation": springs(model),
        "materialProperties": materials,
    }});
}

/// Unity's V runs upward.
fn unity_offset(look: &Look, offset: Vec2) -> Vec2 {
    offset.with_y(1.0 - look.uv_scale.y - offset.y)
}

fn material(look: &Look, gltf: &Value) -> Value {
    let (mode, queue, keyword) = match look.pass {
        Pass::Opaque => (0, 2000, json!({})),
        Pass::Cutout => (1, 2450, json!({"_ALPHATEST_ON": true})),
        Pass::Blend => (2, 3000, json!({"_ALPHABLEND_ON": true})),
        Pass::BlendWithDepth => (3, 2501, json!({"_ALPHABLEND_ON": true})),
    };
    let textures = match gltf["pbrMetallicRoughness"].get("baseColorTexture") {
        Some(texture) => json!({"_MainTex": texture["index"], "_ShadeTexture": texture["index"]}),
        None => json!({}),
    };
    let offset = unity_offset(look, Vec2::ZERO);
    json!({
        "name": gltf["name"],
        "shader": "VRM/MToon",
        "renderQueue": queue + look.queue_offset,
        "floatProperties": {
            "_BlendMode": mode,
            "_ZWrite": u8::from(look.pass != Pass::Blend),
            "_CullMode": if look.is_two_sided { 0 } else { 2 },
            "_Cutoff": 0.5,
            "_ShadeShift": -0.1,
            "_ShadeToony": 0.82,
        },
        "vectorProperties": {
            "_Color": look.lit,
            "_ShadeColor": look.shade.extend(1.0),
            "_MainTex": [offset.x, offset.y, look.uv_scale.x, look.uv_scale.y],
        },
        "textureProperties": textures,
        "keywordMap": keyword,
        "tagMap": {},
    })
}

fn expression(model: &Model, faces: &Faces, index: usize) -> Value {
    let name = EXPRESSIONS[index];
    let mut values = Vec::new();
    for (material, look) in model.looks.iter().enumerate() {
        for (_, offset) in look.uv_offsets.iter().filter(|(expression, _)| *expression == name) {
            let offset = unity_offset(look, *offset);
            values.push(json!({
                "materialName": format!("material{material}"),
                "propertyName": "_MainTex_ST",
                "targetValue": [look.uv_scale.x, look.uv_scale.y, offset.x, offset.y],
            }));
        }
    }
    json!({
        "name": name[..1].to_uppercase() + &name[1..],
        "presetName": PRESETS[index],
        "isBinary": !values.is_empty(),
        "binds": faces.meshes.iter().map(|mesh| json!({"mesh": mesh, "index": index, "weight": 100})).collect::<Value>(),
        "materialValues": values,
    })
}

fn springs(model: &Model) -> Value {
    let colliders = model.capsules.iter().map(|capsule| {
        let offset = model.world(capsule.node).inverse().transform_point3(capsule.ends[0]);
        let sphere =
            json!({"offset": {"x": offset.x, "y": offset.y, "z": -offset.z}, "radius": capsule.radius});
        json!({"node": capsule.node, "colliders": [sphere]})
    });
    let groups = model.chains.iter().map(|chain| {
        json!({
            "bones": [chain.nodes[0]],
            "center": -1,
            "stiffiness": chain.stiffness,
            "dragForce": chain.drag,
            "gravityPower": chain.gravity,
            "gravityDir": {"x": 0, "y": -1, "z": 0},
            "hitRadius": 0.02,
            "colliderGroups": (0..model.capsules.len()).collect::<Value>(),
        })
    });
    json!({"boneGroups": groups.collect::<Value>(), "colliderGroups": colliders.collect::<Value>()})
}
