//! Who is connected to which room. One lock covers it all, so two joiners never miss each other.

use std::collections::HashMap;
use std::net::IpAddr;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use antics_room::{MAX_CONNECTIONS, RoomCode};
use axum::http::StatusCode;
use hyper_tungstenite::tungstenite::Message;
use matchbox_protocol::{JsonPeerEvent, PeerId};
use tokio::sync::mpsc;
use uuid::Uuid;

use crate::Limits;
use crate::metrics::Metrics;

/// A reader this far behind is disconnected. It bounds a connection's memory at 4 MiB.
const QUEUE_MESSAGES: usize = 128;

struct Member {
    id: PeerId,
    name: String,
    /// `None` once its queue has overflowed, which ends its connection.
    queue: Option<mpsc::Sender<Message>>,
}

impl Member {
    fn send(&mut self, message: Message) {
        self.queue.take_if(|queue| queue.try_send(message).is_err());
    }
}

#[derive(Default)]
struct Registry {
    rooms: HashMap<RoomCode, Vec<Member>>,
    per_address: HashMap<IpAddr, usize>,
    connections: usize,
}

type Refusal = (StatusCode, &'static str);

impl Registry {
    fn refusal(&self, limits: Limits, code: RoomCode, address: IpAddr) -> Option<Refusal> {
        let present = self.rooms.get(&code).map_or(0, Vec::len);
        let from_there = self.per_address.get(&address).copied().unwrap_or(0);
        let has_no_space_for_the_room = present == 0 && self.rooms.len() >= limits.max_rooms;
        if present >= MAX_CONNECTIONS {
            Some((StatusCode::CONFLICT, "this room takes no more connections"))
        } else if from_there >= limits.max_per_address && !address.is_loopback() {
            Some((StatusCode::TOO_MANY_REQUESTS, "too many connections from this address"))
        } else if self.connections >= limits.max_connections || has_no_space_for_the_room {
            Some((StatusCode::SERVICE_UNAVAILABLE, "this server is full"))
        } else {
            None
        }
    }
}

#[derive(Clone)]
pub(crate) struct Rooms {
    registry: Arc<Mutex<Registry>>,
    pub limits: Limits,
    pub metrics: Metrics,
}

/// A place in a room. Dropping it leaves, and the last to leave frees the room.
pub(crate) struct Membership {
    pub id: PeerId,
    pub rooms: Rooms,
    code: RoomCode,
    address: IpAddr,
}

pub(crate) fn signal(event: JsonPeerEvent) -> Message {
    Message::Text(event.to_string().into())
}

impl Rooms {
    pub fn new(limits: Limits, metrics: Metrics) -> Self {
        Self { registry: Arc::default(), limits, metrics }
    }

    fn registry(&self) -> MutexGuard<'_, Registry> {
        self.registry.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// How many rooms and connections there are.
    pub fn census(&self) -> (usize, usize) {
        let registry = self.registry();
        (registry.rooms.len(), registry.connections)
    }

    pub fn names(&self, code: RoomCode) -> Vec<String> {
        self.registry().rooms.get(&code).into_iter().flatten().map(|member| member.name.clone()).collect()
    }

    /// Why a connection from this address would be turned away now, whether or not the room exists.
    pub fn refusal(&self, code: RoomCode, address: IpAddr) -> Option<&'static str> {
        let (status, reason) = self.registry().refusal(self.limits, code, address)?;
        // A client that hears this does not try its WebSocket.
        self.metrics.count_refusal(status.as_u16());
        Some(reason)
    }

    pub fn enter(
        &self,
        code: RoomCode,
        name: String,
        address: IpAddr,
        may_create: bool,
    ) -> Result<(Membership, mpsc::Receiver<Message>), Refusal> {
        let registry = &mut *self.registry();
        if !registry.rooms.contains_key(&code) && !may_create {
            return Err((StatusCode::NOT_FOUND, "nobody hosts this room"));
        }
        if let Some(refusal) = registry.refusal(self.limits, code, address) {
            return Err(refusal);
        }

        let (id, (queue, inbox)) = (PeerId(Uuid::new_v4()), mpsc::channel(QUEUE_MESSAGES));
        let mut newcomer = Member { id, name, queue: Some(queue) };
        newcomer.send(signal(JsonPeerEvent::IdAssigned(id)));
        let members = registry.rooms.entry(code).or_default();
        self.metrics.rooms_opened.inc_by(members.is_empty().into());
        self.metrics.accepted.inc();
        members.iter_mut().for_each(|member| member.send(signal(JsonPeerEvent::NewPeer(id))));
        members.push(newcomer);
        registry.connections += 1;
        *registry.per_address.entry(address).or_default() += 1;
        Ok((Membership { id, rooms: self.clone(), code, address }, inbox))
    }
}

impl Membership {
    /// Reaches only members of the same room.
    pub fn send(&self, to: PeerId, message: Message) {
        let mut registry = self.rooms.registry();
        let members = registry.rooms.get_mut(&self.code).into_iter().flatten();
        if let Some(member) = members.into_iter().find(|member| member.id == to && to != self.id) {
            member.send(message);
        }
    }
}

impl Drop for Membership {
    fn drop(&mut self) {
        let registry = &mut *self.rooms.registry();
        let members = registry.rooms.entry(self.code).or_default();
        members.retain(|member| member.id != self.id);
        members.iter_mut().for_each(|member| member.send(signal(JsonPeerEvent::PeerLeft(self.id))));
        if members.is_empty() {
            registry.rooms.remove(&self.code);
        }
        registry.connections -= 1;
        match registry.per_address.remove(&self.address) {
            Some(count) if count > 1 => drop(registry.per_address.insert(self.address, count - 1)),
            _ => {}
        }
    }
}
