//! Hill.

use antics_sim::party::Hill;
use antics_sim::{Fx, SiteKind, TICKS_PER_SECOND, World, Zone};
use bevy::prelude::*;

use super::board::{Board, GOLD, Landmark, LandmarkKind, Row, Scene, Signpost};

pub const INTRODUCTION: (&str, &str) = ("Hill", "Stand in the golden ring, and knock the others out of it.");

pub fn board(Scene { arena, state, seat }: Scene, hill: &Hill) -> Board {
    let winning_points = Hill::winning_points(arena, state);
    let is_holding = |seat| hill.is_holding(arena, state, seat);
    let row = |seat: usize| {
        let points = state.base.seats[seat].points();
        Row {
            seat,
            score: points.to_string(),
            progress: points as f32 / winning_points as f32,
            is_lit: is_holding(seat),
        }
    };
    let prompt = |seat: usize| match hill.lockout_ticks[seat] {
        0 if is_holding(seat) => Some(holding(state.seats().filter(|&seat| is_holding(seat)).count())),
        0 => (state.base.seats[seat].score == 0).then(|| "Get to the golden ring!".into()),
        ticks => {
            Some(format!("Knocked out! You can score again in {}", ticks.div_ceil(TICKS_PER_SECOND as u16)))
        }
    };
    let (_, radius) = Hill::ring(arena, state);
    Board {
        rows: state.ranking(arena).map(row).collect(),
        prompt: seat.and_then(prompt),
        ..of_the_ring(arena.world(), state.base.zone, radius, winning_points)
    }
}

pub fn holding(sharers: usize) -> String {
    if sharers > 1 { format!("Scoring, split {sharers} ways") } else { "The hill is yours!".into() }
}

/// Where the ring is and where it goes next, under any rules.
pub fn of_the_ring(world: &World, zone: Zone, radius: Fx, winning_points: u32) -> Board {
    let mut board = Board { caption: format!("First to {winning_points}"), ..default() };
    let mut mark = |site: u8, radius: Fx, label: &str, colour: Vec4, is_shown: bool| {
        let position = world.map().site(site).position;
        let hidden_within_m = radius.to_num::<f32>() * 1.2;
        board.signposts.push(Signpost {
            position,
            label: label.into(),
            colour: colour.truncate(),
            hidden_within_m,
        });
        let ring = Landmark { has_beam: true, ..Landmark::new(LandmarkKind::Ring, position, radius, colour) };
        board.landmarks.extend(is_shown.then_some(ring));
    };
    let next = zone.announced(world);
    if let Some(next) = next {
        let blinks_off = zone.ticks_left % 60 < 12;
        mark(next, world.tuning().hill.radius_m, "Next: ", Vec3::ONE.extend(0.55), !blinks_off);
    }
    mark(zone.site, radius, "", GOLD.extend(0.85), true);
    if let Some(next) = next {
        let seconds = u32::from(zone.ticks_left).div_ceil(TICKS_PER_SECOND);
        let kind = match world.map().site(next).kind {
            SiteKind::Valley => "valley",
            SiteKind::Plateau => "plateau",
            SiteKind::Peak => "peak",
        };
        board.caption = format!("To a {kind} in {seconds} s");
        board.short_caption = format!("Moves: {seconds}");
    }
    board
}
