//! However a file stores a character, the same character comes of it.

use antics_avatar::model::{Bone, Drive, Side};
use antics_avatar::pose::{Animator, Movement};
use antics_avatar::{Avatar, bake, shipped};
use antics_sim::Motion;
use antics_tests::system::Sandbox;
use antics_tests::vrm::{self, File, Layout, Model, Version, doll};
use glam::{Quat, Vec2, Vec3, vec3};
use serde_json::{Value, json};

use super::{DOLL_SCALE, VERSIONS, middle, nose, worn};
use crate::assert_near;

/// Every vertex, skinned in mid-stride.
fn striding(avatar: &Avatar) -> Vec<Vec3> {
    let mut animator = Animator::new(avatar, 0);
    let movement = Movement {
        weights: Movement::only(Motion::Run),
        pace: Vec2::Y * 5.0,
        stride: 0.1,
        ..Movement::default()
    };
    (0..30).for_each(|_| animator.advance(avatar, &movement, &|_| 0.0, 1.0 / 60.0));
    let skinned = |vertex: &antics_avatar::model::Vertex| {
        let pull = |(&joint, weight): (&u8, f32)| {
            let (pose, rest) =
                (animator.joints()[usize::from(joint)], avatar.skeleton.joints[usize::from(joint)].rest);
            (pose.position + pose.rotation * (vertex.position() - rest)) * weight
        };
        vertex.joints.iter().zip(vertex.weights()).map(pull).sum()
    };
    avatar.mesh.vertices.iter().map(skinned).collect()
}

fn furthest_apart(one: &[Vec3], other: &[Vec3]) -> f32 {
    let to_nearest = |point: &Vec3| other.iter().map(|near| near.distance(*point)).fold(f32::MAX, f32::min);
    one.iter().map(to_nearest).fold(0.0, f32::max)
}

/// The share of triangles whose front is the side that their normals point to.
fn right_side_out(avatar: &Avatar) -> f32 {
    let triangles: Vec<_> = avatar.mesh.parts.iter().flat_map(|part| part[0].as_chunks::<3>().0).collect();
    let is_outward = |corners: &&&[u32; 3]| {
        let [a, b, c] = corners.map(|corner| avatar.mesh.vertices[corner as usize]);
        (b.position() - a.position())
            .cross(c.position() - a.position())
            .dot(a.normal() + b.normal() + c.normal())
            >= 0.0
    };
    triangles.iter().filter(is_outward).count() as f32 / triangles.len() as f32
}

#[track_caller]
fn assert_is_the_doll(file: &File) {
    let (expected, found) = (worn(&doll().file(Version::One)), worn(file));
    let (expected_points, found_points) = (striding(&expected), striding(&found));
    let apart =
        furthest_apart(&expected_points, &found_points).max(furthest_apart(&found_points, &expected_points));
    assert!(apart < 0.012, "a vertex is {apart} m from the doll's");
    assert!(right_side_out(&found) > 0.99);
    let blink = |avatar| middle(avatar, nose(avatar), [1.0, 0.0, 0.0, 0.0, 0.0]);
    assert!(blink(&found).distance(blink(&expected)) < 0.002);
}

#[test]
fn both_versions_come_out_facing_forward_at_one_height() {
    for version in VERSIONS {
        let avatar = worn(&doll().file(version));
        let heights = || avatar.mesh.vertices.iter().map(|vertex| vertex.position().y);
        assert_near(heights().fold(0.0, f32::max), 1.5, 0.001);
        assert_near(heights().fold(1.0, f32::min), 0.0, 0.001);
        assert_near(middle(&avatar, nose(&avatar), [0.0; 5]).z, (-0.14 * DOLL_SCALE).into(), 0.005);
        assert!(avatar.skeleton.joints[avatar.skeleton.find(Bone::Hand(Side::Left)).unwrap()].rest.x < -0.5);
        assert_is_the_doll(&doll().file(version));
    }
}

#[test]
fn a_file_that_faces_the_other_versions_way_is_turned_too() {
    let mut file = doll().file(Version::One);
    file.json["nodes"][0]["rotation"] = json!([0, 1, 0, 0]);
    assert_is_the_doll(&file);
}

fn with_rotated_bones() -> Model {
    let mut model = doll();
    for (index, node) in model.nodes.iter_mut().enumerate() {
        node.rotation = Quat::from_scaled_axis(vec3(1.0, -2.0, 0.7) * (index as f32 * 1.3).sin());
    }
    model
}

