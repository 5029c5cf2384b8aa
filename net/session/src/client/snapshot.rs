//! What the room carries, unopened, from the holder of the highest tick to everyone.

use antics_sim::{Input, SEATS, State, World};

use super::lineage::Lineage;

pub(super) struct Snapshot {
    pub state: State,
    /// The inputs that led to the state, oldest first.
    pub inputs: Vec<[Input; SEATS]>,
    pub lineage: Lineage,
}

impl Snapshot {
    pub fn into_bytes(self) -> Option<Vec<u8>> {
        postcard::to_allocvec(&(self.state.to_bytes(), self.inputs, self.lineage)).ok()
    }

    pub fn from_bytes(bytes: &[u8], world: &World) -> Result<Self, String> {
        let (state, inputs, lineage) =
            postcard::from_bytes(bytes).map_err(|_| "the game state is damaged")?;
        let state = State::from_bytes(state, world).map_err(|error| error.to_string())?;
        Ok(Self { state, inputs, lineage })
    }
}
