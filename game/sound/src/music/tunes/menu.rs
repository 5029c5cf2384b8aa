//! The menu and the lobby: a swung stroll in C major.

use crate::music::players::*;
use crate::music::score::{Part, Section, Tune};

const THEME: &str = "
    C   | E5 -  G5 E5 C5 -  .  G4
    Am  | A4 C5 E5 -  D5 C5 -  .
    F   | F5 -  A5 F5 C5 -  .  A4
    G   | B4 D5 G5 -  F5 D5 -  .
    C   | E5 -  G5 E5 C6 -  .  G5
    Am  | A5 G5 E5 -  C5 -  .  E5
    F G | F5 E5 F5 A5 G5 -  B4 -
    C   | C5 -  -  -  .  .  .  .";

const ANSWER: &str = "
    F   | A5 -  -  G5 F5 -  C5 -
    G   | G5 -  -  F5 D5 -  B4 -
    Em  | E5 G5 B5 -  G5 -  E5 -
    Am  | A5 -  -  -  .  E5 F5 G5
    Dm  | A5 -  -  G5 F5 -  D5 -
    Em  | G5 -  -  E5 B4 -  E5 -
    F   | F5 -  E5 -  C5 -  A4 C5
    G   | D5 -  -  -  .  G4 C5 D5";

const DAYDREAM: &str = "
    Am  | C5 -  .  C5 E5 -  A4 -
    Em  | B4 -  -  -  G4 -  .  .
    F   | A4 -  .  A4 C5 -  F5 -
    C   | E5 -  -  -  .  .  .  .
    Dm  | F5 -  .  F5 A5 -  D5 -
    Am  | E5 -  -  -  C5 -  .  .
    F   | A4 -  C5 -  F5 -  A5 -
    G   | G5 -  -  -  .  .  .  .";

static STROLL: &[Part] = &[
    Part(&ROUND_BASS, "1 - . . 5 - . . | 1 - . . 5 - 3 ."),
    Part(&GUITAR, ". . c . . . c ."),
    Part(&BASS_DRUM, "o . o ."),
    Part(&SHAKER, "x . x o x . x o"),
];

static WALK: &[Part] = &[
    Part(&ROUND_BASS, "1 3 5 3 | 1 5 8 5"),
    Part(&PIANO, "c . . c . . . . | . c . . c . . ."),
    Part(&BASS_DRUM, "o . . o o . . ."),
    Part(&BLOCK, ". x . x"),
    Part(&HAT, "o . x o o . x o"),
];

static LAZE: &[Part] = &[
    Part(&ROUND_BASS, "1 - - 5"),
    Part(&STRINGS, "c"),
    Part(&CHIME, ". . . . . . . . | . . . . . 5 3 1"),
    Part(&SHAKER, ". . x . . . x o"),
];

pub static TUNE: Tune = Tune {
    beats_per_minute: 108.0,
    swing: 0.28,
    sections: &[
        Section { bars: THEME, leads: &[&MARIMBA], parts: STROLL },
        Section { bars: THEME, leads: &[&WHISTLE], parts: WALK },
        Section { bars: ANSWER, leads: &[&STEEL_DRUM], parts: WALK },
        Section { bars: DAYDREAM, leads: &[&WHISTLE], parts: LAZE },
        Section { bars: THEME, leads: &[&REED], parts: STROLL },
        Section { bars: ANSWER, leads: &[&WHISTLE, &CHIME], parts: WALK },
        Section { bars: DAYDREAM, leads: &[&MARIMBA], parts: LAZE },
    ],
    fill: &[Part(&BLOCK, ". . . . . o . x")],
    climax: 0,
};
