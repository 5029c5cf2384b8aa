//! After a desync every player sends the others its state at the first bad tick, so that each can
//! say which field went wrong, and on whose machine.

use std::collections::BTreeMap;
use std::time::Duration;

use antics_room::{PlayerId, Repair, Room};
use antics_sim::{SEATS, State};
use serde::Serialize;

use super::lineup::seat_names;
use crate::{FieldDifference, differences};

const EVIDENCE_DEADLINE: Duration = Duration::from_secs(2);

#[derive(Clone, Debug, Serialize)]
pub struct DesyncReport {
    /// The first tick on which the peers' states differ.
    pub tick: u32,
    pub odd_peers: Vec<OddPeer>,
}

/// A peer that went wrong or, where nobody can tell, either side of the disagreement.
#[derive(Clone, Debug, Serialize)]
pub struct OddPeer {
    pub id: String,
    pub name: String,
    /// It was outvoted, or simulating again showed it wrong.
    pub certain: bool,
    /// Empty if the states did not arrive in time.
    pub differences: Vec<PlayerDifference>,
}

/// `values` has the other side's first.
#[derive(Clone, Debug, Serialize)]
pub struct PlayerDifference {
    /// Whose seat the field belongs to.
    pub player: Option<String>,
    #[serde(flatten)]
    pub difference: FieldDifference,
}

/// For testing: a fault in this peer's simulation.
#[derive(Clone, Copy, Debug, Default)]
pub struct InjectedDesync {
    pub tick: u32,
    /// It strikes every later tick too, and no repair ends it.
    pub recurs: bool,
    /// Simulating again gives the same wrong result, as another compiler's arithmetic would.
    pub is_repeatable: bool,
}

struct Case {
    repair: Repair,
    deadline: Duration,
}

#[derive(Default)]
pub(super) struct DesyncDiagnosis {
    case: Option<Case>,
    /// Each player's latest. It can overtake the coordinator's news of the desync.
    evidence: BTreeMap<PlayerId, State>,
}

impl DesyncDiagnosis {
    pub fn open(&mut self, now: Duration, repair: Repair) {
        self.case = Some(Case { repair, deadline: now + EVIDENCE_DEADLINE });
    }

    pub fn add_evidence(&mut self, from: PlayerId, state: State) {
        if self.evidence.len() < SEATS || self.evidence.contains_key(&from) {
            self.evidence.insert(from, state);
        }
    }

    /// The report, once the evidence is in or there is no more time for it.
    pub fn conclude(&mut self, now: Duration, is_closing: bool, room: &Room) -> Option<DesyncReport> {
        let Case { repair: Repair { desync, source, is_certain, .. }, deadline } = self.case.as_ref()?;
        let state_of = |id: &PlayerId| self.evidence.get(id).filter(|state| state.tick == desync.tick);
        let upheld = self.evidence.keys().filter(|id| !desync.odd.contains(id)).find_map(state_of);
        let has_all = upheld.is_some() && desync.odd.iter().all(|id| state_of(id).is_some());
        if !has_all && !is_closing && now < *deadline {
            return None;
        }

        let names = room.charter().map(seat_names).unwrap_or_default();
        let named = |difference: FieldDifference| PlayerDifference {
            player: difference.seat.map(|seat| names[seat].clone()),
            difference,
        };
        let describe = |id: &PlayerId, against: Option<&State>| {
            let found = against.zip(state_of(id)).map(|(against, own)| differences(against, own));
            let differences = found.into_iter().flatten().map(named).collect();
            OddPeer { id: id.to_string(), name: room.name_of(*id), certain: *is_certain, differences }
        };
        let mut odd_peers: Vec<_> = desync.odd.iter().map(|id| describe(id, upheld)).collect();
        if !is_certain {
            odd_peers.push(describe(source, desync.odd.iter().find_map(state_of)));
        }
        let report = DesyncReport { tick: desync.tick, odd_peers };
        *self = Self::default();
        Some(report)
    }
}
