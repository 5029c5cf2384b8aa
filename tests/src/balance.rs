//! Plays whole matches between eight bots, and says whether the game is fair and the bots able.

use std::collections::BTreeSet;
use std::fmt;

use antics_content::shipped_maps;
use antics_sim::{Form, Fx, Occupant, Rules, SEATS, State, TICKS_PER_SECOND, World, step};

use crate::worlds::shipped;

/// A bot that stays this near one spot, away from where it should be, is stuck.
const STUCK_RADIUS_M: i32 = 5;

#[derive(Debug, Default)]
pub struct Balance {
    matches: u32,
    unfinished: u32,
    decided_on_points: u32,
    ticks: u64,
    form_ticks: [u64; Form::ALL.len()],
    /// For each map, the wins of each spawn point.
    wins: Vec<[u32; SEATS]>,
    unreached_sites: Vec<(&'static str, u8)>,
    /// In ticks, with the map, seed and tick.
    longest_stuck: (u32, &'static str, u64, u32),
}

impl Balance {
    pub fn measure(matches_per_map: u64) -> Self {
        let mut balance = Self::default();
        for name in shipped_maps() {
            let (world, mut reached) = (shipped(name), BTreeSet::new());
            balance.wins.push([0; SEATS]);
            (0..matches_per_map).for_each(|seed| balance.play(&world, name, seed, &mut reached));
            let sites = 0..world.map().sites().len() as u8;
            balance
                .unreached_sites
                .extend(sites.filter(|site| !reached.contains(site)).map(|site| (name, site)));
        }
        balance
    }

    fn play(&mut self, world: &World, name: &'static str, seed: u64, reached: &mut BTreeSet<u8>) {
        let mut state = State::new(world, Rules::default(), seed);
        (0..SEATS).for_each(|seat| state.seat(world, seat, Occupant::Bot, 0));
        let mut anchors = state.seats.map(|seat| (seat.body.position, 0));
        while state.winner.is_none() && state.tick < 5 * 60 * TICKS_PER_SECOND {
            step(world, &mut state, &Default::default());
            for (seat, (anchor, since)) in state.seats.iter().zip(&mut anchors) {
                self.form_ticks[seat.body.form as usize] += 1;
                reached.extend(state.zone.holds(world, &seat.body).then_some(state.zone.site));
                let mut sites = [Some(state.zone.site), state.zone.announced(world)].into_iter().flatten();
                let is_there = sites.any(|site| {
                    (world.map().site(site).position - seat.body.position)
                        .is_within(world.tuning().hill.radius_m)
                });
                if is_there || !(seat.body.position - *anchor).is_within(Fx::from_num(STUCK_RADIUS_M)) {
                    (*anchor, *since) = (seat.body.position, state.tick);
                }
                self.longest_stuck = self.longest_stuck.max((state.tick - *since, name, seed, state.tick));
            }
        }
        self.matches += 1;
        self.ticks += u64::from(state.tick);
        self.decided_on_points += u32::from(state.ticks_left(world) > 0);
        match state.winner.zip(self.wins.last_mut()) {
            Some((winner, wins)) => wins[State::spawn_point(seed, winner.into())] += 1,
            None => self.unfinished += 1,
        }
    }

    fn share(&self, form: Form) -> f64 {
        self.form_ticks[form as usize] as f64 / (self.ticks * SEATS as u64) as f64
    }

    /// What is wrong, apart from the spawn points, which need many matches to judge.
    pub fn faults(&self) -> Vec<String> {
        let rare = Form::ALL
            .into_iter()
            .filter(|&form| self.share(form) < 0.1)
            .map(|form| format!("the {} takes under 10% of play", form.name()));
        let others = [
            (self.unfinished > 0, "a match did not end"),
            (!self.unreached_sites.is_empty(), "a site was never reached"),
            (self.longest_stuck.0 >= 10 * TICKS_PER_SECOND, "a bot was stuck for 10 s"),
        ];
        others
            .into_iter()
            .filter(|(holds, _)| *holds)
            .map(|(_, fault)| fault.to_owned())
            .chain(rare)
            .collect()
    }

    /// No spawn point of any map wins more than twice its share.
    pub fn are_spawns_fair(&self) -> bool {
        self.wins.iter().all(|wins| wins.iter().all(|won| won * SEATS as u32 <= 2 * wins.iter().sum::<u32>()))
    }
}

impl fmt::Display for Balance {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let Self { matches, unfinished, decided_on_points, longest_stuck: (stuck, map, seed, tick), .. } =
            self;
        writeln!(
            formatter,
            "{matches} matches: {unfinished} unfinished, {decided_on_points} won on points, mean {} s",
            self.ticks / u64::from(*matches) / 60
        )?;
        writeln!(
            formatter,
            "play time: {}",
            Form::ALL.map(|form| format!("{} {:.1}%", form.name(), self.share(form) * 100.0)).join(", ")
        )?;
        writeln!(formatter, "sites never reached: {:?}", self.unreached_sites)?;
        writeln!(
            formatter,
            "longest stuck: {:.1} s ({map}, seed {seed}, tick {tick})",
            f64::from(*stuck) / 60.0
        )?;
        shipped_maps()
            .zip(&self.wins)
            .try_for_each(|(name, wins)| writeln!(formatter, "wins by spawn point on {name}: {wins:?}"))
    }
}
