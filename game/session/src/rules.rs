//! Which rules a room plays, and with which options.

use antics_sim::party::{self, Options, Program};
use antics_sim::{Mode, RULES_VERSION, Rules};
use serde::{Deserialize, Serialize};

/// The host's choices. The first two encode exactly as [`Rules`] does, so a peer of rules 1 alone can share the room.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum MatchRules {
    /// The hill under rules 1.
    Classic {
        /// Bodies slide down steep slopes.
        sliding: bool,
    },
    /// Free roam under rules 1.
    ClassicRoam {
        /// Likewise.
        sliding: bool,
    },
    /// Rules 2. From here on, a variant's number is its version of the rules.
    Party(Options),
}

impl Default for MatchRules {
    fn default() -> Self {
        Self::of(party::Mode::Hill)
    }
}

impl MatchRules {
    /// One round under the newest rules, with the default options.
    pub fn of(mode: party::Mode) -> Self {
        Self::Party(Options::new(Program::Single(mode)))
    }

    /// A cup of three rounds, with the default options.
    pub fn cup() -> Self {
        Self::Party(Options::new(Program::Cup { rounds: Program::CUP_ROUNDS[0] }))
    }

    /// By the word that `--mode` takes.
    pub fn named(name: &str) -> Option<Self> {
        match name {
            "classic" => Some(Self::Classic { sliding: true }),
            "cup" => Some(Self::cup()),
            _ => party::Mode::ALL.iter().find(|mode| mode.name() == name).copied().map(Self::of),
        }
    }

    /// Those of rules 2, or else those of rules 1.
    pub fn options(self) -> Result<Options, Rules> {
        match self {
            Self::Classic { sliding } => Err(Rules { mode: Mode::Hill, sliding }),
            Self::ClassicRoam { sliding } => Err(Rules { mode: Mode::Roam, sliding }),
            Self::Party(options) => Ok(options),
        }
    }

    /// Refuses encoded settings that are for rules after `newest`.
    pub(crate) fn check(bytes: &[u8], newest: u32) -> Result<(), String> {
        match bytes.first().map(|&variant| u32::from(variant).max(RULES_VERSION)) {
            Some(theirs) if theirs > newest => {
                Err(format!("rules version {theirs}, and this game has version {newest}"))
            }
            _ => Ok(()),
        }
    }
}
