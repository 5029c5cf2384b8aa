//! Chat and notices, as a player reads them.

use std::collections::VecDeque;
use std::sync::Arc;

use web_time::Instant;

const LINES_KEPT: usize = 100;

/// One line of chat, or a notice.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Line {
    /// When it came.
    pub at: Instant,
    /// `None` for a notice.
    pub speaker: Option<Speaker>,
    /// Plain text, never markup.
    pub text: String,
}

/// Who said a line.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Speaker {
    /// Their first. `None` for a spectator.
    pub seat: Option<usize>,
    /// Told apart from namesakes.
    pub name: String,
}

/// The latest lines, oldest first. Each also goes to `tracing`. It is cheap to clone.
#[derive(Clone, Debug, Default)]
pub struct Log(Arc<VecDeque<Line>>);

impl Log {
    /// At most a hundred.
    pub fn lines(&self) -> &VecDeque<Line> {
        &self.0
    }

    pub(super) fn add(&mut self, speaker: Option<Speaker>, text: String) {
        match &speaker {
            Some(speaker) => tracing::info!("<{}> {text}", speaker.name),
            None => tracing::info!("{text}"),
        }
        let lines = Arc::make_mut(&mut self.0);
        if lines.len() == LINES_KEPT {
            lines.pop_front();
        }
        lines.push_back(Line { at: Instant::now(), speaker, text });
    }
}
