//! Five things to try, each with what it shows.

use antics_feel::SmoothingMode;
use antics_rollback::PREDICTION_WINDOW;

use crate::{Dials, Event, Lab, YOU};

/// It sets the dials, asks for one change, and explains what comes of it.
pub struct Experiment {
    /// A few words.
    pub title: &'static str,
    /// What it begins with.
    pub dials: Dials,
    /// What to do, and what to watch.
    pub task: &'static str,
    /// Shown once it is done.
    pub lesson: &'static str,
    /// Whether the lab has shown what it should.
    pub is_done: fn(&Lab) -> bool,
}

const RAW: Dials = Dials { smoothing: SmoothingMode::Off, ..Dials::USUAL };

impl Experiment {
    /// Sets the lab up for it.
    pub fn begin(&self, lab: &mut Lab) {
        lab.dials = self.dials;
        lab.desync.take_if(|event| *event == Event::Repaired);
        lab.news = None;
        lab.machines.iter_mut().for_each(|machine| machine.trace = Default::default());
    }
}

/// Not before there is enough of a trace to judge by.
fn readings(lab: &Lab) -> Option<crate::Readings> {
    let trace = &lab.machines[YOU].trace;
    (trace.moments().len() == crate::Trace::MOMENTS).then(|| trace.readings())
}

/// In the order in which they build on each other.
pub const EXPERIMENTS: [Experiment; 5] = [
    Experiment {
        title: "Guess, then correct",
        dials: Dials { delay_ms: 0, ..RAW },
        task: "With no delay, both machines show the same. Raise Delay to 100 ms or more, and watch the bot turn.",
        lesson: "Your machine cannot wait for the bot's keys, so it guesses that they have not changed. When they have, it \
                 goes back to the confirmed body and simulates to now again. That is a rollback, and the bot jumps.",
        is_done: |lab| {
            lab.dials.delay_ms >= 50 && readings(lab).is_some_and(|seen| seen.deepest_rollback >= 3)
        },
    },
    Experiment {
        title: "Trade lag for calm",
        dials: Dials { delay_ms: 60, ..RAW },
        task: "Raise Input delay until the rollbacks stop. Then run about, and feel what it costs.",
        lesson: "Each key now takes effect some ticks after you press it, and arrives in time, so nothing is guessed. \
                 But your own ant answers late. A real room picks a small input delay from the ping, and rolls back the rest.",
        is_done: |lab| lab.dials.input_delay > 1 && readings(lab).is_some_and(|seen| seen.rollbacks == 0),
    },
    Experiment {
        title: "Hide the jump",
        dials: Dials { delay_ms: 150, ..RAW },
        task: "Watch the bot jump, slowly if you like. Then move Smoothing to correction.",
        lesson: "There are as many rollbacks as before, and the predicted body still jumps. Only the drawn one glides. \
                 Chase hides jumps too, by always trailing behind. Neither changes the match.",
        is_done: |lab| {
            lab.dials.smoothing != SmoothingMode::Off
                && readings(lab).is_some_and(|seen| seen.largest_jump_m < 0.3)
        },
    },
    Experiment {
        title: "When guesses run out",
        dials: Dials { delay_ms: 50, loss_percent: 30, ..Dials::USUAL },
        task: "Nearly a third of the packets are lost, and play goes on. Now cut the link, and mend it a second later.",
        lesson: "Every packet repeats all input that is not acknowledged, so a loss costs one tick. With none at all, a \
                 machine guesses 12 ticks and then stalls. Cut for longer, and each plays on alone until they meet again.",
        is_done: |lab| {
            let cut = lab.machines[YOU].trace.moments().iter().filter(|moment| moment.is_cut);
            !lab.dials.is_cut && cut.count() > PREDICTION_WINDOW
        },
    },
    Experiment {
        title: "Find a desync",
        dials: Dials { speed: 0.25, ..Dials::USUAL },
        task: "Time is slowed. Plant a desync, and compare where the two machines have the bot.",
        lesson: "No rollback mends this, because the inputs agree. But the machines compare checksums of confirmed ticks. \
                 They halt, find the first bad tick, each simulate it again to see who erred, and go on from the sound state.",
        is_done: |lab| lab.desync == Some(Event::Repaired),
    },
];
