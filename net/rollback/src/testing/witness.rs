//! Watches every peer's confirmed ticks from outside, and panics when a promise is broken.

use std::collections::{BTreeMap, HashMap};

use antics_room::{EpochId, Membership, RoomState};

use crate::peer::roster;
use crate::{Game, Peer, Timeline, checksum};

/// A player's confirmed tick, when it was last looked at.
struct Sighting<G: Game> {
    seed: u64,
    epoch: EpochId,
    tick: u32,
    state: G::State,
    stepped_checksum: Option<u64>,
    /// It has yielded to another group, whose ticks may replace its own.
    was_set_aside: bool,
}

/// Checks that peers agree, that no confirmed tick changes, and that spectators see only what was played.
pub struct Witness<G: Game> {
    /// A desync has been injected, so peers may disagree and a repair may rewrite ticks.
    pub expects_desync: bool,
    /// A hash of all that it has seen, in order.
    pub trace: u64,
    latest: BTreeMap<usize, Sighting<G>>,
    agreed: HashMap<(EpochId, u32), u64>,
    /// By match and tick: the checksums that any player has stepped to, in any group.
    played: HashMap<(u64, u32), Vec<u64>>,
    /// By machine: the match and tick up to which its confirmed states have been looked at.
    checked: BTreeMap<usize, (u64, u32)>,
}

impl<G: Game> Witness<G> {
    pub(super) fn new() -> Self {
        let (latest, agreed, played, checked) = Default::default();
        Self { expects_desync: false, trace: 0, latest, agreed, played, checked }
    }

    pub(super) fn forget(&mut self, machine: usize) {
        self.latest.remove(&machine);
        self.checked.remove(&machine);
    }

    pub(super) fn observe(&mut self, machine: usize, peer: &Peer<G>) {
        let (Some(timeline), Some(room), Some(world)) = (peer.timeline(), peer.room().state(), peer.world())
        else {
            return;
        };
        self.compare_spectators(machine, timeline, peer.room().is_spectator());
        if peer.room().is_spectator() {
            return;
        }
        let (frame, epoch) = (timeline.confirmed_frame(), room.epoch.id);
        // A member with a stand-in only watches, and may be shown ticks that a crash then takes back.
        let has_stand_in = room.playing().all(|player| player.id != peer.room().me());
        let is_set_aside = has_stand_in || matches!(peer.room().membership(), Membership::SetAside { .. });
        if let Some(last) = self.latest.get_mut(&machine).filter(|last| last.seed == timeline.seed()) {
            last.was_set_aside |= is_set_aside;
            if (last.epoch, last.tick) == (epoch, frame.tick) {
                return;
            }
            if last.epoch != epoch && !last.was_set_aside && !self.expects_desync {
                assert!(
                    frame.tick >= last.tick,
                    "P{machine} went back from confirmed tick {} to {}",
                    last.tick,
                    frame.tick
                );
                assert!(
                    is_kept(last, timeline, room, world),
                    "P{machine}'s confirmed tick {} was rewritten",
                    last.tick
                );
            }
        }
        let first = *self.agreed.entry((epoch, frame.tick)).or_insert(frame.checksum);
        assert!(
            self.expects_desync || first == frame.checksum,
            "P{machine} disagrees on confirmed tick {}",
            frame.tick
        );
        self.trace = checksum(&(self.trace, machine as u64, frame.tick, frame.checksum));
        let sighting = Sighting {
            seed: timeline.seed(),
            epoch,
            tick: frame.tick,
            state: frame.state.clone(),
            stepped_checksum: frame.stepped_checksum,
            was_set_aside: is_set_aside,
        };
        self.latest.insert(machine, sighting);
    }

    /// Someone who only watches must never show a tick that no player confirmed.
    fn compare_spectators(&mut self, machine: usize, timeline: &Timeline<G>, is_spectator: bool) {
        let (seed, last) = (timeline.seed(), timeline.confirmed_tick());
        let first = match self.checked.insert(machine, (seed, last)) {
            Some((old_seed, old_tick)) if old_seed == seed && old_tick <= last => old_tick + 1,
            _ => 0,
        };
        for frame in (first..=last).rev().map_while(|tick| timeline.frame(tick)) {
            let Some(stepped) = frame.stepped_checksum else { continue };
            let played = self.played.entry((seed, frame.tick)).or_default();
            if !played.contains(&stepped) {
                assert!(
                    !is_spectator || self.expects_desync,
                    "P{machine} shows a tick {} that nobody played",
                    frame.tick
                );
                played.push(stepped);
            }
        }
    }
}

/// Whether a new epoch has left a confirmed tick as it was, but for who sits where.
fn is_kept<G: Game>(last: &Sighting<G>, timeline: &Timeline<G>, room: &RoomState, world: &G::World) -> bool {
    let Some(now) = timeline.frame(last.tick) else { return true };
    if now.state == last.state {
        return true;
    }
    // The rosters of epochs that came and went between two looks are not known.
    if room.epoch.id.number != last.epoch.number + 1 {
        return now.stepped_checksum == last.stepped_checksum;
    }
    let mut reseated = last.state.clone();
    G::reseat(world, &mut reseated, &roster(room));
    now.state == reseated
}
