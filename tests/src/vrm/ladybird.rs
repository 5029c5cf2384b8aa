//! Ladybird: a girl in a spotted dress and wing cases. Her face moves by morphs.

use std::f32::consts::{PI, TAU};

use antics_avatar::model::Pass;
use glam::{Quat, Vec2, Vec3, vec2, vec3};

use super::model::{Build, Chain, Look, Model, SIDES};
use super::painting::{cover, paint, rgb, to_oval};
use super::piece::{Piece, direction};
use super::write::EXPRESSIONS;

const BUILD: Build = Build {
    leg: [0.09, 0.35, 0.62],
    hip_aside: 0.075,
    shoulder_height: 0.89,
    arm: [0.115, 0.29, 0.45],
    head_height: 0.97,
};
const HEAD: Vec3 = vec3(0.0, 1.15, 0.01);
const HEAD_RADII: Vec3 = vec3(0.225, 0.205, 0.205);
const RED: u32 = 0xe5392f;
const NIGHT: u32 = 0x352b47;
const CREAM: u32 = 0xfff6e6;
const WAIST: f32 = 0.73;
const HEM: f32 = 0.47;

struct Maker {
    model: Model,
    detail: f32,
    skin: usize,
    hair: usize,
    red: usize,
    spotted: usize,
    cream: usize,
    night: usize,
}

/// A `detail` of 2 has four times the triangles.
pub fn ladybird(detail: f32) -> Model {
    let mut model = Model::humanoid("Ladybird", BUILD);
    let mut maker = Maker {
        skin: model.add_look(Look::plain(0xffd9bd).shaded(0xf2b39c)),
        hair: model.add_look(Look::painted(paint(16, 128, hair)).two_sided()),
        red: model.add_look(Look::plain(RED)),
        spotted: model.add_look(Look::painted(paint(512, 128, spots)).two_sided()),
        cream: model.add_look(Look::plain(CREAM)),
        night: model.add_look(Look::plain(NIGHT)),
        model,
        detail,
    };
    maker.head();
    maker.face();
    maker.trunk();
    maker.skirt();
    let tights = maker.model.add_look(Look::painted(paint(4, 128, stripes)));
    for (side, x) in SIDES {
        maker.pigtail(x);
        maker.antenna(x);
        maker.wing_case(x);
        maker.arm(side, x);
        maker.leg(side, x, tights);
    }
    maker.model
}

fn hair(place: Vec2) -> glam::Vec4 {
    let gleam = cover((place.y - 0.3).abs() - 0.018, 0.03);
    rgb(0x4a3a68).lerp(rgb(0x2f2545), place.y).lerp(rgb(0x8573ad), gleam)
}

fn spots(place: Vec2) -> glam::Vec4 {
    let spot = |(shift, y, radius): (f32, f32, f32)| {
        let within = vec2((place.x * 6.0 + shift).fract(), place.y);
        to_oval(within, vec2(0.5, y), vec2(radius * 0.9 * (1.5 - y * 0.6), radius))
    };
    let nearest = [(0.0, 0.3, 0.13), (0.5, 0.66, 0.17)].map(spot).into_iter().fold(f32::MAX, f32::min);
    rgb(RED).lerp(rgb(NIGHT), cover(nearest, 0.012))
}

fn stripes(place: Vec2) -> glam::Vec4 {
    if (place.y * 8.0).fract() < 0.5 { rgb(NIGHT) } else { rgb(CREAM) }
}

fn eye(place: Vec2) -> glam::Vec4 {
    let inside = |centre, radii| cover(to_oval(place, centre, radii), 0.02);
    let iris = rgb(0x2b1d33).lerp(rgb(0xd9822b), (place.y * 2.2 - 0.9).clamp(0.0, 1.0));
    rgb(0x241a2e)
        .lerp(iris, inside(vec2(0.5, 0.55), vec2(0.38, 0.37)))
        .lerp(rgb(0x241a2e), inside(vec2(0.5, 0.47), vec2(0.21, 0.22)))
        .lerp(
            rgb(0xffffff),
            inside(vec2(0.35, 0.3), vec2(0.17, 0.13)).max(inside(vec2(0.68, 0.68), vec2(0.075, 0.06))),
        )
}

