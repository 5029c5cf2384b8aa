//! Asks the home router to forward a TCP port, renews that, and takes it back.

mod error;
mod pmp;
mod upnp;

use std::net::{IpAddr, Ipv4Addr, SocketAddr, SocketAddrV4};
use std::sync::Mutex;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::thread::JoinHandle;
use std::time::Duration;

use antics_room::ServerAddress;
use error::Cause;
pub use error::RouterError;

/// After a crash, the router closes the port by itself within this long.
const LEASE: Duration = Duration::from_secs(600);
/// Far sooner than the lease needs, because a router that restarts forgets it.
const RENEW_EVERY: Duration = Duration::from_secs(60);

/// The public address, or why there is none.
pub type Outcome = Result<SocketAddr, RouterError>;

/// Talks to the router on a thread of its own. Dropping it closes the port, and waits for that.
pub struct Router {
    // Dropped first, which is what ends the thread.
    wishes: Option<Sender<bool>>,
    /// The lock only makes this `Sync`.
    outcomes: Mutex<Receiver<Outcome>>,
    thread: Option<JoinHandle<()>>,
}

impl Router {
    /// `server` is where the server listens. Nothing is sent yet.
    pub fn new(server: SocketAddr, description: &'static str) -> Self {
        let ((wishes, wished), (report, outcomes)) = (channel(), channel());
        let thread = std::thread::spawn(move || obey(&wished, &report, server, description));
        Self { wishes: Some(wishes), outcomes: Mutex::new(outcomes), thread: Some(thread) }
    }

    pub fn set_open(&self, is_open: bool) {
        if let Some(wishes) = &self.wishes {
            wishes.send(is_open).ok();
        }
    }

    /// There is one for each opening and each renewal.
    pub fn poll(&self) -> Option<Outcome> {
        self.outcomes.lock().ok()?.try_recv().ok()
    }
}

impl Drop for Router {
    fn drop(&mut self) {
        self.wishes = None;
        if let Some(thread) = self.thread.take() {
            thread.join().ok();
        }
    }
}

fn obey(wishes: &Receiver<bool>, report: &Sender<Outcome>, server: SocketAddr, description: &'static str) {
    let mut held: Option<Box<dyn Mapping>> = None;
    loop {
        let wait = held.as_ref().map_or(Duration::MAX, |mapping| {
            (mapping.lease() / 2).clamp(Duration::from_secs(1), RENEW_EVERY)
        });
        match wishes.recv_timeout(wait) {
            Ok(true) | Err(RecvTimeoutError::Timeout) => {
                let outcome = keep_open(&mut held, server, description);
                report.send(outcome.map_err(|cause| RouterError { cause, server })).ok();
            }
            Ok(false) => close(held.take()),
            Err(RecvTimeoutError::Disconnected) => return close(held),
        }
    }
}

/// A mapping that fails to renew stays held, so that it is tried again.
fn keep_open(
    held: &mut Option<Box<dyn Mapping>>,
    server: SocketAddr,
    description: &'static str,
) -> Result<SocketAddr, Cause> {
    if let Some(Ok(public)) = held.as_mut().map(|mapping| mapping.renew()) {
        return Ok(public);
    }
    // The router may have restarted at another address, or this may be another network.
    let request = Request::new(server, description)?;
    let (mapping, public) =
        pmp::open(request).or_else(|first| upnp::open(request).map_err(|second| first.max(second)))?;
    *held = Some(mapping);
    Ok(public)
}

fn close(mapping: Option<Box<dyn Mapping>>) {
    if mapping.is_some_and(|mapping| !mapping.remove()) {
        tracing::warn!(
            "The router did not confirm that the port is closed. Its settings page lists open ports."
        );
    }
}

/// A port that a router forwards, by one protocol or the other.
trait Mapping {
    fn lease(&self) -> Duration;

    /// Returns the public address, which may have changed.
    fn renew(&mut self) -> Result<SocketAddr, Cause>;

    /// Returns whether the router confirmed it.
    fn remove(&self) -> bool;
}

#[derive(Clone, Copy)]
struct Request {
    router: Ipv4Addr,
    /// Where it is to forward to.
    local: SocketAddrV4,
    /// For the router's list.
    description: &'static str,
}

impl Request {
    fn new(server: SocketAddr, description: &'static str) -> Result<Self, Cause> {
        let interface = netdev::get_default_interface().map_err(|_| Cause::NoRouter)?;
        let router =
            interface.gateway.and_then(|gateway| gateway.ipv4.first().copied()).ok_or(Cause::NoRouter)?;
        let facing = interface.ipv4.iter().filter(|network| network.contains(&router));
        let own: Vec<_> = facing.map(|network| network.addr()).collect();
        let ip = match server.ip() {
            IpAddr::V4(bound) if own.contains(&bound) => bound,
            bound if bound.is_unspecified() => *own.first().ok_or(Cause::NoRouter)?,
            _ => return Err(Cause::BoundElsewhere),
        };
        Ok(Self { router, local: SocketAddrV4::new(ip, server.port()), description })
    }
}

/// Refuses a router's outer address that the internet cannot reach.
fn check_public(ip: IpAddr) -> Result<IpAddr, Cause> {
    if ip.is_unspecified() {
        Err(Cause::NoPublicAddress)
    } else if ServerAddress::from(SocketAddr::new(ip, 1)).is_private() {
        Err(Cause::SecondNat(ip))
    } else {
        Ok(ip)
    }
}
