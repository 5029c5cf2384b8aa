//! Why a room could not be entered, and what to do about it.

use antics_room::{RoomCode, ServerAddress};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum DialError {
    #[error(
        "Cannot reach the server at {0} ({1}). Check the address and its port, and that the host's game is running, then try again."
    )]
    Unreachable(ServerAddress, String),
    #[error("{0} answered, but it is not an Antics server. Check the address.")]
    NotAntics(ServerAddress),
    #[error("Nobody is hosting room {0}. Check the code, or ask the host for a new link.")]
    NoSuchRoom(RoomCode),
    #[error("Room {0} is already in use on that server. Choose another code, or join it.")]
    CodeInUse(RoomCode),
    #[error("The server turned the connection away. It or the room may be full; try again later.")]
    TurnedAway,
}

/// A [`DialError`], or a cause that it has no case for.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ConnectError {
    #[error(transparent)]
    Dial(#[from] DialError),
    #[error(
        "Cannot reach the server at {server} through the proxy {proxy} ({why}). Check the proxy, or add the \
         server to NO_PROXY."
    )]
    Proxy { server: Box<ServerAddress>, proxy: String, why: String },
    #[error(
        "The proxy {proxy} wants a login. Give it in the proxy's address, as in http://USER:PASSWORD@HOST:PORT."
    )]
    ProxyLogin { server: ServerAddress, proxy: String },
    #[error("{0} does not speak HTTPS. Try the same address with http://.")]
    NotSecure(ServerAddress),
    #[error(
        "{0} wants a login or a cookie, as some tunnels do. Open the link in a browser and sign in there, or \
         ask the host to make the tunnel public."
    )]
    NeedsLogin(ServerAddress),
    #[error(
        "The server at {server} answers, but its WebSocket does not open ({why}). A proxy or tunnel on the way \
         does not pass WebSockets: let it pass the Upgrade and Connection headers, or try another network."
    )]
    NoWebSocket { server: ServerAddress, why: String },
    /// With the server's own words.
    #[error("The server turned the connection away: {0}. Try again later, or use another server.")]
    Refused(String),
}