/// The top and bottom edge of a feature at each place across it, from −1 to 1, under an expression.
type Outline = fn(expression: &str, across: f32) -> [f32; 2];

/// Across runs outward from the nose.
fn eye_outline(expression: &str, across: f32) -> [f32; 2] {
    let round = (1.0 - across * across).max(0.0).sqrt();
    let lid = |middle: f32| [middle + 0.005 * round, middle - 0.005 * round];
    match expression {
        "blink" => lid(-0.01 - 0.016 * round),
        "happy" => lid(-0.018 + 0.036 * round),
        "sad" => lid(-0.006 + 0.016 * across),
        "angry" => [(0.054 * round).min(0.018 + 0.018 * across), -0.05 * round],
        "surprised" => [0.064 * round, -0.06 * round],
        _ => [0.054 * round, -0.054 * round],
    }
}

fn brow_outline(expression: &str, across: f32) -> [f32; 2] {
    let round = (1.0 - across * across).max(0.0).sqrt();
    let middle = match expression {
        "sad" => -0.008 - 0.012 * across,
        "angry" => -0.026 + 0.014 * across,
        "surprised" | "happy" => 0.004 + 0.008 * round,
        _ => 0.005 * round,
    };
    [middle + 0.004 * round, middle - 0.004 * round]
}

fn mouth_outline(expression: &str, across: f32) -> [f32; 2] {
    let (round, bow) = ((1.0 - across * across).max(0.0).sqrt(), 1.0 - across * across);
    match expression {
        "happy" => [0.008, 0.008 - 0.042 * round],
        "sad" | "angry" => [-0.016 + 0.016 * round, -0.016 + 0.004 * bow],
        "surprised" => [-0.01 + 0.018 * round, -0.01 - 0.02 * round],
        _ => [0.004 - 0.011 * bow, 0.004 - 0.011 * bow - 0.009 * round],
    }
}

impl Maker {
    fn steps(&self, columns: u32, rows: u32) -> [u32; 2] {
        [columns, rows].map(|steps| (steps as f32 * self.detail).round() as u32)
    }

    fn ball(&mut self, look: usize, bone: &str, centre: Vec3, radii: Vec3) {
        let steps = if radii.max_element() < 0.05 { self.steps(8, 6) } else { self.steps(12, 8) };
        self.model.add_rigid(look, bone, Piece::ball(steps, centre, radii));
    }

    fn head(&mut self) {
        self.model.add_rigid(self.skin, "head", Piece::ball(self.steps(24, 16), HEAD, HEAD_RADII));
        self.model.add_capsule("head", [HEAD; 2], 0.2);
        // A bob: a pointed fringe in front, and down to the jaw elsewhere.
        let bob = Piece::sheet(self.steps(48, 10), |u, v| {
            let bearing = u * TAU - PI;
            let aside = ((bearing.abs() - 0.85) / 0.35).clamp(0.0, 1.0);
            let point = ((bearing * 12.0 / TAU + 0.5).rem_euclid(1.0) - 0.5).abs() * 2.0;
            let edge = 0.26 + 0.17 * point * point - 1.05 * aside * aside * (3.0 - 2.0 * aside);
            let elevation = edge + (PI / 2.0 - edge) * v;
            let fullness = vec3(1.0, 0.0, 1.0) * 0.05 * (-elevation).max(0.0);
            HEAD + vec3(0.0, 0.008, -0.008) + direction(bearing, elevation) * (HEAD_RADII + 0.028 + fullness)
        });
        // The gleam runs level round the head.
        let uvs = bob.positions.iter().map(|point| vec2(0.5, 0.97 - (point.y - 0.97) / 0.47)).collect();
        self.model.add_rigid(self.hair, "head", Piece { uvs, ..bob });
    }

