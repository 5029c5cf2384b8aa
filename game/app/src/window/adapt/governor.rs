//! Finds the best quality that holds the frame rate, by trying.
//!
//! A frame that waits for the screen does not tell how much time it had to spare, and a slow one does not
//! tell whether pixels were to blame. So it remembers what each step gave, and in time tries again.

use std::ops::Range;
use std::time::Duration;

/// Longer frames are worth a step down: under 45 a second.
const SLOW_S: f32 = 0.022;
/// No screen's own rate explains frames this long, so any gain is worth a step, even one too small to measure.
const CRAWLING_S: f32 = 0.04;
/// Otherwise a step down must make frames this much shorter to be kept.
const WORTHWHILE: f32 = 0.85;
/// A verdict is on the median of at least this long and this many frames.
const STRETCH_S: f32 = 1.0;
const STRETCH_FRAMES: usize = 5;
/// A verdict's share in what is remembered of a step that it stays on, so that one busy second does not undo it.
const LATEST_SHARE: f32 = 0.2;
/// A step that it has left is tried again after this long, and each time after twice as long.
const FIRST_PATIENCE: Duration = Duration::from_secs(20);
const MOST_PATIENCE: Duration = Duration::from_secs(640);

#[derive(Clone, Copy)]
struct Memory {
    frame_s: f32,
    left_at: Duration,
    patience: Duration,
}

/// The steps go from the finest, which is 0, to the cheapest.
pub struct Governor {
    step: usize,
    /// Whether the last verdict left the step as it was.
    has_stayed: bool,
    memories: Vec<Option<Memory>>,
    frames_s: Vec<f32>,
}

impl Governor {
    pub fn new(steps: usize) -> Self {
        Self { step: 0, has_stayed: false, memories: vec![None; steps], frames_s: Vec::new() }
    }

    pub fn step(&self) -> usize {
        self.step
    }

    /// What it has seen since its last verdict says nothing of the machine.
    pub fn start_afresh(&mut self) {
        self.frames_s.clear();
    }

    /// It leaves the steps of `free` only downward, and not for a try that has failed before.
    pub fn note_frame(&mut self, now: Duration, frame_s: f32, free: Range<usize>) {
        self.frames_s.push(frame_s);
        if self.frames_s.len() < STRETCH_FRAMES || self.frames_s.iter().sum::<f32>() < STRETCH_S {
            return;
        }
        self.frames_s.sort_by(f32::total_cmp);
        let frame_s = self.frames_s[self.frames_s.len() / 2];
        self.frames_s.clear();

        let earlier = self.memories[self.step];
        let patience = match earlier {
            Some(_) if frame_s <= SLOW_S => FIRST_PATIENCE,
            Some(earlier) if earlier.is_stale(now) => (earlier.patience * 2).min(MOST_PATIENCE),
            Some(earlier) => earlier.patience,
            None => FIRST_PATIENCE,
        };
        let usual_s = earlier.filter(|_| self.has_stayed).map_or(frame_s, |earlier| earlier.frame_s);
        let usual_s = usual_s + (frame_s - usual_s) * LATEST_SHARE;
        self.memories[self.step] = Some(Memory { frame_s: usual_s, left_at: now, patience });
        let step = self.choose(now, frame_s, free);
        (self.step, self.has_stayed) = (step, step == self.step);
    }

    fn choose(&self, now: Duration, frame_s: f32, free: Range<usize>) -> usize {
        let recalled = |step: usize| self.memories[step].filter(|memory| !memory.is_stale(now));
        if frame_s <= SLOW_S {
            let is_worth_a_try = self.step > free.start && recalled(self.step - 1).is_none();
            return self.step - usize::from(is_worth_a_try);
        }
        if frame_s > CRAWLING_S {
            return (self.step + 1).min(self.memories.len() - 1);
        }
        let may_help = |&step: &usize| match self.memories[step] {
            None => true,
            Some(memory) if memory.is_stale(now) => {
                free.contains(&step) || memory.frame_s < frame_s * WORTHWHILE
            }
            Some(memory) => memory.frame_s <= SLOW_S,
        };
        if let Some(cheaper) = (self.step + 1..self.memories.len()).find(may_help) {
            return cheaper;
        }
        let known =
            || (free.start..self.memories.len()).filter_map(|step| Some((step, recalled(step)?.frame_s)));
        let quickest_s = known().map(|(_, frame_s)| frame_s).fold(frame_s, f32::min);
        // The present step is given the benefit of the doubt, since every scene measures a little differently.
        let is_good_enough = |&(step, frame_s): &(usize, f32)| {
            let share = if step < self.step { WORTHWHILE.sqrt() } else { WORTHWHILE };
            frame_s <= SLOW_S || (frame_s <= CRAWLING_S && frame_s * share <= quickest_s)
        };
        known().find(is_good_enough).map_or(self.step, |(step, _)| step)
    }
}

