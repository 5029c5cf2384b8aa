//! Every triangle that the file shows, skinned into its rest pose.

use std::collections::{BTreeMap, HashMap};

use glam::{Affine3A, Mat4, Vec3};
use serde_json::Value;

use super::accessor::Accessor;
use super::expressions::SourceExpression;
use super::json::Lenient;
use super::materials::SourceMaterial;
use super::nodes::Nodes;
use super::primitive::{Bind, Instance, Primitive, SourceVertex, count_triangles};
use super::{Document, Version};
use crate::error::{Result, damaged, refusal};
use crate::limits::FILE_TRIANGLES;
use crate::model::PRESETS;

/// Against the limit, a primitive counts as at least this many triangles, since even an empty one takes time.
const LEAST_TRIANGLES: usize = 20;
/// How many times, in all, a morph may be applied to a vertex.
const MAX_MORPH_STEPS: usize = 100_000_000;
const MAX_POSED_MORPHS: usize = 256;

pub(crate) struct Surface {
    pub vertices: Vec<SourceVertex>,
    /// By material. No vertex is in two.
    pub triangles: Vec<Vec<[u32; 3]>>,
    /// How far each expression moves a vertex. The first is for those that none moves.
    pub morphs: Vec<[Vec3; PRESETS]>,
}

impl Surface {
    pub(super) fn read(
        document: Document,
        nodes: &Nodes,
        materials: &[SourceMaterial],
        expressions: &[SourceExpression; PRESETS],
    ) -> Result<Self> {
        let skins = document.json["skins"].list().iter().map(|skin| read_skin(document, nodes, skin));
        let skins = skins.collect::<Result<Vec<_>>>()?;
        let instances = instances(document, nodes, &skins, expressions)?;
        let mut surface = Self {
            vertices: Vec::new(),
            triangles: vec![Vec::new(); materials.len()],
            morphs: vec![[Vec3::ZERO; PRESETS]],
        };
        for instance in &instances {
            for primitive in instance.primitives {
                surface.add(document, instance, primitive, materials)?;
            }
        }
        match surface.vertices.is_empty() {
            true => Err(refusal("it has nothing to draw")),
            false => Ok(surface),
        }
    }

    fn add(
        &mut self,
        document: Document,
        instance: &Instance,
        json: &Value,
        materials: &[SourceMaterial],
    ) -> Result<()> {
        let index = json["material"].index().unwrap_or(usize::MAX).min(materials.len() - 1);
        let Some(primitive) = Primitive::open(document, instance, json, &materials[index])? else {
            return Ok(());
        };
        let first = self.vertices.len();
        // Where each vertex that has been read now is, and whether it was mirrored on the way.
        let mut read: HashMap<usize, (u32, bool)> = HashMap::new();
        for corners in primitive.triangles(json) {
            if corners.iter().any(|&corner| corner >= primitive.positions.count) {
                return Err(damaged("a triangle names a vertex that is not there"));
            }
            let [(a, is_mirrored), (b, _), (c, _)] = corners.map(|corner| {
                *read.entry(corner).or_insert_with(|| {
                    let (vertex, is_mirrored) = primitive.vertex(corner, &mut self.morphs);
                    self.vertices.push(vertex);
                    (self.vertices.len() as u32 - 1, is_mirrored)
                })
            });
            let triangle =
                if is_mirrored == materials[index].shows_back_only { [a, b, c] } else { [a, c, b] };
            if primitive.normals.is_none() {
                let [a, b, c] = triangle.map(|corner| self.vertices[corner as usize].position);
                triangle
                    .iter()
                    .for_each(|&corner| self.vertices[corner as usize].normal += (b - a).cross(c - a));
            }
            self.triangles[index].push(triangle);
        }
        self.vertices[first..]
            .iter_mut()
            .for_each(|vertex| vertex.normal = vertex.normal.normalize_or(Vec3::Y));
        Ok(())
    }
}

