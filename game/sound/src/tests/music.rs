//! The tunes as written, and as played.

use antics_sim::Occupant;
use antics_sim::party::{Mode, Phase, Program, State};
use glam::Vec2;

use crate::block::{BLOCK_FRAMES, SILENCE};
use crate::direction::scene::Scene;
use crate::mixer::Mixer;
use crate::music::band::{Band, Music};
use crate::music::score::{self, STEPS_PER_BAR};
use crate::music::tunes::list::Title;
use crate::notation;
use crate::tests::measure::{beat_s, frames, level, note_energies, pull};
use crate::tests::stage::{MUSIC_ONLY, arena, played, scene, seated, sound_of};

const WHITE_KEYS: [i32; 7] = [0, 2, 4, 5, 7, 9, 11];

fn fills_a_bar(line: &str) -> bool {
    STEPS_PER_BAR.is_multiple_of(notation::steps(line))
}

#[test]
fn every_bar_is_whole_and_in_key_and_begins_on_its_chord() {
    for title in Title::ALL {
        let tune = title.tune();
        assert!(tune.climax < tune.sections.len());
        for section in tune.sections {
            assert_eq!(section.bars().count(), section.bars.trim().lines().count(), "{title:?}");
            for bar in section.bars() {
                let at = format!("{title:?}: {}|{}", bar.chords, bar.melody);
                assert!(fills_a_bar(bar.chords) && fills_a_bar(bar.melody), "{at}");
                let chords = (0..STEPS_PER_BAR).flat_map(|step| bar.chord(step).expect(&at));
                let melody = notation::notes(bar.melody).map(|note| notation::key(note.name).expect(&at));
                assert!(chords.chain(melody).all(|key| WHITE_KEYS.contains(&(key % 12))), "{at}");
                if let Some((name, _)) = score::struck(bar.melody, 0) {
                    let chord = bar.chord(0).unwrap().map(|key| key % 12);
                    assert!(chord.contains(&(notation::key(name).unwrap() % 12)), "{at}");
                }
            }
            for score::Part(player, pattern) in section.parts.iter().chain(tune.fill) {
                let known: &[_] =
                    if player.lowest.is_some() { &["1", "3", "5", "8", "c"] } else { &["x", "o"] };
                let is_known = |line| notation::notes(line).all(|note| known.contains(&note.name));
                assert!(pattern.split('|').all(|line| fills_a_bar(line) && is_known(line)), "{pattern}");
            }
        }
    }
}

#[test]
fn a_rounds_tune_does_not_come_round_again_for_two_and_a_half_minutes() {
    for title in [Title::Hill, Title::Race, Title::Ball] {
        let bars: usize = title.tune().sections.iter().map(|section| section.bars().count()).sum();
        assert!(bars as f32 * 4.0 / title.tune().beats_per_minute >= 2.5, "{title:?}");
    }
}

/// The semitones by which the white keys must be raised to hold the most of a sound, and that share.
fn key_of(sound: &[Vec2]) -> (i32, f32) {
    let energies = note_energies(sound);
    let held =
        |raised: i32| WHITE_KEYS.map(|key| energies[((key + raised) % 12) as usize]).iter().sum::<f32>();
    let raised = (0..5).max_by(|&a, &b| held(a).total_cmp(&held(b))).unwrap();
    (raised, held(raised) / energies.iter().sum::<f32>())
}

#[test]
fn every_tune_is_played_in_key_and_at_one_level() {
    for &title in Title::ALL.iter().filter(|&&title| title != Title::Countdown) {
        let mut mixer = Mixer::default();
        mixer.band.wanted = Some(Music::plain(title));
        let sound = pull(&mut mixer, 10.0);
        let (raised, share) = key_of(&sound);
        assert!(raised == 0 && share > 0.9, "{title:?}: {raised}, {share}");
        assert!((0.025..0.06).contains(&level(&sound)), "{title:?}: {}", level(&sound));
    }
}

#[test]
fn the_music_lifts_in_the_last_seconds_and_again_in_sudden_death() {
    // Nobody moves, so it ends in a tie.
    let states = played(seated(Program::Single(Mode::Hill), 1, Occupant::Human, 2));
    let playing_with = |ticks: u32| {
        move |state: &&State| state.round.phase == Phase::Playing && state.ticks_left(arena()) == Some(ticks)
    };
    let moments = [
        states.iter().find(playing_with(601)),
        states.iter().find(playing_with(600)),
        states.iter().find(|state| state.round.phase == Phase::SuddenDeath),
    ];
    let [before, last, sudden] = moments.map(|state| {
        let sound = sound_of(&Scene { volumes: MUSIC_ONLY, ..scene(state.unwrap()) }, 8.0);
        (key_of(&sound).0, beat_s(&sound, 0.37..0.55))
    });
    assert_eq!([before.0, last.0, sudden.0], [0, 2, 3]);
    assert!(last.1 < 0.9 * before.1 && sudden.1 < 0.96 * last.1, "{before:?} {last:?} {sudden:?}");
}

#[test]
fn a_change_of_tune_waits_for_the_beat_and_does_not_cut_the_old_one_off() {
    let beat_s = 60.0 / Title::Hill.tune().beats_per_minute;
    // After a beat and a third, it is asked for something else.
    let render = |next: Option<Title>| {
        let mut band = Band::default();
        let mut sound = Vec::new();
        while sound.len() < frames(3.0 * beat_s) {
            band.wanted =
                if sound.len() < frames(1.3 * beat_s) { Some(Title::Hill) } else { next }.map(Music::plain);
            let mut bus = SILENCE;
            band.render(&mut bus);
            sound.extend(bus);
        }
        sound
    };
    let (unchanged, changed, stopped) = (render(Some(Title::Hill)), render(Some(Title::Race)), render(None));
    let parting = unchanged.iter().zip(&changed).position(|(one, other)| one != other).unwrap();
    assert!(parting.abs_diff(frames(2.0 * beat_s)) <= 2 * BLOCK_FRAMES, "{parting}");

    let after = |from_s: f32| level(&stopped[parting + frames(from_s)..][..frames(0.01)]);
    assert!(after(0.003) > 0.3 * level(&stopped[parting - frames(0.01)..parting]));
    assert_eq!(after(0.15), 0.0);
}
