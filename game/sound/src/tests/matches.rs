//! Whole matches of bots, rendered.

use std::collections::BTreeSet;

use antics_sim::party::{Mode, Objective, Phase, PickupKind, Program, Signal, State};
use antics_sim::{Cue, Form, Fx, Occupant, Rules, SEATS};
use glam::Vec2;

use crate::direction::scene::{Scene, Setting};
use crate::effects::effect::Effect;
use crate::mixer::Volumes;
use crate::recording::Recording;
use crate::tests::measure::{frames, level, peak};
use crate::tests::stage::{Listener, MUSIC_ONLY, arena, count, played, scene, seated};

fn stereo(samples: &[i16]) -> impl Iterator<Item = Vec2> {
    samples.chunks(2).map(|pair| Vec2::new(pair[0].into(), pair[1].into()) / 32768.0)
}

/// The sound, and by tick the effects that began.
fn record(states: &[State], seat: usize, volumes: Volumes) -> (Vec<Vec2>, Vec<Vec<Effect>>) {
    let mut recording = Recording::new(seat, volumes);
    let (mut sound, mut effects) = (Vec::new(), Vec::new());
    for state in states {
        sound.extend(stereo(recording.tick(arena().world(), &state.base, Some((arena(), state)))));
        effects.push(recording.mixer.effects.started.drain(..).map(|request| request.effect).collect());
    }
    (sound, effects)
}

/// Nobody is shown, which saves rendering effects that the slider would silence.
fn music_of(states: &[State]) -> Vec<Vec2> {
    let mut recording = Recording::new(0, MUSIC_ONLY);
    let mut sound = Vec::new();
    for mut state in states.iter().copied() {
        state.base.seats.iter_mut().for_each(|seat| seat.occupant = Occupant::Empty);
        sound.extend(stereo(recording.tick(arena().world(), &state.base, Some((arena(), &state)))));
    }
    sound
}

/// What a seat's cues and signals on one tick should sound like to `listener`.
fn expected(before: &State, state: &State, seat: usize, listener: usize) -> Vec<Effect> {
    let body = state.base.seats[seat].body;
    let cues = body.cues.iter().map(|cue| match cue {
        Cue::Footstep => Effect::Footstep,
        Cue::Action => [Effect::Shove, Effect::Ram, Effect::Shot, Effect::Gust][body.form as usize],
        Cue::Shoved if seat == listener => Effect::HitTaken,
        Cue::Shoved => Effect::Hit,
        Cue::Blast => Effect::Blast,
        Cue::Change => Effect::Change,
        Cue::Landing => Effect::Landing,
    });
    let pickup = || {
        let spots = before.pickup_spots(arena());
        match spots.min_by_key(|(spot, _)| (*spot - body.position).length()).unwrap().1.kind {
            PickupKind::Sugar => Effect::Sugar,
            PickupKind::Acorn => Effect::Acorn,
            PickupKind::Peppercorn => Effect::Peppercorn,
            _ => Effect::Sap,
        }
    };
    let signals = state.players[seat].signals.iter().map(|signal| match signal {
        Signal::WindUp => Effect::WindUp,
        Signal::Jump => Effect::Jump,
        Signal::Boost => Effect::Boost,
        Signal::Launch => Effect::Launch,
        Signal::Blocked => Effect::Blocked,
        Signal::Pickup => pickup(),
        Signal::RingOut => Effect::RingOut,
        Signal::Gate => Effect::Gate,
        Signal::PutBack => Effect::PutBack,
        Signal::Kick => Effect::Kick,
        Signal::Goal if state.base.seats[listener].score > before.base.seats[listener].score => Effect::Goal,
        Signal::Goal => Effect::GoalAgainst,
        _ => panic!("{signal:?} has no sound"),
    });
    cues.chain(signals).collect()
}

/// Checks what every mode shares. Returns the states, the winner whom it followed, and every effect.
fn listen_to(mode: Mode, seed: u64, kinds: &[Effect]) -> (Vec<State>, usize, Vec<Effect>) {
    let states = played(seated(Program::Single(mode), seed, Occupant::Bot, SEATS));
    let listener = states.last().unwrap().winners().next().unwrap();
    let (sound, effects) = record(&states, listener, Volumes::default());
    assert!((0.4..0.9).contains(&peak(&sound)), "{}", peak(&sound));

    let mut happened = BTreeSet::new();
    for (pair, effects) in states.windows(2).zip(&effects[1..]) {
        let place = |seat: usize| pair[1].base.seats[seat].body.position;
        for seat in (0..SEATS).filter(|&seat| (place(seat) - place(listener)).length() < Fx::from_num(40)) {
            for effect in expected(&pair[0], &pair[1], seat, listener) {
                assert!(effects.contains(&effect), "no {effect:?} on tick {}", pair[1].base.tick);
                happened.insert(effect);
            }
        }
    }
    assert_eq!(kinds.iter().find(|kind| !happened.contains(kind)), None, "only {happened:?} happened");
    let effects = effects.concat();
    let once = [Effect::Pip, Effect::Go, Effect::RoundWon, Effect::RoundLost, Effect::Fanfare];
    assert_eq!(once.map(|effect| count(&effects, effect)), [3, 1, 1, 0, 1]);
    let clock =
        states.iter().filter(|state| state.round.is_live()).filter_map(|state| state.ticks_left(arena()));
    assert_eq!(count(&effects, Effect::Tick), clock.filter(|left| left % 60 == 0 && *left <= 600).count());

    let music = music_of(&states);
    assert!(music.chunks_exact(frames(0.5)).all(|stretch| level(stretch) > 0.01));
    assert!(peak(&music) < 0.5 * peak(&sound));
    let (nothing, _) = record(&states[..600], listener, Volumes { music: 0.0, ..MUSIC_ONLY });
    assert_eq!(peak(&nothing), 0.0);
    (states, listener, effects)
}

