//! Real peers on the in-memory network, in virtual time.

use std::time::Duration;

use antics_room::{Identity, Intent, Membership, PlayerId, RoomState, Setup, Visitor};
use uuid::Uuid;

use super::{Conditions, MemoryNetwork, Witness};
use crate::chance::Chance;
use crate::replay::Replay;
use crate::{
    Alteration, DesyncReport, Game, Peer, PeerEvent, PeerOptions, Pilot, RandomPilot, Timeline, Tuning,
};

/// What a test needs to know of a game beyond its rules. The default is an empty level and random input.
#[non_exhaustive]
pub struct Scenario<G: Game> {
    /// What the host opens the room with.
    pub setup: Setup,
    /// Of machines that start from now on.
    pub tuning: Tuning,
    /// Makes a machine's input. A calm one changes seldom, which spares rollbacks.
    pub pilot: fn(seed: u64, machine: usize, is_calm: bool) -> Box<dyn Pilot<G>>,
    /// A level that takes many packets, for the fault simulator to hit its transfer.
    pub large_level: Option<Vec<u8>>,
    /// Without this, the fault simulator injects no desync.
    pub alteration: Option<Alteration<G>>,
}

impl<G: Game> Default for Scenario<G> {
    fn default() -> Self {
        Self {
            setup: crate::setup::<G>(Vec::new(), &G::Settings::default()),
            tuning: Tuning::default(),
            pilot: |seed, _, is_calm| Box::new(RandomPilot::new(seed, if is_calm { 90 } else { 2 })),
            large_level: None,
            alteration: None,
        }
    }
}

impl<G: Game> Clone for Scenario<G> {
    fn clone(&self) -> Self {
        Self {
            setup: self.setup.clone(),
            tuning: self.tuning.clone(),
            large_level: self.large_level.clone(),
            ..*self
        }
    }
}

/// One computer at a [`Table`]. Its player is called `P` and its number.
#[non_exhaustive]
pub struct Machine<G: Game> {
    /// It outlasts a crash.
    pub visitor: Visitor,
    /// `None` after a crash.
    pub peer: Option<Peer<G>>,
    /// It is not pumped before then.
    pub frozen_until: Duration,
    /// It freezes for this much of every second.
    pub stutter: Duration,
    /// Gets ready for every match that is offered.
    pub is_eager: bool,
    /// The notices and chat that it has been given.
    pub lines: Vec<String>,
    /// Likewise.
    pub desyncs: Vec<DesyncReport>,
    /// Of its latest match, as far as it has been written.
    pub replay: Vec<u8>,
}

/// Machines round one network, pumped together. Each goes by its number, from 0.
pub struct Table<G: Game> {
    /// To cut, slow down or tamper with.
    pub network: MemoryNetwork,
    /// In the order in which they were added.
    pub machines: Vec<Machine<G>>,
    /// The virtual time.
    pub now: Duration,
    /// Between two pumps.
    pub step: Duration,
    /// What new machines play.
    pub scenario: Scenario<G>,
    /// For the pilots of new machines.
    pub is_calm: bool,
    /// If not, eager machines get ready only in the lobby.
    pub plays_rematches: bool,
    /// `None` where a peer is meant to lie.
    pub witness: Option<Witness<G>>,
    chance: Chance,
}

/// Who comes and goes.
impl<G: Game> Table<G> {
    /// With no machine yet. The same seed gives the same run.
    pub fn new(seed: u64, conditions: Conditions, scenario: Scenario<G>) -> Self {
        Self {
            network: MemoryNetwork::new(seed, conditions),
            machines: Vec::new(),
            now: Duration::ZERO,
            step: Duration::from_millis(4),
            scenario,
            is_calm: false,
            plays_rematches: true,
            witness: Some(Witness::new()),
            chance: Chance::new(!seed),
        }
    }

    /// A match that all of `players` are playing. The first is the host.
    #[track_caller]
    pub fn playing(seed: u64, conditions: Conditions, scenario: Scenario<G>, players: usize) -> Self {
        let mut setup = scenario.setup.clone();
        setup.settings.start_at = Some(players as u8);
        let mut table = Self::new(seed, conditions, scenario);
        table.open(setup);
        for _ in 1..players {
            table.join();
        }
        table.expect(10.0, "the match to start", |table| table.is_united() && table.tick(0) > 30);
        table
    }

    /// Adds a machine that hosts. Returns its number, as do the next three.
    pub fn open(&mut self, setup: Setup) -> usize {
        self.add(|options, _| options.intent = Intent::Host(setup))
    }

    /// Adds a player.
    pub fn join(&mut self) -> usize {
        self.add(|_, _| {})
    }

    /// Adds a spectator.
    pub fn watch(&mut self) -> usize {
        self.add(|options, _| options.intent = Intent::Watch { names: Vec::new() })
    }

