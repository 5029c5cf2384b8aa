//! Plays a replay at any speed, from any point.

use antics_session::replay::{Cursor, Replay};
use antics_sim::{State, TICKS_PER_SECOND};

use super::scene::HISTORY_TICKS;

pub struct Viewer {
    pub replay: Replay,
    /// In ticks.
    pub position: f64,
    pub speed: f32,
    pub is_paused: bool,
    /// For screenshots and clips.
    pub hides_controls: bool,
    cursor: Cursor,
    /// The position of the newest state handed out.
    shown: Option<u32>,
}

impl Viewer {
    pub fn new(replay: Replay) -> Self {
        let position = replay.span().0.into();
        Self {
            replay,
            position,
            speed: 1.0,
            is_paused: false,
            hides_controls: false,
            cursor: Cursor::default(),
            shown: None,
        }
    }

    /// Brings `history` up to the present position. Returns the seconds of play that passed.
    pub fn advance(&mut self, seconds: f32, history: &mut Vec<State>) -> f32 {
        let (first, last) = self.replay.span();
        let played =
            if self.is_paused || self.position >= f64::from(last) { 0.0 } else { seconds * self.speed };
        self.position = (self.position + f64::from(played) * f64::from(TICKS_PER_SECOND))
            .clamp(first.into(), last.into());
        if played > 0.0 {
            self.position = self.position.max(self.replay.skip_gap(self.position as u32).into());
        }
        let target = self.position as u32;
        let next = match self.shown.replace(target) {
            Some(shown) if shown <= target && target - shown < HISTORY_TICKS => shown + 1,
            _ => {
                history.clear();
                target
            }
        };
        for position in next..=target {
            let state = self.cursor.seek(&self.replay, position);
            if history.last().is_some_and(|before| before.tick + 1 != state.tick) {
                history.clear();
            }
            history.push(state);
        }
        played
    }
}
