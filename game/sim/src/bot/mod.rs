//! Bots. A brain reads the state and gives an [`Input`], exactly as a player does.
//! This file decides what to be and where to go; `pilot.rs` works the controls.

mod pilot;
mod routes;
pub(crate) mod steering;

pub(crate) use routes::{Ground, Relief, Route, Routes};
use serde::{Deserialize, Serialize};

use crate::math::{ratio, whole};
use crate::{Body, Command, Form, Fx, Input, Motion, Rng, Scheme, State, Vec2, World};

/// How often a bot asks itself whether it has got anywhere.
const PROGRESS_CHECK_TICKS: u32 = 100;

/// A bot's memory. A bot in a seat keeps it in the state; a headless peer keeps its own.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Brain {
    rng: Rng,
    /// The site that the present plan is for.
    site: Option<u8>,
    /// How to travel there, and what to be on arrival.
    travel_as: Form,
    hold_as: Form,
    /// Where in the zone to stand, from its centre.
    pub(crate) spot: Vec2,
    /// Where the body was at the last check of progress.
    pub(crate) anchor: Vec2,
    /// Grows with each check that finds it in trouble.
    strikes: u8,
    backing_out_ticks: u16,
    /// A pause between attacks, which gives people a chance.
    hesitation_ticks: u16,
}

impl Brain {
    /// The seed gives it its whims.
    pub fn new(seed: u64) -> Self {
        Self { rng: Rng(seed), ..Self::default() }
    }

    /// What it does with `seat` on this tick.
    pub fn think(&mut self, world: &World, state: &State, seat: usize) -> Input {
        let body = &state.seats[seat].body;
        let site = choose_site(world, state, body);
        if self.site != Some(site) {
            self.plan(world, body, site);
        }
        self.backing_out_ticks = self.backing_out_ticks.saturating_sub(1);
        self.hesitation_ticks = self.hesitation_ticks.saturating_sub(1);
        if (state.tick + seat as u32 * 11).is_multiple_of(PROGRESS_CHECK_TICKS) {
            self.check_progress(world, body, site);
        }
        let form = self.wanted_form(world, body, site);
        let mut command = pilot::steer(self, world, state, seat, site);
        if command.action && body.cooldown_ticks == 0 {
            self.hesitation_ticks = 50 + self.rng.below(70) as u16;
        }
        (command.form, command.scheme) = (Some(form), Some(Scheme::Combined));
        if self.backing_out_ticks > 0 {
            command = Command { forward: -Command::FULL / 2, steer: Command::FULL, ..command };
        }
        command.into()
    }

    fn plan(&mut self, world: &World, body: &Body, site: u8) {
        let can_drive = world.routes.to_site(Form::Car, site).waypoint(body.position, 0).is_some();
        let is_far = !(world.map().site(site).position - body.position).is_within(whole(32));
        self.site = Some(site);
        self.travel_as = match (is_far, can_drive && self.rng.below(20) < 9) {
            (false, _) => Form::Ant,
            (true, true) => Form::Car,
            (true, false) => Form::Plane,
        };
        self.hold_as = match self.rng.below(10) {
            0..=2 => Form::Tank,
            3 if can_drive => Form::Car,
            _ => Form::Ant,
        };
        if self.hold_as == Form::Car {
            self.travel_as = Form::Car;
        }
        self.pick_spot(world);
    }

    fn pick_spot(&mut self, world: &World) {
        let reach = world.tuning().hill.radius_m * ratio(11, 20);
        self.spot = Vec2::new(self.rng.signed_unit(), self.rng.signed_unit()) * reach;
    }

    fn check_progress(&mut self, world: &World, body: &Body, site: u8) {
        let has_moved = !(body.position - self.anchor).is_within(ratio(5, 2));
        self.anchor = body.position;
        self.pick_spot(world);
        let is_busy = body.is_helpless() || body.airborne;
        let has_arrived = is_at(world, body, site, Fx::ONE);
        // Struggling at a cliff moves a body about without taking it anywhere.
        let is_struggling =
            body.motion == Motion::Slide && !is_at(world, body, site, ratio(3, 2)) || !has_moved;
        self.strikes = if has_arrived || !is_struggling {
            self.strikes.saturating_sub(1)
        } else {
            self.strikes.saturating_add(2)
        };
        if has_arrived || is_busy || has_moved && self.strikes < 6 {
            return;
        }
        self.strikes = 0;
        self.backing_out_ticks = 30;
        // Whatever is failing, another way of travelling usually works.
        if body.form != Form::Ant {
            (self.travel_as, self.hold_as) = (Form::Ant, Form::Ant);
        } else {
            self.travel_as = Form::Plane;
        }
    }

    fn wanted_form(&mut self, world: &World, body: &Body, site: u8) -> Form {
        let has_route = |form| world.routes.to_site(form, site).waypoint(body.position, 0).is_some();
        if body.form == Form::Plane {
            // Bailing out early lets the momentum carry the ant the rest of the way.
            let landing = body.position + body.heading.direction() * whole(8);
            if (world.map().site(site).position - landing).is_within(whole(7)) {
                self.travel_as = Form::Ant;
            }
            return self.travel_as;
        }
        if body.airborne {
            return Form::Ant;
        }
        // A vehicle that is shoved out drives back in, if it can.
        let slack = if body.form == self.hold_as && has_route(Form::Car) { whole(2) } else { Fx::ONE };
        let is_taking_off = self.travel_as == Form::Plane && !is_at(world, body, site, Fx::ONE);
        if !is_taking_off
            && is_at(world, body, site, slack)
            && (body.form == self.hold_as || is_at(world, body, site, ratio(3, 4)))
        {
            self.travel_as = if self.hold_as == Form::Car { Form::Car } else { Form::Ant };
            return self.hold_as;
        }
        if !has_route(self.travel_as) && self.travel_as != Form::Plane {
            // The cells at the foot of a cliff have no route, and a step away from it they do.
            let is_walking = has_route(Form::Ant) || is_at(world, body, site, whole(2));
            self.travel_as = if is_walking { Form::Ant } else { Form::Plane };
        }
        self.travel_as
    }
}

/// Leaves for the next site once it is announced, unless there are points to take here first.
fn choose_site(world: &World, state: &State, body: &Body) -> u8 {
    let is_worth_staying = state.zone.ticks_left > 120 && is_at(world, body, state.zone.site, whole(2));
    state.zone.announced(world).filter(|_| !is_worth_staying).unwrap_or(state.zone.site)
}

/// Whether the body is within so many zone radii of a site.
fn is_at(world: &World, body: &Body, site: u8, radii: Fx) -> bool {
    (world.map().site(site).position - body.position).is_within(world.tuning().hill.radius_m * radii)
}
