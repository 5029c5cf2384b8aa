//! Asks the network for rooms.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use mdns_sd::{Receiver, ServiceDaemon, ServiceEvent};

use super::{NearbyRoom, SERVICE};
use crate::Game;

/// A search lists no more than this many.
pub const MAX_ROOMS: usize = 32;
/// Long enough for a second question, in case the first is lost.
const LENGTH: Duration = Duration::from_secs(2);
/// A search that hears more than this ends early.
const MAX_EVENTS: usize = 512;

/// One look round, of two seconds. To keep a list current, start another when it is over.
///
/// Each starts with an empty cache. That bounds what a flood can fill, and forgets a host who crashed.
pub struct Search {
    daemon: ServiceDaemon,
    events: Receiver<ServiceEvent>,
    game: &'static str,
    started: Instant,
    heard: usize,
    /// By the name of the announcement.
    rooms: BTreeMap<String, NearbyRoom>,
}

impl Search {
    /// For the rooms of this game alone. It contacts none of them.
    pub fn start<G: Game>() -> Result<Self, String> {
        let explain = |error| format!("Cannot search this network ({error}). Ask the host for the link.");
        let daemon = ServiceDaemon::new().map_err(explain)?;
        let events = daemon.browse(SERVICE).map_err(explain)?;
        Ok(Self { daemon, events, game: G::NAME, started: Instant::now(), heard: 0, rooms: BTreeMap::new() })
    }

    /// Takes in what has arrived, and returns whether the search is over.
    pub fn poll(&mut self) -> bool {
        for event in self.events.try_iter().take(MAX_EVENTS - self.heard) {
            self.heard += 1;
            match event {
                ServiceEvent::ServiceResolved(service) if self.rooms.len() < MAX_ROOMS => {
                    let room = NearbyRoom::read(self.game, &service);
                    self.rooms.extend(room.map(|room| (service.fullname, room)));
                }
                ServiceEvent::ServiceRemoved(_, name) => drop(self.rooms.remove(&name)),
                _ => {}
            }
        }
        self.heard == MAX_EVENTS || self.started.elapsed() > LENGTH
    }

    /// Those found so far, in the order of their links, each once.
    pub fn rooms(&self) -> Vec<NearbyRoom> {
        let by_link: BTreeMap<_, _> = self.rooms.values().map(|room| (room.link(), room.clone())).collect();
        by_link.into_values().collect()
    }
}

impl Drop for Search {
    fn drop(&mut self) {
        self.daemon.shutdown().ok();
    }
}