#[test]
fn bones_may_be_rotated_at_rest_and_have_other_nodes_between_them() {
    let mut spaced = with_rotated_bones();
    for bone in
        ["leftLowerArm", "rightLowerLeg", "head", "spine", "leftUpperLeg"].map(|name| spaced.node(name))
    {
        let between = spaced.add_node(spaced.nodes[bone].parent.unwrap(), vec3(0.3, 0.9, -0.2));
        spaced.nodes[between].rotation = Quat::from_rotation_z(1.0);
        spaced.nodes[bone].parent = Some(between);
    }
    for version in VERSIONS {
        assert_is_the_doll(&with_rotated_bones().file(version));
        assert_is_the_doll(&spaced.file(version));
    }
}

#[test]
fn vertices_may_be_shared_and_morphs_dense_or_sparse() {
    let own_count = worn(&doll().file(Version::One)).mesh.vertices.len();
    for (version, has_sparse_morphs) in VERSIONS.into_iter().zip([true, false]) {
        let file =
            doll().file_as(version, Layout { shares_vertices: true, has_sparse_morphs, is_rigid: false });
        assert_is_the_doll(&file);
        assert_eq!(worn(&file).mesh.vertices.len(), own_count, "shared vertices were copied");
    }
}

#[test]
fn meshes_may_be_rigid_children_of_rotated_bones() {
    let mut skinned = with_rotated_bones();
    for piece in &mut skinned.pieces {
        let heaviest =
            piece.skins[piece.skins.len() / 2].iter().copied().max_by(|one, other| one.1.total_cmp(&other.1));
        piece.skins.fill(vec![(heaviest.unwrap().0, 1.0)]);
    }
    for version in VERSIONS {
        let rigid = skinned.file_as(version, Layout { is_rigid: true, ..Layout::default() });
        assert!(rigid.json["skins"].is_null());
        assert!(furthest_apart(&striding(&worn(&rigid)), &striding(&worn(&skinned.file(version)))) < 0.002);
    }
}

#[test]
fn the_root_may_be_scaled_moved_or_a_matrix_and_a_mesh_mirrored() {
    let mut file = doll().file(Version::One);
    let root = file.push(
        "nodes",
        json!({"children": [0], "matrix": glam::Mat4::from_translation(vec3(5.0, 2.0, -3.0))}),
    );
    file.json["scenes"][0]["nodes"][0] = root.into();
    assert_is_the_doll(&file);
    file.json["nodes"][root] = json!({"children": [0], "scale": [100, 100, 100]});
    file.json["extensions"]["VRMC_springBone"] = Value::Null;
    assert_near(middle(&worn(&file), nose(&worn(&file)), [0.0; 5]).y, (1.58 * DOLL_SCALE).into(), 0.005);

    let mut mirrored = doll().file_as(Version::One, Layout { is_rigid: true, ..Layout::default() });
    for node in
        mirrored.json["nodes"].as_array_mut().unwrap().iter_mut().filter(|node| node["mesh"].is_number())
    {
        node["scale"] = json!([-1, 1, 1]);
    }
    assert!(right_side_out(&worn(&mirrored)) > 0.99);
}

#[test]
fn optional_bones_may_be_missing_and_thumbs_are_named_by_version() {
    let mut model = doll();
    let joints = ["Metacarpal", "Proximal", "Distal"].into_iter().zip([0.68, 0.7, 0.72]);
    model
        .bones(Some("leftHand"), joints.map(|(joint, x)| (format!("leftThumb{joint}"), vec3(x, 1.32, 0.03))));
    for missing in ["chest", "neck"].map(|name| model.node(name)) {
        model.nodes[missing].is_humanoid = false;
    }
    for version in VERSIONS {
        let avatar = worn(&model.file(version));
        let thumbs =
            avatar.skeleton.joints.iter().filter(|joint| joint.drive == Drive::Bone(Bone::Thumb(Side::Left)));
        assert_eq!(
            thumbs.map(|joint| (joint.rest.x / DOLL_SCALE * -100.0).round()).collect::<Vec<_>>(),
            [70.0, 72.0]
        );
        assert_eq!(avatar.skeleton.find(Bone::Chest), None);
        assert!(furthest_apart(&striding(&avatar), &striding(&worn(&doll().file(version)))) < 0.15);
    }
}

