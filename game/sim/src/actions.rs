//! What bodies do to each other. Nobody has health: every hit is a shove.

use serde::{Deserialize, Serialize};

use crate::math::{ratio, ticks, whole};
use crate::movement::BODY_HEIGHT_M;
use crate::{Angle, Body, Cue, Form, Fx, SEATS, Seat, Vec2, World};

/// Half a second: longer than any rollback, so nobody is hit by a shell they never saw.
const MIN_FLIGHT_TICKS: u16 = 30;
pub(crate) const ACTION_POSE_TICKS: u16 = 18;

/// A tank's shell on its arc. It stays for the tick of its blast, to say where that was.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shell {
    /// Where it was fired.
    pub from: Vec2,
    /// The height there.
    pub from_y: Fx,
    /// Where it lands.
    pub to: Vec2,
    /// The height there.
    pub to_y: Fx,
    /// Since it was fired.
    pub age_ticks: u16,
    /// From firing to landing.
    pub flight_ticks: u16,
    /// This is the tick of its blast.
    pub has_burst: bool,
}

impl Shell {
    /// Its place on the map and its height.
    pub fn position(&self) -> (Vec2, Fx) {
        let done = Fx::from_num(self.age_ticks) / i64::from(self.flight_ticks);
        let arc = done * (Fx::ONE - done) * i64::from(self.flight_ticks) / 2;
        (self.from + (self.to - self.from) * done, self.from_y + (self.to_y - self.from_y) * done + arc)
    }

    pub(crate) fn fly(&mut self, world: &World) {
        self.age_ticks = (self.age_ticks + 1).min(self.flight_ticks);
        let (position, y) = self.position();
        let hit_a_hill = self.age_ticks > MIN_FLIGHT_TICKS && y < world.terrain().height(position);
        self.has_burst = hit_a_hill || self.age_ticks == self.flight_ticks;
    }
}

/// Where a shell fired now would land. Looking from 25° down to 15° up spans the range.
pub fn shell_target(world: &World, body: &Body) -> Vec2 {
    let tank = &world.tuning().tank;
    let reach = ((body.view_pitch.signed_degrees() + whole(25)) / 40).clamp(Fx::ZERO, Fx::ONE);
    let range = tank.min_range_m + (tank.max_range_m - tank.min_range_m) * reach;
    world.terrain().clamp(body.position + body.turret.direction() * range, Fx::ZERO)
}

/// The view pitch at which [`shell_target`] lies `range` away, or as near to that as it can.
pub fn pitch_for_range(world: &World, range: Fx) -> Angle {
    let tank = &world.tuning().tank;
    let span = (tank.max_range_m - tank.min_range_m).max(Fx::ONE);
    let reach = ((range - tank.min_range_m) / span).clamp(Fx::ZERO, Fx::ONE);
    Angle::from_degrees(reach * 40 - whole(25))
}

pub(crate) fn act(world: &World, seats: &mut [Seat; SEATS], me: usize, pressed: bool, bumped: Option<usize>) {
    if let (Form::Car, Some(other)) = (seats[me].body.form, bumped) {
        ram(world, seats, me, other);
    }
    let body = seats[me].body;
    let reloading = body.form == Form::Tank && seats[me].shell.is_some();
    if !pressed || body.cooldown_ticks > 0 || reloading {
        return;
    }
    let tuning = world.tuning();
    match body.form {
        Form::Ant => shove_all(world, seats, body.position, |index, other| {
            (index != me && is_in_reach(world, &body, other)).then_some(tuning.ant.shove_m_s)
        }),
        // The horn is only heard.
        Form::Car => {}
        Form::Tank => seats[me].shell = Some(fire(world, &body)),
        Form::Plane => shove_all(world, seats, body.position, |_, other| {
            let below = (Fx::ZERO..tuning.plane.downdraft_depth_m).contains(&(body.y - other.y));
            let near = (other.position - body.position).is_within(tuning.plane.downdraft_radius_m);
            (other.form == Form::Ant && below && near).then_some(tuning.plane.downdraft_m_s)
        }),
    }
    let body = &mut seats[me].body;
    body.cooldown_ticks = ticks(world.hull(body.form).action_cooldown_s);
    body.action_ticks = ACTION_POSE_TICKS;
    body.cues.add(Cue::Action);
}

