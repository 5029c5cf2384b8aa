//! What only a native host can do.

use std::io::{Write, stderr, stdout};

use antics_room::clean_name;

use super::{Connection, PortForward, Progress};
use crate::{Game, PUMP_EVERY, interrupt};

impl<G: Game> Connection<G> {
    /// Changes [`Plan::announces`](super::Plan::announces). A failure leaves a notice in the log.
    pub fn set_announced(&mut self, is_announced: bool) {
        self.plan.announces = is_announced;
        let (Progress::Running(_), Some(checks)) = (&self.progress, &mut self.checks) else { return };
        let host = clean_name(&self.plan.name);
        if let Err(complaint) = self.publicity.set_announced(&mut checks.info, host, is_announced) {
            self.note(complaint);
        }
    }

    /// Changes [`Plan::opens_port`](super::Plan::opens_port). The [invite](Connection::invite) shows what comes of it.
    pub fn set_port_open(&mut self, is_open: bool) {
        self.plan.opens_port = is_open;
        let Some(checks) = &mut self.checks else { return };
        if let Some(news) = self.publicity.set_port_open(&mut checks.info, is_open) {
            self.note(news.into());
        }
    }

    pub(super) fn keep_publicity(&mut self) {
        let Some(checks) = &mut self.checks else { return };
        if let Some(news) = self.publicity.poll(&mut checks.info, || clean_name(&self.plan.name)) {
            self.note(news);
        }
    }

    /// For a host on a command line: pumps until the room is open and any router has answered, and prints `invite: LINK`.
    pub fn print_invite(&mut self) {
        while self.is_invite_pending() && !interrupt::has_come() {
            self.pump();
            std::thread::sleep(PUMP_EVERY);
        }
        let (Some(_), Some(invite)) = (self.peer(), self.invite()) else { return };
        writeln!(stdout(), "invite: {}", invite.link()).and_then(|()| stdout().flush()).ok();
        if invite.addresses[0].is_loopback() {
            let warning = "warning: this invite works only on this computer. For others to join, connect to a \
                network and host without --bind, or use --public-url.";
            writeln!(stderr(), "{warning}").ok();
        }
    }

    fn is_invite_pending(&self) -> bool {
        match self.progress {
            Progress::AwaitingSeat(..) | Progress::Dialing(..) => true,
            Progress::Running(_) => {
                self.invite().is_some_and(|invite| invite.port_forward == PortForward::Asking)
            }
            Progress::Failed(_) => false,
        }
    }
}
