//! A matchbox socket for one handshake, with a mailbox in place of the signalling server.
//!
//! matchbox panics on a handshake that it dislikes. With a socket to each, that costs one direct
//! path, which the relay replaces, instead of all of them.

use std::sync::{Arc, Mutex};

use antics_room::PeerId;
use futures::StreamExt;
use futures::channel::mpsc::{UnboundedReceiver, UnboundedSender, unbounded};
use matchbox_socket::async_trait::async_trait;
use matchbox_socket::{
    PeerEvent, PeerRequest, PeerSignal, PeerState, RtcIceServerConfig, SignalingError, Signaller,
    SignallerBuilder, WebRtcSocket, WebRtcSocketBuilder,
};

use super::{CHANNELS, Connection, DirectEvent, platform};
use crate::Channel;

pub(super) struct Socket {
    /// Taken only when dropped.
    socket: Option<WebRtcSocket>,
    remote: matchbox_socket::PeerId,
    events: UnboundedSender<PeerEvent>,
    requests: UnboundedReceiver<PeerRequest>,
    has_opened: bool,
}

impl Socket {
    pub fn open(local: PeerId, remote: PeerId, ice: RtcIceServerConfig, is_offering: bool) -> Self {
        let ((events, their_events), (their_requests, requests)) = (unbounded(), unbounded());
        let remote = matchbox_socket::PeerId(remote);
        events.unbounded_send(PeerEvent::IdAssigned(matchbox_socket::PeerId(local))).ok();
        if is_offering {
            events.unbounded_send(PeerEvent::NewPeer(remote)).ok();
        }
        let mailbox = MatchboxEnd { events: their_events, requests: their_requests };
        let (socket, task) = WebRtcSocketBuilder::new("")
            .ice_server(ice)
            .signaling_keep_alive_interval(None)
            .signaller_builder(Arc::new(Builder(Mutex::new(Some(mailbox)))))
            .add_unreliable_channel()
            .add_reliable_channel()
            .build();
        platform::spawn(async move { task.await.unwrap_or_default() });
        Self { socket: Some(socket), remote, events, requests, has_opened: false }
    }
}

impl Connection for Socket {
    fn signal(&mut self, data: PeerSignal) {
        self.events.unbounded_send(PeerEvent::Signal { sender: self.remote, data }).ok();
    }

    fn send(&mut self, channel: Channel, bytes: Vec<u8>) {
        if let Some(Ok(channel)) = self.socket.as_mut().map(|socket| socket.get_channel_mut(channel as usize))
        {
            channel.try_send(bytes.into(), self.remote).ok();
        }
    }

    fn poll(&mut self) -> Vec<DirectEvent> {
        let mut events = Vec::new();
        while let Ok(PeerRequest::Signal { data, .. }) = self.requests.try_recv() {
            events.push(DirectEvent::Signal(data));
        }
        let Some(socket) = &mut self.socket else { return events };
        let changes = socket.try_update_peers().unwrap_or(vec![(self.remote, PeerState::Disconnected)]);
        let has_become = |wanted| changes.iter().any(|(_, state)| *state == wanted);
        if has_become(PeerState::Connected) {
            self.has_opened = true;
            events.push(DirectEvent::Opened);
        }
        for channel in CHANNELS {
            let packets =
                socket.get_channel_mut(channel as usize).map(|open| open.receive()).unwrap_or_default();
            events.extend(packets.into_iter().map(|(_, packet)| DirectEvent::Packet(channel, packet.into())));
        }
        events.extend(has_become(PeerState::Disconnected).then_some(DirectEvent::Ended));
        events
    }
}

impl Drop for Socket {
    fn drop(&mut self) {
        // In a browser, matchbox panics if a handshake's callback outlives its socket.
        if cfg!(target_arch = "wasm32") && !self.has_opened {
            std::mem::forget(self.socket.take());
        }
    }
}

#[derive(Debug)]
struct Builder(Mutex<Option<MatchboxEnd>>);

#[derive(Debug)]
struct MatchboxEnd {
    events: UnboundedReceiver<PeerEvent>,
    requests: UnboundedSender<PeerRequest>,
}

#[cfg_attr(not(target_arch = "wasm32"), async_trait)]
#[cfg_attr(target_arch = "wasm32", async_trait(?Send))]
impl SignallerBuilder for Builder {
    async fn new_signaller(&self, _: Option<u16>, _: String) -> Result<Box<dyn Signaller>, SignalingError> {
        let end = self.0.lock().ok().and_then(|mut end| end.take());
        Ok(Box::new(end.ok_or(SignalingError::StreamExhausted)?))
    }
}

#[cfg_attr(not(target_arch = "wasm32"), async_trait)]
#[cfg_attr(target_arch = "wasm32", async_trait(?Send))]
impl Signaller for MatchboxEnd {
    async fn send(&mut self, request: PeerRequest) -> Result<(), SignalingError> {
        self.requests.unbounded_send(request).ok();
        Ok(())
    }

    /// Never ends: matchbox stops when its socket is dropped, and treats an ended stream as an error.
    async fn next_message(&mut self) -> Result<PeerEvent, SignalingError> {
        match self.events.next().await {
            Some(event) => Ok(event),
            None => std::future::pending().await,
        }
    }
}
