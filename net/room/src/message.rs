//! Everything that crosses the reliable channel.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use crate::identity::{Key, Proof};
use crate::local_player::are_sound;
use crate::{
    EpochId, LocalPlayer, MAX_CONNECTIONS, MAX_LOCAL_SEATS, Millis, PlayerId, Reason, Repair, RoomSettings,
    RoomState,
};

/// What two peers must share to stay in sync. Never file bytes, commits or binaries.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Compatibility {
    /// [`PROTOCOL_VERSION`](crate::PROTOCOL_VERSION).
    pub protocol: u32,
    /// The version of the game's rules.
    pub rules: u32,
    /// A hash of the parsed tuning.
    pub tuning: u64,
}

impl Compatibility {
    pub(crate) fn difference(self, theirs: Self) -> Option<String> {
        let versions = |what: &str, ours: u32, theirs: u32| {
            (ours != theirs).then(|| format!("{what} version {theirs}, and this game has version {ours}"))
        };
        versions("protocol", self.protocol, theirs.protocol)
            .or_else(|| versions("rules", self.rules, theirs.rules))
            .or_else(|| (self.tuning != theirs.tuning).then(|| "different tuning".into()))
    }
}

/// Why this peer is out of the room.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
pub enum Closed {
    /// It said goodbye.
    #[error("You left the room.")]
    Left,
    /// There are not seats enough.
    #[error("The room is full: it has too few free seats. You can watch instead.")]
    Full,
    /// There are [`MAX_SPECTATORS`](crate::MAX_SPECTATORS) already.
    #[error("The room has no space for another spectator. Try again later.")]
    NoSpaceToWatch,
    /// The room takes no strangers.
    #[error("The host has locked the room. Ask them to unlock it, then try again.")]
    Locked,
    /// The host removed it, now or earlier.
    #[error("The host removed you from the room.")]
    Kicked,
    /// Another peer has come with the same identity.
    #[error("You rejoined from another window, which now has your seat.")]
    Replaced,
    /// Nobody is left to watch.
    #[error("Every player has left the room.")]
    Deserted,
    /// A level or a state cannot be used. Holds why.
    #[error("Another player sent something that cannot be used: {0}. Try joining again.")]
    Damaged(String),
    /// Holds what differs.
    #[error("The room has {0}. Use the same game, version and tuning as the host.")]
    Incompatible(String),
    /// It did not get in, or back in, by the deadline.
    #[error(
        "{me} reached the server but cannot reach {others}. The likely causes are a firewall, guest Wi-Fi that \
         keeps devices apart, or a strict NAT. Try another network, or a server with TURN."
    )]
    Unreachable {
        /// This player's name.
        me: String,
        /// The names of those out of reach.
        others: String,
    },
}

/// The first message on a connection. Its first three fields keep this layout in every version.
#[derive(Serialize, Deserialize)]
pub(crate) struct Hello {
    pub compatibility: Compatibility,
    /// The sender is in the room, so it is the receiver who does not fit.
    pub is_settled: bool,
    /// An encoded [`Credentials`].
    pub credentials: Vec<u8>,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Credentials {
    pub game: String,
    pub id: PlayerId,
    pub key: Key,
    pub proof: Proof,
}

/// A group's strength when two meet: the larger wins, then the one with the senior member.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Claim {
    pub size: u8,
    pub senior: Reverse<(u32, PlayerId)>,
}

/// All that others need to know of a peer. It is sent on every change, and every decision is a
/// function of the latest ones, so no message is needed at a particular moment.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Status {
    pub name: String,
    /// Each needs a seat.
    pub locals: Vec<LocalPlayer>,
    pub is_spectator: bool,
    pub is_away: bool,
    pub is_leaving: bool,
    /// Its own machine keeps freezing.
    pub is_slow: bool,
    /// Whose datagrams keep failing to arrive.
    pub unsteady: Vec<PlayerId>,
    /// Ready for the match with this number.
    pub ready_for: u32,
    /// It has confirmed a winner in the match with this number.
    pub decided: u32,
    pub levels: Vec<u64>,
    /// The fingerprint of what each person at that machine has attached.
    pub attachments: [Option<u64>; MAX_LOCAL_SEATS],
    /// How each of them looks, in the game's own terms.
    pub flair: [u16; MAX_LOCAL_SEATS],
    /// Its room state's level, which a newcomer needs before it can come in.
    pub level: Option<u64>,
    /// How much it has of a level that is on its way.
    pub download_percent: Option<u8>,
    pub hears: Vec<PlayerId>,
    /// The slowest round trip to anyone.
    pub worst_ping_ms: u16,

    pub epoch: Option<EpochId>,
    pub members: Vec<PlayerId>,
    pub since: u32,
    pub claim: Option<Claim>,
    pub follows: Option<PlayerId>,
    /// It has met a stronger group, and waits to be let in.
    pub is_outranked: bool,
    /// It has stopped simulating this epoch for good.
    pub is_halted: bool,
    /// Recent confirmed ticks of this epoch, with their checksums.
    pub checks: Vec<(u32, u64)>,
}

