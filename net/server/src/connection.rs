//! One WebSocket. Text is matchbox's signalling protocol. Binary is the relay: a peer's 16-byte
//! id and then anything, which arrives with the sender's id in its place. Empty binary is a ping.

use std::time::Duration;

use futures::{SinkExt, StreamExt};
use hyper_tungstenite::tungstenite::Message;
use hyper_tungstenite::tungstenite::protocol::CloseFrame;
use hyper_tungstenite::tungstenite::protocol::frame::coding::CloseCode;
use hyper_tungstenite::{HyperWebsocket, HyperWebsocketStream};
use matchbox_protocol::{JsonPeerEvent, JsonPeerRequest, PeerId};
use tokio::sync::{mpsc, watch};
use tokio::time::{Instant, sleep_until, timeout};
use uuid::Uuid;

use crate::limits::Allowance;
use crate::rooms::{Membership, signal};

/// Clients ping far more often, even from a hidden tab.
const IDLE_LIMIT: Duration = Duration::from_secs(75);
const WRITE_LIMIT: Duration = Duration::from_secs(10);
const CLOSE_LIMIT: Duration = Duration::from_secs(1);

pub(crate) async fn serve(
    upgrade: HyperWebsocket,
    membership: Membership,
    mut inbox: mpsc::Receiver<Message>,
    mut stopping: watch::Receiver<bool>,
) {
    let Ok(mut socket) = upgrade.await else { return };
    let mut allowance = Allowance::new(membership.rooms.limits);
    let mut deadline = Instant::now() + IDLE_LIMIT;
    loop {
        // Writing comes first, so that a burst from one peer drains as fast as it is queued.
        let outgoing = tokio::select! {
            biased;
            _ = stopping.changed() => return close(socket, CloseCode::Away, "the server is stopping").await,
            queued = inbox.recv() => queued,
            received = socket.next() => {
                deadline = Instant::now() + IDLE_LIMIT;
                match received.and_then(Result::ok).and_then(|message| route(&membership, &mut allowance, message)) {
                    Some(Some(reply)) => Some(reply),
                    Some(None) => {
                        tokio::task::yield_now().await;
                        continue;
                    }
                    None => None,
                }
            }
            () = sleep_until(deadline) => None,
        };
        let Some(message) = outgoing else { return };
        if !matches!(timeout(WRITE_LIMIT, socket.send(message)).await, Ok(Ok(()))) {
            return;
        }
    }
}

/// Shows that frames get through, and enters no room.
pub(crate) async fn answer_check(upgrade: HyperWebsocket) {
    let Ok(mut socket) = upgrade.await else { return };
    socket.send(Message::Binary(Default::default())).await.ok();
    close(socket, CloseCode::Normal, "checked").await;
}

async fn close(mut socket: HyperWebsocketStream, code: CloseCode, reason: &'static str) {
    let handshake = async {
        socket.close(Some(CloseFrame { code, reason: reason.into() })).await.ok();
        // Closing with data unread would reset the connection, and the client could lose the reason.
        while let Some(Ok(_)) = socket.next().await {}
    };
    timeout(CLOSE_LIMIT, handshake).await.ok();
}

/// `None` ends the connection: it closed, broke the protocol or passed its rate. Otherwise, any reply.
fn route(membership: &Membership, allowance: &mut Allowance, message: Message) -> Option<Option<Message>> {
    let size = match &message {
        Message::Text(text) => text.len(),
        Message::Binary(bytes) => bytes.len(),
        Message::Ping(_) | Message::Pong(_) => 0,
        Message::Close(_) | Message::Frame(_) => return None,
    };
    let metrics = &membership.rooms.metrics;
    if !allowance.spend(size) {
        metrics.cut_off.inc();
        return None;
    }
    match message {
        Message::Text(text) => {
            if let JsonPeerRequest::Signal { receiver, data } = text.parse().ok()? {
                metrics.signals.inc();
                membership.send(receiver, signal(JsonPeerEvent::Signal { sender: membership.id, data }));
            }
        }
        Message::Binary(bytes) if bytes.is_empty() => return Some(Some(Message::Binary(bytes))),
        Message::Binary(bytes) => {
            let (receiver, payload) = bytes.split_first_chunk()?;
            metrics.relayed_bytes.inc_by(payload.len() as u64);
            let relayed = [membership.id.0.as_bytes(), payload].concat();
            membership.send(PeerId(Uuid::from_bytes(*receiver)), Message::Binary(relayed.into()));
        }
        _ => {}
    }
    Some(None)
}
