//! A faulty network in memory. Its only clock is the time that it is told, and its only chance a seed.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Duration;

use antics_room::PeerId;
use antics_session::{Channel, Link, LinkEvent};
use antics_sim::Rng;

#[derive(Clone, Copy, Debug, Default)]
pub struct Conditions {
    pub one_way_ms: u32,
    /// Uniform, either way. It reorders datagrams.
    pub jitter_ms: u32,
    pub loss_percent: u32,
    /// Losses come this many in a row. 0 means singly.
    pub burst: u32,
    pub duplicate_percent: u32,
}

impl Conditions {
    pub fn round_trip(ms: u32) -> Self {
        Self { one_way_ms: ms / 2, ..Self::default() }
    }
}

/// One direction between two machines.
#[derive(Default)]
struct Path {
    datagrams: Vec<(Duration, LinkEvent)>,
    /// In order. A cut holds these up, as retransmission would, where it destroys datagrams.
    reliable: VecDeque<(Duration, LinkEvent)>,
    losses_left: u32,
}

/// Sees each packet and its sender, and may change it.
pub type Tamperer = Box<dyn FnMut(usize, Channel, &mut Vec<u8>) + Send>;

#[derive(Default)]
pub struct Wires {
    pub conditions: Conditions,
    /// From and to, by machine.
    pub cuts: BTreeSet<(usize, usize)>,
    pub tamperer: Option<Tamperer>,
    pub reliable_bytes: u64,
    rng: Rng,
    /// The connection of each machine that is up.
    ids: BTreeMap<usize, PeerId>,
    ids_given: u128,
    /// By receiver, and by the sender's machine and connection.
    paths: BTreeMap<(PeerId, usize, PeerId), Path>,
}

impl Wires {
    fn delay(&mut self) -> Duration {
        let Conditions { one_way_ms, jitter_ms, .. } = self.conditions;
        Duration::from_millis(
            (one_way_ms + self.rng.below(2 * jitter_ms + 1)).saturating_sub(jitter_ms).into(),
        )
    }

    fn carry(&mut self, now: Duration, key: (PeerId, usize, PeerId), channel: Channel, bytes: Vec<u8>) {
        let Conditions { one_way_ms, loss_percent, burst, duplicate_percent, .. } = self.conditions;
        let (burst, arrivals) = (burst.max(1), [now + self.delay(), now + self.delay()]);
        let (is_unlucky, is_doubled) =
            (self.rng.below(100 * burst) < loss_percent, self.rng.below(100) < duplicate_percent);
        let Some(path) = self.paths.get_mut(&key) else { return };
        let event = LinkEvent::Packet { from: key.2, channel, bytes };
        if channel == Channel::Reliable {
            let resend = Duration::from_millis(if is_unlucky { u64::from(one_way_ms) * 2 + 200 } else { 0 });
            return path.reliable.push_back((arrivals[0] + resend, event));
        }
        path.losses_left += if is_unlucky { burst } else { 0 };
        match path.losses_left.checked_sub(1) {
            Some(left) => path.losses_left = left,
            None => path
                .datagrams
                .extend(arrivals.into_iter().take(1 + usize::from(is_doubled)).map(|at| (at, event.clone()))),
        }
    }
}

#[derive(Clone)]
pub struct Network(Arc<Mutex<Wires>>);

impl Network {
    pub fn new(seed: u64, conditions: Conditions) -> Self {
        Self(Arc::new(Mutex::new(Wires { conditions, rng: Rng(seed), ..Wires::default() })))
    }

    pub fn wires(&self) -> MutexGuard<'_, Wires> {
        self.0.lock().unwrap()
    }

    /// Connects a machine to every other, each after a handshake of its own length.
    pub fn plug_in(&self, now: Duration, machine: usize) -> Box<dyn Link> {
        let wires = &mut *self.wires();
        wires.ids_given += 1;
        let id = PeerId::from_u128(wires.ids_given);
        for (other_machine, other) in wires.ids.clone() {
            let handshake = wires.delay() * (2 + wires.rng.below(4));
            for key @ (local, _, remote) in [(id, other_machine, other), (other, machine, id)] {
                let opened = (now + handshake + wires.delay(), LinkEvent::Connected { local, remote });
                wires.paths.entry(key).or_default().reliable.push_back(opened);
            }
        }
        wires.ids.insert(machine, id);
        Box::new(MemoryLink { network: self.clone(), machine, id, arrived: VecDeque::new(), polled_at: None })
    }

    /// What it sent is still delivered, except across a cut. Nobody is told that it has gone.
    pub fn unplug(&self, machine: usize) {
        let wires = &mut *self.wires();
        let gone = wires.ids.remove(&machine);
        let cut_off: Vec<_> = wires
            .ids
            .iter()
            .filter(|(to, _)| wires.cuts.contains(&(machine, **to)))
            .map(|(_, id)| *id)
            .collect();
        wires
            .paths
            .retain(|(to, _, from), _| Some(*to) != gone && !(Some(*from) == gone && cut_off.contains(to)));
    }
}

struct MemoryLink {
    network: Network,
    machine: usize,
    id: PeerId,
    arrived: VecDeque<LinkEvent>,
    polled_at: Option<Duration>,
}

impl Link for MemoryLink {
    fn poll(&mut self, now: Duration) -> Option<LinkEvent> {
        if self.polled_at.replace(now) != Some(now) {
            let wires = &mut *self.network.wires();
            for (&(_, from, _), path) in
                wires.paths.range_mut((self.id, 0, PeerId::nil())..(self.id, usize::MAX, PeerId::max()))
            {
                let is_open = !wires.cuts.contains(&(from, self.machine));
                while let Some((_, event)) = path.reliable.pop_front_if(|(at, _)| is_open && *at <= now) {
                    self.arrived.push_back(event);
                }
                self.arrived.extend(
                    path.datagrams
                        .extract_if(.., |(at, _)| *at <= now)
                        .filter(|_| is_open)
                        .map(|(_, event)| event),
                );
            }
        }
        self.arrived.pop_front()
    }

    fn send(&mut self, now: Duration, to: PeerId, channel: Channel, mut bytes: Vec<u8>) {
        let wires = &mut *self.network.wires();
        if let Some(tamper) = &mut wires.tamperer {
            tamper(self.machine, channel, &mut bytes);
        }
        wires.reliable_bytes += if channel == Channel::Reliable { bytes.len() as u64 } else { 0 };
        wires.carry(now, (to, self.machine, self.id), channel, bytes);
    }
}
