//! Race: laps through gates, each marked for running, driving or flying.

use serde::{Deserialize, Serialize};

use super::{Merit, Rules};
use crate::math::{ratio, ticks, whole};
use crate::party::bot::{Errand, Target, Trip};
use crate::party::pickups::PICKUPS;
use crate::party::{Arena, Attack, Bot, Course, Gate, Player, Signal, State};
use crate::validate::is_coordinate;
use crate::{Body, Form, Fx, SEATS, Seat, Vec2};

/// How far above the ground a gate reaches, in its radii.
const GATE_HEIGHT: Fx = whole(2);
/// Coming this much nearer to the next gate is progress.
const PROGRESS_M: Fx = whole(2);
const STRONGEST_TAILWIND: Fx = ratio(3, 5);
/// A straggler is put back sooner, down to this part of the time.
const LEAST_PATIENCE: u16 = 3;
/// The cosine of about 14°.
const ON_COURSE: Fx = ratio(97, 100);
const GRID_STEP_M: Fx = whole(3);

/// What Race keeps track of. A seat's points are the gates that it has passed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Race {
    /// By seat.
    pub racers: [Racer; SEATS],
    /// Since the start.
    pub ticks: u32,
    /// When the first finished.
    pub won_at: Option<u32>,
}

/// One seat's race.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Racer {
    /// Over all laps.
    pub gates: u16,
    /// In ticks since the start.
    pub finished_at: Option<u32>,
    /// For which it has come no nearer to the next gate.
    pub lost_ticks: u16,
    /// `None` for a latecomer's part of a lap.
    lap_began_at: Option<u32>,
    /// To the next gate so far, or for a finisher, on crossing the line. In metres.
    nearest: Option<Fx>,
}

fn course(arena: &Arena) -> &Course {
    arena.course().expect("a race begins only where there is a course")
}

impl Race {
    /// In this round.
    pub fn laps(arena: &Arena, state: &State) -> u16 {
        state.options.length.scale(arena.tuning().race.laps) as u16
    }

    /// The [`Racer::lost_ticks`] at which a seat is put back on the course.
    pub fn patience(&self, arena: &Arena, state: &State, seat: usize) -> u16 {
        ticks(arena.tuning().race.lost_s) / self.gates_behind(state, seat).clamp(1, LEAST_PATIENCE)
    }

    fn all_gates(arena: &Arena, state: &State) -> u16 {
        Self::laps(arena, state) * course(arena).gates().len() as u16
    }

    fn gates_behind(&self, state: &State, seat: usize) -> u16 {
        let leader = state.seats().map(|seat| self.racers[seat].gates).max().unwrap_or(0);
        leader.saturating_sub(self.racers[seat].gates)
    }

    fn run(&mut self, arena: &Arena, state: &mut State, seat: usize) {
        let patience = self.patience(arena, state, seat);
        let (course, racer) = (course(arena), &mut self.racers[seat]);
        let (gate, body) = (course.gate_after(racer.gates), state.body(seat));
        let distance = body.position.distance(gate.position);
        if !passes(arena, gate, body) {
            if racer.nearest.is_none_or(|nearest| distance < nearest - PROGRESS_M) {
                racer.nearest = Some(distance);
                racer.lost_ticks = 0;
            }
            racer.lost_ticks = racer.lost_ticks.saturating_add(1);
            if racer.lost_ticks >= patience {
                self.put_back(arena, state, seat);
            }
            return;
        }
        *racer = Racer { gates: racer.gates.saturating_add(1), lost_ticks: 0, nearest: None, ..*racer };
        state.players[seat].signals.add(Signal::Gate);
        if usize::from(racer.gates) % course.gates().len() == 0
            && let Some(began_at) = racer.lap_began_at.replace(self.ticks)
        {
            let (lap, best) =
                (self.ticks.saturating_sub(began_at), &mut state.players[seat].stats.best_lap_ticks);
            *best = Some(best.map_or(lap, |best| best.min(lap)));
        }
        if racer.gates >= Self::all_gates(arena, state) {
            racer.finished_at = Some(self.ticks);
            racer.nearest = Some(distance);
            self.won_at.get_or_insert(self.ticks);
        }
    }

    /// On the way from the last gate, as far along as the racer had got, and in the form that the next needs.
    fn put_back(&mut self, arena: &Arena, state: &mut State, seat: usize) {
        let racer = &mut self.racers[seat];
        let (from, to) =
            (course(arena).gate_before(racer.gates).position, course(arena).gate_after(racer.gates));
        let no_nearer = racer.nearest.unwrap_or(from.distance(to.position)).max(to.radius * 2);
        let (position, onward) = match to.on_wheels.as_ref().or(to.on_foot.as_ref()) {
            Some(route) => {
                let passed = route.path(from).take_while(|point| point.distance(to.position) >= no_nearer);
                let position = passed.filter(|&point| arena.world().is_gentle(point)).last().unwrap_or(from);
                (position, route.waypoint(position, 4).unwrap_or(to.position))
            }
            None => (to.position + (from - to.position).capped(no_nearer.max(whole(35))), to.position),
        };
        racer.lost_ticks = 0;
        racer.nearest = None;
        let body = &mut state.base.seats[seat].body;
        let placed = Body::placed(arena.world(), to.form, position, (onward - position).heading());
        *body = Body { scheme: body.scheme, last_click: body.last_click, ..placed };
        state.players[seat].attack = Attack::None;
        state.players[seat].settling_ticks = Player::SETTLING_TICKS;
        state.players[seat].signals.add(Signal::PutBack);
    }
}

