//! What rollbacks do to a player's own body in a fight. Rules 1 are the baseline.

use antics_content::shipped_maps;
use antics_session::MatchRules;
use antics_tests::fights::Fights;

use crate::Targets;

const SECONDS_PER_MAP: u32 = 300;

pub fn on_every_map(mode: &str) -> Fights {
    let mut fights = Fights::default();
    for (seed, map) in (1..).zip(shipped_maps()) {
        fights.play(MatchRules::named(mode).unwrap(), map, seed, SECONDS_PER_MAP);
    }
    fights
}

pub fn run(targets: &mut Targets) {
    println!("  corrections of one's own body by over 0.3 m: 8 peers, 150 ms, an input delay of 3");
    let [before, now] = [("rules 1", "classic"), ("rules 2", "hill")].map(|(rules, mode)| {
        let fights = on_every_map(mode);
        let per_hit = fights.corrections_per_hit();
        println!("  {rules}: {} in {} hits, {per_hit:.3} for each", fights.own_corrections, fights.hits);
        per_hit
    });
    println!("  {:.1}% rarer", (1.0 - now / before) * 100.0);
    targets.check("80% rarer for each hit than under rules 1", now <= before / 5.0);
}
