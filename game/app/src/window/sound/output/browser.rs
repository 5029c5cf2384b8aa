//! Plays the sound through Bevy. The browser itself follows the device.

use bevy::audio::{AddAudioSource, Decodable};
use bevy::prelude::*;

use super::speakers::{Speakers, Stream};

#[derive(Asset, TypePath, Clone)]
struct EndlessSound(Speakers);

impl Decodable for EndlessSound {
    type Decoder = Stream;

    fn decoder(&self) -> Stream {
        self.0.stream()
    }
}

pub fn plugin(app: &mut App) {
    app.add_audio_source::<EndlessSound>().add_systems(Startup, start);
}

fn start(mut commands: Commands, mut sounds: ResMut<Assets<EndlessSound>>, speakers: Res<Speakers>) {
    commands.spawn(AudioPlayer(sounds.add(EndlessSound(speakers.clone()))));
}
