//! Tasks and the WebSocket in a browser.

use std::time::Duration;

use futures::channel::mpsc::{Receiver, Sender};
use futures::{SinkExt, StreamExt};
use ws_stream_wasm::{WsMessage, WsMeta};

use super::Frame;

pub fn prepare() {}

/// A page's one thread can be held for seconds by its first shaders, with the answer waiting behind them.
pub fn patience(deadline: Duration) -> Duration {
    deadline * 4
}

pub fn spawn(task: impl Future<Output = ()> + 'static) {
    wasm_bindgen_futures::spawn_local(task);
}

pub fn can_use_webrtc() -> bool {
    js_sys::Reflect::has(&js_sys::global(), &"RTCPeerConnection".into()).unwrap_or(false)
}

pub async fn run_socket(
    url: String,
    mut to_send: Receiver<Frame>,
    mut received: Sender<Frame>,
) -> Option<()> {
    let (_meta, socket) = WsMeta::connect(url, None).await.ok()?;
    let mut socket = socket.fuse();
    loop {
        futures::select! {
            frame = to_send.next() => socket.send(match frame? {
                Frame::Text(text) => WsMessage::Text(text),
                Frame::Binary(bytes) => WsMessage::Binary(bytes),
            }).await.ok()?,
            message = socket.next() => received.send(match message? {
                WsMessage::Text(text) => Frame::Text(text),
                WsMessage::Binary(bytes) => Frame::Binary(bytes),
            }).await.ok()?,
        }
    }
}
