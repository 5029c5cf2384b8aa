//! Real fights between eight peers at 150 ms: what rollbacks do to one's own body, and how the rest is drawn.

use std::time::Duration;

use antics_content::all_maps;
use antics_feel::{BallSmoother, History, Interpolator, Smoothing, SmoothingMode, to_view};
use antics_rollback::Timeline;
use antics_rollback::testing::Conditions;
use antics_session::{Match, MatchRules, Party, Venue};
use antics_sim::party::BotLevel;
use antics_sim::{Cue, SEATS};
use glam::Vec3;

use crate::party::{Table, scenario, tuned};
use crate::smoothness::{FRAME_S, Gauge, HISTORY_TICKS};
use crate::table::{bursty, play_as_the_baseline};
use crate::worlds::level;

const INPUT_DELAY: u8 = 3;
const NOTICEABLE_M: f32 = 0.3;
const ENDLESS: &str = "format = 2
[hill]
winning_points = 10000
time_limit_s = 1000
[ball]
winning_goals = 100
time_limit_s = 1000";

/// What came of one or more fights.
#[derive(Default)]
pub struct Fights {
    pub hits: u32,
    /// Rollbacks that moved a peer's own body by over 0.3 m, over all peers.
    pub own_corrections: u32,
    /// By [`SmoothingMode`], the others' bodies as the first peer draws them.
    pub bodies: [Gauge; 3],
    /// Likewise.
    pub ball: [Gauge; 3],
}

impl Fights {
    pub fn corrections_per_hit(&self) -> f64 {
        f64::from(self.own_corrections) / f64::from(self.hits)
    }

    /// Adds a match in which hard bots press each peer's keys.
    pub fn play(&mut self, rules: MatchRules, map: &str, seed: u64, seconds: u32) {
        let mut table = among_hard_bots(rules, map, seed, Conditions::round_trip(150));
        let mut screens = SmoothingMode::ALL.map(Screen::new);
        let mut counted_to = table.tick(0);
        while counted_to < seconds * 60 {
            self.pump(&mut table);
            self.pump(&mut table);
            let (venue, timeline) = (table.peer(0).world().unwrap(), table.peer(0).timeline().unwrap());
            for tick in counted_to + 1..=timeline.confirmed_tick() {
                let seats = &timeline.state(tick).unwrap().base().seats;
                self.hits += seats.iter().filter(|seat| seat.body.cues.has(Cue::Shoved)).count() as u32;
            }
            counted_to = timeline.confirmed_tick();
            screens.iter_mut().for_each(|screen| screen.draw(venue, timeline, own_seat(&table, 0)));
        }
        for (mode, screen) in screens.into_iter().enumerate() {
            screen.bodies.into_iter().for_each(|gauge| self.bodies[mode].merge(gauge));
            self.ball[mode].merge(screen.ball);
        }
    }

    fn pump(&mut self, table: &mut Table) {
        let shown: [(u32, Vec3); SEATS] = std::array::from_fn(|machine| {
            let tick = table.peer(machine).timeline().unwrap().latest_tick();
            (tick, own_place(table, machine, tick))
        });
        table.advance();
        for (machine, (tick, place)) in shown.into_iter().enumerate() {
            self.own_corrections += u32::from(own_place(table, machine, tick).distance(place) > NOTICEABLE_M);
        }
    }
}

fn among_hard_bots(mut rules: MatchRules, map: &str, seed: u64, conditions: Conditions) -> Table {
    if let MatchRules::Party(options) = &mut rules {
        options.bot_level = BotLevel::Hard;
    }
    let mut scenario = scenario(&level(map), rules, &tuned(ENDLESS));
    scenario.setup.settings.input_delay = Some(INPUT_DELAY);
    let mut table = Table::playing(seed, conditions, scenario, SEATS);
    table.witness = None;
    table.step = Duration::from_secs_f32(FRAME_S / 2.0);
    table.run(1.0);
    table
}

/// The bodies on all eight screens, in a minute's fight on each map over a link that loses in bursts.
pub fn on_every_screen(mode: &str, is_paced: bool) -> Gauge {
    const TICKS: u32 = 3600;
    let mut all = Gauge::default();
    for (seed, map) in (1..).zip(all_maps()) {
        let mut table = among_hard_bots(MatchRules::named(mode).unwrap(), map, seed, bursty(150));
        if !is_paced {
            play_as_the_baseline(&mut table);
        }
        table.run(2.0);
        let mut screens = [SmoothingMode::Correction; SEATS].map(Screen::new);
        while table.tick(0) < TICKS {
            (0..2).for_each(|_| table.advance());
            for (machine, screen) in screens.iter_mut().enumerate() {
                let peer = table.peer(machine);
                screen.draw(peer.world().unwrap(), peer.timeline().unwrap(), own_seat(&table, machine));
            }
        }
        screens.into_iter().flat_map(|screen| screen.bodies).for_each(|gauge| all.merge(gauge));
    }
    all
}

fn own_seat(table: &Table, machine: usize) -> usize {
    let mut players = table.room(machine).playing();
    players.find(|player| player.id == table.id(machine)).unwrap().seats()[0]
}

fn own_place(table: &Table, machine: usize, tick: u32) -> Vec3 {
    let state = table.peer(machine).timeline().unwrap().state(tick).unwrap();
    let body = state.base().seats[own_seat(table, machine)].body;
    to_view(body.position, body.y)
}

/// Draws a match as the window does, in one smoothing mode.
#[derive(Default)]
struct Screen {
    smoothing: Smoothing,
    interpolator: Interpolator,
    ball_smoother: BallSmoother,
    ball_drops: u8,
    bodies: [Gauge; SEATS],
    ball: Gauge,
}

impl Screen {
    fn new(mode: SmoothingMode) -> Self {
        Self { smoothing: Smoothing { mode, ..Smoothing::default() }, ..Self::default() }
    }

    fn draw(&mut self, venue: &Venue, timeline: &Timeline<Party>, own_seat: usize) {
        let (first, confirmed) = (timeline.latest_tick() - HISTORY_TICKS, timeline.confirmed_tick());
        let matches = || (first..=timeline.latest_tick()).map(|tick| timeline.state(tick).unwrap());
        let (arena, bases) =
            (venue.arenas().get(0), matches().map(|state| *state.base()).collect::<Vec<_>>());
        let history = History(&bases);
        let drawn = self.interpolator.frame(arena.world(), history, &self.smoothing, Some(own_seat), FRAME_S);
        let ticks = self.interpolator.ticks();
        for seat in (0..SEATS).filter(|&seat| seat != own_seat) {
            let (gauge, drawn) = (&mut self.bodies[seat], drawn[seat].unwrap());
            gauge.note(ticks, drawn.pose.position, drawn.ghost.position, drawn.simulated_motion);
            gauge.confirm(confirmed, |ticks| history.pose(ticks, seat).position);
        }

        let states: Vec<_> = matches().filter_map(Match::party).copied().collect();
        let Some(drawn) = self.ball_smoother.frame(arena, &states, ticks, &self.smoothing, FRAME_S) else {
            return;
        };
        let shown = ((ticks - f64::from(first)).ceil() as usize).min(states.len() - 1);
        let drops = states[shown].ball.unwrap().drops;
        if std::mem::replace(&mut self.ball_drops, drops) != drops {
            self.ball.cut();
        }
        self.ball.note(ticks, drawn.pose.position, drawn.ghost, drawn.simulated_motion);
        self.ball.confirm(confirmed, |ticks| {
            BallSmoother::default().frame(arena, &states, ticks, &self.smoothing, 0.0).unwrap().ghost
        });
    }
}
