//! What STUN servers see of this machine.

use std::net::SocketAddr;
use std::time::Duration;

use antics_room::IceServer;

/// How long they are given to answer.
pub(super) const PATIENCE: Duration = Duration::from_millis(2500);
const DEFAULT_PORT: u16 = 3478;

/// The answers to requests from one socket.
#[derive(Default)]
pub(super) struct Reflection {
    /// That socket, as this machine knows it. A browser does not tell.
    pub local: Option<SocketAddr>,
    /// One for each server that answered. A browser leaves out repeats.
    pub seen_as: Vec<SocketAddr>,
    /// The servers whose names have no address.
    pub unresolved: Vec<String>,
    /// Nothing could even be sent. A browser does not tell.
    pub has_no_route: bool,
}

/// `HOST:PORT`, unless it is reached over TCP or TLS.
pub(super) fn udp_authority(server: &IceServer) -> Option<String> {
    let rest = server.url.strip_prefix("stun:").or(server.url.strip_prefix("turn:"))?;
    let authority = rest.trim_end_matches("?transport=udp");
    let has_port = authority.contains(':') && !authority.ends_with(']');
    match authority.contains('?') {
        true => None,
        false if has_port => Some(authority.into()),
        false => Some(format!("{authority}:{DEFAULT_PORT}")),
    }
}
