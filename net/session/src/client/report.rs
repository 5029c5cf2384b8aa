//! Figures for the network panel and for `--report`.

use std::collections::BTreeMap;
use std::time::Duration;

use antics_room::{Charter, PlayerId, tell_apart};
use antics_sim::{Occupant, SEATS, State};
use serde::{Deserialize, Serialize};

use super::Client;
use super::epoch::CATCH_UP_TICKS;
use crate::engine::Tally;
use crate::hex;
use crate::timeline::Frame;

const REPORT_EVERY_TICKS: u32 = 60;
const BOT_NAMES: [&str; SEATS] = ["Acorn", "Bramble", "Clover", "Dewdrop", "Ember", "Fern", "Grit", "Husk"];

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

/// What `--report` writes. The ticks, checksums and players are those of the latest match.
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

/// What each seat is called: its owner, told apart from namesakes, or a bot.
pub(super) fn seat_names(charter: &Charter) -> [String; SEATS] {
    let mut names = Vec::new();
    for (seat, player) in charter.seats.iter().enumerate() {
        let name = player
            .as_ref()
            .map_or_else(|| format!("{} (bot)", BOT_NAMES[seat]), |player| player.name.clone());
        names.push(tell_apart(&name, &names));
    }
    names.try_into().unwrap_or_default()
}

#[derive(Default)]
pub(super) struct Ledger {
    pub meters: Meters,
    report: Report,
    state: Option<State>,
    names: [String; SEATS],
    travelled_m: [f64; SEATS],
    last_tick_at: Option<Duration>,
    roster: Vec<(usize, PlayerId)>,
    /// The tick on which each absent player dropped out.
    dropped_at: BTreeMap<PlayerId, u32>,
    /// The report stays as it was at the tick that the user asked to leave on.
    frozen: Option<Meters>,
}

impl Ledger {
    pub fn begin_epoch(&mut self, state: &State, charter: &Charter) {
        if self.is_frozen() {
            return;
        }
        let roster: Vec<_> = charter.players().collect();
        if self.state.is_none_or(|old| old.seed != state.seed) {
            self.report.checksums.clear();
            self.report.matches += 1;
            self.report.roster_changes = 0;
            self.travelled_m = Default::default();
            self.rest();
        } else {
            self.report.roster_changes += u32::from(roster != self.roster);
        }
        self.report.checksums.retain(|&tick, _| tick <= state.tick);
        self.dropped_at.retain(|&id, _| charter.player(id).is_some_and(|player| !player.is_member()));
        for absent in charter.seats.iter().flatten().filter(|player| !player.is_member()) {
            self.dropped_at.entry(absent.id).or_insert(state.tick);
        }
        self.report.input_delay = charter.epoch.input_delay;
        (self.state, self.roster, self.names) = (Some(*state), roster, seat_names(charter));
    }

    /// This peer has been taken into another group's match. What it confirmed since they parted is void.
    pub fn disown_lost_branch(&mut self, charter: &Charter) {
        let me_since = self.state.map_or(0, |state| state.tick);
        let partings = charter.members().filter_map(|member| self.dropped_at.get(&member.id).copied());
        let parted = partings.fold(me_since, u32::min).saturating_sub(CATCH_UP_TICKS);
        if !self.is_frozen() {
            self.report.checksums.retain(|&tick, _| tick < parted);
        }
    }

    pub fn note_desync(&mut self, first_bad_tick: u32, was_odd: bool) {
        self.report.desyncs += 1;
        self.report.checksums.retain(|&tick, _| tick < first_bad_tick || !was_odd);
    }

    pub fn note_ticks(&mut self, now: Duration, tally: &Tally) {
        self.meters.ticks += u64::from(tally.attempts - tally.stalls);
        self.meters.stalled_ticks += u64::from(tally.stalls);
        self.meters.rollbacks += u64::from(tally.rollbacks);
        self.meters.rolled_back_ticks += u64::from(tally.rolled_back_ticks);
        if tally.attempts > tally.stalls && !self.is_frozen() {
            let pause = now - self.last_tick_at.replace(now).unwrap_or(now);
            self.report.longest_pause_ms = self.report.longest_pause_ms.max(pause.as_millis() as u64);
        }
    }

    /// Time spent away or in the lobby is no pause.
    pub fn rest(&mut self) {
        self.last_tick_at = None;
    }

    pub fn confirm(&mut self, Frame { state, checksum, .. }: &Frame) {
        if self.is_frozen() {
            return;
        }
        if let Some(before) = self.state.replace(*state) {
            for (seat, travelled) in self.travelled_m.iter_mut().enumerate() {
                *travelled += (state.seats[seat].body.position - before.seats[seat].body.position)
                    .length()
                    .to_num::<f64>();
            }
        }
        if state.tick.is_multiple_of(REPORT_EVERY_TICKS) {
            self.report.checksums.insert(state.tick, hex(*checksum));
        }
    }

    pub fn freeze(&mut self) {
        self.frozen.get_or_insert(self.meters);
    }

    pub fn is_frozen(&self) -> bool {
        self.frozen.is_some()
    }
}

impl Client {
    pub fn meters(&self) -> Meters {
        self.ledger.meters
    }

    /// What to call each seat now.
    pub fn seat_names(&self) -> [String; SEATS] {
        self.room.charter().map(seat_names).unwrap_or_default()
    }

    pub fn report(&self) -> Report {
        let ledger = &self.ledger;
        let (meters, state) = (ledger.frozen.unwrap_or(ledger.meters), ledger.state.unwrap_or_default());
        let describe = |(index, seat): (usize, &antics_sim::Seat)| ReportedSeat {
            id: if seat.owner == 0 { format!("bot-{index}") } else { PlayerId(seat.owner).to_string() },
            name: ledger.names[index].clone(),
            bot: seat.occupant == Occupant::Bot,
            seat: index,
            points: seat.points(),
            form: seat.body.form.name().into(),
            position_mm: [seat.body.position.x, seat.body.y, seat.body.position.z]
                .map(|metres| (metres * 1000).to_num()),
            travelled_m: ledger.travelled_m[index] as u32,
        };
        Report {
            player_id: self.room.me().to_string(),
            ticks: state.tick,
            players: state.taken_seats().map(describe).collect(),
            rollbacks: meters.rollbacks,
            stalled_ticks: meters.stalled_ticks,
            game_messages_sent: meters.messages_sent,
            game_bytes_sent: meters.bytes_sent,
            relayed_peers: ledger.roster.iter().filter(|(_, id)| self.is_relayed(*id)).count(),
            winner: state.winner.map(|seat| ledger.names[usize::from(seat)].clone()),
            ..ledger.report.clone()
        }
    }
}
