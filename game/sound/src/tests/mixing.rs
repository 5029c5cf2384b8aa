//! The limiter, the voices and the sliders.

use glam::Vec2;

use crate::block::SILENCE;
use crate::effects::effect::Effect;
use crate::effects::player::Request;
use crate::limiter::Limiter;
use crate::mixer::{InterfaceSound, Mixer, Volumes};
use crate::music::band::Music;
use crate::music::tunes::list::Title;
use crate::space::Place;
use crate::synth::tone::{Tone, Wave, steady, tone};
use crate::synth::voices::{Stroke, Voices};
use crate::tests::measure::{frames, level, peak, pull, slopes};

fn with_music(volumes: Volumes) -> Mixer {
    let mut mixer = Mixer::default();
    mixer.volumes = volumes;
    mixer.band.wanted = Some(Music::plain(Title::Hill));
    mixer
}

#[test]
fn every_effect_at_once_does_not_clip() {
    let mut mixer = with_music(Volumes { master: 7.0, music: 7.0, effects: 7.0 });
    let mut sound = Vec::new();
    for _ in 0..20 {
        for &effect in Effect::ALL {
            mixer.effects.play(Request { place: Place::panned(-1.0), ..Request::new(effect) });
        }
        sound.extend(pull(&mut mixer, 0.1));
    }
    assert!((0.8..0.9).contains(&peak(&sound)), "{}", peak(&sound));
    let offset = sound.iter().sum::<Vec2>() / sound.len() as f32;
    assert!(offset.length() < 0.001, "{offset}");
}

#[test]
fn the_limiter_turns_a_loud_tone_down_without_bending_it() {
    let mut limiter = Limiter::default();
    let angle = 0.05f32;
    let block = |index: usize| {
        std::array::from_fn(|frame| Vec2::splat(5.0 * ((index * 64 + frame) as f32 * angle).sin()))
    };
    let sound: Vec<_> = (0..400).flat_map(|index| limiter.limit(block(index))).skip(frames(0.1)).collect();
    // That of a sine. A flattened one has less.
    assert!((peak(&sound) / level(&sound) - 2f32.sqrt()).abs() < 0.02);
    assert!((0.85..0.9).contains(&peak(&sound)));
}

#[test]
fn a_stolen_voice_fades_without_a_click() {
    static HUM: Tone = tone(Wave::Sine, steady(100.0), 1.0, 1.0).swell(0.02).hold(10.0);
    let mut voices = Voices::new(1);
    let mut sound = Vec::new();
    for block in 0..400 {
        // The thief is louder, and on the other side.
        let place = if block == 0 { Place::panned(-1.0).scaled(0.5) } else { Place::panned(1.0) };
        if block == 0 || block == 105 {
            voices.start(&HUM, Stroke { pitch: 1.0, place, timing: None });
        }
        let mut bus = SILENCE;
        voices.render(&mut bus);
        sound.extend(bus);
    }
    let end = &sound[frames(0.3)..];
    assert!(end.iter().all(|frame| frame.x == 0.0) && peak(end) > 0.9, "it was not stolen");
    // The tone's own steepest slope is 0.014.
    assert!(peak(&slopes(&sound)) < 0.016);
}

#[test]
fn without_a_device_nothing_piles_up() {
    let mut mixer = Mixer::default();
    for _ in 0..1000 {
        mixer.play_interface(InterfaceSound::Click);
    }
    pull(&mut mixer, 0.01);
    assert_eq!(std::mem::take(&mut mixer.effects.started).len(), 64);

    // A browser may allow sound only minutes into a match.
    for _ in 0..600 {
        mixer.effects.pass(1.0 / 60.0);
        mixer.play_interface(InterfaceSound::LessonDone);
    }
    pull(&mut mixer, 0.01);
    assert_eq!(mixer.effects.started.len(), 1);
}

/// A second of music with a kick of the ball in it, which ducks nothing.
fn mixed(master: f32, music: f32, effects: f32) -> Vec<Vec2> {
    let mut mixer = with_music(Volumes { master, music, effects });
    pull(&mut mixer, 1.0);
    mixer.effects.play(Request { place: Place::CENTRE.scaled(0.5), ..Request::new(Effect::Kick) });
    pull(&mut mixer, 1.0)
}

#[test]
fn each_slider_moves_only_its_own() {
    let (music, effects) = (mixed(1.0, 1.0, 0.0), mixed(1.0, 0.0, 1.0));
    assert!(level(&music) > 0.02 && level(&effects) > 0.02);
    for [master, of_music, of_effects] in [[1.0, 1.0, 1.0], [1.0, 0.5, 1.0], [1.0, 1.0, 0.5], [0.5, 1.0, 1.0]]
    {
        let expected = |frame: usize| {
            (music[frame] * of_music * of_music + effects[frame] * of_effects * of_effects) * master * master
        };
        let sound = mixed(master, of_music, of_effects);
        let errors: Vec<_> = (0..sound.len()).map(|frame| sound[frame] - expected(frame)).collect();
        assert!(peak(&errors) < 1e-3, "{master} {of_music} {of_effects}");
    }
    assert_eq!(peak(&mixed(0.0, 1.0, 1.0)), 0.0);
    assert_eq!(peak(&mixed(1.0, -1.0, f32::NAN)), 0.0);
}

#[test]
fn the_music_makes_way_for_a_big_event_and_comes_back() {
    // The blast is on the left, so the right has the music and only a trace of its echo.
    let right = |has_a_blast: bool| {
        let mut mixer = with_music(Volumes::default());
        pull(&mut mixer, 1.0);
        if has_a_blast {
            mixer.effects.play(Request { place: Place::panned(-1.0), ..Request::new(Effect::Blast) });
        }
        pull(&mut mixer, 3.0).iter().map(|frame| Vec2::splat(frame.y)).collect::<Vec<_>>()
    };
    let (ducked, plain) = (right(true), right(false));
    let share = |from, to| level(&ducked[frames(from)..frames(to)]) / level(&plain[frames(from)..frames(to)]);
    assert!((0.4..0.75).contains(&share(0.1, 0.35)), "{}", share(0.1, 0.35));
    assert!(share(2.0, 3.0) > 0.97);
}
