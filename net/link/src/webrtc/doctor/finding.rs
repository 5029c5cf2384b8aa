//! What one check has found.

use std::fmt;

use futures::channel::mpsc::UnboundedSender;

/// In the order in which they are tried.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Step {
    /// The server's name has an address.
    Name,
    /// Its port is open, its certificate is good, and it is an Antics server.
    Http,
    /// The invite's room is there. Only for an invite.
    Room,
    /// Nothing on the way blocks WebSockets.
    WebSocket,
    /// UDP gets out and back.
    Stun,
    /// The TURN server takes its login.
    Turn,
    /// Whether the NAT lets players connect directly.
    Nat,
}

/// The worst is the greatest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Verdict {
    /// It was not tried, or cannot be told.
    Skipped,
    /// It works.
    Ok,
    /// Play is possible, by a slower path.
    Warning,
    /// Play is impossible.
    Failed,
}

/// It displays as one line.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Finding {
    /// What was tried.
    pub step: Step,
    /// How it went.
    pub verdict: Verdict,
    /// What was seen, and what to do about it.
    pub text: String,
}

pub(super) struct Findings(pub UnboundedSender<Finding>);

impl Findings {
    pub fn add(&self, step: Step, verdict: Verdict, text: impl ToString) {
        // Parts of it come from servers, and must not start a line of their own.
        let text = text.to_string().replace(char::is_control, " ");
        self.0.unbounded_send(Finding { step, verdict, text }).ok();
    }

    pub fn skip(&self, steps: &[Step], why: &str) {
        steps.iter().for_each(|&step| self.add(step, Verdict::Skipped, why));
    }
}

impl fmt::Display for Step {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.pad(match self {
            Self::Name => "name",
            Self::Http => "HTTP",
            Self::Room => "room",
            Self::WebSocket => "WebSocket",
            Self::Stun => "STUN",
            Self::Turn => "TURN",
            Self::Nat => "NAT",
        })
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.pad(match self {
            Self::Skipped => "skipped",
            Self::Ok => "ok",
            Self::Warning => "warning",
            Self::Failed => "failed",
        })
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{:<10} {:<8} {}", self.step, self.verdict, self.text)
    }
}
