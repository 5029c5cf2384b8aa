use std::time::Instant;

/// A chunk of the room's protocol, or an offer with every candidate, fits with room to spare.
pub(crate) const MAX_MESSAGE_BYTES: usize = 32 * 1024;
/// What each message counts as at the least, so that the byte limit bounds their number too.
const MIN_MESSAGE_COST: usize = 256;
/// The allowance saves up this many seconds, which lets a large map through the relay.
const BURST_SECONDS: f64 = 16.0;

/// How much one server takes on.
#[derive(Clone, Copy, Debug, clap::Args)]
pub struct Limits {
    /// The most rooms at once
    #[arg(long, value_name = "N", default_value_t = Self::default().max_rooms)]
    pub max_rooms: usize,
    /// The most players and spectators at once
    #[arg(long, value_name = "N", default_value_t = Self::default().max_connections)]
    pub max_connections: usize,
    /// The most from one address. Loopback, where a proxy would be, is exempt
    #[arg(long, value_name = "N", default_value_t = Self::default().max_per_address)]
    pub max_per_address: usize,
    /// What one connection may send, signalling and relay together
    #[arg(long, value_name = "KB", default_value_t = Self::default().kb_per_second)]
    pub kb_per_second: u32,
}

impl Default for Limits {
    fn default() -> Self {
        Self { max_rooms: 2000, max_connections: 8000, max_per_address: 64, kb_per_second: 256 }
    }
}

/// A token bucket.
pub(crate) struct Allowance {
    bytes_per_second: f64,
    bytes: f64,
    updated: Instant,
}

impl Allowance {
    pub fn new(limits: Limits) -> Self {
        let bytes_per_second = f64::from(limits.kb_per_second) * 1000.0;
        Self { bytes_per_second, bytes: bytes_per_second * BURST_SECONDS, updated: Instant::now() }
    }

    pub fn spend(&mut self, bytes: usize) -> bool {
        let earned = std::mem::replace(&mut self.updated, Instant::now()).elapsed().as_secs_f64()
            * self.bytes_per_second;
        self.bytes = (self.bytes + earned).min(self.bytes_per_second * BURST_SECONDS)
            - bytes.max(MIN_MESSAGE_COST) as f64;
        self.bytes >= 0.0
    }
}
