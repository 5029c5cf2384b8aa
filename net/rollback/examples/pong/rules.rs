//! The rules of Pong, in integers so that every machine gets the same result.

use antics_rollback::{Game, Occupant, Seat, Tuning};
use serde::{Deserialize, Serialize};

/// Lengths are in units of which the court has this many from its centre to each end and side.
pub const COURT: [i32; 2] = [8000, 4500];
/// From the centre of the court.
pub const PADDLE_X: i32 = 7400;
/// From the centre of a paddle to its tip.
pub const PADDLE_REACH: i32 = 800;
pub const BALL_RADIUS: i32 = 150;

/// Speeds are in units a tick.
const PADDLE_SPEED: i32 = 130;
/// Slower than a person, so that it can be beaten.
const BOT_SPEED: i32 = 70;
const SERVE_SPEED: i32 = 110;
const SPEED_GAIN_PER_HIT: i32 = 12;
const TOP_SPEED: i32 = 300;
const SERVE_PAUSE_TICKS: u32 = 60;

pub struct Pong;

/// What the host chooses.
#[derive(Clone, Serialize, Deserialize)]
pub struct Settings {
    pub points_to_win: u32,
}

impl Default for Settings {
    fn default() -> Self {
        Self { points_to_win: 7 }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct State {
    /// Left and right. The name lets a desync report say whose paddle went wrong.
    pub seats: [Paddle; 2],
    pub ball: [i32; 2],
    velocity: [i32; 2],
    ticks_to_serve: u32,
    points_to_win: u32,
    /// Chance is part of the state, so that a rollback takes it back too.
    dice: u64,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Paddle {
    pub y: i32,
    pub points: u32,
    pub is_bot: bool,
}

impl Game for Pong {
    const NAME: &'static str = "Pong";
    const SEATS: usize = 2;

    /// Every court is the same.
    type World = ();
    type State = State;
    /// Up if positive, and down if negative.
    type Input = i8;
    type Settings = Settings;
    type Track = ();

    fn load(_: &[u8], _: &Tuning) -> Result<(), String> {
        Ok(())
    }

    fn start(_: &(), settings: &Settings, seed: u64) -> State {
        let mut state = State { points_to_win: settings.points_to_win, dice: seed, ..State::default() };
        state.serve(1);
        state
    }

    /// The points stay with the paddle, so a latecomer takes over the bot's.
    fn reseat(_: &(), state: &mut State, roster: &[Seat]) {
        for (paddle, seat) in state.seats.iter_mut().zip(roster) {
            paddle.is_bot = seat.occupant != Occupant::Human;
        }
    }

    fn step(_: &(), state: &mut State, inputs: &[i8]) {
        for (paddle, input) in state.seats.iter_mut().zip(inputs) {
            paddle.y += match paddle.is_bot {
                true => (state.ball[1] - paddle.y).clamp(-BOT_SPEED, BOT_SPEED),
                false => i32::from(input.signum()) * PADDLE_SPEED,
            };
            paddle.y = paddle.y.clamp(PADDLE_REACH - COURT[1], COURT[1] - PADDLE_REACH);
        }
        if state.ticks_to_serve > 0 {
            state.ticks_to_serve -= 1;
        } else if state.winner().is_none() {
            state.move_ball();
        }
    }

    fn is_over(state: &State) -> bool {
        state.winner().is_some()
    }

    fn check(_: &(), state: &State) -> Result<(), String> {
        let lengths = [state.ball, state.velocity, [state.seats[0].y, state.seats[1].y]];
        match lengths.as_flattened().iter().all(|length| (-2 * COURT[0]..=2 * COURT[0]).contains(length)) {
            true => Ok(()),
            false => Err("something is far off the court".into()),
        }
    }
}

impl State {
    pub fn winner(&self) -> Option<usize> {
        self.seats.iter().position(|paddle| paddle.points >= self.points_to_win)
    }

    /// `direction` is −1 for leftward.
    fn serve(&mut self, direction: i32) {
        self.dice = antics_rollback::checksum(&self.dice);
        self.ball = [0, 0];
        self.velocity = [direction * SERVE_SPEED, (self.dice % 161) as i32 - 80];
        self.ticks_to_serve = SERVE_PAUSE_TICKS;
    }

    fn move_ball(&mut self) {
        let direction = if self.velocity[0] < 0 { -1 } else { 1 };
        let defender = usize::from(direction > 0);
        let has_reached_paddle = |x: i32| x * direction >= PADDLE_X - BALL_RADIUS;
        let was_past_paddle = has_reached_paddle(self.ball[0]);
        self.ball = [self.ball[0] + self.velocity[0], self.ball[1] + self.velocity[1]];

        let wall = COURT[1] - BALL_RADIUS;
        if self.ball[1].abs() > wall {
            self.ball[1] = self.ball[1].clamp(-wall, wall);
            self.velocity[1] = -self.velocity[1];
        }
        let off_centre = self.ball[1] - self.seats[defender].y;
        if has_reached_paddle(self.ball[0])
            && !was_past_paddle
            && off_centre.abs() <= PADDLE_REACH + BALL_RADIUS
        {
            let speed = (self.velocity[0].abs() + SPEED_GAIN_PER_HIT).min(TOP_SPEED);
            // The nearer the tip, the steeper the return.
            self.velocity = [-direction * speed, off_centre * speed / PADDLE_REACH + self.velocity[1] / 4];
        } else if self.ball[0].abs() > COURT[0] {
            self.seats[1 - defender].points += 1;
            self.serve(direction);
        }
    }
}
