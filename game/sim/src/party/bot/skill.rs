//! What tells one level of bot from another: reaction, aim and judgement, and never speed or strength.

use serde::{Deserialize, Serialize};

use crate::Fx;
use crate::math::{ratio, whole};

/// How well a bot plays.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum BotLevel {
    /// A newcomer beats it.
    Easy,
    /// Between the two.
    #[default]
    Normal,
    /// It makes a regular work.
    Hard,
}

impl BotLevel {
    /// From the weakest.
    pub const ALL: [Self; 3] = [Self::Easy, Self::Normal, Self::Hard];

    /// In lower case, as flags have it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Easy => "easy",
            Self::Normal => "normal",
            Self::Hard => "hard",
        }
    }

    pub(super) fn skill(self) -> &'static Skill {
        match self {
            Self::Easy => &EASY,
            Self::Normal => &NORMAL,
            Self::Hard => &HARD,
        }
    }
}

pub(in crate::party) struct Skill {
    /// Before it acts on a new gate, ring or kick-off, or an opponent's kick.
    pub reaction_ticks: u16,
    /// Between its attacks, at least. It may be twice as long.
    pub hesitation_ticks: u16,
    /// Of the attacks that it could jump over, in a hundred.
    pub dodges: u32,
    /// To either side, at most.
    pub aim_error_deg: Fx,
    /// How much of a target's coming movement it allows for. Below zero, it aims where the target was.
    pub lead: Fx,
    /// How long before the ring moves it sets off.
    pub foresight_ticks: u16,
    /// From 0 to 1: how far it weighs targets and pickups, and does not just take the nearest.
    pub judgement: Fx,
    /// The cosine of the widest angle from which it tries a shot at goal.
    pub shooting_line: Fx,
    /// Whether it charges its shoves.
    pub charges: bool,
    /// Whether it sees where a boost would pay.
    pub boosts: bool,
    /// How fast it dares to drive, in m/s.
    pub daring_m_s: Fx,
}

const EASY: Skill = Skill {
    reaction_ticks: 70,
    hesitation_ticks: 150,
    dodges: 0,
    aim_error_deg: whole(24),
    lead: ratio(-1, 2),
    foresight_ticks: 0,
    judgement: Fx::ZERO,
    shooting_line: ratio(1, 2),
    charges: false,
    boosts: false,
    daring_m_s: whole(15),
};

const NORMAL: Skill = Skill {
    reaction_ticks: 28,
    hesitation_ticks: 60,
    dodges: 15,
    aim_error_deg: whole(12),
    lead: ratio(1, 4),
    foresight_ticks: 90,
    judgement: ratio(1, 2),
    shooting_line: ratio(7, 10),
    charges: false,
    boosts: true,
    daring_m_s: whole(20),
};

const HARD: Skill = Skill {
    reaction_ticks: 8,
    hesitation_ticks: 14,
    dodges: 50,
    aim_error_deg: whole(3),
    lead: Fx::ONE,
    foresight_ticks: 260,
    judgement: Fx::ONE,
    shooting_line: ratio(4, 5),
    charges: true,
    boosts: true,
    daring_m_s: whole(30),
};
