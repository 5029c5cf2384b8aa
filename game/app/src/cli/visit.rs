//! What a command's stay in a room came to.

use antics_avatar::Avatar;
use antics_rollback::{Attachment, Ending};
use antics_room::Invite;
use antics_session::{FullReport, Party};

use super::failure::Failure;
use crate::plan::{joined_room, remote_server};

pub struct Visit {
    /// It is written whatever the outcome.
    pub report: FullReport,
    pub outcome: Result<(), Failure>,
}

impl Visit {
    pub fn of(ending: &Ending<Party>) -> Self {
        let mut report = ending.me.map(|me| FullReport::of_party(me, &ending.stats)).unwrap_or_default();
        // Whatever else a player attached left them an ant.
        let is_avatar = |attachment: &Attachment| Avatar::decode(attachment.bytes()).is_ok();
        report.avatars.retain(|&seat, _| ending.stats.attachments[seat].as_ref().is_some_and(is_avatar));
        let advice = match (ending.me, remote_server(&ending.plan.destination)) {
            (None, Some(server)) => {
                let link = joined_room(&ending.plan.destination)
                    .map_or_else(|| server.to_string(), |code| Invite::link(server, server, code));
                format!("\nTo try each step, run: antics doctor {link}")
            }
            _ => String::new(),
        };
        let outcome =
            ending.failure.clone().map_or(Ok(()), |message| Err(Failure::Failed(message + &advice)));
        Self { report, outcome }
    }

    pub fn never_began(failure: Failure) -> Self {
        Self { report: FullReport::default(), outcome: Err(failure) }
    }
}