#[test]
fn hill_is_heard() {
    use Effect::*;
    let kinds = [Footstep, WindUp, Shove, Hit, HitTaken, Launch, Landing, Change, RingOut];
    let (states, listener, effects) = listen_to(Mode::Hill, 1, &kinds);
    let changes =
        |of: &dyn Fn(&State) -> u32| states.windows(2).filter(|pair| of(&pair[0]) != of(&pair[1])).count();
    assert_eq!(count(&effects, Point), changes(&|state| state.base.seats[listener].points()));
    assert_eq!(count(&effects, RingMoved), changes(&|state| state.base.zone.site.into()));
    assert!(count(&effects, Point) > 5 && count(&effects, RingMoved) > 0);
}

#[test]
fn race_is_heard() {
    use Effect::*;
    let (_, _, effects) = listen_to(Mode::Race, 1, &[Gate, Boost, Change]);
    assert_eq!([Lap, Finish, Point, RingMoved].map(|effect| count(&effects, effect)), [1, 1, 0, 0]);
}

#[test]
fn someone_who_is_put_back_hears_it_and_a_car_sounds_its_horn_before_a_ram() {
    let mut state = seated(Program::Single(Mode::Race), 1, Occupant::Human, 1);
    state.base.seats[0].body.form = Form::Car;
    let hear = |signal| {
        Listener::default().hear(&Scene { signals: &[(0, signal)], setting: Setting::Lobby, ..scene(&state) })
    };
    assert_eq!(hear(Signal::PutBack), [Effect::PutBack]);
    assert_eq!(hear(Signal::WindUp), [Effect::Horn, Effect::WindUp]);
}

#[test]
fn ball_is_heard() {
    use Effect::*;
    let (states, listener, effects) = listen_to(Mode::Ball, 1, &[Kick, Goal]);
    let last = states.iter().rfind(|state| state.round.phase == Phase::Over).unwrap();
    let (Objective::Ball(game), Some(team)) = (last.objective, last.players[listener].team) else { panic!() };
    let goals = [team, 1 - team].map(|team| usize::from(game.goals[usize::from(team)]));
    assert_eq!([count(&effects, Goal), count(&effects, GoalAgainst)], goals);
}

#[test]
fn a_match_under_rules_1_is_heard() {
    use Effect::*;
    let world = arena().world();
    let mut state = antics_sim::State::new(world, Rules::default(), 5);
    (0..SEATS).for_each(|seat| state.seat(world, seat, Occupant::Bot, 0));
    // The last half minute, by the clock.
    state.tick = state.ticks_left(world) - 2000;
    let mut recording = Recording::new(0, Volumes::default());
    let mut sound = Vec::new();
    for tick in 0..2100 {
        antics_sim::step(world, &mut state, &Default::default());
        let mut shown = state;
        if tick == 100 {
            // No bot sounds its horn.
            shown.seats[0].body.form = Form::Car;
            shown.seats[0].occupant = Occupant::Human;
            shown.seats[0].body.changing_ticks = 0;
            let horn = antics_sim::Command { action: true, ..Default::default() };
            antics_sim::step(world, &mut shown, &[horn.into(); SEATS]);
        }
        sound.extend(stereo(recording.tick(world, &shown, None)));
    }
    let effects: Vec<_> = recording.mixer.effects.started.iter().map(|request| request.effect).collect();
    let kinds = [Footstep, Shove, Horn, Hit, Landing, Change, Point, RingMoved];
    assert_eq!(kinds.iter().find(|kind| !effects.contains(kind)), None);
    let verdict = if state.winner == Some(0) { RoundWon } else { RoundLost };
    assert_eq!([Tick, verdict, Ram].map(|effect| count(&effects, effect)), [10, 1, 0]);
    assert!(sound.chunks_exact(frames(0.5)).all(|stretch| level(stretch) > 0.005) && peak(&sound) < 0.9);
}
