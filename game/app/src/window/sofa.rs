//! Who sits at this machine, and with which gamepad. The room is told, and seats them.

use antics_rollback::replay::ReplayPlayer;
use antics_rollback::{Command, Network, Snapshot};
use antics_room::MAX_LOCAL_SEATS;
use antics_session::Party;
use bevy::prelude::*;

use super::device::Device;
use super::input::{Focus, OwnPad, Pressed};
use super::player::{FIRST_PLAYER, LocalPlayer};
use super::profile::Profile;
use super::schedule::FrameSystems;
use super::toast::Toast;

/// Someone alone who steers with a spare gamepad for this long has taken it up.
const TAKEN_UP_AFTER_S: f32 = 1.0;

pub fn plugin(app: &mut App) {
    let pads = (notice_unplugging, hand_out_pads).chain();
    app.init_resource::<Toast>()
        .init_resource::<Seated>()
        .add_systems(Update, pads.before(FrameSystems::Input))
        .add_systems(Update, (list, agree_with_the_room).chain().after(FrameSystems::Input));
}

/// The first player still has the keys, unless they had put them down for a gamepad that is gone.
pub fn lacks_device(player: &LocalPlayer, own: &OwnPad, pressed: &Pressed) -> bool {
    own.pad.is_none() && (player.index != FIRST_PLAYER || own.lost.is_some() && pressed.device.is_pad())
}

/// The people at this machine, as a room is to have them.
#[derive(Resource, Default)]
pub struct Seated {
    /// The first player's, which the machine goes by.
    pub name: String,
    pub players: Vec<antics_room::LocalPlayer>,
}

fn list(mut seated: ResMut<Seated>, players: Query<(&LocalPlayer, &Profile, &OwnPad, &Pressed)>) {
    seated.players.clear();
    for (player, profile, own, pressed) in
        players.iter().sort_by_key::<&LocalPlayer, _>(|player| player.index)
    {
        let mut local = listed(player.index, profile);
        local.lacks_device = lacks_device(player, own, pressed);
        seated.players.push(local);
        if player.index == FIRST_PLAYER {
            seated.name.clone_from(&profile.name);
        }
    }
}

/// The first goes by the machine's name.
pub fn listed(index: usize, profile: &Profile) -> antics_room::LocalPlayer {
    let mut local = antics_room::LocalPlayer::new(index);
    if index != FIRST_PLAYER {
        local.name = match profile.name.trim() {
            "" => format!("Player {}", index + 1),
            typed => typed.into(),
        };
    }
    local
}

/// The index for one more beside those `present`, or why there is none.
pub fn place_for_another(present: &[usize], room: Option<&Snapshot<Party>>) -> Result<usize, String> {
    let free = room.filter(|room| room.is_in()).map(|room| {
        let waiting = present.len().saturating_sub(room.local_seats().len());
        room.free_seats.saturating_sub(waiting)
    });
    let is_online = room.is_some_and(|room| room.invite.is_some());
    match ((0..MAX_LOCAL_SEATS).find(|index| !present.contains(index)), free) {
        (_, Some(0)) => Err("No seat is free: the room is full.".into()),
        (Some(index), _) => Ok(index),
        (None, Some(free)) if is_online => Err(format!(
            "No seat is free at this machine, which holds four. The room has {free} more: open its link on another."
        )),
        (None, _) => Err("No seat is free at this machine, which holds four.".into()),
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
    /// For how long a spare gamepad has steered.
    steered_s: f32,
}

fn hand_out_pads(
    mut commands: Commands,
    mut players: Query<(&LocalPlayer, &mut OwnPad, &Pressed)>,
    pads: Query<(Entity, Ref<Gamepad>)>,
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
    let mut present: Vec<_> = players.iter().map(|(player, ..)| player.index).collect();
    let is_owned = |entity| players.iter().any(|(_, own, _)| own.pad == Some(entity));
    let mut spare: Vec<_> = pads.iter().filter(|(entity, _)| !is_owned(*entity)).collect();
    // One that has come back goes to its owner before anyone else can have it.
    spare.sort_by_key(|(entity, _)| {
        (players.iter().all(|(_, own, _)| own.lost != Some(*entity)), entity.index())
    });
    let mut unclaimed = spare.iter().filter(|(_, pad)| pad.is_added()).count();

    for (entity, pad) in spare {
        let pressed = if window.focused { Pressed::of_pad(&pad) } else { default() };
        if !pad.is_added() && !pressed.is_active() {
            continue;
        }
        let waiting =
            players.iter().filter(|(player, own, pressed)| lacks_device(player, own, pressed)).count();
        let is_joining = pressed.has_fresh("PadSouth") || pressed.has_fresh("PadStart");
        if present.len() == 1 && pressed.fresh.is_empty() && pressed.is_active() {
            habits.steered_s += time.delta_secs();
        }
        let is_steering = habits.steered_s > TAKEN_UP_AFTER_S;
        let is_the_firsts = match pressed.is_active() {
            true => waiting == 0 && (!habits.plays_without_pad || is_steering),
            // As many have been plugged in as there are players.
            false => waiting > 0 && unclaimed > waiting && !habits.plays_without_pad,
        };
        unclaimed = unclaimed.saturating_sub(1);
        let claim = |player: &LocalPlayer, own: &OwnPad, pressed: &Pressed| match own.pad {
            Some(_) => None,
            None if own.lost == Some(entity) => Some(Claim::Returned),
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

/// To a spare gamepad, the strongest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Claim {
    Returned,
    First,
    /// With their index.
    Waiting(usize),
}

fn agree_with_the_room(
    mut commands: Commands,
    seated: Res<Seated>,
    snapshot: Option<Res<Snapshot<Party>>>,
    network: Res<Network<Party>>,
    mut was_in_a_room: Local<bool>,
) {
    let is_entering = !std::mem::replace(&mut *was_in_a_room, snapshot.is_some());
    let Some(snapshot) = snapshot else { return };
    if seated.name != snapshot.typed_name {
        network.send(Command::SetName(seated.name.clone()));
    }
    if is_entering {
        // Those who were here before a crash or a reload.
        for known in &snapshot.local_players {
            if seated.players.iter().all(|local| local.index != known.index) {
                commands.spawn(LocalPlayer { index: known.index });
            }
        }
    } else if seated.players != snapshot.local_players {
        network.send(Command::SetLocalPlayers(seated.players.clone()));
    }
}
