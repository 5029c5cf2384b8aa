//! Who sits at this machine. The room is told, and seats them.

use antics_rollback::{Command, Network, Snapshot};
use antics_room::MAX_LOCAL_SEATS;
use antics_session::Party;
use bevy::prelude::*;

use super::input::{OwnPad, Pressed};
use super::player::{FIRST_PLAYER, LocalPlayer};
use super::profile::Profile;
use super::schedule::FrameSystems;

pub fn plugin(app: &mut App) {
    app.init_resource::<Seated>()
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