    /// Adds a machine that joins with the scenario's pilot, unless `adjust` says otherwise.
    pub fn add(&mut self, adjust: impl FnOnce(&mut PeerOptions<G>, &mut Box<dyn Pilot<G>>)) -> usize {
        let index = self.machines.len();
        let mut uuid = || Uuid::from_u64_pair(self.chance.bits(), self.chance.bits());
        self.machines.push(Machine {
            visitor: Visitor::new(Identity::from_parts(uuid(), uuid()), &format!("P{index}")),
            peer: None,
            frozen_until: Duration::ZERO,
            stutter: Duration::ZERO,
            is_eager: true,
            lines: Vec::new(),
            desyncs: Vec::new(),
            replay: Vec::new(),
        });
        self.start(index, adjust);
        index
    }

    /// Starts a machine's game, as the visitor that it was before.
    pub fn start(&mut self, index: usize, adjust: impl FnOnce(&mut PeerOptions<G>, &mut Box<dyn Pilot<G>>)) {
        let names = (0..index).map(|other| format!("P{other}")).collect();
        let mut options = PeerOptions::new(self.machines[index].visitor.clone(), Intent::Join { names });
        options.tuning = self.scenario.tuning.clone();
        let mut pilot = (self.scenario.pilot)(self.chance.bits(), index, self.is_calm);
        adjust(&mut options, &mut pilot);
        self.machines[index].visitor = options.visitor.clone();
        self.machines[index].peer =
            Some(Peer::new(self.now, options, self.network.plug_in(self.now, index), pilot));
    }

    /// It vanishes, and nobody is told.
    pub fn crash(&mut self, index: usize) {
        self.machines[index].peer = None;
        self.network.unplug(index);
        if let Some(witness) = &mut self.witness {
            witness.forget(index);
        }
    }

    /// Closes a machine's page and opens it again at once.
    pub fn reload(&mut self, index: usize) {
        let is_spectator = self.machines[index].peer.as_ref().is_some_and(|old| old.room().is_spectator());
        self.network.announce_departure(self.now, index);
        self.restart(index, is_spectator);
    }

    pub(super) fn restart(&mut self, index: usize, is_spectator: bool) {
        self.crash(index);
        self.start(index, |options, _| {
            if is_spectator {
                options.intent = Intent::Watch { names: Vec::new() };
            }
        });
    }

    /// It is not pumped for a while.
    pub fn freeze(&mut self, index: usize, seconds: f64) {
        self.machines[index].frozen_until = self.now + Duration::from_secs_f64(seconds);
    }

    /// Both ways.
    pub fn cut(&mut self, one: usize, other: usize) {
        self.network.wires().cuts.extend([(one, other), (other, one)]);
    }

    /// Mends every cut.
    pub fn heal(&mut self) {
        self.network.wires().cuts.clear();
    }
}

/// Looking at a machine. Most of these panic if it has crashed.
impl<G: Game> Table<G> {
    /// To read.
    pub fn peer(&self, index: usize) -> &Peer<G> {
        self.machines[index].peer.as_ref().expect("it has crashed")
    }

    /// To act on.
    pub fn peer_mut(&mut self, index: usize) -> &mut Peer<G> {
        self.machines[index].peer.as_mut().expect("it has crashed")
    }

    /// Also after a crash.
    pub fn id(&self, index: usize) -> PlayerId {
        let machine = &self.machines[index];
        machine.peer.as_ref().map_or(machine.visitor.identity.id(), |peer| peer.room().me())
    }

    /// The room as it has it. It must have been let in.
    pub fn room(&self, index: usize) -> &RoomState {
        self.peer(index).room().state().expect("it is not in the room")
    }

    /// Where it stands.
    pub fn membership(&self, index: usize) -> Membership {
        self.peer(index).room().membership()
    }

    /// Its last confirmed tick, or 0 outside a match.
    pub fn tick(&self, index: usize) -> u32 {
        self.peer(index).timeline().map_or(0, Timeline::confirmed_tick)
    }

    /// Its last confirmed state, or a blank one outside a match.
    pub fn state(&self, index: usize) -> G::State
    where
        G::State: Default,
    {
        self.peer(index).timeline().map(|timeline| timeline.confirmed().clone()).unwrap_or_default()
    }

    /// Of its latest match, up to now. This takes one step of time.
    pub fn replay(&mut self, index: usize) -> Replay<G> {
        self.peer_mut(index).flush_replay();
        self.advance();
        Replay::parse(&self.machines[index].replay).unwrap_or_else(|error| panic!("P{index}: {error}"))
    }

    /// Whether any of its lines holds this text.
    pub fn has_heard(&self, index: usize, text: &str) -> bool {
        self.machines[index].lines.iter().any(|line| line.contains(text))
    }

    /// The peers that are up and still in the room.
    pub fn live(&self) -> impl Iterator<Item = (usize, &Peer<G>)> {
        let up = self
            .machines
            .iter()
            .enumerate()
            .filter_map(|(index, machine)| Some((index, machine.peer.as_ref()?)));
        up.filter(|(_, peer)| !matches!(peer.room().membership(), Membership::Closed(_)))
    }

