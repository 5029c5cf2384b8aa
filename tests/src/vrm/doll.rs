//! A plain little figure with one of everything, for tests to vary.

use glam::{Vec3, vec3};

use super::model::{Build, Chain, Look, Model, SIDES};
use super::painting::{paint, rgb};
use super::piece::Piece;

const BUILD: Build = Build {
    leg: [0.08, 0.46, 0.86],
    hip_aside: 0.09,
    shoulder_height: 1.32,
    arm: [0.16, 0.42, 0.66],
    head_height: 1.45,
};

/// It is 1.7 m tall. Its first look is a texture, its second is its nose's, and its third is its plait's.
/// A blink draws the nose down.
pub fn doll() -> Model {
    let mut model = Model::humanoid("Doll", BUILD);
    let cloth = model
        .add_look(Look::painted(paint(16, 16, |place| rgb(if place.x < 0.5 { 0xff0000 } else { 0x0000ff }))));
    let [nose_look, plait_look] = [0x00ff00, 0x804020].map(|hex| model.add_look(Look::plain(hex)));

    let spine = ["hips", "spine", "chest", "neck", "head"].map(|name| model.node(name));
    let trunk =
        Piece::lathe([6, 8], Vec3::ZERO, Vec3::Y, &[(0.8, 0.14), (1.05, 0.11), (1.32, 0.13), (1.48, 0.04)]);
    model.add_bending(cloth, &spine, 0.05, trunk);
    model.add_rigid(cloth, "head", Piece::ball([8, 6], Vec3::Y * 1.58, Vec3::splat(0.12)));
    let mut nose = Piece::ball([4, 3], vec3(0.0, 1.58, 0.14), Vec3::splat(0.03));
    nose.morphs = vec![("blink", nose.positions.iter().map(|point| point - Vec3::Y * 0.034).collect())];
    model.add_rigid(nose_look, "head", nose);

    let points = [vec3(0.0, 1.6, -0.15), vec3(0.0, 1.45, -0.2), vec3(0.0, 1.3, -0.2)];
    let plait = model.add_chain("head", &points, &Chain { stiffness: 1.0, drag: 0.4, ..Chain::default() });
    model.add_bending(plait_look, &plait[..2], 0.04, Piece::tube([4, 4], &points.map(|point| (point, 0.02))));
    model.add_capsule("chest", [vec3(0.0, 1.25, -0.03); 2], 0.12);

    for (side, x) in SIDES {
        let (shoulder, sole) = (Vec3::Y * BUILD.shoulder_height, Vec3::X * x * BUILD.hip_aside);
        let arm = Piece::lathe([5, 8], shoulder, Vec3::X * x, &[(0.14, 0.04), (0.45, 0.035), (0.76, 0.03)]);
        model.add_bending(cloth, &model.limb(side, "Arm"), 0.04, arm);
        let leg = Piece::lathe([5, 8], sole, Vec3::Y, &[(0.05, 0.04), (0.45, 0.05), (0.86, 0.07)]);
        model.add_bending(cloth, &model.limb(side, "Leg"), 0.04, leg);
        model.add_rigid(
            cloth,
            &format!("{side}Foot"),
            Piece::ball([6, 4], sole + vec3(0.0, 0.04, 0.05), vec3(0.05, 0.04, 0.12)),
        );
    }
    model
}
