//! Which STUN and TURN servers a server names to its clients.

use std::net::SocketAddr;

use antics_room::{IceServer, ServerAddress};
use axum::http::Uri;

use crate::Config;

const PUBLIC_STUN: &str = "stun:stun.cloudflare.com:3478";

pub(crate) enum Ice {
    Given(Vec<IceServer>),
    /// This server's own STUN, on these UDP ports.
    Own {
        ports: Vec<u16>,
        public_url: Option<ServerAddress>,
    },
}

impl Ice {
    /// `host` is how that client reaches this machine, if its request tells.
    pub fn for_client(&self, host: Option<&str>) -> Vec<IceServer> {
        match self {
            Self::Given(servers) => servers.clone(),
            Self::Own { ports, public_url } => {
                let address = public_url.as_ref().map(ToString::to_string).or(host.map(String::from));
                let uri = address.and_then(|address| address.parse::<Uri>().ok());
                let Some(name) = uri.as_ref().and_then(Uri::host) else { return Vec::new() };
                ports.iter().filter_map(|port| format!("stun:{name}:{port}").parse().ok()).collect()
            }
        }
    }
}

/// What a host's own server names by default. It stands behind the host's NAT, and cannot see the outside of it.
#[doc(hidden)]
pub fn public_stun() -> Vec<IceServer> {
    PUBLIC_STUN.parse().into_iter().collect()
}

/// Its players share a private network, where STUN would only tell a stranger of them.
pub(crate) fn is_for_one_network(config: &Config) -> bool {
    let is_private =
        !config.bind.is_unspecified() && ServerAddress::from(SocketAddr::new(config.bind, 1)).is_private();
    is_private && config.public_url.is_none()
}
