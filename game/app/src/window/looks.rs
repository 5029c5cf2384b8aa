//! Tells the room each local player's colour and hat, and shares out everyone's.

use std::collections::BTreeMap;

use antics_rollback::{Command, Network, Snapshot};
use antics_room::PlayerId;
use antics_session::Party;
use antics_sim::SEATS;
use bevy::prelude::*;

use super::frame::{ObserveMatch, RenderFrame};
use super::look::Look;
use super::player::LocalPlayer;
use super::profile::Profile;
use super::schedule::FrameSystems;

pub fn plugin(app: &mut App) {
    app.add_systems(Update, (tell_the_room, share_out).after(ObserveMatch).in_set(FrameSystems::Observe));
}

fn tell_the_room(
    snapshot: Option<Res<Snapshot<Party>>>,
    network: Res<Network<Party>>,
    players: Query<(&LocalPlayer, &Profile)>,
) {
    let Some(told) = snapshot.and_then(|snapshot| snapshot.person(snapshot.me).flair) else { return };
    for (player, profile) in players {
        let flair = profile.look().to_flair();
        if told[player.index] != flair {
            network.send(Command::SetFlair(player.index, flair));
        }
    }
}

/// Someone who has dropped out keeps their look, as they keep their seat.
fn share_out(
    mut frame: ResMut<RenderFrame>,
    mut known: Local<BTreeMap<(PlayerId, usize), Look>>,
    snapshot: Option<Res<Snapshot<Party>>>,
    locals: Query<(&LocalPlayer, &Profile)>,
) {
    let mut wishes = [Look::default(); SEATS];
    let before = std::mem::take(&mut *known);
    let players = snapshot.iter().flat_map(|snapshot| &snapshot.room).flat_map(|room| &room.players);
    for player in players {
        let flair = snapshot.as_ref().and_then(|snapshot| snapshot.person(player.id).flair);
        for (seat, local) in player.seated() {
            let heard = flair.map(|flair| Look::from_flair(flair[local.index]));
            wishes[seat] = heard.or(before.get(&(player.id, seat)).copied()).unwrap_or_default();
            known.insert((player.id, seat), wishes[seat]);
        }
    }
    for (local, profile) in locals {
        if let Some(seat) = frame.local_seats[local.index] {
            wishes[seat] = profile.look();
        }
    }
    frame.looks = Look::share_out(wishes);
}
