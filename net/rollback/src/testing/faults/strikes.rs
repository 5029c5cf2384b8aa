//! What can go wrong.

use std::collections::BTreeMap;
use std::time::Duration;

use antics_room::{LocalPlayer, MAX_LOCAL_SEATS, Membership};

use super::options::{MAX_MACHINES, MAX_SPECTATORS, Options};
use crate::Game;
use crate::chance::Chance;
use crate::testing::{Switch, Table};

/// A fault that lasts.
#[derive(Clone, Copy)]
enum Trouble {
    Cut { from: usize, to: usize },
    Frozen,
    Hidden(usize),
    Stutter(usize, Duration),
}

pub(super) struct Faults {
    options: Options,
    chance: Chance,
    /// What is wrong now, and until when.
    troubles: Vec<(Duration, Trouble)>,
    pub spectators: Vec<usize>,
    /// How many have sat down at a machine that was already there.
    latecomers: usize,
    /// By machine: for how long some cut or freeze has been in force since it started.
    pub obstructed: BTreeMap<usize, Duration>,
}

impl Faults {
    pub fn new(options: Options, spectators: Vec<usize>) -> Self {
        let chance = Chance::new(options.seed ^ 0xfa17);
        Self { options, chance, troubles: Vec::new(), spectators, latecomers: 0, obstructed: BTreeMap::new() }
    }

    /// Returns once the last fault is over.
    pub fn run<G: Game>(&mut self, table: &mut Table<G>) {
        for _ in 0..self.options.faults {
            // Often so soon that it lands inside the transition that the last one caused.
            let pauses_ms = [self.chance.below(300), 1950 + self.chance.below(500), self.chance.below(2000)];
            let pause_ms = self.chance.pick(&pauses_ms);
            self.pass(table, pause_ms);
            self.strike(table);
        }
        while !self.troubles.is_empty() {
            self.pass(table, 8);
        }
    }

    /// Whether a newcomer would fit beside everyone who has ever played.
    pub fn has_a_free_seat<G: Game>(&self, table: &Table<G>) -> bool {
        table.machines.len() - self.spectators.len() + self.options.extra_seats + self.latecomers < G::SEATS
    }

    fn pass<G: Game>(&mut self, table: &mut Table<G>, ms: u32) {
        let until = table.now + Duration::from_millis(ms.into());
        while table.now < until {
            table.advance();
            self.apply_troubles(table);
        }
    }

    /// Lifts the troubles whose time is up, and puts the rest in force.
    fn apply_troubles<G: Game>(&mut self, table: &mut Table<G>) {
        for (_, ended) in self.troubles.extract_if(.., |(end, _)| *end <= table.now) {
            match ended {
                Trouble::Hidden(index) => {
                    table.machines[index].peer.iter_mut().for_each(|peer| peer.room_mut().set_away(false));
                }
                Trouble::Stutter(index, _) => table.machines[index].stutter = Duration::ZERO,
                Trouble::Cut { .. } | Trouble::Frozen => {}
            }
        }
        let mut wires = table.network.wires();
        wires.cuts.clear();
        for (_, trouble) in &self.troubles {
            match *trouble {
                Trouble::Cut { from, to } => drop(wires.cuts.insert((from, to))),
                Trouble::Stutter(index, stutter) => table.machines[index].stutter = stutter,
                Trouble::Frozen | Trouble::Hidden(_) => {}
            }
        }
        if self.troubles.iter().any(|(_, trouble)| matches!(trouble, Trouble::Cut { .. } | Trouble::Frozen)) {
            (0..table.machines.len())
                .for_each(|index| *self.obstructed.entry(index).or_default() += table.step);
        }
    }

    fn strike<G: Game>(&mut self, table: &mut Table<G>) {
        let count = table.machines.len();
        let [one, other] = [(); 2].map(|()| self.chance.below(count as u32) as usize);
        let lasts_ms = 100 + self.chance.below(5000);
        let what = self.strike_at(table, one, other, Duration::from_millis(lasts_ms.into()));
        self.apply_troubles(table);
        if self.options.is_verbose {
            eprintln!("{}=> P{one} {what} (P{other}, {lasts_ms} ms)\n", table.describe());
        }
    }

