//! Dust, smoke, sparks and trails, from what the bodies do.

use antics_feel::{Drawn, ground_height};
use antics_sim::party::{Flight, Signal};
use antics_sim::{Cue, Form, Motion, Rng, SEATS};
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::bursts::{self, Burst, Tint};
use super::level::LevelScenery;
use super::materials::WATER_M;
use super::particles::{EmitParticles, Outline, Particle, Particles};
use crate::colours::rgb;
use crate::scenery::Place;
use crate::window::player::Sights;
use crate::window::settings::Settings;

/// Farther off, a trail would be specks of a pixel.
const TRAILS_SEEN_M: f32 = 70.0;
/// A ribbon is laid in pieces of at least the first length. The second is a jump, and no flight.
const RIBBON_PIECE_M: std::ops::Range<f32> = 0.9..12.0;
const FAST_BALL_M_S: i32 = 14;
const CONFETTI_PER_S: f32 = 45.0;

/// Where each ribbon was last laid to: two for each seat, and then the ball's.
#[derive(Default)]
struct RibbonEnds([[Option<Vec3>; 2]; SEATS + 1]);

#[derive(SystemParam)]
struct Emitter<'w, 's> {
    particles: ResMut<'w, Particles>,
    scenery: Res<'w, LevelScenery>,
    settings: Res<'w, Settings>,
    rng: Local<'s, Rng>,
}

impl Emitter<'_, '_> {
    fn burst(&mut self, bursts: &[Burst], position: Vec3) {
        let (dust, mut random) = (self.scenery.palette().dust, || self.rng.signed_unit().to_num());
        for burst in bursts.iter().filter(|burst| burst.tint != Tint::Flash || self.settings.flashes) {
            (0..burst.count).for_each(|_| self.particles.add(burst.particle(position, dust, &mut random)));
        }
    }

    /// `times` may be a fraction, which comes true by chance.
    fn stream(&mut self, burst: Burst, position: Vec3, times: f32) {
        let count = times + self.rng.signed_unit().to_num::<f32>().abs();
        (0..count as usize).for_each(|_| self.burst(&[burst], position));
    }

    fn ribbon(&mut self, end: &mut Option<Vec3>, to: Option<Vec3>, colour: Vec4, radius_m: f32) {
        let Some((from, to)) = end.zip(to) else { return *end = to };
        if from.distance(to) < RIBBON_PIECE_M.start {
            return;
        }
        *end = Some(to);
        if RIBBON_PIECE_M.contains(&from.distance(to)) {
            self.particles.add(Particle {
                outline: Outline::Ribbon,
                position: to,
                velocity: to - from,
                drag: 0.0,
                gravity_m_s2: 0.0,
                radius_m: [radius_m, radius_m * 0.4],
                colour,
                life_s: 0.4,
                age_s: 0.0,
                phase: 0.0,
            });
        }
    }
}

pub fn plugin(app: &mut App) {
    app.add_systems(Update, (show_events, lay_trails, lay_ribbons).chain().in_set(EmitParticles));
}

/// Where on a body its action shows: at the muzzle, the jaws, or on the ground under a plane.
fn action_point(drawn: &Drawn, sights: &Sights) -> Vec3 {
    let position = drawn.pose.position;
    match drawn.body.form {
        Form::Tank => position + Quat::from_rotation_y(-drawn.turret) * vec3(0.0, 1.1, -2.2),
        Form::Plane => position.with_y(ground_height(sights.world.terrain(), position)),
        _ => position + drawn.pose.rotation * Vec3::NEG_Z * 1.4,
    }
}

