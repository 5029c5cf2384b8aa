//! Poses and scores five times a second, in terms that no change of the rules can outdate.

use antics_rollback::replay::{Between, Track};
use antics_sim::{
    Angle, Body, Form, Fx, Mode, Motion, Occupant, SEATS, Seat, State, TICKS_PER_SECOND, Vec2, party,
};
use serde::{Deserialize, Serialize};

use crate::{Antics, Match, Party, Playfield, Venue};

/// Positions are kept in sixteenths of a metre.
const POSITION_SHIFT: u32 = 28;

/// One moment of a replay's track. Stored files depend on its layout.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Sample {
    is_roam: bool,
    site: u8,
    winner: Option<u8>,
    poses: [Option<Pose>; SEATS],
}

#[derive(Clone, Copy, Serialize, Deserialize)]
struct Pose {
    /// 0 ant, 1 car, 2 tank, 3 plane. Later forms take later numbers.
    form: u8,
    position: [i16; 3],
    /// Heading, pitch and roll, in 256ths of a turn.
    angles: [u8; 3],
    points: u16,
}

impl Sample {
    /// The word for its mode, as far as a track tells, and its winner.
    pub(crate) fn outcome(&self) -> (&'static str, Option<u8>) {
        (if self.is_roam { "roam" } else { "hill" }, self.winner)
    }

    pub(crate) fn is_taken(&self, seat: usize) -> bool {
        self.poses[seat].is_some()
    }
}

impl Track<Antics> for Sample {
    fn sample(state: &State) -> Self {
        let pose = |seat: Seat| {
            let Body { form, position, y, heading, pitch, roll, .. } = seat.body;
            seat.is_taken().then(|| Pose {
                form: form as u8,
                position: [position.x, y, position.z]
                    .map(|metres| (metres.to_bits() >> POSITION_SHIFT).clamp(-32768, 32767) as i16),
                angles: [heading, pitch, roll].map(|angle| (angle.0.wrapping_add(1 << 23) >> 24) as u8),
                points: seat.points() as u16,
            })
        };
        Self {
            is_roam: state.rules.mode == Mode::Roam,
            site: state.zone.site,
            winner: state.winner,
            poses: state.seats.map(pose),
        }
    }

    fn blend(&self, next: &Self, between: Between, field: &Playfield) -> Option<State> {
        let winner = self.winner.filter(|&seat| usize::from(seat) < SEATS);
        let mut state = State { tick: between.tick, winner, ..State::default() };
        state.rules.mode = if self.is_roam { Mode::Roam } else { Mode::Hill };
        state.zone.site = self.site.min(field.world.map().sites().len() as u8 - 1);
        state.zone.ticks_left = u16::MAX;
        for (seat, (from, to)) in state.seats.iter_mut().zip(self.poses.iter().zip(next.poses)) {
            let Some(from) = from else { continue };
            seat.body = from.blend(&to.unwrap_or(*from), between);
            seat.occupant = Occupant::Human;
            seat.score = u32::from(from.points) * Seat::SCORE_PER_POINT;
        }
        Some(state)
    }
}

/// Under any rules, a track has the bodies and the points, and plays as rules 1 would show them.
impl Track<Party> for Sample {
    fn sample(state: &Match) -> Self {
        let has_no_ring = state.party().is_some_and(|state| state.mode() != party::Mode::Hill);
        let sample = <Self as Track<Antics>>::sample(state.base());
        Self { is_roam: sample.is_roam || has_no_ring, ..sample }
    }

    fn blend(&self, next: &Self, between: Between, venue: &Venue) -> Option<Match> {
        Track::<Antics>::blend(self, next, between, venue.field(0)).map(Match::Classic)
    }
}

impl Pose {
    fn blend(&self, to: &Self, Between { tick, done, span, .. }: Between) -> Body {
        let (done, span) = (i64::from(done), i64::from(span.max(1)));
        let metres =
            |pose: &Pose, axis: usize| Fx::from_bits(i64::from(pose.position[axis]) << POSITION_SHIFT);
        let moved = |axis| metres(to, axis) - metres(self, axis);
        let [x, y, z] = [0, 1, 2].map(|axis| metres(self, axis) + moved(axis) / span * done);
        let [heading, pitch, roll] = [0, 1, 2].map(|axis| {
            let turned = i64::from(to.angles[axis].wrapping_sub(self.angles[axis]) as i8) << 24;
            Angle(u32::from(self.angles[axis]) << 24) + Angle((turned / span * done) as u32)
        });
        let speed = Vec2::new(moved(0), moved(2)).length() * i64::from(TICKS_PER_SECOND) / span;
        let (motion, stride) =
            if speed > Fx::ONE / 2 { (Motion::Run, Angle(tick << 28)) } else { Default::default() };
        Body {
            form: Form::ALL.get(usize::from(self.form)).copied().unwrap_or_default(),
            position: Vec2::new(x, z),
            y,
            heading,
            pitch,
            roll,
            turret: heading,
            speed,
            motion,
            stride,
            ..Body::default()
        }
    }
}
