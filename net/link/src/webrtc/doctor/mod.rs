//! Tries each step on the way into a room, and says what to do about one that fails. It enters no room.

mod finding;
mod server;
mod udp;

use std::future::poll_fn;
use std::sync::{Mutex, PoisonError};
use std::task::Poll;

use antics_room::{IceServer, RoomCode, ServerAddress};
use finding::Findings;
pub use finding::{Finding, Step, Verdict};
use futures::FutureExt;
use futures::channel::{mpsc, oneshot};
use futures::future::BoxFuture;

use super::deadline::Deadline;

/// The checks, under way. Dropping it cancels them.
pub struct Checkup {
    /// `None` once it is over. The lock is never taken, and only makes this `Sync`.
    work: Mutex<Option<BoxFuture<'static, ()>>>,
    arriving: mpsc::UnboundedReceiver<Finding>,
    findings: Vec<Finding>,
}

impl Checkup {
    /// With no `server`, only UDP is tried. `code` is a room that should be there, and `ice` overrules the server's.
    pub fn start(server: Option<ServerAddress>, code: Option<RoomCode>, ice: Option<Vec<IceServer>>) -> Self {
        let (sender, arriving) = mpsc::unbounded();
        let work = async move {
            let findings = Findings(sender);
            let info = server::check(&findings, server.as_ref(), code).await;
            udp::check(&findings, ice.or(info.map(|info| info.ice))).await;
        };
        Self { work: Mutex::new(Some(work.boxed())), arriving, findings: Vec::new() }
    }

    /// Keeps the checks going, and returns whether they are over. Call it several times a second.
    pub fn poll(&mut self) -> bool {
        let work = self.work.get_mut().unwrap_or_else(PoisonError::into_inner);
        work.take_if(|work| work.now_or_never().is_some());
        self.findings.extend(std::iter::from_fn(|| self.arriving.try_recv().ok()));
        work.is_none()
    }

    /// Those so far, in order.
    pub fn findings(&self) -> &[Finding] {
        &self.findings
    }

    /// The worst so far.
    pub fn verdict(&self) -> Verdict {
        self.findings.iter().map(|finding| finding.verdict).max().unwrap_or(Verdict::Skipped)
    }
}

/// It needs no waker, since the checkup is polled.
async fn until<T>(mut look: impl FnMut() -> Option<T>) -> T {
    poll_fn(|_| look().map_or(Poll::Pending, Poll::Ready)).await
}

/// `None` if the time for one step runs out first.
async fn in_time<T>(mut answer: oneshot::Receiver<T>) -> Option<T> {
    let mut deadline = Deadline::start();
    until(|| match answer.try_recv() {
        Ok(None) if !deadline.has_passed() => None,
        outcome => Some(outcome.ok().flatten()),
    })
    .await
}
