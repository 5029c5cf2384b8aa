//! What is heard, and from where.

mod speakers;
mod synth;

use antics_feel::{View, to_view};
use antics_sim::party::{self, Phase, Signal};
use antics_sim::{Cue, Form, Mode, SEATS, TICKS_PER_SECOND};
use bevy::prelude::*;
use speakers::Speakers;
use synth::{Drone, Effect};

use super::frame::Show;
use super::player::Sight;
use super::schedule::FrameSystems;
use super::settings::Settings;

/// Sounds nearer than this are at full volume.
const NEAR_M: f32 = 10.0;

pub fn plugin(app: &mut App) {
    app.add_plugins(speakers::plugin).add_systems(
        Update,
        (sound_the_bodies, sound_the_signals, sound_the_clock, sound_the_match).in_set(FrameSystems::Present),
    );
}

/// Left and right, falling with distance and panned by bearing.
fn gains_from(view: &View, point: Vec3) -> Vec2 {
    let local = view.pose.rotation.inverse() * (point - view.pose.position);
    let pan = local.normalize_or_zero().x * 0.8;
    Vec2::new(1.0 - pan, 1.0 + pan).map(|share| (share / 2.0).sqrt())
        * (NEAR_M / local.length().max(NEAR_M)).powf(1.3)
}

fn loudness(sight: &Sight, settings: &Settings) -> f32 {
    settings.volume * settings.volume * if sight.show == Show::Backdrop { 0.3 } else { 1.0 }
}

fn sound_the_bodies(speakers: Res<Speakers>, sight: Sight, settings: Res<Settings>) {
    let (mut mixer, volume) = (speakers.lock(), loudness(&sight, &settings));
    for heard in &sight.heard {
        let effect = match (heard.cue, sight.state().seats[heard.seat].body.form) {
            (Cue::Footstep, _) => Effect::Footstep,
            (Cue::Shoved | Cue::Landing, _) => Effect::Hit,
            (Cue::Blast, _) => Effect::Blast,
            (Cue::Change, _) => Effect::Change,
            (Cue::Action, Form::Ant) => Effect::Shove,
            (Cue::Action, Form::Tank) => Effect::Shot,
            (Cue::Action, Form::Plane) => Effect::Gust,
            (Cue::Action, _) => Effect::Horn,
        };
        mixer.play(effect, gains_from(&sight.viewpoint.view, heard.position) * volume);
    }
    for (seat, drone) in mixer.drones[..SEATS].iter_mut().enumerate() {
        drone.gains = Vec2::ZERO;
        let Some(drawn) =
            sight.bodies.get(seat).filter(|drawn| drawn.body.form != Form::Ant && sight.seconds > 0.0)
        else {
            continue;
        };
        let effort = (drawn.body.speed.abs() / drawn.body.form.top_speed(sight.world.tuning()))
            .to_num::<f32>()
            .min(2.0);
        let (idle, top, roughness) = match drawn.body.form {
            Form::Tank => (26.0, 52.0, 1.0),
            Form::Plane => (40.0, 105.0, 0.85),
            _ => (45.0, 150.0, 0.7),
        };
        let gains = gains_from(&sight.viewpoint.view, drawn.pose.position) * volume * (0.1 + 0.12 * effort);
        *drone = Drone { hertz: idle + (top - idle) * effort, roughness, gains };
    }
}

fn sound_the_signals(speakers: Res<Speakers>, sight: Sight, settings: Res<Settings>) {
    let (mut mixer, volume) = (speakers.lock(), loudness(&sight, &settings));
    for &(seat, signal) in &sight.signals {
        let Some(drawn) = sight.bodies.get(seat) else { continue };
        let nearby = gains_from(&sight.viewpoint.view, drawn.pose.position);
        let (effect, gains) = match signal {
            Signal::WindUp => (Effect::WindUp, nearby),
            Signal::Jump => (Effect::Jump, nearby),
            Signal::Boost | Signal::Launch => (Effect::Gust, nearby),
            Signal::Blocked | Signal::Kick => (Effect::Kick, nearby),
            Signal::Pickup => (Effect::Pickup, nearby),
            Signal::PutBack => (Effect::Change, nearby),
            Signal::RingOut if sight.viewpoint.followed == Some(seat) => (Effect::Pickup, Vec2::splat(0.7)),
            Signal::Goal => (Effect::Victory, Vec2::splat(0.7)),
            _ => continue,
        };
        mixer.play(effect, gains * volume);
    }
}

/// A pip for each second of the countdown and of the last ten, and a chime as a phase begins.
fn sound_the_clock(
    speakers: Res<Speakers>,
    sight: Sight,
    settings: Res<Settings>,
    mut sounded: Local<Option<(Phase, u32)>>,
) {
    let Some((arena, state)) = sight.party() else { return };
    let Some(seconds) = state.ticks_left(arena).map(|ticks| ticks.div_ceil(TICKS_PER_SECOND)) else { return };
    let phase = state.round.phase;
    let effect = match *sounded {
        // A new epoch can turn the clock back, and each second sounds only the first time.
        Some((before, lowest)) if before == phase && seconds >= lowest => return,
        Some((before, _)) if before != phase && phase != Phase::Countdown => Some(Effect::ZoneMoved),
        _ => (state.round.is_open() && seconds <= 10).then_some(Effect::Pip),
    };
    *sounded = Some((phase, seconds));
    if let Some(effect) = effect {
        speakers.lock().play(effect, Vec2::splat(loudness(&sight, &settings) * 0.7));
    }
}

/// What the last frame showed: the site, the followed player's points, and whether there was a winner.
type Announced = Option<(u8, u32, bool)>;

fn sound_the_match(
    speakers: Res<Speakers>,
    sight: Sight,
    settings: Res<Settings>,
    mut announced: Local<Announced>,
) {
    let (mut mixer, state) = (speakers.lock(), sight.state());
    let has_a_score =
        sight.party().map_or(state.rules.mode == Mode::Hill, |(_, state)| state.mode() != party::Mode::Roam);
    let volume = if has_a_score && sight.show != Show::Backdrop { loudness(&sight, &settings) } else { 0.0 };
    let site = sight.world.map().site(state.zone.site).position;
    let hum = gains_from(&sight.viewpoint.view, to_view(site, sight.world.terrain().height(site)));
    let has_a_ring = sight.party().is_none_or(|(_, state)| state.mode() == party::Mode::Hill);
    let hum = if has_a_ring { hum } else { Vec2::ZERO };
    mixer.drones[SEATS] = Drone { hertz: 196.0, roughness: 0.0, gains: hum * volume * 0.05 };

    let points = sight.viewpoint.followed.map_or(0, |seat| state.seats[seat].points());
    let Some((site_before, points_before, was_won)) = *announced else {
        *announced = Some((state.zone.site, points, sight.result.is_some()));
        return;
    };
    // A rollback can take a point back and give it again; it rings only the first time.
    let highest = if points + 1 == points_before { points_before } else { points };
    // A new epoch can turn the clock back to before the zone moved.
    let site = if state.zone.next_site == site_before && state.zone.ticks_left < 60 {
        site_before
    } else {
        state.zone.site
    };
    *announced = Some((site, highest, sight.result.is_some()));
    let news = [
        (site != site_before, Effect::ZoneMoved),
        (points == points_before + 1, Effect::Point),
        (sight.result.is_some() && !was_won, Effect::Victory),
    ];
    for (_, effect) in news.into_iter().filter(|(is_new, _)| *is_new) {
        mixer.play(effect, Vec2::splat(volume * 0.7));
    }
}
