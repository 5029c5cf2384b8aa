//! Plays a replay at any speed, from any point.

use bevy::prelude::Resource;

use super::{Cursor, Replay};
use crate::{Game, HISTORY_TICKS, TICKS_PER_SECOND};

/// A replay being watched. As a resource, [`RollbackPlugin`](crate::RollbackPlugin) advances it on every frame.
#[derive(Resource)]
pub struct ReplayPlayer<G: Game> {
    /// In ticks. Set it to seek.
    pub position: f64,
    /// 1 is real time.
    pub speed: f32,
    /// It also stands still at the end.
    pub is_paused: bool,
    replay: Replay<G>,
    cursor: Cursor<G>,
    history: Vec<G::State>,
    /// The position of the newest state in `history`.
    shown: u32,
    played_seconds: f32,
}

impl<G: Game> ReplayPlayer<G> {
    /// Playing, from the start.
    pub fn new(replay: Replay<G>) -> Self {
        let (first, _) = replay.span();
        let mut cursor = Cursor::default();
        let history = vec![cursor.seek(&replay, first)];
        Self {
            position: first.into(),
            speed: 1.0,
            is_paused: false,
            replay,
            cursor,
            history,
            shown: first,
            played_seconds: 0.0,
        }
    }

    /// What is being watched.
    pub fn replay(&self) -> &Replay<G> {
        &self.replay
    }

    /// Up to [`HISTORY_TICKS`] states that were shown one after another, the newest last. Never empty.
    pub fn history(&self) -> &[G::State] {
        &self.history
    }

    /// How much of the match the last advance played.
    pub fn played_seconds(&self) -> f32 {
        self.played_seconds
    }

    /// Lets real time pass, and brings the history up to the position.
    pub fn advance(&mut self, seconds: f32) {
        let (first, last) = self.replay.span();
        let stands_still = self.is_paused || self.position >= f64::from(last);
        self.played_seconds = if stands_still { 0.0 } else { seconds * self.speed };
        let played_ticks = f64::from(self.played_seconds) * f64::from(TICKS_PER_SECOND);
        self.position = (self.position + played_ticks).clamp(first.into(), last.into());
        if self.played_seconds > 0.0 {
            self.position = self.position.max(self.replay.skip_gap(self.position as u32).into());
        }

        let target = self.position as u32;
        let follows_on = target.checked_sub(self.shown).is_some_and(|ticks| (ticks as usize) < HISTORY_TICKS);
        if !follows_on {
            self.history.clear();
        }
        let next = if follows_on { self.shown + 1 } else { target };
        for position in next..=target {
            self.history.push(self.cursor.seek(&self.replay, position));
        }
        self.history.drain(..self.history.len().saturating_sub(HISTORY_TICKS));
        self.shown = target;
    }
}
