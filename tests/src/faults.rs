//! The fault simulator: real rooms and sessions under everything that a seed can think of.

use std::time::Duration;

use antics_room::{MatchSettings, PlayerId, SEATS, Standing};
use antics_sim::Rng;

use crate::network::Conditions;
use crate::table::{Table, roam};
use crate::worlds::arena;

/// After the last fault, everyone must be playing together within this.
const RECOVERY_SECONDS: f64 = 10.0;

/// All that a run depends on, drawn from its seed.
#[derive(Clone, Copy, Debug)]
pub struct Options {
    pub seed: u64,
    pub peers: usize,
    pub conditions: Conditions,
    pub faults: u32,
    /// Faults begin in the lobby, so that they hit the start of the match.
    pub starts_early: bool,
    pub injects_desync: bool,
}

impl Options {
    pub fn from_seed(seed: u64) -> Self {
        let mut rng = Rng(seed);
        let one_way_ms = 5 + rng.below(100);
        let conditions = Conditions {
            one_way_ms,
            jitter_ms: rng.below(one_way_ms / 2),
            loss_percent: rng.below(8),
            burst: rng.below(4),
            duplicate_percent: rng.below(5),
        };
        Self {
            seed,
            peers: 2 + rng.below(7) as usize,
            conditions,
            faults: 2 + rng.below(9),
            starts_early: rng.below(4) == 0,
            injects_desync: rng.below(8) == 0,
        }
    }
}

struct Run {
    table: Table,
    rng: Rng,
    /// Cuts to lift and tabs to show again, with when.
    cuts: Vec<(Duration, (usize, usize))>,
    hidden: Vec<(Duration, usize)>,
    is_verbose: bool,
}

/// Panics if a promise is broken. Returns a hash of everything that was confirmed.
pub fn simulate(options: Options, is_verbose: bool) -> u64 {
    let mut table = Table::new(options.seed, options.conditions);
    table.step = Duration::from_millis(8);
    table.host(
        MatchSettings {
            start_at: options.starts_early.then_some(2).or(Some(options.peers as u8)),
            bots: 1,
            ..roam()
        },
        &arena(),
    );
    for guest in 1..options.peers {
        table.add(|client, _| client.inject_desync = (options.injects_desync && guest == 1).then_some(120));
    }
    table.witness.iter_mut().for_each(|witness| witness.expects_desync = options.injects_desync);
    let mut founders: Vec<(usize, PlayerId)> = Vec::new();
    if !options.starts_early {
        table.expect(15.0, "the match to start", Table::is_united);
        founders = table.charter(0).players().collect();
    }

    let mut run =
        Run { table, rng: Rng(options.seed ^ 0xfa17), cuts: Vec::new(), hidden: Vec::new(), is_verbose };
    for _ in 0..options.faults {
        // Often so soon that it lands inside the transition that the last one caused.
        let pause_ms =
            [run.rng.below(300), 1950 + run.rng.below(500), run.rng.below(2000)][run.rng.below(3) as usize];
        run.pass(pause_ms);
        run.strike();
    }
    while !run.cuts.is_empty()
        || !run.hidden.is_empty()
        || run.table.machines.iter().any(|machine| machine.frozen_until > run.table.now)
    {
        run.pass(8);
    }
    run.recover(&founders, options)
}

impl Run {
    fn pass(&mut self, ms: u32) {
        let until = self.table.now + Duration::from_millis(ms.into());
        while self.table.now < until {
            self.table.advance();
            let now = self.table.now;
            self.cuts.retain(|(end, _)| *end > now);
            self.table.network.wires().cuts = self.cuts.iter().map(|(_, cut)| *cut).collect();
            for (_, index) in self.hidden.extract_if(.., |(end, _)| *end <= now) {
                self.table.machines[index]
                    .client
                    .iter_mut()
                    .for_each(|client| client.room_mut().set_away(false));
            }
        }
    }

