//! The two peers, their link and their clock.

use std::sync::Arc;
use std::time::Duration;

use antics_content::{ImageScale, Level};
use antics_feel::Smoothing;
use antics_rollback::testing::{Conditions, Scenario, Table};
use antics_rollback::{DesyncReport, InjectedDesync, Pilot, TICK, Timeline};
use antics_room::{Intent, Order, Visitor};
use antics_session::{Match, MatchRules, Party, Venue};
use antics_sim::{Angle, Fx, Map, Rng, Vec2};

use crate::partner::Partner;
use crate::{Dials, Event, Machine};

/// The number of your machine.
pub const YOU: usize = 0;
/// And of the bot's.
pub const BOT: usize = 1;

const NAMES: [&str; 2] = ["Player", "Bot"];
const PARTED: &str =
    "Each machine has given the other up, and plays on alone. They will merge once the link is mended.";
const PUMPS_PER_MOMENT: u32 = 4;
/// Jitter holds a delay this long. Were it chosen for each packet, the quickest would carry the input of all before it.
const PUMPS_PER_QUEUE: u32 = 15 * PUMPS_PER_MOMENT;
/// After a longer frame, the rest of its time is let go.
const LONGEST_FRAME_S: f32 = 0.25;
const SPAWN_CIRCLE_M: i64 = 5;
const DESYNC_M: i64 = 3;
/// In a row, by a room.
const DESYNCS_FORGIVEN: u32 = 2;

type NewPilot = Arc<dyn Fn() -> Box<dyn Pilot<Party>> + Send + Sync>;

/// It is the game's own netcode that runs here. Only the link and the clock are the lab's.
pub struct Lab {
    /// Set them at any time.
    pub dials: Dials,
    /// By their numbers.
    pub machines: [Machine; 2],
    /// How far the latest desync has come.
    pub desync: Option<Event>,
    /// The latest that the netcode had to say, or a desync's diagnosis.
    pub news: Option<String>,
    table: Table<Party>,
    new_pilot: NewPilot,
    venue: Arc<Venue>,
    pumps: u32,
    /// Time that is due, and too short for a pump.
    owed: Duration,
    /// As of the last planting.
    desyncs_found: u32,
    /// For the next moment.
    event: Option<Event>,
    /// Since the last frame.
    stepped_s: f32,
}

impl Lab {
    /// With a match under way, in which `pilot` plays on your machine.
    pub fn new(pilot: impl Pilot<Party> + Clone + 'static) -> Self {
        Self::start(Arc::new(move || Box::new(pilot.clone())))
    }

    /// Another match, with the dials as they are at first.
    pub fn restart(&mut self) {
        *self = Self::start(self.new_pilot.clone());
    }

    fn start(new_pilot: NewPilot) -> Self {
        let mut table = Table::new(1, Conditions::round_trip(10), Scenario::default());
        table.step = (TICK + Duration::from_nanos(PUMPS_PER_MOMENT.into())) / PUMPS_PER_MOMENT;
        table.witness = None;
        // Rules 1 have no countdown, ball or pickups, so all that moves is a player.
        let mut setup = Party::setup(&level(), MatchRules::ClassicRoam { sliding: true });
        setup.settings.start_at = Some(2);
        setup.settings.input_delay = Some(Dials::USUAL.input_delay);
        let pilots = [new_pilot(), Box::new(Partner::new())];
        let intents = [Intent::Host(setup), Intent::Join { names: vec![NAMES[YOU].into()] }];
        for ((name, own_pilot), intent) in NAMES.into_iter().zip(pilots).zip(intents) {
            table.add(|options, pilot| {
                options.visitor = Visitor::new(options.visitor.identity.clone(), name);
                options.intent = intent;
                *pilot = own_pilot;
            });
        }
        table.expect(10.0, "the lab's match to start", |table| table.is_united() && table.tick(BOT) > 0);
        table.machines.iter_mut().for_each(|machine| machine.lines.clear());

        let seats =
            [YOU, BOT].map(|machine| table.room(YOU).seat_of(table.id(machine)).expect("both are playing"));
        let machines =
            [YOU, BOT].map(|machine| Machine::new(table.peer(machine), seats[machine], seats[1 - machine]));
        let venue = table.peer(YOU).world().expect("a match is under way").clone();
        Self {
            dials: Dials::USUAL,
            machines,
            desync: None,
            news: None,
            table,
            new_pilot,
            venue,
            pumps: 0,
            owed: Duration::ZERO,
            desyncs_found: 0,
            event: None,
            stepped_s: 0.0,
        }
    }

    /// What is played on.
    pub fn venue(&self) -> &Arc<Venue> {
        &self.venue
    }

    /// Whether both play in one match. After a long cut, each plays on alone.
    pub fn is_united(&self) -> bool {
        self.table.is_united()
    }

    /// Whether the link has been cut for so long that each plays on alone.
    pub fn is_parted(&self) -> bool {
        self.dials.is_cut && !self.is_united()
    }

    /// Lets a frame of real time pass, and draws it. Returns the seconds of play in it.
    pub fn advance(&mut self, real_seconds: f32) -> f32 {
        let seconds =
            if self.dials.is_paused { 0.0 } else { real_seconds.min(LONGEST_FRAME_S) * self.dials.speed };
        self.owed += Duration::from_secs_f32(seconds);
        while let Some(left) = self.owed.checked_sub(self.table.step) {
            self.owed = left;
            self.pump();
        }
        let (seconds, smoothing) = (seconds + std::mem::take(&mut self.stepped_s), self.smoothing());
        self.machines
            .iter_mut()
            .for_each(|machine| machine.draw(&self.venue.classic().world, &smoothing, seconds));
        seconds
    }

