//! Input like a person's.

use antics_rollback::{LocalSeat, Pilot};
use antics_session::{Antics, Match, Party, Playfield, Venue};
use antics_sim::{Aim, Angle, Command, Form, Fx, Input, Rng, Scheme, State};

/// Changes keys two to five times a second, and can keep the mouse moving on every tick.
pub struct Fidget {
    rng: Rng,
    command: Command,
    ticks_left: u32,
    uses_mouse: bool,
    look: [Angle; 2],
    sweep: [Fx; 2],
}

impl Fidget {
    pub fn new(seed: u64, form: Form, uses_mouse: bool) -> Self {
        let scheme = if uses_mouse { Scheme::Combined } else { Scheme::Extended };
        let command = Command { form: Some(form), scheme: Some(scheme), ..Command::default() };
        Self {
            rng: Rng(seed),
            command,
            ticks_left: 0,
            uses_mouse,
            look: Default::default(),
            sweep: Default::default(),
        }
    }

    pub fn next_input(&mut self) -> Input {
        if self.ticks_left == 0 {
            self.ticks_left = 12 + self.rng.below(18);
            let before = self.command;
            while self.command == before {
                self.command.forward = [-7, 0, 7, 7, 7][self.rng.below(5) as usize];
                self.command.steer = [-7, 0, 7][self.rng.below(3) as usize];
                self.command.fast = self.rng.below(3) > 0;
            }
            self.sweep = [
                self.rng.signed_unit() * 3,
                -self.look[1].signed_degrees() / 40 + self.rng.signed_unit() / 2,
            ];
        }
        self.ticks_left -= 1;
        if self.uses_mouse {
            for (angle, sweep) in self.look.iter_mut().zip(self.sweep) {
                *angle += Angle::from_degrees(sweep + self.rng.signed_unit() / 4);
            }
            self.command.aim = Aim::Look { yaw: self.look[0], pitch: self.look[1] };
        }
        self.command.into()
    }
}

impl Pilot<Antics> for Fidget {
    fn input(&mut self, _: &Playfield, _: &State, _: LocalSeat) -> Input {
        self.next_input()
    }
}

impl Pilot<Party> for Fidget {
    fn input(&mut self, _: &Venue, _: &Match, _: LocalSeat) -> Input {
        self.next_input()
    }
}

/// Drives on, and steers another way every second or two. It is mostly predicted right, and so cheap to simulate.
pub fn cruiser(seed: u64, form: Form) -> impl Pilot<Antics> {
    let ticks_per_leg = 60 + (seed % 60) as u32;
    Scripted(move |state: &State| {
        let steer = [-7, 0, 7][Rng(seed ^ u64::from(state.tick / ticks_per_leg)).below(3) as usize];
        Command { form: Some(form), scheme: Some(Scheme::Extended), forward: 7, steer, ..Command::default() }
    })
}

/// Gives whatever a function of the tick says.
pub struct Scripted<F>(pub F);

impl<F: FnMut(&State) -> Command + Send + Sync> Pilot<Antics> for Scripted<F> {
    fn input(&mut self, _: &Playfield, state: &State, _: LocalSeat) -> Input {
        self.0(state).into()
    }
}
