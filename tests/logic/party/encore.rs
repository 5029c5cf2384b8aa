//! The winning moment, shown again.

use antics_content::FullTuning;
use antics_feel::Highlights;
use antics_sim::party::{self, Arenas, Length, Mode, Objective, Options, Phase, Program, Signal, State};
use antics_sim::{Occupant, Vec2};
use antics_tests::party::{arenas, seated, tuned};
use antics_tests::worlds::level;

/// From tick 0 to the podium.
fn played(arenas: &Arenas, mode: Mode) -> Vec<State> {
    let mut options = Options::new(Program::Single(mode));
    options.length = Length::Short;
    let next = |state: &State| {
        let mut state = (state.round.phase != Phase::Podium).then_some(*state)?;
        party::step(arenas, &mut state, &Default::default());
        Some(state)
    };
    std::iter::successors(Some(seated(arenas, options, 3, Occupant::Bot, 4)), next).collect()
}

/// Watches at one frame in `every` ticks, with the newest ticks always wrongly predicted.
/// Returns each frame of the encore: the live tick, the state that is shown, and the highlight's tick and hero.
fn watched(arenas: &Arenas, states: &[State], every: usize) -> Vec<(usize, State, u32, usize)> {
    let (mut highlights, mut shown) = (Highlights::default(), Vec::new());
    for tick in (0..states.len()).step_by(every) {
        let mut history = states[tick.saturating_sub(64)..=tick].to_vec();
        history.iter_mut().rev().take(12).for_each(|guess| guess.base.seats[0].body.position = Vec2::ZERO);
        highlights.record(&history);
        if let Some(encore) = highlights.encore(arenas.get(0), &states[tick]) {
            shown.push((tick, *encore.history.last().unwrap(), encore.highlight.tick, encore.highlight.hero));
        }
    }
    shown
}

#[test]
fn each_mode_shows_what_won_it_as_it_really_happened_before_the_podium() {
    let arenas = arenas(level("picnic"), &FullTuning::shipped());
    for mode in [Mode::Hill, Mode::Race, Mode::Ball] {
        let states = played(&arenas, mode);
        let (shown, end) = (watched(&arenas, &states, 7), states[states.len() - 1]);
        assert!(shown.len() > 35, "{mode:?}: {} frames", shown.len());
        for (live, state, ..) in &shown {
            assert_eq!(states[*live].round.phase, Phase::Over);
            assert_eq!(*state, states[state.base.tick as usize], "a prediction was kept");
        }
        let (_, first, tick, hero) = shown[0];
        assert!(first.base.tick + 120 < tick && shown[shown.len() - 1].1.base.tick > tick + 30);
        let (moment, winner) = (states[tick as usize], end.winners().next().unwrap());
        match (moment.objective, end.objective) {
            (Objective::Ball(then), Objective::Ball(at_the_end)) => {
                let team = usize::from(end.players[winner].team.unwrap());
                assert!(
                    moment.players[hero].signals.has(Signal::Goal)
                        && then.goals[team] == at_the_end.goals[team]
                );
            }
            (Objective::Race(race), _) => {
                assert!(hero == winner && race.racers[hero].finished_at == Some(race.ticks))
            }
            _ => {
                let is_the_decision = moment.round.phase == Phase::Over;
                assert!(
                    hero == winner && (is_the_decision || moment.players[hero].signals.has(Signal::RingOut))
                );
            }
        }
    }
}

#[test]
fn nothing_is_shown_that_was_not_seen_whole_or_that_there_is_no_time_for() {
    let shipped = arenas(level("picnic"), &FullTuning::shipped());
    assert!(watched(&shipped, &played(&shipped, Mode::Hill), 90).is_empty());
    let hurried = arenas(level("picnic"), &tuned("format = 2\n[round]\nover_s = 3"));
    assert!(watched(&hurried, &played(&hurried, Mode::Hill), 7).is_empty());
}
