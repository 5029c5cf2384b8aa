//! Why the port could not be opened, and the next thing to try.

use std::fmt;
use std::net::{IpAddr, Ipv4Addr, SocketAddr};

const OTHERWISE: &str = "give --public-url the address of a tunnel, or host on a server with --server";

/// Where the two protocols fail differently, the greater says more.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Cause {
    NoRouter,
    BoundElsewhere,
    Silent(Ipv4Addr),
    Refused(Ipv4Addr),
    NoPublicAddress,
    SecondNat(IpAddr),
}

/// It displays in words for the host.
#[derive(Debug)]
pub struct RouterError {
    pub(super) cause: Cause,
    pub(super) server: SocketAddr,
}

impl fmt::Display for RouterError {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let by_hand = format!(
            "forward TCP port {} to this computer there and invite friends to its public address (--public-url)",
            self.server.port()
        );
        formatter.write_str(&match self.cause {
            Cause::NoRouter => format!(
                "There is no router to ask: this computer is offline, or on a VPN. Connect without one, {OTHERWISE}."
            ),
            Cause::BoundElsewhere => format!(
                "The router cannot forward to {}, where the server listens. Host again without --bind.",
                self.server.ip()
            ),
            Cause::Silent(router) => format!(
                "No router answered UPnP or NAT-PMP. Turn one of them on in the settings of the router at {router}, \
                 or {by_hand}."
            ),
            Cause::Refused(router) => format!(
                "The router at {router} refused to open the port. Allow this computer to use UPnP in its settings, \
                 or {by_hand}."
            ),
            Cause::NoPublicAddress => format!(
                "The router has no public address: it is behind a second NAT, or offline. Let a friend host, {OTHERWISE}."
            ),
            Cause::SecondNat(ip) => format!(
                "The router is behind a second NAT (its own address is {ip}), so a port opened there leads nowhere. \
                 Let a friend host, {OTHERWISE}."
            ),
        })
    }
}
