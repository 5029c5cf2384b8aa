//! Hill: hold a ring that moves and shrinks, and knock the others out of it.

use serde::{Deserialize, Serialize};

use super::{Merit, Rules};
use crate::math::{ratio, ticks, whole};
use crate::party::bot::{Errand, Target, Trip};
use crate::party::pickups::{self, PICKUPS};
use crate::party::{Arena, Bot, Signal, State};
use crate::{Angle, Body, Form, Fx, SEATS, Seat, TICKS_PER_SECOND, Vec2, Zone};

/// What Hill keeps track of, beside the scores and the [`Zone`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Hill {
    /// By seat, for how long someone who was knocked out still cannot score.
    pub lockout_ticks: [u16; SEATS],
    /// By seat, on the last tick.
    was_inside: [bool; SEATS],
}

impl Hill {
    /// The ring's centre and its radius now.
    pub fn ring(arena: &Arena, state: &State) -> (Vec2, Fx) {
        let (hill, zone) = (&arena.world().tuning().hill, state.base.zone);
        let stay = ticks(hill.move_every_s);
        let left = Fx::from_num(zone.ticks_left.min(stay)) / i64::from(stay);
        let least = arena.tuning().hill.shrinks_to;
        (arena.world().map().site(zone.site).position, hill.radius_m * (least + (Fx::ONE - least) * left))
    }

    /// The points that end a round early.
    pub fn winning_points(arena: &Arena, state: &State) -> u32 {
        state.options.length.scale(arena.tuning().hill.winning_points)
    }

    /// Whether a seat is in the ring, on the ground, and free to score.
    pub fn is_holding(&self, arena: &Arena, state: &State, seat: usize) -> bool {
        self.holds(Self::ring(arena, state), state, seat)
    }

    fn holds(&self, (centre, radius): (Vec2, Fx), state: &State, seat: usize) -> bool {
        let body = state.body(seat);
        self.lockout_ticks[seat] == 0 && !body.airborne && (body.position - centre).is_within(radius)
    }

    fn award_ring_outs(&mut self, arena: &Arena, state: &mut State) {
        let ((centre, radius), tuning) = (Self::ring(arena, state), &arena.tuning().hill);
        for seat in state.seats() {
            let is_inside = (state.body(seat).position - centre).is_within(radius);
            let has_left = core::mem::replace(&mut self.was_inside[seat], is_inside) && !is_inside;
            // Someone who is already locked out is worth nothing, so nobody is farmed at the edge.
            if !has_left || self.lockout_ticks[seat] > 0 {
                continue;
            }
            let Some(hit) = state.players[seat].last_hit else { continue };
            self.lockout_ticks[seat] = ticks(tuning.lockout_s);
            let by = usize::from(hit.by);
            if state.base.seats[by].is_taken() {
                add_score(state, by, tuning.ring_out_points * i64::from(Seat::SCORE_PER_POINT));
                state.players[by].stats.ring_outs = state.players[by].stats.ring_outs.saturating_add(1);
                state.players[by].signals.add(Signal::RingOut);
            }
        }
    }

    fn award_holding(&self, arena: &Arena, state: &mut State) {
        let ring = Self::ring(arena, state);
        let holding: [bool; SEATS] =
            core::array::from_fn(|seat| state.base.seats[seat].is_taken() && self.holds(ring, state, seat));
        let holders = holding.iter().filter(|&&holds| holds).count() as i64;
        let share = if holders > 1 { arena.tuning().hill.crowded_share / holders } else { Fx::ONE };
        for seat in state.seats().filter(|&seat| holding[seat]) {
            let per_second = arena.tuning().hull(state.body(seat).form).points_per_s * share;
            add_score(state, seat, per_second * i64::from(Seat::SCORE_PER_POINT / TICKS_PER_SECOND));
        }
    }

    /// A wobbling rival near the edge is the cheapest ring-out, and the leader the most useful one.
    fn best_rival(
        &self,
        arena: &Arena,
        state: &State,
        seat: usize,
        ring: &Trip,
        judgement: Fx,
    ) -> Option<usize> {
        let body = state.body(seat);
        let best_range =
            if body.form == Form::Tank { arena.world().tuning().tank.min_range_m } else { Fx::ZERO };
        let cost = |&other: &usize| {
            let position = state.body(other).position;
            let worth = state.players[other].wobble * 4
                + position.distance(ring.to) / 2
                + Fx::from_num(state.base.seats[other].points().min(1000)) / 15;
            let is_spent = self.lockout_ticks[other] > 0 || state.players[other].guard_ticks > 20;
            (position.distance(body.position) - best_range).abs()
                + (if is_spent { whole(8) } else { Fx::ZERO } - worth) * judgement
        };
        let is_in_the_ring = |&other: &usize| {
            let rival = state.body(other);
            rival.form != Form::Plane && (rival.position - ring.to).is_within(ring.radius + Fx::ONE)
        };
        state.opponents(seat).filter(is_in_the_ring).min_by_key(cost)
    }
}

