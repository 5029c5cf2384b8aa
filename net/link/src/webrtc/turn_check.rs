//! WebRTC says nothing when a TURN server turns it down, so the login is tried once by itself.

use antics_room::IceServer;
use futures::channel::oneshot;

use super::platform;

/// Why a TURN server is of no use. Each holds its URL first.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum TurnError {
    /// It does not know this user, or the password is wrong.
    #[error(
        "The TURN server {0} refused the user name or password. Whoever named it with --ice must correct that; until \
         then, players with no direct path use the relay."
    )]
    WrongLogin(String),
    /// It answered with another error, which this holds too.
    #[error(
        "The TURN server {0} refused ({1}). Check its quotas; until then, players with no direct path use the relay."
    )]
    Refused(String, String),
    /// No answer came. Holds the cause too.
    #[error(
        "The TURN server {0} cannot be reached ({1}). Check its address, and that UDP gets to it; until then, \
         players with no direct path use the relay."
    )]
    Silent(String, String),
    /// It is over TCP or TLS.
    #[error(
        "Only browsers reach the TURN server {0}. The native game needs one over UDP: add an --ice flag with turn: \
         and no transport."
    )]
    NotUdp(String),
}

impl TurnError {
    pub(super) fn of_answer(url: &str, answer: &str) -> Self {
        if answer.contains("401") {
            Self::WrongLogin(url.into())
        } else {
            Self::Refused(url.into(), answer.into())
        }
    }
}

/// A login under way.
pub struct TurnCheck(oneshot::Receiver<Result<(), TurnError>>);

impl TurnCheck {
    /// `None` if there is no TURN server among these. They share one login, so one of them will do.
    pub fn start(ice: &[IceServer]) -> Option<Self> {
        let is_udp = |server: &&IceServer| server.url.starts_with("turn:") && !server.url.ends_with("=tcp");
        let server =
            ice.iter().filter(|server| server.login.is_some()).min_by_key(|server| !is_udp(server))?;
        let (sender, verdict) = oneshot::channel();
        platform::check_turn(server.clone(), move |verdict| drop(sender.send(verdict)));
        Some(Self(verdict))
    }

    /// The verdict, once.
    pub fn poll(&mut self) -> Option<Result<(), TurnError>> {
        self.0.try_recv().ok()?
    }
}