fn show_events(mut emitter: Emitter, sights: Sights) {
    let lift = Vec3::Y * 0.6;
    for heard in &sights.heard {
        let Some(drawn) = sights.bodies.get(heard.seat) else { continue };
        let point = if heard.cue == Cue::Action { action_point(drawn, &sights) } else { heard.position };
        emitter.burst(bursts::of_cue(heard.cue, drawn.body.form), point + lift);
    }
    for &(seat, signal) in &sights.signals {
        let ball = sights.ball.filter(|_| matches!(signal, Signal::Kick | Signal::Goal));
        let at_the_ball = ball.map(|ball| ball.pose.position + Vec3::Y);
        let Some(point) = at_the_ball.or(sights.bodies.get(seat).map(|drawn| drawn.pose.position)) else {
            continue;
        };
        let is_a_lap = signal == Signal::Gate && sights.has_lapped(seat);
        emitter.burst(if is_a_lap { bursts::LAP } else { bursts::of_signal(signal) }, point + lift);
    }
    if let Some(podium) = sights.podium() {
        let overhead = antics_feel::to_view(podium, sights.world.terrain().height(podium)) + Vec3::Y * 10.0;
        emitter.stream(bursts::CONFETTI, overhead, CONFETTI_PER_S * sights.seconds);
    }
}

fn lay_trails(mut emitter: Emitter, sights: Sights) {
    for (seat, drawn) in
        sights.bodies.iter().filter(|(_, drawn)| sights.distance_to(drawn.pose.position) < TRAILS_SEEN_M)
    {
        let (body, position) = (&drawn.body, drawn.pose.position);
        let tail = |height: f32, behind: f32| position + drawn.pose.rotation * vec3(0.0, height, behind);
        let is_skidding = drawn.weight(Motion::Slide) + drawn.weight(Motion::Tumble) > 0.5;
        let is_on_water = emitter.scenery.place == Place::Pond && position.y < WATER_M;
        if is_on_water && body.speed != 0 {
            emitter.stream(bursts::WAKE, position + Vec3::Y * 0.1, 6.0 * sights.seconds);
        } else if !body.airborne && (is_skidding || body.speed.abs() > 8) {
            emitter.stream(bursts::DUST_TRAIL, tail(0.2, 1.0), 14.0 * sights.seconds);
        }
        if let Some(shell) = drawn.shell {
            emitter.stream(bursts::SMOKE_TRAIL, shell, 30.0 * sights.seconds);
        }
        let Some(player) = sights.party().map(|(_, state)| &state.players[seat]) else { continue };
        if player.boost_ticks > 0 {
            emitter.stream(bursts::FLAME, tail(0.55, 1.8), 50.0 * sights.seconds);
        }
        if player.flight == Some(Flight::Launch) {
            emitter.stream(bursts::SMOKE_TRAIL, tail(0.5, 0.0), 30.0 * sights.seconds);
        }
        if player.sugar_ticks > 0 {
            emitter.stream(bursts::GLINT, tail(0.5, 0.5), 12.0 * sights.seconds);
        }
    }
}

/// From a plane's wings, a boosting car's lamps, and a ball that flies.
fn lay_ribbons(mut emitter: Emitter, sights: Sights, mut ends: Local<RibbonEnds>) {
    let party = sights.party().map(|(_, state)| state);
    for (seat, drawn) in sights.bodies.iter() {
        let is_boosting = party.is_some_and(|state| state.players[seat].boost_ticks > 0);
        let tip = match drawn.body.form {
            _ if sights.distance_to(drawn.pose.position) > TRAILS_SEEN_M => None,
            Form::Plane if drawn.body.airborne => Some(vec3(2.3, 1.45, -0.4)),
            Form::Car if is_boosting => Some(vec3(0.75, 1.35, 1.5)),
            _ => None,
        };
        let colour = if is_boosting { rgb(0xffc848).extend(0.9) } else { Vec3::ONE.extend(0.6) };
        for (end, side) in ends.0[seat].iter_mut().zip([-1.0, 1.0]) {
            let tip = tip.map(|tip| drawn.pose.position + drawn.pose.rotation * tip.with_x(tip.x * side));
            emitter.ribbon(end, tip, colour, 0.07);
        }
    }
    let is_fast =
        party.and_then(|state| state.ball).is_some_and(|ball| !ball.velocity.is_within(FAST_BALL_M_S.into()));
    let centre = sights.ball.filter(|_| is_fast).map(|ball| ball.pose.position + Vec3::Y * 1.8);
    emitter.ribbon(&mut ends.0[SEATS][0], centre, rgb(0xe4ffb0).extend(0.4), 1.2);
}
