//! Figures for the network panel and for `--report`.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

/// Running totals. The traffic is that of the unreliable channel.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Meters {
    /// Ticks simulated for the first time in their epoch.
    pub ticks: u64,
    pub rollbacks: u64,
    pub rolled_back_ticks: u64,
    pub stalled_ticks: u64,
    pub messages_sent: u64,
    pub bytes_sent: u64,
    pub bytes_received: u64,
}

/// Most of what `--report` writes. The ticks, checksums and players are those of the latest match.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Report {
    pub player_id: String,
    pub ticks: u32,
    pub checksums: BTreeMap<u32, String>,
    pub players: Vec<ReportedSeat>,
    pub rollbacks: u64,
    pub stalled_ticks: u64,
    pub longest_pause_ms: u64,
    pub desyncs: u32,
    pub game_messages_sent: u64,
    pub game_bytes_sent: u64,
    pub matches: u32,
    /// Epochs after the first of the match in which the players were others than before.
    pub roster_changes: u32,
    pub input_delay: u8,
    pub relayed_peers: usize,
    pub winner: Option<String>,
}

/// All that `--report` writes.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct FullReport {
    #[serde(flatten)]
    pub report: Report,
    /// On every channel but bulk.
    pub all_messages_sent: u64,
    pub all_bytes_sent: u64,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct ReportedSeat {
    pub id: String,
    pub name: String,
    pub bot: bool,
    pub seat: usize,
    pub points: u32,
    pub form: String,
    /// X, Y and Z.
    pub position_mm: [i64; 3],
    /// How far the body has gone while this peer watched.
    pub travelled_m: u32,
}
