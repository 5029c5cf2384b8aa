//! The first release's way of polling, with its shorter list of errors.

use antics_room::RoomInfo;

use super::{ConnectError, DialError, Dialing, Lookup, WebRtcLink};

impl Lookup {
    /// [`Lookup::outcome`], with the nearest [`DialError`].
    pub fn poll(&mut self) -> Option<Result<RoomInfo, DialError>> {
        Some(self.outcome()?.map_err(nearest))
    }
}

impl Dialing {
    /// [`Dialing::outcome`], with the nearest [`DialError`].
    pub fn poll(&mut self) -> Option<Result<(WebRtcLink, RoomInfo), DialError>> {
        Some(self.outcome()?.map_err(nearest))
    }
}

fn nearest(error: ConnectError) -> DialError {
    match error {
        ConnectError::Dial(error) => error,
        ConnectError::Proxy { server, proxy, why } => {
            DialError::Unreachable(*server, format!("proxy {proxy}: {why}"))
        }
        ConnectError::ProxyLogin { server, proxy } => {
            DialError::Unreachable(server, format!("proxy {proxy} wants a login"))
        }
        ConnectError::NotSecure(server) => DialError::Unreachable(server, "it does not speak HTTPS".into()),
        ConnectError::NeedsLogin(server) => DialError::NotAntics(server),
        ConnectError::NoWebSocket { server, why } => {
            DialError::Unreachable(server, format!("a proxy does not pass its WebSocket: {why}"))
        }
        ConnectError::Redirected(server) => DialError::Unreachable(server, "it redirects".into()),
        ConnectError::Refused(_) => DialError::TurnedAway,
    }
}
