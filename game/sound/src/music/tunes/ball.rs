//! Ball and Free roam: a calypso for the terraces, on G with a flat seventh.

use crate::music::players::*;
use crate::music::score::{Part, Section, Tune};

const CALYPSO: &str = "
    G    | D5 G5 .  G5 B5 .  G5 .
    F    | A5 F5 .  C5 -  .  .  .
    C    | C5 E5 .  E5 G5 .  E5 C5
    G    | D5 B4 .  G4 -  .  .  .
    G    | D5 G5 .  G5 B5 .  D6 .
    F    | C6 A5 .  F5 -  .  G5 A5
    C F  | G5 .  E5 G5 F5 .  A5 F5
    G    | G5 -  .  D5 G5 .  .  .";

const CHANT: &str = "
    C    | G5 -  -  -  E5 -  G5 -
    G    | B5 -  -  -  G5 -  .  .
    F    | A5 -  A5 -  C6 -  A5 -
    G    | G5 -  -  -  .  .  D5 E5
    C    | G5 -  -  -  E5 -  G5 -
    Em   | B5 -  -  -  G5 -  B5 -
    F    | C6 -  A5 -  F5 -  A5 -
    G    | G5 -  G5 -  G5 .  .  .";

const DRIBBLE: &str = "
    Am   | E5 .  .  E5 .  .  C5 .  A4 .  C5 .  E5 .  .  .
    Dm   | F5 .  .  F5 .  .  D5 .  A4 .  .  .  .  .  .  .
    G    | D5 .  .  D5 .  .  B4 .  G4 .  B4 .  D5 .  F5 .
    C    | E5 .  .  G5 .  .  E5 .  C5 .  .  .  .  .  .  .
    Am   | A5 .  .  A5 .  .  E5 .  C5 .  E5 .  A5 .  .  .
    Dm   | A5 .  .  F5 .  .  D5 .  F5 .  .  .  .  .  .  .
    F    | C5 .  .  F5 .  .  A5 .  C6 .  A5 .  F5 .  E5 .
    G    | D5 -  -  -  .  .  G4 A4 B4 .  D5 .  .  .  .  .";

const DRUM_BREAK: &str = "
    G    | G5 .  G5 .  .  .  .  .
    G    | .  .  .  .  .  D5 F5 D5
    F    | F5 .  F5 .  .  .  .  .
    F    | .  .  .  .  .  C5 E5 F5
    G    | G5 .  G5 .  .  .  .  .
    G    | .  .  .  .  .  D5 G5 B5
    F    | C6 .  A5 .  F5 .  C5 .
    C    | E5 -  -  -  .  .  .  .";

static BOUNCE: &[Part] = &[
    Part(&ROUND_BASS, "1 - . 3 5 - 5 ."),
    Part(&GUITAR, ". . c c . . c . . . c c . . c ."),
    Part(&BASS_DRUM, "x . x ."),
    Part(&SNARE, ". . . o . . o . . . . o . . o ."),
    Part(&SHAKER, "x . o o x . o o x . o o x . o o"),
];

static TERRACES: &[Part] = &[
    Part(&SHARP_BASS, "1 - . 1 5 - 8 5"),
    Part(&HORNS, ". c . . c - . . | . c . c . . c ."),
    Part(&BASS_DRUM, "x x x x"),
    Part(&CLAP, ". . x . . . x . | . . x x . . x ."),
    Part(&HAT, "o x o x o x o x"),
    Part(&CYMBAL, "x | . | . | ."),
];

static BOSSA: &[Part] = &[
    Part(&ROUND_BASS, "1 - . 5 5 - . 1"),
    Part(&PIANO, "c . . c . . c . | . . c . . c . ."),
    Part(&BASS_DRUM, "x . . o x . . o"),
    Part(&BLOCK, "x . . x . . x . | . . x . . x . ."),
    Part(&SHAKER, "x o x o x o x o"),
];

static BATUCADA: &[Part] = &[
    Part(&SHARP_BASS, "1 . 1 . . . . 5 | 1 . . 1 . 5 8 5"),
    Part(&STRINGS, "c"),
    Part(&BASS_DRUM, "x . x ."),
    Part(&TOM, ". . . o x . . . . . . o x . o ."),
    Part(&CLAP, "x . x . x x x . | x x x x . x x ."),
    Part(&SHAKER, "x o o x x o o x x o o x x o o x"),
];

pub static TUNE: Tune = Tune {
    beats_per_minute: 120.0,
    swing: 0.0,
    sections: &[
        Section { bars: CALYPSO, leads: &[&STEEL_DRUM], parts: BOUNCE },
        Section { bars: CALYPSO, leads: &[&WHISTLE, &CHIME], parts: BOUNCE },
        Section { bars: CHANT, leads: &[&BRASS], parts: TERRACES },
        Section { bars: DRIBBLE, leads: &[&MARIMBA], parts: BOSSA },
        Section { bars: DRUM_BREAK, leads: &[&BRASS], parts: BATUCADA },
        Section { bars: CALYPSO, leads: &[&REED], parts: BOSSA },
        Section { bars: DRIBBLE, leads: &[&STEEL_DRUM], parts: BOUNCE },
        Section { bars: CHANT, leads: &[&WHISTLE], parts: BOSSA },
        Section { bars: CHANT, leads: &[&BRASS, &CHIME], parts: TERRACES },
        Section { bars: CALYPSO, leads: &[&STEEL_DRUM, &CHIME], parts: TERRACES },
    ],
    fill: &[Part(&TOM, ". . . . . . . . . . x o . x o x")],
    climax: 8,
};
