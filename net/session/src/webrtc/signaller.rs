//! What matchbox takes for the signalling server: a mailbox for one handshake, which lets through
//! only signals of the right shape in the right order.

use std::sync::Mutex;

use antics_room::PeerId;
use futures::StreamExt;
use futures::channel::mpsc::{UnboundedReceiver, UnboundedSender, unbounded};
use matchbox_socket::async_trait::async_trait;
use matchbox_socket::{PeerEvent, PeerRequest, PeerSignal, SignalingError, Signaller, SignallerBuilder};

/// One description and more candidates than any machine has.
const MAX_SIGNALS: usize = 100;

pub(super) struct Mailbox {
    remote: matchbox_socket::PeerId,
    is_offering: bool,
    has_description: bool,
    delivered: usize,
    events: UnboundedSender<PeerEvent>,
    requests: UnboundedReceiver<PeerRequest>,
}

impl Mailbox {
    pub fn open(local: PeerId, remote: PeerId, is_offering: bool) -> (Self, impl SignallerBuilder) {
        let ((events, their_events), (their_requests, requests)) = (unbounded(), unbounded());
        let remote = matchbox_socket::PeerId(remote);
        events.unbounded_send(PeerEvent::IdAssigned(matchbox_socket::PeerId(local))).ok();
        if is_offering {
            events.unbounded_send(PeerEvent::NewPeer(remote)).ok();
        }
        let builder =
            Builder(Mutex::new(Some(MatchboxEnd { events: their_events, requests: their_requests })));
        (Self { remote, is_offering, has_description: false, delivered: 0, events, requests }, builder)
    }

    pub fn deliver(&mut self, data: PeerSignal) {
        let is_expected = match &data {
            PeerSignal::Offer(sdp) => !self.is_offering && !self.has_description && is_description(sdp),
            PeerSignal::Answer(sdp) => self.is_offering && !self.has_description && is_description(sdp),
            PeerSignal::IceCandidate(json) => self.has_description && is_candidate(json),
        };
        if is_expected && self.delivered < MAX_SIGNALS {
            (self.has_description, self.delivered) = (true, self.delivered + 1);
            self.events.unbounded_send(PeerEvent::Signal { sender: self.remote, data }).ok();
        }
    }

    pub fn collect(&mut self) -> Option<PeerSignal> {
        match self.requests.try_recv().ok()? {
            PeerRequest::Signal { data, .. } => Some(data),
            PeerRequest::KeepAlive => None,
        }
    }
}

fn is_description(sdp: &str) -> bool {
    let has = |start: &str| sdp.lines().any(|line| line.starts_with(start));
    sdp.starts_with("v=0")
        && sdp.lines().all(|line| line.is_ascii() && line.as_bytes().get(1) == Some(&b'='))
        && ["o=", "m=application ", "a=fingerprint:", "a=ice-ufrag:", "a=ice-pwd:", "a=setup:"]
            .into_iter()
            .all(has)
}

/// The end-of-candidates mark is left out too: no stack needs it.
fn is_candidate(json: &str) -> bool {
    let value: serde_json::Value = serde_json::from_str(json).unwrap_or_default();
    let words: Vec<&str> = value["candidate"].as_str().unwrap_or_default().split(' ').collect();
    let [foundation, _, _, priority, _, port, "typ", _, ..] = words[..] else { return false };
    foundation.starts_with("candidate:") && priority.parse::<u32>().is_ok() && port.parse::<u16>().is_ok()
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
