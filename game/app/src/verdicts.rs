//! Which modes a map is good for.

use std::fmt;

use antics_sim::party::{Arena, Mode};

/// Each holds what the map needs.
#[derive(Clone, Copy, PartialEq)]
pub enum Verdict {
    Good,
    Poor(&'static str),
    Unplayable(&'static str),
}

impl Verdict {
    pub fn of(arena: &Arena, mode: Mode) -> Self {
        let poor = || arena.flaw(mode).map(Self::Poor);
        arena.lack(mode).map(Self::Unplayable).or_else(poor).unwrap_or(Self::Good)
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Good => write!(formatter, "ok"),
            Self::Poor(need) => write!(formatter, "poor, it needs {need}"),
            Self::Unplayable(need) => write!(formatter, "no, it needs {need}"),
        }
    }
}

#[derive(Clone)]
pub struct Verdicts(Vec<(Mode, Verdict)>);

impl Verdicts {
    pub fn of(arena: &Arena) -> Self {
        Self(Mode::ALL.iter().map(|&mode| (mode, Verdict::of(arena, mode))).collect())
    }

    pub fn each(&self) -> impl Iterator<Item = (Mode, Verdict)> {
        self.0.iter().copied()
    }
}
