//! The list of tunes.

use crate::music::score::Tune;
use crate::music::tunes::{ball, hill, interludes, menu, race};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Title {
    Menu,
    Countdown,
    Hill,
    Race,
    Ball,
    Standings,
    Podium,
}

impl Title {
    #[cfg(test)]
    pub const ALL: &[Self] =
        &[Self::Menu, Self::Countdown, Self::Hill, Self::Race, Self::Ball, Self::Standings, Self::Podium];

    pub fn tune(self) -> &'static Tune {
        match self {
            Self::Menu => &menu::TUNE,
            Self::Countdown => &interludes::COUNTDOWN,
            Self::Hill => &hill::TUNE,
            Self::Race => &race::TUNE,
            Self::Ball => &ball::TUNE,
            Self::Standings => &interludes::STANDINGS,
            Self::Podium => &interludes::PODIUM,
        }
    }
}
