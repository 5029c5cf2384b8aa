//! What must hold once the faults are over.

use std::time::Duration;

use antics_room::{Closed, Membership, Player, PlayerId};

use super::options::Options;
use super::strikes::Faults;
use crate::testing::Table;
use crate::{Game, Timeline};

/// After the last fault, everyone must be playing together within this.
const RECOVERY_SECONDS: f64 = 10.0;
/// A newcomer gives up after 20 s. That is its right only if the way was blocked for most of them.
const EXCUSE: Duration = Duration::from_secs(15);
/// How far behind the players a spectator may be.
const WATCHING_TICKS: u32 = 90;
/// Long enough for the room to miss a peer that has crashed.
const MISSED_SECONDS: f64 = 3.0;

/// Nobody is restarted or helped here: whoever is stuck fails the run. Returns the players' state.
pub(super) fn judge<G: Game>(
    table: &mut Table<G>,
    faults: &Faults,
    founders: &[(usize, PlayerId)],
    options: Options,
) -> G::State {
    let stayers = (0..table.machines.len()).filter(|&index| means_to_stay(table, faults, index));
    let (spectators, players): (Vec<usize>, Vec<usize>) =
        stayers.partition(|index| faults.spectators.contains(index));
    if let (true, &[last]) = (options.starts_early, &players[..]) {
        bring_company(table, faults, last);
    }
    table.expect_play(RECOVERY_SECONDS);

    for &index in &players {
        assert!(table.peer(index).is_playing(), "P{index} was left out\n{}", table.describe());
        let (room, seated) = (table.peer(index).room(), table.room(index).player(table.id(index)));
        let seated: Vec<_> =
            seated.into_iter().flat_map(Player::seated).map(|(_, local)| local.clone()).collect();
        assert_eq!(seated, room.local_players(), "the people at P{index} are not seated as they asked");
        let desyncs = table.peer(index).stats().desyncs;
        assert!(options.injects_desync || desyncs == 0, "P{index} saw a desync that nobody injected");
    }
    for &(seat, id) in founders {
        assert_eq!(
            table.room(players[0]).holder_of(seat).map(|holder| holder.id),
            Some(id),
            "seat {seat} was lost"
        );
    }
    let state = table.peer(players[0]).timeline().expect("it is playing").confirmed().clone();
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
    state
}

/// One who is left alone in the lobby cannot start a match.
fn bring_company<G: Game>(table: &mut Table<G>, faults: &Faults, last: usize) {
    let is_in_match = |table: &Table<G>| table.peer(last).timeline().is_some();
    if faults.has_a_free_seat(table) || !table.run_until(MISSED_SECONDS, is_in_match) {
        table.join();
    }
}

fn means_to_stay<G: Game>(table: &Table<G>, faults: &Faults, index: usize) -> bool {
    if table.machines[index].peer.is_none() {
        return false;
    }
    match table.membership(index) {
        Membership::Leaving | Membership::Closed(Closed::Left) => false,
        Membership::Closed(Closed::Unreachable { .. }) => faults.obstructed.get(&index) < Some(&EXCUSE),
        _ => true,
    }
}

fn assert_same_state<G: Game>(table: &Table<G>, machines: &[usize]) {
    let tick = machines.iter().map(|&index| table.tick(index)).min().unwrap_or(0);
    let at_tick = |index| table.peer(index).timeline().and_then(|timeline| timeline.state(tick));
    let is_same = machines.iter().all(|&index| at_tick(index) == at_tick(machines[0]));
    assert!(is_same, "the states differ at tick {tick}\n{}", table.describe());
}

fn assert_same_replay<G: Game>(table: &mut Table<G>, machines: &[usize]) {
    let replays: Vec<_> = machines.iter().map(|&index| (index, table.replay(index))).collect();
    let (longest, reference) =
        replays.iter().min_by_key(|(_, replay)| replay.span().0).expect("someone stayed");
    for (index, replay) in replays.iter().filter(|(index, _)| index != longest) {
        if let Some(divergence) = replay.first_difference(reference) {
            panic!("the replays of P{index} and P{longest} differ at {divergence}");
        }
    }
}

fn assert_watching<G: Game>(table: &mut Table<G>, spectator: usize, players: &[usize]) {
    table.expect(RECOVERY_SECONDS, &format!("P{spectator} to watch"), |table| {
        let seed = |index| table.peer(index).timeline().map(Timeline::seed);
        matches!(table.membership(spectator), Membership::In { .. })
            && seed(spectator) == seed(players[0])
            && table.tick(spectator).abs_diff(table.tick(players[0])) < WATCHING_TICKS
    });
    // Past the start of the latest epoch, which changes who drives a tick that is already confirmed.
    table.run(1.0);
    assert_same_state(table, &[spectator, players[0]]);
    let watched = &table.peer(spectator).stats().checksums;
    for &player in players {
        for (tick, played) in table.peer(player).stats().checksums.iter() {
            let is_same = watched.get(tick).is_none_or(|watched| watched == played);
            assert!(is_same, "P{spectator} and P{player} report different checksums for tick {tick}");
        }
    }
}
