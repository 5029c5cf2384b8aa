//! Getting into a room on a server: ask about it over HTTP, then open the WebSocket.

use std::time::Duration;

use antics_room::{IceServer, RoomCode, RoomInfo, ServerAddress};
use futures::channel::mpsc::TryRecvError;
use futures::channel::oneshot;
use matchbox_socket::PeerEvent;
use web_time::Instant;

use super::{Frame, Socket, WebRtcLink, platform};

/// For each of the two steps.
const DEADLINE: Duration = Duration::from_millis(4500);
const MAX_ANSWER_BYTES: usize = 64 * 1024;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum DialError {
    #[error(
        "Cannot reach the server at {0} ({1}). Check the address, and that the host's game is running, then try again."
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

#[derive(Clone)]
pub struct Call {
    pub server: ServerAddress,
    pub code: RoomCode,
    pub name: String,
    pub is_hosting: bool,
    /// Instead of the server's.
    pub ice: Option<Vec<IceServer>>,
}

/// A question to the server about a room.
pub struct Lookup {
    server: ServerAddress,
    asked_at: Instant,
    answer: oneshot::Receiver<ehttp::Result<ehttp::Response>>,
}

impl Lookup {
    pub fn start(server: &ServerAddress, code: RoomCode) -> Self {
        platform::prepare();
        let (sender, answer) = oneshot::channel();
        let request = ehttp::Request::get(server.room_url(code)).with_timeout(Some(DEADLINE * 4));
        ehttp::fetch(request, move |response| drop(sender.send(response)));
        Self { server: server.clone(), asked_at: Instant::now(), answer }
    }

    pub fn poll(&mut self) -> Option<Result<RoomInfo, DialError>> {
        let unreachable = |why: String| Some(Err(DialError::Unreachable(self.server.clone(), why)));
        match self.answer.try_recv() {
            Ok(None) if self.asked_at.elapsed() < platform::patience(DEADLINE) => None,
            Ok(Some(Ok(response))) if response.status >= 500 => {
                unreachable(format!("status {}", response.status))
            }
            Ok(Some(Ok(response))) => {
                let body = Some(response.bytes).filter(|body| response.ok && body.len() <= MAX_ANSWER_BYTES);
                Some(
                    body.and_then(|body| serde_json::from_slice(&body).ok())
                        .ok_or(DialError::NotAntics(self.server.clone())),
                )
            }
            Ok(Some(Err(why))) => unreachable(why.trim_start_matches("io: ").into()),
            _ => unreachable("no answer".into()),
        }
    }
}

enum Step {
    Asking(Lookup),
    Opening { info: RoomInfo, socket: Option<Socket>, since: Instant },
}

/// A call in progress. Dropping it cancels it.
pub struct Dialing {
    call: Call,
    step: Step,
}

impl Dialing {
    pub fn start(call: Call) -> Self {
        Self { step: Step::Asking(Lookup::start(&call.server, call.code)), call }
    }

    pub fn poll(&mut self) -> Option<Result<(WebRtcLink, RoomInfo), DialError>> {
        let Call { server, code, name, is_hosting, ice } = &self.call;
        match &mut self.step {
            Step::Asking(lookup) => match lookup.poll()? {
                Err(error) => Some(Err(error)),
                Ok(info) if info.exists && *is_hosting => Some(Err(DialError::CodeInUse(*code))),
                Ok(info) if !info.exists && !is_hosting => Some(Err(DialError::NoSuchRoom(*code))),
                Ok(info) if info.crowded => Some(Err(DialError::TurnedAway)),
                Ok(info) => {
                    let socket = Some(Socket::open(server.socket_url(*code, name, *is_hosting)));
                    self.step = Step::Opening { info, socket, since: Instant::now() };
                    None
                }
            },
            Step::Opening { info, socket, since } => match socket.as_mut()?.incoming.try_recv() {
                Err(TryRecvError::Empty) if since.elapsed() < platform::patience(DEADLINE) => None,
                Ok(Frame::Text(text)) => {
                    let Ok(PeerEvent::IdAssigned(id)) = serde_json::from_str(&text) else {
                        return Some(Err(DialError::NotAntics(server.clone())));
                    };
                    // Any member may open the room again on a server that has restarted.
                    let (url, ice) =
                        (server.socket_url(*code, name, true), ice.clone().unwrap_or(info.ice.clone()));
                    Some(Ok((WebRtcLink::new(url, ice, socket.take()?, id.0), info.clone())))
                }
                _ => Some(Err(DialError::TurnedAway)),
            },
        }
    }
}
