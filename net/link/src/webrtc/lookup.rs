//! Asking a server about a room, over HTTP.

use std::time::Duration;

use antics_room::{RoomCode, RoomInfo, ServerAddress, SiteState};
use futures::channel::oneshot;
use serde::Deserialize;

use super::deadline::Deadline;
use super::{ConnectError, DialError, platform};

/// Only frees a request that nobody waits for any more.
const ABANDON_AFTER: Duration = Duration::from_secs(120);
pub(super) const MAX_ANSWER_BYTES: usize = 64 * 1024;
const MAX_REFUSAL_CHARACTERS: usize = 100;

pub(super) struct Response {
    pub status: u16,
    pub body: Vec<u8>,
}

#[derive(Deserialize)]
pub(super) struct Answer {
    #[serde(flatten)]
    pub info: RoomInfo,
    /// Why the server would not take this client's WebSocket now. A browser cannot learn that from the WebSocket.
    refusal: Option<String>,
    site_percent: Option<u8>,
    /// It opens a WebSocket that enters no room, if asked to.
    #[serde(default)]
    pub takes_checks: bool,
}

impl Answer {
    pub fn refusal(&self) -> Option<ConnectError> {
        let said =
            self.refusal.as_deref().or(self.info.crowded.then_some("this room takes no more connections"))?;
        let printable = said.chars().filter(|letter| letter.is_ascii_graphic() || *letter == ' ');
        Some(ConnectError::Refused(printable.take(MAX_REFUSAL_CHARACTERS).collect()))
    }
}

/// A question to the server about a room.
pub struct Lookup {
    server: ServerAddress,
    deadline: Deadline,
    response: oneshot::Receiver<Result<Response, String>>,
}

impl Lookup {
    /// Returns at once. Poll [`Lookup::outcome`].
    pub fn start(server: &ServerAddress, code: RoomCode) -> Self {
        let (sender, response) = oneshot::channel();
        platform::get(server, server.room_url(code), ABANDON_AFTER, move |response| {
            drop(sender.send(response))
        });
        Self { server: server.clone(), deadline: Deadline::start(), response }
    }

    /// `None` until the server has answered or the time is up.
    pub fn outcome(&mut self) -> Option<Result<RoomInfo, ConnectError>> {
        Some(self.answer()?.map(|answer| answer.info))
    }

    /// Like [`Lookup::outcome`], but of the server's browser client: its state, and how far any build of it has come.
    pub fn site(&mut self) -> Option<Result<(SiteState, Option<u8>), ConnectError>> {
        Some(
            self.answer()?
                .map(|answer| (answer.info.site, answer.site_percent.map(|percent| percent.min(100)))),
        )
    }

    pub(super) fn answer(&mut self) -> Option<Result<Answer, ConnectError>> {
        Some(match self.response.try_recv() {
            Ok(None) if !self.deadline.has_passed() => return None,
            Ok(Some(Ok(response))) => self.read(response),
            Ok(Some(Err(why))) => Err(self.unreachable(why)),
            _ => Err(self.unreachable("no answer".into())),
        })
    }

    fn read(&self, Response { status, body }: Response) -> Result<Answer, ConnectError> {
        let not_antics = || DialError::NotAntics(self.server.clone()).into();
        match status {
            200..300 if body.len() <= MAX_ANSWER_BYTES => {
                serde_json::from_slice(&body).map_err(|_| not_antics())
            }
            401 | 403 | 511 => Err(ConnectError::NeedsLogin(self.server.clone())),
            407 | 429 | 500.. => Err(self.unreachable(format!("status {status}"))),
            _ => Err(not_antics()),
        }
    }

    fn unreachable(&self, why: String) -> ConnectError {
        let server = self.server.clone();
        // The libraries tell these two causes in words alone.
        match platform::proxy_name(&server) {
            _ if why.contains("InvalidContentType") => ConnectError::NotSecure(server),
            Some(proxy) if why.ends_with("407") => ConnectError::ProxyLogin { server, proxy },
            Some(proxy) => ConnectError::Proxy { server: Box::new(server), proxy, why },
            None => DialError::Unreachable(server, why).into(),
        }
    }
}
