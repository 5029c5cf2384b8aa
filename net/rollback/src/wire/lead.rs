//! How far this peer's clock is ahead of another's, and how fast it should therefore run.
//!
//! GGRS's own estimate samples on every tick, so each datagram that is lost or held back looks like a lead.
//! This one samples as a datagram arrives, when its newest input is as old as the path is long.

/// The wire counts in this many parts of a tick.
const PARTS_PER_TICK: f32 = 4.0;
/// Of each new sample.
const WEIGHT: f32 = 0.125;
/// So much is rounding.
const TOLERATED_TICKS: f32 = 0.25;
/// One peer's word counts for no more.
const MOST_TICKS: f32 = 12.0;
const SPEED_PER_TICK: f32 = 0.025;
const MOST_SPEED_CHANGE: f32 = 0.1;

/// An advantage is how many ticks the other's inputs are ahead as they arrive. Each end measures its own.
#[derive(Default)]
pub(super) struct Lead {
    our_advantage: Option<f32>,
    their_advantage: Option<f32>,
}

impl Lead {
    pub fn note_arrival(&mut self, advantage_ticks: f32) {
        let ours = self.our_advantage.get_or_insert(advantage_ticks);
        *ours += (advantage_ticks - *ours) * WEIGHT;
    }

    /// What [`Lead::to_wire`] gave at their end.
    pub fn hear(&mut self, theirs: i8) {
        self.their_advantage = (theirs != i8::MIN).then(|| f32::from(theirs) / PARTS_PER_TICK);
    }

    /// The least value says that there is none yet.
    pub fn to_wire(&self) -> i8 {
        self.our_advantage.map_or(i8::MIN, |ticks| ((ticks * PARTS_PER_TICK).round() as i8).max(-i8::MAX))
    }

    /// For the benchmarks' baseline: sampled as GGRS does it.
    pub fn note_tick(&mut self, advantage_ticks: f32) {
        self.our_advantage = Some(advantage_ticks);
    }

    pub fn their_advantage(&self) -> Option<f32> {
        self.their_advantage
    }

    /// The path's length is in both advantages, and cancels.
    pub fn ticks(&self) -> Option<f32> {
        Some(((self.their_advantage? - self.our_advantage?) / 2.0).clamp(-MOST_TICKS, MOST_TICKS))
    }
}

/// A factor on the time. One peer's lead is another's lag, so together they keep to the true tick rate.
pub(super) fn speed(leads: impl Iterator<Item = f32>) -> f32 {
    let (sum, count) = leads.fold((0.0, 0), |(sum, count), lead| (sum + lead, count + 1));
    let mean = sum / count.max(1) as f32;
    let excess = mean - mean.clamp(-TOLERATED_TICKS, TOLERATED_TICKS);
    1.0 - (excess * SPEED_PER_TICK).clamp(-MOST_SPEED_CHANGE, MOST_SPEED_CHANGE)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Of two peers whose inputs arrive with these advantages.
    fn leads(advantages: [f32; 2]) -> [Option<f32>; 2] {
        let mut ends = [Lead::default(), Lead::default()];
        ends.iter_mut().zip(advantages).for_each(|(end, advantage)| end.note_arrival(advantage));
        let said = ends.each_ref().map(Lead::to_wire);
        ends.iter_mut().zip([said[1], said[0]]).for_each(|(end, theirs)| end.hear(theirs));
        ends.each_ref().map(Lead::ticks)
    }

    #[test]
    fn the_one_ahead_slows_as_much_as_the_other_hurries_however_long_the_path() {
        for path in [0.0, 4.5, 18.0] {
            assert_eq!(leads([-path; 2]), [Some(0.0); 2]);
            let leads = leads([-path - 2.0, -path + 2.0]);
            assert_eq!(leads, [Some(2.0), Some(-2.0)]);
            let [ahead, behind] = leads.map(|lead| speed(lead.into_iter()));
            assert!(ahead < 0.97 && (ahead + behind - 2.0).abs() < 1e-6);
        }
    }

    #[test]
    fn silence_changes_nothing_and_a_liar_little() {
        let mut lead = Lead::default();
        lead.note_arrival(-3.0);
        lead.hear(Lead::default().to_wire());
        assert_eq!(speed(lead.ticks().into_iter()), 1.0);
        for lie in [i8::MAX, -i8::MAX] {
            lead.hear(lie);
            assert!((0.9..=1.1).contains(&speed(lead.ticks().into_iter())));
        }
    }
}
