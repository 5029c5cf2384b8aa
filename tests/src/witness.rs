//! Watches every client's confirmed ticks from outside, and panics when a promise is broken.

use std::collections::{BTreeMap, HashMap};

use antics_room::{EpochId, Standing};
use antics_session::{Client, Timeline};
use antics_sim::{SEATS, State, checksum};

/// Each taken seat's owner and a hash of the rest. Who drives it is left out, because a new epoch
/// changes that on a tick that is already confirmed.
type Digest = [Option<(u64, u64)>; SEATS];

struct Sighting {
    seed: u64,
    tick: u32,
    digest: Digest,
    epoch: EpochId,
    /// It has yielded to another group, whose ticks may replace its own.
    was_set_aside: bool,
}

#[derive(Default)]
pub struct Witness {
    /// A desync has been injected, so peers may disagree and a repair may rewrite ticks.
    pub expects_desync: bool,
    latest: BTreeMap<usize, Sighting>,
    agreed: HashMap<(EpochId, u32), Digest>,
    /// By match and tick: what any player has confirmed, in any group.
    played: HashMap<(u64, u32), Vec<Digest>>,
    /// By machine: the match and tick up to which its confirmed states have been looked at.
    checked: BTreeMap<usize, (u64, u32)>,
    /// Of all that it has seen, in order.
    pub trace: u64,
}

fn digest(state: &State) -> Digest {
    state
        .seats
        .each_ref()
        .map(|seat| seat.is_taken().then(|| (seat.owner, checksum(&(seat.body, seat.score, seat.shell)))))
}

fn agree(one: &Digest, other: &Digest) -> bool {
    one.iter()
        .zip(other)
        .filter_map(|(one, other)| one.zip(*other))
        .all(|(one, other)| one.0 != other.0 || one.1 == other.1)
}

impl Witness {
    pub fn forget(&mut self, machine: usize) {
        self.latest.remove(&machine);
        self.checked.remove(&machine);
    }

    /// Someone who only watches must never show a tick that no player confirmed.
    fn compare_watchers(&mut self, machine: usize, timeline: &Timeline, is_watching: bool) {
        let State { seed, tick, .. } = *timeline.confirmed();
        let first = match self.checked.insert(machine, (seed, tick)) {
            Some((old_seed, old_tick)) if old_seed == seed && old_tick <= tick => old_tick + 1,
            _ => tick,
        };
        for state in (first..=tick).filter_map(|tick| timeline.state(tick)) {
            let (seen, played) = (digest(state), self.played.entry((seed, state.tick)).or_default());
            if is_watching {
                let is_real = played.iter().any(|digest| agree(digest, &seen));
                assert!(
                    is_real || self.expects_desync,
                    "P{machine} shows a tick {} that nobody played",
                    state.tick
                );
            } else if !played.contains(&seen) {
                played.push(seen);
            }
        }
    }

    pub fn observe(&mut self, machine: usize, client: &Client) {
        let (Some(timeline), Some(charter)) = (client.timeline(), client.room().charter()) else { return };
        self.compare_watchers(machine, timeline, client.room().is_spectator());
        if client.room().is_spectator() {
            return;
        }
        let (state, epoch) = (timeline.confirmed(), charter.epoch.id);
        // A member with a stand-in only watches, and may be shown ticks that a crash then takes back.
        let has_stand_in = charter.players().all(|(_, id)| id != client.room().me());
        let is_set_aside = has_stand_in || matches!(client.room().standing(), Standing::SetAside { .. });
        if let Some(last) = self.latest.get_mut(&machine).filter(|last| last.seed == state.seed) {
            last.was_set_aside |= is_set_aside;
            if (last.epoch, last.tick) == (epoch, state.tick) {
                return;
            }
            if last.epoch != epoch && !last.was_set_aside && !self.expects_desync {
                assert!(
                    state.tick >= last.tick,
                    "P{machine} went back from confirmed tick {} to {}",
                    last.tick,
                    state.tick
                );
                let is_kept = timeline.state(last.tick).is_none_or(|now| agree(&digest(now), &last.digest));
                assert!(is_kept, "P{machine}'s confirmed tick {} was rewritten", last.tick);
            }
        }
        let sighting = Sighting {
            seed: state.seed,
            tick: state.tick,
            digest: digest(state),
            epoch,
            was_set_aside: is_set_aside,
        };
        let first = self.agreed.entry((epoch, state.tick)).or_insert(sighting.digest);
        assert!(
            self.expects_desync || agree(first, &sighting.digest),
            "P{machine} disagrees on confirmed tick {}",
            state.tick
        );
        self.trace = checksum(&(self.trace, machine as u64, state.tick, sighting.digest));
        self.latest.insert(machine, sighting);
    }
}