    fn face(&mut self) {
        let flat = |look: Look| Look { shade: look.lit.truncate() * 0.9, ..look };
        let eyes = self.model.add_look(flat(Look::painted(paint(128, 128, eye))));
        let lips = self.model.add_look(flat(Look::plain(0xa8323e)));
        let blush = paint(32, 32, |place| {
            rgb(0xff7d78).with_w((0.75 - place.distance(Vec2::splat(0.5)) * 1.55).max(0.0))
        });
        let blush = self.model.add_look(flat(Look { pass: Pass::Blend, ..Look::painted(blush) }));
        for (_, x) in SIDES {
            self.feature(eyes, vec2(x * 0.088, -0.018), x * 0.043, eye_outline);
            self.feature(self.night, vec2(x * 0.09, 0.056), x * 0.032, brow_outline);
            let cheek = Piece::sheet(self.steps(4, 4), |u, v| {
                on_face(vec2(x * 0.128 + (u - 0.5) * 0.09, -0.088 + (v - 0.5) * 0.055), 0.002)
            });
            self.model.add_rigid(blush, "head", cheek);
        }
        self.feature(lips, vec2(0.0, -0.102), 0.03, mouth_outline);
    }

    /// A negative `half_width` mirrors it.
    fn feature(&mut self, look: usize, centre: Vec2, half_width: f32, outline: Outline) {
        let shape = |expression| {
            Piece::sheet(self.steps(10, 4), |u, v| {
                // Closer together toward the corners, where the edge curves most.
                let across = -(u * PI).cos();
                let [top, bottom] = outline(expression, across * half_width.signum());
                on_face(centre + vec2(across * half_width.abs(), bottom + (top - bottom) * v), 0.0035)
            })
        };
        let mut piece = shape("");
        piece.morphs = EXPRESSIONS.map(|expression| (expression, shape(expression).positions)).into();
        let from_centre = |point: &Vec3| (*point - HEAD).truncate() - centre;
        piece.uvs =
            piece.positions.iter().map(|point| from_centre(point) / vec2(0.086, -0.108) + 0.5).collect();
        piece.normals = piece.positions.iter().map(|point| (*point - HEAD).normalize()).collect();
        self.model.add_rigid(look, "head", piece);
    }

    fn pigtail(&mut self, x: f32) {
        let points = [
            vec3(x * 0.225, 1.26, -0.08),
            vec3(x * 0.325, 1.19, -0.1),
            vec3(x * 0.345, 1.05, -0.11),
            vec3(x * 0.3, 0.91, -0.11),
        ];
        let chain =
            self.model.add_chain("head", &points, &Chain { stiffness: 1.3, drag: 0.35, ..Chain::default() });
        let through: Vec<_> = points.into_iter().zip([0.025, 0.068, 0.06, 0.0]).collect();
        let mut tail = Piece::tube(self.steps(10, 12), &through);
        tail.uvs.iter_mut().for_each(|uv| uv.y = 0.98 - uv.y * 0.9);
        self.model.add_bending(self.hair, &chain[..3], 0.06, tail);
        self.ball(self.red, "head", points[0] + vec3(x * 0.012, 0.012, 0.0), Vec3::splat(0.045));
    }

    fn antenna(&mut self, x: f32) {
        let points = [vec3(x * 0.075, 1.35, 0.05), vec3(x * 0.105, 1.45, 0.07), vec3(x * 0.17, 1.51, 0.12)];
        let chain =
            self.model.add_chain("head", &points, &Chain { stiffness: 2.2, drag: 0.25, ..Chain::default() });
        self.model.add_bending(
            self.night,
            &chain[..2],
            0.04,
            Piece::tube(self.steps(5, 6), &points.map(|point| (point, 0.009))),
        );
        self.model.add_bending(
            self.red,
            &chain[1..2],
            1.0,
            Piece::ball(self.steps(10, 7), points[2], Vec3::splat(0.034)),
        );
    }

