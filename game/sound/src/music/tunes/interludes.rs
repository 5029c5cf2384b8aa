//! Before a round and after it.

use crate::music::players::*;
use crate::music::score::{Part, Section, Tune};

/// A roll on the dominant, with two beats to each pip.
pub static COUNTDOWN: Tune = Tune {
    beats_per_minute: 120.0,
    swing: 0.0,
    sections: &[Section {
        bars: "
            G | .
            G | .",
        leads: &[],
        parts: &[
            Part(&STRINGS, "c"),
            Part(&ROUND_BASS, "1 . 1 . 1 . 1 . | 1 1 1 1 1 1 1 1"),
            Part(&SNARE, "o . . . o . o . o . o . o o o o | o o o o x o x x x x x x x x x x"),
        ],
    }],
    fill: &[],
    climax: 0,
};

const TALLY: &str = "
    C    | .
    F    | .  .  .  .  .  C5 F5 G5
    Dm   | A5 -  F5 -  D5 -  E5 F5
    G    | G5 -  -  -  .  D5 E5 F5
    Em   | G5 -  E5 -  B4 -  D5 -
    Am   | C5 -  E5 -  A5 -  -  G5
    Dm G | F5 -  A4 -  B4 -  D5 -
    C    | C5 -  -  -  .  .  .  .";

static BREATHER: &[Part] = &[
    Part(&ROUND_BASS, "1 - - 5 8 - 5 ."),
    Part(&PIANO, "c . . c . . c ."),
    Part(&BASS_DRUM, "o . o ."),
    Part(&BLOCK, ". o . o"),
    Part(&SHAKER, "x o x o x o x o"),
];

/// Its first bar is bare, because the round's verdict sounds over it.
pub static STANDINGS: Tune = Tune {
    beats_per_minute: 112.0,
    swing: 0.2,
    sections: &[
        Section { bars: TALLY, leads: &[&MARIMBA], parts: BREATHER },
        Section { bars: TALLY, leads: &[&WHISTLE], parts: BREATHER },
    ],
    fill: &[],
    climax: 0,
};

/// The fanfare sounds over this.
const ENTRANCE: &str = "
    C    | .
    C G  | .  .  .  .  .  .  G4 B4";

const ANTHEM: &str = "
    C    | C5 -  -  E5 G5 -  G5 -
    F    | A5 -  -  F5 C6 -  A5 -
    C    | G5 -  -  E5 C5 -  E5 -
    G    | D5 -  -  -  .  G4 A4 B4
    C    | C5 -  -  E5 G5 -  C6 -
    F    | C6 -  -  A5 F5 -  A5 -
    C G  | G5 -  C6 -  D6 -  B5 -
    C    | C6 -  -  -  -  -  .  .";

const LAP_OF_HONOUR: &str = "
    Am   | E5 -  A5 -  A5 G5 E5 -
    Em   | G5 -  -  -  E5 -  .  .
    F    | C5 -  F5 -  F5 G5 A5 -
    C    | G5 -  -  -  E5 -  .  .
    Dm   | F5 -  A5 -  A5 G5 F5 -
    Am   | E5 -  -  -  C5 -  E5 -
    F    | F5 -  C5 -  A5 -  F5 -
    G    | G5 -  -  -  .  G4 A4 B4";

static PARADE: &[Part] = &[
    Part(&ROUND_BASS, "1 . 5 . 1 . 5 ."),
    Part(&HORNS, ". c . c . c . c"),
    Part(&BASS_DRUM, "x . x ."),
    Part(&SNARE, ". . o o x . o . . . o o x . o o"),
    Part(&CYMBAL, "o | . | . | ."),
];

static CONFETTI: &[Part] = &[
    Part(&ROUND_BASS, "1 - 5 -"),
    Part(&STRINGS, "c"),
    Part(&HARP, "1 3 5 8 5 3 5 3"),
    Part(&BASS_DRUM, "o . o ."),
    Part(&SHAKER, "x o x o x o x o"),
];

pub static PODIUM: Tune = Tune {
    beats_per_minute: 125.0,
    swing: 0.0,
    sections: &[
        Section { bars: ENTRANCE, leads: &[&BRASS], parts: PARADE },
        Section { bars: ANTHEM, leads: &[&BRASS, &CHIME], parts: PARADE },
        Section { bars: LAP_OF_HONOUR, leads: &[&WHISTLE], parts: CONFETTI },
        Section { bars: ANTHEM, leads: &[&MARIMBA], parts: CONFETTI },
        Section { bars: LAP_OF_HONOUR, leads: &[&REED], parts: PARADE },
    ],
    fill: &[Part(&TOM, ". . . . . . x x")],
    climax: 0,
};
