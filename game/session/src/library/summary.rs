//! A replay's mode, map, players and winners.

use antics_content::Level;
use antics_rollback::Game;
use antics_rollback::replay::{Condition, Outline, ReplayError};
use antics_sim::{Mode, Occupant, SEATS};
use serde::Serialize;

use crate::{Match, Party};

/// Quick to read, however long the match.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Summary {
    /// The word that `--mode` takes.
    pub mode: &'static str,
    /// Their version.
    pub rules: u32,
    /// The host's, on which a cup begins.
    pub map: String,
    /// Its last position.
    pub ticks: u32,
    /// As the match was decided, or else at its end.
    pub players: Vec<Player>,
    /// Seats. Empty if nobody won.
    pub winners: Vec<usize>,
    /// Of its file.
    #[serde(skip)]
    pub condition: Condition,
}

/// Who had a seat.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Player {
    /// From 0.
    pub seat: usize,
    /// Plain text.
    pub name: String,
    /// Also for a person whose seat a bot was playing.
    pub bot: bool,
}

impl Summary {
    /// Of a replay's file.
    pub fn read(file: &[u8]) -> Result<Self, ReplayError> {
        let Outline::<Party> { rules_version, level, ticks, state, sample, names, condition, .. } =
            Outline::read(file)?;
        let map = Level::name_in(&level).ok_or(ReplayError::Corrupt("the map is damaged".into()))?;
        let one = |winner: Option<u8>| winner.map(usize::from).into_iter().collect();
        let (mode, mut winners): (_, Vec<usize>) = match &state {
            Some(Match::Party(state)) => {
                (if state.cup.is_some() { "cup" } else { state.mode().name() }, state.winners().collect())
            }
            Some(Match::Classic(state)) => {
                (if state.rules.mode == Mode::Roam { "roam" } else { "classic" }, one(state.winner))
            }
            None => (sample.outcome().0, one(sample.outcome().1)),
        };
        winners.retain(|&seat| seat < SEATS);
        let player = |(seat, name): (usize, String)| {
            let occupant = state.as_ref().map(|state| state.base().seats[seat].occupant);
            // A free seat bears the name of the bot that would take it.
            let has_left = !name.is_empty() && name != Party::bot_name(seat);
            let is_there = sample.is_taken(seat) || has_left;
            let name = if name.is_empty() { unnamed(seat) } else { name };
            is_there.then_some(Player { seat, name, bot: occupant == Some(Occupant::Bot) })
        };
        let players = names.into_iter().enumerate().filter_map(player).collect();
        Ok(Self { mode, rules: rules_version, map, ticks, players, winners, condition })
    }

    /// In the order of their seats.
    pub fn winners_names(&self) -> Vec<&str> {
        let winners = self.players.iter().filter(|player| self.winners.contains(&player.seat));
        winners.map(|player| player.name.as_str()).collect()
    }
}

pub(super) fn unnamed(seat: usize) -> String {
    format!("Player {}", seat + 1)
}
