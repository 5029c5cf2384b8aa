//! The commands that open a window.

use std::cell::Cell;
use std::rc::Rc;

use antics_rollback::replay::Replay;
use antics_rollback::{Destination, Plan, interrupt};
use antics_session::Party;

use super::failure::Failure;
use super::visit::Visit;
use crate::avatar_file::Outfit;
use crate::window::display;
use crate::window::launch::Launch;

pub fn menu() -> Result<(), Failure> {
    interrupt::catch();
    run(prepare()?)
}

pub fn lab() -> Result<(), Failure> {
    interrupt::catch();
    let mut launch = prepare()?;
    launch.open_lab();
    run(launch)
}

pub fn watch(replay: Replay<Party>) -> Result<(), Failure> {
    let mut launch = prepare()?;
    launch.watch(replay);
    run(launch)
}

/// `conclude` is called once the room has been left, however the window ends.
pub fn play(
    plan: Plan<Party>,
    outfit: Option<Outfit>,
    conclude: impl FnOnce(Visit) -> Result<(), Failure> + 'static,
) -> Result<(), Failure> {
    let mut launch = match prepare() {
        Ok(launch) => launch,
        Err(failure) => return conclude(Visit::never_began(failure)),
    };
    if let Some(outfit) = outfit {
        launch.wear(outfit);
    }
    let is_hosting = matches!(plan.destination, Destination::Host { .. });
    let mut connection = launch.connect(plan);
    if is_hosting {
        connection.print_invite();
        if let Some(ending) = connection.ending() {
            return conclude(Visit::of(&ending));
        }
    }
    let ending = launch.enter(connection);
    let outcome = Rc::new(Cell::new(Ok(())));
    let concluded = outcome.clone();
    launch.on_close(move || {
        let stopped = || Visit::never_began(Failure::Failed("the network stopped on an error".into()));
        concluded.set(conclude(ending.get().map_or_else(stopped, Visit::of)));
    });
    run(launch).and(outcome.replace(Ok(())))
}

fn prepare() -> Result<Launch, Failure> {
    display::check().map_err(Failure::Failed)?;
    Ok(Launch::new(interrupt::has_come))
}

fn run(launch: Launch) -> Result<(), Failure> {
    match launch.run().is_error() {
        true => Err(Failure::Failed("the window stopped on a graphics error".into())),
        false => Ok(()),
    }
}
