//! The commands that open a window, or say why they cannot.

#[cfg(feature = "window")]
pub(super) use with_window::*;
#[cfg(not(feature = "window"))]
pub(super) use without_window::*;

#[cfg(feature = "window")]
mod with_window {
    use antics_session::FullReport;
    use antics_session::replay::Replay;

    use crate::cli::Failure;
    use crate::cli::play::{is_interrupted, start};
    use crate::party::{Plan, Role};
    use crate::window::{Launch, check_display};

    pub fn menu() -> Result<(), Failure> {
        check_display().map_err(Failure::Failed)?;
        Launch::new(is_interrupted).run().1.map_err(Failure::Failed)
    }

    pub fn watch(replay: Replay) -> Result<(), Failure> {
        check_display().map_err(Failure::Failed)?;
        Launch::new(is_interrupted).with_replay(replay).run().1.map_err(Failure::Failed)
    }

    pub fn play(mut plan: Plan) -> (FullReport, Result<(), Failure>) {
        if let Err(message) = check_display() {
            return (FullReport::default(), Err(Failure::Failed(message)));
        }
        let launch = Launch::new(is_interrupted);
        if plan.name.is_empty() {
            plan.name = launch.saved_name().into();
        }
        let is_hosting = matches!(plan.role, Role::Host { .. });
        let party = start(plan, launch.pilot());
        if let Some(Err(message)) = party.outcome().filter(|_| is_hosting) {
            return (FullReport::default(), Err(Failure::Failed(message)));
        }
        let (report, outcome) = launch.with_party(party).run();
        (report, outcome.map_err(Failure::Failed))
    }
}

#[cfg(not(feature = "window"))]
mod without_window {
    use antics_session::FullReport;
    use antics_session::replay::Replay;

    use crate::cli::Failure;
    use crate::party::Plan;

    pub fn menu() -> Result<(), Failure> {
        Err(Failure::BadInput(
            "this build has no window. Add --headless, or build with the default features".into(),
        ))
    }

    pub fn watch(_: Replay) -> Result<(), Failure> {
        menu()
    }

    pub fn play(_: Plan) -> (FullReport, Result<(), Failure>) {
        (FullReport::default(), menu())
    }
}
