//! Measures an avatar's feet while the real simulation moves its body.

use antics_avatar::Avatar;
use antics_avatar::model::{Bone, Side};
use antics_avatar::pose::{Animator, Movement};
use antics_feel::{History, Interpolator, Smoothing, ground_height};
use antics_sim::{Aim, Angle, Command, Form, Fx, Input, Occupant, Rules, SEATS, Scheme, State, World, step};
use glam::Vec3;

use crate::pilots::Fidget;
use crate::worlds::{sculpted, slope, world_of};

const SECONDS: f32 = 12.0;

/// Each is the worst over a walk.
#[derive(Clone, Copy, Debug, Default)]
pub struct Footing {
    /// How far a sole goes between coming down and leaving the ground, as a share of a stride.
    pub slide: f32,
    /// How far a planted sole is above or below the ground, in metres.
    pub float_m: f32,
    pub steps: usize,
}

pub struct Walk {
    pub name: &'static str,
    world: World,
    /// With none, the keys and the mouse change at random.
    command: Option<Command>,
}

pub fn walks() -> Vec<Walk> {
    let look = Aim::Look { yaw: Angle::from_degrees(Fx::from_num(20)), pitch: Angle::ZERO };
    let keys = |forward, steer, fast| {
        Some(Command {
            scheme: Some(Scheme::Combined),
            aim: look,
            forward,
            steer,
            fast,
            ..Command::default()
        })
    };
    let turning =
        |forward| Some(Command { scheme: Some(Scheme::Extended), forward, steer: 7, ..Command::default() });
    let hills = || world_of(sculpted(400.0, 201, Vec::new(), |x, z| (x / 5.0).sin() * (z / 6.0).cos() * 2.0));
    let walk = |name, world, command| Walk { name, world, command };
    vec![
        walk("walking", slope(0.0), keys(7, 0, false)),
        walk("running", slope(0.0), keys(7, 0, true)),
        walk("backward", slope(0.0), keys(-7, 0, false)),
        walk("sideways", slope(0.0), keys(0, 7, true)),
        walk("in a circle", slope(0.0), turning(7)),
        walk("turning on the spot", slope(0.0), turning(0)),
        walk("up 30°", slope(30.0), keys(7, 0, true)),
        walk("down 30°", slope(-30.0), keys(7, 0, true)),
        walk("across 30°", slope(30.0), keys(0, 7, false)),
        walk("at random over hills", hills(), None),
    ]
}

impl Walk {
    /// From the posed skeleton, and not from where the feet were meant to go.
    pub fn measure(&self, avatar: &Avatar, frames_per_second: f32) -> Footing {
        let (world, seconds) = (&self.world, 1.0 / frames_per_second);
        let mut state = State::new(world, Rules::default(), 1);
        state.seat(world, 0, Occupant::Human, 1);
        let (mut history, mut fidget) = (vec![state], Fidget::new(4, Form::Ant, true));
        let (mut interpolator, mut animator) = (Interpolator::default(), Animator::new(avatar, 0));
        let (mut footing, mut landings) = (Footing::default(), [None::<Vec3>; 2]);
        for frame in 1..(SECONDS * frames_per_second) as u32 {
            while (state.tick as f32) < frame as f32 * seconds * 60.0 {
                step(
                    world,
                    &mut state,
                    &[self.command.map_or_else(|| fidget.next_input(), Input::from); SEATS],
                );
                history.push(state);
            }
            let drawn = interpolator.frame(world, History(&history), &Smoothing::default(), Some(0), seconds)
                [0]
            .unwrap();
            let movement = Movement::of(&drawn, world, seconds);
            animator.advance(avatar, &movement, &|point| ground_height(world.terrain(), point), seconds);
            // The first second turns it from its spawn's heading in one tick.
            if frame as f32 * seconds < 1.0 {
                continue;
            }
            for (side, landing) in Side::BOTH.into_iter().zip(&mut landings) {
                if !animator.is_planted(side) {
                    footing.steps += usize::from(landing.take().is_some());
                    continue;
                }
                let sole = movement.place.position + movement.place.rotation * sole(avatar, &animator, side);
                footing.slide =
                    footing.slide.max(landing.get_or_insert(sole).distance(sole) / movement.stride_m);
                footing.float_m = footing.float_m.max((sole.y - ground_height(world.terrain(), sole)).abs());
            }
        }
        footing
    }
}

fn sole(avatar: &Avatar, animator: &Animator, side: Side) -> Vec3 {
    let skeleton = &avatar.skeleton;
    let (ankle, rest) = (
        animator.bone(skeleton, Bone::Foot(side)),
        skeleton.joints[skeleton.find(Bone::Foot(side)).unwrap()].rest,
    );
    ankle.position - ankle.rotation * Vec3::Y * rest.y
}
