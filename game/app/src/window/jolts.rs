//! What each player feels: the camera's shake and the gamepad's rumble.

use std::time::Duration;

use antics_sim::Cue;
use antics_sim::party::Signal;
use bevy::input::gamepad::{GamepadRumbleIntensity, GamepadRumbleRequest};
use bevy::prelude::*;

use super::frame::RenderFrame;
use super::input::{OwnPad, Pressed};
use super::player::{Shake, Sights};
use super::profile::Profile;
use super::schedule::FrameSystems;
use super::settings::Settings;

const CALMS_PER_S: f32 = 2.2;
/// A blast is felt this far off.
const BLAST_FELT_M: f32 = 22.0;

/// How hard each motor runs, from 0 to 1. The heavy one shakes the camera too.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Jolt {
    heavy: f32,
    light: f32,
    millis: u64,
}

const fn jolt(heavy: f32, light: f32, millis: u64) -> Jolt {
    Jolt { heavy, light, millis }
}

pub fn plugin(app: &mut App) {
    app.add_systems(Update, feel.in_set(FrameSystems::Present));
}

fn feel(
    sights: Sights,
    mut players: Query<(&mut Shake, &Pressed, &OwnPad, &Profile)>,
    settings: Res<Settings>,
    mut rumbles: MessageWriter<GamepadRumbleRequest>,
    time: Res<Time>,
) {
    for sight in sights.everyone() {
        let Ok((mut shake, pressed, own, profile)) = players.get_mut(sight.player) else { continue };
        shake.0 = (shake.0 - CALMS_PER_S * time.delta_secs()).max(0.0);
        let Some((seat, drawn)) = sight.viewpoint.followed.zip(sight.followed_body()) else { continue };
        let is_in_hand =
            pressed.device.is_pad() && sight.viewpoint.own_seat.is_some() && sight.encore.is_none();
        for Jolt { heavy, light, millis } in jolts(&sight, seat, drawn.pose.position) {
            if settings.shake {
                shake.0 = shake.0.max(heavy);
            }
            if let (Some(gamepad), true) = (own.pad, is_in_hand && profile.rumble) {
                let intensity = GamepadRumbleIntensity { strong_motor: heavy, weak_motor: light };
                rumbles.write(GamepadRumbleRequest::Add {
                    duration: Duration::from_millis(millis),
                    intensity,
                    gamepad,
                });
            }
        }
    }
}

/// Those of this frame, for a seat whose body is at `position`.
fn jolts(frame: &RenderFrame, seat: usize, position: Vec3) -> Vec<Jolt> {
    let attacker = |victim: usize| frame.party()?.1.players[victim].last_hit.map(|hit| usize::from(hit.by));
    let of_cues = frame.heard.iter().filter_map(|heard| match heard.cue {
        Cue::Shoved if heard.seat == seat => Some(jolt(0.75, 0.5, 180)),
        Cue::Shoved if attacker(heard.seat) == Some(seat) => Some(jolt(0.45, 0.8, 90)),
        Cue::Landing if heard.seat == seat => Some(jolt(0.3, 0.2, 70)),
        Cue::Blast => {
            let nearness = 1.0 - heard.position.distance(position) / BLAST_FELT_M;
            (nearness > 0.0).then(|| jolt(0.7 * nearness, 0.2, 220))
        }
        _ => None,
    });
    let of_signals = frame.signals.iter().filter_map(|&(giver, signal)| match signal {
        Signal::Goal => Some(jolt(0.7, 0.7, 600)),
        _ if giver != seat => None,
        Signal::Launch => Some(jolt(1.0, 0.8, 400)),
        Signal::Boost => Some(jolt(0.35, 0.6, 500)),
        Signal::Kick | Signal::Blocked => Some(jolt(0.4, 0.6, 90)),
        Signal::Gate if frame.has_lapped(seat) => Some(jolt(0.3, 0.9, 350)),
        Signal::Gate | Signal::Pickup | Signal::RingOut => Some(jolt(0.0, 0.5, 80)),
        _ => None,
    });
    of_cues.chain(of_signals).collect()
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use antics_content::FullTuning;
    use antics_session::Venue;
    use bevy::ecs::system::RunSystemOnce;

    use super::*;
    use crate::window::device::Device;
    use crate::window::frame::{SeatBody, Show};
    use crate::window::player::{LocalPlayer, Viewpoint};

    /// The shake and the number of rumbles when this seat is launched, for a player in seat 0 with a gamepad.
    fn launch(seat: usize, settings: Settings) -> (f32, usize) {
        let venue = Arc::new(Venue::new(crate::plan::default_level(), &FullTuning::shipped()));
        let mut frame = RenderFrame::new(Show::Playing, venue.clone(), venue.field(0).clone());
        let mut state = *frame.state();
        state.seat(&frame.world, 0, antics_sim::Occupant::Human, 1);
        frame.set_classic_history(vec![state]);
        frame.signals.push((seat, Signal::Launch));
        let [drawn, ..] =
            antics_feel::Interpolator::default().frame(&frame.world, frame.history(), &default(), None, 0.0);

        let mut world = World::new();
        world.spawn(SeatBody { seat: 0, drawn: drawn.unwrap(), hit: 0.0, landing: 0.0 });
        let own = OwnPad { pad: Some(world.spawn_empty().id()), ..default() };
        let pressed = Pressed { device: Device::Pad(default()), ..default() };
        let viewpoint = Viewpoint { own_seat: Some(0), followed: Some(0), ..default() };
        let player = world
            .spawn((LocalPlayer { index: 0 }, viewpoint, pressed.clone(), own, settings.profile(0)))
            .id();
        // A friend on the sofa, who is in another seat and feels nothing.
        let friends = OwnPad { pad: Some(world.spawn_empty().id()), ..default() };
        let beside = Viewpoint { own_seat: Some(2), followed: Some(2), ..default() };
        world.spawn(SeatBody { seat: 2, drawn: drawn.unwrap(), hit: 0.0, landing: 0.0 });
        world.spawn((LocalPlayer { index: 1 }, beside, pressed, friends, Profile::default()));
        world.insert_resource(frame);
        world.insert_resource(settings);
        world.init_resource::<Time>();
        world.init_resource::<Messages<GamepadRumbleRequest>>();
        world.run_system_once(feel).unwrap();
        (world.get::<Shake>(player).unwrap().0, world.resource::<Messages<GamepadRumbleRequest>>().len())
    }

    #[test]
    fn only_ones_own_launch_is_felt_and_shake_and_rumble_can_each_be_turned_off() {
        assert_eq!(launch(0, default()), (1.0, 1));
        assert_eq!(launch(1, default()), (0.0, 0));
        assert_eq!(launch(0, Settings::parse("shake = false").unwrap()), (0.0, 1));
        assert_eq!(launch(0, Settings::parse("rumble = false").unwrap()), (1.0, 0));
    }
}
