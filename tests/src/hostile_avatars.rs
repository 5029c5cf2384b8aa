//! Feeds untrusted bytes to the VRM reader and to the decoder of baked avatars. The property tests and the
//! fuzzers both call these. Whatever is accepted must then pose to finite numbers.

use std::sync::LazyLock;

use antics_avatar::model::{LEVELS, Pass};
use antics_avatar::pose::{Animator, Cockpit, Movement};
use antics_avatar::{Avatar, bake};
use antics_sim::Motion;
use glam::{Vec2, Vec3};
use miniz_oxide::deflate::compress_to_vec;
use miniz_oxide::inflate::decompress_to_vec;
use serde_json::{Value, json};

use crate::hostile::edited;
use crate::vrm::{File, Layout, Look, Model, Piece, Version, doll, paint};

/// The magic and the version.
const HEADER_BYTES: usize = 10;

/// With a JPEG, opacity, a texture transform, and perhaps more materials than the limit.
fn busy_doll(extra_looks: u32) -> Model {
    let mut model = doll();
    let ripples = paint(72, 64, |place| (place * 40.0).map(f32::sin).abs().extend(0.5).extend(place.x));
    model.looks[2] =
        Look { pass: Pass::Cutout, uv_offsets: vec![("happy", Vec2::splat(0.5))], ..Look::painted(ripples) };
    for extra in 0..extra_looks {
        let look = model.add_look(Look::plain(extra * 0x0d0b07));
        model.add_rigid(look, "chest", Piece::sheet([1, 1], |u, v| Vec3::new(u * 0.1, 1.0 + v * 0.1, 0.15)));
    }
    model
}

/// Each file, with a pointer to every value in its JSON.
static FILES: LazyLock<Vec<(File, Vec<String>)>> = LazyLock::new(|| {
    let mut constrained = busy_doll(0).file(Version::One);
    let sleeve = busy_doll(0).chains[0].nodes[1];
    let constraints = [
        json!({"aim": {"source": 6, "aimAxis": "NegativeY", "weight": 0.5}}),
        json!({"roll": {"source": 6, "rollAxis": "X"}}),
        json!({"rotation": {"source": 6}}),
    ];
    let mut files = vec![
        busy_doll(0).file_as(Version::Zero, Layout { shares_vertices: true, ..Layout::default() }),
        busy_doll(0)
            .file_as(Version::Zero, Layout { is_rigid: true, has_sparse_morphs: true, ..Layout::default() }),
        busy_doll(15).file(Version::One),
    ];
    for constraint in constraints {
        constrained.json["nodes"][sleeve]["extensions"] =
            json!({"VRMC_node_constraint": {"constraint": constraint}});
        files.push(constrained.clone());
    }
    let with_pointers = |file: File| {
        let mut found = Vec::new();
        pointers(&file.json, "", &mut found);
        (file, found)
    };
    files.into_iter().map(with_pointers).collect()
});

static BAKED: LazyLock<Vec<u8>> = LazyLock::new(|| bake(&FILES[3].0.to_bytes()).unwrap().bytes);

fn pointers(value: &Value, path: &str, found: &mut Vec<String>) {
    let children: Vec<_> = match value {
        Value::Object(fields) => fields.iter().map(|(key, child)| (format!("{path}/{key}"), child)).collect(),
        Value::Array(items) => {
            items.iter().enumerate().map(|(index, child)| (format!("{path}/{index}"), child)).collect()
        }
        _ => Vec::new(),
    };
    for (path, child) in children {
        pointers(child, &path, found);
        found.push(path);
    }
}

fn odd_value(which: u8) -> Value {
    let odd = [
        json!(null),
        json!(-1),
        json!(0.5),
        json!(-0.001),
        json!(1e-30),
        json!(1e30),
        json!(-1e300),
        json!(u32::MAX),
        json!(u64::MAX),
        json!(65_536),
        json!(1_000_000),
        json!(true),
        json!(""),
        json!("MAT4"),
        json!("SCALAR"),
        json!("BLEND"),
        json!("VRM/UnlitCutout"),
        json!([]),
        json!([0, 0, 0]),
        json!({}),
        json!(5120),
        json!(5121),
        json!(5122),
        json!(5125),
        json!(5126),
        json!(33648),
    ];
    odd.get(usize::from(which / 4)).cloned().unwrap_or_else(|| json!(u8::MAX - which))
}

