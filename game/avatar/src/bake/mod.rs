//! A VRM file to a baked avatar. What is past a limit is reduced, and each reduction is reported.

mod atlas;
mod fit;
mod geometry;
mod images;
mod parts;
mod rig;
mod simplify;
mod textures;

use fit::Fit;
use images::Images;
use parts::Part;
use rig::Rig;

use crate::error::{AvatarError, Result, refusal};
use crate::format::{assemble, pack_body};
use crate::limits::{self, MAX_BAKED_BYTES};
use crate::model::{Avatar, Expression, LEVELS, Mesh, PRESETS};
use crate::vrm::{Glb, Source};

/// What an ordinary avatar is made to fit in. Seven copies then take 17 s at 2 Mbit/s.
const USUAL_BYTES: usize = 590_000;
/// A large mesh leaves at least this to the textures, and so makes the whole larger.
const LEAST_TEXTURE_BYTES: usize = 280_000;
const MAX_BODY_BYTES: usize = MAX_BAKED_BYTES - LEAST_TEXTURE_BYTES - 1000;

/// A baked avatar, and how it came about.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Baked {
    /// For [`Avatar::decode`]. The same file always gives the same.
    pub bytes: Vec<u8>,
    /// 0 for VRM 0.x, and 1 for VRM 1.0.
    pub vrm_version: u8,
    /// What there is less of than in the file, in a line each.
    pub reductions: Vec<String>,
}

#[derive(Default)]
struct Reductions(Vec<String>);

impl Reductions {
    fn note(&mut self, what: &str, before: usize, after: usize) {
        if after < before {
            self.0.push(format!("{what}: {before} to {after}"));
        }
    }
}

/// Reads a VRM 0.x or 1.0 file. This can take seconds, so keep it off any thread that must answer.
pub fn bake(file: &[u8]) -> std::result::Result<Baked, AvatarError> {
    let glb = Glb::open(file)?;
    let mut source = Source::read(&glb)?;
    let mut reductions = Reductions::default();
    let fit = Fit::of(&source)?;
    fit.apply(&mut source.surface, &mut reductions);
    let rig = Rig::of(&source, &fit, &mut reductions)?;

    let mut images = Images::new(&glb);
    let mut parts = parts::gather(&mut source, &rig, &mut images, &mut reductions)?;
    let sheets = textures::assign(&mut parts, &source);
    let mesh = geometry::weld(&source.surface, &parts, &rig);
    let mut avatar = Avatar {
        expressions: expressions(&source, &parts),
        terms: source.terms.clone(),
        skeleton: rig.skeleton,
        mesh: Mesh::default(),
        materials: parts.iter().map(|part| part.material).collect(),
        textures: Vec::new(),
    };
    let body = fit_mesh(&mut avatar, &mesh)?;
    reductions.note("triangles", mesh.triangles(0), avatar.triangles());
    reductions.note(
        "morphs",
        source.morph_count,
        avatar.mesh.morphs.iter().filter(|morph| !morph.is_empty()).count(),
    );

    let budget = USUAL_BYTES.saturating_sub(body.len()).max(LEAST_TEXTURE_BYTES);
    let textures = textures::pack(&sheets, &mut images, budget, &mut reductions)?;
    Ok(Baked {
        bytes: assemble(&body, textures),
        vrm_version: source.version as u8,
        reductions: reductions.0,
    })
}

/// Gives the avatar as much of the mesh as the limits allow, and returns its packed body.
fn fit_mesh(avatar: &mut Avatar, whole: &Mesh) -> Result<Vec<u8>> {
    let mut triangles = limits::TRIANGLES[0];
    loop {
        avatar.mesh =
            geometry::compact(whole, simplify::levels(whole, &avatar.skeleton, triangles), &avatar.materials);
        if avatar.triangles() == 0 {
            return Err(refusal("it has nothing to draw"));
        }
        if (0..LEVELS).any(|level| avatar.mesh.surface_m2(level) > limits::SURFACE_M2) {
            return Err(refusal(format!(
                "at the game's size its surfaces add up to more than the limit of {} m²",
                limits::SURFACE_M2
            )));
        }
        let body = pack_body(avatar);
        if body.len() <= MAX_BODY_BYTES && avatar.mesh.vertices.len() <= limits::VERTICES {
            return Ok(body);
        }
        triangles = avatar.triangles() * 3 / 4;
    }
}

fn expressions(source: &Source, parts: &[Part]) -> [Expression; PRESETS] {
    source.expressions.each_ref().map(|expression| {
        let change = |(index, part): (usize, &Part)| {
            let own = part.sole_source()?;
            let target = expression.paints.get(&own)?;
            Some((index as u8, target.plus(&source.materials[own].material.paint, -1.0)))
        };
        Expression {
            is_binary: expression.is_binary,
            stops_blinking: expression.stops_blinking,
            paints: parts.iter().enumerate().filter_map(change).collect(),
        }
    })
}
