//! Each effect alone, and where it seems to be.

use antics_feel::{Heard, View};
use antics_sim::party::{Mode, Program};
use antics_sim::{Cue, Occupant};
use glam::{Quat, Vec2, Vec3};

use crate::direction::scene::Scene;
use crate::effects::effect::Effect;
use crate::effects::player::Request;
use crate::mixer::Mixer;
use crate::notation;
use crate::tests::measure::{
    distance, fingerprint, frames, level, levels, note_energies, peak, pull, slopes,
};
use crate::tests::stage::{EFFECTS_ONLY, scene, seated, sound_of};

/// One mixer plays it again and again.
fn takes(effect: Effect, seconds: f32) -> impl Iterator<Item = Vec<Vec2>> {
    let mut mixer = Mixer::default();
    pull(&mut mixer, 0.2);
    std::iter::repeat_with(move || {
        mixer.effects.play(Request::new(effect));
        pull(&mut mixer, seconds)
    })
}

#[test]
fn every_effect_is_audible_ends_and_is_more_like_itself_than_like_any_other() {
    let mut prints = Vec::new();
    for &effect in Effect::ALL {
        let takes: Vec<_> = takes(effect, 4.0).take(2).collect();
        assert!(peak(&takes[0]) > 0.04, "{effect:?} peaks at {}", peak(&takes[0]));
        assert!(peak(&takes[0][frames(3.8)..]) < 1e-4, "{effect:?} goes on");
        prints.push((effect, fingerprint(&takes[0]), fingerprint(&takes[1])));
    }
    for (effect, print, repeat) in &prints {
        for (other, others_print, _) in prints.iter().filter(|(other, ..)| other != effect) {
            let apart = distance(print, others_print);
            assert!(apart > 0.4, "{effect:?} is only {apart} from {other:?}");
            assert!(
                distance(repeat, print) < distance(repeat, others_print),
                "{effect:?} passes for {other:?}"
            );
        }
    }
}

#[test]
fn every_note_of_a_jingle_can_be_read() {
    let tones = Effect::ALL.iter().flat_map(|effect| effect.recipe().tones);
    let names: Vec<_> = tones.flat_map(|tone| notation::notes(tone.notes)).map(|note| note.name).collect();
    assert!(names.len() > 100);
    assert_eq!(names.into_iter().find(|name| notation::key(name).is_none()), None);
}

#[test]
fn repeats_vary_in_pitch_but_a_jingle_stays_in_tune() {
    let cycles = |take: Vec<Vec2>| {
        take[..frames(0.2)].windows(2).filter(|pair| pair[0].x < 0.0 && pair[1].x >= 0.0).count()
    };
    let counts: Vec<_> = takes(Effect::Jump, 1.5).take(8).map(cycles).collect();
    let spread = counts.iter().max().unwrap() - counts.iter().min().unwrap();
    assert!((3..15).contains(&spread), "{counts:?}");

    for take in takes(Effect::Point, 0.6).take(8) {
        let [c, c_sharp, .., b] = note_energies(&take);
        assert!(c > 10.0 * c_sharp.max(b));
    }
}

/// A shove at this offset from ears that face east.
fn shove_at(offset: Vec3) -> Vec<Vec2> {
    let state = seated(Program::Single(Mode::Roam), 1, Occupant::Human, 1);
    let mut view = View::default();
    view.pose.position = Vec3::new(20.0, 5.0, -30.0);
    view.pose.rotation = Quat::from_rotation_y(-90f32.to_radians());
    let heard = [Heard { tick: 0, seat: 0, cue: Cue::Action, position: view.pose.position + offset }];
    sound_of(&Scene { heard: &heard, view, followed: None, volumes: EFFECTS_ONLY, ..scene(&state) }, 0.3)
}

#[test]
fn left_is_left() {
    let (north, south) = (levels(&shove_at(Vec3::NEG_Z * 8.0)), levels(&shove_at(Vec3::Z * 8.0)));
    assert!(north.x > 2.5 * north.y, "{north}");
    assert!(south.y > 2.5 * south.x, "{south}");
}

#[test]
fn far_is_quiet_and_dull_and_behind_is_dull() {
    let [near, far, behind] = [8.0, 80.0, -8.0].map(|metres| shove_at(Vec3::X * metres));
    assert!((0.01..0.12).contains(&(level(&far) / level(&near))));
    let brightness = |sound: &[Vec2]| level(&slopes(sound)) / level(sound);
    assert!(brightness(&far) < 0.8 * brightness(&near));
    assert!(brightness(&behind) < 0.8 * brightness(&near));
}

#[test]
fn the_listeners_own_hit_is_the_heavier() {
    let state = seated(Program::Single(Mode::Roam), 1, Occupant::Human, 2);
    let base = Scene { volumes: EFFECTS_ONLY, ..scene(&state) };
    let [own, anothers] = [0, 1].map(|seat| {
        let heard = [Heard { tick: 0, seat, cue: Cue::Shoved, position: base.view.pose.position }];
        level(&sound_of(&Scene { heard: &heard, ..base }, 0.5))
    });
    assert!(own > 2.0 * anothers, "{own} and {anothers}");
}

#[test]
fn on_a_split_screen_a_sound_is_as_loud_as_for_whoever_is_nearest() {
    let state = seated(Program::Single(Mode::Roam), 1, Occupant::Human, 2);
    let base = Scene { volumes: EFFECTS_ONLY, ..scene(&state) };
    let heard = [Heard { tick: 0, seat: 1, cue: Cue::Shoved, position: base.position(1) }];
    let mut view = base.view;
    view.pose.position = base.position(1);
    let level_in = |scene: Scene| level(&sound_of(&Scene { heard: &heard, ..scene }, 0.5));
    let shared = level_in(Scene { companions: &[(1, view)], ..base });
    assert!((shared / level_in(Scene { followed: Some(1), view, ..base }) - 1.0).abs() < 0.01);
    assert!(shared > 2.0 * level_in(base));
}
