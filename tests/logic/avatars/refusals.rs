//! Files that cannot be worn, and what is said of each.

use std::net::TcpListener;

use antics_avatar::bake;
use antics_tests::system::Sandbox;
use antics_tests::vrm::{File, Piece, Version, doll, paint};
use glam::{Vec3, Vec4};
use serde_json::{Value, json};

#[track_caller]
fn assert_refused(bytes: &[u8], reason: &str) {
    let refusal = bake(bytes).map(drop).unwrap_err().to_string();
    assert!(refusal.contains(reason), "{refusal}");
}

fn changed(change: impl FnOnce(&mut File)) -> Vec<u8> {
    let mut file = doll().file(Version::One);
    change(&mut file);
    file.to_bytes()
}

#[test]
fn what_is_no_vrm_is_named() {
    assert_refused(b"", "empty");
    assert_refused(b"<!DOCTYPE html>", "not a VRM");
    assert_refused(b"PK\x03\x04", "archive");
    assert_refused(&changed(|file| file.json["extensions"] = Value::Null), "a glTF model, but not a VRM");
    assert_refused(
        &changed(|file| file.json["extensionsRequired"] = json!(["KHR_draco_mesh_compression"])),
        "Draco",
    );
}

#[test]
fn a_file_cut_short_anywhere_says_so() {
    let whole = changed(|_| {});
    for length in (4..whole.len()).step_by(97) {
        assert_refused(&whole[..length], "cut short");
    }
    assert_eq!(bake(&[&whole[..], b"trailing"].concat()).unwrap().bytes, bake(&whole).unwrap().bytes);
}

#[test]
fn nothing_to_draw_a_missing_bone_and_damage_are_named() {
    let mut bones_only = doll();
    bones_only.pieces.clear();
    assert_refused(&bones_only.file(Version::Zero).to_bytes(), "nothing to draw");
    let bones = "/extensions/VRMC_vrm/humanoid/humanBones/leftLowerLeg";
    assert_refused(
        &changed(|file| *file.json.pointer_mut(bones).unwrap() = Value::Null),
        "no leftLowerLeg bone",
    );
    assert_refused(&changed(|file| file.json["nodes"][4]["children"] = json!([0])), "its own ancestor");
    assert_refused(&changed(|file| file.json["accessors"][1]["count"] = json!(99_999)), "runs past its data");
    assert_refused(
        &changed(|file| file.json["accessors"][1]["count"] = json!(2)),
        "a vertex that is not there",
    );
    assert_refused(&changed(|file| file.json["accessors"][1]["componentType"] = json!(1)), "no known type");
    assert_refused(&changed(|file| file.binary[40..70].fill(7)), "image 0 does not decode");
}

#[test]
fn what_is_past_the_limits_of_a_file_is_refused_before_it_is_read() {
    let endless = |file: &mut File| {
        let nothing =
            file.push("accessors", json!({"componentType": 5126, "type": "VEC3", "count": u64::MAX}));
        file.json["meshes"][0]["primitives"][0] = json!({"attributes": {"POSITION": nothing}});
    };
    assert_refused(&changed(endless), "2 million triangles");
    let crowd = |file: &mut File| {
        file.json["scenes"] = Value::Null;
        (0..5000).for_each(|_| _ = file.push("nodes", json!({"mesh": 1})));
    };
    assert_refused(&changed(crowd), "2 million triangles");
    assert_refused(&changed(|file| file.json["materials"] = vec![json!({}); 1001].into()), "1001 materials");
    assert_refused(&changed(|file| file.json["extras"] = " ".repeat(17 << 20).into()), "16 MiB");

    let mut wide = doll();
    wide.looks[0].image = Some(paint(8193, 1, |_| Vec4::ONE));
    assert_refused(&wide.file(Version::One).to_bytes(), "8193×1 px");
    let mut layered = doll();
    (0..100).for_each(|layer| {
        layered.add_rigid(
            2,
            "hips",
            Piece::ball([8, 6], Vec3::Y * 0.85, Vec3::splat(0.8 + layer as f32 / 2000.0)),
        )
    });
    assert_refused(&layered.file(Version::One).to_bytes(), "400 m²");
}

#[test]
fn no_path_or_url_in_a_file_is_opened() {
    let (sandbox, listener) = (Sandbox::new(), TcpListener::bind("127.0.0.1:0").unwrap());
    listener.set_nonblocking(true).unwrap();
    // Both would make the file whole, if they were read.
    sandbox.write("data.bin", &doll().file(Version::One).binary);
    sandbox.write("cloth.png", doll().looks[0].image.as_ref().unwrap());
    let url = format!("http://{}/cloth.png", listener.local_addr().unwrap());
    let files = [
        changed(|file| file.json["buffers"] = json!([{"uri": "data.bin", "byteLength": file.binary.len()}])),
        changed(|file| file.json["images"][0] = json!({"uri": "cloth.png"})),
        changed(|file| file.json["images"][0] = json!({"uri": url})),
    ];
    for file in files {
        sandbox.write("a.vrm", &file);
        assert!(sandbox.run("avatar check a.vrm").expect(2).errors.contains("in another file"));
    }
    assert!(listener.accept().is_err());
}

#[test]
fn a_bad_avatar_flag_is_status_2_before_anything_starts() {
    let sandbox = Sandbox::new();
    sandbox.write("bad.vrm", b"glTF\x02\0\0\0\xff\xff\0\0");
    std::fs::File::create(sandbox.path("huge.vrm")).unwrap().set_len(201 << 20).unwrap();
    let cases = [
        ("bad.vrm", "cut short"),
        ("huge.vrm", "200 MiB"),
        ("gone.vrm", "gone.vrm"),
        ("robot", "ladybird and sprout"),
    ];
    for (file, reason) in cases {
        let ended = sandbox
            .run(&format!(
                "host --headless --bind 127.0.0.1 --port 0 --ice none --avatar {file} --report r.json"
            ))
            .expect(2);
        assert!(ended.errors.contains(reason) && ended.output.is_empty(), "{}", ended.errors);
        assert!(!sandbox.path("r.json").exists());
    }
}
