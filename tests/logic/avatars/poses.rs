//! Limbs, feet, springs and faces.

use antics_avatar::model::{Bone, Drive, Preset, Side};
use antics_avatar::pose::{Animator, Cockpit, Movement};
use antics_avatar::{Avatar, SHIPPED, bake, shipped};
use antics_sim::Motion;
use antics_tests::gait::walks;
use antics_tests::vrm::{Piece, Version, doll};
use glam::{Quat, Vec2, Vec3, vec3};
use serde_json::json;

use super::worn;

const FRAME_S: f32 = 1.0 / 60.0;

/// The shipped characters, the doll, and the doll with its arms down and a toddler's legs.
fn builds() -> Vec<Avatar> {
    let mut squat = doll();
    let squeeze = |point: &mut Vec3| {
        let out = (point.x.abs() - 0.16).max(0.0);
        point.y -= point.y.min(0.86) * 0.7 + out * 0.7;
    };
    squat.nodes.iter_mut().for_each(|node| squeeze(&mut node.position));
    squat.pieces.iter_mut().flat_map(|piece| &mut piece.positions).for_each(squeeze);
    let mut builds =
        Vec::from(SHIPPED.map(|name| Avatar::decode(&bake(shipped(name).unwrap()).unwrap().bytes).unwrap()));
    builds.extend([worn(&doll().file(Version::Zero)), worn(&squat.file(Version::One))]);
    builds
}

fn doing(motion: Motion, pace: Vec2) -> Movement {
    Movement { weights: Movement::only(motion), pace, action: 0.5, ..Movement::default() }
}

fn settled(avatar: &Avatar, movement: &Movement) -> Animator {
    let mut animator = Animator::new(avatar, 0);
    (0..90).for_each(|_| animator.advance(avatar, movement, &|_| 0.0, FRAME_S));
    animator
}

#[test]
fn in_every_motion_knees_bend_forward_elbows_back_and_the_face_looks_ahead() {
    let seated =
        Movement { cockpit: Some(Cockpit { shoulders: Vec3::Y, is_standing: false }), ..Movement::default() };
    let mut movements = vec![seated, Movement { is_cheering: true, ..Movement::default() }];
    movements.extend(
        [
            Motion::Idle,
            Motion::Turn,
            Motion::Slide,
            Motion::Tumble,
            Motion::Fall,
            Motion::Action,
            Motion::Changing,
        ]
        .map(|motion| doing(motion, Vec2::ZERO)),
    );
    movements.extend(
        [
            (Motion::Walk, Vec2::Y),
            (Motion::Run, Vec2::Y),
            (Motion::Back, Vec2::NEG_Y),
            (Motion::Sidestep, Vec2::X),
        ]
        .map(|(motion, way)| doing(motion, way * 5.0)),
    );
    for (avatar, mut movement) in
        builds().iter().flat_map(|avatar| movements.iter().map(move |movement| (avatar, *movement)))
    {
        let mut animator = settled(avatar, &movement);
        for frame in 0..40 {
            movement.stride = frame as f32 / 40.0;
            animator.advance(avatar, &movement, &|_| 0.0, FRAME_S);
            let bone = |bone| animator.bone(&avatar.skeleton, bone);
            for (limb, forward) in
                Side::BOTH.into_iter().flat_map(|side| [(Bone::leg(side), -1.0), (Bone::arm(side), 1.0)])
            {
                // The way that the limb goes on, in its upper bone's own frame.
                let [root, middle, end] = limb.map(bone);
                let onward = root.rotation.inverse() * (end.position - middle.position);
                assert!(onward.z * forward <= 1e-3, "{limb:?} bends the wrong way: {movement:?}");
                let kneecap = root.rotation * Vec3::NEG_Z;
                assert!(
                    forward > 0.0 || kneecap.dot(bone(Bone::Hips).rotation * vec3(0.0, 1.0, -1.0)) > -0.6,
                    "{limb:?} is turned round: {movement:?}"
                );
            }
            assert!((bone(Bone::Head).rotation * Vec3::NEG_Z).z < -0.85);
        }
    }
}

#[test]
fn a_planted_foot_neither_slides_nor_floats() {
    for (avatar, walk) in
        builds().iter().flat_map(|avatar| walks().into_iter().map(move |walk| (avatar, walk)))
    {
        let footing = walk.measure(avatar, if walk.name.contains("random") { 144.0 } else { 60.0 });
        assert!(
            footing.slide < 0.1 && footing.float_m < 0.04 && footing.steps > 20,
            "{} {}: {footing:?}",
            avatar.terms.title(),
            walk.name
        );
    }
}

