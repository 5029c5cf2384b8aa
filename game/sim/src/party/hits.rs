//! What a hit does: wobble, the throw, a tumble or a launch, and the credit.

use super::{Arena, Attack, Flight, LastHit, Signal, State};
use crate::forms::change;
use crate::math::{ticks, whole};
use crate::{Cue, Form, Fx, TICKS_PER_SECOND, Vec2};

/// Nobody is helpless for longer, whatever the tuning.
const LONGEST_TUMBLE_TICKS: u16 = TICKS_PER_SECOND as u16;
/// So that a launched vehicle, which cannot be steered, is down again within that second on level ground.
const FASTEST_LIFT_M_S: Fx = whole(10);

pub(super) struct Hit {
    pub by: usize,
    pub form: Form,
    /// A unit vector.
    pub direction: Vec2,
    /// In m/s, before the victim's weight and wobble.
    pub speed: Fx,
}

pub(super) fn land(arena: &Arena, state: &mut State, victim: usize, hit: Hit) {
    let (world, tuning, hits) = (arena.world(), arena.tuning(), &arena.tuning().hits);
    let landed = &mut state.players[hit.by].stats.hits;
    *landed = landed.saturating_add(1);
    let (body, player) = (&mut state.base.seats[victim].body, &mut state.players[victim]);
    if core::mem::take(&mut player.helmet_ticks) > 0 {
        player.signals.add(Signal::Blocked);
        return;
    }

    let is_guarded = player.guard_ticks > 0;
    let mut speed =
        hit.speed * tuning.hull(body.form).shove_taken * (Fx::ONE + player.wobble * hits.wobble_throw);
    if is_guarded {
        speed *= hits.guard_share;
    } else if body.changing_ticks > 0 {
        speed *= hits.exposed_share;
    }
    speed = speed.min(tuning.general.knock_limit_m_s);
    body.knock = (body.knock + hit.direction * speed).capped(tuning.general.knock_limit_m_s);
    body.cues.add(Cue::Shoved);
    player.wobble = (player.wobble + hit.speed * hits.wobble_per_m_s).min(Fx::ONE);
    player.last_hit = Some(LastHit { by: hit.by as u8, form: hit.form, ticks_left: ticks(hits.credit_s) });
    if is_guarded {
        return;
    }

    if body.form == Form::Plane {
        // Shot down. Its pilot is a falling ant at once, and can steer the fall.
        change::begin(world, body, Form::Ant);
        body.changing_ticks = 0;
    }
    let is_launched = speed >= hits.launch_from_m_s;
    if is_launched {
        body.airborne = true;
        body.climb_rate = (speed * hits.launch_lift).min(FASTEST_LIFT_M_S);
        player.flight = Some(Flight::Launch);
        player.signals.add(Signal::Launch);
    }
    if is_launched || body.form == Form::Ant {
        let tumble = ticks(world.tuning().ant.tumble_s).min(LONGEST_TUMBLE_TICKS);
        // A change of form is helplessness enough.
        body.tumble_ticks = if body.changing_ticks > 0 { tumble.min(body.changing_ticks) } else { tumble };
        player.guard_ticks = body.tumble_ticks.max(body.changing_ticks).saturating_add(ticks(hits.guard_s));
        player.attack = Attack::None;
    }
}
