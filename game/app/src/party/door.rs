//! How others can get to the room, and whether they really can.

use std::time::Duration;

use antics_room::{IceServer, RoomCode, ServerAddress, SiteState};
use antics_session::webrtc::{Lookup, TurnCheck};
use web_time::Instant;

const SITE_CHECK_EVERY: Duration = Duration::from_secs(5);

pub struct Door {
    pub code: RoomCode,
    pub server: ServerAddress,
    /// Best first.
    pub addresses: Vec<ServerAddress>,
    pub site: SiteState,
    site_checked_at: Instant,
    site_check: Option<Lookup>,
    turn_check: Option<TurnCheck>,
    public_check: Option<AddressCheck>,
}

impl Door {
    pub(super) fn new(code: RoomCode, server: ServerAddress, addresses: Vec<ServerAddress>) -> Self {
        let (site_check, turn_check, public_check) = Default::default();
        let (site, site_checked_at) = (SiteState::Ready, Instant::now());
        Self { code, server, addresses, site, site_checked_at, site_check, turn_check, public_check }
    }

    /// The room is open on the server.
    pub(super) fn open(&mut self, site: SiteState, ice: &[IceServer], public_url: Option<&ServerAddress>) {
        self.site = site;
        self.turn_check = TurnCheck::start(ice);
        self.public_check = public_url.map(|url| AddressCheck::start(likely_meanings(url), self.code));
    }

    /// Keeps the checks going. Returns what one of them has found wrong.
    pub(super) fn poll(&mut self) -> Option<String> {
        self.watch_site();
        if let Some(verdict) = self.turn_check.as_mut().and_then(TurnCheck::poll) {
            self.turn_check = None;
            return verdict.err().map(|error| error.to_string());
        }
        let verdict = self.public_check.as_mut()?.poll()?;
        self.public_check = None;
        match verdict {
            Ok(address) if address == self.addresses[0] => None,
            Ok(address) => {
                Some(format!("The invite's address does not work, but {address} does. Host again with that."))
            }
            Err(complaint) => Some(complaint),
        }
    }

    fn watch_site(&mut self) {
        if let Some(answer) = self.site_check.as_mut().and_then(Lookup::outcome) {
            self.site = answer.map_or(self.site, |info| info.site);
            self.site_check = None;
            self.site_checked_at = Instant::now();
        }
        if self.site == SiteState::Building && self.site_checked_at.elapsed() > SITE_CHECK_EVERY {
            self.site_check.get_or_insert_with(|| Lookup::start(&self.server, self.code));
        }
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
