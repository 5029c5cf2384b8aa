//! What the players are told, and how a change of room state becomes that.

use std::fmt;

use crate::view::View;
use crate::{Player, PlayerId, Presence, Reason, Repair, RoomState, StandIn};

/// News for the players, with the name of whom it concerns.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Notice {
    /// A newcomer has a seat.
    Joined(String),
    /// They play their own seat again.
    Returned(String),
    /// They are not at the keys.
    Away(String),
    /// They vanished.
    Dropped(String),
    /// They said goodbye.
    Left(String),
    /// They have the host's controls.
    NewHost(String),
    /// A spectator has come.
    Watching(String),
    /// Someone could not join. Holds the difference.
    Incompatible(String),
    /// They went out of sync, and took the others' state.
    Repaired(String),
}

/// A [`Notice`], or news that it has no case for.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum News {
    /// Most news.
    Notice(Notice),
    /// The host removed them.
    Kicked(String),
    /// The host undid that.
    Pardoned(String),
    /// The host gave up an absent player's seats.
    SeatFreed(String),
    /// A bot plays for someone else who is still at the keys.
    StandIn(String, StandIn),
    /// A bot plays for this player.
    OwnStandIn(StandIn),
    /// The bot has given this player's seat back.
    OwnReturn,
    /// One of the people at a machine has nothing to play with.
    LacksDevice(String),
    /// A desync with no way to tell who was wrong.
    Disagreed {
        /// Who took the other's state.
        odd: String,
        /// Whose state was kept.
        source: String,
    },
}

impl fmt::Display for Notice {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Joined(name) => write!(formatter, "{name} joined."),
            Self::Returned(name) => write!(formatter, "{name} is back."),
            Self::Away(name) => write!(formatter, "{name} is away. A bot holds the seat."),
            Self::Dropped(name) => write!(formatter, "{name} lost the connection. A bot holds the seat."),
            Self::Left(name) => write!(formatter, "{name} left."),
            Self::NewHost(name) => write!(formatter, "{name} is now the host."),
            Self::Watching(name) => write!(formatter, "{name} is watching."),
            Self::Incompatible(difference) => {
                write!(formatter, "Someone could not join: they have {difference}.")
            }
            Self::Repaired(names) => {
                write!(formatter, "The game of {names} went out of sync and was repaired.")
            }
        }
    }
}

impl fmt::Display for News {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Notice(notice) => notice.fmt(formatter),
            Self::Kicked(name) => write!(formatter, "The host removed {name} from the room."),
            Self::Pardoned(name) => write!(formatter, "{name} may come back."),
            Self::SeatFreed(name) => write!(formatter, "The host freed the seat of {name}."),
            Self::LacksDevice(name) => write!(formatter, "{name} has no gamepad. A bot holds the seat."),
            Self::OwnReturn => formatter.write_str("You are playing again."),
            Self::StandIn(name, why) => {
                let why = match why {
                    StandIn::Away => "is away",
                    StandIn::SlowComputer => "cannot keep up: their computer keeps freezing",
                    StandIn::UnsteadyConnection => "cannot keep up: their connection keeps dropping out",
                    StandIn::OutOfSync => "keeps going out of sync, and is set aside for this match",
                };
                write!(formatter, "{name} {why}. A bot holds the seat.")
            }
            Self::OwnStandIn(why) => formatter.write_str(match why {
                StandIn::Away => "You are away, so a bot plays for you.",
                StandIn::SlowComputer => {
                    "Your computer cannot keep up, so a bot plays for you until it is steady. \
                     Close other programs, or choose low graphics."
                }
                StandIn::UnsteadyConnection => {
                    "Your connection keeps dropping out, so a bot plays for you until it is steady. \
                     Move nearer the router, or pause downloads."
                }
                StandIn::OutOfSync => {
                    "Your game keeps going out of sync with the others', so a bot plays for you until the next \
                     match. Check that everyone has the same version of the game."
                }
            }),
            Self::Disagreed { odd, source } => write!(
                formatter,
                "The games of {odd} and {source} went out of sync, and the room cannot tell which was wrong. \
                 It was repaired from the game of {source}."
            ),
        }
    }
}

