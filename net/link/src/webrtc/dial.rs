//! Getting into a room on a server: ask about it over HTTP, then open the WebSocket.

use antics_room::{IceServer, RoomCode, RoomInfo, ServerAddress};
use futures::channel::mpsc::TryRecvError;
use matchbox_protocol::JsonPeerEvent;

use super::deadline::Deadline;
use super::lookup::Answer;
use super::server::{Frame, Server, Socket};
use super::{ConnectError, DialError, Lookup, WebRtcLink, platform};

/// Which room to get into, and as whom.
#[derive(Clone)]
pub struct Call {
    /// The signalling server.
    pub server: ServerAddress,
    /// The room on it.
    pub code: RoomCode,
    /// For the server to tell others who is there.
    pub name: String,
    /// The room must not exist yet. Otherwise it must.
    pub is_hosting: bool,
    /// Instead of the server's.
    pub ice: Option<Vec<IceServer>>,
}

enum Step {
    Asking(Lookup),
    Opening {
        info: RoomInfo,
        socket: Option<Socket>,
        deadline: Deadline,
    },
    /// The WebSocket failed. Asking again tells whether that was the server's doing.
    Explaining {
        lookup: Lookup,
        why: String,
    },
}

/// A call in progress. Dropping it cancels it.
pub struct Dialing {
    call: Call,
    /// The room may exist or not.
    is_returning: bool,
    step: Step,
}

impl Dialing {
    /// Returns at once. Poll [`Dialing::outcome`].
    pub fn start(call: Call) -> Self {
        Self { step: Step::Asking(Lookup::start(&call.server, call.code)), call, is_returning: false }
    }

    /// For the owner of a room: joins it if it is still there, and opens it again if not.
    pub fn returning(call: Call) -> Self {
        Self { is_returning: true, ..Self::start(call) }
    }

    /// `None` until the call has got through or failed.
    pub fn outcome(&mut self) -> Option<Result<(WebRtcLink, RoomInfo), ConnectError>> {
        self.advance().transpose()
    }

    fn advance(&mut self) -> Result<Option<(WebRtcLink, RoomInfo)>, ConnectError> {
        let Call { server, code, name, is_hosting, ice } = &self.call;
        match &mut self.step {
            Step::Asking(lookup) => {
                let Some(answer) = lookup.answer().transpose()? else { return Ok(None) };
                self.check(&answer)?;
                let url = server.socket_url(*code, name, *is_hosting || self.is_returning);
                let socket = Some(Socket::open(server, url));
                self.step = Step::Opening { info: answer.info, socket, deadline: Deadline::start() };
            }
            Step::Opening { info, socket, deadline } => {
                let Some(mut open) = socket.take() else { return Ok(None) };
                let why = match open.incoming.try_recv() {
                    Err(TryRecvError::Empty) if !deadline.has_passed() => {
                        *socket = Some(open);
                        return Ok(None);
                    }
                    Ok(Frame::Text(text)) => {
                        let Ok(JsonPeerEvent::IdAssigned(id)) = text.parse() else {
                            return Err(DialError::NotAntics(server.clone()).into());
                        };
                        // Any member may open the room again on a server that has restarted.
                        let connection =
                            Server::new(server.clone(), server.socket_url(*code, name, true), open, id.0);
                        let ice = ice.clone().unwrap_or(info.ice.clone());
                        return Ok(Some((WebRtcLink::new(connection, ice), info.clone())));
                    }
                    Ok(Frame::Failed(why)) => why,
                    _ => "no answer".into(),
                };
                self.step = Step::Explaining { lookup: Lookup::start(server, *code), why };
            }
            Step::Explaining { lookup, why } => {
                let Some(answer) = lookup.answer().transpose()? else { return Ok(None) };
                let why = match platform::proxy_name(server) {
                    Some(proxy) => format!("{why}, through the proxy {proxy}"),
                    None => why.clone(),
                };
                self.check(&answer)?;
                return Err(ConnectError::of_websocket(server, why));
            }
        }
        Ok(None)
    }

    fn check(&self, answer: &Answer) -> Result<(), ConnectError> {
        match (answer.info.exists, self.call.is_hosting) {
            (true, true) if !self.is_returning => Err(DialError::CodeInUse(self.call.code).into()),
            (false, false) if !self.is_returning => Err(DialError::NoSuchRoom(self.call.code).into()),
            _ => answer.refusal().map_or(Ok(()), Err),
        }
    }
}
