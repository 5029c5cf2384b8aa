//! What stands for `windowed.rs` in a build with no window.

use antics_rollback::Plan;
use antics_rollback::replay::Replay;
use antics_session::Party;

use super::failure::Failure;
use super::visit::Visit;
use crate::avatar_file::Outfit;

pub fn menu() -> Result<(), Failure> {
    Err(no_window())
}

pub fn lab() -> Result<(), Failure> {
    Err(no_window())
}

pub fn watch(_: Replay<Party>) -> Result<(), Failure> {
    Err(no_window())
}

pub fn play(
    _: Plan<Party>,
    _: Option<Outfit>,
    conclude: impl FnOnce(Visit) -> Result<(), Failure>,
) -> Result<(), Failure> {
    conclude(Visit::never_began(no_window()))
}

fn no_window() -> Failure {
    Failure::BadInput("this build has no window. Add --headless, or build with the default features".into())
}
