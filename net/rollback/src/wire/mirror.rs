//! GGRS's messages, whose fields are private, rebuilt through serde.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::datagram::TickInput;

/// GGRS drops, without a word, any message whose magic differs from the handshake's.
const MAGIC: u16 = 0xa27;

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct ConnectionStatus {
    disconnected: bool,
    last_frame: i32,
}

#[derive(Serialize, Deserialize)]
pub(super) enum Body {
    SyncRequest(u32),
    SyncReply(u32),
    Input {
        statuses: Vec<ConnectionStatus>,
        disconnect: bool,
        start_frame: i32,
        ack_frame: i32,
        bytes: Vec<u8>,
    },
    InputAck(i32),
    QualityReport {
        advantage: i16,
        ping: u128,
    },
    QualityReply(u128),
    ChecksumReport {
        checksum: u128,
        frame: i32,
    },
    KeepAlive,
}

impl Body {
    pub fn of(message: &ggrs::Message) -> Self {
        transcode::<(u16, Self)>(message).1
    }

    pub fn into_message(self) -> ggrs::Message {
        transcode(&(MAGIC, self))
    }

    /// Consecutive inputs as GGRS encodes them: each one's length and its XOR with the one before.
    pub fn inputs(
        handles: usize,
        seats: usize,
        start_frame: i32,
        mut previous: TickInput,
        inputs: impl Iterator<Item = TickInput>,
    ) -> Self {
        let mut plain = Vec::new();
        for input in inputs {
            let bytes = input[..seats].as_flattened();
            plain.extend((bytes.len() as u16).to_le_bytes());
            plain.extend(bytes.iter().zip(previous.as_flattened()).map(|(new, old)| new ^ old));
            previous = input;
        }
        let statuses = vec![ConnectionStatus { disconnected: false, last_frame: -1 }; handles];
        Self::Input {
            statuses,
            disconnect: false,
            start_frame,
            ack_frame: -1,
            bytes: bitfield_rle::encode(plain),
        }
    }
}

fn transcode<T: DeserializeOwned>(value: &impl Serialize) -> T {
    let bytes = crate::encoding::encode(value);
    postcard::from_bytes(&bytes).expect("the mirror matches the pinned version of GGRS")
}
