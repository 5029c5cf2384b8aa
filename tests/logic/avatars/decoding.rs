//! What a peer sends is checked, and what was stored still opens.

use antics_avatar::Avatar;
use antics_avatar::model::{Drive, Picture};
use antics_tests::hostile_avatars;
use antics_tests::vrm::{Version, doll};
use glam::Vec3;
use proptest::collection::vec;
use proptest::prelude::*;

use super::worn;
use crate::seeded;

#[test]
fn each_count_index_and_float_is_checked() {
    let lies: [(&str, fn(&mut Avatar)); 16] = [
        ("triangles", |avatar| avatar.mesh.parts[0][0][5] = 99_999),
        ("triangles", |avatar| avatar.mesh.parts[0][2][0] = avatar.mesh.vertices.len() as u32),
        ("past the limits", |avatar| avatar.mesh.parts[0][0] = [0, 1, 2].repeat(70_001)),
        ("past the limits", |avatar| avatar.mesh.parts[0][2] = [0, 1, 2].repeat(2501)),
        ("surface", |avatar| avatar.mesh.parts[0][0] = [0, 100, 200].repeat(60_000)),
        ("skin", |avatar| avatar.mesh.vertices[3].joints[2] = 200),
        ("skeleton", |avatar| avatar.skeleton.joints[2].parent = 2),
        ("skeleton", |avatar| avatar.skeleton.joints[4].rest.x = f32::NAN),
        ("skeleton", |avatar| avatar.skeleton.joints[1].drive = Drive::Fixed),
        ("skeleton", |avatar| {
            avatar.skeleton.joints[0].drive = Drive::Aim { source: 250, weight: 1.0, axis: Vec3::X }
        }),
        ("skeleton", |avatar| avatar.skeleton.colliders[0].radius = f32::INFINITY),
        ("does not parse", |avatar| avatar.skeleton.joints.resize(257, avatar.skeleton.joints[1])),
        ("material", |avatar| avatar.materials[0].texture = Some(1)),
        ("material", |avatar| avatar.materials[1].paint.uv.w = f32::NAN),
        ("expression", |avatar| avatar.expressions[0].paints.push((3, avatar.materials[0].paint))),
        ("texture", |avatar| {
            avatar.textures[0].levels[0] = Picture { width: 4096, height: 1, bytes: vec![0; 4096 * 4] }
        }),
    ];
    let honest = worn(&doll().file(Version::One));
    assert_eq!(Avatar::decode(&honest.encode()).unwrap().triangles(), honest.triangles());
    for (index, (reason, lie)) in lies.into_iter().enumerate() {
        let mut avatar = honest.clone();
        lie(&mut avatar);
        let refusal = Avatar::decode(&avatar.encode()).map(drop).expect_err(&format!("lie {index} passed"));
        assert!(refusal.to_string().contains(reason), "lie {index}: {refusal}");
    }
}

#[test]
fn format_1_opens_whole_and_a_newer_one_is_named() {
    let mut stored = include_bytes!("../../fixtures/worn-v1.avatar").to_vec();
    let avatar = Avatar::decode(&stored).unwrap();
    assert_eq!(avatar.terms.credit(), "Ladybird by the Antics project");
    assert_eq!(
        (avatar.triangles(), avatar.joints(), avatar.materials.len(), avatar.textures.len()),
        (7493, 36, 11, 5)
    );
    assert_eq!(Avatar::from_plain_bytes(&avatar.to_plain_bytes()), Some(avatar));
    stored[9] = 2;
    assert!(Avatar::decode(&stored).unwrap_err().to_string().contains("newer version"));
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn no_file_crashes_the_reader_and_whatever_it_bakes_decodes(data in vec(any::<u8>(), 0..24)) {
        hostile_avatars::reader(&data);
    }

    #[test]
    fn no_bytes_crash_the_decoder_or_what_it_accepts(data in vec(any::<u8>(), 0..12)) {
        hostile_avatars::decoder(&data);
    }
}
