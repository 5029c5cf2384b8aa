//! Seeded input that gets everywhere: every form and scheme in turn, by a bot's wits or at random.

use antics_rollback::{LocalSeat, Pilot};
use antics_sim::party::{Bot, BotLevel};
use antics_sim::{Aim, Angle, Brain, Command, Form, Input, Rng, SEATS, Scheme, State, Vec2, World};

use crate::{Antics, Match, Party, Playfield, Venue};

/// Long enough to bail out, find gentle ground, change form and do something.
const STINT_TICKS: u32 = 300;

/// The sync test's pilot, for any number of seats.
pub struct Script {
    rng: Rng,
    ticks: [u32; SEATS],
    brains: [Brain; SEATS],
    bots: [Bot; SEATS],
    held: [Command; SEATS],
}

impl Script {
    /// The same seed gives the same input.
    pub fn new(seed: u64) -> Self {
        let mut rng = Rng(seed);
        Self {
            brains: std::array::from_fn(|_| Brain::new(rng.bits())),
            bots: std::array::from_fn(|seat| Bot::new(BotLevel::ALL[seat % 3], seed ^ seat as u64)),
            rng,
            ticks: [0; SEATS],
            held: Default::default(),
        }
    }

    fn press_anything(&mut self, state: &State, seat: usize) {
        let rng = &mut self.rng;
        let mut command = Command::from(Input(rng.bits().to_le_bytes()));
        if rng.below(3) > 0 {
            command.forward = Command::FULL;
        }
        if let Aim::Point(point) = &mut command.aim {
            *point =
                state.seats[seat].body.position + Vec2::new(rng.signed_unit() * 20, rng.signed_unit() * 20);
        }
        self.held[seat] = command;
    }

    pub(crate) fn next_input(&mut self, world: &World, state: &State, seat: usize) -> Input {
        self.lesson(state, seat).unwrap_or_else(|| self.brains[seat].think(world, state, seat))
    }

    /// `None` while it is this seat's turn to play to win.
    fn lesson(&mut self, state: &State, seat: usize) -> Option<Input> {
        self.ticks[seat] += 1;
        let stint = (self.ticks[seat] / STINT_TICKS) as usize + seat * 3;
        // The ant in each scheme, then each vehicle, then as long again playing to win.
        let lesson = stint % (2 * (Scheme::ALL.len() + Form::ALL.len() - 1));
        let &form = Form::ALL.get((lesson + 1).saturating_sub(Scheme::ALL.len()))?;
        if self.rng.below(20) == 0 {
            self.press_anything(state, seat);
        }
        if let Aim::Look { yaw, .. } = &mut self.held[seat].aim {
            *yaw += Angle::from_degrees(self.rng.signed_unit() * 3);
        }
        let scheme = Scheme::ALL[lesson % Scheme::ALL.len()];
        Some(Command { form: Some(form), scheme: Some(scheme), ..self.held[seat] }.into())
    }
}

impl Pilot<Antics> for Script {
    fn input(&mut self, field: &Playfield, state: &State, local: LocalSeat) -> Input {
        self.next_input(&field.world, state, local.seat)
    }
}

impl Pilot<Party> for Script {
    fn input(&mut self, venue: &Venue, state: &Match, LocalSeat { seat, .. }: LocalSeat) -> Input {
        let Some(party) = state.party() else {
            return self.next_input(&venue.classic().world, state.base(), seat);
        };
        // The last seat always plays to win, so that races are finished too.
        match self.lesson(&party.base, seat).filter(|_| seat != SEATS - 1) {
            Some(input) => input.with_special(self.rng.below(40) == 0),
            None => self.bots[seat].think(party.arena(venue.arenas()), party, seat),
        }
    }
}
