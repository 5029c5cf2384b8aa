//! Input with nobody at the keys.

use antics_rollback::{LocalSeat, Pilot};
use antics_room::MAX_LOCAL_SEATS;
use antics_sim::party::Bot;
use antics_sim::{Brain, Input, State};

use crate::{Antics, Match, Party, Playfield, Venue};

/// A bot's brain outside the simulation. Its input crosses the network like a person's.
pub struct BotPilot(pub Brain);

impl Pilot<Antics> for BotPilot {
    fn input(&mut self, field: &Playfield, state: &State, local: LocalSeat) -> Input {
        self.0.think(&field.world, state, local.seat)
    }
}

/// Likewise, under any rules. It plays at the level of the room's own bots.
pub struct PartyPilot {
    /// For each local player, under rules 1 and under rules 2.
    minds: [(Brain, Bot); MAX_LOCAL_SEATS],
}

impl PartyPilot {
    /// The seed gives it its whims.
    pub fn new(seed: u64) -> Self {
        let seeds = std::array::from_fn(|index| seed.wrapping_add(index as u64));
        Self { minds: seeds.map(|seed| (Brain::new(seed), Bot::new(Default::default(), seed))) }
    }
}

impl Pilot<Party> for PartyPilot {
    fn input(&mut self, venue: &Venue, state: &Match, local: LocalSeat) -> Input {
        let (brain, bot) = &mut self.minds[local.index];
        match state {
            Match::Classic(state) => brain.think(&venue.classic().world, state, local.seat),
            Match::Party(state) => {
                bot.level = state.options.bot_level;
                bot.think(state.arena(venue.arenas()), state, local.seat)
            }
        }
    }
}
