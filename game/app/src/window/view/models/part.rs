//! The parts that a model is made of, and how each moves.

use antics_feel::{Drawn, wheel_lift};
use antics_sim::{Motion, Terrain};
use bevy::prelude::*;

use crate::colours::rgb;
use crate::window::view::shape::Shape;

pub const DARK: Vec3 = rgb(0x33241c);
pub const CREAM: Vec3 = rgb(0xfff3dc);

/// How a part moves about its pivot.
#[derive(Clone, Copy)]
pub enum Joint {
    Fixed,
    /// `side` is −1 on the left. Legs of one tripod share a phase.
    Leg {
        side: f32,
        phase: f32,
    },
    Head,
    Antenna {
        side: f32,
    },
    Abdomen,
    Wheel {
        radius: f32,
        steers: bool,
    },
    /// A track, which rides over the highest ground under its two ends.
    Track {
        half_length: f32,
    },
    Turret,
    Propeller,
    Rudder,
    Elevator,
}

pub struct Part {
    pub joint: Joint,
    pub pivot: Vec3,
    /// About the pivot.
    pub shape: Shape,
    /// An avatar takes its place.
    pub is_of_the_ant: bool,
}

pub fn part(joint: Joint, pivot: Vec3, build: impl FnOnce(&mut Shape)) -> Part {
    let mut shape = Shape::default();
    build(&mut shape);
    Part { joint, pivot, shape, is_of_the_ant: false }
}

impl Joint {
    /// Where a part is within its body. `clock` is in seconds, for what moves even at rest.
    pub fn place(self, pivot: Vec3, drawn: &Drawn, terrain: &Terrain, clock: f32) -> Transform {
        let body = &drawn.body;
        let turning = (body.turn_rate.to_num::<f32>() / 100.0).clamp(-1.0, 1.0);
        let lunge = drawn.weight(Motion::Action)
            * (f32::from(body.action_ticks) / 18.0 * std::f32::consts::PI).sin().max(0.3);
        let lift = |contact: Vec3| Vec3::Y * wheel_lift(terrain, drawn.pose, contact.with_y(0.0));
        let (shift, rotation) = match self {
            Self::Fixed => (Vec3::ZERO, Quat::IDENTITY),
            Self::Leg { side, phase } => (Vec3::ZERO, leg_swing(side, phase, drawn, clock)),
            Self::Head | Self::Antenna { .. } => {
                let nod = Quat::from_rotation_y(-turning * 0.25)
                    * Quat::from_rotation_x(antics_feel::radians(body.view_pitch) * 0.4 - lunge * 0.3);
                let twitch = if let Self::Antenna { side } = self {
                    (clock * 3.0 + side).sin() * 0.12 + drawn.weight(Motion::Run) * 0.4
                } else {
                    0.0
                };
                (Vec3::NEG_Z * lunge * 0.35, nod * Quat::from_rotation_x(twitch))
            }
            Self::Abdomen => {
                let wag = drawn.stride.sin() * 0.1 * (1.0 - drawn.weight(Motion::Idle)) + turning * 0.25;
                (
                    Vec3::ZERO,
                    Quat::from_rotation_y(-wag)
                        * Quat::from_rotation_x((clock * 2.0).sin() * 0.04 - lunge * 0.5),
                )
            }
            Self::Wheel { radius, steers } => {
                let steering =
                    if steers { -turning * body.speed.signum().to_num::<f32>() * 0.5 } else { 0.0 };
                (
                    lift(pivot) + Vec3::Y * (radius - pivot.y),
                    Quat::from_rotation_y(steering) * Quat::from_rotation_x(-drawn.stride),
                )
            }
            Self::Track { half_length } => {
                (lift(pivot + Vec3::Z * half_length).max(lift(pivot - Vec3::Z * half_length)), Quat::IDENTITY)
            }
            Self::Turret => {
                let aim = Quat::from_rotation_y(drawn.pose.heading() - drawn.turret);
                (
                    aim * Vec3::Z * lunge * 0.25,
                    aim * Quat::from_rotation_x(antics_feel::radians(body.view_pitch).clamp(-0.4, 0.3) * 0.3),
                )
            }
            Self::Propeller => (Vec3::ZERO, Quat::from_rotation_z(clock * 47.0)),
            Self::Rudder => (Vec3::ZERO, Quat::from_rotation_y(turning * 0.6)),
            Self::Elevator => (
                Vec3::ZERO,
                Quat::from_rotation_x((-body.climb_rate.to_num::<f32>() / 22.0).clamp(-0.6, 0.6)),
            ),
        };
        Transform::from_translation(pivot + shift).with_rotation(rotation)
    }
}

fn leg_swing(side: f32, phase: f32, drawn: &Drawn, clock: f32) -> Quat {
    let weight = |motions: &[Motion]| motions.iter().map(|&motion| drawn.weight(motion)).sum::<f32>();
    // Each is an amount of a gait: its share, its phase, how far it swings, and how high it lifts.
    let gaits = [
        (weight(&[Motion::Walk, Motion::Back, Motion::Action]), drawn.stride, 0.42, 0.3),
        (weight(&[Motion::Run]), drawn.stride, 0.58, 0.42),
        (weight(&[Motion::Sidestep]), drawn.stride, 0.12, 0.55),
        (weight(&[Motion::Turn]), clock * 13.0, 0.2, 0.22),
        (weight(&[Motion::Slide]), clock * 26.0, 0.5, 0.25),
        (weight(&[Motion::Tumble, Motion::Fall, Motion::Changing]), clock * 20.0, 0.5, 0.8),
    ];
    let (swing, lift) = gaits.into_iter().fold((0.0, 0.0), |(swing, lift), (share, cycle, reach, height)| {
        (
            swing + share * reach * (cycle + phase).sin(),
            lift + share * height * (cycle + phase).cos().max(0.0),
        )
    });
    // A jump sweeps the legs back, and on the podium they wave.
    let (jump, waving) = (drawn.flourish.jump, drawn.flourish.cheer + drawn.flourish.applause * 0.4);
    let swing = swing * (1.0 - jump) - 0.6 * jump;
    let lift = lift * (1.0 - jump) - 0.3 * jump + waving * (0.5 + 0.5 * (clock * 12.0 + phase).sin());
    Quat::from_rotation_y(swing * side) * Quat::from_rotation_z(lift * side)
}
