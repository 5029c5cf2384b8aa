//! The maps that a match can be played on: the host's, and the shipped ones that a cup goes on to.

use std::sync::{Arc, Mutex, PoisonError};

use antics_content::{FullTuning, ImageScale, Level, all_maps};
use antics_sim::World;
use antics_sim::party::{Arena, Arenas};

use crate::{Match, Playfield};

/// The host's map and those of a cup, ready to be played and drawn.
#[derive(Clone)]
pub struct Venue {
    fields: Vec<Playfield>,
    classic: Playfield,
    arenas: Arenas,
}

type Prepared = (Playfield, Arc<Arena>);

impl Venue {
    /// This searches each map, which takes a moment the first time.
    pub fn new(level: Level, tuning: &FullTuning) -> Self {
        let mut maps = shipped(tuning);
        let index = maps.iter().position(|(field, _)| *field.level == level);
        let is_own = level.shipped_twin().is_none();
        let (classic, (field, arena)) = match index.map(|index| maps.remove(index)) {
            Some(first) => (first.0.clone(), first),
            None => {
                let classic = Playfield::new(level, tuning.base.clone());
                (classic.clone(), prepare(laid_out(classic), tuning))
            }
        };
        let arenas = Arenas::new(arena, maps.iter().map(|(_, arena)| arena.clone()));
        Self {
            fields: std::iter::once(field).chain(maps.into_iter().map(|(field, _)| field)).collect(),
            classic,
            arenas: if is_own { arenas.staying_at_home() } else { arenas },
        }
    }

    /// One level as rules 2 play it, without the shipped ones.
    #[doc(hidden)]
    pub fn arena_of(level: Level, tuning: &FullTuning) -> Arc<Arena> {
        let map = level.laid_out(&tuning.base).unwrap_or(level.map);
        Arc::new(Arena::new(Arc::new(World::new(map, tuning.base.clone())), tuning.party.clone()))
    }

    /// Searches the shipped maps now. Call it before entering a room, which a second's silence would trouble.
    pub fn prepare_shipped(tuning: &FullTuning) {
        shipped(tuning);
    }

    /// As the rules need them.
    pub fn arenas(&self) -> &Arenas {
        &self.arenas
    }

    /// By the number that a round has. 0 is the host's.
    pub fn field(&self, arena: u8) -> &Playfield {
        &self.fields[usize::from(arena)]
    }

    /// The host's map under rules 1, which keep the sites and spawns that its level has.
    pub fn classic(&self) -> &Playfield {
        &self.classic
    }

    /// Where a match is being played now.
    pub fn field_of(&self, state: &Match) -> &Playfield {
        state.party().map_or(&self.classic, |party| self.field(party.round.arena))
    }
}

fn laid_out(field: Playfield) -> Playfield {
    let tuning = field.world.tuning();
    match field.level.laid_out(tuning) {
        Some(map) => Playfield { world: Arc::new(World::new(map, tuning.clone())), level: field.level },
        None => field,
    }
}

fn prepare(field: Playfield, tuning: &FullTuning) -> Prepared {
    let arena = Arc::new(Arena::new(field.world.clone(), tuning.party.clone()));
    (field, arena)
}

/// Kept, so that a change of map in the lobby does not search them all again.
fn shipped(tuning: &FullTuning) -> Vec<Prepared> {
    /// A room's, and the shipped one for the match behind the menu.
    const TUNINGS_KEPT: usize = 2;
    static KEPT: Mutex<Vec<(FullTuning, Vec<Prepared>)>> = Mutex::new(Vec::new());
    // Never held during a search, or the window's would keep the room waiting.
    let kept = || KEPT.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some((_, maps)) = kept().iter().find(|(known, _)| known == tuning) {
        return maps.clone();
    }
    let load = |name| Level::load(name, ImageScale::default()).expect("it is shipped").level;
    let maps: Vec<_> =
        all_maps().map(|name| prepare(Playfield::new(load(name), tuning.base.clone()), tuning)).collect();
    let mut kept = kept();
    kept.truncate(TUNINGS_KEPT - 1);
    kept.insert(0, (tuning.clone(), maps.clone()));
    maps
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_menus_tuning_does_not_make_a_room_search_the_maps_again() {
        let rooms = FullTuning::parse("[ant]\nrun_m_s = 9").unwrap();
        let before = shipped(&rooms);
        Venue::prepare_shipped(&FullTuning::shipped());
        assert!(Arc::ptr_eq(&before[0].1, &shipped(&rooms)[0].1));
    }
}
