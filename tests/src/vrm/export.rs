//! A file of the shape that VRoid Studio exports, which is what most players bring: about 30,000
//! triangles, 120 joints, 16 materials, 56 morphs, and detailed textures that decode to 100 MB.

use std::f32::consts::TAU;

use antics_avatar::model::Pass;
use glam::{Vec2, Vec3, Vec4, vec2, vec3};

use super::file::File;
use super::ladybird::ladybird;
use super::model::{Chain, Look, Model, SIDES};
use super::painting::{cover, paint};
use super::piece::{Piece, direction};
use super::write::{Layout, Version};

const USUAL_DETAIL: f32 = 1.9;
/// Of the textures, in the order of the looks: the skin, the hair, the bodice and the skirt are largest.
const SIDES_PX: [u32; 16] =
    [2048, 2048, 2048, 2048, 1024, 1024, 1024, 512, 512, 1024, 1024, 1024, 1024, 512, 512, 512];

/// Both arguments are 1 for an ordinary one. `triangles` multiplies their number, and `texture_side` each side.
pub fn export(version: Version, triangles: f32, texture_side: f32) -> File {
    let detail = USUAL_DETAIL * triangles.sqrt();
    let mut model = ladybird(detail);
    model.title = "Export".into();
    model.idle_morphs = 51;
    add_fingers(&mut model);
    add_strands(&mut model, detail);
    roughen(&mut model);
    for (index, (look, side)) in model.looks.iter_mut().zip(SIDES_PX).enumerate() {
        add_detail(look, (side as f32 * texture_side) as u32, index as u32);
    }
    model.file_as(
        version,
        Layout { shares_vertices: version == Version::Zero, has_sparse_morphs: true, is_rigid: false },
    )
}

fn add_fingers(model: &mut Model) {
    for (side, x) in SIDES {
        for (finger, z) in
            [("Thumb", 0.04), ("Index", 0.024), ("Middle", 0.008), ("Ring", -0.008), ("Little", -0.024)]
        {
            let joints = if finger == "Thumb" {
                ["Metacarpal", "Proximal", "Distal"]
            } else {
                ["Proximal", "Intermediate", "Distal"]
            };
            let place = |along: f32| vec3(x * (0.53 + along * 0.02), 0.89, z);
            let names = joints.map(|joint| format!("{side}{finger}{joint}"));
            model.bones(
                Some(&format!("{side}Hand")),
                names.clone().into_iter().zip([0.0, 1.0, 2.0].map(place)),
            );
            let tube = Piece::tube([6, 6], &[(place(0.0), 0.009), (place(2.6), 0.008), (place(3.0), 0.0)]);
            model.add_bending(0, &names.map(|name| model.node(&name)), 0.006, tube);
        }
    }
}

/// Cards of cut-out hair down the back, in as many looks as make 16.
fn add_strands(model: &mut Model, detail: f32) {
    const STRANDS: usize = 10;
    let first = model.looks.len();
    let locks = paint(256, 256, |place| {
        let tip = 0.7 + 0.3 * (place.x * TAU * 2.5).sin().abs();
        vec3(0.29, 0.23, 0.41).extend(cover(place.y - tip, 0.01))
    });
    model.looks.resize(SIDES_PX.len(), Look { pass: Pass::Cutout, ..Look::painted(locks).two_sided() });
    for strand in 0..STRANDS {
        let bearing = TAU / 2.0 + (strand as f32 / (STRANDS - 1) as f32 - 0.5) * 2.2;
        let point = |aside: f32, down: f32| {
            direction(bearing + aside, 0.0) * (0.24 + 0.02 * down) + Vec3::Y * (1.17 - down * 0.36)
        };
        let feel = Chain { stiffness: 0.8, drag: 0.4, ..Chain::default() };
        let chain = model.add_chain("head", &[0.0, 0.33, 0.66, 1.0].map(|down| point(0.0, down)), &feel);
        let card = Piece::sheet([3.0, 8.0].map(|steps| (steps * detail) as u32), |u, v| {
            point((u - 0.5) * 0.34, 1.0 - v)
        });
        model.add_bending(first + strand % (SIDES_PX.len() - first), &chain[..3], 0.05, card);
    }
}

/// A formula's even steps would pack far better than what a modeller leaves.
fn roughen(model: &mut Model) {
    for piece in model.pieces.iter_mut().filter(|piece| piece.morphs.is_empty()) {
        for ((position, normal), uv) in piece.positions.iter_mut().zip(&mut piece.normals).zip(&mut piece.uvs)
        {
            // By place, so that seams stay shut.
            let place = (position.truncate() + position.z * 1.7 + 4.0) * 130.0;
            let chance = Vec3::from([1, 2, 3].map(|seed| noise(place, seed))) - 0.5;
            *position += chance * 0.003;
            *normal = (*normal + chance * 0.15).normalize();
            *uv = (*uv + chance.truncate() * 0.006).clamp(Vec2::ZERO, Vec2::ONE);
        }
    }
}

/// Paints the look again at this size, with blotches, a weave and a grain, as a painter's brushes leave.
fn add_detail(look: &mut Look, side: u32, seed: u32) {
    let before = look.image.take().map(|png| image::load_from_memory(&png).unwrap().into_rgba8());
    look.image = Some(paint(side, side, |place| {
        let sampled =
            before.as_ref().and_then(|before| image::imageops::sample_bilinear(before, place.x, place.y));
        let base = sampled.map_or(Vec4::ONE, |texel| Vec4::from(texel.0.map(f32::from)) / 255.0);
        let blotches = noise(place * 9.0, seed) * 0.06 + noise(place * 41.0, seed) * 0.06;
        let weave = (noise(place * vec2(330.0, 40.0), seed) + noise(place * vec2(50.0, 260.0), seed)) * 0.08;
        let grain = f32::from(noise(place * side as f32, seed) > 0.982) * 0.08;
        (base.truncate() * (1.0 - blotches - weave - grain)).extend(base.w)
    }));
}

/// Smooth, from 0 to 1, with a new value at each whole number.
fn noise(place: Vec2, seed: u32) -> f32 {
    let (cell, within) = (place.as_uvec2(), place.fract());
    let corner = |right: u32, down: u32| {
        let mixed = (cell.x + right).wrapping_mul(0x9e37_79b1)
            ^ (cell.y + down + seed * 7919).wrapping_mul(0x85eb_ca77);
        ((mixed ^ mixed >> 15).wrapping_mul(0xc2b2_ae3d) >> 8) as f32 / (1 << 24) as f32
    };
    let row = |down| corner(0, down) + (corner(1, down) - corner(0, down)) * within.x;
    row(0) + (row(1) - row(0)) * within.y
}

/// Files that differ in their title, so that no peer can take one avatar for another.
pub fn different_exports() -> impl Iterator<Item = Vec<u8>> {
    let mut file = export(Version::Zero, 1.0, 1.0);
    (0..).map(move |number: u32| {
        file.json["extensions"]["VRM"]["meta"]["title"] = format!("Export {number}").into();
        file.to_bytes()
    })
}
