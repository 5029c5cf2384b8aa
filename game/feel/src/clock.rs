use antics_sim::TICKS_PER_SECOND;

/// How far behind the newest tick the clock likes to be, on average. Half a tick would be exactly
/// between the last two; the rest absorbs a tick that comes a little late.
const LAG_TICKS: f64 = 0.75;
const MAX_LAG_TICKS: f64 = 3.0;
/// The share of its error that the clock makes up each second: slow enough not to show.
const STEERING_PER_S: f64 = 3.0;

/// The moment to draw, in ticks. It runs evenly, although ticks arrive in steps.
#[derive(Default)]
pub(crate) struct RenderClock {
    pub ticks: f64,
}

impl RenderClock {
    pub fn advance(&mut self, seconds: f32, newest_tick: u32) {
        let (seconds, newest) = (f64::from(seconds), f64::from(newest_tick));
        self.ticks += seconds * f64::from(TICKS_PER_SECOND);
        self.ticks += (newest - LAG_TICKS - self.ticks) * (seconds * STEERING_PER_S).min(1.0);
        self.ticks = self.ticks.clamp(newest - MAX_LAG_TICKS, newest).max(0.0);
    }
}
