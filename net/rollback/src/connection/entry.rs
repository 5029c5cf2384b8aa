//! Getting into the room: serving, claiming a seat ticket, dialling and knocking.

use antics_link::webrtc::{Call, Dialing};
use antics_room::{
    IceChoice, Identity, Intent, RoomCode, RoomInfo, ServerAddress, Setup, Visitor, clean_name,
};

use super::invite::InviteChecks;
use super::{Connection, Destination, HostServer, Progress};
use crate::storage::{SeatTicket, SeatWait};
use crate::{Game, Link, Offline, Peer, PeerOptions, Pilot};

impl<G: Game> Connection<G> {
    pub(super) fn set_out(&mut self, pilot: Box<dyn Pilot<G>>) -> Progress<G> {
        match self.plan.destination.clone() {
            _ if let Err(reason) = self.plan.check_setup() => {
                Progress::Failed(format!("Cannot host: {reason}."))
            }
            Destination::Offline(_) => self.enter(Box::new(Offline), pilot, RoomInfo::default()),
            Destination::Join { server, code, .. }
            | Destination::Host { server: HostServer::Remote(server), code, .. } => {
                self.approach(server.clone(), vec![server], code, pilot)
            }
            #[cfg(not(target_arch = "wasm32"))]
            Destination::Host { server: HostServer::Embedded(config), code, .. } => {
                self.serve(config, code, pilot)
            }
        }
    }

    pub(super) fn go_on_entering(&mut self) {
        self.progress = match std::mem::replace(&mut self.progress, Progress::Failed(String::new())) {
            Progress::AwaitingSeat(wait, call, pilot) if wait.is_over() => self.dial(call, pilot),
            Progress::Dialing(mut dialing, pilot) => match dialing.outcome() {
                None => Progress::Dialing(dialing, pilot),
                Some(Ok((link, info))) => self.enter(Box::new(link), pilot, info),
                Some(Err(error)) => Progress::Failed(error.to_string()),
            },
            unchanged => unchanged,
        };
        #[cfg(not(target_arch = "wasm32"))]
        if self.plan.destination.is_hosting()
            && matches!(self.progress, Progress::Running(_) | Progress::Failed(_))
        {
            self.set_announced(self.plan.announces);
        }
    }

    #[cfg(not(target_arch = "wasm32"))]
    fn serve(
        &mut self,
        config: super::ServerConfig,
        code: RoomCode,
        pilot: Box<dyn Pilot<G>>,
    ) -> Progress<G> {
        let has_public_url = config.public_url.is_some();
        match antics_server::Server::start(config, &self.plan.ice, Default::default()) {
            Ok(server) => {
                let progress = self.approach(server.local_address(), server.invite_addresses(), code, pilot);
                self.publicity.set_server(server.socket_address(), has_public_url);
                self.set_port_open(self.plan.opens_port);
                self._server = Some(server);
                progress
            }
            Err(error) => Progress::Failed(format!("Cannot host: {error}.")),
        }
    }

    fn approach(
        &mut self,
        server: ServerAddress,
        addresses: Vec<ServerAddress>,
        code: RoomCode,
        pilot: Box<dyn Pilot<G>>,
    ) -> Progress<G> {
        let name = clean_name(&self.plan.name);
        let is_hosting = self.plan.destination.is_hosting();
        #[cfg(not(target_arch = "wasm32"))]
        if is_hosting
            && let Some(old) = crate::storage::interrupted_room(G::NAME, &name).filter(|&old| old != code)
        {
            self.note(format!(
                "This is a new room. If friends are still in your last one, host with --room {old}."
            ));
        }
        let call =
            Call { server: server.clone(), code, name, is_hosting, ice: IceChoice::resolve(&self.plan.ice) };
        self.checks = Some(InviteChecks::new(code, server, addresses));
        match SeatWait::begin(G::NAME, code) {
            wait if wait.is_over() => self.dial(call, pilot),
            wait => Progress::AwaitingSeat(wait, call, pilot),
        }
    }

    fn dial(&mut self, call: Call, pilot: Box<dyn Pilot<G>>) -> Progress<G> {
        let ticket = SeatTicket::claim(G::NAME, call.code, &call.name);
        self.is_newcomer = ticket.is_new();
        // A spectator has no seat to come back to, and must not pass for the player who had it.
        let is_spectator = matches!(self.plan.destination, Destination::Join { is_spectator: true, .. });
        if self.plan.restores_local_players && !is_spectator {
            self.plan.restore_local_players(ticket.local_players());
        }
        self.ticket = (!is_spectator || ticket.was_kicked()).then_some(ticket);
        let dialing = if self.is_returning_owner() { Dialing::returning(call) } else { Dialing::start(call) };
        Progress::Dialing(Box::new(dialing), pilot)
    }

    /// A page that a host reloads has only the link, so there a join may open the room too.
    fn is_returning_owner(&self) -> bool {
        let may_host = self.plan.destination.is_hosting() || cfg!(target_arch = "wasm32");
        may_host && self.ticket.as_ref().is_some_and(SeatTicket::is_owner)
    }

    fn enter(&mut self, link: Box<dyn Link>, pilot: Box<dyn Pilot<G>>, info: RoomInfo) -> Progress<G> {
        let plan = &self.plan;
        if let Some(checks) = &mut self.checks {
            checks.start(
                info.site,
                &IceChoice::resolve(&plan.ice).unwrap_or(info.ice),
                plan.destination.public_url(),
            );
        }
        let identity = self.ticket.as_ref().map_or_else(Identity::random, |ticket| ticket.identity().clone());
        let mut visitor = Visitor::new(identity, &plan.name);
        visitor.seats = plan.seats;
        visitor.local_players.clone_from(&plan.local_players);
        let options = PeerOptions {
            visitor,
            intent: self.intent(info.names),
            tuning: plan.tuning.clone(),
            impairment: plan.impairment,
            leave_at_tick: plan.leave_at_tick,
            injected_desync: plan.injected_desync,
        };
        let mut peer = Peer::new(self.started.elapsed(), options, link, pilot);
        peer.want_attachments(plan.wants_attachments);
        for (index, attachment) in plan.attachments.iter().enumerate() {
            peer.attach(index, attachment.clone());
        }
        if let Some((setup, ticket)) = self.setup_to_reopen().zip(self.ticket.as_ref()) {
            peer.room_mut().reopen_if_empty(setup, ticket.kicks());
        }
        peer.room_mut().set_ready(self.checks.is_none());
        Progress::Running(Box::new(peer))
    }

    fn intent(&self, names: Vec<String>) -> Intent {
        match &self.plan.destination {
            Destination::Offline(setup) => {
                let mut setup = setup.clone();
                setup.settings.start_at = Some(1);
                Intent::Host(setup)
            }
            Destination::Host { setup, .. } if !self.is_returning_owner() => Intent::Host(setup.clone()),
            Destination::Join { is_spectator: true, .. } => Intent::Watch { names },
            Destination::Host { .. } | Destination::Join { .. } => Intent::Join { names },
        }
    }

    fn setup_to_reopen(&self) -> Option<Setup> {
        match &self.plan.destination {
            _ if !self.is_returning_owner() => None,
            Destination::Host { setup, .. } => Some(setup.clone()),
            Destination::Join { code, is_spectator: false, .. } => {
                Some(self.setup_memory.recall(*code).unwrap_or_else(|| self.plan.fallback_setup.clone()))
            }
            Destination::Join { .. } | Destination::Offline(_) => None,
        }
    }
}