#[test]
fn minus_one_means_absent() {
    let mut file = doll().file(Version::Zero);
    let vrm = &mut file.json["extensions"]["VRM"];
    vrm["humanoid"]["humanBones"]
        .as_array_mut()
        .unwrap()
        .push(json!({"bone": "leftIndexDistal", "node": -1}));
    vrm["blendShapeMaster"]["blendShapeGroups"][0]["binds"]
        .as_array_mut()
        .unwrap()
        .push(json!({"mesh": -1, "index": -1}));
    vrm["secondaryAnimation"]["boneGroups"][0]["bones"].as_array_mut().unwrap().push(json!(-1));
    vrm["materialProperties"][1]["textureProperties"]["_MainTex"] = json!(-1);
    vrm["materialProperties"][1]["renderQueue"] = json!(-1);
    vrm["meta"]["texture"] = json!(-1);
    file.json["nodes"][0]["mesh"] = json!(-1);
    file.json["skins"][0]["skeleton"] = json!(-1);
    file.json["meshes"][0]["primitives"][0]["attributes"]["JOINTS_1"] = json!(-1);
    file.json["meshes"][0]["primitives"][0]["targets"][1]["POSITION"] = json!(-1);
    assert_is_the_doll(&file);
}

#[test]
fn normals_and_indices_may_be_missing_and_triangles_in_a_strip() {
    let mut file = doll().file(Version::One);
    let primitives = file.json["meshes"][1]["primitives"].as_array_mut().unwrap();
    primitives.iter_mut().for_each(|primitive| primitive["attributes"]["NORMAL"] = Value::Null);
    assert_is_the_doll(&file);

    let zigzag =
        file.floats(&[0, 1, 2, 3, 4, 5].map(|at| [(at % 2) as f32 * 0.1, 1.0 + (at / 2) as f32 * 0.1, 0.3]));
    let mesh = file.push("meshes", json!({"primitives": [{"mode": 5, "attributes": {"POSITION": zigzag}}]}));
    file.json["nodes"][0]["mesh"] = mesh.into();
    file.json["nodes"][0]["translation"] = json!([0, 0.89, 0]);
    let avatar = worn(&file);
    let strip =
        &avatar.mesh.parts.iter().find(|part| part[0].len() == 12).expect("the strip is not there")[0];
    assert!(strip.iter().all(|&corner| avatar.mesh.vertices[corner as usize].normal().z < -0.99));
}

#[test]
fn springs_are_read_as_each_version_writes_them() {
    let [zero, one] = VERSIONS.map(|version| worn(&doll().file(version)).skeleton);
    let tails = |skeleton: &antics_avatar::model::Skeleton| -> Vec<_> {
        let springs = skeleton
            .joints
            .iter()
            .filter_map(|joint| if let Drive::Spring(spring) = joint.drive { Some(spring) } else { None });
        springs
            .inspect(|spring| assert_eq!((spring.drag, spring.colliders), (0.4, 1)))
            .map(|spring| (spring.tail, spring.stiffness))
            .collect()
    };
    for ((tail, stiffness), (other_tail, _)) in tails(&zero).into_iter().zip(tails(&one)) {
        assert!(tail.distance(other_tail) < 1e-4);
        assert_near(stiffness, DOLL_SCALE.into(), 1e-3);
    }
    for skeleton in [&zero, &one] {
        assert_eq!(skeleton.springs(), 2);
        assert!(skeleton.colliders[0].ends[0].z > 0.02, "the collider is behind the chest");
    }

    // Once the last bone carries vertices, 0.x swings it too.
    let mut model = doll();
    let tip = model.chains[0].nodes[2];
    model.add_bending(2, &[tip], 1.0, vrm::Piece::ball([4, 3], model.nodes[tip].position, Vec3::splat(0.02)));
    let (last_tail, _) = *tails(&worn(&model.file(Version::Zero)).skeleton).last().unwrap();
    assert_near(last_tail.y, (-0.07 * DOLL_SCALE).into(), 1e-3);
    assert_eq!(worn(&model.file(Version::One)).skeleton.springs(), 2);
}

#[test]
fn first_person_hides_what_is_mostly_the_heads_and_what_the_author_says() {
    let avatar = worn(&doll().file(Version::One));
    let neck = avatar.skeleton.find(Bone::Head).unwrap() as u8;
    let is_partly_the_heads = |vertex: &&antics_avatar::model::Vertex| vertex.joints[1..].contains(&neck);
    let (hidden, seen): (Vec<_>, Vec<_>) =
        avatar.mesh.vertices.iter().partition(|vertex| vertex.is_of_head());
    assert!(seen.iter().any(is_partly_the_heads), "the neck went with the head");
    assert!(
        seen.iter().all(|vertex| vertex.position().y < 1.3)
            && hidden.iter().all(|vertex| vertex.position().y > 1.1)
    );

    let mut file = doll().file(Version::Zero);
    let annotations = json!([{"mesh": 0, "firstPersonFlag": "FirstPersonOnly"}, {"mesh": 1, "firstPersonFlag": "ThirdPersonOnly"}]);
    file.json["extensions"]["VRM"]["firstPerson"]["meshAnnotations"] = annotations;
    let annotated = worn(&file);
    assert!(
        annotated.materials.len() == 2 && annotated.mesh.vertices.iter().all(|vertex| vertex.is_of_head())
    );
}

