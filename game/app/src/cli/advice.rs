//! What `map check` makes of its verdicts: one for a cup, and the size or height that would help.

use antics_content::{FullTuning, ImageScale, Import};
use antics_session::Venue;
use antics_sim::Fx;
use antics_sim::party::Mode;

use crate::verdicts::{Verdict, Verdicts};

pub(super) fn cup_verdict(verdicts: &Verdicts) -> String {
    let named = |holds: fn(Verdict) -> bool| {
        let modes = verdicts.each().filter(|&(mode, verdict)| mode != Mode::Roam && holds(verdict));
        modes.map(|(mode, _)| mode.name()).collect::<Vec<_>>().join(" and ")
    };
    let away = named(|verdict| matches!(verdict, Verdict::Unplayable(_)));
    let poor = named(|verdict| matches!(verdict, Verdict::Poor(_)));
    match (away.is_empty(), poor.is_empty()) {
        (true, true) => "ok".into(),
        (true, false) => format!("poor, as for {poor}"),
        (false, _) => format!("in part, it goes to other maps for {away}"),
    }
}

/// For each mode that is not good, a scale at which it was tried and is. If one suits all, they all get it.
pub(super) fn remedies(verdicts: &Verdicts, import: &Import, scale: ImageScale) -> Vec<(Mode, ImageScale)> {
    let ailing: Vec<_> =
        verdicts.each().filter(|(_, verdict)| *verdict != Verdict::Good).map(|(mode, _)| mode).collect();
    let (mut remedies, tuning) = (Vec::new(), FullTuning::shipped());
    for scale in gentler_scales(scale).take_while(|_| !ailing.is_empty()) {
        let Ok(level) = import.level(scale) else { continue };
        let arena = Venue::arena_of(level, &tuning);
        let is_good = |mode: &&Mode| Verdict::of(&arena, **mode) == Verdict::Good;
        if Mode::ALL.iter().all(|mode| is_good(&mode)) {
            return ailing.iter().map(|&mode| (mode, scale)).collect();
        }
        remedies.extend(ailing.iter().filter(is_good).map(|&mode| (mode, scale)));
    }
    remedies
}

/// In whole metres, the least change first.
fn gentler_scales(ImageScale { size, height }: ImageScale) -> impl Iterator<Item = ImageScale> {
    let usual = ImageScale::default();
    let roomy = size.max(usual.size).round();
    let mut sizes = vec![size.round(), roomy, roomy * 2, roomy * 4];
    sizes.dedup();
    let mut heights = [8, 6, 4, 2, 1].map(|eighths| (height * eighths / 8).round()).to_vec();
    heights.extend([20, 10, 5].map(Fx::from_num).into_iter().filter(|&low| low < height / 8));
    heights.dedup();
    // Height is no help to a map that is too small, so each size gets a turn soon.
    let mut scales: Vec<_> = (0..)
        .zip(sizes)
        .flat_map(|(step, size)| {
            (0..)
                .zip(heights.clone())
                .map(move |(drop, height)| (step * 3 + drop * 2, ImageScale { size, height }))
        })
        .collect();
    scales.sort_by_key(|&(change, _): &(u32, _)| change);
    scales.into_iter().skip(1).map(|(_, scale)| scale)
}
