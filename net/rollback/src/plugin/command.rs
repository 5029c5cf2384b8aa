//! What a window can ask of the network.

use antics_room::{LocalPlayer, Order};

use crate::{Attachment, Connection, Game, Impairment};

/// For [`Network::send`](super::Network::send). Its effect shows in a later [`Snapshot`](super::Snapshot).
#[non_exhaustive]
pub enum Command<G: Game> {
    /// For the next match, which may be a rematch.
    SetReady(bool),
    /// Nobody waits for a player who is away, and a bot holds their seats. A hidden tab is away anyhow.
    SetAway(bool),
    /// As typed.
    SetName(String),
    /// See [`Room::set_local_players`](antics_room::Room::set_local_players).
    SetLocalPlayers(Vec<LocalPlayer>),
    /// What one of the people at this machine, counted from 0, shows the room.
    Attach(usize, Option<Attachment>),
    /// Whether to fetch the others' attachments.
    WantAttachments(bool),
    /// How one of them looks: see [`Room::set_flair`](antics_room::Room::set_flair). Dropped until the server is reached.
    SetFlair(usize, u16),
    /// See [`Peer::set_presence`](crate::Peer::set_presence).
    SetPresence(Vec<u8>),
    /// See [`Connection::set_paused`].
    SetPaused(bool),
    /// From one of the people at this machine. Dropped unless [`Snapshot::can_chat`](super::Snapshot::can_chat).
    Chat(usize, String),
    /// A notice for this player's own log.
    Note(String),
    /// See [`Connection::set_announced`].
    #[cfg(not(target_arch = "wasm32"))]
    SetAnnounced(bool),
    /// See [`Connection::set_port_open`].
    #[cfg(not(target_arch = "wasm32"))]
    SetPortOpen(bool),
    /// Lag, jitter and loss to add to what this peer sends.
    SetImpairment(Impairment),
    /// The host's choice, for the next match.
    SetSettings(G::Settings),
    /// The host's choice, in the lobby. One that does not load leaves only a notice in the log.
    SetLevel(Vec<u8>),
    /// Anything else that the host may do.
    Order(Order),
}

impl<G: Game> Command<G> {
    /// `is_away` is kept by the caller, who also knows whether the tab is hidden.
    pub(super) fn apply(self, connection: &mut Connection<G>, is_away: &mut bool) {
        match (self, connection.peer_mut()) {
            (Self::SetAway(away), _) => *is_away = away,
            (Self::SetName(name), _) => connection.rename(&name),
            (Self::SetLocalPlayers(locals), _) => connection.set_local_players(locals),
            (Self::Attach(index, attachment), _) => connection.attach(index, attachment),
            (Self::WantAttachments(are_wanted), _) => connection.want_attachments(are_wanted),
            (Self::Note(text), _) => connection.note(text),
            (Self::SetPaused(is_paused), _) => connection.set_paused(is_paused),
            #[cfg(not(target_arch = "wasm32"))]
            (Self::SetAnnounced(is_announced), _) => connection.set_announced(is_announced),
            #[cfg(not(target_arch = "wasm32"))]
            (Self::SetPortOpen(is_open), _) => connection.set_port_open(is_open),
            (_, None) => {}
            (Self::SetFlair(index, flair), Some(peer)) => peer.room_mut().set_flair(index, flair),
            (Self::SetPresence(bytes), Some(peer)) => peer.set_presence(bytes),
            (Self::SetReady(is_ready), Some(peer)) => peer.room_mut().set_ready(is_ready),
            (Self::Chat(index, text), Some(peer)) => drop(peer.room_mut().chat_as(index, &text)),
            (Self::SetImpairment(impairment), Some(peer)) => *peer.impairment_mut() = impairment,
            (Self::SetSettings(settings), Some(peer)) => peer.set_settings(&settings),
            (Self::SetLevel(level), Some(peer)) => {
                if let Err(reason) = peer.set_level(level) {
                    connection
                        .note(format!("The level stays as it was. The new one does not load: {reason}."));
                }
            }
            (Self::Order(order), Some(peer)) => peer.room_mut().order(order),
        }
    }
}
