//! Runs one body from a script, through the same key mapping and simulation as the game.

use std::fmt;

use antics_sim::party::{self, Arenas, Options, Program};
use antics_sim::{
    Aim, Angle, Body, Form, Fx, Input, Mode, Occupant, Rules, SEATS, Scheme, State, Vec2, World,
};

use crate::{Button, Controls};

/// The columns that a [`Row`] prints.
pub const CSV_HEADER: &str = "tick,x,y,z,heading,view_pitch,pitch,roll,speed,ground,motion";
/// Over four hours.
const MAX_TICKS: u64 = 1_000_000;
const WORDS: [(&str, Button); 13] = [
    ("up", Button::Up),
    ("down", Button::Down),
    ("left", Button::Left),
    ("right", Button::Right),
    ("shift", Button::Fast),
    ("alt", Button::Alt),
    ("capslock", Button::LatchFast),
    ("pageup", Button::TiltUp),
    ("pagedown", Button::TiltDown),
    ("action", Button::Action),
    ("stepleft", Button::StepLeft),
    ("stepright", Button::StepRight),
    ("zoom", Button::Zoom),
];

/// Under rules 2. Both hold the same button.
const SPECIAL_WORDS: [&str; 2] = ["jump", "boost"];

/// What is wrong with a script.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {reason}")]
pub struct ScriptError {
    /// Counted from 1.
    pub line: usize,
    /// For the person who wrote it.
    pub reason: String,
}

#[derive(Debug, Default)]
struct Line {
    ticks: u64,
    held: Vec<Button>,
    holds_special: bool,
    look: (f64, f64),
    click: Option<Vec2>,
    form: Option<Form>,
}

/// What is held, and for how many ticks. docs/tuning.md has the words.
#[derive(Debug)]
pub struct Script(Vec<Line>);

impl Script {
    /// Refuses the first line that is wrong.
    pub fn parse(text: &str) -> Result<Self, ScriptError> {
        Self::parse_with(text, &[])
    }

    /// Likewise, with the words of rules 2.
    pub fn parse_for_party(text: &str) -> Result<Self, ScriptError> {
        Self::parse_with(text, &SPECIAL_WORDS)
    }

    fn parse_with(text: &str, special_words: &[&str]) -> Result<Self, ScriptError> {
        let (mut lines, mut total) = (Vec::new(), 0u64);
        for (index, text) in text.lines().enumerate() {
            let refuse = |reason| ScriptError { line: index + 1, reason };
            if let Some(line) = parse_line(text, special_words).map_err(refuse)? {
                total = total.saturating_add(line.ticks);
                if total > MAX_TICKS {
                    return Err(refuse(format!("a script runs for at most {MAX_TICKS} ticks")));
                }
                lines.push(line);
            }
        }
        Ok(Self(lines))
    }
}

fn parse_line(text: &str, special_words: &[&str]) -> Result<Option<Line>, String> {
    let text = text.split('#').next().unwrap_or_default().to_lowercase().replace('−', "-");
    // Spaces around `=` and `,` are not meant to split a word.
    let text = text.split_whitespace().collect::<Vec<_>>().join(" ");
    let text = text.replace(" =", "=").replace("= ", "=").replace(" ,", ",").replace(", ", ",");
    let mut words = text.split_whitespace();
    let Some(count) = words.next() else { return Ok(None) };
    let ticks = count.parse().map_err(|_| format!("a line starts with a number of ticks, not `{count}`"))?;
    let mut line = Line { ticks, ..Line::default() };
    for word in words {
        match word.split_once('=') {
            Some(("look", pair)) => {
                line.look = parse_pair(pair).map(|point| (point.x.to_num(), point.z.to_num()))?
            }
            Some(("click", pair)) => line.click = Some(parse_pair(pair)?),
            Some(("form", name)) => line.form = Some(parse_form(name)?),
            _ if special_words.contains(&word) => line.holds_special = true,
            _ => {
                let known = || [&WORDS.map(|(word, _)| word), special_words].concat().join(", ");
                let button = WORDS.iter().find(|(known, _)| *known == word).map(|(_, button)| *button);
                line.held
                    .push(button.ok_or_else(|| {
                        format!("`{word}` is none of {}, look=, click= and form=", known())
                    })?);
            }
        }
    }
    Ok(Some(line))
}

/// Two numbers with a comma between them.
pub fn parse_pair(text: &str) -> Result<Vec2, String> {
    let number =
        |text: &str| text.trim().parse::<Fx>().ok().filter(|number| number.unsigned_abs() <= 100_000);
    let pair = text.split_once(',').and_then(|(x, z)| Some(Vec2::new(number(x)?, number(z)?)));
    pair.ok_or_else(|| format!("`{text}` should be two numbers within ±100000, such as 12.5,-30"))
}

