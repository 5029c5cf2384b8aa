//! Gathering candidates, which is all that a page can ask of a STUN or TURN server.

use futures::channel::mpsc::{UnboundedReceiver, unbounded};
use js_sys::{JSON, Reflect};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::RtcPeerConnection;

const HANDLERS: [&str; 2] = ["onicecandidate", "onicecandidateerror"];

/// Dropping it closes the connection.
pub struct Gathering {
    /// Of both kinds: a candidate, or an error.
    pub events: UnboundedReceiver<JsValue>,
    connection: RtcPeerConnection,
    listener: Closure<dyn Fn(JsValue)>,
}

impl Gathering {
    pub async fn start(configuration: serde_json::Value) -> Result<Self, JsValue> {
        let connection = RtcPeerConnection::new_with_configuration(
            JSON::parse(&configuration.to_string())?.unchecked_ref(),
        )?;
        let (sender, events) = unbounded();
        let listener = Closure::new(move |event| drop(sender.unbounded_send(event)));
        let gathering = Self { events, connection, listener };
        for handler in HANDLERS {
            Reflect::set(&gathering.connection, &handler.into(), gathering.listener.as_ref())?;
        }
        gathering.connection.create_data_channel("");
        let offer = JsFuture::from(gathering.connection.create_offer()).await?;
        JsFuture::from(gathering.connection.set_local_description(offer.unchecked_ref())).await?;
        Ok(gathering)
    }
}

impl Drop for Gathering {
    fn drop(&mut self) {
        self.connection.close();
        for handler in HANDLERS {
            Reflect::set(&self.connection, &handler.into(), &JsValue::NULL).ok();
        }
    }
}
