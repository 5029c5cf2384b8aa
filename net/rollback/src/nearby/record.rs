//! What an announcement says. Anyone on the network can make one, so none of it is trusted.

use std::net::{IpAddr, SocketAddr};

use antics_room::{Invite, RoomCode, ServerAddress, clean_name};
use mdns_sd::{ResolvedService, ScopedIp};

/// With its key, a value must fit in the 255 bytes of one TXT string.
const MAX_VALUE_BYTES: usize = 200;

/// A room that somebody says is there.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct NearbyRoom {
    /// Its host's name, cleaned as any player's is.
    pub host: String,
    /// Its signalling server.
    pub server: ServerAddress,
    /// The room on that server.
    pub code: RoomCode,
}

impl NearbyRoom {
    /// Its invite.
    pub fn link(&self) -> String {
        Invite::link(&self.server, &self.server, self.code)
    }

    /// `None` if it is another game's, or malformed.
    pub(super) fn read(game: &str, service: &ResolvedService) -> Option<Self> {
        let value = |key| service.get_property_val_str(key);
        let is_oversized =
            service.get_properties().iter().any(|entry| entry.val_str().len() > MAX_VALUE_BYTES);
        if value("game")? != game || is_oversized {
            return None;
        }
        let server = match value("server") {
            Some(elsewhere) => elsewhere.parse().ok()?,
            None => SocketAddr::new(best_address(service)?, service.get_port()).into(),
        };
        let host = clean_name(value("host").unwrap_or_default());
        let room = Self { host, server, code: value("code")?.parse().ok()? };
        // A stranger must not point a guest at the guest's own machine.
        (!room.server.is_loopback()).then_some(room)
    }
}

/// `server` is for a room that is not on the announcing machine.
pub(super) fn write(
    game: &str,
    code: RoomCode,
    host: &str,
    server: Option<&ServerAddress>,
) -> Vec<(&'static str, String)> {
    let host = &host[..host.floor_char_boundary(MAX_VALUE_BYTES)];
    let always = [("game", game.into()), ("code", code.to_string()), ("host", host.into())];
    always.into_iter().chain(server.map(|server| ("server", server.to_string()))).collect()
}

fn best_address(service: &ResolvedService) -> Option<IpAddr> {
    let fits_in_a_link = |ip: &IpAddr| match ip {
        IpAddr::V4(ip) => !ip.is_broadcast(),
        IpAddr::V6(ip) => !ip.is_unicast_link_local(),
    };
    let addresses = service.get_addresses().iter().map(ScopedIp::to_ip_addr).filter(fits_in_a_link);
    // IPv4 sorts first.
    addresses.filter(|ip| !ip.is_loopback() && !ip.is_multicast() && !ip.is_unspecified()).min()
}
