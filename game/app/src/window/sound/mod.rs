//! Tells the sound's director what each frame shows.

#[cfg_attr(target_arch = "wasm32", path = "output/browser.rs")]
#[cfg_attr(not(target_arch = "wasm32"), path = "output/native.rs")]
mod output;
mod speakers;

use antics_sound::{Director, InterfaceSound, Scene, Setting, Volumes};
use bevy::prelude::*;
use speakers::Speakers;

use super::coach::Obeyed;
use super::frame::Show;
use super::player::Sights;
use super::schedule::FrameSystems;
use super::settings::Settings;

/// A widget has been clicked.
#[derive(Message)]
pub struct Clicked;

pub fn plugin(app: &mut App) {
    app.init_resource::<Speakers>()
        .add_plugins(output::plugin)
        .add_message::<Clicked>()
        .add_systems(Update, (sound_the_frame, sound_the_interface).in_set(FrameSystems::Present));
}

fn sound_the_frame(
    speakers: Res<Speakers>,
    sights: Sights,
    settings: Res<Settings>,
    mut director: Local<Director>,
) {
    let sight = sights.first();
    // Under the results too, where a friend's victory is to be cheered.
    let others = sights.everyone().filter(|other| other.index != sight.index && sight.encore.is_none());
    let companions: Vec<_> =
        others.filter_map(|other| Some((other.viewpoint.own_seat?, other.viewpoint.view))).collect();
    let setting = match sight.show {
        Show::Backdrop => Setting::Menu,
        Show::Lobby | Show::Lab => Setting::Lobby,
        _ if sight.encore.is_some() => Setting::Encore,
        _ => Setting::Match,
    };
    let scene = Scene {
        world: &sight.world,
        state: sight.state(),
        party: sight.party(),
        heard: &sight.heard,
        signals: &sight.signals,
        view: sight.viewpoint.view,
        followed: sight.encore.map(|encore| encore.highlight.hero).or(sight.viewpoint.followed),
        companions: &companions,
        seconds: sight.seconds,
        setting,
        volumes: Volumes {
            master: settings.volume,
            music: settings.music_volume,
            effects: settings.effects_volume,
        },
    };
    director.hear(&mut speakers.lock(), &scene);
}

fn sound_the_interface(
    speakers: Res<Speakers>,
    mut clicks: MessageReader<Clicked>,
    mut lessons: MessageReader<Obeyed>,
) {
    let clicks = clicks.read().map(|_| InterfaceSound::Click);
    for sound in clicks.chain(lessons.read().map(|_| InterfaceSound::LessonDone)) {
        speakers.lock().play_interface(sound);
    }
}
