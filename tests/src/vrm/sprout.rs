//! Sprout: a garden robot in a flowerpot. Its face is a screen, which moves by texture transforms.

use std::f32::consts::PI;

use glam::{Quat, Vec2, Vec3, Vec4, vec2, vec3};

use super::model::{Build, Chain, Look, Model, SIDES};
use super::painting::{cover, paint, rgb, to_oval, to_stroke};
use super::piece::Piece;

const BUILD: Build = Build {
    leg: [0.1, 0.32, 0.56],
    hip_aside: 0.095,
    shoulder_height: 0.81,
    arm: [0.19, 0.37, 0.54],
    head_height: 0.93,
};
const HEAD: Vec3 = vec3(0.0, 1.11, 0.0);
const HEAD_RADII: Vec3 = vec3(0.245, 0.185, 0.19);
const SQUARENESS: f32 = 4.0;
const SHELL: u32 = 0xa9e0d2;
/// The screen's pictures, in rows of three.
const FACES: [&str; 6] = ["", "blink", "happy", "sad", "angry", "surprised"];
const FACE_GRID: Vec2 = vec2(3.0, 2.0);

struct Looks {
    shell: usize,
    steel: usize,
    hose: usize,
    clay: usize,
    leaf: usize,
    scarf: usize,
    rubber: usize,
    glove: usize,
}

pub fn sprout() -> Model {
    let mut model = Model::humanoid("Sprout", BUILD);
    let bands = |count: f32, one, other| {
        paint(4, 128, move |place| rgb(if (place.y * count).fract() < 0.68 { one } else { other }))
    };
    let looks = Looks {
        shell: model.add_look(Look::plain(SHELL)),
        steel: model.add_look(Look::plain(0x4d5566)),
        hose: model.add_look(Look::painted(bands(8.0, 0x9aa5b5, 0x5d6678))),
        clay: model.add_look(Look::painted(paint(256, 128, pot))),
        leaf: model.add_look(Look::painted(paint(64, 64, leaf)).two_sided()),
        scarf: model.add_look(Look::painted(bands(4.0, 0xffcf3f, 0xfff6e0)).two_sided()),
        rubber: model.add_look(Look::plain(0x2f9160)),
        glove: model.add_look(Look::plain(0xffcf3f)),
    };
    head(&mut model, &looks);
    screen(&mut model);
    shoot(&mut model, &looks);
    trunk(&mut model, &looks);
    scarf(&mut model, &looks);
    for (side, x) in SIDES {
        arm(&mut model, &looks, side, x);
        leg(&mut model, &looks, side, x);
    }
    model
}

/// Terracotta, with a daisy in front.
fn pot(place: Vec2) -> Vec4 {
    let from_daisy = (place - vec2(0.5, 0.57)) * vec2(1.0, 0.42);
    let petals = from_daisy.length() - 0.038 - 0.024 * (from_daisy.to_angle() * 3.0).cos().abs().sqrt();
    let clay = if place.y < 0.36 { rgb(0xe88a55) } else { rgb(0xd9713f) };
    clay.lerp(rgb(0xfff6e6), cover(petals, 0.004))
        .lerp(rgb(0xffc83a), cover(from_daisy.length() - 0.021, 0.004))
}

fn leaf(place: Vec2) -> Vec4 {
    rgb(0x8fdc4f).lerp(rgb(0x45a83c), place.y).lerp(rgb(0xd3f59a), cover((place.x - 0.5).abs() - 0.025, 0.03))
}

/// `place` is from the middle of the screen, with Y down.
fn face(expression: &str, place: Vec2) -> Vec4 {
    let mirrored = place.with_x(place.x.abs());
    let eye = vec2(0.2, -0.04);
    let line = |points: &[Vec2]| to_stroke(mirrored, points) - 0.017;
    let arch = |rise: f32| -> Vec<_> {
        (0..=8)
            .map(|step| Vec2::from_angle(step as f32 / 8.0 * PI))
            .map(|spoke| eye + spoke * vec2(0.07, -rise))
            .collect()
    };
    let open = to_oval(mirrored, eye, vec2(0.06, 0.09));
    let smile = line(&[vec2(0.0, 0.14), vec2(0.035, 0.132), vec2(0.065, 0.11)]);
    let frown = line(&[vec2(0.0, 0.12), vec2(0.035, 0.127), vec2(0.06, 0.145)]);
    let (eyes, mouth) = match expression {
        "blink" => (line(&arch(-0.02)), smile),
        "happy" => {
            (line(&arch(0.07)), to_oval(mirrored, vec2(0.0, 0.08), vec2(0.09, 0.11)).max(0.08 - place.y))
        }
        "sad" => (line(&[eye + vec2(0.06, -0.06), eye - Vec2::X * 0.06, eye + vec2(0.06, 0.06)]), frown),
        "angry" => (open.max((eye.y - 0.02 - (mirrored.x - eye.x) * 0.55 - place.y) * 0.8), frown),
        "surprised" => (
            (mirrored.distance(eye) - 0.075).abs() - 0.017,
            to_oval(mirrored, vec2(0.0, 0.14), vec2(0.035, 0.045)),
        ),
        _ => (open, smile),
    };
    let cheek = to_oval(mirrored, vec2(0.32, 0.1), vec2(0.045, 0.022));
    let glass = (place.abs() - vec2(0.33, 0.17)).max(Vec2::ZERO).length() - 0.12;
    rgb(SHELL)
        .lerp(rgb(0xfff6e6), cover(glass - 0.03, 0.006))
        .lerp(rgb(0x1e2b3a), cover(glass, 0.006))
        .lerp(rgb(0xff8f8f), cover(cheek, 0.008))
        .lerp(rgb(0xb6ff9e), cover(eyes.min(mouth), 0.008))
}

