//! Keeps the figures that a [`Report`] is made of.

use std::time::Duration;

use antics_link::Traffic;
use antics_room::PlayerId;
use antics_sim::{Occupant, SEATS, Seat, State};

use super::lineup::Lineup;
use super::report::{FullReport, Meters, Report, ReportedSeat};
use crate::engine::Tally;
use crate::hex;
use crate::timeline::Frame;

const REPORT_EVERY_TICKS: u32 = 60;

#[derive(Default)]
pub(super) struct MatchStats {
    pub meters: Meters,
    pub traffic: Traffic,
    report: Report,
    state: Option<State>,
    names: [String; SEATS],
    travelled_m: [f64; SEATS],
    last_tick_at: Option<Duration>,
    /// The report stays as it was at the tick that the user asked to leave on.
    frozen: Option<(Meters, Traffic)>,
}

/// By seat, who drives it with their own input.
fn players(state: &State) -> [Option<PlayerId>; SEATS] {
    state.seats.each_ref().map(|seat| (seat.occupant == Occupant::Human).then_some(PlayerId(seat.owner)))
}

impl MatchStats {
    pub fn begin_epoch(&mut self, state: &State, lineup: &Lineup) {
        if self.is_frozen() {
            return;
        }
        match self.state.filter(|old| old.seed == state.seed) {
            Some(old) => self.report.roster_changes += u32::from(players(&old) != players(state)),
            None => {
                self.report.checksums.clear();
                self.report.matches += 1;
                self.report.roster_changes = 0;
                self.travelled_m = Default::default();
                self.rest();
            }
        }
        self.report.checksums.retain(|&tick, _| tick <= state.tick);
        self.report.input_delay = lineup.input_delay;
        self.state = Some(*state);
        self.names = lineup.names.clone();
    }

    /// Leaves out the checksums from `tick` on, which the others may not share.
    pub fn void_from(&mut self, tick: u32) {
        if !self.is_frozen() {
            self.report.checksums.split_off(&tick);
        }
    }

    pub fn note_desync(&mut self) {
        self.report.desyncs += 1;
    }

    pub fn note_datagram(&mut self, bytes: usize) {
        self.meters.messages_sent += 1;
        self.meters.bytes_sent += bytes as u64;
    }

    pub fn note_paths(&mut self, is_relayed: impl Fn(PlayerId) -> bool) {
        let seated = self.state.iter().flat_map(players).flatten();
        self.report.relayed_peers = seated.filter(|&id| is_relayed(id)).count();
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
                let moved = state.seats[seat].body.position - before.seats[seat].body.position;
                *travelled += moved.length().to_num::<f64>();
            }
        }
        if state.tick.is_multiple_of(REPORT_EVERY_TICKS) {
            self.report.checksums.insert(state.tick, hex(*checksum));
        }
    }

    pub fn freeze(&mut self) {
        self.frozen.get_or_insert((self.meters, self.traffic));
    }

    pub fn is_frozen(&self) -> bool {
        self.frozen.is_some()
    }

    pub fn report(&self, me: PlayerId) -> FullReport {
        let (meters, traffic) = self.frozen.unwrap_or((self.meters, self.traffic));
        let state = self.state.unwrap_or_default();
        let report = Report {
            player_id: me.to_string(),
            ticks: state.tick,
            players: state.taken_seats().map(|(index, seat)| self.describe(index, seat)).collect(),
            rollbacks: meters.rollbacks,
            stalled_ticks: meters.stalled_ticks,
            game_messages_sent: meters.messages_sent,
            game_bytes_sent: meters.bytes_sent,
            winner: state.winner.map(|seat| self.names[usize::from(seat)].clone()),
            ..self.report.clone()
        };
        FullReport { report, all_messages_sent: traffic.messages, all_bytes_sent: traffic.bytes }
    }

    fn describe(&self, index: usize, seat: &Seat) -> ReportedSeat {
        ReportedSeat {
            id: if seat.owner == 0 { format!("bot-{index}") } else { PlayerId(seat.owner).to_string() },
            name: self.names[index].clone(),
            bot: seat.occupant == Occupant::Bot,
            seat: index,
            points: seat.points(),
            form: seat.body.form.name().into(),
            position_mm: [seat.body.position.x, seat.body.y, seat.body.position.z]
                .map(|metres| (metres * 1000).to_num()),
            travelled_m: self.travelled_m[index] as u32,
        }
    }
}