fn read_skin(document: Document, nodes: &Nodes, skin: &Value) -> Result<Vec<(u32, Affine3A)>> {
    let inverse_binds = Accessor::open(document.glb, &skin["inverseBindMatrices"])?;
    let joint = |(index, node): (usize, &Value)| {
        let inverse =
            inverse_binds.as_ref().map_or(Mat4::IDENTITY, |all| Mat4::from_cols_array(&all.get(index)));
        // Exporters leave −1 for a bone that was deleted. Its weights then count for nothing.
        nodes.named(node).map_or((u32::MAX, Affine3A::ZERO), |node| {
            (node as u32, nodes[node].world * Affine3A::from_mat4(inverse))
        })
    };
    Ok(skin["joints"].list().iter().enumerate().map(joint).collect())
}

/// Also refuses a file that is past the limits, before any of its vertices is read.
fn instances<'a>(
    document: Document<'a>,
    nodes: &Nodes,
    skins: &'a [Vec<(u32, Affine3A)>],
    expressions: &[SourceExpression; PRESETS],
) -> Result<Vec<Instance<'a>>> {
    let annotations = annotations(document);
    let (mut instances, mut triangles, mut morph_steps) = (Vec::new(), 0usize, 0usize);
    for &node in nodes.order.iter().filter(|&&node| nodes[node].is_shown) {
        let json = &document.json["nodes"][node];
        let Some(mesh_index) = json["mesh"].index() else { continue };
        let mesh = &document.json["meshes"][mesh_index];
        let owner = if document.version == Version::Zero { mesh_index } else { node };
        let seen = annotations.get(&owner).copied().unwrap_or_default();
        if seen.eq_ignore_ascii_case("firstPersonOnly") {
            continue;
        }
        let weights = json.get("weights").unwrap_or(&mesh["weights"]);
        let instance = Instance {
            node,
            primitives: mesh["primitives"].list(),
            skin: json["skin"].index().and_then(|skin| skins.get(skin)).map_or(&[], Vec::as_slice),
            world: nodes[node].world,
            binds: binds(weights, owner, expressions),
            is_third_person_only: seen.eq_ignore_ascii_case("thirdPersonOnly"),
        };
        let count =
            |primitive| count_triangles(document, primitive).clamp(LEAST_TRIANGLES, FILE_TRIANGLES + 1);
        let own = instance.primitives.iter().map(count).fold(LEAST_TRIANGLES, usize::saturating_add);
        triangles = triangles.saturating_add(own);
        morph_steps = morph_steps.saturating_add(own.saturating_mul(instance.binds.len()));
        if triangles > FILE_TRIANGLES {
            return Err(refusal("it has more than the limit of 2 million triangles"));
        }
        if morph_steps > MAX_MORPH_STEPS {
            return Err(refusal("its expressions use too many morphs for a mesh of its size"));
        }
        instances.push(instance);
    }
    Ok(instances)
}

/// From where each mesh or node is seen.
fn annotations<'a>(document: Document<'a>) -> BTreeMap<usize, &'a str> {
    let (owner, kind) =
        if document.version == Version::Zero { ("mesh", "firstPersonFlag") } else { ("node", "type") };
    let listed = document.vrm["firstPerson"]["meshAnnotations"].list().iter();
    listed.filter_map(|annotation| Some((annotation[owner].index()?, annotation[kind].text()))).collect()
}

fn binds(weights: &Value, owner: usize, expressions: &[SourceExpression; PRESETS]) -> Vec<Bind> {
    let posed = weights.list().iter().take(MAX_POSED_MORPHS * 4).map(|weight| weight.number(0.0)).enumerate();
    let posed = posed.filter(|(_, weight)| *weight != 0.0).take(MAX_POSED_MORPHS);
    let mut binds: Vec<_> = posed.map(|(target, weight)| Bind { target, weight, preset: None }).collect();
    for (preset, expression) in expressions.iter().enumerate() {
        let own = expression.morphs.iter().filter(|bind| bind.owner == owner);
        binds.extend(own.map(|bind| Bind { target: bind.target, weight: bind.weight, preset: Some(preset) }));
    }
    binds
}
