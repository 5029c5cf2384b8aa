//! Hill: a stomping march in A minor.

use crate::music::players::*;
use crate::music::score::{Part, Section, Tune};

const MARCH: &str = "
    Am   | A4 .  A4 C5 E5 -  .  E5
    Am   | E5 D5 C5 D5 E5 -  A4 .
    F    | F5 .  F5 E5 F5 -  A5 -
    G    | G5 -  D5 -  B4 -  G4 .
    Am   | A4 .  A4 C5 E5 -  .  E5
    C    | G5 E5 C5 E5 G5 -  A5 G5
    Dm G | F5 -  D5 F5 G5 -  B4 -
    Am   | A4 -  -  .  E5 .  A4 .";

const SUMMIT: &str = "
    F    | A5 -  -  A5 -  -  C6 -
    G    | B5 -  -  G5 -  -  D5 -
    C    | E5 -  G5 -  C6 -  B5 G5
    Am   | A5 -  -  -  .  E5 G5 E5
    F    | A5 -  -  A5 -  -  C6 -
    G    | D6 -  -  B5 -  -  G5 -
    Dm Em| A5 -  F5 A5 B5 -  G5 B5
    Am   | A5 -  -  -  -  -  .  .";

const TIPTOE: &str = "
    Dm   | D5 .  F5 .  A5 .  F5 D5
    Am   | E5 .  C5 .  A4 .  .  .
    Dm   | D5 .  F5 .  A5 .  C6 A5
    Em   | B5 .  G5 .  E5 .  .  .
    F    | F5 E5 F5 .  C5 .  A4 .
    C    | E5 D5 E5 .  C5 .  G4 .
    Dm   | A4 .  D5 .  F5 .  A5 .
    Em   | G5 -  E5 -  B4 -  G4 B4";

const STAND_OFF: &str = "
    Am   | E5 -  -  -  -  -  .  .
    G    | .  .  .  .  D5 E5 D5 B4
    F    | C5 -  -  -  -  -  .  .
    G    | .  .  .  .  B4 C5 D5 G5
    Am   | E5 -  -  -  A5 -  -  -
    G    | G5 -  -  -  D5 -  -  -
    F    | F5 -  -  -  A5 -  -  -
    Em   | B5 -  -  -  -  -  .  .";

static STOMP: &[Part] = &[
    Part(&SHARP_BASS, "1 . 1 5 1 . 8 5"),
    Part(&GUITAR, ". c . c . c . c"),
    Part(&BASS_DRUM, "x . . . x . . . | x . . . x o . ."),
    Part(&SNARE, ". . . . x . . . . . . . x . . o"),
    Part(&HAT, "x o x o x o x o"),
];

static CHARGE: &[Part] = &[
    Part(&SHARP_BASS, "1 - . 1 - . 5 8"),
    Part(&STRINGS, "c c"),
    Part(&GUITAR, "c . . c . . c ."),
    Part(&BASS_DRUM, "x x x x"),
    Part(&SNARE, ". x . x"),
    Part(&HAT, "o x o x o x o x"),
    Part(&CYMBAL, "x | . | . | ."),
];

static SNEAK: &[Part] = &[
    Part(&ROUND_BASS, "1 . 5 . 8 . 5 ."),
    Part(&PIANO, ". . c . . . c ."),
    Part(&BASS_DRUM, "x . o ."),
    Part(&BLOCK, ". . x . . x . o"),
    Part(&SHAKER, "x o x o x o x o"),
];

static CIRCLE: &[Part] = &[
    Part(&ROUND_BASS, "1 - - 1 - - 1 ."),
    Part(&HARP, "1 5 8 5 3 5 8 5"),
    Part(&STRINGS, "c"),
    Part(&TOM, "x . . o . . x . | x . . o . o x o"),
    Part(&HAT, ". o . o"),
];

pub static TUNE: Tune = Tune {
    beats_per_minute: 126.0,
    swing: 0.0,
    sections: &[
        Section { bars: MARCH, leads: &[&REED], parts: STOMP },
        Section { bars: MARCH, leads: &[&BRASS], parts: STOMP },
        Section { bars: SUMMIT, leads: &[&REED, &CHIME], parts: CHARGE },
        Section { bars: TIPTOE, leads: &[&MARIMBA], parts: SNEAK },
        Section { bars: STAND_OFF, leads: &[&WHISTLE], parts: CIRCLE },
        Section { bars: MARCH, leads: &[&MARIMBA], parts: SNEAK },
        Section { bars: TIPTOE, leads: &[&REED], parts: STOMP },
        Section { bars: STAND_OFF, leads: &[], parts: CIRCLE },
        Section { bars: SUMMIT, leads: &[&BRASS], parts: CHARGE },
        Section { bars: MARCH, leads: &[&BRASS, &CHIME], parts: CHARGE },
    ],
    fill: &[Part(&SNARE, ". . . . . . . . o . o o . o x ."), Part(&TOM, ". . . . . . . x")],
    climax: 8,
};
