//! Race.

use antics_sim::party::{Gate, Race};
use antics_sim::{Form, TICKS_PER_SECOND};
use bevy::prelude::*;

use super::board::{Board, Landmark, LandmarkKind, Row, Scene, Signpost};
use crate::colours::rgb;
use crate::window::ui::widgets;

pub const INTRODUCTION: (&str, &str) =
    ("Race", "Drive, fly and run through the gates, each in its own form.");
/// Someone who is lost is told for this last part of the time until they are put back.
const WARNING_SHARE: f32 = 0.375;

/// What a gate asks for, what to turn into for it, and its colour.
fn marking(gate: &Gate) -> (&'static str, &'static str, Vec3) {
    match gate.form {
        Form::Ant => ("Run", "an ant", rgb(0xff7ab8)),
        Form::Plane => ("Fly", "a plane", rgb(0x56d0ff)),
        _ => ("Drive", "a car", rgb(0xffc21f)),
    }
}

pub fn board(scene: Scene, race: &Race) -> Board {
    let Scene { arena, state, seat } = scene;
    let Some(course) = arena.course() else { return Board::default() };
    let (laps, gates_a_lap) = (Race::laps(arena, state), course.gates().len() as u16);
    let lap_of = |seat: usize| (race.racers[seat].gates / gates_a_lap + 1).min(laps);
    let row = |seat: usize| Row {
        seat,
        score: race.racers[seat].finished_at.map_or_else(|| format!("Lap {}", lap_of(seat)), stopwatch),
        progress: f32::from(race.racers[seat].gates) / f32::from(laps * gates_a_lap),
        is_lit: race.racers[seat].finished_at.is_some(),
    };
    let mut board = Board { rows: state.ranking(arena).map(row).collect(), ..default() };

    let racing = seat.filter(|&seat| race.racers[seat].finished_at.is_none());
    let next = racing.map(|seat| course.gate_after(race.racers[seat].gates));
    // It would stand between the camera and the racer.
    let passed = racing.map(|seat| course.gate_before(race.racers[seat].gates));
    for gate in course.gates().iter().filter(|&gate| !passed.is_some_and(|passed| std::ptr::eq(passed, gate)))
    {
        let (is_next, (_, _, colour)) = (next.is_some_and(|next| std::ptr::eq(next, gate)), marking(gate));
        let colour = colour.extend(if is_next || next.is_none() { 0.95 } else { 0.3 });
        let landmark = Landmark::new(LandmarkKind::Gate(gate.form), gate.position, gate.radius, colour);
        board.landmarks.push(Landmark { heading: gate.heading, has_beam: is_next, ..landmark });
    }
    board.caption = format!("{laps} laps");
    let place = board.rows.iter().position(|row| Some(row.seat) == seat).map(widgets::ordinal);
    if let (Some(seat), Some(gate), Some(place)) = (racing, next, &place) {
        let (verb, _, colour) = marking(gate);
        board.signposts.push(Signpost {
            position: gate.position,
            label: format!("{verb}: "),
            colour,
            hidden_within_m: 0.0,
        });
        board.caption = format!("{place}, lap {} of {laps}", lap_of(seat));
        board.short_caption = format!("Lap {}/{laps}", lap_of(seat));
        if lost_seconds(scene, race, seat).is_none() {
            board.wanted_form = wanted_form(scene, seat, gate);
        }
        board.prompt = prompt(scene, race, seat, gate);
    } else if let Some(place) = place {
        board.prompt = Some(format!("Finished {place}!"));
    }
    if race.won_at.is_some() {
        board.caption = "Left to finish in".into();
    }
    board
}

/// Until a racer is put back, once it is time to warn them.
fn lost_seconds(Scene { arena, state, .. }: Scene, race: &Race, seat: usize) -> Option<u32> {
    let patience = race.patience(arena, state, seat);
    let ticks_left = patience.saturating_sub(race.racers[seat].lost_ticks);
    (f32::from(ticks_left) < f32::from(patience) * WARNING_SHARE)
        .then(|| u32::from(ticks_left).div_ceil(TICKS_PER_SECOND))
}

fn wanted_form(scene: Scene, seat: usize, gate: &Gate) -> Option<Form> {
    let body = &scene.state.base.seats[seat].body;
    let is_driving = body.form == Form::Tank && gate.form == Form::Car;
    (body.form != gate.form && !is_driving && body.changing_ticks == 0).then_some(gate.form)
}

fn prompt(scene: Scene, race: &Race, seat: usize, gate: &Gate) -> Option<String> {
    if let Some(seconds) = lost_seconds(scene, race, seat) {
        return Some(format!("Lost? Back to the course in {seconds} s"));
    }
    wanted_form(scene, seat, gate)?;
    let (verb, form, _) = marking(gate);
    Some(match scene.state.base.seats[seat].body.form {
        Form::Plane => format!("{verb} next: bail out as {form} just before the gate"),
        _ => format!("{verb}! Change into {form}"),
    })
}

/// To a tenth of a second.
pub fn stopwatch(ticks: u32) -> String {
    let tenths = ticks / (TICKS_PER_SECOND / 10);
    format!("{}:{:02}.{}", tenths / 600, tenths / 10 % 60, tenths % 10)
}
