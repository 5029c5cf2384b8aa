//! The mixer as an endless sound.

use std::time::Duration;

use antics_sound::{Mixer, SAMPLE_RATE};
use bevy::audio::{ChannelCount, SampleRate, Source};
use bevy::prelude::*;

use crate::window::shared::Shared;

/// The mixer is locked once for this many frames of sound.
const BLOCK_FRAMES: usize = 128;

#[derive(Resource, Deref, Clone)]
pub struct Speakers(Shared<Mixer>);

impl Default for Speakers {
    fn default() -> Self {
        Self(Shared::new(Mixer::default()))
    }
}

impl Speakers {
    pub fn stream(&self) -> Stream {
        Stream { mixer: self.0.clone(), block: default() }
    }
}

/// Interleaved stereo, without end.
pub struct Stream {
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
