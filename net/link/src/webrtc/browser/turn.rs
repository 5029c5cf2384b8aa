//! Logging in to a TURN server, in a browser: by gathering candidates from it alone.

use antics_room::IceServer;
use futures::StreamExt;
use js_sys::Reflect;
use wasm_bindgen::prelude::*;

use super::gathering::Gathering;
use crate::webrtc::TurnError;

/// Codes from here up are the browser's own, for a server that it could not reach.
const UNREACHABLE_CODE: f64 = 700.0;

pub fn check_turn(server: IceServer, done: impl FnOnce(Result<(), TurnError>) + Send + 'static) {
    // Without WebRTC there is nothing to check.
    super::spawn(async move { done(gather(&server).await.unwrap_or(Ok(()))) });
}

async fn gather(server: &IceServer) -> Result<Result<(), TurnError>, JsValue> {
    let (username, credential) = server.login.clone().unwrap_or_default();
    let configuration = serde_json::json!({
        "iceTransportPolicy": "relay",
        "iceServers": [{ "urls": server.url, "username": username, "credential": credential }],
    });
    let mut gathering = Gathering::start(configuration).await?;
    let mut verdict = Err(TurnError::Silent(server.url.clone(), "no answer".into()));
    while let Some(event) = gathering.events.next().await {
        match Reflect::get(&event, &"errorCode".into())?.as_f64() {
            Some(code) if code < UNREACHABLE_CODE => {
                verdict = Err(TurnError::of_answer(&server.url, &format!("error {code}")))
            }
            // Another interface may still get through.
            Some(_) => continue,
            None if Reflect::get(&event, &"candidate".into())?.is_object() => verdict = Ok(()),
            // The end of the candidates.
            None => {}
        }
        break;
    }
    Ok(verdict)
}
