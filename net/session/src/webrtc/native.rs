//! Tasks and the WebSocket outside a browser.

use std::cell::Cell;
use std::net::{Ipv4Addr, UdpSocket};
use std::panic::AssertUnwindSafe;
use std::sync::Once;
use std::time::Duration;

use async_tungstenite::tungstenite::Message;
use async_tungstenite::tungstenite::protocol::WebSocketConfig;
use futures::channel::mpsc::{Receiver, Sender};
use futures::future::poll_fn;
use futures::{FutureExt, SinkExt, StreamExt};

use super::Frame;

const MAX_MESSAGE_BYTES: usize = 64 * 1024;

thread_local! {
    static IS_GUARDED: Cell<bool> = const { Cell::new(false) };
}

pub fn prepare() {
    static ONCE: Once = Once::new();
    ONCE.call_once(|| {
        // Two providers are linked in, so rustls will not pick one itself.
        rustls::crypto::aws_lc_rs::default_provider().install_default().ok();
        let report = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| match IS_GUARDED.get() {
            true => tracing::warn!(
                "a direct connection failed: {}",
                panic.payload_as_str().unwrap_or("no reason given")
            ),
            false => report(panic),
        }));
    });
}

pub fn patience(deadline: Duration) -> Duration {
    deadline
}

/// A panic in the task ends the task alone.
pub fn spawn(task: impl Future<Output = ()> + Send + 'static) {
    let mut task = Box::pin(AssertUnwindSafe(task).catch_unwind());
    let guarded = poll_fn(move |context| {
        IS_GUARDED.set(true);
        let poll = task.as_mut().poll(context);
        IS_GUARDED.set(false);
        poll
    });
    smol::spawn(guarded).detach();
}

/// The WebRTC stack needs a multicast route, which an offline machine lacks.
pub fn can_use_webrtc() -> bool {
    let socket = UdpSocket::bind((Ipv4Addr::UNSPECIFIED, 0));
    socket
        .and_then(|socket| socket.join_multicast_v4(&Ipv4Addr::new(224, 0, 0, 251), &Ipv4Addr::UNSPECIFIED))
        .is_ok()
}

pub async fn run_socket(
    url: String,
    mut to_send: Receiver<Frame>,
    mut received: Sender<Frame>,
) -> Option<()> {
    let parsed: async_tungstenite::tungstenite::http::Uri = url.parse().ok()?;
    let port = parsed.port_u16().unwrap_or(if url.starts_with("wss") { 443 } else { 80 });
    let stream = smol::net::TcpStream::connect((parsed.host()?.trim_matches(['[', ']']), port)).await.ok()?;
    // Relayed inputs are tiny, and must not wait to fill a segment.
    stream.set_nodelay(true).ok()?;
    let config = WebSocketConfig::default()
        .max_message_size(Some(MAX_MESSAGE_BYTES))
        .max_frame_size(Some(MAX_MESSAGE_BYTES));
    let (socket, _) =
        async_tungstenite::smol::client_async_tls_with_config(url, stream, Some(config)).await.ok()?;
    let mut socket = socket.fuse();
    loop {
        futures::select! {
            frame = to_send.next() => socket.get_mut().send(match frame? {
                Frame::Text(text) => Message::text(text),
                Frame::Binary(bytes) => Message::binary(bytes),
            }).await.ok()?,
            message = socket.next() => match message?.ok()? {
                Message::Text(text) => received.send(Frame::Text(text.to_string())).await.ok()?,
                Message::Binary(bytes) => received.send(Frame::Binary(bytes.into())).await.ok()?,
                _ => {}
            },
        }
    }
}
