//! What goes into a [`Peer`](super::Peer), and what comes out.

use antics_link::Impairment;
use antics_room::{Intent, PlayerId, Visitor};

use crate::{DesyncReport, Game, InjectedDesync, Tuning};

/// What a peer starts with.
#[non_exhaustive]
pub struct PeerOptions<G: Game> {
    /// Who is at this machine.
    pub visitor: Visitor,
    /// To host, join or watch. [`setup`](crate::setup) makes what a host needs.
    pub intent: Intent,
    /// For [`Game::load`].
    pub tuning: Tuning,
    /// Lag, jitter and loss to add to what this peer sends.
    pub impairment: Impairment,
    /// Leave once this tick is confirmed or the match is over.
    pub leave_at_tick: Option<u32>,
    /// For testing.
    pub injected_desync: Option<InjectedDesync<G>>,
}

impl<G: Game> PeerOptions<G> {
    /// With no tuning, impairment or end.
    pub fn new(visitor: Visitor, intent: Intent) -> Self {
        Self {
            visitor,
            intent,
            tuning: Tuning::default(),
            impairment: Impairment::default(),
            leave_at_tick: None,
            injected_desync: None,
        }
    }
}

/// What a peer has for the application.
#[derive(Debug)]
#[non_exhaustive]
pub enum PeerEvent {
    /// A sentence for the player, such as who has joined.
    Notice(String),
    /// A line of chat, this peer's own included.
    Chat {
        /// Who said it.
        from: PlayerId,
        /// Which of the people at that machine. There may be no such person.
        index: usize,
        /// Cleaned.
        text: String,
    },
    /// More of a match's replay.
    Replay {
        /// Another file starts here.
        is_new: bool,
        /// To be appended.
        bytes: Vec<u8>,
    },
    /// A desync has been repaired.
    Desync(DesyncReport),
}
