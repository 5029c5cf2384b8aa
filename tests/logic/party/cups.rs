//! The cup, alone and among real peers.

use antics_content::FullTuning;
use antics_rollback::replay::Verdict;
use antics_session::Venue;
use antics_sim::Occupant;
use antics_sim::party::{Mode, Options, Phase, Program, State};
use antics_tests::faults::simulate_a_cup;
use antics_tests::party::{BRISK, Stage, Table, arenas, confirmed, lawn, playing_a_cup, seated, tuned};
use antics_tests::worlds::{arena, level};

use crate::LOSSY;

/// Plays on to the podium. Returns each round's mode and map.
fn play_out(stage: &mut Stage) -> Vec<(Mode, u8)> {
    let mut rounds = Vec::new();
    while stage.state.round.phase != Phase::Podium {
        rounds.push((stage.state.mode(), stage.state.round.arena));
        let number = stage.state.round.number;
        stage.until(|state| state.round.number != number || state.round.phase == Phase::Podium);
    }
    rounds
}

fn standings(state: &State) -> Vec<(usize, u16)> {
    state.standings().map(|seat| (seat, state.players[seat].cup_points)).collect()
}

#[test]
fn a_cup_changes_mode_and_map_by_itself_and_the_most_points_win() {
    let venue = Venue::new(level("sandpit"), &tuned(BRISK));
    for (seed, rounds) in (0..8).zip(Program::CUP_ROUNDS.into_iter().cycle()) {
        let state = seated(venue.arenas(), Options::new(Program::Cup { rounds }), seed, Occupant::Bot, 5);
        let mut stage = Stage { arenas: venue.arenas(), state, inputs: Default::default() };
        let played = play_out(&mut stage);
        assert!([0, 1].contains(&(played.len() - usize::from(rounds))), "there may be a decider");
        assert_eq!(played[0].1, 0, "it begins on the host's map");
        let planned = &played[..rounds.into()];
        assert!(
            planned.windows(2).all(|pair| pair[0].0 != pair[1].0 && pair[0].1 != pair[1].1),
            "{played:?}"
        );
        let table = standings(&stage.state);
        assert!(table.len() == 5 && table[0].1 > table[1].1 && stage.state.winners().eq([table[0].0]));
    }
}

#[test]
fn a_cup_on_a_map_too_small_for_some_modes_plays_them_elsewhere() {
    let venue = Venue::new(arena(), &tuned(BRISK));
    for seed in 0..4 {
        let played = play_out(&mut Stage::new(venue.arenas(), Program::Cup { rounds: 3 }, seed, 2));
        assert!(
            [Mode::Hill, Mode::Race, Mode::Ball]
                .iter()
                .all(|mode| played.iter().any(|round| round.0 == *mode))
        );
    }
}

#[test]
fn leaders_who_are_level_after_the_last_round_play_a_decider() {
    let arenas = arenas(lawn(), &tuned(BRISK));
    let mut stage = Stage::new(&arenas, Program::Cup { rounds: 3 }, 1, 3);
    stage.until(|state| state.round.number == 2 && state.round.phase == Phase::Over);
    for (player, points) in stage.state.players.iter_mut().zip([5, 20, 20]) {
        player.cup_points = points;
    }
    assert_eq!(play_out(&mut stage).len(), 2);
    let points: Vec<_> = standings(&stage.state).into_iter().map(|(_, points)| points).collect();
    assert_eq!(points, [21, 20, 5]);
}

#[test]
fn a_latecomer_starts_level_with_the_last() {
    let arenas = arenas(lawn(), &FullTuning::shipped());
    let mut state = Stage::new(&arenas, Program::Cup { rounds: 3 }, 1, 2).state;
    (state.players[0].cup_points, state.players[1].cup_points) = (10, 7);
    let holder = |seat| if seat < 3 { (Occupant::Human, seat as u64 + 1) } else { (Occupant::Empty, 0) };
    state.reseat(&arenas, std::array::from_fn(holder));
    assert_eq!([0, 1, 2].map(|seat| state.players[seat].cup_points), [10, 7, 7]);
}

#[test]
fn peers_agree_on_the_standings_through_a_late_join_a_spectator_and_the_hosts_crash() {
    let has_reached = |holds: fn(&State) -> bool| {
        move |table: &Table| table.live().all(|(machine, _)| confirmed(table, machine).is_some_and(holds))
    };
    let mut table = playing_a_cup(1, LOSSY, 3);
    table.expect(30.0, "the first standings", has_reached(|state| state.round.phase == Phase::Standings));
    let (late, spectator) = (table.join(), table.watch());
    table.expect(30.0, "the second round", has_reached(|state| state.round.number == 1));
    table.crash(0);
    table.expect(90.0, "the podium", has_reached(|state| state.round.phase == Phase::Podium));
    table.assert_in_sync();

    let agreed = standings(confirmed(&table, 1).unwrap());
    assert!(agreed.len() == 4 && agreed.iter().all(|&(_, points)| points > 0), "{agreed:?}");
    for machine in [2, late, spectator] {
        assert_eq!(standings(confirmed(&table, machine).unwrap()), agreed);
    }
    let [stayer, latecomer] = [1, late].map(|machine| table.replay(machine));
    assert!(
        matches!(stayer.verify(), Verdict::Exact { .. }) && stayer.first_difference(&latecomer).is_none()
    );
}

#[test]
fn the_fault_simulator_plays_cups() {
    // The last of these has a desync injected in a race.
    let rounds_reached = [1, 2, 3, 17].map(|seed| simulate_a_cup(seed, false));
    assert!(rounds_reached.iter().any(|&number| number > 0), "{rounds_reached:?}");
}
