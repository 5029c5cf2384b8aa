//! What must hold once the faults are over.

use std::time::Duration;

use antics_room::{Closed, PlayerId, SEATS, Standing};

use super::{Options, Run};
use crate::table::Table;

/// After the last fault, everyone must be playing together within this.
const RECOVERY_SECONDS: f64 = 10.0;
/// A newcomer gives up after 20 s. That is its right only if the way was blocked for most of them.
const EXCUSE: Duration = Duration::from_secs(15);
/// How far behind the players a spectator may be.
const WATCHING_TICKS: u32 = 90;

impl Run {
    /// Nobody is restarted or helped here: whoever is stuck fails the run.
    pub(super) fn judge(mut self, founders: &[(usize, PlayerId)], options: Options) -> u64 {
        let stayers: Vec<_> =
            (0..self.table.machines.len()).filter(|&index| self.means_to_stay(index)).collect();
        let (spectators, players): (Vec<usize>, Vec<usize>) =
            stayers.into_iter().partition(|index| self.spectators.contains(index));
        let table = &mut self.table;
        let has_a_free_seat = table.machines.len() - self.spectators.len() < SEATS;
        if players.len() < 2 && options.starts_early && has_a_free_seat {
            table.join();
        }
        table.expect_play(RECOVERY_SECONDS);

        let state = table.state(players[0]);
        for &index in &players {
            assert!(table.peek(index).is_playing(), "P{index} was left out\n{}", table.describe());
            let desyncs = table.peek(index).report().desyncs;
            assert!(options.injects_desync || desyncs == 0, "P{index} saw a desync that nobody injected");
        }
        for &(seat, id) in founders {
            assert_eq!(state.seats[seat].owner, id.0, "seat {seat} was lost");
        }
        // An injected desync that is still open gets time to be found, and then all must agree.
        table.run(if options.injects_desync { 4.0 } else { 0.0 });
        assert_same_state(table, &players);
        for &spectator in &spectators {
            assert_watching(table, spectator, &players);
        }
        // Whoever desynced keeps the wrong state on record.
        if !options.injects_desync {
            assert_same_replay(table, &[players, spectators].concat());
        }
        table.witness.as_ref().map_or(0, |witness| witness.trace)
    }

    fn means_to_stay(&self, index: usize) -> bool {
        if self.table.machines[index].client.is_none() {
            return false;
        }
        match self.table.standing(index) {
            Standing::Leaving | Standing::Closed(Closed::Left) => false,
            Standing::Closed(Closed::Unreachable { .. }) => self.obstructed.get(&index) < Some(&EXCUSE),
            _ => true,
        }
    }
}

fn assert_same_state(table: &Table, machines: &[usize]) {
    let tick = machines.iter().map(|&index| table.state(index).tick).min().unwrap();
    let at_tick = |index| table.peek(index).timeline().and_then(|timeline| timeline.state(tick)).copied();
    let is_same = machines.iter().all(|&index| at_tick(index) == at_tick(machines[0]));
    assert!(is_same, "the states differ at tick {tick}\n{}", table.describe());
}

fn assert_same_replay(table: &mut Table, machines: &[usize]) {
    let replays: Vec<_> = machines.iter().map(|&index| (index, table.replay(index))).collect();
    let (longest, reference) = replays.iter().min_by_key(|(_, replay)| replay.span().0).unwrap();
    for (index, replay) in replays.iter().filter(|(index, _)| index != longest) {
        if let Some(divergence) = replay.first_difference(reference) {
            panic!("the replays of P{index} and P{longest} differ at {divergence}");
        }
    }
}

fn assert_watching(table: &mut Table, spectator: usize, players: &[usize]) {
    table.expect(RECOVERY_SECONDS, &format!("P{spectator} to watch"), |table| {
        let (watched, played) = (table.state(spectator), table.state(players[0]));
        matches!(table.standing(spectator), Standing::In { .. })
            && watched.seed == played.seed
            && watched.tick.abs_diff(played.tick) < WATCHING_TICKS
    });
    // Past the start of the latest epoch, which changes who drives a tick that is already confirmed.
    table.run(1.0);
    assert_same_state(table, &[spectator, players[0]]);
    let watched = table.peek(spectator).report().checksums;
    for &player in players {
        for (tick, played) in table.peek(player).report().checksums {
            let is_same = watched.get(&tick).is_none_or(|watched| *watched == played);
            assert!(is_same, "P{spectator} and P{player} report different checksums for tick {tick}");
        }
    }
}