    fn trunk(&mut self) {
        let spine = ["hips", "spine", "chest"].map(|name| self.model.node(name));
        let oval = |piece: Piece| piece.reshaped(Vec3::ZERO, vec3(1.0, 1.0, 0.8), Quat::IDENTITY);
        let turned = |rows, profile: &[(f32, f32)]| {
            oval(Piece::lathe(self.steps(14, rows), Vec3::ZERO, Vec3::Y, profile))
        };
        let bodice = turned(6, &[(0.7, 0.104), (0.79, 0.112), (0.88, 0.112), (0.925, 0.06)]);
        let belt = turned(2, &[(WAIST - 0.018, 0.117), (WAIST, 0.119), (WAIST + 0.02, 0.109)]);
        let shorts = turned(4, &[(0.47, 0.0), (0.5, 0.145), (0.62, 0.135), (0.71, 0.09)]);
        let collar = turned(4, &[(0.885, 0.1), (0.895, 0.128), (0.925, 0.095), (0.945, 0.04)]);
        let neck = turned(1, &[(0.92, 0.042), (0.99, 0.042)]);
        for (look, piece) in [
            (self.red, bodice),
            (self.night, belt),
            (self.night, shorts),
            (self.cream, collar),
            (self.skin, neck),
        ] {
            self.model.add_bending(look, &spine, 0.05, piece);
        }
        for height in [0.79, 0.845] {
            self.ball(self.cream, "chest", vec3(0.0, height, 0.09), vec3(0.014, 0.014, 0.008));
        }
    }

    fn skirt(&mut self) {
        const GORES: usize = 6;
        let point = |bearing: f32, down: f32| {
            let radius = 0.108 + 0.14 * (down.max(0.0) * PI / 2.0).sin();
            direction(bearing, 0.0) * vec3(1.0, 0.0, 0.9) * radius + Vec3::Y * (WAIST + (HEM - WAIST) * down)
        };
        let feel = Chain { stiffness: 3.0, drag: 0.3, ..Chain::default() };
        let gores: [usize; GORES] = std::array::from_fn(|gore| {
            let bearing = (gore as f32 + 0.5) / GORES as f32 * TAU - PI;
            self.model.add_chain("hips", &[point(bearing, 0.15), point(bearing, 1.0)], &feel)[0]
        });
        let cloth = Piece::sheet(self.steps(24, 6), |u, v| point(u * TAU - PI, 1.0 - v));
        let frill = Piece::sheet(self.steps(48, 1), |u, v| {
            point(u * TAU - PI, 1.0) * vec3(0.99, 1.0, 0.99)
                + Vec3::Y * (0.004 - (1.0 - v) * (0.028 + 0.008 * (u * TAU * 12.0).cos()))
        });
        let hips = self.model.node("hips");
        let lace = self.model.add_look(Look::plain(CREAM).two_sided());
        for (look, mut piece) in [(self.spotted, cloth), (lace, frill)] {
            let skin = |(position, uv): (&Vec3, &Vec2)| {
                let free = ((WAIST - position.y) / 0.12).clamp(0.0, 1.0);
                let between = uv.x * GORES as f32 + GORES as f32 - 0.5;
                let gore = |offset: usize| gores[(between as usize + offset) % GORES];
                vec![
                    (hips, 1.0 - free),
                    (gore(0), free * (1.0 - between.fract())),
                    (gore(1), free * between.fract()),
                ]
            };
            piece.skins = piece.positions.iter().zip(&piece.uvs).map(skin).collect();
            self.model.pieces.push(Piece { look, ..piece });
        }
    }