fn screen(model: &mut Model) {
    const SIZE_M: Vec2 = vec2(0.41, 0.28);
    let image = paint(768, 352, |place| {
        let cell = (place * FACE_GRID).floor();
        face(
            FACES[(cell.y * FACE_GRID.x + cell.x) as usize],
            ((place * FACE_GRID).fract() - 0.5) * SIZE_M / SIZE_M.x,
        )
    });
    let corner = |index: usize| vec2((index % 3) as f32, (index / 3) as f32) / FACE_GRID;
    let uv_offsets = (1..FACES.len()).map(|index| (FACES[index], corner(index))).collect();
    let look = model.add_look(Look {
        uv_scale: 1.0 / FACE_GRID,
        uv_offsets,
        ..Look::painted(image).shaded(0xe6e6f0)
    });
    let mut glass = Piece::sheet([14, 10], |u, v| {
        // Its corners are cut round, along the bezel.
        let square = vec2(u, v) * 2.0 - 1.0;
        let place =
            square * (1.0 - 0.135 * square.x.powi(4) * square.y.powi(4)) * SIZE_M * vec2(0.478, 0.468);
        let depth = (1.0 - (place / HEAD_RADII.truncate()).abs().powf(SQUARENESS).element_sum())
            .powf(1.0 / SQUARENESS);
        HEAD + place.extend(depth * HEAD_RADII.z + 0.004)
    });
    glass.uvs = glass
        .positions
        .iter()
        .map(|point| (*point - HEAD).truncate() / SIZE_M * vec2(1.0, -1.0) + 0.5)
        .collect();
    model.add_rigid(look, "head", glass);
}

fn head(model: &mut Model, looks: &Looks) {
    model.add_rigid(looks.shell, "head", Piece::rounded_box([32, 18], HEAD, HEAD_RADII, SQUARENESS));
    for (_, x) in SIDES {
        let dial = Piece::lathe([12, 4], HEAD, Vec3::X * x, &[(0.23, 0.08), (0.265, 0.075), (0.275, 0.04)]);
        model.add_rigid(looks.steel, "head", dial);
        model.add_rigid(
            looks.glove,
            "head",
            Piece::ball([10, 6], HEAD + Vec3::X * x * 0.275, vec3(0.022, 0.044, 0.044)),
        );
    }
    for height in [-0.05, 0.0, 0.05] {
        model.add_rigid(
            looks.steel,
            "head",
            Piece::rounded_box([12, 4], HEAD + vec3(0.0, height, -0.187), vec3(0.1, 0.012, 0.01), 4.0),
        );
    }
}

fn shoot(model: &mut Model, looks: &Looks) {
    let points = [vec3(0.0, 1.29, 0.0), vec3(0.0, 1.36, -0.008), vec3(0.0, 1.42, 0.0)];
    let stem = model.add_chain("head", &points, &Chain { stiffness: 2.2, drag: 0.25, ..Chain::default() });
    model.add_rigid(looks.steel, "head", Piece::ball([10, 6], points[0], vec3(0.05, 0.022, 0.05)));
    model.add_bending(
        looks.rubber,
        &stem[..2],
        0.03,
        Piece::tube([6, 5], &points.map(|point| (point, 0.013))),
    );
    for (x, length) in [(1.0, 0.23), (-1.0, 0.18)] {
        let blade = Piece::sheet([4, 8], |u, v| {
            let width = (u - 0.5) * (v.max(0.0).powf(0.8) * PI).sin() * length * 0.62;
            vec3(width, v * length, width.abs() * 0.35 - v * v * length * 0.3)
        });
        let mut blade = blade.reshaped(
            Vec3::ZERO,
            Vec3::ONE,
            Quat::from_rotation_z(-x * 0.95) * Quat::from_rotation_y(-x * 0.7),
        );
        blade.positions.iter_mut().for_each(|point| *point += points[2] - Vec3::Y * 0.01);
        model.add_bending(looks.leaf, &stem[1..2], 1.0, blade);
    }
}

