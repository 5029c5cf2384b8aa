//! What one of the two machines knows and shows.

use antics_feel::{Drawn, History, Interpolator, Pose, Smoothing};
use antics_rollback::{HISTORY_TICKS, Meters, Peer, TICK};
use antics_session::Party;
use antics_sim::{Body, SEATS, State, World};

use crate::trace::{Event, Guess, Moment, Trace};

/// One body on one machine. The predicted pose is the drawn one's [`ghost`](Drawn::ghost).
#[derive(Clone, Copy)]
pub struct Sighting {
    /// After smoothing.
    pub drawn: Drawn,
    /// At the last tick that has both players' real input.
    pub confirmed: Body,
}

/// One peer, as seen from outside.
pub struct Machine {
    /// Its own player's.
    pub seat: usize,
    /// Consecutive ticks, as it now believes them. Never empty.
    pub history: Vec<State>,
    /// By seat, as of the last frame.
    pub sightings: [Option<Sighting>; SEATS],
    /// Its recent past.
    pub trace: Trace,
    other_seat: usize,
    confirmed: State,
    meters: Meters,
    interpolator: Interpolator,
    /// It draws sixty frames a second that nobody sees, so that a jump measures the same on any screen.
    gauge: Interpolator,
    last_gauged: Option<Pose>,
}

impl Machine {
    pub(crate) fn new(peer: &Peer<Party>, seat: usize, other_seat: usize) -> Self {
        let mut machine = Self {
            seat,
            history: vec![State::default()],
            sightings: [None; SEATS],
            trace: Trace::default(),
            other_seat,
            confirmed: State::default(),
            meters: peer.meters(),
            interpolator: Interpolator::default(),
            gauge: Interpolator::default(),
            last_gauged: None,
        };
        machine.copy_states(peer);
        machine
    }

    fn copy_states(&mut self, peer: &Peer<Party>) {
        let Some(timeline) = peer.timeline() else { return };
        let ticks = timeline.latest_tick().saturating_sub(HISTORY_TICKS as u32 - 1)..=timeline.latest_tick();
        self.history = ticks.filter_map(|tick| Some(*timeline.state(tick)?.base())).collect();
        self.confirmed = *timeline.confirmed().base();
    }

    /// After each sixtieth of a second.
    pub(crate) fn observe(
        &mut self,
        peer: &Peer<Party>,
        world: &World,
        smoothing: &Smoothing,
        is_cut: bool,
        event: Option<Event>,
    ) {
        let Some(timeline) = peer.timeline() else { return };
        let (before, now) = (self.meters, peer.meters());
        self.meters = now;
        self.copy_states(peer);
        let (tick, confirmed_tick) = (timeline.latest_tick(), timeline.confirmed_tick());
        let other_seat = self.other_seat;
        let input = |tick: u32, seat: usize| timeline.inputs(tick).map(|inputs| inputs[seat]);
        self.trace.settle_guesses(|tick| input(tick, other_seat).filter(|_| tick <= confirmed_tick));
        let guess = if tick > confirmed_tick {
            input(tick, other_seat).map(Guess::Open)
        } else {
            Some(Guess::Needless)
        };
        let moment = Moment {
            tick,
            input: input(tick, self.seat).unwrap_or_default(),
            guess: guess.filter(|_| now.ticks > before.ticks),
            predicted_ticks: tick - confirmed_tick,
            rollbacks: (now.rollbacks - before.rollbacks) as u32,
            rolled_back_ticks: (now.rolled_back_ticks - before.rolled_back_ticks) as u32,
            is_stalled: now.stalled_ticks > before.stalled_ticks || !peer.is_playing(),
            is_cut,
            jump_m: self.gauge_jump(world, smoothing),
            event,
        };
        self.trace.push(moment);
    }

    fn gauge_jump(&mut self, world: &World, smoothing: &Smoothing) -> f32 {
        let drawn =
            self.gauge.frame(world, History(&self.history), smoothing, Some(self.seat), TICK.as_secs_f32());
        let other = drawn[self.other_seat];
        let last = std::mem::replace(&mut self.last_gauged, other.map(|drawn| drawn.pose));
        last.zip(other).map_or(0.0, |(last, drawn)| {
            (drawn.pose.position - last.position - drawn.simulated_motion).length()
        })
    }

    /// For a frame that shows so many seconds of play.
    pub(crate) fn draw(&mut self, world: &World, smoothing: &Smoothing, seconds: f32) {
        let drawn =
            self.interpolator.frame(world, History(&self.history), smoothing, Some(self.seat), seconds);
        self.sightings = std::array::from_fn(|seat| {
            let confirmed = Some(self.confirmed.seats[seat]).filter(|held| held.is_taken());
            drawn[seat]
                .map(|drawn| Sighting { drawn, confirmed: confirmed.map_or(drawn.body, |held| held.body) })
        });
    }
}
