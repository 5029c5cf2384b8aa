//! What an application can ask of a peer.

use antics_link::Impairment;
use antics_room::{Order, Room};

use super::{Attachment, Peer};
use crate::encoding::encode;
use crate::{Game, InjectedDesync};

impl<G: Game> Peer<G> {
    /// To get ready, chat, leave, or give the host's orders.
    pub fn room_mut(&mut self) -> &mut Room {
        &mut self.room
    }

    /// Chooses the next match's settings. Has effect only for the host.
    pub fn set_settings(&mut self, settings: &G::Settings) {
        self.room.order(Order::GameSettings(encode(settings)));
    }

    /// Chooses the next match's level, unless it does not load. Has effect only for the host, in the lobby.
    pub fn set_level(&mut self, level: Vec<u8>) -> Result<(), String> {
        self.levels.load(&level)?;
        self.room.set_level(level);
        Ok(())
    }

    /// Shows the room what one of the people at this machine, counted from 0, has brought. Past
    /// [`Game::MAX_ATTACHMENT_BYTES`] it counts as none.
    pub fn attach(&mut self, index: usize, attachment: Option<Attachment>) {
        self.attachments.set_own(&mut self.room, index, attachment);
    }

    /// Whether the others' attachments are fetched, as they are at first.
    pub fn want_attachments(&mut self, are_wanted: bool) {
        self.attachments.are_wanted = are_wanted;
    }

    /// In the lobby, shows the others up to [`MAX_PRESENCE_BYTES`](crate::MAX_PRESENCE_BYTES) of the game's own, such as where a player
    /// is strolling. The latest is sent, ten times a second at most, to those who are there. So keep setting it.
    pub fn set_presence(&mut self, bytes: Vec<u8>) {
        self.presences.set_own(bytes);
    }

    /// The lag, jitter and loss that are added to what this peer sends.
    pub fn impairment_mut(&mut self) -> &mut Impairment {
        self.transport.impairment_mut()
    }

    /// For benchmarks. As in the first release, it sends on every tick in any room, and GGRS keeps the clocks together.
    #[doc(hidden)]
    pub fn play_as_the_baseline(&mut self) {
        self.game.simulation.is_baseline = true;
    }

    /// Writes out what is buffered, so that the replay so far is complete.
    pub fn flush_replay(&mut self) {
        self.game.recording.flush();
    }

    /// For testing. Its tick must be yet to come.
    pub fn inject_desync(&mut self, fault: InjectedDesync<G>) {
        let seat = self.room.state().and_then(|room| room.seat_of(self.room.me()));
        self.game.simulation.inject(fault, seat);
    }
}
