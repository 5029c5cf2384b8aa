//! Real clients on the in-memory network, in virtual time.

use std::time::Duration;

use antics_content::{Level, shipped_tuning};
use antics_room::{Charter, Entry, Identity, MatchSettings, PlayerId, Standing};
use antics_session::replay::Replay;
use antics_session::{Client, ClientEvent, ClientOptions, DesyncReport, Pilot};
use antics_sim::{Form, Rng, State, Tuning};
use uuid::Uuid;

use crate::network::{Conditions, Network};
use crate::pilots::{Fidget, cruiser};
use crate::witness::Witness;
use crate::worlds::arena;

pub struct Machine {
    pub identity: Identity,
    /// `None` after a crash.
    pub client: Option<Client>,
    pub frozen_until: Duration,
    /// It freezes for this much of every second.
    pub stutter: Duration,
    /// Readies for every match that is offered.
    pub is_eager: bool,
    pub lines: Vec<String>,
    pub desyncs: Vec<DesyncReport>,
    pub replay: Vec<u8>,
}

pub struct Table {
    pub network: Network,
    pub machines: Vec<Machine>,
    pub now: Duration,
    pub step: Duration,
    pub tuning: Tuning,
    /// New machines cruise instead of fidgeting.
    pub is_calm: bool,
    /// `None` where a peer is meant to lie.
    pub witness: Option<Witness>,
    rng: Rng,
}

pub fn roam() -> MatchSettings {
    MatchSettings { free_roam: true, ..MatchSettings::default() }
}

impl Table {
    pub fn new(seed: u64, conditions: Conditions) -> Self {
        Self {
            network: Network::new(seed, conditions),
            machines: Vec::new(),
            now: Duration::ZERO,
            step: Duration::from_millis(4),
            tuning: shipped_tuning(),
            is_calm: false,
            witness: Some(Witness::default()),
            rng: Rng(!seed),
        }
    }

    /// A free roam that all of `players` are playing.
    pub fn playing(seed: u64, conditions: Conditions, players: usize) -> Self {
        let mut table = Self::new(seed, conditions);
        table.host(MatchSettings { start_at: Some(players as u8), ..roam() }, &arena());
        for _ in 1..players {
            table.join();
        }
        table.expect(10.0, "the match to start", |table| table.is_united() && table.state(0).tick > 30);
        table
    }

    /// A lobby in which nobody is ready until the test says so.
    pub fn lobby(people: usize) -> Self {
        let mut table = Self::new(1, Conditions::round_trip(60));
        table.host(roam(), &arena());
        for guest in 1..=people {
            table.machines[guest - 1].is_eager = false;
            table.expect(5.0, "everyone to be in", |table| {
                table.live().all(|(_, client)| {
                    client.room().charter().is_some_and(|charter| charter.members().count() == guest)
                })
            });
            if guest < people {
                table.join();
            }
        }
        table
    }

    pub fn host(&mut self, settings: MatchSettings, level: &Level) -> usize {
        self.add(|options, _| options.entry = Entry::Host { settings, level: level.to_bytes() })
    }

    pub fn join(&mut self) -> usize {
        self.add(|_, _| {})
    }

    pub fn watch(&mut self) -> usize {
        self.add(|options, _| options.entry = Entry::Watch { names: Vec::new() })
    }

    /// A new machine. It joins and fidgets, unless `adjust` says otherwise.
    pub fn add(&mut self, adjust: impl FnOnce(&mut ClientOptions, &mut Box<dyn Pilot>)) -> usize {
        let mut uuid = || Uuid::from_u64_pair(self.rng.bits(), self.rng.bits());
        let identity = Identity::from_parts(uuid(), uuid());
        let (frozen_until, lines, desyncs, replay) = Default::default();
        self.machines.push(Machine {
            identity,
            client: None,
            frozen_until,
            stutter: Duration::ZERO,
            is_eager: true,
            lines,
            desyncs,
            replay,
        });
        self.start(self.machines.len() - 1, adjust);
        self.machines.len() - 1
    }

    /// Starts a machine's game, with the identity that it had before.
    pub fn start(&mut self, index: usize, adjust: impl FnOnce(&mut ClientOptions, &mut Box<dyn Pilot>)) {
        let mut options = ClientOptions {
            identity: self.machines[index].identity.clone(),
            name: format!("P{index}"),
            entry: Entry::Join { names: (0..index).map(|other| format!("P{other}")).collect() },
            tuning: self.tuning.clone(),
            impairment: Default::default(),
            leave_at_tick: None,
            inject_desync: None,
        };
        let (seed, form) = (self.rng.bits(), Form::ALL[index % Form::ALL.len()]);
        let mut pilot: Box<dyn Pilot> = if self.is_calm {
            Box::new(cruiser(seed, form))
        } else {
            Box::new(Fidget::new(seed, form, true))
        };
        adjust(&mut options, &mut pilot);
        self.machines[index].identity = options.identity.clone();
        self.machines[index].client =
            Some(Client::new(self.now, options, self.network.plug_in(self.now, index), pilot));
    }

    pub fn crash(&mut self, index: usize) {
        self.machines[index].client = None;
        self.network.unplug(index);
        self.witness.iter_mut().for_each(|witness| witness.forget(index));
    }

    /// Closes a machine's page and opens it again at once.
    pub fn reload(&mut self, index: usize) {
        let is_spectator = self.machines[index].client.as_ref().is_some_and(|old| old.room().is_spectator());
        self.network.announce_departure(self.now, index);
        self.crash(index);
        self.start(index, |options, _| {
            if is_spectator {
                options.entry = Entry::Watch { names: Vec::new() };
            }
        });
    }

    pub fn freeze(&mut self, index: usize, seconds: f64) {
        self.machines[index].frozen_until = self.now + Duration::from_secs_f64(seconds);
    }

