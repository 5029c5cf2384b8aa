//! What the players are told, and how a change of charter becomes that.

use std::fmt;

use crate::{Charter, Player, PlayerId, Presence, Reason, StandIn};

/// News for the players, with the name of whom it concerns.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Notice {
    Joined(String),
    Returned(String),
    Away(String),
    Dropped(String),
    Left(String),
    NewHost(String),
    Watching(String),
    /// Holds the difference.
    Incompatible(String),
    Repaired(String),
}

/// A [`Notice`], or news that it has no case for.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum News {
    Notice(Notice),
    Kicked(String),
    Pardoned(String),
    SeatFreed(String),
    /// A bot plays for someone else who is still at the keys.
    StandIn(String, StandIn),
    /// A bot plays for this player.
    OwnStandIn(StandIn),
    /// The bot has given this player's seat back.
    OwnReturn,
    /// A desync with no way to tell who was wrong.
    Disagreed {
        odd: String,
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
                     match. Check that everyone has the same version of Antics."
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

/// What `me` should hear of the change from one charter to the next.
pub(crate) fn between(old: &Charter, new: &Charter, me: PlayerId) -> Vec<News> {
    let name_of = |id| new.distinct_name(id).or_else(|| old.distinct_name(id)).unwrap_or_default();
    let seated = new.seats.iter().flatten();
    let mut news: Vec<_> = seated
        .filter_map(|player| of_player(old.player(player.id), player, name_of(player.id), me))
        .collect();

    let is_gone = |player: &&Player| new.player(player.id).is_none() && !new.has_kicked(&player.key);
    for player in old.seats.iter().flatten().filter(is_gone) {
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
