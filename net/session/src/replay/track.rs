//! Poses and scores five times a second, in terms that no change of the rules can outdate.

use antics_sim::{Angle, Body, Form, Fx, Mode, Motion, Occupant, SEATS, Seat, State, Vec2};
use serde::{Deserialize, Serialize};

pub(super) const SAMPLE_EVERY_TICKS: u32 = 12;
/// Positions are kept in sixteenths of a metre.
const POSITION_SHIFT: u32 = 28;

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(super) struct Sample {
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
    pub fn of(state: &State) -> Self {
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

    /// A state to look at, not to simulate: `done` of the `span` ticks from this sample to `next`.
    pub fn blend(&self, next: &Self, done: u32, span: u32, tick: u32, sites: usize) -> State {
        let (done, span) = (i64::from(done), i64::from(span.max(1)));
        let mut state =
            State { tick, winner: self.winner.filter(|&seat| usize::from(seat) < SEATS), ..State::default() };
        state.rules.mode = if self.is_roam { Mode::Roam } else { Mode::Hill };
        state.zone.site = self.site.min(sites as u8 - 1);
        state.zone.ticks_left = u16::MAX;
        for (seat, (from, to)) in state.seats.iter_mut().zip(self.poses.iter().zip(next.poses)) {
            let Some(from) = from else { continue };
            let to = to.unwrap_or(*from);
            let metres =
                |pose: &Pose, axis: usize| Fx::from_bits(i64::from(pose.position[axis]) << POSITION_SHIFT);
            let moved = |axis| metres(&to, axis) - metres(from, axis);
            let [x, y, z] = [0, 1, 2].map(|axis| metres(from, axis) + moved(axis) / span * done);
            let [heading, pitch, roll] = [0, 1, 2].map(|axis| {
                let turned = i64::from(to.angles[axis].wrapping_sub(from.angles[axis]) as i8) << 24;
                Angle(u32::from(from.angles[axis]) << 24) + Angle((turned / span * done) as u32)
            });
            let speed = Vec2::new(moved(0), moved(2)).length() * 60 / span;
            let form = Form::ALL.get(usize::from(from.form)).copied().unwrap_or_default();
            let (motion, stride) =
                if speed > Fx::ONE / 2 { (Motion::Run, Angle(tick << 28)) } else { Default::default() };
            let position = Vec2::new(x, z);
            seat.body = Body {
                form,
                position,
                y,
                heading,
                pitch,
                roll,
                turret: heading,
                speed,
                motion,
                stride,
                ..Body::default()
            };
            seat.occupant = Occupant::Human;
            seat.score = u32::from(from.points) * Seat::SCORE_PER_POINT;
        }
        state
    }
}