/// The first byte picks a file. Each four after it change one of its values, or some of its data.
pub fn reader(data: &[u8]) {
    let Some((&kind, edits)) = data.split_first() else { return };
    let (file, pointers) = &FILES[usize::from(kind) % FILES.len()];
    let mut file = file.clone();
    for &[low, high, value, place] in edits.as_chunks().0 {
        let at = usize::from(u16::from_le_bytes([low, high]));
        if place >= 200 {
            let length = file.binary.len();
            file.binary[at % length] = value;
        } else if let Some(slot) = file.json.pointer_mut(&pointers[at % pointers.len()]) {
            *slot = odd_value(value);
        }
    }
    let bytes = match kind {
        ..230 => file.to_bytes(),
        230..250 => edited(&file.to_bytes(), edits),
        250.. => [b"glTF\x02\0\0\0", edits].concat(),
    };
    if let Ok(baked) = bake(&bytes) {
        wear(&Avatar::decode(&baked.bytes).expect("what one peer bakes, another refuses"));
    }
}

/// The first byte picks a part of a baked avatar, and the rest are edits to it.
pub fn decoder(data: &[u8]) {
    let Some((&kind, edits)) = data.split_first() else { return };
    let (header, rest) = BAKED.split_at(HEADER_BYTES);
    let (body, textures) = postcard::take_from_bytes::<&[u8]>(rest).unwrap();
    let assemble =
        |body: &[u8], textures: &[u8]| [header, &postcard::to_allocvec(body).unwrap(), textures].concat();
    let bytes = match kind % 8 {
        // Inside the compression, so that the edits are read.
        0..4 => assemble(&compress_to_vec(&edited(&decompress_to_vec(body).unwrap(), edits), 1), textures),
        4 | 5 => assemble(body, &edited(textures, edits)),
        6 => edited(&BAKED, edits),
        _ => [header, edits].concat(),
    };
    if let Ok(avatar) = Avatar::decode(&bytes) {
        wear(&avatar);
    }
}

/// Does what the window would.
fn wear(avatar: &Avatar) {
    let mut animator = Animator::new(avatar, 1);
    for (frame, motion) in
        [Motion::Idle, Motion::Run, Motion::Slide, Motion::Tumble, Motion::Action].into_iter().enumerate()
    {
        let movement = Movement {
            weights: Movement::only(motion),
            pace: Vec2::new(1.0, 5.0) * frame as f32,
            velocity: Vec3::NEG_Z * 30.0,
            stride: frame as f32 * 0.19,
            cockpit: (motion == Motion::Action).then_some(Cockpit { shoulders: Vec3::Y, is_standing: false }),
            is_hit: motion == Motion::Tumble,
            ..Movement::default()
        };
        animator.advance(avatar, &movement, &|point| point.x * 0.3, 0.04);
        let is_sound = |joint: &antics_avatar::pose::JointPose| {
            joint.position.is_finite() && joint.rotation.is_normalized()
        };
        assert!(animator.joints().iter().all(is_sound), "{motion:?}: {:?}", animator.joints());
    }
    for (index, material) in avatar.materials.iter().enumerate() {
        assert!(avatar.paint(index, &[1.0; 5]).uv.is_finite());
        assert!(
            material
                .texture
                .is_none_or(|texture| avatar.textures[usize::from(texture)].levels[0].texels() > 0)
        );
        for &corner in (0..LEVELS).flat_map(|level| &avatar.mesh.parts[index][level]) {
            let vertex = &avatar.mesh.vertices[corner as usize];
            assert!(avatar.mesh.morphed(corner, &[1.0; 5]).is_finite() && vertex.normal().is_finite());
            assert!(
                vertex.weights()[0].is_finite()
                    && vertex.joints.iter().all(|&joint| usize::from(joint) < avatar.joints())
            );
        }
    }
}
