//! Teaches by doing: one prompt at a time, which goes away once it is obeyed.

use antics_sim::party::{Arena, Hill, Mode, Signal, State};
use antics_sim::{Body, Cue, Form, Fx, Occupant, Scheme, Vec2};
use serde::{Deserialize, Serialize};

use crate::Button;

/// Walking this far shows that the player can.
const FIRST_STEPS_M: i32 = 4;
/// An attack is taught only with a rival this near.
const SHOVE_M: i32 = 20;
const RAM_M: i32 = 60;
/// A player is told to come this far into the ring, as a share of its radius.
const WELL_INSIDE: f32 = 0.6;
/// A place that is more than this to one side takes a turn or a sidestep.
const ASIDE_DEG: f32 = 22.5;

/// One thing to learn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
#[expect(missing_docs, reason = "each is what it says")]
pub enum Lesson {
    Move,
    Score,
    Shove,
    Jump,
    ChangeForm,
    Boost,
    Ram,
    Fire,
    Gust,
    ChangeBack,
}

/// What a prompt asks for, on whichever device.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Press {
    /// Until the prompt changes.
    Hold(Button),
    /// The attack.
    Action,
    /// The jump or the boost.
    Special,
    /// A change of form.
    Become(Form),
    /// On the ground, in the click scheme.
    Click,
}

/// What to tell the player now.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Prompt {
    /// That it is part of.
    pub lesson: Lesson,
    /// What to do, without saying how.
    pub text: &'static str,
    /// How: all of these together.
    pub presses: Vec<Press>,
}

/// Follows one player through their lessons. The caller keeps those that are learned.
#[derive(Default)]
pub struct Coach {
    start: Option<Start>,
}

/// How things stood when the player took over, in this round.
#[derive(Clone, Copy)]
struct Start {
    seed: u64,
    position: Vec2,
    points: u32,
}

impl Coach {
    /// Those that the seat has shown in these ticks, prompted or not, and that are not among the `learned`.
    pub fn watch(&mut self, history: &[State], seat: usize, learned: &[Lesson]) -> Vec<Lesson> {
        let mut shown = Vec::new();
        for state in history.iter().filter(|state| state.round.is_live() && state.base.seats[seat].is_taken())
        {
            let (held, signals) = (&state.base.seats[seat], state.players[seat].signals);
            let body = &held.body;
            // What a stand-in does teaches the player nothing.
            if held.occupant != Occupant::Human {
                self.start = None;
                continue;
            }
            self.start.take_if(|start| start.seed != state.base.seed);
            let start = *self.start.get_or_insert(Start {
                seed: state.base.seed,
                position: body.position,
                points: held.points(),
            });
            let has_left = !(body.position - start.position).is_within(Fx::from_num(FIRST_STEPS_M));
            let has_attacked = |form| body.form == form && body.cues.has(Cue::Action);
            let is_changing = body.changing_ticks > 0;
            let signs = [
                (Lesson::Move, has_left && body.speed != 0),
                (Lesson::Score, state.mode() == Mode::Hill && held.points() > start.points),
                (Lesson::Shove, has_attacked(Form::Ant)),
                (Lesson::Jump, signals.has(Signal::Jump)),
                (Lesson::ChangeForm, body.form != Form::Ant && is_changing),
                (Lesson::Boost, signals.has(Signal::Boost)),
                (Lesson::Ram, body.form == Form::Car && signals.has(Signal::WindUp)),
                (Lesson::Fire, has_attacked(Form::Tank)),
                (Lesson::Gust, has_attacked(Form::Plane)),
                (Lesson::ChangeBack, body.form == Form::Ant && is_changing),
            ];
            for (lesson, is_shown) in signs {
                if is_shown && !learned.contains(&lesson) && !shown.contains(&lesson) {
                    shown.push(lesson);
                }
            }
        }
        shown
    }

