//! A peer with no window: always ready, and played by a bot in real time.

use std::time::{Duration, Instant};

use antics_room::{Closed, Standing};
use antics_session::{BotPilot, FullReport};
use antics_sim::Brain;

use super::Failure;
use super::play::{is_interrupted, start};
use crate::party::Plan;

const PUMP_EVERY: Duration = Duration::from_millis(2);
/// Lets people read the results before this peer votes for a rematch.
const RESULTS_PAUSE: Duration = Duration::from_secs(3);
/// Alone in a lobby that nobody can enter, this peer gives the server this long to come back.
const STRANDED_DEADLINE: Duration = Duration::from_secs(8);
/// A peer that comes back is set aside for a moment, while its connections open one by one.
const ASIDE_PATIENCE: Duration = Duration::from_secs(3);
/// A download is reported in steps of this many percent.
const PERCENT_STEP: u8 = 25;

pub(super) fn play(plan: Plan) -> (FullReport, Result<(), Failure>) {
    let brain = Brain::new(uuid::Uuid::new_v4().as_u64_pair().1);
    let mut party = start(plan, Box::new(BotPilot(brain)));
    let (mut undecided_at, mut hopeful_at, mut standing) =
        (Instant::now(), Instant::now(), Standing::Joining);
    let (mut next_percent, mut complaint_at) = (PERCENT_STEP, None);
    let outcome = loop {
        party.pump();
        if is_interrupted() {
            party.leave();
        }
        if let Some(outcome) = party.outcome() {
            break outcome;
        }
        if let Some(client) = party.client_mut() {
            let winner = client.timeline().map(|timeline| timeline.confirmed().winner);
            if winner == Some(None) {
                undecided_at = Instant::now();
            }
            client.room_mut().set_ready(winner.is_none() || undecided_at.elapsed() > RESULTS_PAUSE);
            if winner.is_some()
                || client.is_server_up()
                || client.room().charter().is_none_or(|charter| charter.members().count() > 1)
            {
                hopeful_at = Instant::now();
            } else if hopeful_at.elapsed() > STRANDED_DEADLINE {
                client.room_mut().close(Closed::Deserted);
            }
            let own = client.room().downloads().into_iter().find(|(id, _)| *id == client.room().me());
            if let Some((_, percent)) = own.filter(|(_, percent)| *percent >= next_percent) {
                tracing::info!("Getting the map: {percent}%");
                next_percent = percent + PERCENT_STEP;
            }
            if client.room().standing() != standing {
                standing = client.room().standing();
                complaint_at = Some(Instant::now() + ASIDE_PATIENCE);
            }
            if let Standing::SetAside { cannot_reach } = &standing
                && !cannot_reach.is_empty()
                && complaint_at.take_if(|due| Instant::now() >= *due).is_some()
            {
                tracing::warn!(
                    "Set aside: cannot reach {}. If this network is up, a firewall, guest Wi-Fi or a strict NAT \
                     is the likely cause.",
                    cannot_reach.join(", ")
                );
            }
        }
        std::thread::sleep(PUMP_EVERY);
    };
    let hint = if party.was_refused_as_full() { " Add --spectate." } else { "" };
    (
        party.client().map(|client| client.full_report()).unwrap_or_default(),
        outcome.map_err(|message| Failure::Failed(message + hint)),
    )
}
