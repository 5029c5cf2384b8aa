//! How much of each pose of rules 2 a body shows.

use antics_sim::party::{Attack, Flight, Phase, State};

/// A wind-up must show within its first frames, so this is brisker than the motions' cross-fade.
const FADE_S: f32 = 0.07;
/// A charge looks full after this long.
const CHARGE_TICKS: f32 = 36.0;
const PODIUM_PLACES: u8 = 3;

/// Each from 0 to 1. They lie over whatever the body's [`Motion`](antics_sim::Motion) is.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Flourish {
    /// Drawing back for an attack. It deepens with the charge.
    pub wind_up: f32,
    /// In the air by its own choice.
    pub jump: f32,
    /// Thrown by a big hit.
    pub launch: f32,
    /// Dizzy from hits.
    pub wobble: f32,
    /// On the podium.
    pub cheer: f32,
    /// Beside it.
    pub applause: f32,
}

impl Flourish {
    /// Fades toward what a seat is doing, over a frame that lasts `seconds`.
    pub fn follow(&mut self, state: &State, seat: usize, seconds: f32) {
        let player = &state.players[seat];
        let wind_up = match player.attack {
            Attack::Charging { ticks } => 0.5 + 0.5 * (f32::from(ticks) / CHARGE_TICKS).min(1.0),
            Attack::WindingUp { .. } => 1.0,
            _ => 0.0,
        };
        let is_over = state.round.phase == Phase::Podium;
        let places_that_cheer = if player.team.is_some() && state.cup.is_none() { 1 } else { PODIUM_PLACES };
        let is_placed = state.round.places[seat].is_some_and(|place| place < places_that_cheer);
        let wanted = [
            (&mut self.wind_up, wind_up),
            (&mut self.jump, f32::from(player.flight == Some(Flight::Jump))),
            (&mut self.launch, f32::from(player.flight == Some(Flight::Launch))),
            (&mut self.wobble, player.wobble.to_num()),
            (&mut self.cheer, f32::from(is_over && is_placed)),
            (&mut self.applause, f32::from(is_over && !is_placed)),
        ];
        let step = seconds / FADE_S;
        for (shown, wanted) in wanted {
            *shown += (wanted - *shown).clamp(-step, step);
        }
    }
}