fn add_score(state: &mut State, seat: usize, amount: Fx) {
    let score = &mut state.base.seats[seat].score;
    *score = score.saturating_add(amount.to_num());
}

/// Returns whether it has moved.
pub(super) fn move_the_ring(arena: &Arena, state: &mut State) -> bool {
    let base = &mut state.base;
    base.zone.ticks_left = base.zone.ticks_left.saturating_sub(1);
    let is_due = base.zone.ticks_left == 0;
    if is_due {
        base.zone = Zone::at(arena.world(), base.zone.next_site, base.seed ^ u64::from(base.tick));
    }
    is_due
}

impl Rules for Hill {
    fn spawn(&mut self, arena: &Arena, state: &State, seat: usize) -> Body {
        self.lockout_ticks[seat] = 0;
        self.was_inside[seat] = false;
        let position = arena.world().map().spawns()[state.starting_place(seat)];
        let (centre, _) = Self::ring(arena, state);
        Body::placed(arena.world(), Form::Ant, position, (centre - position).heading())
    }

    fn advance(&mut self, arena: &Arena, state: &mut State) -> bool {
        self.lockout_ticks = self.lockout_ticks.map(|left| left.saturating_sub(1));
        self.award_ring_outs(arena, state);
        self.award_holding(arena, state);
        if move_the_ring(arena, state) {
            *self = Self::default();
            for spot in 0..PICKUPS {
                pickups::sow(arena, state, spot);
                state.pickups[spot].growing_ticks /= 2;
            }
        }
        state.seats().any(|seat| state.base.seats[seat].points() >= Self::winning_points(arena, state))
    }

    fn time_limit(&self, arena: &Arena, state: &State) -> Option<u32> {
        Some(state.options.length.scale(arena.tuning().hill.time_limit_s * i64::from(TICKS_PER_SECOND)))
    }

    fn merit(&self, arena: &Arena, state: &State, seat: usize) -> Merit {
        let held = &state.base.seats[seat];
        let (centre, _) = Self::ring(arena, state);
        let part_of_a_point = Fx::from_num(held.score % Seat::SCORE_PER_POINT);
        Merit { score: held.points(), edge: part_of_a_point - held.body.position.distance(centre) / 100_000 }
    }

    /// Near the edge, which leaves them outside as the ring shrinks.
    fn pickup_spots(&self, arena: &Arena, state: &State) -> [Vec2; PICKUPS] {
        let (centre, _) = Self::ring(arena, state);
        let distance = arena.world().tuning().hill.radius_m * ratio(9, 10);
        core::array::from_fn(|spot| {
            centre + Angle(u32::MAX / PICKUPS as u32 * spot as u32).direction() * distance
        })
    }

    fn errand(&self, arena: &Arena, state: &State, seat: usize, bot: &mut Bot) -> Errand {
        let (world, zone, body) = (arena.world(), state.base.zone, state.body(seat));
        let (centre, radius) = Self::ring(arena, state);
        let is_near = (body.position - centre).is_within(radius * 3);
        let leaves_at = bot.skill().foresight_ticks * if is_near { 1 } else { 2 };
        let site = zone.announced(world).filter(|_| zone.ticks_left < leaves_at).unwrap_or(zone.site);
        if bot.notice(site.into()) {
            bot.choose_a_form(&[Form::Ant, Form::Ant, Form::Ant, Form::Tank, Form::Car]);
        }
        let is_there_yet = site == zone.site;
        let (centre, radius) = if is_there_yet {
            (centre, radius)
        } else {
            (world.map().site(site).position, world.tuning().hill.radius_m)
        };
        let trip = Trip {
            to: centre,
            radius,
            on_foot: Some(world.routes.to_site(Form::Ant, site)),
            on_wheels: Some(world.routes.to_site(Form::Car, site)),
        };

        // Choosing is the dearest part of a bot's thinking, so it waits until a target is of use.
        let judgement = bot.skill().judgement;
        let target = || {
            let rival = is_there_yet.then(|| self.best_rival(arena, state, seat, &trip, judgement))??;
            Some(Target::rival(arena, state, rival))
        };
        if let Some(errand) = bot.travel(arena, state, seat, &trip) {
            // One that is on its way back fights as it comes.
            let can_fight = body.form == bot.form() && errand.form == body.form;
            return Errand { target: can_fight.then(target).flatten().map(Target::in_passing), ..errand };
        }
        let target = target();
        let chase = target.filter(|_| bot.is_keen() && body.form != Form::Tank).map(|target| target.position);
        let to = chase.unwrap_or_else(|| {
            let pickup = state.pickup_spots(arena).find(|&(spot, pickup)| {
                pickup.growing_ticks == 0 && (spot - body.position).is_within(whole(7) * judgement)
            });
            pickup.map_or(centre + bot.spot() * (radius / 3), |(spot, _)| spot)
        });
        Errand { target, ..Errand::new(bot.form(), to) }.at_pace(whole(7))
    }
}
