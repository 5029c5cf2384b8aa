//! Notices a player who has wandered off between matches, so that the others need not wait for them.

use std::time::Duration;

use antics_rollback::{Command, Network, Snapshot};
use antics_session::Party;
use bevy::input::mouse::MouseMotion;
use bevy::prelude::*;
use bevy::window::CursorMoved;

use super::input::Keys;
use super::schedule::FrameSystems;

const IDLE_AFTER: Duration = Duration::from_secs(60);

#[derive(Default)]
struct Idleness {
    /// For how long the others have been waiting while nothing was pressed.
    waited: Duration,
    is_idle: bool,
}

pub fn plugin(app: &mut App) {
    app.add_systems(Update, is_anyone_active.pipe(notice_idleness).in_set(FrameSystems::Present));
}

fn is_anyone_active(
    keys: Res<Keys>,
    touches: Res<Touches>,
    mut cursor: MessageReader<CursorMoved>,
    mut mouse: MessageReader<MouseMotion>,
) -> bool {
    let has_moved_the_mouse = cursor.read().count() + mouse.read().count() > 0;
    has_moved_the_mouse || keys.is_active() || touches.any_just_pressed()
}

fn notice_idleness(
    In(is_active): In<bool>,
    snapshot: Option<Res<Snapshot<Party>>>,
    network: Res<Network<Party>>,
    time: Res<Time<Real>>,
    mut idleness: Local<Idleness>,
) {
    let Some(snapshot) = snapshot else {
        *idleness = Idleness::default();
        return;
    };
    let is_between_matches = snapshot.history.is_empty() || snapshot.result.is_some();
    let is_online = snapshot.invite.is_some() && snapshot.membership.is_some();
    let is_awaited = is_online && is_between_matches && !snapshot.is_ready();
    idleness.waited = if is_awaited && !is_active { idleness.waited + time.delta() } else { Duration::ZERO };
    // It lasts into the match, where a bot plays until they are back.
    let is_idle = !is_active && (idleness.is_idle || idleness.waited > IDLE_AFTER);
    if std::mem::replace(&mut idleness.is_idle, is_idle) != is_idle {
        network.send(Command::SetAway(is_idle));
    }
}
