//! Answers those who search for rooms.

use std::net::SocketAddr;
use std::time::{Duration, Instant};

use antics_room::{RoomCode, ServerAddress};
use mdns_sd::{IfKind, ServiceDaemon, ServiceInfo};

use super::{SERVICE, record};

/// A host who is typing a name must not flood the network.
const RENAME_AT_MOST_EVERY: Duration = Duration::from_secs(2);
const GOODBYE_DEADLINE: Duration = Duration::from_millis(50);

/// Where a guest finds the room.
pub enum Place {
    /// On this machine, whose server listens there.
    Here(SocketAddr),
    Elsewhere(ServerAddress),
}

/// Dropping it withdraws the room.
pub struct Announcement {
    daemon: ServiceDaemon,
    game: &'static str,
    code: RoomCode,
    place: Place,
    /// Tells this room from another with the same code.
    instance: String,
    host: String,
    published_at: Instant,
}

impl Announcement {
    pub fn start(
        game: &'static str,
        code: RoomCode,
        host: String,
        place: Place,
    ) -> Result<Self, mdns_sd::Error> {
        let instance = format!("{code}-{:08x}", uuid::Uuid::new_v4().as_fields().0);
        let announcement = Self {
            daemon: ServiceDaemon::new()?,
            game,
            code,
            place,
            instance,
            host,
            published_at: Instant::now(),
        };
        announcement.daemon.disable_interface(vec![IfKind::LoopbackV4, IfKind::LoopbackV6])?;
        announcement.publish()?;
        Ok(announcement)
    }

    /// `host` is asked only when a change could be published.
    pub fn keep_name(&mut self, host: impl FnOnce() -> String) {
        if self.published_at.elapsed() > RENAME_AT_MOST_EVERY {
            self.published_at = Instant::now();
            if std::mem::replace(&mut self.host, host()) != self.host {
                self.publish().ok();
            }
        }
    }

    fn publish(&self) -> Result<(), mdns_sd::Error> {
        let (own, elsewhere) = match &self.place {
            Place::Here(address) => (Some(address), None),
            Place::Elsewhere(server) => (None, Some(server)),
        };
        let text = record::write(self.game, self.code, &self.host, elsewhere);
        let machine = format!("{}.local.", self.instance.to_lowercase());
        let port = own.map_or(antics_room::DEFAULT_PORT, SocketAddr::port);
        let bound: Vec<_> = own.map(SocketAddr::ip).filter(|ip| !ip.is_unspecified()).into_iter().collect();
        let mut service = ServiceInfo::new(SERVICE, &self.instance, &machine, &bound[..], port, &text[..])?;
        // Its names are random, so there is no need to ask first whether they are taken.
        service.set_requires_probe(false);
        self.daemon.register(if bound.is_empty() { service.enable_addr_auto() } else { service })
    }
}

impl Drop for Announcement {
    fn drop(&mut self) {
        if let Ok(stopped) = self.daemon.shutdown() {
            stopped.recv_timeout(GOODBYE_DEADLINE).ok();
        }
    }
}
