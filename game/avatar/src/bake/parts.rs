//! The file's materials as at most 16 parts, in the order in which they are drawn.

use glam::{Vec3, Vec4Swizzles};

use super::Reductions;
use super::atlas::{self, Cell};
use super::images::Images;
use super::rig::Rig;
use crate::error::Result;
use crate::limits;
use crate::model::{Material, Paint, Pass};
use crate::vrm::{Source, SourceMaterial};

/// People look at a face, so its surface counts for more.
const HEAD_WEIGHT: f32 = 6.0;

pub(super) struct Part {
    pub material: Material,
    /// The file's materials that it draws.
    pub sources: Vec<usize>,
    /// With several sources, the place of each in the part's own texture.
    pub cells: Vec<Cell>,
    /// How much of the avatar it is, in weighted square metres.
    pub prominence: f32,
    is_animated: bool,
}

impl Part {
    pub fn sole_source(&self) -> Option<usize> {
        if let [only] = self.sources[..] { Some(only) } else { None }
    }

    fn absorb(&mut self, other: Self) {
        let is_two_sided = self.material.is_two_sided || other.material.is_two_sided;
        if other.prominence > self.prominence {
            self.material = other.material;
        }
        self.material.is_two_sided = is_two_sided;
        self.sources.extend(other.sources);
        self.prominence += other.prominence;
        self.is_animated = false;
    }
}

pub(super) fn gather(
    source: &mut Source,
    rig: &Rig,
    images: &mut Images,
    reductions: &mut Reductions,
) -> Result<Vec<Part>> {
    let drawn: Vec<_> = (0..source.materials.len()).filter(|&index| is_drawn(source, index)).collect();
    for &index in &drawn {
        use_originals(&mut source.materials[index], images)?;
    }
    let mut distinct: Vec<usize> = Vec::new();
    for &index in &drawn {
        match distinct.iter().find(|&&earlier| are_alike(source, earlier, index)) {
            Some(&earlier) => {
                let triangles = std::mem::take(&mut source.surface.triangles[index]);
                source.surface.triangles[earlier].extend(triangles);
            }
            None => distinct.push(index),
        }
    }

    let mut parts = Vec::new();
    for index in distinct {
        parts.push(Part {
            material: with_one_texture(&source.materials[index], images)?,
            sources: vec![index],
            cells: Vec::new(),
            prominence: prominence(source, rig, index),
            is_animated: is_animated(source, index),
        });
    }
    sort(&mut parts, &source.materials);
    merge_past_the_limit(&mut parts);
    for part in parts.iter_mut().filter(|part| part.sources.len() > 1) {
        // Each source's own colour and cutoff go into the atlas.
        let Paint { lit, shade, .. } = part.material.paint;
        part.material.paint =
            Paint { shade: (shade / lit.xyz().max(Vec3::splat(0.01))).min(Vec3::ONE), ..Paint::WHITE };
        part.material.cutoff = atlas::CUTOFF;
        part.cells = atlas::lay_out(source, &part.sources);
    }
    reductions.note("materials", drawn.len(), parts.len());
    Ok(parts)
}

fn is_animated(source: &Source, material: usize) -> bool {
    source.expressions.iter().any(|expression| expression.paints.contains_key(&material))
}

/// Authors hide a mesh by making it clear.
fn is_drawn(source: &Source, index: usize) -> bool {
    let material = &source.materials[index].material;
    let is_clear = material.pass != Pass::Opaque && material.paint.lit.w == 0.0;
    !source.surface.triangles[index].is_empty() && (!is_clear || is_animated(source, index))
}

fn use_originals(material: &mut SourceMaterial, images: &mut Images) -> Result<()> {
    for image in material
        .texture
        .as_mut()
        .map(|texture| &mut texture.image)
        .into_iter()
        .chain(&mut material.shade_image)
    {
        *image = images.original(*image)?;
    }
    Ok(())
}

fn are_alike(source: &Source, one: usize, other: usize) -> bool {
    let look = |index: usize| {
        let own = &source.materials[index];
        (own.material, own.texture, own.shade_image, (own.material.pass > Pass::Cutout).then_some(own.queue))
    };
    look(one) == look(other) && !is_animated(source, one) && !is_animated(source, other)
}

/// The shade colour will multiply the base texture. Where it had another or none, it makes up the difference.
fn with_one_texture(source: &SourceMaterial, images: &mut Images) -> Result<Material> {
    let mut material = source.material;
    let base_image = source.texture.map(|texture| texture.image);
    if source.shade_image != base_image {
        let ratio = images.mean(source.shade_image)? / images.mean(base_image)?.max(Vec3::splat(0.01));
        material.paint.shade = (material.paint.shade * ratio).min(material.paint.lit.xyz());
    }
    Ok(material)
}

fn prominence(source: &Source, rig: &Rig, material: usize) -> f32 {
    let weighted_area = |corners: &[u32; 3]| {
        let [a, b, c] = corners.map(|corner| &source.surface.vertices[corner as usize]);
        let area = (b.position - a.position).cross(c.position - a.position).length() / 2.0;
        if rig.is_of_head(a) { area * HEAD_WEIGHT } else { area }
    };
    source.surface.triangles[material].iter().map(weighted_area).sum()
}

/// Order matters only among blended parts. The others go by size, so that small ones are neighbours.
fn sort(parts: &mut [Part], materials: &[SourceMaterial]) {
    parts.sort_by(|one, other| {
        let within_pass = match one.material.pass {
            Pass::Opaque | Pass::Cutout => other.prominence.total_cmp(&one.prominence),
            Pass::BlendWithDepth | Pass::Blend => {
                materials[one.sources[0]].queue.cmp(&materials[other.sources[0]].queue)
            }
        };
        one.material.pass.cmp(&other.material.pass).then(within_pass)
    });
}

/// Only neighbours merge, which keeps the order of drawing. A merged part loses its expressions, so those go last.
fn merge_past_the_limit(parts: &mut Vec<Part>) {
    while parts.len() > limits::MATERIALS {
        let cost = |&at: &usize| {
            let (one, other) = (&parts[at - 1], &parts[at]);
            (one.is_animated || other.is_animated, (one.prominence + other.prominence).to_bits())
        };
        let in_one_pass =
            (1..parts.len()).filter(|&at| parts[at - 1].material.pass == parts[at].material.pass);
        let at = in_one_pass.min_by_key(cost).expect("there are more parts than passes");
        let later = parts.remove(at);
        parts[at - 1].absorb(later);
    }
}
