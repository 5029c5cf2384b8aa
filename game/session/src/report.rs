//! What `--report` writes. docs/determinism.md describes the file.

use std::collections::BTreeMap;

use antics_rollback::{Game, MatchStats, Peer, hex};
use antics_room::PlayerId;
use antics_sim::{Occupant, Seat, State};
use serde::{Deserialize, Serialize, Serializer};
use serde_json::json;

use crate::{Antics, Party};

/// Most of what `--report` writes. The ticks, checksums and players are those of the latest match.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Report {
    /// Of the peer that wrote it.
    pub player_id: String,
    /// The last confirmed tick.
    pub ticks: u32,
    /// Of every 60th confirmed tick that this peer simulated.
    pub checksums: BTreeMap<u32, String>,
    /// The seats at the last confirmed tick, bots included.
    pub players: Vec<ReportedSeat>,
    /// Times that a prediction turned out wrong.
    pub rollbacks: u64,
    /// Ticks that were due, but had to wait for input.
    pub stalled_ticks: u64,
    /// The longest real time between two ticks.
    pub longest_pause_ms: u64,
    /// Detections, repaired or not.
    pub desyncs: u32,
    /// On the unreliable channel.
    pub game_messages_sent: u64,
    /// Their payload.
    pub game_bytes_sent: u64,
    /// How many this peer has been in.
    pub matches: u32,
    /// Epochs after the first of the match in which the players were others than before.
    pub roster_changes: u32,
    /// Of the latest epoch, in ticks.
    pub input_delay: u8,
    /// How many players are reached through the server's relay.
    pub relayed_peers: usize,
    /// Their name, once a confirmed tick has one.
    pub winner: Option<String>,
}

/// All that `--report` writes.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct FullReport {
    /// Its fields stand beside the others in the file.
    pub report: Report,
    /// On every channel but bulk.
    pub all_messages_sent: u64,
    /// Their payload.
    pub all_bytes_sent: u64,
    /// By seat, the fingerprint of each avatar that this peer holds. In the file, each is its player's `avatar`.
    pub avatars: BTreeMap<usize, u64>,
    /// Of the latest round, as `--mode` names it.
    pub mode: Option<&'static str>,
    /// Of a cup, the leader first. Empty in any other match.
    pub standings: Vec<Standing>,
}

/// One line of a cup's standings.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Standing {
    /// From 0.
    pub seat: usize,
    /// Told apart from namesakes.
    pub name: String,
    /// From the rounds so far.
    pub cup_points: u16,
}

impl Serialize for FullReport {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut file = json!(self.report);
        file["all_messages_sent"] = self.all_messages_sent.into();
        file["all_bytes_sent"] = self.all_bytes_sent.into();
        file["mode"] = self.mode.into();
        file["standings"] = json!(self.standings);
        for (place, player) in self.report.players.iter().enumerate() {
            file["players"][place]["avatar"] = self.avatars.get(&player.seat).copied().map(hex).into();
        }
        file.serialize(serializer)
    }
}

/// A taken seat.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct ReportedSeat {
    /// Its owner's, or `bot-N` for one of the host's bots.
    pub id: String,
    /// Told apart from namesakes.
    pub name: String,
    /// A bot plays it now, perhaps for its owner.
    pub bot: bool,
    /// From 0.
    pub seat: usize,
    /// Whole ones.
    pub points: u32,
    /// Such as `ant`.
    pub form: String,
    /// X, Y and Z.
    pub position_mm: [i64; 3],
    /// How far the body has gone while this peer watched.
    pub travelled_m: u32,
}

impl FullReport {
    /// As of now.
    pub fn of(peer: &Peer<Antics>) -> Self {
        Self::new(peer.room().me(), peer.stats())
    }

    /// From the figures of the peer `me`.
    pub fn new(me: PlayerId, stats: &MatchStats<Antics>) -> Self {
        Self::describe(me, stats, &stats.state.unwrap_or_default())
    }

    /// Likewise, under any rules.
    pub fn of_party(me: PlayerId, stats: &MatchStats<Party>) -> Self {
        let mut report =
            Self::describe(me, stats, &stats.state.map(|state| *state.base()).unwrap_or_default());
        report.mode = stats.state.map(|state| state.party().map_or("classic", |party| party.mode().name()));
        if let Some(cup) =
            stats.state.as_ref().and_then(|state| state.party()).filter(|party| party.cup.is_some())
        {
            let line = |seat: usize| Standing {
                seat,
                name: stats.names[seat].clone(),
                cup_points: cup.players[seat].cup_points,
            };
            report.standings = cup.standings().map(line).collect();
        }
        report
    }

    fn describe<G: Game>(me: PlayerId, stats: &MatchStats<G>, state: &State) -> Self {
        let report = Report {
            player_id: me.to_string(),
            ticks: stats.tick,
            checksums: stats.checksums.iter().map(|(&tick, &checksum)| (tick, hex(checksum))).collect(),
            players: state.taken_seats().map(|(index, seat)| describe_seat(stats, index, seat)).collect(),
            rollbacks: stats.meters.rollbacks,
            stalled_ticks: stats.meters.stalled_ticks,
            longest_pause_ms: stats.longest_pause.as_millis() as u64,
            desyncs: stats.desyncs,
            game_messages_sent: stats.meters.messages_sent,
            game_bytes_sent: stats.meters.bytes_sent,
            matches: stats.matches,
            roster_changes: stats.roster_changes,
            input_delay: stats.input_delay,
            relayed_peers: stats.relayed_peers,
            winner: state.winner.map(|seat| stats.names[usize::from(seat)].clone()),
        };
        let held = stats.attachments.iter().enumerate();
        Self {
            report,
            all_messages_sent: stats.traffic.messages,
            all_bytes_sent: stats.traffic.bytes,
            avatars: held.filter_map(|(seat, held)| Some((seat, held.as_ref()?.fingerprint()))).collect(),
            ..Self::default()
        }
    }
}

fn describe_seat<G: Game>(stats: &MatchStats<G>, index: usize, seat: &Seat) -> ReportedSeat {
    ReportedSeat {
        id: if seat.owner == 0 { format!("bot-{index}") } else { PlayerId(seat.owner).to_string() },
        name: stats.names[index].clone(),
        bot: seat.occupant == Occupant::Bot,
        seat: index,
        points: seat.points(),
        form: seat.body.form.name().into(),
        position_mm: [seat.body.position.x, seat.body.y, seat.body.position.z]
            .map(|metres| (metres * 1000).to_num()),
        travelled_m: stats.measures[index] as u32,
    }
}
