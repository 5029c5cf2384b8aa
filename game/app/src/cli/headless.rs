//! A peer with no window: always ready, and played by a bot in real time.

use std::time::{Duration, Instant};

use antics_rollback::{Connection, Destination, Ending, PUMP_EVERY, Peer, Plan, interrupt};
use antics_room::{Closed, Membership, Room};
use antics_session::{Party, PartyPilot};

/// Lets people read the results before this peer votes for a rematch.
const RESULTS_PAUSE: Duration = Duration::from_secs(3);
/// Alone in a lobby that nobody can enter, this peer gives the server this long to come back.
const STRANDED_DEADLINE: Duration = Duration::from_secs(8);
/// A peer that comes back is set aside for a moment, while its connections open one by one.
const ASIDE_PATIENCE: Duration = Duration::from_secs(3);
/// A download is reported in steps of this many percent.
const PERCENT_STEP: u8 = 25;

pub fn play(plan: Plan<Party>) -> Ending<Party> {
    let is_hosting = matches!(plan.destination, Destination::Host { .. });
    let pilot = PartyPilot::new(uuid::Uuid::new_v4().as_u64_pair().1);
    let mut connection = Connection::start(plan, Box::new(pilot));
    if is_hosting {
        connection.print_invite();
    }
    let mut minder = Minder::new();
    loop {
        connection.pump();
        if interrupt::has_come() {
            connection.leave();
        }
        if let Some(mut ending) = connection.ending() {
            if let (true, Some(failure)) = (ending.was_full, &mut ending.failure) {
                failure.push_str(" Add --spectate.");
            }
            return ending;
        }
        if let Some(peer) = connection.peer_mut() {
            minder.get_ready(peer);
            minder.give_up_if_stranded(peer);
            minder.report_download(peer.room());
            minder.report_being_set_aside(peer.room());
        }
        std::thread::sleep(PUMP_EVERY);
    }
}

/// Does what a person at the screen would, and says what they would see.
struct Minder {
    undecided_at: Instant,
    hopeful_at: Instant,
    next_percent: u8,
    membership: Membership,
    complain_at: Option<Instant>,
}

impl Minder {
    fn new() -> Self {
        let now = Instant::now();
        Self {
            undecided_at: now,
            hopeful_at: now,
            next_percent: PERCENT_STEP,
            membership: Membership::Joining,
            complain_at: None,
        }
    }

    fn get_ready(&mut self, peer: &mut Peer<Party>) {
        if peer.timeline().is_some_and(|timeline| timeline.decided().is_none()) {
            self.undecided_at = Instant::now();
        }
        let is_ready = peer.timeline().is_none() || self.undecided_at.elapsed() > RESULTS_PAUSE;
        peer.room_mut().set_ready(is_ready);
    }

    fn give_up_if_stranded(&mut self, peer: &mut Peer<Party>) {
        let is_alone = peer.room().state().is_some_and(|room| room.members().count() <= 1);
        if peer.timeline().is_some() || peer.is_server_up() || !is_alone {
            self.hopeful_at = Instant::now();
        } else if self.hopeful_at.elapsed() > STRANDED_DEADLINE {
            peer.room_mut().close(Closed::Deserted);
        }
    }

    fn report_download(&mut self, room: &Room) {
        if let Some((_, percent)) = room.downloads().into_iter().find(|(id, _)| *id == room.me())
            && percent >= self.next_percent
        {
            tracing::info!("Getting the map: {percent}%");
            self.next_percent = percent + PERCENT_STEP;
        }
    }

    fn report_being_set_aside(&mut self, room: &Room) {
        if room.membership() != self.membership {
            self.membership = room.membership();
            self.complain_at = Some(Instant::now() + ASIDE_PATIENCE);
        }
        if let Membership::SetAside { cannot_reach } = &self.membership
            && !cannot_reach.is_empty()
            && self.complain_at.take_if(|due| Instant::now() >= *due).is_some()
        {
            tracing::warn!(
                "Set aside: cannot reach {}. If this network is up, a firewall, guest Wi-Fi or a strict NAT \
                 is the likely cause.",
                cannot_reach.join(", ")
            );
        }
    }
}