/// In any case. The error lists the choices.
pub fn parse_form(name: &str) -> Result<Form, String> {
    let form = Form::ALL.into_iter().find(|form| form.name().eq_ignore_ascii_case(name));
    form.ok_or_else(|| format!("`{name}` is none of {}", Form::ALL.map(Form::name).join(", ")))
}

/// How the traced body begins.
#[derive(Clone, Copy, Debug, Default)]
pub struct Start {
    /// What it is.
    pub form: Form,
    /// How it is steered.
    pub scheme: Scheme,
    /// Where it stands.
    pub at: Vec2,
    /// Clockwise from north.
    pub heading: Angle,
    /// It does not slide down slopes.
    pub no_sliding: bool,
}

/// One tick of a trace. It displays as a line of CSV.
#[derive(Clone, Copy, Debug)]
pub struct Row {
    /// 0 is the starting state.
    pub tick: u32,
    /// After that many steps.
    pub body: Body,
    /// The terrain's height under the body.
    pub ground: Fx,
}

impl fmt::Display for Row {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let Self { tick, body, ground } = self;
        // Rounded first, so that nothing prints as -0.0000 or as a heading of 360.
        let round = |value: Fx| (value.to_num::<f64>() * 1e4).round() / 1e4 + 0.0;
        let place = [body.position.x, body.y, body.position.z].map(round);
        let angles = [body.view_pitch, body.pitch, body.roll].map(|angle| round(angle.signed_degrees()));
        write!(formatter, "{tick}")?;
        for value in place
            .into_iter()
            .chain([round(body.heading.degrees()) % 360.0])
            .chain(angles)
            .chain([body.speed, *ground].map(round))
        {
            write!(formatter, ",{value:.4}")?;
        }
        write!(formatter, ",{}", format!("{:?}", body.motion).to_lowercase())
    }
}

/// The starting state as tick 0, then a row for each tick.
pub fn run<'a>(world: &'a World, start: Start, script: &'a Script) -> impl Iterator<Item = Row> + 'a {
    let mut state = State::new(world, Rules { mode: Mode::Roam, sliding: !start.no_sliding }, 0);
    state.seat(world, 0, Occupant::Human, 1);
    state.seats[0].body = start.body(world);
    let step = move |inputs: &[Input; SEATS]| {
        antics_sim::step(world, &mut state, inputs);
        state.seats[0].body
    };
    play(world, start, script, step)
}

/// Likewise, under rules 2, with no ball or pickups.
pub fn run_party<'a>(arenas: &'a Arenas, start: Start, script: &'a Script) -> impl Iterator<Item = Row> + 'a {
    let (world, mut options) = (arenas.get(0).world(), Options::new(Program::Single(party::Mode::Roam)));
    options.sliding = !start.no_sliding;
    options.pickups = false;
    let mut state = party::State::new(arenas, options, 0);
    state.reseat(
        arenas,
        std::array::from_fn(|seat| (if seat == 0 { Occupant::Human } else { Occupant::Empty }, 1)),
    );
    state.ball = None;
    state.base.seats[0].body = start.body(world);
    let step = move |inputs: &[Input; SEATS]| {
        party::step(arenas, &mut state, inputs);
        state.base.seats[0].body
    };
    play(world, start, script, step)
}

impl Start {
    fn body(&self, world: &World) -> Body {
        Body { scheme: self.scheme, ..Body::placed(world, self.form, self.at, self.heading) }
    }
}

fn play<'a>(
    world: &'a World,
    start: Start,
    script: &'a Script,
    mut step: impl FnMut(&[Input; SEATS]) -> Body + 'a,
) -> impl Iterator<Item = Row> + 'a {
    let mut body = start.body(world);
    let mut controls = Controls::default();
    controls.scheme = start.scheme;
    let row = |tick, body: Body| Row { tick, body, ground: world.terrain().height(body.position) };
    // Lets the controls meet the body, so that the script's first look is not lost.
    controls.next_input(world, &body);

    let lines = script.0.iter().flat_map(|line| (0..line.ticks).map(move |tick| (line, tick == 0)));
    std::iter::once(row(0, body)).chain((1..).zip(lines).map(move |(tick, (line, is_first))| {
        if is_first {
            controls.release_all();
            controls.set_special(line.holds_special);
            line.held.iter().for_each(|&button| controls.set(button, true));
            line.click.into_iter().for_each(|point| controls.click(Aim::Point(point)));
            line.form.into_iter().for_each(|form| controls.want_form(form));
        }
        controls.look(line.look.0, line.look.1);
        let mut inputs = [Input::default(); SEATS];
        inputs[0] = controls.next_input(world, &body);
        body = step(&inputs);
        row(tick, body)
    }))
}
