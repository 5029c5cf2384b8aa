//! The menu, the lobby, the encore and a pause.

use antics_feel::{Heard, to_view};
use antics_sim::party::{Mode, Phase, Program, Signal};
use antics_sim::{Cue, Form, Fx, Occupant};

use crate::direction::scene::{Scene, Setting};
use crate::effects::effect::Effect;
use crate::music::band::Music;
use crate::music::tunes::list::Title;
use crate::tests::measure::{frames, level, peak, pull, slopes};
use crate::tests::stage::{EFFECTS_ONLY, Listener, MUSIC_ONLY, arena, played, scene, seated, sound_of};

#[test]
fn the_menu_and_the_lobby_have_their_tune_and_no_clock_or_score() {
    let states = played(seated(Program::Single(Mode::Hill), 1, Occupant::Human, 2));
    let signals = [(0, Signal::RingOut), (0, Signal::Gate), (0, Signal::Goal)];
    let [menu, lobby] = [Setting::Menu, Setting::Lobby].map(|setting| {
        let mut listener = Listener::default();
        for state in &states {
            assert_eq!(listener.hear(&Scene { setting, signals: &signals, ..scene(state) }), []);
        }
        assert_eq!(listener.mixer.band.wanted, Some(Music::plain(Title::Menu)));
        let jump = [(0, Signal::Jump)];
        level(&sound_of(&Scene { setting, signals: &jump, volumes: EFFECTS_ONLY, ..scene(&states[0]) }, 0.3))
    });
    assert!((0.1..0.3).contains(&(menu / lobby)));
}

#[test]
fn an_encore_sounds_its_effects_and_nothing_repeats_after_it() {
    let states = played(seated(Program::Single(Mode::Hill), 1, Occupant::Human, 2));
    let end = states.iter().position(|state| state.round.phase == Phase::Over).unwrap();
    let mut listener = Listener::default();
    let before = listener.hear_all(&states[end - 10..end + 30]);
    assert!(before == [Effect::RoundWon] || before == [Effect::RoundLost]);

    for state in &states[end - 240..end + 20] {
        let scene = Scene { setting: Setting::Encore, ..scene(state) };
        let heard = [Heard { tick: 0, seat: 1, cue: Cue::Shoved, position: scene.view.pose.position }];
        assert_eq!(listener.hear(&Scene { heard: &heard, ..scene }), [Effect::Hit]);
        assert_eq!(listener.mixer.band.wanted, Some(Music::plain(Title::Standings)));
    }
    // The match has gone on meanwhile, and reached the podium.
    assert_eq!(listener.hear_all(&states[end + 290..]), [Effect::Fanfare]);
}

#[test]
fn an_engine_rises_with_speed_and_a_pause_stops_it_and_quietens_the_music() {
    for form in [Form::Car, Form::Tank, Form::Plane] {
        let mut state = seated(Program::Single(Mode::Roam), 1, Occupant::Human, 1);
        state.base.seats[0].body.form = form;
        let [idle, fast] = [Fx::ZERO, form.top_speed(arena().world().tuning())].map(|speed| {
            state.base.seats[0].body.speed = speed;
            sound_of(&Scene { volumes: EFFECTS_ONLY, ..scene(&state) }, 1.0)
        });
        assert!(level(&idle) > 0.005 && level(&slopes(&fast)) > 2.0 * level(&slopes(&idle)), "{form:?}");

        let mut listener = Listener::default();
        for seconds in [0.016, 0.0] {
            listener.hear(&Scene { seconds, volumes: EFFECTS_ONLY, ..scene(&state) });
            let sound = pull(&mut listener.mixer, 1.5);
            assert_eq!(peak(&sound[frames(1.0)..]) < 1e-4, seconds == 0.0, "{form:?}");
        }
        let [playing, paused] = [0.016, 0.0]
            .map(|seconds| level(&sound_of(&Scene { seconds, volumes: MUSIC_ONLY, ..scene(&state) }, 2.0)));
        assert!((0.15..0.4).contains(&(paused / playing)));
    }
}

#[test]
fn the_ring_hums_only_in_a_match_of_hill() {
    let hum = |mode, setting| {
        let mut state = seated(Program::Single(mode), 1, Occupant::Human, 1);
        state.round.phase = Phase::Playing;
        let (world, mut scene) = (arena().world(), scene(&state));
        let site = world.map().site(state.base.zone.site).position;
        scene.view.pose.position = to_view(site, world.terrain().height(site));
        level(&sound_of(&Scene { setting, followed: None, volumes: EFFECTS_ONLY, ..scene }, 1.0))
    };
    assert!(hum(Mode::Hill, Setting::Match) > 0.005);
    assert_eq!([hum(Mode::Race, Setting::Match), hum(Mode::Hill, Setting::Lobby)], [0.0; 2]);
}
