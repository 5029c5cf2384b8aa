//! An ordinary file that is past a limit is reduced, and not refused.

use antics_avatar::model::{Drive, Pass};
use antics_avatar::{Avatar, MAX_BAKED_BYTES, bake};
use antics_rollback::Game;
use antics_session::Antics;
use antics_tests::vrm::{Chain, Look, Piece, Version, doll, export, paint, rgb};
use glam::{Vec3, vec3};

use super::{DOLL_SCALE, VERSIONS, middle, nose, worn};
use crate::assert_near;

#[test]
fn a_file_of_a_vroid_exports_shape_bakes_the_same_every_time_with_all_its_triangles() {
    for version in VERSIONS {
        let file = export(version, 1.0, 0.125).to_bytes();
        let baked = bake(&file).unwrap();
        assert_eq!(baked.bytes, bake(&file).unwrap().bytes);
        let avatar = Avatar::decode(&baked.bytes).unwrap();
        let levels = [0, 1, 2].map(|level| avatar.mesh.triangles(level));
        assert!(
            levels[0] > 29_000 && (4000..=9000).contains(&levels[1]) && (1000..=2500).contains(&levels[2]),
            "{levels:?}"
        );
        assert_eq!(avatar.materials.len(), 16);
        assert!(baked.reductions.contains(&"morphs: 56 to 5".into()), "{:?}", baked.reductions);
    }
    assert_eq!(Antics::MAX_ATTACHMENT_BYTES, MAX_BAKED_BYTES);
}

#[test]
fn hundreds_of_bones_and_morphs_fit_webgl2() {
    let mut model = doll();
    model.idle_morphs = 410;
    for strand in 0..32 {
        let points: Vec<_> =
            (0..8).map(|down| vec3(strand as f32 * 0.01 - 0.16, 1.6 - down as f32 * 0.05, -0.3)).collect();
        let chain = model.add_chain("head", &points, &Chain { stiffness: 1.0, ..Chain::default() });
        let through: Vec<_> = points.iter().map(|point| (*point, 0.004)).collect();
        model.add_bending(2, &chain[..7], 0.02, Piece::tube([3, 7], &through));
    }
    assert!(model.nodes.len() >= 276);
    for version in VERSIONS {
        let avatar = worn(&model.file(version));
        let joints = &avatar.skeleton.joints;
        let is_spring = |joint: &antics_avatar::model::Joint| matches!(joint.drive, Drive::Spring(_));
        let roots =
            joints.iter().filter(|joint| is_spring(joint) && !is_spring(&joints[usize::from(joint.parent)]));
        assert_eq!((avatar.skeleton.springs(), roots.count()), (128, 33), "every strand still swings");
        assert!(avatar.joints() <= 256 && avatar.mesh.is_morphed(nose(&avatar)));
    }
}

#[test]
fn too_many_triangles_are_simplified_and_keep_their_shape() {
    let mut model = doll();
    model.add_rigid(2, "chest", Piece::ball([300, 200], Vec3::Y * 1.1, Vec3::splat(0.3)));
    let baked = bake(&model.file(Version::One).to_bytes()).unwrap();
    let avatar = Avatar::decode(&baked.bytes).unwrap();
    assert!((60_000..=70_000).contains(&avatar.triangles()), "{}", avatar.triangles());
    assert!(baked.reductions.iter().any(|line| line.starts_with("triangles: 1")));
    assert_near(middle(&avatar, nose(&avatar), [0.0; 5]).y, (1.58 * DOLL_SCALE).into(), 0.005);
}

