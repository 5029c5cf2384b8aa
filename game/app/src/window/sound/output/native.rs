//! Plays the sound on the default device, and moves when that changes, fails or first appears.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::time::Duration;

use bevy::prelude::*;
use rodio::cpal::traits::{DeviceTrait, HostTrait};
use rodio::cpal::{self, Device, DeviceId, StreamError};
use rodio::{DeviceSinkBuilder, MixerDeviceSink};

use super::speakers::Speakers;

const LOOK_EVERY: Duration = Duration::from_millis(500);
/// ALSA complains on standard error of each try, so a machine with no sound is asked ever more seldom.
const LONGEST_RETRY: Duration = Duration::from_secs(16);

/// Dropping it ends the sound.
#[derive(Resource)]
struct Playing {
    _alive: Sender<()>,
}

struct Output {
    /// Which was the default when this was opened.
    default: Option<DeviceId>,
    has_failed: Arc<AtomicBool>,
    _sink: MixerDeviceSink,
}

pub fn plugin(app: &mut App) {
    app.add_systems(Startup, start);
}

/// On a thread, since opening a device can take longer than many frames.
fn start(mut commands: Commands, speakers: Res<Speakers>) {
    let ((alive, closing), speakers) = (channel(), speakers.clone());
    std::thread::spawn(move || follow_the_device(&speakers, &closing));
    commands.insert_resource(Playing { _alive: alive });
}

fn follow_the_device(speakers: &Speakers, closing: &Receiver<()>) {
    let (mut output, mut wait) = (None::<Output>, Duration::ZERO);
    while closing.recv_timeout(wait) == Err(RecvTimeoutError::Timeout) {
        let device = cpal::default_host().default_output_device();
        let default = device.as_ref().and_then(|device| device.id().ok());
        output.take_if(|output| output.default != default || output.has_failed.load(Ordering::Relaxed));
        if output.is_none() {
            let mut devices = device.into_iter().chain(std::iter::once_with(other_devices).flatten());
            output = devices.find_map(|device| open(device, default.clone(), speakers));
        }
        wait = if output.is_some() { LOOK_EVERY } else { (wait * 2).clamp(LOOK_EVERY, LONGEST_RETRY) };
    }
}

/// For when the default does not open.
fn other_devices() -> Vec<Device> {
    let is_real = |device: &Device| device.description().is_ok_and(|about| about.driver() != Some("null"));
    cpal::default_host().output_devices().into_iter().flatten().filter(is_real).collect()
}

fn open(device: Device, default: Option<DeviceId>, speakers: &Speakers) -> Option<Output> {
    let has_failed = Arc::new(AtomicBool::new(false));
    let failure = has_failed.clone();
    let on_error = move |error| {
        if !matches!(error, StreamError::BufferUnderrun) {
            failure.store(true, Ordering::Relaxed);
        }
    };
    let builder = DeviceSinkBuilder::from_device(device).ok()?.with_error_callback(on_error);
    let mut sink = builder.open_sink_or_fallback().ok()?;
    sink.log_on_drop(false);
    sink.mixer().add(speakers.stream());
    Some(Output { default, has_failed, _sink: sink })
}