    fn wing_case(&mut self, x: f32) {
        let (top, tip) = (vec3(x * 0.03, 0.9, -0.1), vec3(x * 0.13, 0.63, -0.24));
        let chain = self.model.add_chain(
            "chest",
            &[top, tip],
            &Chain { stiffness: 4.0, drag: 0.4, ..Chain::default() },
        );
        let middle = top.midpoint(tip) + vec3(x * 0.025, 0.0, -0.01);
        let mut case = Piece::ball(self.steps(12, 10), middle, vec3(0.095, 0.17, 0.05)).reshaped(
            middle,
            Vec3::ONE,
            Quat::from_rotation_z(x * 0.3) * Quat::from_rotation_x(0.45),
        );
        case.uvs.iter_mut().for_each(|uv| uv.x *= 0.5);
        self.model.add_bending(self.spotted, &chain[..1], 1.0, case);
    }

    fn arm(&mut self, side: &str, x: f32) {
        let (bones, shoulder, outward) =
            (self.model.limb(side, "Arm"), Vec3::Y * BUILD.shoulder_height, Vec3::X * x);
        let arm = Piece::lathe(
            self.steps(8, 10),
            shoulder,
            outward,
            &[(0.12, 0.036), (0.29, 0.032), (0.46, 0.028)],
        );
        self.model.add_bending(self.skin, &bones, 0.035, arm);
        self.ball(
            self.cream,
            &format!("{side}UpperArm"),
            shoulder + outward * 0.15,
            vec3(0.068, 0.058, 0.058),
        );
        let hand = format!("{side}Hand");
        let cuff = Piece::lathe(
            self.steps(10, 3),
            shoulder,
            outward,
            &[(0.425, 0.025), (0.43, 0.043), (0.455, 0.036)],
        );
        self.model.add_rigid(self.cream, &hand, cuff);
        self.ball(self.cream, &hand, shoulder + outward * 0.495, vec3(0.056, 0.036, 0.047));
        self.ball(
            self.cream,
            &hand,
            shoulder + outward * 0.485 + vec3(0.0, -0.008, 0.045),
            vec3(0.02, 0.019, 0.027),
        );
    }

    fn leg(&mut self, side: &str, x: f32, tights: usize) {
        let (bones, sole) = (self.model.limb(side, "Leg"), Vec3::X * x * BUILD.hip_aside);
        let leg = Piece::lathe(
            self.steps(10, 12),
            sole,
            Vec3::Y,
            &[(0.12, 0.036), (0.27, 0.044), (0.42, 0.048), (0.62, 0.056)],
        );
        self.model.add_bending(tights, &bones[..2], 0.045, leg);
        self.model.add_capsule(
            &format!("{side}UpperLeg"),
            [sole + Vec3::Y * 0.55, sole + Vec3::Y * 0.35],
            0.085,
        );
        let shaft = Piece::lathe(
            self.steps(12, 5),
            sole,
            Vec3::Y,
            &[(0.04, 0.054), (0.13, 0.052), (0.2, 0.06), (0.205, 0.03)],
        );
        self.model.add_bending(self.red, &bones[1..], 0.04, shaft);
        let foot = format!("{side}Foot");
        self.ball(self.red, &foot, sole + vec3(0.0, 0.056, 0.04), vec3(0.06, 0.052, 0.1));
        let tread = Piece::rounded_box(
            self.steps(14, 6),
            sole + vec3(0.0, 0.016, 0.038),
            vec3(0.062, 0.016, 0.102),
            2.6,
        );
        self.model.add_rigid(self.night, &foot, tread);
    }
}

/// The point of the face that is at this place seen from the front, raised a little.
fn on_face(place: Vec2, raised: f32) -> Vec3 {
    let unit = place / HEAD_RADII.truncate();
    HEAD + unit.extend((1.0 - unit.length_squared()).max(0.0).sqrt()) * (HEAD_RADII + raised)
}
