//! What a replay keeps beside the inputs, for when they can no longer be simulated.

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::Game;

pub(super) const SAMPLE_EVERY_TICKS: u32 = 12;

/// A sample of a match, taken five times a second, whose encoding never changes.
///
/// A replay of other rules is shown from these. With `()`, it is refused instead.
pub trait Track<G: Game>: Serialize + DeserializeOwned + Send + Sync {
    /// Keeps what is worth seeing of a state.
    fn sample(state: &G::State) -> Self;

    /// A state to look at, and not to simulate, on the way from this sample to `next`.
    fn blend(&self, next: &Self, between: Between, world: &G::World) -> Option<G::State>;
}

/// A moment between two samples.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Between {
    /// In the replay.
    pub tick: u32,
    /// Ticks since the first sample.
    pub done: u32,
    /// Ticks from the first sample to the second, which may be none.
    pub span: u32,
}

impl<G: Game> Track<G> for () {
    fn sample(_: &G::State) {}

    fn blend(&self, _: &(), _: Between, _: &G::World) -> Option<G::State> {
        None
    }
}
