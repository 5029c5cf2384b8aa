//! Pickups: they grow at a mode's spots, are used at once, and favour whoever is behind.

use serde::{Deserialize, Serialize};

use super::{Arena, Signal, State};
use crate::math::{ratio, ticks};
use crate::movement::push_out;
use crate::{Fx, Rng, Vec2};

pub(super) const PICKUPS: usize = 3;
/// Beyond the hull, for the leader. It is twice this for whoever is last.
const REACH_M: Fx = ratio(4, 5);

/// What a pickup gives.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum PickupKind {
    /// Speed.
    #[default]
    Sugar,
    /// A helmet that takes one hit.
    Acorn,
    /// The next hit is huge.
    Peppercorn,
    /// A sticky patch.
    Sap,
}

impl PickupKind {
    /// Every one.
    pub const ALL: [Self; 4] = [Self::Sugar, Self::Acorn, Self::Peppercorn, Self::Sap];
}

/// What grows at one spot.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Pickup {
    /// What is there, or will be.
    pub kind: PickupKind,
    /// Until it is ripe.
    pub growing_ticks: u16,
}

/// Sap on the ground.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Patch {
    /// Its centre.
    pub position: Vec2,
    /// Until it dries.
    pub ticks_left: u16,
}

impl State {
    /// Each spot and what grows there. There are none if the host has turned pickups off.
    pub fn pickup_spots(&self, arena: &Arena) -> impl Iterator<Item = (Vec2, Pickup)> + use<> {
        let spots = self.objective.rules().pickup_spots(arena, self).map(|spot| clear_of_props(arena, spot));
        spots.into_iter().zip(self.pickups).take(if self.options.pickups { PICKUPS } else { 0 })
    }
}

fn clear_of_props(arena: &Arena, mut spot: Vec2) -> Vec2 {
    for prop in arena.world().map().props_near(spot) {
        push_out(&mut spot, prop.position, prop.radius + ratio(3, 2));
    }
    spot
}

pub(super) fn sow(arena: &Arena, state: &mut State, spot: usize) {
    let mut rng = Rng(state.base.seed ^ u64::from(state.base.tick) << 8 ^ spot as u64);
    let kind = PickupKind::ALL[rng.below(PickupKind::ALL.len() as u32) as usize];
    state.pickups[spot] = Pickup { kind, growing_ticks: ticks(arena.tuning().pickups.regrow_s) };
}

pub(super) fn advance(arena: &Arena, state: &mut State) {
    for (spot, (position, pickup)) in state.pickup_spots(arena).enumerate() {
        state.pickups[spot].growing_ticks = pickup.growing_ticks.saturating_sub(1);
        if pickup.growing_ticks > 0 {
            continue;
        }
        let is_within = |seat: usize, reach: Fx| {
            let body = state.body(seat);
            !body.airborne
                && (body.position - position).is_within(arena.world().hull(body.form).radius_m + reach)
        };
        let near = state.turn_order().filter(|&seat| is_within(seat, REACH_M * 2));
        let taker = near
            .map(|seat| (seat, favour(arena, state, seat)))
            .filter(|&(seat, favour)| is_within(seat, REACH_M * favour))
            .max_by_key(|&(_, favour)| favour);
        if let Some((seat, favour)) = taker {
            let lasts = arena.tuning().pickups.lasts_s * favour;
            let player = &mut state.players[seat];
            match pickup.kind {
                PickupKind::Sugar => player.sugar_ticks = ticks(lasts),
                // These two wait for their moment.
                PickupKind::Acorn => player.helmet_ticks = ticks(lasts * 2),
                PickupKind::Peppercorn => player.pepper_ticks = ticks(lasts * 2),
                PickupKind::Sap => player.sap = Some(Patch { position, ticks_left: ticks(lasts) }),
            }
            player.signals.add(Signal::Pickup);
            sow(arena, state, spot);
        }
    }
}

/// From 1 for the leader to 2 for whoever is last.
fn favour(arena: &Arena, state: &State, seat: usize) -> Fx {
    let score = |seat| state.objective.rules().merit(arena, state, seat).score;
    let ahead = state.opponents(seat).filter(|&other| score(other) > score(seat)).count();
    Fx::ONE + Fx::from_num(ahead) / state.opponents(seat).count().max(1) as i64
}

pub(super) fn is_in_sap(arena: &Arena, state: &State, seat: usize) -> bool {
    let (body, radius) = (state.body(seat), arena.tuning().pickups.sap_radius_m);
    let mut patches = state.opponents(seat).filter_map(|other| state.players[other].sap);
    !body.airborne && patches.any(|patch| (patch.position - body.position).is_within(radius))
}
