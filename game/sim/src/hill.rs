//! Hold the hill: the moving zone, the score and the winner.

use core::cmp::Reverse;

use serde::{Deserialize, Serialize};

use crate::math::ticks;
use crate::{Body, Mode, Rng, Seat, State, TICKS_PER_SECOND, World};

/// The zone moves in free roam too, where it only gives the bots somewhere to go.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Zone {
    /// Where it is, among the map's sites.
    pub site: u8,
    /// Where it goes next.
    pub next_site: u8,
    /// Until it moves.
    pub ticks_left: u16,
}

impl Zone {
    pub(crate) fn first(world: &World, seed: u64) -> Self {
        let site = Rng(seed).below(world.map().sites().len() as u32) as u8;
        Self::at(world, site, seed)
    }

    /// The next site is of the next kind that the map has: valley, plateau, peak and round again.
    pub(crate) fn at(world: &World, site: u8, seed: u64) -> Self {
        let sites = world.map().sites();
        let kind = world.map().site(site).kind as u8;
        let mut rng = Rng(!seed);
        let next_site = (0..sites.len() as u8)
            .filter(|&other| other != site)
            .min_by_key(|&other| ((sites[usize::from(other)].kind as u8 + 2 - kind) % 3, rng.bits()))
            .unwrap_or(site);
        Self { site, next_site, ticks_left: ticks(world.tuning().hill.move_every_s) }
    }

    /// The next site, once players may know it.
    pub fn announced(&self, world: &World) -> Option<u8> {
        (self.ticks_left <= ticks(world.tuning().hill.warning_s)).then_some(self.next_site)
    }

    /// Whether the body is inside, and on the ground.
    pub fn holds(&self, world: &World, body: &Body) -> bool {
        let offset = body.position - world.map().site(self.site).position;
        !body.airborne && offset.is_within(world.tuning().hill.radius_m)
    }
}

impl State {
    /// Until the time limit of Hold the hill.
    pub fn ticks_left(&self, world: &World) -> u32 {
        u32::from(ticks(world.tuning().hill.time_limit_s)).saturating_sub(self.tick)
    }
}

pub(crate) fn advance(world: &World, state: &mut State) {
    if state.rules.mode == Mode::Hill && state.winner.is_none() {
        award_points(world, state);
        state.winner = winner(world, state);
    }
    state.zone.ticks_left = state.zone.ticks_left.saturating_sub(1);
    if state.zone.ticks_left == 0 {
        state.zone = Zone::at(world, state.zone.next_site, state.seed ^ u64::from(state.tick));
    }
}

fn award_points(world: &World, state: &mut State) {
    let inside = state.seats.each_ref().map(|seat| seat.is_taken() && state.zone.holds(world, &seat.body));
    let occupants = inside.iter().filter(|&&is_inside| is_inside).count() as u32;
    for (seat, _) in state.seats.iter_mut().zip(inside).filter(|(_, is_inside)| *is_inside) {
        let share = Seat::SCORE_PER_POINT / TICKS_PER_SECOND / occupants;
        let earned = world.hull(seat.body.form).points_per_s * i64::from(share);
        seat.score = seat.score.saturating_add(earned.to_num());
    }
}

/// The leader, once they have enough points or time is up. A dead heat goes to the lower seat.
fn winner(world: &World, state: &State) -> Option<u8> {
    let (index, leader) = state.taken_seats().min_by_key(|(_, seat)| Reverse(seat.score))?;
    let has_enough = leader.points() >= world.tuning().hill.winning_points.to_num::<u32>();
    (has_enough || state.ticks_left(world) == 0).then_some(index as u8)
}
