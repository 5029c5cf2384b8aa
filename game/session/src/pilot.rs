//! Input with nobody at the keys.

use antics_rollback::{LocalSeat, Pilot};
use antics_sim::{Brain, Input, State};

use crate::{Antics, Playfield};

/// A bot's brain outside the simulation. Its input crosses the network like a person's.
pub struct BotPilot(pub Brain);

impl Pilot<Antics> for BotPilot {
    fn input(&mut self, field: &Playfield, state: &State, local: LocalSeat) -> Input {
        self.0.think(&field.world, state, local.seat)
    }
}
