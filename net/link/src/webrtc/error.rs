//! Why a room could not be entered, and what to do about it.

use antics_room::{RoomCode, ServerAddress};

/// Why a call failed, in words for the player.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum DialError {
    /// Holds the cause.
    #[error(
        "Cannot reach the server at {0} ({1}). Check the address and its port, and that the host's game is running, then try again."
    )]
    Unreachable(ServerAddress, String),
    /// Something else is at that address.
    #[error("{0} answered, but it is not an Antics server. Check the address.")]
    NotAntics(ServerAddress),
    /// It was to be joined.
    #[error("Nobody is hosting room {0}. Check the code, or ask the host for a new link.")]
    NoSuchRoom(RoomCode),
    /// It was to be opened.
    #[error("Room {0} is already in use on that server. Choose another code, or join it.")]
    CodeInUse(RoomCode),
    /// The server is at one of its limits.
    #[error("The server turned the connection away. It or the room may be full; try again later.")]
    TurnedAway,
}

/// A [`DialError`], or a cause that it has no case for.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ConnectError {
    /// One of the usual causes.
    #[error(transparent)]
    Dial(#[from] DialError),
    /// The way through a proxy failed.
    #[error(
        "Cannot reach the server at {server} through the proxy {proxy} ({why}). Check the proxy, or add the \
         server to NO_PROXY."
    )]
    Proxy {
        /// Where the call was going.
        server: Box<ServerAddress>,
        /// Its address.
        proxy: String,
        /// The cause.
        why: String,
    },
    /// A proxy answered with status 407.
    #[error(
        "The proxy {proxy} wants a login. Give it in the proxy's address, as in http://USER:PASSWORD@HOST:PORT."
    )]
    ProxyLogin {
        /// Where the call was going.
        server: ServerAddress,
        /// Its address.
        proxy: String,
    },
    /// An `https` address has plain HTTP behind it.
    #[error("{0} does not speak HTTPS. Try the same address with http://.")]
    NotSecure(ServerAddress),
    /// The answer was status 401, 403 or 511.
    #[error(
        "{0} wants a login or a cookie, as some tunnels do. Open the link in a browser and sign in there, or \
         ask the host to make the tunnel public."
    )]
    NeedsLogin(ServerAddress),
    /// HTTP works, and the WebSocket does not.
    #[error(
        "The server at {server} answers, but its WebSocket does not open ({why}). A proxy or tunnel on the way \
         does not pass WebSockets: let it pass the Upgrade and Connection headers, or try another network."
    )]
    NoWebSocket {
        /// Where the call was going.
        server: ServerAddress,
        /// The cause.
        why: String,
    },
    /// The WebSocket was answered with a redirect.
    #[error("{0} redirects to another address, which a WebSocket cannot follow. Try the link with https://.")]
    Redirected(ServerAddress),
    /// With the server's own words.
    #[error("The server turned the connection away: {0}. Try again later, or use another server.")]
    Refused(String),
}

impl ConnectError {
    pub(super) fn of_websocket(server: &ServerAddress, why: String) -> Self {
        // A redirect to a login page is a proxy's doing, and `https` would not help.
        match why.starts_with("status 30") && !server.is_secure() {
            true => Self::Redirected(server.clone()),
            false => Self::NoWebSocket { server: server.clone(), why },
        }
    }
}
