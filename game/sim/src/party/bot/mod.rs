//! The bots of rules 2. One reads the state and gives an [`Input`], exactly as a player does.
//!
//! The mode sets it an errand, with the help of `travel.rs`, and `pilot.rs` works the controls.

mod errand;
mod pilot;
mod skill;
mod travel;

pub(super) use errand::{Errand, Target};
use serde::{Deserialize, Serialize};
pub use skill::BotLevel;
use skill::Skill;
use travel::Journey;
pub(super) use travel::Trip;

use super::{Arena, State};
use crate::{Angle, Command, Form, Fx, Input, Rng, Scheme, Vec2};

/// How often its aim drifts, and it picks another place to stand.
const WHIM_TICKS: u32 = 45;

/// A bot's memory. A bot in a seat keeps it in the state; a headless peer keeps its own.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Bot {
    /// How well it plays.
    pub level: BotLevel,
    /// It never attacks.
    pub is_peaceful: bool,
    /// It always contests in this form, and travels as it likes.
    pub bound_to: Option<Form>,
    rng: Rng,
    /// The round's seed, and the ring, gate or kick-off that it last noticed.
    noticed: Option<(u64, u16)>,
    /// Left of taking that in.
    reaction_ticks: u16,
    chosen_form: Form,
    journey: Journey,
    /// Each from −1 to 1.
    spot: Vec2,
    aim_error: Angle,
    hesitation_ticks: u16,
    /// Until it next jumps an attack, it lets them come.
    is_wary: bool,
}

impl Bot {
    /// The seed gives it its whims.
    pub fn new(level: BotLevel, seed: u64) -> Self {
        Self { level, rng: Rng(seed), ..Self::default() }
    }

    /// What it does with `seat` on this tick.
    pub fn think(&mut self, arena: &Arena, state: &State, seat: usize) -> Input {
        let idle = Command { scheme: Some(Scheme::Combined), ..Command::default() };
        if state.round.holds_everyone() {
            return idle.into();
        }
        self.reaction_ticks = self.reaction_ticks.saturating_sub(1);
        self.hesitation_ticks = self.hesitation_ticks.saturating_sub(1);
        if (state.base.tick + seat as u32 * 11).is_multiple_of(WHIM_TICKS) {
            self.spot = Vec2::new(self.rng.signed_unit(), self.rng.signed_unit());
            self.aim_error = Angle::from_degrees(self.rng.signed_unit() * self.skill().aim_error_deg);
            self.is_wary = self.rng.below(100) < self.skill().dodges;
        }
        // A headless peer's bot is not told of a new round.
        if self.noticed.is_some_and(|(seed, _)| seed != state.base.seed) {
            *self = self.rested();
        }
        let before = self.noticed.map(|(_, news)| news);
        let errand = state.objective.rules().errand(arena, state, seat, self);
        self.noticed = self.noticed.map(|(_, news)| (state.base.seed, news));
        let (command, is_special) = pilot::steer(self, arena, state, seat, &errand);
        let is_taking_it_in = self.reaction_ticks > 0 && (before.is_some() || state.round.phase_ticks < 120);
        if is_taking_it_in {
            // It goes on as it was going.
            let forward = if state.body(seat).form == Form::Car { Command::FULL / 2 } else { 0 };
            return Command { forward, ..idle }.into();
        }
        Input::from(Command { form: Some(errand.form), scheme: idle.scheme, ..command })
            .with_special(is_special)
    }

    pub(super) fn rested(&self) -> Self {
        let Self { level, is_peaceful, bound_to, rng, .. } = *self;
        Self { level, is_peaceful, bound_to, rng, ..Self::default() }
    }

    pub(super) fn is_possible(&self) -> bool {
        let is_unit = |value: Fx| (-Fx::ONE..=Fx::ONE).contains(&value);
        is_unit(self.spot.x) && is_unit(self.spot.z) && self.journey.is_possible()
    }

    pub(super) fn skill(&self) -> &'static Skill {
        self.level.skill()
    }

    /// Tells it which ring, gate or kick-off this is. Returns whether that is news, which takes it a moment.
    pub(super) fn notice(&mut self, news: u16) -> bool {
        let is_news = self.noticed.is_none_or(|(_, known)| known != news);
        if is_news {
            self.noticed = Some((0, news));
            self.startle();
            self.journey = Journey::default();
        }
        is_news
    }

    /// Something has happened that takes it a moment.
    pub(super) fn startle(&mut self) {
        let reaction = self.skill().reaction_ticks;
        self.reaction_ticks = reaction / 2 + self.rng.below(reaction.into()) as u16;
    }

    pub(super) fn choose_a_form(&mut self, choices: &[Form]) {
        self.chosen_form = choices[self.rng.below(choices.len() as u32) as usize];
    }

    /// What it contests as.
    pub(super) fn form(&self) -> Form {
        self.bound_to.unwrap_or(self.chosen_form)
    }

    /// Where it feels like standing, within a square of two metres.
    pub(super) fn spot(&self) -> Vec2 {
        self.spot
    }

    /// Whether it is looking for a fight.
    pub(super) fn is_keen(&self) -> bool {
        !self.is_peaceful && self.hesitation_ticks == 0
    }

    /// Whether it sees that a hit now would do little.
    fn would_waste(&self, target: &Target) -> bool {
        target.is_safe && self.skill().judgement > Fx::ZERO
    }

    /// Where it thinks that a target will be.
    pub(super) fn foresee(&self, target: &Target, seconds: Fx) -> Vec2 {
        target.position + target.velocity * (seconds * self.skill().lead)
    }
}
