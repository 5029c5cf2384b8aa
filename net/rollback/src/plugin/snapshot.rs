//! What a window can know of the network.

use std::collections::BTreeMap;
use std::sync::Arc;

use antics_room::{
    LocalPlayer, MAX_LOCAL_SEATS, Membership, Millis, Player, PlayerId, RoomState, clean_name,
};
use bevy::prelude::Resource;

use crate::{
    Attachment, Connection, Game, HISTORY_TICKS, Impairment, InviteInfo, Log, MatchStats, Meters, Peer,
    Timeline,
};

/// A copy of all that a [`Connection`] knows, at most one tick old. It is a resource while there is a connection.
#[derive(Resource)]
#[non_exhaustive]
pub struct Snapshot<G: Game> {
    /// `None` offline.
    pub invite: Option<InviteInfo>,
    /// Chat and notices.
    pub log: Log,
    /// This player's, as they gave it. It may be empty.
    pub typed_name: String,
    /// The people at this machine, as planned or [last set](crate::Command::SetLocalPlayers). It may be empty.
    pub local_players: Vec<LocalPlayer>,
    /// How many more the room could seat.
    pub free_seats: usize,
    /// This player has not been in this room before.
    pub is_newcomer: bool,
    /// `None` until the server has been reached.
    pub membership: Option<Membership>,
    /// This player's id, or 0 until then.
    pub me: PlayerId,
    /// This peer came only to watch.
    pub is_spectator: bool,
    /// `None` until this peer is let in.
    pub room: Option<RoomState>,
    /// Every player and spectator, and whoever is fetching the level to come in.
    pub people: BTreeMap<PlayerId, Person>,
    /// By seat.
    pub seat_names: Vec<String>,
    /// By seat, those that have arrived.
    pub attachments: Vec<Option<Attachment>>,
    /// The room's level, once it has been loaded.
    pub world: Option<Arc<G::World>>,
    /// The latest states in consecutive ticks, oldest first, as now predicted. Empty outside a match.
    pub history: Vec<G::State>,
    /// The confirmed state, once the match is over in it.
    pub result: Option<G::State>,
    /// A line of chat would not be too fast now.
    pub can_chat: bool,
    /// An offline match [stands still](Connection::set_paused).
    pub is_paused: bool,
    /// While the signalling server is down, play goes on and nobody new can join.
    pub is_server_up: bool,
    /// The lobby waits for an owner who is reloading or in another tab.
    pub is_waiting_for_the_owner: bool,
    /// What is being added to what this peer sends.
    pub impairment: Impairment,
    /// For a network panel.
    pub meters: Meters,
    /// For a report.
    pub stats: MatchStats<G>,
}

/// What is known of someone in or at the room.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Person {
    /// Two may have the same. [`Snapshot::seat_names`] tells them apart.
    pub name: String,
    /// For the next match.
    pub is_ready: bool,
    /// By their own word.
    pub is_away: bool,
    /// Packets to them go through the signalling server.
    pub is_relayed: bool,
    /// The round trip.
    pub ping_ms: Option<Millis>,
    /// How much they have of a level that is on its way.
    pub download_percent: Option<u8>,
    /// How each person at their machine [looks](crate::Command::SetFlair), unless they are out of reach.
    pub flair: Option<[u16; MAX_LOCAL_SEATS]>,
    /// What they last [showed](crate::Command::SetPresence) in the lobby.
    pub presence: Option<Arc<[u8]>>,
}

impl<G: Game> Snapshot<G> {
    pub(super) fn of(connection: &Connection<G>) -> Self {
        let peer = connection.peer();
        let room = peer.map(Peer::room);
        let timeline = peer.and_then(Peer::timeline);
        Self {
            invite: connection.invite().cloned(),
            log: connection.log().clone(),
            typed_name: connection.plan().name.clone(),
            local_players: connection.plan().local_players.clone(),
            free_seats: room.map_or(0, |room| room.free_seats()),
            is_newcomer: connection.is_newcomer(),
            membership: room.map(|room| room.membership()),
            me: room.map_or(PlayerId(0), |room| room.me()),
            is_spectator: room.is_some_and(|room| room.is_spectator()),
            room: room.and_then(|room| room.state()).cloned(),
            people: peer.map(people).unwrap_or_default(),
            seat_names: peer.map_or_else(|| vec![String::new(); G::SEATS], Peer::seat_names),
            attachments: peer.map_or_else(|| vec![None; G::SEATS], Peer::attachments),
            world: peer.and_then(Peer::world).cloned(),
            history: timeline.map(history).unwrap_or_default(),
            result: timeline.and_then(Timeline::decided).cloned(),
            can_chat: room.is_some_and(|room| room.can_chat()),
            is_paused: connection.is_paused(),
            is_server_up: peer.is_none_or(Peer::is_server_up),
            is_waiting_for_the_owner: room.is_some_and(|room| room.is_waiting_for_the_owner()),
            impairment: peer.map(Peer::impairment).unwrap_or_default(),
            meters: peer.map(Peer::meters).unwrap_or_default(),
            stats: peer.map(|peer| peer.stats().clone()).unwrap_or_default(),
        }
    }

    /// A member or a spectator, and neither joining, set aside nor leaving.
    pub fn is_in(&self) -> bool {
        matches!(self.membership, Some(Membership::In { .. }))
    }

    /// Whether this player has the host's controls now.
    pub fn is_host(&self) -> bool {
        self.membership == Some(Membership::In { host: self.me })
    }

    /// Whether this player is ready for the next match.
    pub fn is_ready(&self) -> bool {
        self.person(self.me).is_ready
    }

    /// Blank, with a placeholder for a name, for someone unknown.
    pub fn person(&self, id: PlayerId) -> Person {
        self.people.get(&id).cloned().unwrap_or_else(|| Person { name: clean_name(""), ..Person::default() })
    }

    /// This peer as a holder of seats. `None` for a spectator, and until it is let in.
    pub fn player(&self) -> Option<&Player> {
        self.room.as_ref()?.player(self.me)
    }

    /// The seats of the people at this machine, in their order.
    pub fn local_seats(&self) -> &[usize] {
        self.player().map_or(&[], Player::seats)
    }

    /// The host's choices for the next match.
    pub fn settings(&self) -> G::Settings {
        self.room.as_ref().map(crate::settings_of::<G>).unwrap_or_default()
    }
}

fn history<G: Game>(timeline: &Timeline<G>) -> Vec<G::State> {
    let newest = timeline.latest_tick();
    let oldest = newest.saturating_sub(HISTORY_TICKS as u32 - 1);
    (oldest..=newest).filter_map(|tick| timeline.state(tick)).cloned().collect()
}

fn people<G: Game>(peer: &Peer<G>) -> BTreeMap<PlayerId, Person> {
    let room = peer.room();
    let downloads: BTreeMap<_, _> = room.downloads().into_iter().collect();
    let mut ids: Vec<_> = downloads.keys().copied().chain([room.me()]).collect();
    if let Some(state) = room.state() {
        ids.extend(state.players.iter().map(|player| player.id).chain(state.spectators.iter().copied()));
    }
    let describe = |id| Person {
        name: room.name_of(id),
        is_ready: room.is_ready(id),
        is_away: room.is_away(id),
        is_relayed: peer.is_relayed(id),
        ping_ms: room.ping_ms(id),
        download_percent: downloads.get(&id).copied(),
        flair: room.flair_of(id),
        presence: peer.presence_of(id).cloned(),
    };
    ids.into_iter().map(|id| (id, describe(id))).collect()
}