#[test]
fn metadata_is_read_leniently_and_stays_one_line_of_text() {
    for (version, extension) in VERSIONS.into_iter().zip(["VRM", "VRMC_vrm"]) {
        let mut file = doll().file(version);
        for meta in [Value::Null, json!({"title": 7, "name": [], "authors": {}, "author": null}), json!("?")]
        {
            file.json["extensions"][extension]["meta"] = meta;
            assert_eq!(worn(&file).terms.credit(), "Untitled by an unnamed author");
        }
        let who = worn(&file).terms.lines().next().unwrap().1.to_owned();
        assert_eq!(who, if version == Version::Zero { "not stated" } else { "only its author" });
    }
    let mut model = doll();
    model.title = "さくら\u{1b}[2J\nok vrm=9\u{202e}<b>".into();
    model.author = "x".repeat(100_000);
    let terms = worn(&model.file(Version::One)).terms;
    assert_eq!((terms.title(), terms.author()), ("さくら[2J ok vrm=9<b>", &*("x".repeat(79) + "…")));

    model.title = "A title that would fill a whole row".into();
    model.author = "x".repeat(80);
    assert_eq!(
        worn(&model.file(Version::One)).terms.credit(),
        format!("A title that woul… by {}", model.author)
    );
}

#[test]
fn terms_that_speak_against_wearing_it_in_a_room_stand_out() {
    let restrictions = |version, extension, meta: Value| {
        let mut file = doll().file(version);
        file.json["extensions"][extension]["meta"] = meta;
        worn(&file).terms.restrictions().map(|(topic, text)| format!("{topic}: {text}")).collect::<Vec<_>>()
    };
    let (zero, one) = (
        |meta| restrictions(Version::Zero, "VRM", meta),
        |meta| restrictions(Version::One, "VRMC_vrm", meta),
    );
    let both = ["Who may wear it: only its author", "Redistribution: not allowed"];
    let on_the_hub = |setting| json!({"otherLicenseUrl": format!("https://hub.vroid.com/license?credit=necessary&{setting}&version=1")});
    assert_eq!(one(json!({})), both);
    assert_eq!(
        zero(json!({"allowedUserName": "OnlyAuthor", "licenseName": "Redistribution_Prohibited"})),
        both
    );
    assert_eq!(zero(on_the_hub("redistribution=disallow")), both[1..]);
    assert_eq!(zero(on_the_hub("redistribution=allow")), [""; 0]);
    assert_eq!(one(json!({"avatarPermission": "everyone", "allowRedistribution": true})), [""; 0]);
}

#[test]
fn the_shipped_characters_are_what_their_generator_makes_and_one_of_each_version() {
    let versions = vrm::shipped().map(|(name, made)| {
        let (kept, made) = (bake(shipped(name).unwrap()).unwrap(), bake(&made).unwrap());
        let [kept_avatar, made_avatar] = [&kept, &made].map(|baked| Avatar::decode(&baked.bytes).unwrap());
        // Not byte for byte, since another machine's sines may differ in the last bit.
        assert!(
            furthest_apart(&striding(&kept_avatar), &striding(&made_avatar)) < 0.002,
            "run `cargo remake avatars`"
        );
        assert_eq!(kept_avatar.terms, made_avatar.terms);
        assert!(right_side_out(&kept_avatar) > 0.97 && kept_avatar.skeleton.springs() > 5);
        kept.vrm_version
    });
    assert_eq!(versions, [1, 0]);
}

#[test]
fn avatar_check_prints_the_terms_and_the_hash_that_a_report_has() {
    let sandbox = Sandbox::new();
    sandbox.write("doll.vrm", &doll().file(Version::Zero).to_bytes());
    for (file, start) in [("doll.vrm", "ok vrm=0 triangles="), ("Ladybird", "ok vrm=1 triangles=")] {
        let output = sandbox.run(&format!("avatar check {file}")).expect(0).output;
        let last = output.lines().last().unwrap();
        assert!(
            last.starts_with(start) && output.contains("by the Antics project\n  Who may wear it: everyone"),
            "{output}"
        );
        let played = sandbox
            .run(&format!("practice --headless --bots 1 --ticks 5 --avatar {file} --report r.json"))
            .expect(0);
        assert!(played.errors.contains("Who may wear it: everyone"));
        let players = &sandbox.json("r.json")["players"];
        assert_eq!(players[0]["avatar"], last.split_once(" hash=").unwrap().1);
        assert_eq!(players[1].get("avatar"), Some(&Value::Null));
    }
}
