//! The prompts of the first minute.

use antics_content::FullTuning;
use antics_feel::{Button, Coach, Controls, Lesson, Press};
use antics_sim::party::{self, Arenas, BotLevel, Hill, Mode, Options, Program};
use antics_sim::{Aim, Form, Occupant, Scheme, TICKS_PER_SECOND};
use antics_tests::party::{arenas, seated};
use antics_tests::worlds::{level, point};

/// A newcomer reads the prompt this seldom.
const REACTION_TICKS: u32 = TICKS_PER_SECOND / 3;
const MOVES: [Button; 5] = [Button::Up, Button::Down, Button::Left, Button::Right, Button::Fast];

/// A minute against three easy bots. Returns each lesson with the tick at which it was learned.
fn first_minute(arenas: &Arenas, scheme: Scheme, seed: u64, obeys: bool) -> Vec<(Lesson, u32)> {
    let mut options = Options::new(Program::Single(Mode::Hill));
    options.bot_level = BotLevel::Easy;
    let mut state = seated(arenas, options, seed, Occupant::Bot, 4);
    state.base.seats[0].occupant = Occupant::Human;
    let (arena, mut coach, mut controls) = (arenas.get(0), Coach::default(), Controls::default());
    controls.scheme = scheme;
    let mut learned: Vec<(Lesson, u32)> = Vec::new();
    for tick in 0..60 * TICKS_PER_SECOND {
        let known: Vec<_> = learned.iter().map(|&(lesson, _)| lesson).collect();
        if obeys && tick % REACTION_TICKS == 0 {
            let presses =
                Coach::prompt(arena, &state, 0, &known).map(|prompt| prompt.presses).unwrap_or_default();
            MOVES.into_iter().for_each(|button| controls.set(button, presses.contains(&Press::Hold(button))));
            for press in presses {
                match press {
                    Press::Action => {
                        [true, false].into_iter().for_each(|is_down| controls.set(Button::Action, is_down))
                    }
                    Press::Special => {
                        [true, false].into_iter().for_each(|is_down| controls.set_special(is_down))
                    }
                    Press::Become(form) => controls.want_form(form),
                    Press::Click => controls.click(Aim::Point(Hill::ring(arena, &state).0)),
                    Press::Hold(_) => {}
                }
            }
        }
        let mut inputs = [Default::default(); antics_sim::SEATS];
        inputs[0] = controls.next_input_in(arena.world(), &state.base, 0);
        party::step(arenas, &mut state, &inputs);
        learned.extend(coach.watch(&[state], 0, &known).into_iter().map(|lesson| (lesson, tick)));
    }
    learned
}

#[test]
fn doing_only_what_the_prompts_say_scores_within_a_minute_in_every_scheme() {
    use Lesson::*;
    let arenas = arenas(level("picnic"), &FullTuning::shipped());
    let mut slowest = 0;
    for scheme in [Scheme::Combined, Scheme::Basic, Scheme::Extended, Scheme::Click] {
        for seed in 0..25 {
            let learned = first_minute(&arenas, scheme, seed, true);
            let when = |wanted| learned.iter().find(|&&(lesson, _)| lesson == wanted).map(|&(_, tick)| tick);
            slowest =
                slowest.max(when(Score).unwrap_or_else(|| panic!("{scheme:?}, seed {seed}: {learned:?}")));
            for lesson in [Move, Shove, Jump, ChangeForm, Boost, Ram, ChangeBack] {
                assert!(when(lesson).is_some(), "{scheme:?}, seed {seed}: no {lesson:?} in {learned:?}");
            }
        }
    }
    println!("the slowest scored after {} s", slowest / TICKS_PER_SECOND);
    assert_eq!(first_minute(&arenas, Scheme::Combined, 0, false), [], "nothing is learned by waiting");
}

#[test]
fn a_prompt_fits_the_form_and_the_mode_and_none_is_left_once_all_are_learned() {
    use Lesson::*;
    let arenas = arenas(level("picnic"), &FullTuning::shipped());
    let prompted = |mode, form, learned: &[Lesson]| {
        let mut stage = antics_tests::party::Stage::new(&arenas, Program::Single(mode), 1, 2);
        stage.place(0, form, point(0.0, 0.0));
        stage.place(1, Form::Ant, point(0.0, if mode == Mode::Roam { 40.0 } else { 9.0 }));
        Coach::prompt(stage.arena(), &stage.state, 0, learned).map(|prompt| prompt.lesson)
    };
    assert_eq!(prompted(Mode::Hill, Form::Ant, &[Move]), Some(Score));
    assert_eq!(prompted(Mode::Ball, Form::Ant, &[Move]), Some(Shove));
    assert_eq!(prompted(Mode::Roam, Form::Ant, &[Move]), Some(Jump), "nobody is near");
    assert_eq!(prompted(Mode::Hill, Form::Tank, &[Move]), Some(Fire));
    assert_eq!(prompted(Mode::Race, Form::Plane, &[Boost, Gust]), None);
    assert_eq!(prompted(Mode::Hill, Form::Ant, &[Move, Score, Shove, Jump, ChangeForm]), None);
}

#[test]
fn what_a_stand_in_has_done_is_not_learned() {
    let arenas = arenas(level("picnic"), &FullTuning::shipped());
    let mut state = seated(&arenas, Options::new(Program::Single(Mode::Hill)), 1, Occupant::Bot, 1);
    let mut coach = Coach::default();
    while state.base.seats[0].points() < 3 {
        party::step(&arenas, &mut state, &Default::default());
        assert_eq!(coach.watch(&[state], 0, &[]), []);
    }
    state.base.seats[0].occupant = Occupant::Human;
    assert_eq!(coach.watch(&[state], 0, &[]), []);
}
