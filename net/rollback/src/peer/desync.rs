//! After a desync every player sends the others its state at the first bad tick, so that each can
//! say which field went wrong, and on whose machine.

use std::collections::BTreeMap;
use std::time::Duration;

use antics_room::{PlayerId, Repair, Room};
use serde::Serialize;

use super::lineup::seat_names;
use crate::{FieldDifference, Game};

const EVIDENCE_DEADLINE: Duration = Duration::from_secs(2);

/// Which field went wrong in a desync, and on whose machine.
#[derive(Clone, Debug, Serialize)]
pub struct DesyncReport {
    /// The first tick on which the peers' states differ.
    pub tick: u32,
    /// Those who went wrong.
    pub odd_peers: Vec<OddPeer>,
}

/// A peer that went wrong or, where nobody can tell, either side of the disagreement.
#[derive(Clone, Debug, Serialize)]
pub struct OddPeer {
    /// Their player id.
    pub id: String,
    /// Their name.
    pub name: String,
    /// It was outvoted, or simulating again showed it wrong.
    pub certain: bool,
    /// Empty if the states did not arrive in time.
    pub differences: Vec<PlayerDifference>,
}

/// A field that went wrong.
#[derive(Clone, Debug, Serialize)]
pub struct PlayerDifference {
    /// Whose seat the field belongs to.
    pub player: Option<String>,
    /// Its `values` has the other side's first.
    #[serde(flatten)]
    pub difference: FieldDifference,
}

struct Case {
    repair: Repair,
    deadline: Duration,
}

pub(super) struct DesyncDiagnosis<G: Game> {
    case: Option<Case>,
    /// Each player's latest, with its tick. It can overtake the coordinator's news of the desync.
    evidence: BTreeMap<PlayerId, (u32, G::State)>,
}

impl<G: Game> DesyncDiagnosis<G> {
    pub fn new() -> Self {
        Self { case: None, evidence: BTreeMap::new() }
    }

    pub fn open(&mut self, now: Duration, repair: Repair) {
        self.case = Some(Case { repair, deadline: now + EVIDENCE_DEADLINE });
    }

    pub fn add_evidence(&mut self, from: PlayerId, tick: u32, state: G::State) {
        if self.evidence.len() < G::SEATS || self.evidence.contains_key(&from) {
            self.evidence.insert(from, (tick, state));
        }
    }

    /// The report, once the evidence is in or there is no more time for it.
    pub fn conclude(&mut self, now: Duration, is_closing: bool, room: &Room) -> Option<DesyncReport> {
        let Case { repair: Repair { desync, source, is_certain, .. }, deadline } = self.case.as_ref()?;
        let state_of = |id: &PlayerId| {
            self.evidence.get(id).filter(|(tick, _)| *tick == desync.tick).map(|(_, state)| state)
        };
        let upheld = self.evidence.keys().filter(|id| !desync.odd.contains(id)).find_map(state_of);
        let has_all = upheld.is_some() && desync.odd.iter().all(|id| state_of(id).is_some());
        if !has_all && !is_closing && now < *deadline {
            return None;
        }

        let names = room.state().map(seat_names::<G>).unwrap_or_default();
        let named = |difference: FieldDifference| PlayerDifference {
            player: difference.seat.and_then(|seat| names.get(seat).cloned()),
            difference,
        };
        let describe = |id: &PlayerId, against: Option<&G::State>| {
            let found = against.zip(state_of(id)).map(|(against, own)| G::differences(against, own));
            let differences = found.into_iter().flatten().map(named).collect();
            OddPeer { id: id.to_string(), name: room.name_of(*id), certain: *is_certain, differences }
        };
        let mut odd_peers: Vec<_> = desync.odd.iter().map(|id| describe(id, upheld)).collect();
        if !is_certain {
            odd_peers.push(describe(source, desync.odd.iter().find_map(state_of)));
        }
        let report = DesyncReport { tick: desync.tick, odd_peers };
        *self = Self::new();
        Some(report)
    }
}
