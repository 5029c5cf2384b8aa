//! The signalling server. It introduces peers to each other, relays for a pair with no direct
//! path, and serves the browser client. It never sees the game.

mod addresses;
mod connection;
mod limits;
mod listen;
mod rooms;
mod routes;
mod site;

use std::io::ErrorKind;
use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::path::PathBuf;

pub use addresses::local_addresses;
use antics_room::{DEFAULT_PORT, IceChoice, IceServer, ServerAddress};
pub use limits::Limits;
use tokio::runtime::Runtime;

const PUBLIC_STUN: &str = "stun:stun.l.google.com:19302";

/// The flags that `antics host` and `antics-server` share.
#[derive(Clone, Debug, clap::Args)]
pub struct Config {
    /// The address to listen on. The default is all of them, IPv6 too
    #[arg(long, value_name = "ADDR", default_value = "0.0.0.0")]
    pub bind: IpAddr,
    /// The port to listen on; 0 picks a free one
    #[arg(long, value_name = "N", default_value_t = DEFAULT_PORT)]
    pub port: u16,
    /// How the internet reaches this server: a tunnel or a forwarded port
    #[arg(long, value_name = "URL")]
    pub public_url: Option<ServerAddress>,
    /// The folder of the browser client, if it is not where `cargo web` puts it
    #[arg(long, value_name = "DIR")]
    pub web: Option<PathBuf>,
}

impl Default for Config {
    fn default() -> Self {
        Self { bind: Ipv4Addr::UNSPECIFIED.into(), port: DEFAULT_PORT, public_url: None, web: None }
    }
}

/// Why the server cannot listen, in words for the host.
#[derive(Debug, thiserror::Error)]
pub enum StartError {
    /// Another program has this port.
    #[error(
        "port {0} is in use, perhaps by another host or server. Close that program, or choose another port with --port (0 picks a free one)"
    )]
    PortInUse(u16),
    /// `--bind` named this.
    #[error("this machine has no address {0}. Leave out --bind to listen on all of them")]
    NoSuchAddress(IpAddr),
    /// Anything else.
    #[error("cannot listen on {0}: {1}. Try another --port or --bind")]
    Io(SocketAddr, std::io::Error),
}

/// A server on threads of its own. Dropping it stops it.
pub struct Server {
    address: SocketAddr,
    has_ipv6: bool,
    public_url: Option<ServerAddress>,
    runtime: Option<Runtime>,
}

impl Server {
    /// With no `ice`, members get public STUN, or none if only a private network can reach this server.
    pub fn start(config: Config, ice: &[IceChoice], limits: Limits) -> Result<Self, StartError> {
        let wanted = SocketAddr::new(config.bind, config.port);
        let explain = |error: std::io::Error| match error.kind() {
            ErrorKind::AddrInUse => StartError::PortInUse(config.port),
            ErrorKind::AddrNotAvailable => StartError::NoSuchAddress(config.bind),
            _ => StartError::Io(wanted, error),
        };
        let runtime = tokio::runtime::Builder::new_multi_thread()
            .worker_threads(2)
            .enable_all()
            .build()
            .map_err(explain)?;
        let listeners = listen::bind(wanted).map_err(explain)?;
        let address = listeners[0].local_addr().map_err(explain)?;
        let has_ipv6 = address.is_ipv6() || listeners.len() > 1;

        let ice = IceChoice::resolve(ice).unwrap_or_else(|| default_ice(&config));
        let routes = routes::router(rooms::Rooms::new(limits), ice, site::Site::find(config.web));
        for listener in listeners {
            let listener =
                runtime.block_on(async { tokio::net::TcpListener::from_std(listener) }).map_err(explain)?;
            runtime.spawn(listen::serve(listener, routes.clone()));
        }
        Ok(Self { address, has_ipv6, public_url: config.public_url, runtime: Some(runtime) })
    }

    /// How this machine reaches the server.
    pub fn local_address(&self) -> ServerAddress {
        self.address.into()
    }

    /// How others may reach it, best first. Never empty.
    pub fn invite_addresses(&self) -> Vec<ServerAddress> {
        let ips = if self.address.ip().is_unspecified() { local_addresses() } else { Vec::new() };
        let served = ips.into_iter().filter(|ip| ip.is_ipv4() || self.has_ipv6);
        let local = served.map(|ip| SocketAddr::new(ip, self.address.port()).into());
        self.public_url.clone().into_iter().chain(local).chain([self.local_address()]).collect()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        if let Some(runtime) = self.runtime.take() {
            runtime.shutdown_timeout(std::time::Duration::from_millis(200));
        }
    }
}

fn default_ice(config: &Config) -> Vec<IceServer> {
    let is_private =
        !config.bind.is_unspecified() && ServerAddress::from(SocketAddr::new(config.bind, 1)).is_private();
    PUBLIC_STUN.parse().into_iter().filter(|_| !is_private || config.public_url.is_some()).collect()
}