#[test]
fn the_head_follows_the_aim() {
    let avatar = worn(&doll().file(Version::One));
    let gaze = |aim_pitch| {
        settled(&avatar, &Movement { aim_pitch, ..Movement::default() })
            .bone(&avatar.skeleton, Bone::Head)
            .rotation
            * Vec3::NEG_Z
    };
    assert!(gaze(0.9).y > 0.4 && gaze(-0.9).y < -0.4);
}

/// How far behind its rest the doll's plait points, in radians.
fn trail(avatar: &Avatar, animator: &Animator) -> f32 {
    let plait =
        avatar.skeleton.joints.iter().rposition(|joint| matches!(joint.drive, Drive::Spring(_))).unwrap();
    (animator.joints()[plait].rotation * Vec3::NEG_Y).z.asin()
}

#[test]
fn hair_trails_at_any_frame_rate_and_stays_calm_at_speed_and_across_a_correction() {
    let avatar = worn(&doll().file(Version::One));
    let after = |speed: f32, frames: u32| {
        let (mut animator, movement) =
            (Animator::new(&avatar, 0), Movement { velocity: Vec3::NEG_Z * speed, ..Movement::default() });
        (0..frames * 2).for_each(|_| animator.advance(&avatar, &movement, &|_| 0.0, 1.0 / frames as f32));
        trail(&avatar, &animator)
    };
    assert!(after(0.0, 60).abs() < 0.1 && after(4.0, 60) > 0.3);
    assert!((after(4.0, 20) - after(4.0, 240)).abs() < 0.02);
    assert!(after(45.0, 60) < 1.2, "it stands out straight");

    let mut animator = settled(&avatar, &Movement::default());
    let mut moved = Movement::default();
    moved.place.position = vec3(30.0, 0.0, -8.0);
    moved.place.rotation = Quat::from_rotation_y(2.0);
    for _ in 0..5 {
        animator.advance(&avatar, &moved, &|_| 0.0, FRAME_S);
        assert!(trail(&avatar, &animator).abs() < 0.15);
    }
}

#[test]
fn hair_keeps_out_of_a_collider() {
    let backing = Movement { velocity: Vec3::Z * 1.5, ..Movement::default() };
    let mut bare = doll();
    bare.capsules.clear();
    let [with, without] = [doll(), bare].map(|model| {
        let avatar = worn(&model.file(Version::One));
        trail(&avatar, &settled(&avatar, &backing))
    });
    assert!(with > without + 0.15, "{with} and {without}");
}

#[test]
fn a_constrained_sleeve_follows_the_arm() {
    let mut model = doll();
    let (shoulder, elbow) = (model.node("leftUpperArm"), model.node("leftLowerArm"));
    let sleeve = model.add_node(model.node("chest"), model.nodes[shoulder].position);
    model.add_bending(2, &[sleeve], 1.0, Piece::ball([4, 3], vec3(0.3, 1.32, 0.0), Vec3::splat(0.05)));
    for constraint in
        [json!({"aim": {"source": elbow, "aimAxis": "PositiveX"}}), json!({"rotation": {"source": shoulder}})]
    {
        let mut file = model.file(Version::One);
        file.json["nodes"][sleeve]["extensions"] =
            json!({"VRMC_node_constraint": {"constraint": constraint}});
        let avatar = worn(&file);
        let animator = settled(&avatar, &Movement::default());
        let joint = avatar
            .skeleton
            .joints
            .iter()
            .position(|joint| matches!(joint.drive, Drive::Aim { .. } | Drive::Copy { .. }));
        let along_arm = animator.bone(&avatar.skeleton, Bone::UpperArm(Side::Left)).rotation * Vec3::NEG_X;
        assert!(
            along_arm.y < -0.7
                && (animator.joints()[joint.unwrap()].rotation * Vec3::NEG_X).dot(along_arm) > 0.99
        );
    }
}

#[test]
fn it_blinks_winces_and_celebrates_without_closing_its_eyes_twice() {
    for avatar in &builds()[..2] {
        let mut animator = Animator::new(avatar, 3);
        let is_shut = |_: &usize| {
            animator.advance(avatar, &Movement::default(), &|_| 0.0, FRAME_S);
            animator.expressions()[Preset::Blink as usize] == 1.0
        };
        let shut = (0..1200).filter(is_shut).count();
        assert!((15..120).contains(&shut), "its eyes were shut for {shut} frames of 20 s");
        assert_eq!(
            settled(avatar, &Movement { is_hit: true, ..Movement::default() }).expressions(),
            [0.0, 0.0, 1.0, 0.0, 0.0]
        );
        let cheering = settled(avatar, &Movement { is_cheering: true, ..Movement::default() });
        assert_eq!(cheering.expressions(), [0.0, 1.0, 0.0, 0.0, 0.0]);
        let height = |bone| cheering.bone(&avatar.skeleton, bone).position.y;
        assert!(height(Bone::Hand(Side::Left)) > height(Bone::UpperArm(Side::Left)) + 0.1);
    }
}
