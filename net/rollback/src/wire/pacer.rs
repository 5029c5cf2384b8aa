//! Chooses the ticks on which input is sent.
//!
//! A datagram's headers and its acknowledgement weigh three times what it carries, so a large room saves
//! most by sending fewer. Only a button that has changed is worth sending at once.

/// To all peers together, on average. So a room of up to five sends on every tick.
const DATAGRAMS_PER_TICK: u32 = 4;
/// The budget pays for this even in the largest room.
const LONGEST_WAIT_TICKS: u32 = 2;
/// How many rounds can be saved up for urgent input.
const SAVED_ROUNDS: u32 = 8;
/// On so many ticks in a row, since losses come in bursts.
const URGENT_ROUNDS: u32 = 3;

/// A round is one datagram to each of the other peers.
#[derive(Default)]
pub(crate) struct Pacer {
    /// In datagrams.
    saved: u32,
    waited_ticks: u32,
    urgent_rounds: u32,
}

impl Pacer {
    /// Whether a round is due, after this many more ticks.
    pub fn is_due(&mut self, ticks: u32, has_urgent_input: bool, peers: u32) -> bool {
        let most_saved = peers * SAVED_ROUNDS;
        self.saved = (self.saved + ticks * DATAGRAMS_PER_TICK).min(most_saved);
        self.waited_ticks += ticks;
        if has_urgent_input {
            self.urgent_rounds = URGENT_ROUNDS;
        }
        let can_hurry = self.urgent_rounds > 0 && self.saved >= peers;
        let has_spare = peers <= DATAGRAMS_PER_TICK || self.saved == most_saved;
        let is_due = can_hurry || has_spare || self.waited_ticks >= LONGEST_WAIT_TICKS;
        if is_due {
            self.saved = self.saved.saturating_sub(peers);
            self.waited_ticks = 0;
            self.urgent_rounds = self.urgent_rounds.saturating_sub(1);
        }
        is_due
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const TICKS: u32 = 6000;

    /// The ticks on which it sends.
    fn rounds(peers: u32, is_urgent: impl Fn(u32) -> bool) -> Vec<u32> {
        let mut pacer = Pacer::default();
        (0..TICKS).filter(|&tick| pacer.is_due(1, is_urgent(tick), peers)).collect()
    }

    #[test]
    fn a_small_room_sends_on_every_tick() {
        for peers in 1..=4 {
            assert_eq!(rounds(peers, |_| false).len(), TICKS as usize);
        }
    }

    #[test]
    fn a_large_room_keeps_to_the_budget_and_is_never_silent_for_two_ticks() {
        for (peers, urgent_every) in (5..=7).flat_map(|peers| [1, 3, 20, TICKS].map(|every| (peers, every))) {
            let rounds = rounds(peers, |tick| tick % urgent_every == 0);
            assert!(rounds.len() as u32 * peers <= TICKS * DATAGRAMS_PER_TICK, "{peers}, {urgent_every}");
            assert!(rounds.windows(2).all(|pair| pair[1] - pair[0] <= 2), "{peers}, {urgent_every}");
        }
    }

    #[test]
    fn three_presses_a_second_each_go_out_at_once_and_twice_more() {
        let is_pressed = |tick| tick > 120 && tick % 21 == 0;
        let rounds = rounds(7, is_pressed);
        for tick in (0..TICKS - 2).filter(|&tick| is_pressed(tick)) {
            assert!((tick..tick + 3).all(|tick| rounds.contains(&tick)), "{tick}");
        }
    }
}
