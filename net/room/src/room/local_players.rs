//! The people at this machine, who may come and go while it is in the room.

use super::Room;
use crate::LocalPlayer;
use crate::coordinator::vacancies;
use crate::local_player::are_sound;

impl Room {
    /// Everyone who plays here, with a seat or waiting for one, in the order of their indices.
    pub fn local_players(&self) -> &[LocalPlayer] {
        &self.profile.locals
    }

    /// Whoever stays keeps their seat, and a newcomer gets one as soon as one is free. A list that is empty, or
    /// has an index twice or out of range, changes nothing.
    pub fn set_local_players(&mut self, mut locals: Vec<LocalPlayer>) {
        locals.sort_by_key(|local| local.index);
        locals.iter_mut().for_each(LocalPlayer::clean);
        if are_sound(&locals) {
            self.profile.locals = locals;
            self.refresh();
        }
    }

    /// How many more people the room could seat. After a refusal for want of seats, how many it could then.
    pub fn free_seats(&self) -> usize {
        let count = |state| vacancies(state, |holder| self.absences.has_abandoned(holder, self.now)).len();
        self.seats_at_refusal.or(self.state().map(count)).unwrap_or(0)
    }
}
