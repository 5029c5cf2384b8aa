//! Whose each gamepad is. One that nobody has may bring another player.

use antics_rollback::Snapshot;
use antics_rollback::replay::ReplayPlayer;
use antics_session::Party;
use bevy::input::gamepad::GamepadConnectionEvent;
use bevy::prelude::*;

use super::device::Device;
use super::input::{Focus, OwnPad, Pressed};
use super::player::{FIRST_PLAYER, LocalPlayer, PerPlayer};
use super::profile::Profile;
use super::schedule::FrameSystems;
use super::sofa::{lacks_device, place_for_another};
use super::toast::Toast;

/// Someone alone who steers with a spare gamepad for this long has taken it up.
const TAKEN_UP_AFTER_S: f32 = 1.0;

pub fn plugin(app: &mut App) {
    let pads = (number_pads, notice_unplugging, hand_out_pads, remember_pads).chain();
    app.init_resource::<Toast>()
        .init_resource::<PadOrder>()
        .add_systems(Update, pads.before(FrameSystems::Input));
}

/// Gamepads in the order that they first appeared, which is the same after a reload.
#[derive(Resource, Default)]
struct PadOrder(Vec<Entity>);

impl PadOrder {
    fn number(&self, pad: Entity) -> Option<usize> {
        self.0.iter().position(|&known| known == pad).map(|place| place + 1)
    }
}

fn number_pads(mut order: ResMut<PadOrder>, mut connections: MessageReader<GamepadConnectionEvent>) {
    for connection in connections.read() {
        if order.number(connection.gamepad).is_none() {
            order.0.push(connection.gamepad);
        }
    }
}

fn notice_unplugging(players: Query<&mut OwnPad>, pads: Query<&Gamepad>) {
    for mut own in players {
        if let Some(unplugged) = own.pad.take_if(|&mut pad| !pads.contains(pad)) {
            own.lost = Some(unplugged);
        }
    }
}

#[derive(Default)]
struct Habits {
    /// The first player has played with the keys or a thumb, so a gamepad is probably a friend's.
    plays_without_pad: bool,
    /// They have at least clicked or typed, so Start on a gamepad is a friend's.
    has_used_the_desk: bool,
    /// For how long a spare gamepad has steered.
    steered_s: f32,
}

