//! Getting somewhere: in which form, by which way, and what to do when stuck.

use serde::{Deserialize, Serialize};

use super::{Bot, Errand};
use crate::bot::Route;
use crate::bot::steering::error_deg;
use crate::math::{ratio, whole};
use crate::party::{Arena, State};
use crate::validate::is_near_map;
use crate::{Body, Form, Fx, Vec2};

/// Farther than this by the best way, a change of form pays for itself.
const WALK_M: Fx = whole(42);
const DRIVE_M: Fx = whole(80);
/// A body that has not left a circle of this radius in this long is stuck.
const STUCK_M: Fx = whole(3);
const STUCK_TICKS: u16 = 70;
const BACKING_OUT_TICKS: u16 = 35;

/// A place to get to, and the ways there.
pub(in crate::party) struct Trip<'a> {
    pub to: Vec2,
    /// Within this it has arrived.
    pub radius: Fx,
    pub on_foot: Option<&'a Route>,
    pub on_wheels: Option<&'a Route>,
}

impl Trip<'_> {
    fn route(&self, form: Form) -> Option<&Route> {
        if form == Form::Ant { self.on_foot } else { self.on_wheels }
    }

    fn length(&self, form: Form, from: Vec2) -> Option<Fx> {
        self.route(form)?.length(from)
    }
}

/// What a bot remembers of its present trip.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Journey {
    /// `None` until it has chosen, and again whenever it must think afresh.
    form: Option<Form>,
    anchor: Vec2,
    stalled_ticks: u16,
    times_stuck: u8,
    pub backing_out_ticks: u16,
}

impl Journey {
    pub fn is_possible(&self) -> bool {
        is_near_map(self.anchor)
    }

    /// Returns whether it has just found itself stuck.
    fn watch_progress(&mut self, body: &Body) -> bool {
        self.backing_out_ticks = self.backing_out_ticks.saturating_sub(1);
        if body.is_helpless() || !(body.position - self.anchor).is_within(STUCK_M) {
            self.anchor = body.position;
            self.stalled_ticks = 0;
        }
        self.stalled_ticks = self.stalled_ticks.saturating_add(1);
        let is_stuck = self.stalled_ticks > STUCK_TICKS;
        if is_stuck {
            self.stalled_ticks = 0;
            self.times_stuck = self.times_stuck.saturating_add(1);
            self.backing_out_ticks = BACKING_OUT_TICKS;
        }
        is_stuck
    }
}

impl Bot {
    /// The errand that takes it there in whichever form suits, or `None` once it can contest.
    pub(in crate::party) fn travel(
        &mut self,
        arena: &Arena,
        state: &State,
        seat: usize,
        trip: &Trip,
    ) -> Option<Errand> {
        let (body, contests_as) = (state.body(seat), self.form());
        let distance = body.position.distance(trip.to);
        let has_arrived = match body.form {
            Form::Plane => contests_as == Form::Plane && distance < trip.radius + whole(60),
            form if form == contests_as => distance < trip.radius,
            // It changes well inside, so as not to be pushed out meanwhile.
            _ => distance < trip.radius * ratio(3, 4) && !body.airborne,
        };
        if has_arrived {
            self.journey = Journey::default();
            let must_find_level_ground =
                body.form == Form::Ant && contests_as != Form::Ant && !arena.world().is_gentle(body.position);
            return (must_find_level_ground && distance > whole(2))
                .then(|| Errand::new(contests_as, trip.to));
        }
        // Where a throw will end is not known yet.
        let is_thrown = body.form != Form::Plane && (body.airborne || !body.knock.is_within(whole(3)));
        if is_thrown && self.journey.form.is_none() {
            return Some(Errand::new(body.form, trip.to));
        }
        let form = match self.journey.form {
            Some(form) => form,
            None => self.choose_transport(body, trip),
        };
        self.journey.form = Some(form);
        let is_landing = body.form == Form::Plane && is_over(arena, body, trip);
        if is_landing || form == Form::Ant && body.airborne {
            self.journey.form = None;
            return Some(Errand::new(Form::Ant, trip.to));
        }
        let times_stuck = self.journey.times_stuck;
        let errand = self.travel_as(arena, state, seat, trip, form);
        if self.journey.times_stuck > times_stuck.max(1) {
            // Whatever is failing, another way of travelling usually works.
            self.journey = Journey {
                form: Some(if form == Form::Ant { Form::Plane } else { Form::Ant }),
                ..Journey::default()
            };
        }
        Some(errand)
    }

