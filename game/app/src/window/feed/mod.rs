//! Where a frame's ticks come from: the match, its winning moment, the lobby, the lab, or the bots behind the menu.

mod backdrop;
mod lab;
mod lobby;
mod pace;

use std::sync::Arc;

use antics_feel::{CueTracker, Highlights, SignalTracker};
use antics_rollback::replay::ReplayPlayer;
use antics_rollback::{MatchView, Snapshot};
use antics_session::{Match, Party};
use bevy::prelude::*;

use super::frame::{Encore, FeedFrame, RenderFrame, Show};
use super::lab::OpenLab;

#[derive(Default)]
struct Trackers(CueTracker, SignalTracker);

impl Trackers {
    fn hear(&mut self, frame: &mut RenderFrame) {
        frame.heard = self.0.collect(frame.history());
        frame.signals = self.1.collect(frame.party_history());
    }
}

pub fn plugin(app: &mut App) {
    let in_the_lab = resource_exists::<OpenLab>;
    let feed = (
        observe_match.run_if(not(in_the_lab)),
        lab::play.run_if(in_the_lab),
        backdrop::play,
        lobby::play,
        hear_cues,
        show_the_encore,
    );
    app.add_systems(Update, feed.chain().in_set(FeedFrame));
}

fn observe_match(
    mut frame: ResMut<RenderFrame>,
    view: MatchView<Party>,
    snapshot: Option<Res<Snapshot<Party>>>,
    replay: Option<Res<ReplayPlayer<Party>>>,
    time: Res<Time>,
) {
    let snapshot = snapshot.as_deref();
    let player = snapshot.and_then(Snapshot::player);
    let is_in_lobby = snapshot.is_some_and(|snapshot| {
        snapshot.is_in()
            && snapshot.world.is_some()
            && snapshot.room.as_ref().is_some_and(|room| !room.epoch.in_match)
    });
    let show = match view.state() {
        None if is_in_lobby => Show::Lobby,
        None => Show::Backdrop,
        Some(_) if player.is_none() => Show::Watching,
        Some(_) => Show::Playing,
    };
    let venue = view.world().unwrap_or(&frame.venue).clone();
    let field = view.state().map_or(venue.field(0), |state| venue.field_of(state)).clone();
    if show != frame.show || !Arc::ptr_eq(&field.level, &frame.level) {
        *frame = RenderFrame::new(show, venue, field);
    } else {
        frame.is_cut = view.state().is_some_and(|state| state.base().seed != frame.state().seed);
        frame.venue = venue;
    }
    let is_paused = snapshot.is_some_and(|snapshot| snapshot.is_paused);
    frame.seconds =
        replay.map_or(if is_paused { 0.0 } else { time.delta_secs() }, |replay| replay.played_seconds());
    if show != Show::Backdrop {
        view.seat_names().clone_into(&mut frame.names);
        frame.local_seats = std::array::from_fn(|index| player?.seat_of(index));
    }
    // A replay jumps where its recorder missed ticks, and each round of a cup has a seed of its own.
    let follows = |before: &Match, after: &Match| {
        before.base().tick + 1 == after.base().tick && before.base().seed == after.base().seed
    };
    if let Some(unbroken) = view.history().chunk_by(follows).next_back() {
        match unbroken.iter().map(|state| state.party().copied()).collect::<Option<Vec<_>>>() {
            Some(states) => frame.set_history(&states),
            None => frame.set_classic_history(unbroken.iter().map(|state| *state.base()).collect()),
        }
        frame.result = snapshot.and_then(|snapshot| snapshot.result.as_ref().map(|result| *result.base()));
    }
}

fn hear_cues(mut frame: ResMut<RenderFrame>, mut trackers: Local<Trackers>) {
    trackers.hear(&mut frame);
}

/// The match goes on unseen meanwhile. Its cues have been taken, so none is saved up for afterwards.
fn show_the_encore(
    mut frame: ResMut<RenderFrame>,
    mut highlights: Local<Highlights>,
    mut trackers: Local<Trackers>,
) {
    let is_a_match = matches!(frame.show, Show::Playing | Show::Watching);
    if is_a_match {
        highlights.record(frame.party_history());
    }
    let encore =
        frame.party().and_then(|(arena, state)| highlights.encore(arena, state)).filter(|_| is_a_match);
    if encore.is_some() != frame.encore.is_some() {
        frame.is_cut = true;
        *trackers = default();
    }
    frame.encore =
        encore.as_ref().map(|encore| Encore { highlight: encore.highlight, progress: encore.progress });
    if let Some(encore) = encore {
        frame.set_history(
            &encore.history[encore.history.len().saturating_sub(antics_rollback::HISTORY_TICKS)..],
        );
        frame.seconds *= encore.speed;
        trackers.hear(&mut frame);
    }
}