fn hand_out_pads(
    mut commands: Commands,
    mut players: Query<(&LocalPlayer, &mut OwnPad, &Pressed)>,
    profiles: Query<(&LocalPlayer, &Profile)>,
    (pads, order): (Query<(Entity, Ref<Gamepad>)>, Res<PadOrder>),
    (room, replay): (Option<Res<Snapshot<Party>>>, Option<Res<ReplayPlayer<Party>>>),
    (focus, window, time): (Res<Focus>, Single<&Window>, Res<Time<Real>>),
    mut toast: ResMut<Toast>,
    mut habits: Local<Habits>,
) {
    let is_watching = replay.is_some() || room.as_ref().is_some_and(|room| room.is_spectator);
    let is_playing = |pressed: &Pressed| match pressed.device {
        Device::Keys => pressed.held.iter().any(|key| key.starts_with("Key") || key.starts_with("Arrow")),
        device => device == Device::Touch,
    };
    let is_in_play = !focus.withholds_keys()
        && players.iter().any(|(player, _, pressed)| player.index == FIRST_PLAYER && is_playing(pressed));
    habits.plays_without_pad = (habits.plays_without_pad || is_in_play) && room.is_some() && !is_watching;
    habits.has_used_the_desk |=
        players.iter().any(|(.., pressed)| !pressed.device.is_pad() && !pressed.fresh.is_empty());
    let mut present: Vec<_> = players.iter().map(|(player, ..)| player.index).collect();
    let is_owned = |entity| players.iter().any(|(_, own, _)| own.pad == Some(entity));
    let mut spare: Vec<_> = pads.iter().filter(|(entity, _)| !is_owned(*entity)).collect();
    // For each player, the spare one that was theirs before a reload.
    let mut usual = PerPlayer::<Option<Entity>>::default();
    for (player, profile) in &profiles {
        let mut entities = spare.iter().map(|(entity, _)| *entity);
        usual[player.index] =
            entities.find(|&pad| profile.gamepad.is_some() && order.number(pad) == profile.gamepad);
    }
    // One that has come back goes to its owner before anyone else can have it.
    spare.sort_by_key(|&(entity, _)| {
        let is_returned = players.iter().any(|(_, own, _)| own.lost == Some(entity));
        (!is_returned, !usual.contains(&Some(entity)), order.number(entity))
    });
    let mut unclaimed = spare.iter().filter(|(_, pad)| pad.is_added()).count();

    for (entity, pad) in spare {
        let pressed = if window.focused { Pressed::of_pad(&pad) } else { default() };
        if !pad.is_added() && !pressed.is_active() {
            continue;
        }
        let is_waiting = |player: &LocalPlayer, own: &OwnPad, pressed: &Pressed| {
            lacks_device(player, own, pressed) && usual[player.index].is_none()
        };
        let waiting =
            players.iter().filter(|(player, own, pressed)| is_waiting(player, own, pressed)).count();
        let is_joining = pressed.has_fresh("PadSouth") || pressed.has_fresh("PadStart");
        if present.len() == 1 && pressed.fresh.is_empty() && pressed.is_active() {
            habits.steered_s += time.delta_secs();
        }
        let is_steering = habits.steered_s > TAKEN_UP_AFTER_S;
        let is_a_friends =
            habits.plays_without_pad || habits.has_used_the_desk && pressed.has_fresh("PadStart");
        let is_the_firsts = match pressed.is_active() {
            true => waiting == 0 && (!is_a_friends || is_steering),
            // As many have been plugged in as there are players.
            false => waiting > 0 && unclaimed > waiting && !is_a_friends,
        };
        unclaimed = unclaimed.saturating_sub(1);
        let claim = |player: &LocalPlayer, own: &OwnPad, pressed: &Pressed| match own.pad {
            Some(_) => None,
            None if own.lost == Some(entity) => Some(Claim::Returned),
            None if usual[player.index] == Some(entity) => Some(Claim::Usual),
            None if player.index == FIRST_PLAYER && is_the_firsts && (!own.is_declined || is_steering) => {
                Some(Claim::First)
            }
            None => lacks_device(player, own, pressed).then_some(Claim::Waiting(player.index)),
        };
        let claims = players
            .iter_mut()
            .filter_map(|(player, own, pressed)| Some((claim(player, &own, pressed)?, own)));
        if let Some((claim, mut own)) = claims.min_by_key(|(claim, _)| *claim) {
            *own = OwnPad { pad: Some(entity), is_new: claim != Claim::First, ..default() };
            habits.steered_s = 0.0;
        } else if is_joining && !is_watching {
            match place_for_another(&present, room.as_deref()) {
                Ok(index) => {
                    commands.spawn((
                        LocalPlayer { index },
                        OwnPad { pad: Some(entity), is_new: true, ..default() },
                    ));
                    present.push(index);
                    toast.clear();
                }
                Err(refusal) => toast.say(refusal),
            }
        } else if !pressed.fresh.is_empty() && !is_watching {
            toast.say("To join as another player, press Start on that gamepad.");
        }
    }
}

/// Not the first player's, who may come with the keys next time.
fn remember_pads(players: Query<(&LocalPlayer, &OwnPad, &mut Profile)>, order: Res<PadOrder>) {
    for (player, own, mut profile) in players {
        let number = own.pad.and_then(|pad| order.number(pad));
        if player.index != FIRST_PLAYER && number.is_some() && profile.gamepad != number {
            profile.gamepad = number;
        }
    }
}

/// To a spare gamepad, the strongest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Claim {
    Returned,
    Usual,
    First,
    /// With their index.
    Waiting(usize),
}