impl Status {
    pub fn is_within_limits(&self) -> bool {
        let lengths =
            [self.levels.len(), self.hears.len(), self.members.len(), self.checks.len(), self.unsteady.len()];
        are_sound(&self.locals) && lengths.into_iter().all(|length| length <= MAX_CONNECTIONS)
    }

    /// Whether a heartbeat is enough to turn the one into the other.
    pub fn is_like(&self, other: &Self) -> bool {
        *other == Self { worst_ping_ms: other.worst_ping_ms, checks: other.checks.clone(), ..self.clone() }
    }
}

/// For measuring the round trip.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Clocks {
    pub now: Millis,
    /// The receiver's last clock, plus the time that it was held by the sender.
    pub echo: Option<Millis>,
}

/// What a member holds of the match when it stops.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ConfirmedSnapshot {
    /// Its last confirmed tick.
    pub tick: u32,
    /// Of the ticks up to `tick`, oldest first.
    pub checksums: Vec<u64>,
    /// The state at `tick`, and the inputs that led there.
    pub snapshot: Vec<u8>,
}

impl ConfirmedSnapshot {
    pub(crate) fn checksum_at(&self, tick: u32) -> Option<u64> {
        self.checksums.iter().rev().nth(self.tick.checked_sub(tick)? as usize).copied()
    }
}

/// Peers that confirmed different states.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Desync {
    /// The first tick on which the checksums differ.
    pub tick: u32,
    /// Those who disagreed with the majority, and take its state.
    pub odd: Vec<PlayerId>,
}

/// A member's answer to a [`Halt`].
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct HaltReport {
    pub attempt: u32,
    pub room: Option<RoomState>,
    pub snapshot: Option<ConfirmedSnapshot>,
    /// Simulating its own ticks again gave other results, so in a desync this peer is the wrong one.
    pub contradicts_itself: bool,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Begin {
    pub attempt: u32,
    pub room: RoomState,
    /// `None` in the lobby and at the start of a match.
    pub snapshot: Option<Vec<u8>>,
    pub repair: Option<Repair>,
}

/// The coordinator's request to stop.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Halt {
    pub attempt: u32,
    pub reason: Reason,
}

/// What the host asks of the room. Anyone else's has no effect.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Order {
    /// Replaces the room's settings.
    RoomSettings(RoomSettings),
    /// Replaces the game's, for the next match. Over [the limit](crate::MAX_GAME_SETTINGS_BYTES) it does nothing.
    GameSettings(Vec<u8>),
    /// Removes a player, present or not, or a spectator, and keeps them out.
    Kick(PlayerId),
    /// Undoes a kick.
    Pardon(PlayerId),
    /// Gives up the seats that are kept for someone absent. They may still join as a newcomer.
    FreeSeats(PlayerId),
    /// Makes another member the host.
    HandOver(PlayerId),
    /// Starts the next match, whoever is not ready.
    StartAnyway,
    /// Ends the match.
    ReturnToLobby,
}

#[derive(Serialize, Deserialize)]
pub(crate) enum Message {
    Hello(Hello),
    Status(Box<Status>, Clocks),
    /// The last status on this connection still holds, but for what changes all the time.
    Heartbeat {
        worst_ping_ms: u16,
        checks: Vec<(u32, u64)>,
        clocks: Clocks,
    },
    /// The three steps of a transition.
    Halt(Halt),
    Report(Box<HaltReport>),
    Begin(Box<Begin>),
    /// A change that needs no new epoch: settings, names, spectators.
    Amend(Box<RoomState>),
    Order(Order),
    /// The host has chosen the level with this fingerprint.
    ChooseLevel(u64),
    /// A level in one piece, between peers that have no bulk channel.
    WantLevel(u64),
    Level(Vec<u8>),
    Refused(Closed),
    /// Another player has the receiver's id.
    DrawAgain(PlayerId),
    /// With the index of the local player who said it.
    Chat(u8, String),
    /// The game's own messages, such as the spectators' stream.
    Game(Vec<u8>),
    /// A refusal of several people, with how many seats are free.
    TooFewSeats(u8),
}

pub(crate) fn encode(value: &impl Serialize) -> Vec<u8> {
    postcard::to_allocvec(value).expect("plain data always encodes")
}
