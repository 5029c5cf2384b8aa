//! What rules 2 know of a seat, beside its body.

use serde::{Deserialize, Serialize};

use super::{Bot, Patch};
use crate::{Fx, Vec2};

/// What rules 2 know of a seat, beside its [`Seat`](crate::Seat).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Player {
    /// 0 or 1, in a mode that has teams.
    pub team: Option<u8>,
    /// A bot that is here only to even the teams.
    pub is_filler: bool,
    /// Over the last tick, in m/s.
    pub velocity: Vec2,
    /// How far along an attack is.
    pub attack: Attack,
    /// Why the body is in the air, unless it flies or has bailed out.
    pub flight: Option<Flight>,
    /// From 0 to 1. The more there is, the farther a hit throws.
    pub wobble: Fx,
    /// Until a hit can cause another tumble.
    pub guard_ticks: u16,
    /// Whose doing it is, whatever happens to the body next.
    pub last_hit: Option<LastHit>,
    /// Until the next jump or boost.
    pub special_ticks: u16,
    /// For which a body that has just been placed keeps its form and heading. Input from before is still arriving.
    pub settling_ticks: u16,
    /// Left of a boost.
    pub boost_ticks: u16,
    /// Left of the speed that sugar gives.
    pub sugar_ticks: u16,
    /// For which an acorn helmet still takes one hit.
    pub helmet_ticks: u16,
    /// For which the next hit is still huge.
    pub pepper_ticks: u16,
    /// It slows this player's opponents.
    pub sap: Option<Patch>,
    /// Those of this tick.
    pub signals: Signals,
    /// Over the whole match.
    pub stats: Stats,
    /// In a cup.
    pub cup_points: u16,
    /// It thinks only while a bot plays.
    pub bot: Bot,
}

impl Player {
    /// Longer than the input delay and the prediction together.
    pub(super) const SETTLING_TICKS: u16 = 24;

    pub(super) fn age(&mut self) {
        let timers = [
            &mut self.guard_ticks,
            &mut self.special_ticks,
            &mut self.settling_ticks,
            &mut self.boost_ticks,
            &mut self.sugar_ticks,
            &mut self.helmet_ticks,
            &mut self.pepper_ticks,
        ];
        for timer in timers {
            *timer = timer.saturating_sub(1);
        }
        self.last_hit =
            self.last_hit.and_then(|hit| Some(LastHit { ticks_left: hit.ticks_left.checked_sub(1)?, ..hit }));
        self.sap = self.sap.and_then(|sap| Some(Patch { ticks_left: sap.ticks_left.checked_sub(1)?, ..sap }));
        self.signals = Signals::default();
    }

    /// With only what lasts from round to round.
    pub(super) fn rested(&self) -> Self {
        Self { stats: self.stats, cup_points: self.cup_points, bot: self.bot.rested(), ..Self::default() }
    }
}

/// The stages of an attack.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Attack {
    /// There is none.
    #[default]
    None,
    /// An ant holds the action.
    Charging {
        /// So far.
        ticks: u16,
    },
    /// It is committed. No later input changes when or where it lands.
    WindingUp {
        /// Until it lands.
        ticks_left: u16,
        /// For how long it was charged.
        charge_ticks: u16,
    },
    /// A car surges ahead, and hits the first thing that it touches.
    Ramming {
        /// Until it gives up.
        ticks_left: u16,
    },
}

/// Why a body has left the ground.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Flight {
    /// An ant's own, or a car's over a crest.
    Jump,
    /// A big hit.
    Launch,
}

/// The latest hit that a body took.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct LastHit {
    /// The seat.
    pub by: u8,
    /// What they were.
    pub form: crate::Form,
    /// Until it is forgotten.
    pub ticks_left: u16,
}

/// What the results say of a player.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Stats {
    /// Those that they landed.
    pub hits: u16,
    /// Opponents that they knocked out of the ring.
    pub ring_outs: u16,
    /// For their own side.
    pub goals: u16,
    /// Of those that they finished.
    pub best_lap_ticks: Option<u32>,
}

/// Something to be heard or seen once, beside the [`Cue`](crate::Cue)s of rules 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Signal {
    /// An attack is committed.
    WindUp,
    /// An ant jumps.
    Jump,
    /// A vehicle boosts.
    Boost,
    /// A hit throws this body into the air.
    Launch,
    /// Its helmet takes a hit.
    Blocked,
    /// It takes a pickup.
    Pickup,
    /// This player has knocked someone out of the ring.
    RingOut,
    /// It passes a gate.
    Gate,
    /// It is put back on the course.
    PutBack,
    /// It strikes the ball.
    Kick,
    /// It was the last to touch a ball that has gone in.
    Goal,
}

impl Signal {
    /// Every one.
    pub const ALL: &[Self] = &[
        Self::WindUp,
        Self::Jump,
        Self::Boost,
        Self::Launch,
        Self::Blocked,
        Self::Pickup,
        Self::RingOut,
        Self::Gate,
        Self::PutBack,
        Self::Kick,
        Self::Goal,
    ];
}

/// The signals that one seat gave on one tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Signals(u16);

impl Signals {
    pub(super) fn add(&mut self, signal: Signal) {
        self.0 |= 1 << signal as u16;
    }

    /// Whether this one was given.
    pub fn has(self, signal: Signal) -> bool {
        self.0 & 1 << signal as u16 != 0
    }

    /// Each that was given.
    pub fn iter(self) -> impl Iterator<Item = Signal> {
        Signal::ALL.iter().copied().filter(move |&signal| self.has(signal))
    }
}
