//! The bot. It darts from side to side in front of you, on keys that it holds as a person would.

use antics_rollback::{LocalSeat, Pilot};
use antics_session::{Match, Party, Venue};
use antics_sim::{Aim, Angle, Body, Command, Fx, Input, Rng, SEATS, Scheme};

const AHEAD_M: i64 = 5;
const ASIDE_M: i64 = 3;
/// A key is held for at least the first many ticks, and up to the second many more.
const HOLD_TICKS: [u32; 2] = [18, 18];
/// It presses no key to make up less than this.
const NEAR_ENOUGH_M: i32 = 2;

pub(crate) struct Partner {
    rng: Rng,
    held: Input,
    ticks_left: u32,
}

impl Partner {
    pub fn new() -> Self {
        Self { rng: Rng(1), held: Input::default(), ticks_left: 0 }
    }
}

impl Pilot<Party> for Partner {
    fn input(&mut self, _: &Venue, state: &Match, local: LocalSeat) -> Input {
        if self.ticks_left == 0 {
            self.ticks_left = HOLD_TICKS[0] + self.rng.below(HOLD_TICKS[1]);
            let seats = &state.base().seats;
            let other = (0..SEATS).find(|&seat| seat != local.seat && seats[seat].is_taken());
            self.held = other.map_or_else(Input::default, |other| {
                dart(&seats[local.seat].body, &seats[other].body).into()
            });
        }
        self.ticks_left -= 1;
        self.held
    }
}

/// Toward the side of your view that it is not on, facing you.
fn dart(own: &Body, you: &Body) -> Command {
    let (distance, bearing) =
        ((own.position - you.position).length(), (own.position - you.position).heading() - you.heading);
    // As you see it: X is to your right, and Z ahead.
    let place = bearing.direction() * distance;
    let aside = Fx::from_num(if place.x > 0 { -ASIDE_M } else { ASIDE_M });
    // Its own keys point the other way.
    let key = |metres: Fx| {
        if metres.abs() < NEAR_ENOUGH_M { 0 } else { -metres.signum().to_num::<i8>() * Command::FULL }
    };
    Command {
        forward: key(Fx::from_num(AHEAD_M) - place.z),
        steer: key(aside - place.x),
        fast: true,
        scheme: Some(Scheme::Combined),
        aim: Aim::Look { yaw: you.heading + Angle::HALF, pitch: Angle::ZERO },
        ..Command::default()
    }
}
