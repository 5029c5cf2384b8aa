//! A faulty network in memory. Its only clock is the time that it is told, and its only chance a seed.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use antics_room::PeerId;

use crate::chance::Chance;
use crate::{Channel, Link, LinkEvent};

/// What every path is like.
#[derive(Clone, Copy, Debug, Default)]
pub struct Conditions {
    /// The mean delay.
    pub one_way_ms: u32,
    /// Uniform, either way. It reorders datagrams.
    pub jitter_ms: u32,
    /// A lost reliable packet comes late instead.
    pub loss_percent: u32,
    /// Losses come this many in a row. 0 means singly.
    pub burst: u32,
    /// Of datagrams.
    pub duplicate_percent: u32,
}

impl Conditions {
    /// An even delay, and no loss.
    pub fn round_trip(ms: u32) -> Self {
        Self { one_way_ms: ms / 2, ..Self::default() }
    }
}

/// What IP, UDP, DTLS and SCTP add to each packet, and the most that one holds.
const HEADER_BYTES: usize = 95;
const PAYLOAD_BYTES: usize = 1150;
/// A router drops datagrams once its queue is this long.
const LONGEST_QUEUE: Duration = Duration::from_secs(1);

/// What a pair's move between the direct path and the relay does to packets under way.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Switch {
    /// They are lost.
    Loses,
    /// They arrive after packets that were sent later.
    Overtakes,
    /// They are lost, and the path is back before either end notices.
    LosesUnnoticed,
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

/// The network's state, which a test may change at any time. Machines go by their numbers.
pub struct Wires {
    /// For what is sent from now on.
    pub conditions: Conditions,
    /// From and to, by machine.
    pub cuts: BTreeSet<(usize, usize)>,
    /// To play a peer that lies.
    pub tamperer: Option<Tamperer>,
    /// How many have been sent.
    pub reliable_bytes: u64,
    /// By machine, in bits a second. The others have no limit.
    pub uploads: BTreeMap<usize, u32>,
    /// When each limited machine will have sent all that it has queued.
    busy_until: BTreeMap<usize, Duration>,
    relayed: BTreeSet<(usize, usize)>,
    chance: Chance,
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
            (one_way_ms + self.chance.below(2 * jitter_ms + 1)).saturating_sub(jitter_ms).into(),
        )
    }

    /// When a packet has left its machine, unless the queue is too long for it.
    fn upload(&mut self, now: Duration, machine: usize, channel: Channel, bytes: usize) -> Option<Duration> {
        let Some(&bits_per_second) = self.uploads.get(&machine) else { return Some(now) };
        let busy_until = self.busy_until.entry(machine).or_default();
        if channel == Channel::Unreliable && *busy_until > now + LONGEST_QUEUE {
            return None;
        }
        let bits = 8 * (bytes + HEADER_BYTES * bytes.div_ceil(PAYLOAD_BYTES));
        *busy_until =
            now.max(*busy_until) + Duration::from_secs_f64(bits as f64 / f64::from(bits_per_second));
        Some(*busy_until)
    }

    /// Moves two machines between the direct path and the relay.
    pub fn switch_path(&mut self, one: usize, other: usize, switch: Switch) {
        for (from, to) in [(one, other), (other, one)] {
            if !matches!(switch, Switch::LosesUnnoticed) && !self.relayed.remove(&(from, to)) {
                self.relayed.insert((from, to));
            }
            let (Some(&sender), Some(&receiver)) = (self.ids.get(&from), self.ids.get(&to)) else { continue };
            let Some(path) = self.paths.get_mut(&(receiver, from, sender)) else { continue };
            let is_packet = |(_, event): &(Duration, LinkEvent)| matches!(event, LinkEvent::Packet { .. });
            let (under_way, news): (VecDeque<_>, _) = path.reliable.drain(..).partition(is_packet);
            path.reliable = news;
            path.datagrams.clear();
            if let Switch::Overtakes = switch {
                let late = |(at, event)| (at + Duration::from_millis(400), event);
                path.datagrams.extend(under_way.into_iter().map(late));
            }
        }
    }

    fn carry(&mut self, now: Duration, key: (PeerId, usize, PeerId), channel: Channel, bytes: Vec<u8>) {
        let Some(now) = self.upload(now, key.1, channel, bytes.len()) else { return };
        let Conditions { one_way_ms, loss_percent, burst, duplicate_percent, .. } = self.conditions;
        let (burst, arrivals) = (burst.max(1), [now + self.delay(), now + self.delay()]);
        let (is_unlucky, is_doubled) =
            (self.chance.below(100 * burst) < loss_percent, self.chance.below(100) < duplicate_percent);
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

/// Gives each machine a [`Link`]. Clones share the network.
#[derive(Clone)]
pub struct MemoryNetwork(Arc<Mutex<Wires>>);

impl MemoryNetwork {
    /// The same seed gives the same delays and losses.
    pub fn new(seed: u64, conditions: Conditions) -> Self {
        Self(Arc::new(Mutex::new(Wires {
            conditions,
            cuts: BTreeSet::new(),
            tamperer: None,
            reliable_bytes: 0,
            uploads: BTreeMap::new(),
            busy_until: BTreeMap::new(),
            relayed: BTreeSet::new(),
            chance: Chance::new(seed),
            ids: BTreeMap::new(),
            ids_given: 0,
            paths: BTreeMap::new(),
        })))
    }

    /// Let go of it before the next pump.
    pub fn wires(&self) -> MutexGuard<'_, Wires> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Connects a machine to every other, each after a handshake of its own length.
    pub fn plug_in(&self, now: Duration, machine: usize) -> Box<dyn Link> {
        let wires = &mut *self.wires();
        wires.ids_given += 1;
        let id = PeerId::from_u128(wires.ids_given);
        for (other_machine, other) in wires.ids.clone() {
            let handshake = wires.delay() * (2 + wires.chance.below(4));
            for key @ (local, _, remote) in [(id, other_machine, other), (other, machine, id)] {
                let opened = (now + handshake + wires.delay(), LinkEvent::Connected { local, remote });
                wires.paths.entry(key).or_default().reliable.push_back(opened);
            }
        }
        wires.ids.insert(machine, id);
        Box::new(MemoryLink { network: self.clone(), machine, id, arrived: VecDeque::new(), polled_at: None })
    }

    /// Tells the others that a machine has gone, as the server does when a page closes.
    pub fn announce_departure(&self, now: Duration, machine: usize) {
        let wires = &mut *self.wires();
        let Some(&gone) = wires.ids.get(&machine) else { return };
        let at = now + wires.delay();
        for (_, path) in wires.paths.iter_mut().filter(|((_, _, from), _)| *from == gone) {
            path.reliable.push_back((at, LinkEvent::Disconnected(gone)));
        }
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
    network: MemoryNetwork,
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

    fn is_relayed(&self, peer: PeerId) -> bool {
        let wires = self.network.wires();
        wires.relayed.iter().any(|(from, to)| *from == self.machine && wires.ids.get(to) == Some(&peer))
    }
}