    fn strike(&mut self) {
        let (table, rng) = (&mut self.table, &mut self.rng);
        let count = table.machines.len() as u32;
        let (one, other, lasts_ms) =
            (rng.below(count) as usize, rng.below(count) as usize, 100 + rng.below(5000));
        let end = table.now + Duration::from_millis(lasts_ms.into());
        let is_up = table.live().any(|(index, _)| index == one);
        // Someone must be left who knows the room.
        let is_spare = table.live().any(|(index, client)| {
            index != one && client.room().charter().is_some() && client.room().standing() != Standing::Leaving
        });
        let what = match rng.below(9) {
            _ if !is_up => {
                table.crash(one);
                table.start(one, |_, _| {});
                "restarts"
            }
            0 => {
                self.cuts.push((end, (one, other)));
                "cannot be heard by the other"
            }
            1 => {
                self.cuts.extend([(end, (one, other)), (end, (other, one))]);
                "is cut from the other"
            }
            2 => {
                let side = rng.bits();
                let pairs = (0..SEATS).flat_map(|from| (0..SEATS).map(move |to| (from, to)));
                self.cuts.extend(
                    pairs.filter(|(from, to)| (side >> from ^ side >> to) & 1 == 1).map(|cut| (end, cut)),
                );
                "sees a partition"
            }
            3 => {
                table.freeze(one, f64::from(lasts_ms) / 1000.0);
                "freezes"
            }
            4 if is_spare => {
                table.crash(one);
                "crashes"
            }
            5 if is_spare => {
                table.crash(one);
                table.start(one, |_, _| {});
                "crashes and restarts"
            }
            6 if is_spare => {
                table.client(one).room_mut().leave();
                "leaves"
            }
            7 if table.machines.len() < SEATS => {
                table.join();
                "sees a newcomer"
            }
            _ => {
                table.client(one).room_mut().set_away(true);
                self.hidden.push((end, one));
                "hides its tab"
            }
        };
        if self.is_verbose {
            eprintln!("{}=> P{one} {what} (P{other}, {lasts_ms} ms)\n", table.describe());
        }
    }

    fn recover(mut self, founders: &[(usize, PlayerId)], options: Options) -> u64 {
        let table = &mut self.table;
        let left = |table: &Table, index: usize| {
            table.machines[index].client.is_none()
                || matches!(
                    table.standing(index),
                    Standing::Leaving | Standing::Closed(antics_room::Closed::Left)
                )
        };
        for index in 0..table.machines.len() {
            // A newcomer gives up after 20 s, and its player then tries again.
            if !left(table, index)
                && matches!(
                    table.standing(index),
                    Standing::Joining | Standing::Closed(antics_room::Closed::Unreachable { .. })
                )
            {
                table.crash(index);
                table.start(index, |_, _| {});
            }
        }
        if table.live().filter(|(index, _)| !left(table, *index)).count() < 2
            && options.starts_early
            && table.machines.len() < SEATS
        {
            table.join();
        }
        let stayers: Vec<usize> = (0..table.machines.len()).filter(|&index| !left(table, index)).collect();
        table.expect_play(RECOVERY_SECONDS);

        let state = table.state(stayers[0]);
        for &index in &stayers {
            assert!(table.peek(index).is_playing(), "P{index} was left out\n{}", table.describe());
            assert!(
                options.injects_desync || table.peek(index).report().desyncs == 0,
                "P{index} saw a desync that nobody injected"
            );
        }
        for &(seat, id) in founders {
            assert_eq!(state.seats[seat].owner, id.0, "seat {seat} was lost");
        }
        // An injected desync that is still open gets time to be found, and then all must agree.
        table.run(if options.injects_desync { 4.0 } else { 0.0 });
        let tick = stayers.iter().map(|&index| table.state(index).tick).min().unwrap();
        let at_tick = |index| table.peek(index).timeline().and_then(|timeline| timeline.state(tick)).copied();
        assert!(
            stayers.iter().all(|&index| at_tick(index) == at_tick(stayers[0])),
            "the states differ at tick {tick}\n{}",
            table.describe()
        );
        table.witness.as_ref().map_or(0, |witness| witness.trace)
    }
}
