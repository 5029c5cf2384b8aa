//! What the room carries, unopened, from the holder of the highest tick to everyone.

use serde::{Deserialize, Serialize};

use super::lineage::Lineage;
use crate::Game;
use crate::encoding::{Inputs, MAX_TICK, decode_inputs, decode_state, encode, encode_inputs};

pub(super) struct Handover<G: Game> {
    pub tick: u32,
    pub state: G::State,
    /// The inputs that led to the state, oldest first.
    pub inputs: Vec<Inputs<G>>,
    pub lineage: Lineage,
}

#[derive(Serialize, Deserialize)]
struct Encoded {
    tick: u32,
    state: Vec<u8>,
    inputs: Vec<Vec<u8>>,
    lineage: Lineage,
}

impl<G: Game> Handover<G> {
    pub fn into_bytes(self) -> Vec<u8> {
        let inputs = self.inputs.iter().map(encode_inputs::<G>).collect();
        encode(&Encoded { tick: self.tick, state: encode(&self.state), inputs, lineage: self.lineage })
    }

    pub fn from_bytes(bytes: &[u8], world: &G::World) -> Result<Self, String> {
        const DAMAGED: &str = "the game state is damaged";
        let Encoded { tick, state, inputs, lineage } = postcard::from_bytes(bytes).map_err(|_| DAMAGED)?;
        if tick >= MAX_TICK {
            return Err(DAMAGED.into());
        }
        let inputs =
            inputs.iter().map(|bytes| decode_inputs::<G>(bytes)).collect::<Option<_>>().ok_or(DAMAGED)?;
        Ok(Self { tick, state: decode_state::<G>(world, &state)?, inputs, lineage })
    }
}
