//! Ball: two teams push a giant pea into each other's goal.

use serde::{Deserialize, Serialize};

use super::{Merit, Rules};
use crate::math::{ratio, ticks, whole};
use crate::party::bot::{Errand, Target, Trip};
use crate::party::pickups::PICKUPS;
use crate::party::{Arena, Ball, Bot, Pitch, Signal, State};
use crate::validate::is_near_map;
use crate::{Angle, Body, Form, Fx, Seat, TICKS_PER_SECOND, Vec2};

const CELEBRATION_TICKS: u16 = 150;
/// A ball that stays within this of one place is going nowhere.
const DEAD_M: Fx = whole(4);

/// What Ball keeps track of. A seat's points are its team's goals.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct BallGame {
    /// By team.
    pub goals: [u16; 2],
    /// The team that has just scored, and the ticks until the ball drops in again.
    pub celebration: Option<(u8, u16)>,
    /// Where the ball has been hanging about, and for how long.
    anchor: Vec2,
    idle_ticks: u16,
}

fn pitch(arena: &Arena) -> &Pitch {
    arena.pitch().expect("Ball begins only where there is a pitch")
}

impl BallGame {
    pub(super) fn begin(arena: &Arena, state: &mut State) -> Self {
        Ball::drop_in(arena, state, pitch(arena).centre);
        Self::default()
    }

    /// The goals that end a round early.
    pub fn winning_goals(arena: &Arena, state: &State) -> u32 {
        state.options.length.scale(arena.tuning().ball.winning_goals)
    }

    /// The end of the [`Pitch`] that a team defends. No pitch is quite level, so it is drawn by lot.
    pub fn end_of(state: &State, team: u8) -> u8 {
        team ^ u8::from(state.lot(0) < state.lot(1))
    }

    /// Keeps the ball on the pitch. Returns the end at which it has gone in.
    fn fence(arena: &Arena, ball: &mut Ball) -> Option<u8> {
        let (pitch, tuning) = (pitch(arena), &arena.tuning().ball);
        let (offset, axis) = (ball.position - pitch.centre, pitch.heading.direction());
        let limit = pitch.radius - tuning.radius_m;
        if offset.is_within(limit) {
            return None;
        }
        if offset.dot(axis.rightward()).abs() < pitch.goal_width / 2 {
            return (!offset.is_within(pitch.radius)).then_some(u8::from(offset.dot(axis) < Fx::ZERO));
        }
        ball.position = pitch.centre + offset.unit() * limit;
        ball.rebound(Vec2::ZERO - offset.unit(), tuning.bounce);
        None
    }

    fn score(&mut self, state: &mut State, ball: &Ball, end: u8) {
        let team = u8::from(Self::end_of(state, 0) == end);
        self.goals[usize::from(team)] = self.goals[usize::from(team)].saturating_add(1);
        self.celebration = Some((team, CELEBRATION_TICKS));
        if let Some(seat) = ball.last_touch {
            let player = &mut state.players[usize::from(seat)];
            player.signals.add(Signal::Goal);
            player.stats.goals = player.stats.goals.saturating_add((player.team == Some(team)).into());
        }
    }

    fn is_dead(&mut self, arena: &Arena, ball: &Ball) -> bool {
        if (ball.position - self.anchor).is_within(DEAD_M) {
            self.idle_ticks = self.idle_ticks.saturating_add(1);
        } else {
            self.anchor = ball.position;
            self.idle_ticks = 0;
        }
        self.idle_ticks >= ticks(arena.tuning().ball.dead_s)
    }

    /// On the halfway line, and not always on the same side of whatever stopped it.
    fn drop_in(&mut self, arena: &Arena, state: &mut State) {
        let (pitch, last) = (pitch(arena), self.anchor);
        let across = pitch.heading.direction().rightward() * (pitch.radius / 3);
        let spots = [pitch.centre, pitch.centre + across, pitch.centre - across];
        let spot =
            spots.into_iter().find(|&spot| !(spot - last).is_within(DEAD_M * 2)).unwrap_or(pitch.centre);
        Ball::drop_in(arena, state, spot);
        self.celebration = None;
        self.idle_ticks = 0;
    }

    fn goals_of(&self, state: &State, seat: usize) -> u16 {
        state.players[seat].team.map_or(0, |team| self.goals[usize::from(team)])
    }
}

/// The goal that a seat defends, and the one that it attacks.
fn goals_for(arena: &Arena, state: &State, seat: usize) -> (Vec2, Vec2) {
    let end = BallGame::end_of(state, state.players[seat].team.unwrap_or(0));
    (pitch(arena).goal(end), pitch(arena).goal(1 - end))
}

fn team_mates(state: &State, seat: usize) -> impl Iterator<Item = usize> {
    state.seats().filter(move |&other| other != seat && state.players[other].team == state.players[seat].team)
}

impl Rules for BallGame {
    fn spawn(&mut self, arena: &Arena, state: &State, seat: usize) -> Body {
        let (own_goal, _) = goals_for(arena, state, seat);
        let back = own_goal - pitch(arena).centre;
        let place = team_mates(state, seat).filter(|&mate| state.lot(mate) < state.lot(seat)).count();
        let (depth, across) = [(4, 0), (6, 3), (6, -3), (8, 0)][place % 4];
        let position = pitch(arena).centre + back * ratio(depth, 10) + back.rightward() * ratio(across, 10);
        Body::placed(arena.world(), Form::Ant, position, back.heading() + Angle::HALF)
    }

