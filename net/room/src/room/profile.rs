//! What the player and the game have said of this peer, and the status that follows from it.

use crate::message::Status;
use crate::peer::{ChatLimit, Peer};
use crate::peers::Peers;
use crate::role::Role;
use crate::{LocalPlayer, MAX_CONNECTIONS, MAX_LOCAL_SEATS, Millis, PlayerId, RoomState, clean_name};

/// Peers compare the checksum of every tick that is a multiple of this.
const CHECK_EVERY_TICKS: u32 = 30;
const CHECKS_KEPT: usize = 4;
/// The others hear of a download's progress in steps of this many percent.
const PERCENT_STEP: usize = 5;

#[derive(Default)]
pub(super) struct Profile {
    pub name: String,
    /// In the order of their indices, and never empty.
    pub locals: Vec<LocalPlayer>,
    pub is_spectator: bool,
    pub is_away: bool,
    /// Ready for the match with this number.
    pub ready_for: u32,
    /// The match with this number has a confirmed winner.
    pub decided: u32,
    /// The bytes received and in all, of a level that is on its way.
    pub download: Option<(usize, usize)>,
    /// Recent confirmed ticks of this epoch with their checksums, newest first.
    pub checks: Vec<(u32, u64)>,
    pub attachments: [Option<u64>; MAX_LOCAL_SEATS],
    pub flair: [u16; MAX_LOCAL_SEATS],
    pub chat: ChatLimit,
}

impl Profile {
    pub fn new(name: &str, seats: usize, is_spectator: bool) -> Self {
        Self {
            name: clean_name(name),
            locals: (0..seats).map(LocalPlayer::new).collect(),
            is_spectator,
            ..Self::default()
        }
    }

    pub fn confirm(&mut self, tick: u32, checksum: u64) {
        if tick.is_multiple_of(CHECK_EVERY_TICKS) {
            self.checks.truncate(CHECKS_KEPT - 1);
            self.checks.insert(0, (tick, checksum));
        }
    }

    /// The room then fills in its levels, its steadiness and whom it follows.
    pub fn status(
        &self,
        now: Millis,
        last: &Status,
        role: &Role,
        room: Option<&RoomState>,
        peers: &Peers,
    ) -> Status {
        let heard = || peers.heard(now).take(MAX_CONNECTIONS);
        let own_room = if self.is_spectator { None } else { room };
        let percent =
            |(received, total): (usize, usize)| received * 100 / total.max(1) / PERCENT_STEP * PERCENT_STEP;
        Status {
            name: self.name.clone(),
            locals: self.locals.clone(),
            is_spectator: self.is_spectator,
            is_away: self.is_away,
            is_leaving: matches!(role, Role::Leaving { .. }),
            is_halted: role.is_halted(),
            ready_for: self.ready_for,
            decided: self.decided,
            download_percent: self.download.map(|download| percent(download) as u8),
            checks: self.checks.clone(),
            attachments: self.attachments,
            flair: self.flair,

            hears: heard().map(|(id, _)| id).collect(),
            unsteady: heard().filter(|(_, peer)| !peer.steadiness.is_steady()).map(|(id, _)| id).collect(),
            // Pings change with every status, so a change in them must wait for the next heartbeat.
            worst_ping_ms: match peers.is_heartbeat_due(now) {
                true => worst_ping_ms(heard(), room),
                false => last.worst_ping_ms,
            },

            epoch: room.map(|room| room.epoch.id),
            level: room.map(|room| room.level),
            members: own_room.into_iter().flat_map(RoomState::members).map(|member| member.id).collect(),
            since: own_room.and_then(|room| room.player(peers.identity().id())).map_or(0, |me| me.since),

            levels: Vec::new(),
            is_slow: last.is_slow,
            claim: last.claim,
            follows: last.follows,
            is_outranked: last.is_outranked,
        }
    }
}

/// Of those whose input this peer waits for, or soon will.
fn worst_ping_ms<'a>(heard: impl Iterator<Item = (PlayerId, &'a Peer)>, room: Option<&RoomState>) -> u16 {
    let has_stand_in = |id| room.and_then(|room| room.player(id)?.stand_in).is_some();
    let players = heard.filter(|(id, peer)| !peer.status.is_spectator && !has_stand_in(*id));
    players
        .filter(|(_, peer)| peer.is_ping_settled())
        .filter_map(|(_, peer)| peer.ping_ms())
        .max()
        .unwrap_or(0) as u16
}
