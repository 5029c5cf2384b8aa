//! Tells the room this player's colour and hat, and shares out everyone's.

use std::collections::BTreeMap;

use antics_rollback::{Command, Network, Snapshot};
use antics_room::PlayerId;
use antics_session::Party;
use antics_sim::SEATS;
use bevy::prelude::*;

use super::frame::{ObserveMatch, RenderFrame};
use super::look::Look;
use super::schedule::FrameSystems;
use super::settings::Settings;

pub fn plugin(app: &mut App) {
    app.add_systems(Update, (tell_the_room, share_out).after(ObserveMatch).in_set(FrameSystems::Observe));
}

fn tell_the_room(
    snapshot: Option<Res<Snapshot<Party>>>,
    network: Res<Network<Party>>,
    settings: Res<Settings>,
) {
    let told = snapshot.and_then(|snapshot| snapshot.person(snapshot.me).flair);
    let flair = settings.look().to_flair();
    if told.is_some_and(|told| told[0] != flair) {
        network.send(Command::SetFlair(0, flair));
    }
}

/// Someone who has dropped out keeps their look, as they keep their seat.
fn share_out(
    mut frame: ResMut<RenderFrame>,
    mut known: Local<BTreeMap<(PlayerId, usize), Look>>,
    snapshot: Option<Res<Snapshot<Party>>>,
    settings: Res<Settings>,
) {
    let mut wishes = [Look::default(); SEATS];
    let before = std::mem::take(&mut *known);
    let players = snapshot.iter().flat_map(|snapshot| &snapshot.room).flat_map(|room| &room.players);
    for player in players {
        let flair = snapshot.as_ref().and_then(|snapshot| snapshot.person(player.id).flair);
        for (index, &seat) in player.seats().iter().enumerate() {
            let heard = flair.map(|flair| Look::from_flair(flair[index]));
            wishes[seat] = heard.or(before.get(&(player.id, seat)).copied()).unwrap_or_default();
            known.insert((player.id, seat), wishes[seat]);
        }
    }
    if let Some(&own) = frame.local_seats.first() {
        wishes[own] = settings.look();
    }
    frame.looks = Look::share_out(wishes);
}