/// What `me` should hear of the change from one room state to the next.
pub(crate) fn between(old: &RoomState, new: &RoomState, me: PlayerId) -> Vec<News> {
    let name_of = |id| new.distinct_name(id).or_else(|| old.distinct_name(id)).unwrap_or_default();
    let mut news: Vec<_> = new
        .players
        .iter()
        .filter_map(|player| of_player(old.player(player.id), player, name_of(player.id), me))
        .collect();

    for player in new.members() {
        if let Some(before) = old.player(player.id).filter(|before| before.is_member()) {
            news.extend(of_local_players(old, new, before, player));
        }
    }
    let is_gone = |player: &&Player| new.player(player.id).is_none() && !new.has_kicked(&player.key);
    for player in old.players.iter().filter(is_gone) {
        if player.is_member() {
            news.push(News::Notice(Notice::Left(name_of(player.id))));
        } else if new.reason == Reason::Kick {
            news.push(News::SeatFreed(name_of(player.id)));
        }
    }
    let kicked = new.kicked.iter().filter(|kicked| !old.has_kicked(&kicked.key));
    news.extend(kicked.map(|kicked| News::Kicked(kicked.name.clone())));
    let pardoned = old.kicked.iter().filter(|kicked| !new.has_kicked(&kicked.key));
    news.extend(pardoned.map(|kicked| News::Pardoned(kicked.name.clone())));

    if old.host() != new.host() {
        news.push(News::Notice(Notice::NewHost(name_of(new.host()))));
    }
    news
}

fn of_local_players(old: &RoomState, new: &RoomState, before: &Player, player: &Player) -> Vec<News> {
    let name_in = |room: &RoomState, seat| room.distinct_name_in(seat).unwrap_or_default();
    let changed = player.seated().filter_map(|(seat, local)| {
        let lacked_device = before.local_in(seat).map(|earlier| earlier.lacks_device);
        match (lacked_device, local.lacks_device) {
            (None, _) => Some(News::Notice(Notice::Joined(name_in(new, seat)))),
            (Some(false), true) => Some(News::LacksDevice(name_in(new, seat))),
            (Some(true), false) => Some(News::Notice(Notice::Returned(name_in(new, seat)))),
            _ => None,
        }
    });
    let gone = before.seats().iter().filter(|seat| !player.seats().contains(seat));
    changed.chain(gone.map(|&seat| News::Notice(Notice::Left(name_in(old, seat))))).collect()
}

pub(crate) fn of_repair(Repair { desync, source, is_certain }: &Repair, view: &View) -> News {
    let odd = desync.odd.iter().map(|&id| view.name_of(id)).collect::<Vec<_>>().join(", ");
    match is_certain {
        true => News::Notice(Notice::Repaired(odd)),
        false => News::Disagreed { odd, source: view.name_of(*source) },
    }
}

fn of_player(before: Option<&Player>, player: &Player, name: String, me: PlayerId) -> Option<News> {
    if before.is_some_and(|before| (before.presence, before.stand_in) == (player.presence, player.stand_in)) {
        return None;
    }
    let trouble = |player: &Player| player.stand_in.filter(|why| *why != StandIn::Away);
    if player.id == me {
        let has_recovered = before.and_then(trouble).is_some() && player.presence == Presence::Present;
        return trouble(player).map(News::OwnStandIn).or(has_recovered.then_some(News::OwnReturn));
    }
    if let Some(why) = trouble(player) {
        return Some(News::StandIn(name, why));
    }
    Some(News::Notice(match player.presence {
        _ if before.is_none() => Notice::Joined(name),
        Presence::Present => Notice::Returned(name),
        Presence::Away => Notice::Away(name),
        Presence::Dropped => Notice::Dropped(name),
        Presence::Left => Notice::Left(name),
    }))
}