fn trunk(model: &mut Model, looks: &Looks) {
    let profile = [
        (0.575, 0.0),
        (0.58, 0.125),
        (0.62, 0.14),
        (0.71, 0.158),
        (0.785, 0.172),
        (0.795, 0.198),
        (0.865, 0.202),
        (0.875, 0.15),
        (0.876, 0.0),
    ];
    let mut pot = Piece::lathe([24, 16], Vec3::ZERO, Vec3::Y, &profile);
    pot.uvs.iter_mut().zip(&pot.positions).for_each(|(uv, point)| uv.y = (0.94 - point.y) / 0.42);
    model.add_rigid(looks.clay, "spine", pot.reshaped(Vec3::ZERO, vec3(1.0, 1.0, 0.85), Quat::IDENTITY));
    model.add_rigid(
        looks.steel,
        "hips",
        Piece::rounded_box([14, 8], Vec3::Y * 0.565, vec3(0.14, 0.055, 0.095), 2.6),
    );
    model.add_capsule("spine", [vec3(0.0, 0.75, -0.02); 2], 0.18);
}

fn scarf(model: &mut Model, looks: &Looks) {
    let wrap = Piece::lathe(
        [16, 6],
        Vec3::ZERO,
        Vec3::Y,
        &[(0.865, 0.11), (0.885, 0.148), (0.925, 0.14), (0.95, 0.06)],
    );
    model.add_rigid(looks.glove, "chest", wrap);
    for (x, length) in [(0.04, 0.42), (-0.05, 0.3)] {
        let along = |down: f32| {
            vec3(x * (1.0 + down), 0.92 - down * length, -0.125 - 0.115 * (down * length * 12.0).tanh())
        };
        let chain = model.add_chain(
            "chest",
            &[0.0, 0.3, 0.65, 1.0].map(along),
            &Chain { stiffness: 0.5, drag: 0.5, gravity: 0.15, ..Chain::default() },
        );
        let end = Piece::sheet([2, 10], |u, v| along(1.0 - v) - Vec3::X * (u - 0.5) * (0.11 - 0.04 * v));
        model.add_bending(looks.scarf, &chain[..3], 0.05, end);
    }
}

fn arm(model: &mut Model, looks: &Looks, side: &str, x: f32) {
    let (bones, shoulder, outward) = (model.limb(side, "Arm"), Vec3::Y * BUILD.shoulder_height, Vec3::X * x);
    model.add_bending(
        looks.hose,
        &bones,
        0.06,
        Piece::lathe([8, 12], shoulder, outward, &[(0.2, 0.03), (0.37, 0.03), (0.54, 0.03)]),
    );
    model.add_rigid(
        looks.shell,
        &format!("{side}UpperArm"),
        Piece::ball([12, 8], shoulder + outward * 0.205, Vec3::splat(0.058)),
    );
    let hand = format!("{side}Hand");
    let gauntlet =
        Piece::lathe([10, 4], shoulder, outward, &[(0.485, 0.02), (0.49, 0.058), (0.55, 0.04), (0.57, 0.04)]);
    model.add_rigid(looks.glove, &hand, gauntlet);
    model.add_rigid(
        looks.glove,
        &hand,
        Piece::ball([12, 8], shoulder + outward * 0.6, vec3(0.066, 0.045, 0.058)),
    );
    model.add_rigid(
        looks.glove,
        &hand,
        Piece::ball([8, 6], shoulder + outward * 0.585 + vec3(0.0, -0.01, 0.056), vec3(0.025, 0.023, 0.033)),
    );
}

fn leg(model: &mut Model, looks: &Looks, side: &str, x: f32) {
    let (bones, sole) = (model.limb(side, "Leg"), Vec3::X * x * BUILD.hip_aside);
    model.add_bending(
        looks.hose,
        &bones[..2],
        0.07,
        Piece::lathe([8, 12], sole, Vec3::Y, &[(0.18, 0.036), (0.37, 0.036), (0.56, 0.036)]),
    );
    let shaft =
        Piece::lathe([12, 6], sole, Vec3::Y, &[(0.04, 0.066), (0.14, 0.062), (0.23, 0.07), (0.235, 0.03)]);
    model.add_bending(looks.rubber, &bones[1..], 0.05, shaft);
    let foot = format!("{side}Foot");
    model.add_rigid(
        looks.rubber,
        &foot,
        Piece::rounded_box([14, 8], sole + vec3(0.0, 0.062, 0.045), vec3(0.072, 0.055, 0.12), 2.4),
    );
    model.add_rigid(
        looks.steel,
        &foot,
        Piece::rounded_box([14, 6], sole + vec3(0.0, 0.018, 0.045), vec3(0.076, 0.018, 0.124), 2.8),
    );
}
