//! Tasks, HTTP and the WebSocket in a browser.

mod gathering;
mod stun;
mod turn;

use std::io::ErrorKind;
use std::net::SocketAddr;
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::Duration;

use antics_room::ServerAddress;
use futures::channel::mpsc::{Receiver, Sender};
use futures::channel::oneshot;
use futures::{SinkExt, StreamExt};
use pharos::{Events, Filter, Observable};
pub use stun::reflect;
pub use turn::check_turn;
use ws_stream_wasm::{WsEvent, WsMessage, WsMeta, WsStream};

use super::lookup::Response;
use super::server::Frame;

/// matchbox never closes a connection that failed, and Chromium throws at a page's 500th.
const MAX_CONNECTIONS_MADE: u32 = 450;
/// The wait between handshakes that keep failing. It is long, so that those last an evening.
pub const RETRY_SELDOM: Duration = Duration::from_secs(120);

/// The WebSocket close code of a server that is stopping.
const GOING_AWAY: u16 = 1001;

pub struct WebSocket {
    messages: WsStream,
    closing: Events<WsEvent>,
}

/// A page's one thread can be held for seconds by its first shaders, with the answer waiting behind them.
pub fn patience(deadline: Duration) -> Duration {
    deadline * 4
}

pub fn spawn(task: impl Future<Output = ()> + 'static) {
    wasm_bindgen_futures::spawn_local(task);
}

/// Privacy extensions leave the name undefined, or a stub that throws. Only making one tells.
pub fn has_webrtc() -> bool {
    thread_local! {
        static WORKS: bool = web_sys::RtcPeerConnection::new().map(|connection| connection.close()).is_ok();
    }
    WORKS.with(|works| *works)
}

pub fn can_use_matchbox() -> bool {
    static MADE: AtomicU32 = AtomicU32::new(0);
    has_webrtc() && MADE.fetch_add(1, Ordering::Relaxed) < MAX_CONNECTIONS_MADE
}

/// A page cannot look up a name.
pub fn resolve(_: &ServerAddress) -> Option<(String, oneshot::Receiver<Option<Vec<SocketAddr>>>)> {
    None
}

/// Nor can it try a port. The sender is dropped, which is no answer.
pub fn knock(_: Vec<SocketAddr>) -> oneshot::Receiver<Result<(), ErrorKind>> {
    oneshot::channel().1
}

/// The browser chooses, and does not tell.
pub fn proxy_name(_: &ServerAddress) -> Option<String> {
    None
}

pub fn get(
    _: &ServerAddress,
    url: String,
    deadline: Duration,
    done: impl FnOnce(Result<Response, String>) + Send + 'static,
) {
    // A tunnel may want the cookie that let this page through.
    let request = ehttp::Request::get(url)
        .with_timeout(Some(deadline))
        .with_credentials(ehttp::Credentials::SameOrigin);
    ehttp::fetch(request, move |answer| {
        // A browser keeps the cause from the page.
        let answer = answer.map_err(|_| "no answer, or it does not allow this page".into());
        done(answer.map(|response| Response { status: response.status, body: response.bytes }));
    });
}

pub async fn open_socket(_: &ServerAddress, url: String) -> Result<WebSocket, String> {
    let (mut meta, messages) = WsMeta::connect(url, None).await.map_err(|_| "it was closed at once")?;
    let closing =
        meta.observe(Filter::Pointer(WsEvent::is_closed).into()).await.map_err(|error| error.to_string())?;
    Ok(WebSocket { messages, closing })
}

pub async fn run_socket(
    WebSocket { messages, mut closing }: WebSocket,
    mut to_send: Receiver<Frame>,
    mut received: Sender<Frame>,
) -> Option<()> {
    let mut socket = messages.fuse();
    loop {
        futures::select! {
            frame = to_send.next() => socket.send(match frame? {
                Frame::Text(text) => WsMessage::Text(text),
                Frame::Binary(bytes) => WsMessage::Binary(bytes),
                Frame::Failed(_) | Frame::GoingAway => return None,
            }).await.ok()?,
            message = socket.next() => received.send(match message {
                Some(WsMessage::Text(text)) => Frame::Text(text),
                Some(WsMessage::Binary(bytes)) => Frame::Binary(bytes),
                None => break,
            }).await.ok()?,
        }
    }
    match closing.next().await? {
        WsEvent::Closed(close) if close.code == GOING_AWAY => received.send(Frame::GoingAway).await.ok(),
        _ => None,
    }
}
