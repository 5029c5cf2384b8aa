//! The signalling server. It introduces peers to each other, relays for a pair with no direct
//! path, and serves the browser client. It never sees the game.

mod addresses;
mod connection;
mod ice;
mod limits;
mod listen;
mod metrics;
mod rooms;
mod routes;
mod signals;
mod site;
mod stun;

use std::io::ErrorKind;
use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::path::PathBuf;
use std::time::{Duration, Instant};

pub use addresses::local_addresses;
use antics_room::{DEFAULT_PORT, IceChoice, IceServer, ServerAddress};
use ice::Ice;
pub use ice::public_stun;
pub use limits::Limits;
use metrics::Metrics;
pub use signals::on_stop_signal;
pub use site::has_site_nearby;
use tokio::runtime::Runtime;
use tokio::sync::watch;

/// How long a server that is stopping waits for its clients to hear of it.
const GOODBYE_DEADLINE: Duration = Duration::from_secs(1);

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

/// A server on threads of its own. Dropping it tells its clients, and stops it.
pub struct Server {
    address: SocketAddr,
    has_ipv6: bool,
    public_url: Option<ServerAddress>,
    stun_ports: Vec<u16>,
    /// Each open WebSocket holds a receiver.
    stopping: watch::Sender<bool>,
    runtime: Option<Runtime>,
}

impl Server {
    /// With no `ice`, members get public STUN, or none if only a private network can reach this server.
    pub fn start(config: Config, ice: &[IceChoice], limits: Limits) -> Result<Self, StartError> {
        let usual = || if ice::is_for_one_network(&config) { Vec::new() } else { public_stun() };
        let servers = IceChoice::resolve(ice).unwrap_or_else(usual);
        Self::listen(config, Some(servers), limits)
    }

    /// For a machine that players reach directly: it answers STUN itself, and names no other server.
    pub fn start_with_own_stun(config: Config, limits: Limits) -> Result<Self, StartError> {
        let has_no_use_for_it = ice::is_for_one_network(&config) || config.bind.is_loopback();
        Self::listen(config, has_no_use_for_it.then(Vec::new), limits)
    }

    fn listen(config: Config, ice: Option<Vec<IceServer>>, limits: Limits) -> Result<Self, StartError> {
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

        let (metrics, stopping) = (Metrics::default(), watch::Sender::new(false));
        let stun_ports = if ice.is_none() { answer_stun(&runtime, address, &metrics) } else { Vec::new() };
        let own = || Ice::Own { ports: stun_ports.clone(), public_url: config.public_url.clone() };
        let routes = routes::router(routes::Shared {
            rooms: rooms::Rooms::new(limits, metrics),
            ice: ice.map_or_else(own, Ice::Given),
            site: site::Site::find(config.web),
            stopping: stopping.clone(),
        });
        for listener in listeners {
            let listener =
                runtime.block_on(async { tokio::net::TcpListener::from_std(listener) }).map_err(explain)?;
            runtime.spawn(listen::serve(listener, routes.clone()));
        }
        Ok(Self {
            address,
            has_ipv6,
            public_url: config.public_url,
            stun_ports,
            stopping,
            runtime: Some(runtime),
        })
    }

    /// The TCP address that it listens on.
    pub fn socket_address(&self) -> SocketAddr {
        self.address
    }

    /// The UDP ports on which it [answers STUN](Server::start_with_own_stun).
    pub fn stun_ports(&self) -> &[u16] {
        &self.stun_ports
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
        self.stopping.send_replace(true);
        // Not `block_on`, which panics if the owner is async itself.
        let deadline = Instant::now() + GOODBYE_DEADLINE;
        while !self.stopping.is_closed() && Instant::now() < deadline {
            std::thread::sleep(Duration::from_millis(2));
        }
        if let Some(runtime) = self.runtime.take() {
            runtime.shutdown_timeout(Duration::from_millis(200));
        }
    }
}

/// On the TCP port's number and the next, since telling a symmetric NAT takes two. Returns those that it got.
fn answer_stun(runtime: &Runtime, address: SocketAddr, metrics: &Metrics) -> Vec<u16> {
    let mut ports = Vec::new();
    for port in address.port()..=address.port().saturating_add(1) {
        for socket in stun::bind(address.ip(), port) {
            runtime.spawn(stun::serve(socket, metrics.stun_requests.clone()));
            ports.push(port);
        }
    }
    ports.dedup();
    ports
}
