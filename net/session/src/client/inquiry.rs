//! After a desync every player sends the others its state at the first bad tick, so that each can
//! say which field went wrong, and on whose machine.

use std::collections::BTreeMap;
use std::time::Duration;

use antics_room::{Desync, PlayerId};
use antics_sim::State;
use serde::Serialize;

use super::{Client, ClientEvent, GameMessage};
use crate::{FieldDifference, differences};

const EVIDENCE_DEADLINE: Duration = Duration::from_secs(2);

#[derive(Clone, Debug, Serialize)]
pub struct DesyncReport {
    /// The first tick on which the peers' states differ.
    pub tick: u32,
    pub odd_peers: Vec<OddPeer>,
}

/// A peer that disagreed with the majority.
#[derive(Clone, Debug, Serialize)]
pub struct OddPeer {
    pub id: String,
    pub name: String,
    /// Empty if the states did not arrive in time.
    pub differences: Vec<PlayerDifference>,
}

/// `values` has the majority's first.
#[derive(Clone, Debug, Serialize)]
pub struct PlayerDifference {
    /// Whose seat the field belongs to.
    pub player: Option<String>,
    #[serde(flatten)]
    pub difference: FieldDifference,
}

pub(super) struct Inquiry {
    desync: Desync,
    deadline: Duration,
    states: BTreeMap<PlayerId, State>,
}

impl Client {
    pub(super) fn open_inquiry(&mut self, desync: Desync) {
        let (me, tick) = (self.room.me(), desync.tick);
        self.inject_desync = self.inject_desync.filter(|&injected| injected > tick);
        self.ledger.note_desync(tick, desync.odd.contains(&me));
        let was_playing = self.epoch.as_ref().is_some_and(|epoch| epoch.players.contains(&me));
        let own = self.timeline().and_then(|timeline| timeline.state(tick)).copied().filter(|_| was_playing);
        if let (Some(state), Some(charter)) = (own, self.room.charter()) {
            for id in charter.members().map(|member| member.id).collect::<Vec<_>>() {
                self.send_game(id, &GameMessage::Evidence { tick, state: state.to_bytes() });
            }
        }
        let states = own.map(|state| (me, state)).into_iter().collect();
        self.inquiry = Some(Inquiry { desync, deadline: self.now + EVIDENCE_DEADLINE, states });
    }

    pub(super) fn receive_evidence(&mut self, from: PlayerId, tick: u32, bytes: &[u8]) {
        let Some(Ok(state)) = self.venue.as_ref().map(|venue| State::from_bytes(bytes, &venue.world)) else {
            return;
        };
        match self.inquiry.as_mut().filter(|inquiry| inquiry.desync.tick == tick) {
            Some(inquiry) => drop(inquiry.states.insert(from, state)),
            // It can overtake the coordinator's news of the desync.
            None if self.early_evidence.len() < antics_sim::SEATS => self.early_evidence.push((from, state)),
            None => {}
        }
    }

    pub(super) fn conclude_inquiry(&mut self) {
        if let Some(inquiry) = &mut self.inquiry {
            let tick = inquiry.desync.tick;
            inquiry.states.extend(self.early_evidence.drain(..).filter(|(_, state)| state.tick == tick));
        }
        let is_over = self.now >= self.busy_until;
        let is_done = |Inquiry { desync, deadline, states }: &mut Inquiry| {
            let has_all =
                desync.odd.iter().all(|id| states.contains_key(id)) && states.len() > desync.odd.len();
            has_all || is_over || self.now >= *deadline
        };
        let Some(Inquiry { desync, states, .. }) = self.inquiry.take_if(is_done) else { return };
        let majority = states.iter().find(|(id, _)| !desync.odd.contains(id)).map(|(_, state)| state);
        let names = self.room.charter().map(super::report::seat_names).unwrap_or_default();
        let odd_peer = |id: &PlayerId| {
            let found = majority
                .zip(states.get(id))
                .map(|(majority, odd)| differences(majority, odd))
                .unwrap_or_default();
            let named = |difference: FieldDifference| PlayerDifference {
                player: difference.seat.map(|seat| names[seat].clone()),
                difference,
            };
            OddPeer {
                id: id.to_string(),
                name: self.room.name_of(*id),
                differences: found.into_iter().map(named).collect(),
            }
        };
        let report = DesyncReport { tick: desync.tick, odd_peers: desync.odd.iter().map(odd_peer).collect() };
        self.flush_replay();
        self.tell(ClientEvent::Desync(report));
    }
}