fn passes(arena: &Arena, gate: &Gate, body: &Body) -> bool {
    let is_right_form = body.form == gate.form || gate.form == Form::Car && body.form == Form::Tank;
    // Falling through a gate is not running through it.
    let reach = if gate.form == Form::Ant { whole(2) } else { gate.radius * GATE_HEIGHT };
    let is_low_enough = body.y - arena.world().terrain().height(body.position) < reach;
    is_right_form && is_low_enough && (body.position - gate.position).is_within(gate.radius)
}

impl Rules for Race {
    /// A latecomer starts at the gate that the last racer has passed.
    fn spawn(&mut self, arena: &Arena, state: &State, seat: usize) -> Body {
        let others =
            state.seats().filter(|&other| other != seat && self.racers[other].lap_began_at.is_some());
        let last = others.map(|other| self.racers[other].gates).min().unwrap_or(0);
        let gates = last.min(Self::all_gates(arena, state) - 1);
        self.racers[seat] = Racer { gates, lap_began_at: (self.ticks == 0).then_some(0), ..Racer::default() };

        let (from, to) = (course(arena).gate_before(gates).position, course(arena).gate_after(gates));
        let onward = to.on_wheels.as_ref().and_then(|route| route.waypoint(from, 8)).unwrap_or(to.position);
        let (ahead, place) = ((onward - from).unit(), state.starting_place(seat) as i64);
        // Two staggered rows of four.
        let across = GRID_STEP_M * (place % 4 * 4 + place / 4 * 2 - 7) / 4;
        let position = from + ahead.rightward() * across - ahead * (GRID_STEP_M * (place / 4));
        Body::placed(arena.world(), Form::Ant, position, ahead.heading())
    }

    fn advance(&mut self, arena: &Arena, state: &mut State) -> bool {
        self.ticks = self.ticks.saturating_add(1);
        for seat in state.seats() {
            if self.racers[seat].finished_at.is_none() {
                self.run(arena, state, seat);
            }
            state.base.seats[seat].score = u32::from(self.racers[seat].gates) * Seat::SCORE_PER_POINT;
        }
        self.won_at.is_some() && state.seats().all(|seat| self.racers[seat].finished_at.is_some())
    }

    fn time_limit(&self, arena: &Arena, state: &State) -> Option<u32> {
        let race = &arena.tuning().race;
        let whole_race = u32::from(ticks(race.lap_limit_s)) * u32::from(Self::laps(arena, state));
        Some(self.won_at.map_or(whole_race, |won_at| won_at.saturating_add(ticks(race.grace_s).into())))
    }

    fn merit(&self, arena: &Arena, state: &State, seat: usize) -> Merit {
        let racer = &self.racers[seat];
        if racer.finished_at.is_none() {
            let distance = state.body(seat).position.distance(course(arena).gate_after(racer.gates).position);
            return Merit { score: racer.gates.into(), edge: -distance };
        }
        // Two who finish on one tick have no gate left for sudden death, so the photograph decides.
        let result =
            |seat: usize| (self.racers[seat].finished_at, self.racers[seat].nearest, state.lot(seat));
        let beaten_by = state
            .seats()
            .filter(|&other| self.racers[other].finished_at.is_some() && result(other) < result(seat));
        Merit { score: u32::MAX - beaten_by.count() as u32, edge: Fx::ZERO }
    }

    fn pickup_spots(&self, arena: &Arena, _: &State) -> [Vec2; PICKUPS] {
        course(arena).pickup_spots
    }

    /// A tailwind keeps the field together.
    fn pace(&self, arena: &Arena, state: &State, seat: usize) -> Fx {
        let (body, gates) = (state.body(seat), self.racers[seat].gates);
        // A plane has it only on course, because speed widens its turns.
        let is_on_course = || {
            let offset = course(arena).gate_after(gates).position - body.position;
            offset.dot(body.heading.direction()) > offset.length() * ON_COURSE
        };
        let behind = self.gates_behind(state, seat);
        if behind == 0 || body.form == Form::Plane && !is_on_course() {
            return Fx::ONE;
        }
        if self.won_at.is_some() {
            return Fx::ONE + STRONGEST_TAILWIND;
        }
        Fx::ONE + (arena.tuning().race.tailwind_per_gate * i64::from(behind - 1)).min(STRONGEST_TAILWIND)
    }

    fn is_possible(&self) -> bool {
        self.racers.iter().all(|racer| racer.nearest.is_none_or(|nearest| is_coordinate(nearest / 4)))
    }

    fn errand(&self, arena: &Arena, state: &State, seat: usize, bot: &mut Bot) -> Errand {
        let (body, racer) = (state.body(seat), &self.racers[seat]);
        if racer.finished_at.is_some() {
            // Out of the others' way.
            let finish = course(arena).gate_before(0);
            return Errand::new(
                Form::Ant,
                finish.position + finish.heading.direction().rightward() * whole(9),
            );
        }
        bot.notice(racer.gates);
        let gate = course(arena).gate_after(racer.gates);
        let trip = Trip {
            to: gate.position,
            radius: gate.radius,
            on_foot: gate.on_foot.as_ref(),
            on_wheels: gate.on_wheels.as_ref(),
        };
        let mut errand = bot.travel_as(arena, state, seat, &trip, gate.form);

        let ahead = body.heading.direction();
        let is_in_the_way = |&other: &usize| {
            let offset = state.body(other).position - body.position;
            offset.is_within(whole(14)) && offset.dot(ahead) > offset.length() * ratio(9, 10)
        };
        // A bot that is bound to a form fights in no other.
        let may_fight = bot.bound_to.is_none_or(|form| form == body.form);
        let rival = state
            .opponents(seat)
            .filter(|&other| self.racers[other].finished_at.is_none())
            .find(is_in_the_way);
        errand.target =
            rival.filter(|_| may_fight).map(|rival| Target::rival(arena, state, rival).in_passing());
        errand
    }
}
