//! Asking STUN servers what they see, in a browser.

use std::net::SocketAddr;

use futures::channel::oneshot;
use futures::{FutureExt, StreamExt};
use js_sys::{Function, Promise, Reflect};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;

use super::gathering::Gathering;
use crate::webrtc::stun::{PATIENCE, Reflection};

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = setTimeout)]
    fn set_timeout(callback: &Function, milliseconds: f64);
}

/// Each is `HOST:PORT`.
pub fn reflect(servers: Vec<String>) -> oneshot::Receiver<Reflection> {
    let (sender, reflection) = oneshot::channel();
    super::spawn(async move {
        let seen_as = gather(&servers).await.unwrap_or_default();
        sender.send(Reflection { seen_as, ..Default::default() }).ok();
    });
    reflection
}

async fn gather(servers: &[String]) -> Result<Vec<SocketAddr>, JsValue> {
    let urls: Vec<_> = servers.iter().map(|server| format!("stun:{server}")).collect();
    let mut gathering = Gathering::start(serde_json::json!({ "iceServers": [{ "urls": urls }] })).await?;
    // By itself, a browser waits half a minute for a silent server.
    let wait = super::patience(PATIENCE).as_millis() as f64;
    let mut deadline = JsFuture::from(Promise::new(&mut |done, _| set_timeout(&done, wait))).fuse();
    let mut seen_as = Vec::new();
    loop {
        let event = futures::select_biased! {
            event = gathering.events.next() => event.unwrap_or_default(),
            _ = deadline => return Ok(seen_as),
        };
        let candidate = Reflect::get(&event, &"candidate".into())?;
        if candidate.is_null() {
            return Ok(seen_as);
        }
        let line = Reflect::get(&candidate, &"candidate".into()).ok().and_then(|line| line.as_string());
        seen_as.extend(line.as_deref().and_then(reflexive_address));
    }
}

fn reflexive_address(candidate: &str) -> Option<SocketAddr> {
    match candidate.split(' ').collect::<Vec<_>>()[..] {
        [_, _, _, _, ip, port, "typ", "srflx", ..] => {
            Some(SocketAddr::new(ip.parse().ok()?, port.parse().ok()?))
        }
        _ => None,
    }
}
