//! The list of effects.

use crate::effects::recipe::Recipe;
use crate::effects::{bodies, jingles};

/// One line an effect, so that none can be missing from what the tests go through.
macro_rules! effects {
    ($($name:ident => $recipe:expr,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub enum Effect {
            $($name,)*
        }

        impl Effect {
            #[cfg(test)]
            pub const ALL: &[Self] = &[$(Self::$name,)*];

            pub fn recipe(self) -> &'static Recipe {
                static RECIPES: &[Recipe] = &[$($recipe,)*];
                &RECIPES[self as usize]
            }
        }
    };
}

effects! {
    Footstep => bodies::FOOTSTEP,
    Jump => bodies::JUMP,
    Landing => bodies::LANDING,
    WindUp => bodies::WIND_UP,
    Shove => bodies::SHOVE,
    Ram => bodies::RAM,
    Horn => bodies::HORN,
    Shot => bodies::SHOT,
    Blast => bodies::BLAST,
    Gust => bodies::GUST,
    Hit => bodies::HIT,
    HitTaken => bodies::HIT_TAKEN,
    Launch => bodies::LAUNCH,
    Boost => bodies::BOOST,
    Blocked => bodies::BLOCKED,
    Change => bodies::CHANGE,
    PutBack => bodies::PUT_BACK,
    Kick => bodies::KICK,
    Sugar => jingles::SUGAR,
    Acorn => jingles::ACORN,
    Peppercorn => jingles::PEPPERCORN,
    Sap => jingles::SAP,
    Point => jingles::POINT,
    RingOut => jingles::RING_OUT,
    RingMoved => jingles::RING_MOVED,
    Gate => jingles::GATE,
    Lap => jingles::LAP,
    Finish => jingles::FINISH,
    Goal => jingles::GOAL,
    GoalAgainst => jingles::GOAL_AGAINST,
    Pip => jingles::PIP,
    Go => jingles::GO,
    Tick => jingles::TICK,
    SuddenDeath => jingles::SUDDEN_DEATH,
    RoundWon => jingles::ROUND_WON,
    RoundLost => jingles::ROUND_LOST,
    Fanfare => jingles::FANFARE,
    Click => jingles::CLICK,
    LessonDone => jingles::LESSON_DONE,
}