    /// Every live player is playing in one epoch, and nobody else is in it.
    pub fn is_united(&self) -> bool {
        let players: Vec<_> =
            self.live().map(|(_, peer)| peer).filter(|peer| !peer.room().is_spectator()).collect();
        let epoch = |peer: &Peer<G>| peer.room().state().map(|room| room.epoch.id);
        players.iter().all(|peer| {
            let has_all = peer.room().state().is_some_and(|room| room.playing().count() == players.len());
            peer.is_playing() && has_all && epoch(peer) == epoch(players[0])
        })
    }

    /// A line for each machine, for a failure's message.
    pub fn describe(&self) -> String {
        let line = |(index, machine): (usize, &Machine<G>)| {
            let Some(peer) = &machine.peer else { return format!("P{index}: crashed\n") };
            let name = |id| peer.room().name_of(id);
            let place = match self.membership(index) {
                Membership::In { host } if peer.is_playing() => {
                    format!("playing, with {} as host", name(host))
                }
                Membership::In { host } => format!("not playing, with {} as host", name(host)),
                other => format!("{other:?}"),
            };
            let epoch = peer.room().state().map_or("no epoch".into(), |room| {
                let (id, reason, players) = (room.epoch.id, room.reason(), room.playing().count());
                format!(
                    "epoch {} of {} players, begun by {} for {reason}",
                    id.number,
                    players,
                    name(id.coordinator)
                )
            });
            format!("P{index}: {place}; {epoch}; tick {}; id {}\n", self.tick(index), self.id(index).0)
        };
        format!("at {:?}\n{}", self.now, self.machines.iter().enumerate().map(line).collect::<String>())
    }
}

/// Letting time pass, and expecting things of it.
impl<G: Game> Table<G> {
    /// One step: pumps every machine that is awake.
    pub fn advance(&mut self) {
        self.now += self.step;
        for (index, machine) in self.machines.iter_mut().enumerate() {
            let is_awake =
                self.now >= machine.frozen_until && self.now.subsec_nanos() >= machine.stutter.subsec_nanos();
            let Some(peer) = machine.peer.as_mut().filter(|_| is_awake) else { continue };
            let is_in_match = peer.room().state().is_some_and(|room| room.epoch.in_match);
            if machine.is_eager && (self.plays_rematches || !is_in_match) {
                peer.room_mut().set_ready(true);
            }
            peer.pump(self.now);
            while let Some(event) = peer.poll_event() {
                match event {
                    PeerEvent::Notice(text) | PeerEvent::Chat { text, .. } => machine.lines.push(text),
                    PeerEvent::Desync(report) => machine.desyncs.push(report),
                    PeerEvent::Replay { is_new: true, .. } => machine.replay.clear(),
                    PeerEvent::Replay { bytes, .. } => machine.replay.extend(bytes),
                }
            }
            if let Some(witness) = &mut self.witness {
                witness.observe(index, peer);
            }
        }
    }

    /// Advances for a while.
    pub fn run(&mut self, seconds: f64) {
        self.run_until(seconds, |_| false);
    }

    /// Returns whether the condition came to hold in time.
    pub fn run_until(&mut self, seconds: f64, condition: impl Fn(&Self) -> bool) -> bool {
        let deadline = self.now + Duration::from_secs_f64(seconds);
        while !condition(self) && self.now < deadline {
            self.advance();
        }
        condition(self)
    }

    /// Panics, saying `what` was awaited, unless the condition comes to hold in time.
    #[track_caller]
    pub fn expect(&mut self, seconds: f64, what: &str, condition: impl Fn(&Self) -> bool) {
        assert!(self.run_until(seconds, condition), "waited {seconds} s for {what}\n{}", self.describe());
    }

    /// United, and then confirming ticks together for a second without a new epoch.
    #[track_caller]
    pub fn expect_play(&mut self, within_seconds: f64) {
        let deadline = self.now + Duration::from_secs_f64(within_seconds);
        loop {
            let seconds_left = deadline.saturating_sub(self.now).as_secs_f64();
            self.expect(seconds_left, "everyone to play in one epoch", Self::is_united);
            let (first, _) =
                self.live().find(|(_, peer)| !peer.room().is_spectator()).expect("nobody is left");
            let (epoch, tick) = (self.room(first).epoch.id, self.tick(first));
            let has_broken_up =
                self.run_until(1.5, |table| !table.is_united() || table.room(first).epoch.id != epoch);
            if !has_broken_up && self.tick(first) > tick + 30 {
                return;
            }
            assert!(self.now < deadline, "play did not settle\n{}", self.describe());
        }
    }

    /// Every checksum that two of them both report is equal, and each has some in common with the first.
    #[track_caller]
    pub fn assert_in_sync(&self) {
        let reports: Vec<_> = self.live().map(|(_, peer)| &peer.stats().checksums).collect();
        for other in &reports {
            let common: Vec<_> =
                other.iter().filter_map(|(tick, sum)| Some(reports[0].get(tick)? == sum)).collect();
            assert!(!common.is_empty() && !common.contains(&false), "{reports:#?}");
        }
    }
}
