//! Race: a gallop in C major.

use crate::music::players::*;
use crate::music::score::{Part, Section, Tune};

const GETAWAY: &str = "
    C    | G5 -  -  E5 -  C5 E5 G5
    G    | B5 -  -  G5 -  D5 -  .
    Am   | A5 -  -  E5 -  C5 E5 A5
    F    | C6 -  A5 -  F5 G5 A5 .
    C    | G5 -  -  E5 -  C5 E5 G5
    G    | B5 -  -  D6 -  B5 G5 -
    F G  | A5 G5 F5 A5 G5 F5 D5 B4
    C    | C5 -  -  -  .  .  .  .";

const HAIRPINS: &str = "
    Dm   | D5 F5 A5 F5 D5 F5 A5 -
    Am   | .  E5 C5 E5 A5 -  E5 .
    Em   | E5 G5 B5 G5 E5 G5 B5 -
    F    | .  A5 F5 A5 C6 -  A5 .
    Dm   | D6 C6 A5 F5 D5 -  F5 -
    Em   | B5 A5 G5 E5 B4 -  E5 -
    F    | F5 .  F5 G5 A5 .  A5 C6
    G    | B5 -  -  -  G5 .  G5 .";

const HOME_STRAIGHT: &str = "
    F    | C6 -  -  -  A5 -  C6 -
    G    | D6 -  -  B5 -  -  G5 -
    Em   | B5 -  -  -  G5 -  B5 -
    Am   | C6 -  -  A5 -  -  E5 -
    F    | F5 -  A5 -  C6 -  A5 C6
    G    | D6 -  B5 -  G5 -  A5 B5
    C    | C6 -  -  G5 -  -  E5 G5
    C    | C6 -  -  -  -  -  .  .";

const GLIDE: &str = "
    Am   | E5 -  -  -  -  -  C5 D5
    Em   | E5 -  -  -  B4 -  -  -
    F    | C5 -  -  -  -  -  A4 C5
    C    | G5 -  -  -  E5 -  -  -
    Dm   | F5 -  -  -  -  -  D5 F5
    Am   | A5 -  -  -  E5 -  -  -
    F    | F5 -  -  -  A5 -  -  -
    G    | G5 -  -  -  -  -  .  .";

static GALLOP: &[Part] = &[
    Part(&SHARP_BASS, "1 8 1 8 1 8 1 8"),
    Part(&GUITAR, "c . . c . . c . | . c . c . . c ."),
    Part(&BASS_DRUM, "x . . . x x . ."),
    Part(&SNARE, ". x . x"),
    Part(&HAT, "x . o o x . o o x . o o x . o o"),
];

static SWERVE: &[Part] = &[
    Part(&SHARP_BASS, "1 1 . 1 . 1 5 8"),
    Part(&PIANO, ". c . . c . . c"),
    Part(&BASS_DRUM, "x . . o . x . ."),
    Part(&SNARE, ". . . . x . . o . o . . x . . ."),
    Part(&HAT, "x o x o x o x o"),
];

static FLAT_OUT: &[Part] = &[
    Part(&SHARP_BASS, "1 1 8 1 1 8 1 5"),
    Part(&STRINGS, "c"),
    Part(&GUITAR, "1 5 8 5 1 5 8 5 1 5 8 5 3 5 8 5"),
    Part(&BASS_DRUM, "x x x x"),
    Part(&SNARE, ". x . x"),
    Part(&HAT, ". x . x . x . x"),
    Part(&CYMBAL, "x | . | . | ."),
];

static ALOFT: &[Part] = &[
    Part(&ROUND_BASS, "1 - - - - - 5 -"),
    Part(&STRINGS, "c"),
    Part(&HARP, "1 3 5 8 5 3 5 3"),
    Part(&BASS_DRUM, "x . . . . . . o"),
    Part(&CLAP, ". . o ."),
    Part(&SHAKER, "x o x o x o x o"),
];

pub static TUNE: Tune = Tune {
    beats_per_minute: 152.0,
    swing: 0.0,
    sections: &[
        Section { bars: GETAWAY, leads: &[&REED], parts: GALLOP },
        Section { bars: GETAWAY, leads: &[&BRASS], parts: GALLOP },
        Section { bars: HAIRPINS, leads: &[&MARIMBA], parts: SWERVE },
        Section { bars: HOME_STRAIGHT, leads: &[&REED], parts: FLAT_OUT },
        Section { bars: GLIDE, leads: &[&WHISTLE], parts: ALOFT },
        Section { bars: GETAWAY, leads: &[&STEEL_DRUM], parts: SWERVE },
        Section { bars: HAIRPINS, leads: &[&REED], parts: GALLOP },
        Section { bars: GLIDE, leads: &[], parts: SWERVE },
        Section { bars: GLIDE, leads: &[&BRASS], parts: ALOFT },
        Section { bars: HAIRPINS, leads: &[&STEEL_DRUM], parts: GALLOP },
        Section { bars: HOME_STRAIGHT, leads: &[&BRASS, &CHIME], parts: FLAT_OUT },
        Section { bars: GETAWAY, leads: &[&REED, &CHIME], parts: FLAT_OUT },
    ],
    fill: &[Part(&SNARE, ". . . . . . . . o o x o . o x x")],
    climax: 10,
};