    /// Both ways.
    pub fn cut(&mut self, one: usize, other: usize) {
        self.network.wires().cuts.extend([(one, other), (other, one)]);
    }

    pub fn heal(&mut self) {
        self.network.wires().cuts.clear();
    }

    pub fn client(&mut self, index: usize) -> &mut Client {
        self.machines[index].client.as_mut().expect("it has crashed")
    }

    pub fn peek(&self, index: usize) -> &Client {
        self.machines[index].client.as_ref().expect("it has crashed")
    }

    pub fn id(&self, index: usize) -> PlayerId {
        self.machines[index]
            .client
            .as_ref()
            .map_or(self.machines[index].identity.id(), |client| client.room().me())
    }

    pub fn charter(&self, index: usize) -> &Charter {
        self.peek(index).room().charter().expect("it is not in the room")
    }

    pub fn standing(&self, index: usize) -> Standing {
        self.peek(index).room().standing()
    }

    /// Its last confirmed state, or a blank one outside a match.
    pub fn state(&self, index: usize) -> State {
        self.peek(index).timeline().map(|timeline| *timeline.confirmed()).unwrap_or_default()
    }

    /// The clients that are up and still in the room.
    pub fn live(&self) -> impl Iterator<Item = (usize, &Client)> {
        let up = self
            .machines
            .iter()
            .enumerate()
            .filter_map(|(index, machine)| Some((index, machine.client.as_ref()?)));
        up.filter(|(_, client)| !matches!(client.room().standing(), Standing::Closed(_)))
    }

    /// Every live player is playing in one epoch, and nobody else is in it.
    pub fn is_united(&self) -> bool {
        let players: Vec<_> =
            self.live().map(|(_, client)| client).filter(|client| !client.room().is_spectator()).collect();
        let epoch = |client: &Client| {
            client.room().charter().map(|charter| (charter.epoch.id, charter.players().count()))
        };
        players.iter().all(|client| {
            client.is_playing() && epoch(client) == epoch(players[0]).map(|(id, _)| (id, players.len()))
        })
    }

    pub fn advance(&mut self) {
        self.now += self.step;
        for (index, machine) in self.machines.iter_mut().enumerate() {
            let is_awake =
                self.now >= machine.frozen_until && self.now.subsec_nanos() >= machine.stutter.subsec_nanos();
            let Some(client) = machine.client.as_mut().filter(|_| is_awake) else { continue };
            if machine.is_eager {
                client.room_mut().set_ready(true);
            }
            client.pump(self.now);
            while let Some(event) = client.poll_event() {
                match event {
                    ClientEvent::Notice(text) | ClientEvent::Chat { text, .. } => machine.lines.push(text),
                    ClientEvent::Desync(report) => machine.desyncs.push(report),
                    ClientEvent::Replay { is_new: true, .. } => machine.replay.clear(),
                    ClientEvent::Replay { bytes, .. } => machine.replay.extend(bytes),
                }
            }
            self.witness.iter_mut().for_each(|witness| witness.observe(index, client));
        }
    }

    /// Of the latest match, up to now.
    pub fn replay(&mut self, index: usize) -> Replay {
        self.client(index).flush_replay();
        self.advance();
        Replay::parse(&self.machines[index].replay).unwrap()
    }

    pub fn has_heard(&self, index: usize, text: &str) -> bool {
        self.machines[index].lines.iter().any(|line| line.contains(text))
    }

    /// Every checksum that two of them both report is equal, and each has some in common with the first.
    #[track_caller]
    pub fn assert_in_sync(&self) {
        let reports: Vec<_> = self.live().map(|(_, client)| client.report().checksums).collect();
        for other in &reports {
            let common: Vec<_> =
                other.iter().filter_map(|(tick, sum)| Some(reports[0].get(tick)? == sum)).collect();
            assert!(!common.is_empty() && !common.contains(&false), "{reports:#?}");
        }
    }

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

    #[track_caller]
    pub fn expect(&mut self, seconds: f64, what: &str, condition: impl Fn(&Self) -> bool) {
        assert!(self.run_until(seconds, condition), "waited {seconds} s for {what}\n{}", self.describe());
    }

    /// United, and then confirming ticks together for a second without a new epoch.
    #[track_caller]
    pub fn expect_play(&mut self, within_seconds: f64) {
        let deadline = self.now + Duration::from_secs_f64(within_seconds);
        loop {
            self.expect(
                deadline.saturating_sub(self.now).as_secs_f64(),
                "everyone to play in one epoch",
                Self::is_united,
            );
            let first =
                self.live().find(|(_, client)| !client.room().is_spectator()).expect("nobody is left").0;
            let (epoch, tick) = (self.charter(first).epoch.id, self.state(first).tick);
            let has_broken_up =
                self.run_until(1.5, |table| !table.is_united() || table.charter(first).epoch.id != epoch);
            if !has_broken_up && self.state(first).tick > tick + 30 {
                return;
            }
            assert!(self.now < deadline, "play did not settle\n{}", self.describe());
        }
    }

    pub fn describe(&self) -> String {
        let line = |(index, machine): (usize, &Machine)| {
            let Some(client) = &machine.client else { return format!("P{index}: crashed\n") };
            let epoch = client
                .room()
                .charter()
                .map(|charter| (charter.epoch.id, charter.reason(), charter.players().count()));
            format!(
                "P{index} {:?}: {:?}, {epoch:?}, tick {}, playing: {}\n",
                self.id(index),
                self.standing(index),
                self.state(index).tick,
                client.is_playing()
            )
        };
        format!("at {:?}\n{}", self.now, self.machines.iter().enumerate().map(line).collect::<String>())
    }
}