    fn advance(&mut self, arena: &Arena, state: &mut State) -> bool {
        if let Some((_, left @ 1..)) = &mut self.celebration {
            *left -= 1;
            // The net holds it.
            state.ball.iter_mut().for_each(|ball| ball.velocity = ball.velocity * ratio(9, 10));
        } else if let (None, Some(mut ball)) = (self.celebration, state.ball) {
            let end = Self::fence(arena, &mut ball);
            state.ball = Some(ball);
            if let Some(end) = end {
                self.score(state, &ball, end);
            } else if self.is_dead(arena, &ball) {
                self.drop_in(arena, state);
            }
        } else {
            self.drop_in(arena, state);
        }
        for seat in state.seats() {
            state.base.seats[seat].score = u32::from(self.goals_of(state, seat)) * Seat::SCORE_PER_POINT;
        }
        self.goals.iter().any(|&goals| u32::from(goals) >= Self::winning_goals(arena, state))
    }

    fn time_limit(&self, arena: &Arena, state: &State) -> Option<u32> {
        Some(state.options.length.scale(arena.tuning().ball.time_limit_s * i64::from(TICKS_PER_SECOND)))
    }

    fn merit(&self, arena: &Arena, state: &State, seat: usize) -> Merit {
        let (own_goal, _) = goals_for(arena, state, seat);
        let edge = state.ball.map_or(Fx::ZERO, |ball| ball.position.distance(own_goal));
        Merit { score: self.goals_of(state, seat).into(), edge }
    }

    fn pickup_spots(&self, arena: &Arena, _: &State) -> [Vec2; PICKUPS] {
        let pitch = pitch(arena);
        let across = pitch.heading.direction().rightward() * pitch.radius;
        [ratio(-3, 4), ratio(1, 6), ratio(3, 4)].map(|share| pitch.centre + across * share)
    }

    fn is_possible(&self) -> bool {
        is_near_map(self.anchor) && self.celebration.is_none_or(|(team, _)| team < 2)
    }

    fn errand(&self, arena: &Arena, state: &State, seat: usize, bot: &mut Bot) -> Errand {
        let (pitch, body) = (pitch(arena), state.body(seat));
        let (own_goal, their_goal) = goals_for(arena, state, seat);
        if bot.notice(state.ball.map_or(0, |ball| ball.drops.into())) {
            // The first of a side stays on foot, so that someone can turn with the ball.
            let is_first = team_mates(state, seat).all(|mate| state.lot(mate) > state.lot(seat));
            bot.choose_a_form(if is_first {
                &[Form::Ant]
            } else {
                &[Form::Ant, Form::Ant, Form::Car, Form::Tank]
            });
        }
        if state.opponents(seat).any(|other| state.players[other].signals.has(Signal::Kick)) {
            bot.startle();
        }
        let trip = Trip {
            to: pitch.centre,
            radius: pitch.radius + whole(12),
            on_foot: Some(&pitch.on_foot),
            on_wheels: None,
        };
        if let Some(errand) = bot.travel(arena, state, seat, &trip) {
            return errand;
        }
        let Some(ball) = state.ball.filter(|_| self.celebration.is_none()) else {
            return Errand::new(
                bot.form(),
                pitch.centre + (own_goal - pitch.centre) * ratio(1, 4) + bot.spot() * whole(4),
            );
        };

        let target = Target::ball(arena, &ball);
        let at = bot.foresee(&target, (body.position.distance(ball.position) / 12).min(ratio(3, 4)));
        let at = pitch.centre + (at - pitch.centre).capped(pitch.radius - target.radius);
        let (shot, room) = ((their_goal - at).unit(), target.radius + whole(2));
        let behind = at - shot * room;
        let rank = || {
            let own_distance = body.position.distance(behind);
            let mates = team_mates(state, seat).map(|mate| state.body(mate));
            mates
                .filter(|mate| mate.form != Form::Tank && mate.position.distance(behind) < own_distance)
                .count()
        };
        let approach = at - body.position;
        let toward = approach.unit();
        let line = toward.dot(shot);
        // Near its own goal, any direction but that will do.
        let clears = (at - own_goal).is_within(pitch.radius * ratio(2, 3))
            && toward.dot((own_goal - at).unit()) < -ratio(1, 5);
        let is_lined_up = line > bot.skill().shooting_line || clears;
        let to = if body.form == Form::Tank {
            own_goal + (at - own_goal).capped(whole(6))
        } else if !approach.is_within(room * 2)
            && let rank @ 1.. = rank()
        {
            at + (own_goal - at) * (Fx::from_num(rank) / 4) + bot.spot() * whole(4)
        } else if is_lined_up {
            at
        } else if line > -ratio(1, 5) {
            behind
        } else {
            // Round the ball, and not through it toward its own goal.
            let side = if approach.dot(shot.rightward()) < Fx::ZERO { room } else { -room };
            at + shot.rightward() * side - shot * Fx::ONE
        };
        let is_a_nuisance = |&other: &usize| (state.body(other).position - body.position).is_within(whole(4));
        let rival = state
            .opponents(seat)
            .find(is_a_nuisance)
            .map(|rival| Target::rival(arena, state, rival).in_passing());
        let is_worth_a_strike = is_lined_up || body.form == Form::Tank && line > Fx::ZERO;
        Errand { target: if is_worth_a_strike { Some(target) } else { rival }, ..Errand::new(bot.form(), to) }
            .at_pace(whole(14))
    }
}