    /// Returns what happened to `one`.
    fn strike_at<G: Game>(
        &mut self,
        table: &mut Table<G>,
        one: usize,
        other: usize,
        lasts: Duration,
    ) -> &'static str {
        let end = table.now + lasts;
        let is_up = table.live().any(|(index, _)| index == one);
        let is_spare = is_spare(table, one);
        let cut = |from, to| (end, Trouble::Cut { from, to });
        match self.chance.below(16) {
            _ if !is_up => {
                self.restart(table, one);
                "restarts"
            }
            0 => {
                self.troubles.push(cut(one, other));
                "cannot be heard by the other"
            }
            1 => {
                self.troubles.extend([cut(one, other), cut(other, one)]);
                "is cut from the other"
            }
            2 => {
                let side = self.chance.bits();
                let pairs = (0..MAX_MACHINES).flat_map(|from| (0..MAX_MACHINES).map(move |to| (from, to)));
                let across = pairs.filter(|(from, to)| (side >> from ^ side >> to) & 1 == 1);
                self.troubles.extend(across.map(|(from, to)| cut(from, to)));
                "sees a partition"
            }
            3 => {
                table.freeze(one, lasts.as_secs_f64());
                self.troubles.push((end, Trouble::Frozen));
                "freezes"
            }
            4 if is_spare => {
                table.crash(one);
                "crashes"
            }
            5 if is_spare => {
                self.restart(table, one);
                "crashes and restarts"
            }
            6 if is_spare => {
                table.peer_mut(one).room_mut().leave();
                "leaves"
            }
            7 if self.has_a_free_seat(table) => {
                table.join();
                "sees a newcomer"
            }
            8 if self.spectators.len() < MAX_SPECTATORS => {
                self.spectators.push(table.watch());
                "sees a new spectator"
            }
            9 if is_spare => {
                table.reload(one);
                self.obstructed.remove(&one);
                "reloads"
            }
            10 => {
                let stutter = Duration::from_millis((300 + self.chance.below(600)).into());
                self.troubles.push((end + Duration::from_secs(2), Trouble::Stutter(one, stutter)));
                "cannot keep up"
            }
            11 | 12 => {
                let switch = self.chance.pick(&[Switch::Loses, Switch::Overtakes, Switch::LosesUnnoticed]);
                for peer in (0..table.machines.len()).filter(|&peer| peer != one) {
                    table.network.wires().switch_path(one, peer, switch);
                }
                "changes path"
            }
            13 => {
                let room = table.peer_mut(one).room_mut();
                let mut locals = room.local_players().to_vec();
                let unlucky = self.chance.below(locals.len() as u32) as usize;
                locals[unlucky].lacks_device ^= true;
                room.set_local_players(locals);
                "loses or finds a gamepad"
            }
            14 if table.machines[one].visitor.seats < MAX_LOCAL_SEATS && self.has_a_free_seat(table) => {
                // Founders are to keep their seats, so only a latecomer gets up again.
                let room = table.peer_mut(one).room_mut();
                let mut locals = room.local_players().to_vec();
                if locals.pop_if(|last| last.index == MAX_LOCAL_SEATS - 1).is_none() {
                    locals.push(LocalPlayer::new(MAX_LOCAL_SEATS - 1));
                    self.latecomers += 1;
                }
                room.set_local_players(locals);
                "has someone sit down or get up"
            }
            _ => {
                table.peer_mut(one).room_mut().set_away(true);
                self.troubles.push((end, Trouble::Hidden(one)));
                "hides its tab"
            }
        }
    }

    fn restart<G: Game>(&mut self, table: &mut Table<G>, index: usize) {
        self.obstructed.remove(&index);
        table.restart(index, self.spectators.contains(&index));
    }
}

/// Whether some other player would be left who knows the room.
fn is_spare<G: Game>(table: &Table<G>, machine: usize) -> bool {
    let mut others = table.live().filter(|(index, _)| *index != machine).map(|(_, peer)| peer.room());
    others.any(|room| {
        !room.is_spectator() && room.state().is_some() && room.membership() != Membership::Leaving
    })
}