    fn choose_transport(&mut self, body: &Body, trip: &Trip) -> Form {
        let is_within = |form, metres: Fx| {
            trip.length(form, body.position).is_some_and(|length| length < metres + trip.radius)
        };
        let contests_as = self.form();
        if contests_as == Form::Plane || body.form == Form::Plane {
            Form::Plane
        } else if body.form == Form::Tank && is_within(Form::Car, WALK_M) {
            Form::Tank
        } else if (body.form == Form::Car || contests_as == Form::Car) && is_within(Form::Car, DRIVE_M * 2) {
            Form::Car
        } else if is_within(Form::Ant, WALK_M) || (body.position - trip.to).is_within(trip.radius * 2) {
            Form::Ant
        } else if is_within(Form::Car, DRIVE_M) {
            Form::Car
        } else {
            Form::Plane
        }
    }

    /// The errand that takes it there as `form`, by way of whatever it is now.
    pub(in crate::party) fn travel_as(
        &mut self,
        arena: &Arena,
        state: &State,
        seat: usize,
        trip: &Trip,
        form: Form,
    ) -> Errand {
        let (world, body) = (arena.world(), state.body(seat));
        self.journey.watch_progress(body);
        let distance = body.position.distance(trip.to);
        let mut errand = Errand::new(form, trip.to);
        errand.is_a_long_way = distance > whole(55);
        match body.form {
            // It flies on until bailing out would land it there.
            Form::Plane if form != Form::Plane && !is_over(arena, body, trip) => errand.form = Form::Plane,
            Form::Plane => {}
            Form::Ant if body.airborne => {}
            Form::Ant if form == Form::Plane && !world.is_gentle(body.position) => {
                // It cannot change form here, and gentle ground is usually downhill.
                errand.to =
                    body.position - world.terrain().gradient(body.position).unit() * whole(5) + self.spot;
            }
            Form::Ant if form == Form::Plane => {
                // A plane takes off the way that the ant faces.
                if error_deg(body, trip.to - body.position).abs() > whole(35) {
                    errand.form = Form::Ant;
                }
            }
            now => {
                let has_a_way = trip.route(form).is_some_and(|route| route.exists(body.position));
                let steers_as = if now == Form::Ant && has_a_way { form } else { now };
                let cells = if now == Form::Ant {
                    2
                } else {
                    3 + (body.speed.abs().min(whole(30)) / 5).to_num::<u32>()
                };
                let waypoint = |form, cells| trip.route(form)?.waypoint(body.position, cells);
                errand.to = waypoint(steers_as, cells).or(waypoint(Form::Ant, cells)).unwrap_or(trip.to);
                let farther = waypoint(steers_as, cells * 3).unwrap_or(trip.to);
                let bend = error_deg(body, farther - body.position).abs();
                errand.is_a_long_way &= bend < whole(15);
                let daring = self.skill().daring_m_s;
                errand.pace = if bend > whole(40) { daring.min(whole(13)) } else { daring };
                // An ant turns on the spot, which a car that is stuck cannot.
                let may_turn_on_foot = if now == Form::Ant {
                    body.changing_ticks == 0
                } else {
                    self.journey.backing_out_ticks > 0
                };
                if may_turn_on_foot && error_deg(body, errand.to - body.position).abs() > whole(35) {
                    errand.form = Form::Ant;
                }
            }
        }
        errand
    }
}

/// Whether an ant that bailed out of this plane now would come down at the end of the trip.
fn is_over(arena: &Arena, plane: &Body, trip: &Trip) -> bool {
    let general = &arena.world().tuning().general;
    let momentum = (plane.speed.abs() / 2).min(general.knock_limit_m_s);
    let carry = (momentum * momentum / general.knock_decay_m_s2 / 2).min(whole(30));
    let miss = trip.to - (plane.position + plane.heading.direction() * carry);
    let is_as_near_as_it_gets = miss.dot(plane.heading.direction()) < Fx::ONE;
    miss.is_within(trip.radius / 2) || is_as_near_as_it_gets && miss.is_within(trip.radius + whole(14))
}
