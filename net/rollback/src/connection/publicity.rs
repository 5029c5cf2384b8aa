//! What a native host may do to be reached: announce the room nearby, and have the router open the port.

use std::net::SocketAddr;

use antics_room::{Invite, ServerAddress};

use super::invite::{InviteInfo, PortForward};
use crate::nearby::{Announcement, Place};
use crate::router::Router;

pub(super) struct Publicity {
    game: &'static str,
    /// Where this process's own server listens, if it has one.
    server: Option<SocketAddr>,
    /// Where the router's address goes among the invite's. One that the host gave stays first.
    rank: usize,
    router: Option<Router>,
    announcement: Option<Announcement>,
}

impl Publicity {
    pub fn new(game: &'static str) -> Self {
        Self { game, server: None, rank: 0, router: None, announcement: None }
    }

    pub fn set_server(&mut self, server: SocketAddr, has_public_url: bool) {
        self.server = Some(server);
        self.rank = has_public_url.into();
    }

    /// An error is for the host to read.
    pub fn set_announced(
        &mut self,
        info: &mut InviteInfo,
        host: String,
        is_wanted: bool,
    ) -> Result<(), String> {
        self.announcement = None;
        info.is_announced = false;
        if !is_wanted {
            return Ok(());
        }
        if info.addresses.iter().all(ServerAddress::is_loopback) {
            return Err("The room cannot be announced, since only this computer can reach it.".into());
        }
        let place = self.server.map_or_else(|| Place::Elsewhere(info.server.clone()), Place::Here);
        let started = Announcement::start(self.game, info.code, host, place);
        let explain = |error| format!("The room cannot be announced ({error}). Send the link instead.");
        self.announcement = Some(started.map_err(explain)?);
        info.is_announced = true;
        Ok(())
    }

    /// Returns any news for the host.
    pub fn set_port_open(&mut self, info: &mut InviteInfo, is_wanted: bool) -> Option<&'static str> {
        let server = self.server?;
        let is_closing = !is_wanted && matches!(info.port_forward, PortForward::Open(_));
        self.show(info, if is_wanted { PortForward::Asking } else { PortForward::Closed });
        if is_wanted {
            self.router.get_or_insert_with(|| Router::new(server, self.game));
        }
        if let Some(router) = &self.router {
            router.set_open(is_wanted);
        }
        is_closing.then_some("The port is closed again, and the public link no longer works.")
    }

    pub fn close_port(&self) {
        self.router.iter().for_each(|router| router.set_open(false));
    }

    /// Returns any news for the host.
    pub fn poll(&mut self, info: &mut InviteInfo, host: impl FnOnce() -> String) -> Option<String> {
        if let Some(announcement) = &mut self.announcement {
            announcement.keep_name(host);
        }
        let (forward, news) = match self.router.as_ref()?.poll()? {
            Ok(public) => (PortForward::Open(public.into()), news_of_opening(info, public)),
            Err(error) => (PortForward::Failed(error.to_string()), format!("{error} Hosting goes on.")),
        };
        let is_no_longer_wanted = info.port_forward == PortForward::Closed;
        if is_no_longer_wanted || info.port_forward == forward {
            return None;
        }
        self.show(info, forward);
        Some(news)
    }

    fn show(&self, info: &mut InviteInfo, forward: PortForward) {
        if let PortForward::Open(_) = info.port_forward {
            info.addresses.remove(self.rank);
        }
        if let PortForward::Open(address) = &forward {
            info.addresses.insert(self.rank, address.clone());
        }
        info.port_forward = forward;
    }
}

fn news_of_opening(info: &InviteInfo, public: SocketAddr) -> String {
    let link = Invite::link(&public.into(), &public.into(), info.code);
    let mut news = format!("The router has opened the port. Friends elsewhere use {link}");
    news.extend(info.nearby_link().map(|link| format!(" and those on this network {link}")));
    if info.ice.is_empty() {
        news += " No STUN server is named, so they may be relayed. --ice names one.";
    }
    if public.port() < 1024 && public.port() != 80 {
        news += " Browsers refuse many ports as low as this one.";
    }
    news
}
