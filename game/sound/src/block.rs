//! Sound is made in short blocks. Envelopes, sweeps and volumes move once a block, and ramp across it.

use glam::Vec2;

/// Frames of sound a second. A tick has a whole number of them.
pub const SAMPLE_RATE: u32 = 44_100;
pub const FRAME_S: f32 = 1.0 / SAMPLE_RATE as f32;
pub const BLOCK_FRAMES: usize = 64;
pub const BLOCK_S: f32 = BLOCK_FRAMES as f32 * FRAME_S;

pub type Mono = [f32; BLOCK_FRAMES];
pub type Stereo = [Vec2; BLOCK_FRAMES];
pub const SILENCE: Stereo = [Vec2::ZERO; BLOCK_FRAMES];

/// One block's step toward `wanted`, which covers most of the way in `seconds` and does arrive.
pub fn glide(value: f32, wanted: f32, seconds: f32) -> f32 {
    let gap = wanted - value;
    if gap.abs() < 1e-4 { wanted } else { value + gap * (BLOCK_S / seconds) }
}

/// Adds `source` to `bus`, with a gain that ramps across the block.
pub fn add(bus: &mut Stereo, source: &Stereo, from: f32, to: f32) {
    let step = (to - from) / BLOCK_FRAMES as f32;
    let mut gain = from;
    for frame in 0..BLOCK_FRAMES {
        gain += step;
        bus[frame] += source[frame] * gain;
    }
}

/// What feeds back never quite reaches zero, and denormal numbers are slow.
pub fn flushed(value: f32) -> f32 {
    if value.abs() < 1e-9 { 0.0 } else { value }
}
