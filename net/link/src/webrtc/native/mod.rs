//! Tasks, HTTP and the WebSocket outside a browser.

mod proxy;
mod stun;
mod tcp;
mod turn;

use std::cell::Cell;
use std::net::{Ipv4Addr, UdpSocket};
use std::panic::AssertUnwindSafe;
use std::sync::Once;
use std::time::Duration;

use antics_room::ServerAddress;
use async_tungstenite::smol::ConnectStream;
use async_tungstenite::tungstenite::protocol::WebSocketConfig;
use async_tungstenite::tungstenite::protocol::frame::coding::CloseCode;
use async_tungstenite::tungstenite::{Error, Message};
use futures::channel::mpsc::{Receiver, Sender};
use futures::channel::oneshot;
use futures::future::poll_fn;
use futures::{FutureExt, SinkExt, StreamExt};

pub use proxy::proxy_name;
pub use stun::reflect;
pub use tcp::{knock, resolve};
pub use turn::check_turn;
use ureq::tls::{RootCerts, TlsConfig};

use super::lookup::{MAX_ANSWER_BYTES, Response};
use super::server::Frame;

type WebSocket = async_tungstenite::WebSocketStream<ConnectStream>;

const MAX_MESSAGE_BYTES: usize = 64 * 1024;
/// The wait between handshakes that keep failing.
pub const RETRY_SELDOM: Duration = Duration::from_secs(25);

thread_local! {
    static IS_GUARDED: Cell<bool> = const { Cell::new(false) };
}

fn prepare() {
    static ONCE: Once = Once::new();
    ONCE.call_once(|| {
        // If another crate links in a second provider, rustls will not pick one itself.
        #[allow(
            deprecated,
            reason = "it has no post-quantum key exchange, and nor has the WebRTC that needs it"
        )]
        rustls::crypto::ring::default_provider().install_default().ok();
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
    prepare();
    let mut task = Box::pin(AssertUnwindSafe(task).catch_unwind());
    let guarded = poll_fn(move |context| {
        IS_GUARDED.set(true);
        let poll = task.as_mut().poll(context);
        IS_GUARDED.set(false);
        poll
    });
    smol::spawn(guarded).detach();
}

fn in_background<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> oneshot::Receiver<T> {
    let (sender, outcome) = oneshot::channel();
    std::thread::spawn(move || drop(sender.send(work())));
    outcome
}

pub fn has_webrtc() -> bool {
    true
}

/// matchbox always listens for multicast DNS, and panics where no route leads to that group.
pub fn can_use_matchbox() -> bool {
    let socket = UdpSocket::bind((Ipv4Addr::UNSPECIFIED, 0));
    socket
        .and_then(|socket| socket.join_multicast_v4(&Ipv4Addr::new(224, 0, 0, 251), &Ipv4Addr::UNSPECIFIED))
        .is_ok()
}

pub fn get(
    server: &ServerAddress,
    url: String,
    deadline: Duration,
    done: impl FnOnce(Result<Response, String>) + Send + 'static,
) {
    prepare();
    let config = ureq::Agent::config_builder()
        .proxy(proxy::proxy_for(server))
        .tls_config(TlsConfig::builder().root_certs(RootCerts::PlatformVerifier).build())
        .http_status_as_error(false)
        .timeout_global(Some(deadline))
        .build();
    let request = move || -> Result<Response, ureq::Error> {
        let mut response = config.new_agent().get(url).call()?;
        let body = response.body_mut().with_config().limit(MAX_ANSWER_BYTES as u64).read_to_vec();
        Ok(Response { status: response.status().as_u16(), body: body.unwrap_or_default() })
    };
    std::thread::spawn(move || {
        done(request().map_err(|error| error.to_string().trim_start_matches("io: ").into()))
    });
}

pub async fn open_socket(server: &ServerAddress, url: String) -> Result<WebSocket, String> {
    let stream = proxy::connect(server).await.map_err(|error| error.to_string())?;
    // Relayed inputs are tiny, and must not wait to fill a segment.
    stream.set_nodelay(true).map_err(|error| error.to_string())?;
    let config = WebSocketConfig::default()
        .max_message_size(Some(MAX_MESSAGE_BYTES))
        .max_frame_size(Some(MAX_MESSAGE_BYTES));
    match async_tungstenite::smol::client_async_tls_with_config(url, stream, Some(config)).await {
        Ok((socket, _)) => Ok(socket),
        Err(Error::Http(response)) => Err(format!("status {}", response.status().as_u16())),
        Err(error) => Err(error.to_string()),
    }
}

pub async fn run_socket(
    socket: WebSocket,
    mut to_send: Receiver<Frame>,
    mut received: Sender<Frame>,
) -> Option<()> {
    let mut socket = socket.fuse();
    loop {
        futures::select! {
            frame = to_send.next() => socket.get_mut().send(match frame? {
                Frame::Text(text) => Message::text(text),
                Frame::Binary(bytes) => Message::binary(bytes),
                Frame::Failed(_) | Frame::GoingAway => return None,
            }).await.ok()?,
            message = socket.next() => match message?.ok()? {
                Message::Text(text) => received.send(Frame::Text(text.to_string())).await.ok()?,
                Message::Binary(bytes) => received.send(Frame::Binary(bytes.into())).await.ok()?,
                Message::Close(Some(close)) if close.code == CloseCode::Away => received.send(Frame::GoingAway).await.ok()?,
                _ => {}
            },
        }
    }
}
