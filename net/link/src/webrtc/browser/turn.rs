//! Logging in to a TURN server, in a browser: by gathering candidates from it alone.

use antics_room::IceServer;
use futures::StreamExt;
use js_sys::{JSON, Reflect};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::RtcPeerConnection;

use crate::webrtc::TurnError;

/// Codes from here up are the browser's own, for a server that it could not reach.
const UNREACHABLE_CODE: f64 = 700.0;
const HANDLERS: [&str; 2] = ["onicecandidate", "onicecandidateerror"];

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
    let connection =
        RtcPeerConnection::new_with_configuration(JSON::parse(&configuration.to_string())?.unchecked_ref())?;
    let (sender, mut events) = futures::channel::mpsc::unbounded();
    let listener = Closure::<dyn Fn(JsValue)>::new(move |event| drop(sender.unbounded_send(event)));
    for handler in HANDLERS {
        Reflect::set(&connection, &handler.into(), listener.as_ref())?;
    }
    connection.create_data_channel("");
    let offer = JsFuture::from(connection.create_offer()).await?;
    JsFuture::from(connection.set_local_description(offer.unchecked_ref())).await?;

    let mut verdict = Err(TurnError::Silent(server.url.clone(), "no answer".into()));
    while let Some(event) = events.next().await {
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
    connection.close();
    for handler in HANDLERS {
        Reflect::set(&connection, &handler.into(), &JsValue::NULL)?;
    }
    Ok(verdict)
}
