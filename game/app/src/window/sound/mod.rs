//! What is heard, and from where.

mod synth;

use std::time::Duration;

use antics_feel::{View, to_view};
use antics_sim::{Cue, Form, Mode, SEATS};
use bevy::audio::{AddAudioSource, ChannelCount, Decodable, SampleRate, Source};
use bevy::prelude::*;
use synth::{Drone, Effect, Mixer, SAMPLE_RATE};

use super::scene::{Scene, Show};
use super::settings::Settings;
use super::{Phase, Shared};

/// Sounds nearer than this are at full volume.
const NEAR_M: f32 = 10.0;
/// The mixer is locked once for this many frames of sound.
const BLOCK_FRAMES: usize = 128;

#[derive(Asset, TypePath, Clone)]
struct Track(Shared<Mixer>);

#[derive(Resource)]
struct Speakers(Shared<Mixer>);

/// Interleaved stereo, without end.
struct Stream {
    mixer: Shared<Mixer>,
    block: std::collections::VecDeque<f32>,
}

impl Iterator for Stream {
    type Item = f32;

    fn next(&mut self) -> Option<f32> {
        if self.block.is_empty() {
            let mut mixer = self.mixer.lock();
            self.block.extend((0..BLOCK_FRAMES).flat_map(|_| mixer.next_frame().to_array()));
        }
        self.block.pop_front()
    }
}

impl Source for Stream {
    fn current_span_len(&self) -> Option<usize> {
        None
    }

    fn channels(&self) -> ChannelCount {
        const { ChannelCount::new(2).unwrap() }
    }

    fn sample_rate(&self) -> SampleRate {
        const { SampleRate::new(SAMPLE_RATE).unwrap() }
    }

    fn total_duration(&self) -> Option<Duration> {
        None
    }
}

impl Decodable for Track {
    type Decoder = Stream;

    fn decoder(&self) -> Stream {
        Stream { mixer: self.0.clone(), block: default() }
    }
}

pub fn plugin(app: &mut App) {
    app.add_audio_source::<Track>()
        .insert_resource(Speakers(Shared::new(Mixer::default())))
        .add_systems(
            Startup,
            |mut commands: Commands, mut tracks: ResMut<Assets<Track>>, speakers: Res<Speakers>| {
                commands.spawn(AudioPlayer(tracks.add(Track(speakers.0.clone()))));
            },
        )
        .add_systems(Update, (sound_the_bodies, sound_the_match).in_set(Phase::Draw));
}

/// Left and right, falling with distance and panned by bearing.
fn gains_from(view: &View, point: Vec3) -> Vec2 {
    let local = view.pose.rotation.inverse() * (point - view.pose.position);
    let pan = local.normalize_or_zero().x * 0.8;
    Vec2::new(1.0 - pan, 1.0 + pan).map(|share| (share / 2.0).sqrt())
        * (NEAR_M / local.length().max(NEAR_M)).powf(1.3)
}

fn loudness(scene: &Scene, settings: &Settings) -> f32 {
    settings.volume * settings.volume * if scene.show == Show::Backdrop { 0.3 } else { 1.0 }
}

fn sound_the_bodies(speakers: Res<Speakers>, scene: Res<Scene>, settings: Res<Settings>) {
    let (mut mixer, volume) = (speakers.0.lock(), loudness(&scene, &settings));
    for heard in &scene.heard {
        let effect = match (heard.cue, scene.state().seats[heard.seat].body.form) {
            (Cue::Footstep, _) => Effect::Footstep,
            (Cue::Shoved | Cue::Landing, _) => Effect::Hit,
            (Cue::Blast, _) => Effect::Blast,
            (Cue::Change, _) => Effect::Change,
            (Cue::Action, Form::Ant) => Effect::Shove,
            (Cue::Action, Form::Tank) => Effect::Shot,
            (Cue::Action, Form::Plane) => Effect::Gust,
            (Cue::Action, _) => Effect::Horn,
        };
        mixer.play(effect, gains_from(&scene.view, heard.position) * volume);
    }
    for (drone, drawn) in mixer.drones.iter_mut().zip(&scene.drawn) {
        drone.gains = Vec2::ZERO;
        let Some(drawn) = drawn.filter(|drawn| drawn.body.form != Form::Ant && scene.seconds > 0.0) else {
            continue;
        };
        let effort = (drawn.body.speed.abs() / drawn.body.form.top_speed(scene.world.tuning()))
            .to_num::<f32>()
            .min(2.0);
        let (idle, top, roughness) = match drawn.body.form {
            Form::Tank => (26.0, 52.0, 1.0),
            Form::Plane => (40.0, 105.0, 0.85),
            _ => (45.0, 150.0, 0.7),
        };
        let gains = gains_from(&scene.view, drawn.pose.position) * volume * (0.1 + 0.12 * effort);
        *drone = Drone { hertz: idle + (top - idle) * effort, roughness, gains };
    }
}

/// What the last frame showed: the site, the followed player's points, and whether there was a winner.
type Announced = Option<(u8, u32, bool)>;

fn sound_the_match(
    speakers: Res<Speakers>,
    scene: Res<Scene>,
    settings: Res<Settings>,
    mut announced: Local<Announced>,
) {
    let (mut mixer, state) = (speakers.0.lock(), scene.state());
    let volume = if state.rules.mode == Mode::Hill && scene.show != Show::Backdrop {
        loudness(&scene, &settings)
    } else {
        0.0
    };
    let site = scene.world.map().site(state.zone.site).position;
    let hum = gains_from(&scene.view, to_view(site, scene.world.terrain().height(site)));
    mixer.drones[SEATS] = Drone { hertz: 196.0, roughness: 0.0, gains: hum * volume * 0.05 };

    let points = scene.followed.map_or(0, |seat| state.seats[seat].points());
    let Some((site_before, points_before, was_won)) = *announced else {
        *announced = Some((state.zone.site, points, scene.result.is_some()));
        return;
    };
    // A rollback can take a point back and give it again; it rings only the first time.
    let highest = if points + 1 == points_before { points_before } else { points };
    // A new epoch can turn the clock back to before the zone moved.
    let site = if state.zone.next_site == site_before && state.zone.ticks_left < 60 {
        site_before
    } else {
        state.zone.site
    };
    *announced = Some((site, highest, scene.result.is_some()));
    let news = [
        (site != site_before, Effect::ZoneMoved),
        (points == points_before + 1, Effect::Point),
        (scene.result.is_some() && !was_won, Effect::Victory),
    ];
    for (_, effect) in news.into_iter().filter(|(is_new, _)| *is_new) {
        mixer.play(effect, Vec2::splat(volume * 0.7));
    }
}