    /// Pauses, and moves on by a sixtieth of a second.
    pub fn step(&mut self) {
        self.dials.is_paused = true;
        (0..PUMPS_PER_MOMENT).for_each(|_| self.pump());
        self.stepped_s += TICK.as_secs_f32();
    }

    /// Not while there is nobody to disagree with, or another has yet to be repaired.
    pub fn can_plant_desync(&self) -> bool {
        self.is_united() && self.desync.is_none_or(|event| event == Event::Repaired)
    }

    /// On its next tick, the bot's machine moves the bot, and yours does not.
    pub fn plant_desync(&mut self) {
        if !self.can_plant_desync() {
            return;
        }
        let mut news = "The bot's machine has moved the bot by 3 m. Yours knows nothing of it.".to_owned();
        if self.table.peer(BOT).stats().desyncs >= DESYNCS_FORGIVEN {
            let dials = self.dials;
            self.restart();
            self.dials = dials;
            news +=
                " This is a new match, since a room takes the seat from a machine that keeps going wrong.";
        }
        let peer = self.table.peer_mut(BOT);
        let tick = peer.timeline().map_or(0, Timeline::latest_tick) + 1;
        peer.inject_desync(InjectedDesync::new(tick, shift_body));
        self.desyncs_found = peer.stats().desyncs;
        self.news = Some(news);
        self.come_to(Event::Planted);
    }

    fn come_to(&mut self, event: Event) {
        self.desync = Some(event);
        self.event = Some(event);
    }

    fn smoothing(&self) -> Smoothing {
        Smoothing { mode: self.dials.smoothing, ..Smoothing::default() }
    }

    fn pump(&mut self) {
        let queue = Rng((self.pumps / PUMPS_PER_QUEUE).into()).below(101) as f32 / 100.0;
        self.table.network.wires().conditions = self.dials.conditions(queue);
        if self.dials.is_cut {
            self.table.cut(YOU, BOT)
        } else {
            self.table.heal()
        }
        self.table.advance();
        self.follow_the_desync();
        self.pumps = self.pumps.wrapping_add(1);
        if self.pumps.is_multiple_of(PUMPS_PER_MOMENT) {
            self.end_moment();
        }
    }

    fn follow_the_desync(&mut self) {
        let is_diagnosed = self.table.peer(BOT).stats().desyncs > self.desyncs_found;
        let has_halted = [YOU, BOT].into_iter().any(|machine| !self.table.peer(machine).is_playing());
        match self.desync {
            Some(Event::Planted) if is_diagnosed || has_halted && !self.dials.is_cut => {
                self.come_to(Event::Found)
            }
            Some(Event::Found) if self.is_united() && self.event.is_none() => self.come_to(Event::Repaired),
            _ => {}
        }
    }

    fn end_moment(&mut self) {
        let (smoothing, event) = (self.smoothing(), self.event.take());
        for number in [YOU, BOT] {
            let world = &self.venue.classic().world;
            self.machines[number].observe(
                self.table.peer(number),
                world,
                &smoothing,
                self.dials.is_cut,
                event,
            );
            // Only the host's order has effect, and after a cut either may be the host.
            let mut settings =
                self.table.peer(number).room().state().map(|room| room.settings).unwrap_or_default();
            if settings.input_delay.replace(self.dials.input_delay) != Some(self.dials.input_delay) {
                self.table.peer_mut(number).room_mut().order(Order::RoomSettings(settings));
            }
        }
        let yours = &mut self.table.machines[YOU];
        let diagnosis = yours.desyncs.last().map(diagnosis);
        self.news = diagnosis.or(yours.lines.pop()).or(self.news.take());
        if self.is_parted() {
            self.news = Some(PARTED.into());
        }
        for machine in &mut self.table.machines {
            machine.lines.clear();
            machine.desyncs.clear();
            machine.replay.clear();
        }
    }
}

/// The picnic, whose checks show motion, with everyone starting close together.
fn level() -> Level {
    let mut level = Level::load("picnic", ImageScale::default()).expect("it is shipped").level;
    let spawn =
        |seat: usize| Angle(seat as u32 * (Angle::QUARTER.0 / 2)).direction() * Fx::from_num(SPAWN_CIRCLE_M);
    let map = &level.map;
    level.map = Map::new(
        map.terrain().clone(),
        map.props().to_vec(),
        map.sites().to_vec(),
        std::array::from_fn(spawn),
    )
    .expect("the middle is on the map");
    level
}

/// Toward the middle, so that it stays on the map.
fn shift_body(state: &mut Match, seat: usize, _: u32) {
    let Match::Classic(state) = state else { return };
    let position = &mut state.seats[seat].body.position;
    let inward = if position.x > 0 { -DESYNC_M } else { DESYNC_M };
    *position += Vec2::new(Fx::from_num(inward), Fx::ZERO);
}

fn diagnosis(report: &DesyncReport) -> String {
    let Some(odd) = report.odd_peers.first() else {
        return format!("A desync at tick {} was repaired.", report.tick);
    };
    let field = odd.differences.first().map_or("the state", |found| &found.difference.field);
    format!("Repaired: at tick {}, {field} went wrong on {}'s machine.", report.tick, odd.name)
}
