//! Each piece of news once, however the state goes back and forth.

use antics_feel::{CueTracker, History, SignalTracker};
use antics_sim::party::{self, Bot, BotLevel, Mode, Phase, Program, State};
use antics_sim::{Input, Occupant, SEATS, Seat};

use crate::direction::scene::Scene;
use crate::effects::effect::Effect;
use crate::tests::stage::{ARENAS, Listener, arena, count, has_ended, played, scene, seated};

const PLAYERS: usize = 4;
const PREDICTED_TICKS: usize = 6;
/// What the director reads from the state itself.
const NEWS: [Effect; 12] = {
    use Effect::*;
    [Pip, Go, Tick, SuddenDeath, RoundWon, RoundLost, Fanfare, RingMoved, Lap, Finish, Goal, GoalAgainst]
};

/// A cup that bots play through the inputs, as people do: each state, and the inputs that follow it.
fn cup() -> Vec<(State, [Input; SEATS])> {
    let mut state = seated(Program::Cup { rounds: 3 }, 2, Occupant::Human, PLAYERS);
    let mut pilots: [Bot; PLAYERS] = std::array::from_fn(|seat| Bot::new(BotLevel::Normal, seat as u64));
    let mut ticks = Vec::new();
    while !has_ended(&state) {
        let mut inputs = [Input::default(); SEATS];
        for (seat, pilot) in pilots.iter_mut().enumerate() {
            inputs[seat] = pilot.think(arena(), &state, seat);
        }
        ticks.push((state, inputs));
        party::step(&ARENAS, &mut state, &inputs);
    }
    ticks
}

/// The history that the first seat's machine shows: confirmed up to a tick, and then predicted.
fn believed(ticks: &[(State, [Input; SEATS])], confirmed: usize, predicted: usize) -> Vec<State> {
    let mut history: Vec<_> =
        ticks[confirmed.saturating_sub(2)..=confirmed].iter().map(|tick| tick.0).collect();
    let (mut state, mut guess) = (ticks[confirmed].0, ticks[confirmed.saturating_sub(1)].1);
    for (_, inputs) in ticks[confirmed..].iter().take(predicted) {
        guess[0] = inputs[0];
        party::step(&ARENAS, &mut state, &guess);
        history.push(state);
    }
    history.retain(|earlier| earlier.base.seed == state.base.seed);
    history
}

fn hear(histories: impl Iterator<Item = Vec<State>>) -> Vec<Effect> {
    let (mut listener, mut cues, mut signals) =
        (Listener::default(), CueTracker::default(), SignalTracker::default());
    let hear_one = |history: Vec<State>| {
        let bases: Vec<_> = history.iter().map(|state| state.base).collect();
        let (heard, signals) = (cues.collect(History(&bases)), signals.collect(&history));
        listener.hear(&Scene { heard: &heard, signals: &signals, ..scene(history.last().unwrap()) })
    };
    histories.flat_map(hear_one).collect()
}

#[test]
fn rollbacks_and_new_epochs_play_nothing_twice() {
    let ticks = cup();
    let truth = hear((0..ticks.len()).map(|tick| believed(&ticks, tick, 0)));
    let mut wrong_guesses = 0;
    // A new epoch turns it back by 20 ticks in every 40, so every moment of the cup is gone through twice.
    let confirmed = (0..ticks.len() - 60).step_by(20).flat_map(|from| from..from + 40);
    let heard = hear(confirmed.enumerate().map(|(frame, tick)| {
        // The prediction reaches further when a packet is late.
        let history = believed(&ticks, tick, PREDICTED_TICKS - frame % 3);
        let newest = history.last().unwrap();
        wrong_guesses += usize::from(*newest != ticks[newest.base.tick as usize].0);
        history
    }));
    assert!(wrong_guesses > 1000);

    let counts = |effects: &[Effect]| NEWS.map(|effect| (effect, count(effects, effect)));
    assert_eq!(counts(&heard), counts(&truth));
    assert!(counts(&truth).iter().filter(|(_, count)| *count > 0).count() >= 10, "{:?}", counts(&truth));
    // A rollback can reveal two points at once, and those ring together.
    let points = count(&truth, Effect::Point);
    assert!((points * 9 / 10..=points).contains(&count(&heard, Effect::Point)));
    // A guess can cue what never happens, so these may be a few more. Repeats would double them.
    for &effect in Effect::ALL {
        let (heard, truth) = (count(&heard, effect), count(&truth, effect));
        assert!(heard <= truth + truth / 4 + 3, "{effect:?} sounds {heard} times for {truth}");
    }
}

/// Two people who do nothing, so it ends in a tie and the lot decides.
fn idle(seed: u64) -> Vec<State> {
    played(seated(Program::Single(Mode::Hill), seed, Occupant::Human, 2))
}

#[test]
fn a_point_that_is_taken_back_and_given_again_sounds_once() {
    let mut states = idle(1)[300..320].to_vec();
    for tick in [5, 6, 12, 13, 14, 15, 16, 17, 18, 19] {
        states[tick].base.seats[0].score = Seat::SCORE_PER_POINT;
    }
    assert_eq!(Listener::default().hear_all(&states), [Effect::Point]);
}

#[test]
fn a_verdict_that_was_only_predicted_is_not_announced() {
    let states = idle(1);
    let end = states.iter().position(|state| state.round.phase == Phase::Over).unwrap();
    let mut shown = states[end - 30..end + 30].to_vec();
    let (has_won, guessed) = (states[end].round.places[0] == Some(0), 10..18);
    for state in &mut shown[guessed] {
        state.round.phase = Phase::Over;
        state.round.places[0] = Some(has_won.into());
    }
    let verdict = if has_won { Effect::RoundWon } else { Effect::RoundLost };
    assert_eq!(Listener::default().hear_all(&shown), [verdict]);
}

#[test]
fn a_seek_or_a_new_seed_starts_afresh() {
    let (states, start) = (idle(1), [Effect::Pip, Effect::Pip, Effect::Pip, Effect::Go]);
    let mut listener = Listener::default();
    assert_eq!(listener.hear_all(&states[..400]), start);
    assert_eq!(listener.hear_all(&states[..200]), start, "after a seek back");
    assert_eq!(listener.hear_all(&states[states.len() - 5..]), [], "what a seek skips is not news");
    assert_eq!(listener.hear_all(&states[..100]), start[..2]);
    assert_eq!(listener.hear_all(&idle(2)[..200]), start, "in another match");
}
