//! What the host chooses.

use serde::{Deserialize, Serialize};

use super::{BotLevel, Mode};
use crate::Fx;

/// What the host chooses for a match, apart from the map.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Options {
    /// One round, or a cup.
    pub program: Program,
    /// Of each round.
    pub length: Length,
    /// In Ball.
    pub teams: Teams,
    /// Also of those that stand in for a player.
    pub bot_level: BotLevel,
    /// Pickups grow.
    pub pickups: bool,
    /// Bodies slide down steep slopes.
    pub sliding: bool,
    /// Bots take empty seats to even the teams.
    pub evens_teams: bool,
}

impl Options {
    /// With all else as the lobby first has it.
    pub fn new(program: Program) -> Self {
        Self {
            program,
            length: Length::Normal,
            teams: Teams::BySeat,
            bot_level: BotLevel::Normal,
            pickups: true,
            sliding: true,
            evens_teams: true,
        }
    }
}

/// What a match consists of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Program {
    /// One round.
    Single(Mode),
    /// Changing modes and maps.
    Cup {
        /// One of [`Program::CUP_ROUNDS`].
        rounds: u8,
    },
}

impl Program {
    /// How many rounds a cup may have.
    pub const CUP_ROUNDS: [u8; 2] = [3, 5];
}

/// It scales a round's time, points, laps and goals alike.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Length {
    /// Half.
    Short,
    /// As tuned.
    Normal,
    /// Half as much again.
    Long,
}

impl Length {
    /// In the order in which they are offered.
    pub const ALL: [Self; 3] = [Self::Short, Self::Normal, Self::Long];

    /// In lower case, as flags have it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Short => "short",
            Self::Normal => "normal",
            Self::Long => "long",
        }
    }

    /// Rounded up, so that no target becomes zero.
    pub(super) fn scale(self, amount: Fx) -> u32 {
        let halves = match self {
            Self::Short => 1,
            Self::Normal => 2,
            Self::Long => 3,
        };
        (amount * halves / 2).ceil().to_num()
    }
}

/// Who plays with whom. Whichever it is, a side has four at most, and bots even them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Teams {
    /// Even seats against odd ones.
    BySeat,
    /// Drawn for each round.
    Shuffled,
    /// The people on one side.
    AgainstBots,
}

impl Teams {
    /// In the order in which they are offered.
    pub const ALL: [Self; 3] = [Self::BySeat, Self::Shuffled, Self::AgainstBots];

    /// In lower case, as flags have it.
    pub fn name(self) -> &'static str {
        match self {
            Self::BySeat => "by-seat",
            Self::Shuffled => "shuffled",
            Self::AgainstBots => "against-bots",
        }
    }
}
