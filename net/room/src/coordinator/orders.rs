//! What the host's orders do to the charter. One that makes no sense does nothing.

use crate::charter::{Kicked, remember};
use crate::message::Order;
use crate::view::View;
use crate::{Charter, PlayerId};

pub(super) fn apply(view: &View, mut charter: Charter, order: Order) -> Charter {
    match order {
        Order::Settings(settings) => charter.settings = settings,
        Order::Level(level) if !charter.epoch.in_match => charter.level = level,
        Order::Kick(id) => kick(view, &mut charter, id),
        Order::Pardon(id) => charter.kicked.retain(|kicked| kicked.id != id),
        Order::FreeSeat(id) => {
            let mut seated = charter.seats.iter_mut().flatten();
            if let Some(player) = seated.find(|player| player.id == id && !player.is_member()) {
                player.is_freed = true;
            }
        }
        Order::HandOver(id) => hand_over(&mut charter, id),
        Order::Level(_) | Order::Start | Order::Lobby => {}
    }
    charter
}

fn kick(view: &View, charter: &mut Charter, id: PlayerId) {
    let Some(key) = charter.player(id).map(|player| player.key).or(view.key_of(id)) else { return };
    // Whoever has the controls while the owner reloads cannot lock the owner out.
    let is_protected = id == charter.host() || key == charter.owner && !charter.has_owner_left;
    if !is_protected && !charter.has_kicked(&key) {
        remember(&mut charter.kicked, Kicked { key, id, name: view.name_of(id) });
    }
}

/// Only the owner can give the room away for good.
fn hand_over(charter: &mut Charter, id: PlayerId) {
    let Some(key) = charter.members().find(|member| member.id == id).map(|member| member.key) else { return };
    if charter.member_with(charter.owner).is_some() {
        charter.owner = key;
        charter.deputy = None;
    } else {
        charter.deputy = Some(key);
    }
}
