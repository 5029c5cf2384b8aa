//! Where input comes from.

use bytemuck::Zeroable;

use crate::Game;
use crate::chance::Chance;

/// One of the seats that this machine plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LocalSeat {
    /// In the game.
    pub seat: usize,
    /// Which of the people at this machine: their [index](antics_room::LocalPlayer::index).
    pub index: usize,
}

/// The source of this machine's input: devices, a bot's brain or a script. A closure is one.
pub trait Pilot<G: Game>: Send + Sync {
    /// Called once for each tick and local seat, and never for one whose input would be discarded.
    fn input(&mut self, world: &G::World, state: &G::State, local: LocalSeat) -> G::Input;
}

impl<G: Game, F: FnMut(&G::World, &G::State, LocalSeat) -> G::Input + Send + Sync> Pilot<G> for F {
    fn input(&mut self, world: &G::World, state: &G::State, local: LocalSeat) -> G::Input {
        self(world, state, local)
    }
}

/// Holds random bytes for a random while, for tests of any game.
pub struct RandomPilot<G: Game> {
    chance: Chance,
    mean_hold_ticks: u32,
    held: [G::Input; antics_room::SEATS],
}

impl<G: Game> RandomPilot<G> {
    /// The same seed gives the same input. It changes about every `mean_hold_ticks`.
    pub fn new(seed: u64, mean_hold_ticks: u32) -> Self {
        Self { chance: Chance::new(seed), mean_hold_ticks, held: Zeroable::zeroed() }
    }
}

impl<G: Game> Pilot<G> for RandomPilot<G> {
    fn input(&mut self, _: &G::World, _: &G::State, local: LocalSeat) -> G::Input {
        let held = &mut self.held[local.seat];
        if self.chance.below(self.mean_hold_ticks) == 0 {
            bytemuck::bytes_of_mut(held).fill_with(|| self.chance.bits() as u8);
        }
        *held
    }
}
