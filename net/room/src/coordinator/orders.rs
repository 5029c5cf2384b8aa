//! What the host's orders do to the room state. One that makes no sense does nothing.

use crate::message::Order;
use crate::state::{Kicked, remember};
use crate::view::View;
use crate::{MAX_GAME_SETTINGS_BYTES, PlayerId, RoomState};

pub(crate) fn apply(view: &View, mut room: RoomState, order: Order) -> RoomState {
    match order {
        Order::RoomSettings(settings) => room.settings = settings,
        Order::GameSettings(bytes) if bytes.len() <= MAX_GAME_SETTINGS_BYTES => room.game_settings = bytes,
        Order::Kick(id) => kick(view, &mut room, id),
        Order::Pardon(id) => room.kicked.retain(|kicked| kicked.id != id),
        Order::FreeSeats(id) => {
            let mut seated = room.players.iter_mut();
            if let Some(player) = seated.find(|player| player.id == id && !player.is_member()) {
                player.is_freed = true;
            }
        }
        Order::HandOver(id) => hand_over(&mut room, id),
        Order::GameSettings(_) | Order::StartAnyway | Order::ReturnToLobby => {}
    }
    room
}

fn kick(view: &View, room: &mut RoomState, id: PlayerId) {
    let Some(key) = room.player(id).map(|player| player.key).or(view.key_of(id)) else { return };
    // Whoever has the controls while the owner reloads cannot lock the owner out.
    let is_protected = id == room.host() || key == room.owner && !room.has_owner_left;
    if !is_protected && !room.has_kicked(&key) {
        remember(&mut room.kicked, Kicked { key, id, name: view.name_of(id) });
    }
}

/// Only the owner can give the room away for good.
fn hand_over(room: &mut RoomState, id: PlayerId) {
    let Some(key) = room.members().find(|member| member.id == id).map(|member| member.key) else { return };
    if room.member_with(room.owner).is_some() {
        room.owner = key;
        room.deputy = None;
    } else {
        room.deputy = Some(key);
    }
}