/// Whether an ant's shove would land on `other`: close, level and in front.
pub(crate) fn is_in_reach(world: &World, ant: &Body, other: &Body) -> bool {
    let offset = other.position - ant.position;
    let touching = world.hull(ant.form).radius_m + world.hull(other.form).radius_m;
    offset.is_within(touching + world.tuning().ant.shove_reach_m)
        && (other.y - ant.y).abs() < BODY_HEIGHT_M
        && offset.dot(ant.heading.direction()) > offset.length() / 3
}

fn ram(world: &World, seats: &mut [Seat; SEATS], me: usize, other: usize) {
    let (car, body) = (&world.tuning().car, seats[me].body);
    let toward = (seats[other].body.position - body.position).polar().1;
    let closing = body.heading.direction().dot(toward) * body.speed - seats[other].body.knock.dot(toward);
    if closing > car.ram_from_m_s {
        shove(world, &mut seats[other].body, body.position, closing * car.ram_share);
        // The heavier the victim, the more the car pays.
        let give = world.hull(seats[other].body.form).shove_taken.min(Fx::ONE);
        seats[me].body.speed *= give * ratio(3, 5);
    }
}

pub(crate) fn fire(world: &World, body: &Body) -> Shell {
    let to = shell_target(world, body);
    let seconds = (to - body.position).length() / world.tuning().tank.shell_m_s;
    Shell {
        from: body.position + body.turret.direction() * ratio(9, 5),
        from_y: body.y + ratio(8, 5),
        to,
        to_y: world.terrain().height(to),
        // One more, because the tick of the shot already counts as flight.
        flight_ticks: ticks(seconds).clamp(MIN_FLIGHT_TICKS + 1, 1800),
        ..Shell::default()
    }
}

pub(crate) fn fly_shells(world: &World, seats: &mut [Seat; SEATS]) {
    let tank = &world.tuning().tank;
    for owner in 0..SEATS {
        let Some(mut shell) = seats[owner].shell.take().filter(|shell| !shell.has_burst) else {
            continue;
        };
        shell.fly(world);
        let (position, _) = shell.position();
        seats[owner].shell = Some(shell);
        if shell.has_burst {
            seats[owner].body.cues.add(Cue::Blast);
            let y = world.terrain().height(position);
            shove_all(world, seats, position, |_, body| {
                let distance = Vec2::new((body.position - position).length(), body.y - y).length();
                let fading = Fx::ONE - distance / tank.blast_radius_m / 2;
                (distance < tank.blast_radius_m).then(|| tank.blast_m_s * fading)
            });
        }
    }
}

/// Shoves away from `origin` every body for which `strength` gives a speed.
fn shove_all(
    world: &World,
    seats: &mut [Seat; SEATS],
    origin: Vec2,
    strength: impl Fn(usize, &Body) -> Option<Fx>,
) {
    for (index, seat) in seats.iter_mut().enumerate().filter(|(_, seat)| seat.is_taken()) {
        if let Some(speed) = strength(index, &seat.body) {
            shove(world, &mut seat.body, origin, speed);
        }
    }
}

fn shove(world: &World, body: &mut Body, origin: Vec2, speed: Fx) {
    let speed = speed * world.hull(body.form).shove_taken;
    if speed == Fx::ZERO {
        return;
    }
    let away = (body.position - origin).polar().1;
    body.knock = (body.knock + away * speed).capped(world.tuning().general.knock_limit_m_s);
    body.cues.add(Cue::Shoved);
    if body.form == Form::Ant {
        body.tumble_ticks = ticks(world.tuning().ant.tumble_s);
    }
}
