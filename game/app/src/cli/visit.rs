//! What a command's stay in a room came to.

use antics_rollback::Ending;
use antics_session::{Antics, FullReport};

use super::failure::Failure;

pub struct Visit {
    /// It is written whatever the outcome.
    pub report: FullReport,
    pub outcome: Result<(), Failure>,
}

impl Visit {
    pub fn of(ending: &Ending<Antics>) -> Self {
        Self {
            report: ending.me.map(|me| FullReport::new(me, &ending.stats)).unwrap_or_default(),
            outcome: ending.failure.clone().map_or(Ok(()), |message| Err(Failure::Failed(message))),
        }
    }

    pub fn never_began(failure: Failure) -> Self {
        Self { report: FullReport::default(), outcome: Err(failure) }
    }
}