impl Memory {
    fn is_stale(&self, now: Duration) -> bool {
        now - self.left_at > self.patience
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const NEVER: u64 = u64::MAX;
    const REFRESH_MS: f32 = 1000.0 / 60.0;

    /// The step in each second, on a machine whose frames take so many ms at a step and a second.
    /// The first two steps are of the high level.
    fn steps(seconds: u64, play_from_s: u64, work_ms: impl Fn(usize, u64) -> f32) -> Vec<usize> {
        let (mut governor, mut now, mut steps) = (Governor::new(5), Duration::ZERO, Vec::new());
        while now.as_secs() < seconds {
            let frame_s = (work_ms(governor.step(), now.as_secs()) / REFRESH_MS).ceil() * REFRESH_MS / 1000.0;
            now += Duration::from_secs_f32(frame_s);
            let of_its_level = if governor.step() < 2 { 0..2 } else { 2..5 };
            governor.note_frame(now, frame_s, if now.as_secs() < play_from_s { 0..5 } else { of_its_level });
            steps.resize(now.as_secs() as usize, governor.step());
        }
        steps
    }

    fn noise(second: u64) -> f32 {
        [1.0, 1.4, 0.8, 1.1, 0.9, 1.3, 1.0][second as usize % 7]
    }

    fn share_at(steps: &[usize], wanted: usize) -> f32 {
        steps.iter().filter(|&&step| step == wanted).count() as f32 / steps.len() as f32
    }

    #[test]
    fn a_fast_machine_keeps_the_finest_through_its_hiccups() {
        let frames = std::cell::Cell::new(0);
        let work_ms = |_, _| if frames.replace(frames.get() + 1) % 50 == 0 { 400.0 } else { 5.0 };
        assert_eq!(share_at(&steps(120, NEVER, work_ms), 0), 1.0);
    }

    #[test]
    fn a_weak_one_soon_settles_on_the_finest_that_holds_and_seldom_tries_higher() {
        let steps = steps(1200, NEVER, |step, _| [45.0, 28.0, 19.0, 13.0, 8.0][step]);
        assert_eq!(steps[4], 3);
        assert!(share_at(&steps, 3) > 0.98 && share_at(&steps, 4) == 0.0, "{steps:?}");
    }

    #[test]
    fn a_hopeless_one_stays_at_the_cheapest() {
        let steps = steps(600, NEVER, |step, _| [400.0, 260.0, 90.0, 60.0, 40.0][step]);
        assert_eq!(share_at(&steps[10..], 4), 1.0, "{steps:?}");
    }

    #[test]
    fn so_does_a_busy_one_whose_timings_vary_by_more_than_the_steps_do() {
        let steps = steps(600, NEVER, |step, second| [200.0, 150.0, 84.0, 66.0, 55.0][step] * noise(second));
        assert_eq!(share_at(&steps[10..], 4), 1.0, "{steps:?}");
    }

    #[test]
    fn a_busy_second_does_not_undo_a_step_that_helps() {
        let steps = steps(600, NEVER, |step, second| [60.0, 45.0, 30.0, 22.0, 14.0][step] * noise(second));
        assert!(share_at(&steps, 4) > 0.97, "{steps:?}");
    }

    #[test]
    fn a_screen_of_thirty_frames_a_second_gets_its_quality_back_and_keeps_its_level_in_play() {
        let steps = steps(1200, 10, |_, _| 33.0);
        assert!(steps[8] == 0 && share_at(&steps, 0) > 0.97, "{steps:?}");
        assert!(steps[8..].iter().all(|&step| step < 2), "{steps:?}");
    }

    #[test]
    fn it_recovers_when_the_machine_does_but_in_play_only_within_its_level() {
        let work_ms =
            |step: usize, second| if second < 60 { [90.0, 70.0, 50.0, 30.0, 15.0][step] } else { 5.0 };
        for (play_from_s, finest) in [(NEVER, 0), (0, 2)] {
            let steps = steps(180, play_from_s, work_ms);
            assert_eq!((steps[55], steps[179]), (4, finest), "{steps:?}");
        }
    }
}
