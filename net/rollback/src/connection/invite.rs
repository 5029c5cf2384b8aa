//! How others can get to the room, and whether they really can.

use std::time::Duration;

use antics_link::webrtc::{Lookup, TurnCheck};
use antics_room::{IceServer, Invite, RoomCode, ServerAddress, SiteState};
use web_time::Instant;

const SITE_CHECK_EVERY: Duration = Duration::from_secs(2);
/// The log hears of the site's build in steps of this many percent.
const SITE_PERCENT_STEP: u8 = 10;

/// How others can get to the room.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct InviteInfo {
    /// The room's.
    pub code: RoomCode,
    /// The server, as this machine reaches it.
    pub server: ServerAddress,
    /// The server, as others may reach it. Best first, and never empty.
    pub addresses: Vec<ServerAddress>,
    /// Whether the link opens in a browser.
    pub site: SiteState,
    /// How far the site's build has come, while it is [being built](SiteState::Building).
    pub site_percent: Option<u8>,
    /// The STUN and TURN servers in use.
    pub ice: Vec<IceServer>,
    /// This machine shows the room to others on its network.
    pub is_announced: bool,
    /// Whether the router lets the internet in. An open port's address is among `addresses` too.
    pub port_forward: PortForward,
}

/// What has come of [asking the router](crate::Plan::opens_port).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PortForward {
    /// The server is not this machine's.
    Unavailable,
    /// It has not been asked.
    Closed,
    /// This takes a few seconds at most.
    Asking,
    /// With the server's address on the internet.
    Open(ServerAddress),
    /// Why, and what to try, in words for the host.
    Failed(String),
}

impl InviteInfo {
    /// The link to send to friends, through the best address.
    pub fn link(&self) -> String {
        Invite::link(&self.addresses[0], &self.addresses[0], self.code)
    }

    /// A link for the host's own network, where many routers hide the public address.
    pub fn nearby_link(&self) -> Option<String> {
        let address = self.addresses.iter().find(|address| address.is_private() && !address.is_loopback())?;
        Some(Invite::link(address, address, self.code))
    }
}

/// Finds out whether the invite really works.
pub(super) struct InviteChecks {
    pub info: InviteInfo,
    site_checked_at: Option<Instant>,
    site_check: Option<Lookup>,
    turn_check: Option<TurnCheck>,
    public_check: Option<AddressCheck>,
}

impl InviteChecks {
    pub fn new(code: RoomCode, server: ServerAddress, addresses: Vec<ServerAddress>) -> Self {
        let info = InviteInfo {
            code,
            server,
            addresses,
            site: SiteState::Ready,
            site_percent: None,
            ice: Vec::new(),
            is_announced: false,
            port_forward: PortForward::Unavailable,
        };
        Self { info, site_checked_at: None, site_check: None, turn_check: None, public_check: None }
    }

    /// The room is open on the server.
    pub fn start(&mut self, site: SiteState, ice: &[IceServer], public_url: Option<&ServerAddress>) {
        self.info.site = site;
        self.info.ice = ice.into();
        self.turn_check = TurnCheck::start(ice);
        self.public_check = public_url.map(|url| AddressCheck::start(likely_meanings(url), self.info.code));
    }

    /// Keeps the checks going. Returns what one of them has found wrong.
    pub fn poll(&mut self) -> Option<String> {
        self.watch_site();
        if let Some(verdict) = self.turn_check.as_mut().and_then(TurnCheck::poll) {
            self.turn_check = None;
            return verdict.err().map(|error| error.to_string());
        }
        let verdict = self.public_check.as_mut()?.poll()?;
        self.public_check = None;
        match verdict {
            Ok(address) if address == self.info.addresses[0] => None,
            Ok(address) => {
                Some(format!("The invite's address does not work, but {address} does. Host again with that."))
            }
            Err(complaint) => Some(complaint),
        }
    }

    fn watch_site(&mut self) {
        if let Some(answer) = self.site_check.as_mut().and_then(Lookup::site) {
            self.site_check = None;
            self.site_checked_at = Some(Instant::now());
            if let Ok((site, percent)) = answer {
                self.note_site(site, percent);
            }
        }
        let is_due = self.site_checked_at.is_none_or(|checked_at| checked_at.elapsed() > SITE_CHECK_EVERY);
        if self.info.site == SiteState::Building && is_due {
            self.site_check.get_or_insert_with(|| Lookup::start(&self.info.server, self.info.code));
        }
    }

    fn note_site(&mut self, site: SiteState, percent: Option<u8>) {
        let step = |percent: Option<u8>| percent.map(|percent| percent / SITE_PERCENT_STEP);
        match (site, percent) {
            (SiteState::Ready, _) => tracing::info!("The browser version is ready."),
            (SiteState::Missing, _) => tracing::warn!("The build of the browser version has stopped."),
            (SiteState::Building, Some(done)) if step(percent) != step(self.info.site_percent) => {
                tracing::info!("Building the browser version: {done}%");
            }
            (SiteState::Building, _) => {}
        }
        self.info.site = site;
        self.info.site_percent = percent;
    }
}

/// `--public-url` with no scheme reads as plain HTTP on the usual port, which a tunnel's name seldom means.
fn likely_meanings(url: &ServerAddress) -> Vec<ServerAddress> {
    let text = url.to_string();
    let usual_port = format!(":{}/", antics_room::DEFAULT_PORT);
    let bare = text.strip_prefix("http://").and_then(|rest| rest.strip_suffix(&usual_port));
    let others = bare.and_then(|host| ServerAddress::readings(host).ok()).unwrap_or_default();
    std::iter::once(url.clone()).chain(others.into_iter().filter(|other| other != url)).collect()
}

/// Tries whether some address leads to this room.
pub struct AddressCheck {
    /// The likeliest first.
    trying: Vec<(ServerAddress, Lookup)>,
    first_complaint: Option<String>,
}

impl AddressCheck {
    /// `addresses` has the likeliest first.
    pub fn start(addresses: Vec<ServerAddress>, code: RoomCode) -> Self {
        let trying =
            addresses.into_iter().map(|address| (address.clone(), Lookup::start(&address, code))).collect();
        Self { trying, first_complaint: None }
    }

    /// The likeliest address that works, or what to tell the host.
    pub fn poll(&mut self) -> Option<Result<ServerAddress, String>> {
        while let Some((address, lookup)) = self.trying.first_mut() {
            let complaint = match lookup.outcome()? {
                Ok(info) if info.exists => return Some(Ok(address.clone())),
                Ok(_) => format!("{address} is another Antics server, which does not have this room."),
                Err(error) => error.to_string(),
            };
            self.first_complaint.get_or_insert(complaint);
            self.trying.remove(0);
        }
        Some(Err(format!(
            "The public address does not work from here. {} Some routers hide a forwarded port from their own \
             network, so a friend outside may still get through.",
            self.first_complaint.take()?
        )))
    }
}