    /// The first lesson that is not learned and can be done now.
    pub fn prompt(arena: &Arena, state: &State, seat: usize, learned: &[Lesson]) -> Option<Prompt> {
        let body = &state.base.seats[seat].body;
        if !state.round.is_live() || !state.base.seats[seat].is_taken() {
            return None;
        }
        let has_a_rival_within = |metres: i32| {
            state
                .opponents(seat)
                .any(|other| (state.base.seats[other].body.position - body.position).is_within(metres.into()))
        };
        let is_possible = |lesson: &Lesson| match lesson {
            Lesson::Score => state.mode() == Mode::Hill,
            Lesson::Shove => has_a_rival_within(SHOVE_M),
            Lesson::Ram => has_a_rival_within(RAM_M),
            // A race says which form to take.
            Lesson::ChangeForm => state.mode() != Mode::Race && arena.world().is_gentle(body.position),
            Lesson::ChangeBack => state.mode() != Mode::Race,
            _ => true,
        };
        let lesson =
            *lessons_of(body.form).iter().find(|lesson| !learned.contains(lesson) && is_possible(lesson))?;
        let (text, presses) = match lesson {
            Lesson::Move if body.scheme == Scheme::Click && body.form == Form::Ant => {
                ("Walk: pick a spot on the ground", vec![Press::Click])
            }
            Lesson::Move if body.form == Form::Ant => ("Walk", vec![Press::Hold(Button::Up)]),
            Lesson::Move => ("Drive", vec![Press::Hold(Button::Up)]),
            Lesson::Score => way_to_score(arena, state, body),
            Lesson::Shove => ("Shove a rival", vec![Press::Action]),
            Lesson::Jump => ("Jump to dodge", vec![Press::Special]),
            Lesson::ChangeForm => ("Turn into a car", vec![Press::Become(Form::Car)]),
            Lesson::Boost => ("Boost", vec![Press::Special]),
            Lesson::Ram => ("Ram a rival", vec![Press::Action]),
            Lesson::Fire => ("Fire at the red circle", vec![Press::Action]),
            Lesson::Gust => ("Blow away whoever is below", vec![Press::Action]),
            Lesson::ChangeBack => ("Turn back into an ant", vec![Press::Become(Form::Ant)]),
        };
        Some(Prompt { lesson, text, presses })
    }
}

fn lessons_of(form: Form) -> &'static [Lesson] {
    use Lesson::*;
    match form {
        Form::Ant => &[Move, Score, Shove, Jump, ChangeForm],
        Form::Tank => &[Move, Fire, ChangeBack],
        Form::Plane => &[Boost, Gust, ChangeBack],
        _ => &[Move, Boost, Ram, ChangeBack],
    }
}

/// The keys for the way to the ring, from where the ant stands and faces.
fn way_to_score(arena: &Arena, state: &State, body: &Body) -> (&'static str, Vec<Press>) {
    let (centre, radius) = Hill::ring(arena, state);
    if (centre - body.position).is_within(radius * Fx::from_num(WELL_INSIDE)) {
        return ("Stay in the ring to score", Vec::new());
    }
    let text = "Run to the golden ring";
    if body.scheme == Scheme::Click {
        return (text, vec![Press::Click]);
    }
    let bearing: f32 = ((centre - body.position).heading() - body.heading).signed_degrees().to_num();
    let is_behind = bearing.abs() > 90.0 + ASIDE_DEG;
    let text = if is_behind { "The golden ring is behind you" } else { text };
    // Only the combined scheme steps sideways and back. The others turn.
    let sidesteps = body.scheme == Scheme::Combined;
    let is_aside = bearing.abs() > ASIDE_DEG && (!sidesteps || bearing.abs() < 180.0 - ASIDE_DEG);
    let buttons = [
        (Button::Fast, body.scheme != Scheme::Basic),
        (Button::Up, bearing.abs() < 90.0 - ASIDE_DEG),
        (Button::Down, sidesteps && is_behind),
        (if bearing > 0.0 { Button::Right } else { Button::Left }, is_aside),
    ];
    (
        text,
        buttons
            .into_iter()
            .filter(|&(_, is_needed)| is_needed)
            .map(|(button, _)| Press::Hold(button))
            .collect(),
    )
}
