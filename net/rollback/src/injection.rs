//! A desync on purpose, to see one found and repaired.

use crate::Game;

/// Changes a seat's part of the state by an amount, in a way that lasts: a score, say.
pub type Alteration<G> = fn(state: &mut <G as Game>::State, seat: usize, amount: u32);

/// For testing: a fault in this machine's simulation.
#[non_exhaustive]
pub struct InjectedDesync<G: Game> {
    /// The state is altered whenever this tick is simulated, until a repair.
    pub tick: u32,
    /// It strikes every later tick too, and no repair ends it.
    pub recurs: bool,
    /// Simulating again gives the same wrong result, as another compiler's arithmetic would.
    pub is_repeatable: bool,
    pub(crate) alter: Alteration<G>,
}

impl<G: Game> InjectedDesync<G> {
    /// One that strikes once, and that this machine can catch itself at.
    pub fn new(tick: u32, alter: Alteration<G>) -> Self {
        Self { tick, recurs: false, is_repeatable: false, alter }
    }

    pub(crate) fn strikes(&self, tick: u32) -> bool {
        tick == self.tick || self.recurs && tick > self.tick
    }
}

impl<G: Game> Clone for InjectedDesync<G> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<G: Game> Copy for InjectedDesync<G> {}
