//! The clock and the score: each piece of news once, however the state goes back and forth.

use antics_sim::SEATS;
use antics_sim::party::{Mode, Objective};

use crate::direction::events;
use crate::direction::reading::{LAST_SECONDS, Reading, Stage};
use crate::direction::scene::Scene;
use crate::effects::effect::Effect;
use crate::effects::player::{EffectPlayer, Request};
use crate::music::band::{Lift, Music};
use crate::music::tunes::list::Title;

/// A rollback or a new epoch moves the state by less than this. More is a seek.
const SEEK_TICKS: u32 = 120;
/// The prediction window. A verdict that has stood for this long is no guess.
const CERTAIN_TICKS: u32 = 12;
/// Points climb the pentatonic scale and come down again, so that a run of them is a tune.
const POINT_STEPS: [i32; 8] = [-5, -3, 0, 2, 4, 7, 4, 0];

/// The highest that something has been.
#[derive(Clone, Copy)]
struct Peak<T> {
    value: T,
    /// When it was last that high.
    tick: u32,
}

impl<T: Copy + Ord> Peak<T> {
    /// Whether it is higher than ever. What stays lower for long was really taken back, and can rise again.
    fn rises(&mut self, value: T, tick: u32) -> bool {
        let has_risen = value > self.value;
        if value >= self.value || tick - self.tick > SEEK_TICKS {
            *self = Self { value, tick };
        }
        has_risen
    }
}

/// What has been told of one round.
pub struct Progress {
    seed: u64,
    /// That of the round before, into which a new epoch can turn back.
    previous_seed: Option<u64>,
    /// The furthest so far.
    tick: u32,
    /// The match went on unheard, so the next jump ahead is no seek.
    was_interrupted: bool,
    mode: Mode,
    site: u8,
    /// The stage of the last frame, and the tick since which it has been so.
    latest: (Stage, u32),
    stage: Peak<Stage>,
    clock: Peak<(Stage, u32)>,
    is_nearly_over: Peak<bool>,
    goals: Peak<u32>,
    points: [Peak<u32>; SEATS],
    laps: [Peak<u32>; SEATS],
}

impl Progress {
    /// What the scene already shows is not news, except for a countdown's second.
    pub fn new(scene: &Scene) -> Self {
        let (now, tick) = (Reading::of(scene), scene.state.tick);
        let clock = if now.stage == Stage::Countdown { (now.stage, 0) } else { now.clock };
        Self {
            seed: scene.state.seed,
            previous_seed: None,
            tick,
            was_interrupted: false,
            mode: scene.mode(),
            site: scene.state.zone.site,
            latest: (now.stage, tick),
            stage: Peak { value: now.stage, tick },
            clock: Peak { value: clock, tick },
            is_nearly_over: Peak { value: now.is_nearly_over, tick },
            goals: Peak { value: now.goals, tick },
            points: now.points.map(|value| Peak { value, tick }),
            laps: now.laps.map(|value| Peak { value, tick }),
        }
    }

    pub fn interrupt(&mut self) {
        self.was_interrupted = true;
    }

    pub fn music(&self) -> Music {
        let title = match self.mode {
            Mode::Hill => Title::Hill,
            Mode::Race => Title::Race,
            _ => Title::Ball,
        };
        match self.stage.value {
            Stage::Countdown => Music::plain(Title::Countdown),
            Stage::Playing if self.is_nearly_over.value => Music { title, lift: Lift::LastSeconds },
            Stage::Playing => Music::plain(title),
            Stage::SuddenDeath => Music { title, lift: Lift::SuddenDeath },
            Stage::Decided => Music::plain(Title::Standings),
            Stage::Podium => Music::plain(Title::Podium),
        }
    }

