//! Notices a player who has wandered off between matches, so that the others need not wait for them.

use std::time::Duration;

use bevy::input::mouse::MouseMotion;
use bevy::prelude::*;
use bevy::window::CursorMoved;

use super::Phase;
use super::input::Pressed;
use super::source::Source;

const IDLE_AFTER: Duration = Duration::from_secs(60);

pub fn plugin(app: &mut App) {
    app.add_systems(Update, notice_idleness.after(Phase::Input));
}

fn notice_idleness(
    source: Res<Source>,
    (pressed, touches, time): (Res<Pressed>, Res<Touches>, Res<Time<Real>>),
    (mut cursor, mut mouse): (MessageReader<CursorMoved>, MessageReader<MouseMotion>),
    mut waited: Local<Duration>,
) {
    let is_active = cursor.read().count() + mouse.read().count() > 0
        || !pressed.fresh.is_empty()
        || pressed.left_stick != Vec2::ZERO
        || touches.any_just_pressed();
    let Some(party) = &source.party else { return *waited = Duration::ZERO };
    let mut party = party.lock();
    let is_awaited = party.door.is_some()
        && party.client().is_some_and(|client| {
            let is_between_matches = client.timeline().is_none_or(|timeline| timeline.decided().is_some());
            is_between_matches && !client.room().is_ready(client.room().me())
        });
    *waited = if is_awaited && !is_active { *waited + time.delta() } else { Duration::ZERO };
    // It lasts into the match, where a bot plays until they are back.
    party.is_idle = !is_active && (party.is_idle || *waited > IDLE_AFTER);
}
