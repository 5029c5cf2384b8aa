//! What can go wrong.

use std::time::Duration;

use antics_room::{Entry, SEATS, Standing};

use super::{MAX_MACHINES, Run};
use crate::network::Switch;

/// A fault that lasts.
#[derive(Clone, Copy)]
pub(super) enum Trouble {
    Cut { from: usize, to: usize },
    Frozen,
    Hidden(usize),
    Stutter(usize, Duration),
}

impl Run {
    /// Lifts the troubles whose time is up, and puts the rest in force.
    pub(super) fn apply_troubles(&mut self) {
        let table = &mut self.table;
        for (_, ended) in self.troubles.extract_if(.., |(end, _)| *end <= table.now) {
            match ended {
                Trouble::Hidden(index) => {
                    table.machines[index]
                        .client
                        .iter_mut()
                        .for_each(|client| client.room_mut().set_away(false));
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

    pub(super) fn strike(&mut self) {
        let count = self.table.machines.len();
        let [one, other] = [(); 2].map(|()| self.rng.below(count as u32) as usize);
        let lasts_ms = 100 + self.rng.below(5000);
        let what = self.strike_at(one, other, Duration::from_millis(lasts_ms.into()));
        self.apply_troubles();
        if self.is_verbose {
            eprintln!("{}=> P{one} {what} (P{other}, {lasts_ms} ms)\n", self.table.describe());
        }
    }

    fn strike_at(&mut self, one: usize, other: usize, lasts: Duration) -> &'static str {
        let (end, count) = (self.table.now + lasts, self.table.machines.len());
        let is_up = self.table.live().any(|(index, _)| index == one);
        // Some player must be left who knows the room.
        let is_spare = self.table.live().any(|(index, client)| {
            let room = client.room();
            index != one
                && !room.is_spectator()
                && room.charter().is_some()
                && room.standing() != Standing::Leaving
        });
        let cut = |from, to| (end, Trouble::Cut { from, to });
        match self.rng.below(14) {
            _ if !is_up => {
                self.restart(one);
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
                let side = self.rng.bits();
                let pairs = (0..MAX_MACHINES).flat_map(|from| (0..MAX_MACHINES).map(move |to| (from, to)));
                let across = pairs.filter(|(from, to)| (side >> from ^ side >> to) & 1 == 1);
                self.troubles.extend(across.map(|(from, to)| cut(from, to)));
                "sees a partition"
            }
            3 => {
                self.table.freeze(one, lasts.as_secs_f64());
                self.troubles.push((end, Trouble::Frozen));
                "freezes"
            }
            4 if is_spare => {
                self.table.crash(one);
                "crashes"
            }
            5 if is_spare => {
                self.restart(one);
                "crashes and restarts"
            }
            6 if is_spare => {
                self.table.client(one).room_mut().leave();
                "leaves"
            }
            7 if count - self.spectators.len() < SEATS => {
                self.table.join();
                "sees a newcomer"
            }
            8 if self.spectators.len() < MAX_MACHINES - SEATS => {
                self.spectators.push(self.table.watch());
                "sees a new spectator"
            }
            9 if is_spare => {
                self.table.reload(one);
                self.obstructed.remove(&one);
                "reloads"
            }
            10 => {
                let stutter = Duration::from_millis((300 + self.rng.below(600)).into());
                self.troubles.push((end + Duration::from_secs(2), Trouble::Stutter(one, stutter)));
                "cannot keep up"
            }
            11 | 12 => {
                let switch =
                    [Switch::Loses, Switch::Overtakes, Switch::LosesUnnoticed][self.rng.below(3) as usize];
                for peer in (0..count).filter(|&peer| peer != one) {
                    self.table.network.wires().switch_path(one, peer, switch);
                }
                "changes path"
            }
            _ => {
                self.table.client(one).room_mut().set_away(true);
                self.troubles.push((end, Trouble::Hidden(one)));
                "hides its tab"
            }
        }
    }

    fn restart(&mut self, index: usize) {
        let is_spectator = self.spectators.contains(&index);
        self.obstructed.remove(&index);
        self.table.crash(index);
        self.table.start(index, |options, _| {
            if is_spectator {
                options.entry = Entry::Watch { names: Vec::new() };
            }
        });
    }
}
