//! Colours, passes, textures and expressions.

use antics_avatar::model::Pass;
use antics_tests::vrm::{Look, Piece, Version, doll, paint, rgb};
use glam::{Vec2, Vec3, Vec4, vec2, vec4};
use serde_json::{Value, json};

use super::{DOLL_SCALE, VERSIONS, middle, nose, worn};
use crate::assert_near;

#[test]
fn mtoon_outranks_unlit_and_both_versions_give_the_same_linear_colours() {
    let mut model = doll();
    model.looks[2] = Look::plain(0x808080).shaded(0x400000);
    for version in VERSIONS {
        let avatar = worn(&model.file(version));
        let grey = avatar
            .materials
            .iter()
            .find(|material| material.paint.shade.y == 0.0 && material.paint.lit.x > 0.0)
            .unwrap();
        assert_near(grey.paint.lit.x, 0.216, 0.001);
        assert_near(grey.paint.shade.x, 0.051, 0.001);
        assert_near(grey.sharpness, 0.9, 0.01);
        assert_near(grey.shift, 0.0, 0.01);
    }
}

#[test]
fn without_mtoon_unlit_has_no_shade_and_pbr_a_soft_one() {
    let mut file = doll().file(Version::Zero);
    file.json["extensions"]["VRM"]["materialProperties"][1] = json!({"shader": "VRM_USE_GLTFSHADER"});
    let of_nose = |file: &_| worn(file).materials[nose(&worn(file))];
    assert_eq!(of_nose(&file).paint.shade, Vec3::Y);
    file.json["materials"][1]["extensions"] = Value::Null;
    assert!(of_nose(&file).paint.shade.y < 0.5 && of_nose(&file).sharpness < 0.5);
}

#[test]
fn materials_are_ordered_by_pass_and_then_by_queue() {
    let wanted = [
        (Pass::Cutout, 0),
        (Pass::BlendWithDepth, 0),
        (Pass::BlendWithDepth, 5),
        (Pass::Blend, -4),
        (Pass::Blend, 0),
    ];
    let mut model = doll();
    for (place, (pass, queue_offset)) in wanted.into_iter().enumerate().rev() {
        let look = model.add_look(Look {
            pass,
            queue_offset,
            lit: Vec4::ONE.with_w(0.5 + place as f32 / 10.0),
            ..Look::plain(0)
        });
        model.add_rigid(look, "chest", Piece::ball([4, 3], Vec3::Y, Vec3::splat(0.1)));
    }
    for version in VERSIONS {
        let found: Vec<_> = worn(&model.file(version))
            .materials
            .iter()
            .map(|material| (material.pass, material.paint.lit.w))
            .collect();
        let expected = wanted.iter().enumerate().map(|(place, (pass, _))| (*pass, 0.5 + place as f32 / 10.0));
        assert_eq!(found, [(Pass::Opaque, 1.0); 3].into_iter().chain(expected).collect::<Vec<_>>());
    }
}

#[test]
fn a_blink_may_be_a_morph_or_a_texture_transform() {
    let mut model = doll();
    (model.looks[0].uv_scale, model.looks[0].uv_offsets) =
        (vec2(0.5, 0.25), vec![("blink", vec2(0.5, 0.25))]);
    for version in VERSIONS {
        let (avatar, blink) = (worn(&model.file(version)), [1.0, 0.0, 0.0, 0.0, 0.0]);
        assert_eq!(avatar.paint(0, &[0.0; 5]).uv, vec4(0.5, 0.25, 0.0, 0.0));
        assert_eq!(avatar.paint(0, &blink).uv, vec4(0.5, 0.25, 0.5, 0.25));
        let moved = middle(&avatar, nose(&avatar), blink) - middle(&avatar, nose(&avatar), [0.0; 5]);
        assert_near(moved.y, (-0.034 * DOLL_SCALE).into(), 0.001);
    }
    // As Unity has it: V runs upward, so this is the bottom quarter.
    let mut file = model.file(Version::Zero);
    file.json["extensions"]["VRM"]["materialProperties"][0]["vectorProperties"]["_MainTex"] =
        json!([0.1, 0, 0.5, 0.25]);
    assert_eq!(worn(&file).materials[0].paint.uv, vec4(0.5, 0.25, 0.1, 0.75));
}

#[test]
fn a_palette_keeps_its_exact_colours_and_a_cutout_gets_no_dark_edge() {
    let avatar = worn(&doll().file(Version::One));
    assert_eq!(avatar.textures[0].levels[0].bytes[28..36], [255, 0, 0, 255, 0, 0, 255, 255]);

    let mut model = doll();
    let leaf = |place: Vec2| {
        if place.distance(Vec2::splat(0.5)) < 0.3 { rgb(0xf0f0f0) - place.x * 0.1 } else { Vec4::ZERO }
    };
    model.looks[0] = Look { pass: Pass::Cutout, ..Look::painted(paint(256, 256, leaf)) };
    let texture = &worn(&model.file(Version::One)).textures[0];
    assert_eq!((texture.levels.len(), texture.levels[0].bytes[3]), (9, 0));
    assert!(texture.levels.iter().all(|level| level.bytes.chunks(4).all(|texel| texel[0] > 190)));
}

#[test]
fn an_image_may_be_a_jpeg_or_a_data_uri() {
    use base64::Engine;

    let mut jpeg = std::io::Cursor::new(Vec::new());
    image::RgbImage::from_pixel(8, 8, image::Rgb([200, 100, 50]))
        .write_to(&mut jpeg, image::ImageFormat::Jpeg)
        .unwrap();
    let mut file = doll().file(Version::One);
    let text = base64::prelude::BASE64_STANDARD.encode(jpeg.get_ref());
    file.json["images"][0] = json!({"uri": format!("data:image/jpeg;base64,{text}")});
    assert_near(worn(&file).textures[0].levels[0].bytes[0], 200.0, 3.0);
}
