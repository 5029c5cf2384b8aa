//! Where this peer stands. What the others are told of it is derived from this.

use crate::{Closed, Millis};

/// How long a newcomer tries while nothing moves, before it is told that it cannot get in.
const JOIN_DEADLINE_MS: Millis = 20_000;
/// How long someone who was in tries to get back.
const EXCLUDED_DEADLINE_MS: Millis = 60_000;
/// How long a spectator stays once every player has gone.
const DESERTED_MS: Millis = 6000;
const LEAVE_DEADLINE_MS: Millis = 2000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    /// Not let in yet. `since` moves on while the level keeps arriving.
    Joining {
        since: Millis,
    },
    Member(Phase),
    /// It has met a stronger group, and waits to be let in.
    Excluded {
        since: Millis,
    },
    /// `alone_since` is set while it hears no player.
    Spectator {
        alone_since: Option<Millis>,
    },
    /// It stays to report like anyone else, so that no tick it confirmed is lost with it.
    Leaving {
        since: Millis,
        phase: Phase,
    },
    Closed(Closed),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Phase {
    Running,
    /// It has stopped this epoch for good.
    Halted,
}

/// Why a role cannot go on.
#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Expiry {
    NeverGotIn,
    NeverGotBack,
    Deserted,
    Left,
}

/// What a role's course depends on.
#[derive(Clone, Copy)]
pub(crate) struct Surroundings {
    pub has_coordinator: bool,
    pub is_outranked: bool,
    /// Some player is still connected, even if silent.
    pub has_company: bool,
}

impl Role {
    pub fn is_halted(&self) -> bool {
        matches!(
            self,
            Self::Member(Phase::Halted) | Self::Excluded { .. } | Self::Leaving { phase: Phase::Halted, .. }
        )
    }

    pub fn set_phase(&mut self, new: Phase) {
        if let Self::Member(phase) | Self::Leaving { phase, .. } = self {
            *phase = new;
        }
    }

    /// It has been given an epoch to play.
    pub fn begin(&mut self) {
        match self {
            Self::Joining { .. } | Self::Excluded { .. } => *self = Self::Member(Phase::Running),
            _ => self.set_phase(Phase::Running),
        }
    }

    pub fn leave(&mut self, now: Millis) {
        if !matches!(self, Self::Leaving { .. } | Self::Closed(_)) {
            let phase = if self.is_halted() { Phase::Halted } else { Phase::Running };
            *self = Self::Leaving { since: now, phase };
        }
    }

    /// Time for which this peer was frozen does not count against it.
    pub fn postpone(&mut self, gap: Millis) {
        if let Self::Joining { since }
        | Self::Excluded { since }
        | Self::Spectator { alone_since: Some(since) } = self
        {
            *since += gap;
        }
    }

    /// Follows what this peer now knows, and keeps the role's deadline.
    pub fn advance(&mut self, now: Millis, around: Surroundings) -> Option<Expiry> {
        let has_waited = |since: Millis, deadline: Millis| now.saturating_sub(since) > deadline;
        match *self {
            Self::Joining { since } if has_waited(since, JOIN_DEADLINE_MS) => {
                return Some(Expiry::NeverGotIn);
            }
            Self::Member(_) if around.is_outranked => *self = Self::Excluded { since: now },
            Self::Excluded { .. } if !around.is_outranked => *self = Self::Member(Phase::Halted),
            Self::Spectator { .. } if around.has_coordinator => *self = Self::Spectator { alone_since: None },
            Self::Spectator { alone_since: None } => *self = Self::Spectator { alone_since: Some(now) },
            Self::Spectator { alone_since: Some(since) }
                if !around.has_company && has_waited(since, DESERTED_MS) =>
            {
                return Some(Expiry::Deserted);
            }
            Self::Excluded { since } | Self::Spectator { alone_since: Some(since) }
                if has_waited(since, EXCLUDED_DEADLINE_MS) =>
            {
                return Some(Expiry::NeverGotBack);
            }
            Self::Leaving { since, .. } => {
                let is_needed = around.has_coordinator && !around.is_outranked;
                if !is_needed || has_waited(since, LEAVE_DEADLINE_MS) {
                    return Some(Expiry::Left);
                }
            }
            _ => {}
        }
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const LED: Surroundings = Surroundings { has_coordinator: true, is_outranked: false, has_company: true };
    const OUTRANKED: Surroundings = Surroundings { is_outranked: true, ..LED };

    #[test]
    fn being_outranked_is_undone_but_the_epoch_stays_stopped() {
        let mut role = Role::Member(Phase::Running);
        assert_eq!((role.advance(5, OUTRANKED), &role), (None, &Role::Excluded { since: 5 }));
        assert_eq!((role.advance(9, LED), &role), (None, &Role::Member(Phase::Halted)));
    }

    #[test]
    fn the_excluded_give_up_after_a_minute_that_they_were_awake_for() {
        let mut role = Role::Excluded { since: 0 };
        role.postpone(30_000);
        assert_eq!(role.advance(89_000, OUTRANKED), None);
        assert_eq!(role.advance(91_000, OUTRANKED), Some(Expiry::NeverGotBack));
    }
}
