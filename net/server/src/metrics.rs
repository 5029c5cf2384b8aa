//! What `/metrics` tells Prometheus. Only counts: no code, name or address.

use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::ConstGauge;
use prometheus_client::registry::Registry;

pub(crate) const CONTENT_TYPE: &str = "application/openmetrics-text; version=1.0.0; charset=utf-8";

/// Clones share their counts.
#[derive(Clone, Default)]
pub(crate) struct Metrics {
    pub rooms_opened: Counter,
    pub accepted: Counter,
    refused: Family<[(&'static str, u16); 1], Counter>,
    pub cut_off: Counter,
    pub signals: Counter,
    pub relayed_bytes: Counter,
    pub stun_requests: Counter,
}

impl Metrics {
    pub fn count_refusal(&self, status: u16) {
        self.refused.get_or_create(&[("status", status)]).inc();
    }

    pub fn encode(&self, rooms: usize, connections: usize) -> String {
        let mut registry = Registry::with_prefix("antics");
        registry.register("rooms", "Rooms now open", ConstGauge::new(rooms as i64));
        registry.register("connections", "WebSockets now open", ConstGauge::new(connections as i64));
        registry.register("connections_refused", "Clients turned away, by HTTP status", self.refused.clone());
        for (name, help, counter) in [
            ("rooms_opened", "Rooms opened", &self.rooms_opened),
            ("connections_accepted", "WebSockets let into a room", &self.accepted),
            ("connections_cut_off", "WebSockets closed for sending too fast", &self.cut_off),
            ("signals", "Handshake messages passed between peers", &self.signals),
            ("relayed_bytes", "Bytes relayed for peers with no direct path", &self.relayed_bytes),
            ("stun_requests", "STUN requests answered", &self.stun_requests),
        ] {
            registry.register(name, help, counter.clone());
        }
        let mut text = String::new();
        prometheus_client::encoding::text::encode(&mut text, &registry).expect("a string takes any text");
        text
    }
}