#[test]
fn a_mesh_of_loose_triangles_and_a_texture_of_noise_still_fit_a_megabyte() {
    let mut rng = antics_sim::Rng(1);
    let mut chance = move || Vec3::from([(); 3].map(|()| rng.below(10_000) as f32 / 10_000.0));
    let mut model = doll();
    let mut dust = Piece::default();
    for first in (0..75_000).map(|triangle| triangle * 3) {
        let place = chance() * 0.5 + Vec3::Y * 0.8;
        dust.positions.extend([(); 3].map(|()| place + chance() * 0.02));
        dust.normals.extend([(); 3].map(|()| chance() - 0.5));
        dust.uvs.extend([(); 3].map(|()| chance().truncate()));
        dust.triangles.push([first, first + 1, first + 2]);
    }
    model.add_rigid(0, "chest", dust);
    let snow = image::RgbaImage::from_fn(1500, 1500, |_, _| {
        image::Rgba((chance() * 255.0).extend(chance().x * 255.0).to_array().map(|value| value as u8))
    });
    let mut png = std::io::Cursor::new(Vec::new());
    snow.write_to(&mut png, image::ImageFormat::Png).unwrap();
    model.looks[0] = Look { pass: Pass::Blend, ..Look::painted(png.into_inner()) };
    let avatar = worn(&model.file(Version::One));
    assert!(
        avatar.triangles() > 10_000 && avatar.texels() > 50_000,
        "{} and {}",
        avatar.triangles(),
        avatar.texels()
    );
}

#[test]
fn large_textures_are_scaled_to_what_webgl2_guarantees() {
    let mut model = doll();
    model.looks[0] = Look::painted(paint(4096, 1024, |place| rgb(0xff0000).lerp(rgb(0x0000ff), place.x)));
    let avatar = worn(&model.file(Version::One));
    let picture = &avatar.textures[0].levels[0];
    assert_eq!((picture.width, picture.height), (2048, 1024));
    assert_near(picture.bytes[1024 * 4], 128.0, 4.0);
}

#[test]
fn forty_materials_become_sixteen_and_each_keeps_its_colours() {
    let colour = |badge: usize| [badge * 6, 255 - badge * 6, 128].map(|channel| channel as u32);
    let mut model = doll();
    for badge in 0..40 {
        let [red, green, blue] = colour(badge);
        let hex = red << 16 | green << 8 | blue;
        // The textured ones show the right half of their texture, one repeat along.
        let halves = || Look::painted(paint(32, 32, |place| rgb(if place.x < 0.5 { 0 } else { hex })));
        let look = model.add_look(if badge % 2 == 0 { Look::plain(hex) } else { halves() });
        let mut piece =
            Piece::sheet([1, 1], |u, v| vec3(0.5 + u * 0.02, (badge as f32 + v * 0.5) * 0.03, 0.5));
        piece.uvs.iter_mut().for_each(|uv| uv.x = 1.6 + uv.x * 0.3);
        model.add_rigid(look, "hips", piece);
    }
    let avatar = worn(&model.file(Version::One));
    assert_eq!(avatar.materials.len(), 16);
    let mut seen = 0;
    for (material, part) in avatar.materials.iter().zip(&avatar.mesh.parts) {
        for vertex in part[0]
            .iter()
            .map(|&corner| avatar.mesh.vertices[corner as usize])
            .filter(|vertex| vertex.position().z < -0.4)
        {
            let texel =
                material.texture.map_or(Vec3::ONE, |texture| {
                    let picture = &avatar.textures[usize::from(texture)].levels[0];
                    let [x, y] = (vertex.uv().fract() * glam::uvec2(picture.width, picture.height).as_vec2())
                        .as_uvec2()
                        .into();
                    Vec3::from([0, 1, 2].map(|channel| {
                        f32::from(picture.bytes[(y * picture.width + x) as usize * 4 + channel])
                    })) / 255.0
                });
            let found = texel * material.paint.lit.truncate().powf(1.0 / 2.2) * 255.0;
            let badge = (vertex.position().y / DOLL_SCALE / 0.03 + 0.1) as usize;
            assert!(
                found.distance(glam::UVec3::from(colour(badge)).as_vec3()) < 12.0,
                "badge {badge} is {found}"
            );
            seen += 1;
        }
    }
    assert_eq!(seen, 40 * 6);
}

#[test]
fn a_stray_mesh_far_away_is_dropped_and_shrinks_nothing() {
    let mut model = doll();
    model.add_rigid(2, "hips", Piece::ball([4, 3], Vec3::Y * 500.0, Vec3::ONE));
    assert_eq!(worn(&model.file(Version::One)).mesh, worn(&doll().file(Version::One)).mesh);
}
