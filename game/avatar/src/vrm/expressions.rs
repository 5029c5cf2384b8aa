//! The five expressions that the game shows. All other morphs are dropped.

use std::collections::BTreeMap;

use glam::{Vec2, Vec4, Vec4Swizzles};
use serde_json::Value;

use super::json::Lenient;
use super::materials::{SourceMaterial, flip_v, unity_colour, within_range};
use super::{Document, Version};
use crate::model::{PRESETS, Paint};

/// For each preset and version: sets of names that make it together, of which the first that does anything counts.
const NAMES: [[&[&[&str]]; 2]; PRESETS] = [
    [&[&["blink"], &["blink_l", "blink_r"]], &[&["blink"], &["blinkLeft", "blinkRight"]]],
    [&[&["joy"], &["fun"]], &[&["happy"], &["relaxed"]]],
    [&[&["sorrow"]], &[&["sad"]]],
    [&[&["angry"]], &[&["angry"]]],
    [&[&["surprised"]], &[&["surprised"]]],
];
/// Of each kind, in one expression.
const MAX_BINDS: usize = 64;

pub(super) struct MorphBind {
    /// A mesh in 0.x, and a node in 1.0.
    pub owner: usize,
    pub target: usize,
    pub weight: f32,
}

#[derive(Default)]
pub(crate) struct SourceExpression {
    pub is_binary: bool,
    pub stops_blinking: bool,
    /// By material, what it becomes.
    pub paints: BTreeMap<usize, Paint>,
    pub(super) morphs: Vec<MorphBind>,
}

pub(super) fn read(document: Document, materials: &[SourceMaterial]) -> [SourceExpression; PRESETS] {
    let combine = |names: &&[&str]| {
        let mut expression = SourceExpression::default();
        for name in *names {
            match document.version {
                Version::Zero => expression.add_version_zero(document, name, materials),
                Version::One => {
                    expression.add_version_one(&document.vrm["expressions"]["preset"][name], materials)
                }
            }
        }
        expression
    };
    let does_anything = |found: &SourceExpression| !found.morphs.is_empty() || !found.paints.is_empty();
    NAMES.map(|sets| {
        sets[document.version as usize].iter().map(combine).find(does_anything).unwrap_or_default()
    })
}

fn binds(list: &Value) -> impl Iterator<Item = &Value> {
    list.list().iter().take(MAX_BINDS)
}

impl SourceExpression {
    fn add_version_zero(&mut self, document: Document, name: &str, materials: &[SourceMaterial]) {
        let groups = document.vrm["blendShapeMaster"]["blendShapeGroups"].list();
        // 0.x has no preset for surprise, and exporters give it by name.
        let by = |key: &str| groups.iter().find(|group| group[key].text().eq_ignore_ascii_case(name));
        let Some(group) = by("presetName").or_else(|| by("name")) else { return };
        self.is_binary |= group["isBinary"] == true;
        // 0.x cannot say, and closing the eyes twice pushes the lids through the cheeks.
        self.stops_blinking = true;
        self.add_morphs(&group["binds"], "mesh", 100.0);
        for bind in binds(&group["materialValues"]) {
            let named = document.json["materials"]
                .list()
                .iter()
                .position(|json| json["name"] == bind["materialName"]);
            let (target, property) = (&bind["targetValue"], bind["propertyName"].text());
            let uv = Vec4::from(target.numbers([1.0, 1.0, 0.0, 0.0]));
            self.repaint(named, materials, |paint| match property {
                "_Color" => paint.lit = unity_colour(target, [1.0; 4]),
                "_ShadeColor" => paint.shade = unity_colour(target, [1.0; 4]).xyz(),
                "_MainTex_ST" => paint.uv = flip_v(uv),
                "_MainTex_ST_S" => paint.uv = paint.uv.with_x(uv.x).with_z(uv.z),
                "_MainTex_ST_T" => paint.uv = paint.uv.with_y(uv.y).with_w(flip_v(uv).w),
                _ => {}
            });
        }
    }

    fn add_version_one(&mut self, json: &Value, materials: &[SourceMaterial]) {
        self.is_binary |= json["isBinary"] == true;
        self.stops_blinking |= matches!(json["overrideBlink"].text(), "block" | "blend");
        self.add_morphs(&json["morphTargetBinds"], "node", 1.0);
        for bind in binds(&json["materialColorBinds"]) {
            let target = Vec4::from(bind["targetValue"].numbers([1.0; 4]));
            self.repaint(bind["material"].index(), materials, |paint| match bind["type"].text() {
                "color" => paint.lit = target,
                "shadeColor" => paint.shade = target.xyz(),
                _ => {}
            });
        }
        for bind in binds(&json["textureTransformBinds"]) {
            let (scale, [u, v]) =
                (Vec2::from(bind["scale"].numbers([1.0; 2])), bind["offset"].numbers([0.0; 2]));
            self.repaint(bind["material"].index(), materials, |paint| paint.uv = (scale, u, v).into());
        }
    }

    fn add_morphs(&mut self, list: &Value, owner: &str, full_weight: f32) {
        let read = |bind: &Value| {
            let weight = bind["weight"].number(full_weight) / full_weight;
            Some(MorphBind { owner: bind[owner].index()?, target: bind["index"].index()?, weight })
        };
        self.morphs.extend(binds(list).filter_map(read));
    }

    fn repaint(
        &mut self,
        index: Option<usize>,
        materials: &[SourceMaterial],
        change: impl FnOnce(&mut Paint),
    ) {
        let Some(index) = index.filter(|&index| index < materials.len()) else { return };
        let own = materials[index].material.paint;
        let mut paint = self.paints.remove(&index).unwrap_or(own);
        let is_unlit = paint.shade == paint.lit.xyz() && materials[index].material.sharpness == 0.0;
        change(&mut paint);
        if is_unlit {
            paint.shade = paint.lit.xyz();
        }
        if paint != own {
            self.paints.insert(index, within_range(paint));
        }
    }
}