    pub fn hear(&mut self, effects: &mut EffectPlayer, scene: &Scene) {
        let (seed, tick) = (scene.state.seed, scene.state.tick);
        let is_this_match = seed == self.seed || Some(seed) == self.previous_seed;
        let is_near = tick.abs_diff(self.tick) <= SEEK_TICKS;
        if is_this_match && is_near && tick < self.tick {
            // It has been turned back, and these ticks have been heard.
            return;
        }
        let has_resumed = std::mem::take(&mut self.was_interrupted) && tick >= self.tick;
        if seed != self.seed {
            *self = Self { previous_seed: Some(self.seed), ..Self::new(scene) };
        } else if !is_near && !has_resumed {
            *self = Self::new(scene);
        }
        self.tick = tick;

        let now = Reading::of(scene);
        self.hear_the_stage(effects, scene, &now);
        self.hear_the_clock(effects, &now);
        self.hear_the_score(effects, scene, &now);
    }

    fn hear_the_stage(&mut self, effects: &mut EffectPlayer, scene: &Scene, now: &Reading) {
        let (latest, since) = self.latest;
        let since = if now.stage == latest { since } else { self.tick };
        self.latest = (now.stage, since);
        // A predicted tie or winner may be wrong. A replay that has stopped will show nothing further.
        let is_a_verdict = matches!(now.stage, Stage::SuddenDeath | Stage::Decided);
        let before = self.stage.value;
        if is_a_verdict
            && before != Stage::Countdown
            && self.tick - since < CERTAIN_TICKS
            && !scene.is_paused()
        {
            return;
        }
        if !self.stage.rises(now.stage, self.tick) {
            return;
        }
        effects.play(Request::new(match now.stage {
            Stage::Countdown | Stage::Playing => Effect::Go,
            Stage::SuddenDeath => Effect::SuddenDeath,
            Stage::Decided if has_lost(scene) => Effect::RoundLost,
            Stage::Decided => Effect::RoundWon,
            Stage::Podium => Effect::Fanfare,
        }));
    }

    fn hear_the_clock(&mut self, effects: &mut EffectPlayer, now: &Reading) {
        self.is_nearly_over.rises(now.is_nearly_over, self.tick);
        let (stage, last_seconds) = now.clock;
        // A stage that is only predicted must not silence the clock of the real one.
        if stage != self.stage.value || !self.clock.rises(now.clock, self.tick) || last_seconds == 0 {
            return;
        }
        effects.play(match stage {
            Stage::Countdown => Request::new(Effect::Pip),
            // The last three are a fourth higher.
            _ => Request {
                semitones: if LAST_SECONDS - last_seconds < 3 { 5 } else { 0 },
                ..Request::new(Effect::Tick)
            },
        });
    }

    fn hear_the_score(&mut self, effects: &mut EffectPlayer, scene: &Scene, now: &Reading) {
        // The ring moves by the clock alone, so no rollback moves it twice.
        let site = std::mem::replace(&mut self.site, scene.state.zone.site);
        if site != self.site && self.mode == Mode::Hill && now.stage < Stage::Decided {
            effects.play(Request::new(Effect::RingMoved));
        }
        if self.goals.rises(now.goals, self.tick) {
            effects.play(Request::new(events::goal(scene)));
        }
        // Every seat is kept up, so that following another is not news.
        for seat in 0..SEATS {
            let is_listener = scene.is_listening(seat);
            if self.points[seat].rises(now.points[seat], self.tick) && is_listener {
                let semitones = POINT_STEPS[now.points[seat] as usize % POINT_STEPS.len()];
                effects.play(Request { semitones, ..Request::new(Effect::Point) });
            }
            if self.laps[seat].rises(now.laps[seat], self.tick) && is_listener {
                effects.play(Request::new(if has_finished(scene, seat) {
                    Effect::Finish
                } else {
                    Effect::Lap
                }));
            }
        }
    }
}

/// Someone who follows nobody celebrates whoever has won.
fn has_lost(scene: &Scene) -> bool {
    scene.is_true_of_all(|seat| match scene.party {
        Some((_, state)) => state.round.places[seat] != Some(0),
        None => scene.state.winner != Some(seat as u8),
    })
}

fn has_finished(scene: &Scene, seat: usize) -> bool {
    scene.party.is_some_and(|(_, state)| match &state.objective {
        Objective::Race(race) => race.racers[seat].finished_at.is_some(),
        _ => false,
    })
}
