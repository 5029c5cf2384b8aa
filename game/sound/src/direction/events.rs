//! The effect for each cue and signal. The trackers have already given each only once.

use antics_feel::Heard;
use antics_sim::party::{Objective, Player, Signal};
use antics_sim::{Cue, Form, SEATS};
use glam::Vec3;

use crate::direction::scene::{Scene, Setting};
use crate::effects::effect::Effect;
use crate::effects::player::{EffectPlayer, Request};

/// In a crowd, the listener's own sounds should stand out.
const OTHERS_SOUND: f32 = 0.7;
/// Another's gate, pickup or ring-out matters even less.
const OTHERS_JINGLE: f32 = 0.45;
/// In the order of [`timers`].
const PICKUPS: [Effect; 4] = [Effect::Sugar, Effect::Acorn, Effect::Peppercorn, Effect::Sap];

fn timers(player: &Player) -> [u16; 4] {
    [player.sugar_ticks, player.helmet_ticks, player.pepper_ticks, player.sap.map_or(0, |sap| sap.ticks_left)]
}

#[derive(Default)]
pub struct Events {
    /// By seat, in the last frame. The state tells which pickup was taken only by the timer that it set.
    timers: [[u16; 4]; SEATS],
}

impl Events {
    pub fn hear(&mut self, effects: &mut EffectPlayer, scene: &Scene) {
        for heard in scene.heard.iter().filter(|heard| heard.seat < SEATS) {
            effects.play(of_cue(scene, heard));
        }
        let Some((_, state)) = scene.party else { return };
        for &(seat, signal) in scene.signals.iter().filter(|(seat, _)| *seat < SEATS) {
            let mut play = |effect| effects.play(placed(scene, effect, seat, scene.position(seat)));
            match signal {
                Signal::WindUp if scene.state.seats[seat].body.form == Form::Car => {
                    play(Effect::WindUp);
                    play(Effect::Horn);
                }
                Signal::WindUp => play(Effect::WindUp),
                Signal::Jump => play(Effect::Jump),
                Signal::Boost => play(Effect::Boost),
                Signal::Launch => play(Effect::Launch),
                Signal::Blocked => play(Effect::Blocked),
                Signal::Pickup => play(self.pickup(seat, &state.players[seat])),
                Signal::PutBack => play(Effect::PutBack),
                Signal::Kick => play(Effect::Kick),
                Signal::RingOut if scene.has_a_score() => play(Effect::RingOut),
                Signal::Gate if scene.has_a_score() => play(Effect::Gate),
                // In a match the score tells of goals, also of one that nobody touched.
                Signal::Goal if scene.setting == Setting::Encore => effects.play(Request::new(goal(scene))),
                _ => {}
            }
        }
        self.timers = state.players.each_ref().map(timers);
    }

    fn pickup(&self, seat: usize, player: &Player) -> Effect {
        let (now, before) = (timers(player), self.timers[seat]);
        let running = (0..PICKUPS.len()).filter(|&kind| now[kind] > 0);
        PICKUPS[running.max_by_key(|&kind| i32::from(now[kind]) - i32::from(before[kind])).unwrap_or(0)]
    }
}

/// For the goal that is being celebrated. Someone without a side cheers every one.
pub fn goal(scene: &Scene) -> Effect {
    if let Some((_, state)) = scene.party
        && let Objective::Ball(game) = state.objective
        && let Some((scorers, _)) = game.celebration
        && scene.is_true_of_all(|seat| state.players[seat].team == Some(scorers ^ 1))
    {
        return Effect::GoalAgainst;
    }
    Effect::Goal
}

fn of_cue(scene: &Scene, heard: &Heard) -> Request {
    let form = scene.state.seats[heard.seat].body.form;
    let effect = match (heard.cue, form) {
        (Cue::Footstep, _) => Effect::Footstep,
        (Cue::Landing, _) => Effect::Landing,
        (Cue::Shoved, _) if scene.is_listening(heard.seat) => Effect::HitTaken,
        (Cue::Shoved, _) => Effect::Hit,
        (Cue::Blast, _) => Effect::Blast,
        (Cue::Change, _) => Effect::Change,
        (Cue::Action, Form::Ant) => Effect::Shove,
        (Cue::Action, Form::Car) if scene.party.is_some() => Effect::Ram,
        (Cue::Action, Form::Car) => Effect::Horn,
        (Cue::Action, Form::Tank) => Effect::Shot,
        (Cue::Action, Form::Plane) => Effect::Gust,
    };
    // The heavier the body, the lower.
    let semitones = match (heard.cue, form) {
        (Cue::Landing | Cue::Change | Cue::Shoved, Form::Car) => -2,
        (Cue::Landing | Cue::Change | Cue::Shoved, Form::Tank) => -5,
        (Cue::Change, Form::Plane) => 3,
        _ => 0,
    };
    Request { semitones, ..placed(scene, effect, heard.seat, heard.position) }
}

fn placed(scene: &Scene, effect: Effect, seat: usize, point: Vec3) -> Request {
    let recipe = effect.recipe();
    let is_anothers = scene.is_true_of_all(|listener| listener != seat);
    let share = match effect {
        // A wind-up is there to warn the others.
        _ if !is_anothers || effect == Effect::WindUp => 1.0,
        _ if recipe.is_tuned => OTHERS_JINGLE,
        _ => OTHERS_SOUND,
    };
    Request { place: scene.place(point, recipe.near_m).scaled(share), ..Request::new(effect) }
}
