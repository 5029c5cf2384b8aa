//! `antics find`.

use std::io::{self, Write};
use std::time::Duration;

use antics_rollback::nearby::Search;
use antics_session::Party;

use super::failure::Failure;

const POLL_EVERY: Duration = Duration::from_millis(10);

pub fn run() -> Result<(), Failure> {
    let mut search = Search::start::<Party>().map_err(Failure::Failed)?;
    while !search.poll() {
        std::thread::sleep(POLL_EVERY);
    }
    let rooms = search.rooms();
    if rooms.is_empty() {
        tracing::info!(
            "No room is announced on this network. A host does that with --announce, or in the lobby."
        );
    }
    for room in rooms {
        writeln!(io::stdout(), "{}", room.link())?;
    }
    Ok(())
}
