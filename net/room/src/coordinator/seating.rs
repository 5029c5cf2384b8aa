//! Which seats the people at a machine get.

use std::cmp::Reverse;

use crate::player::Seating;
use crate::{LocalPlayer, Player, PlayerId, Presence, RoomState};

/// The seats that can be given, in the order in which they are.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Vacancy {
    Empty,
    Bot,
    /// Its holder said goodbye.
    Left,
    /// Its holder vanished long ago.
    Abandoned,
}

/// The seats that can be given, those that cost others least first.
pub(crate) fn vacancies(room: &RoomState, has_abandoned: impl Fn(PlayerId) -> bool) -> Vec<usize> {
    let vacancy = |seat: usize| match room.holder_of(seat) {
        None if room.epoch.in_match && room.epoch.bots[seat] => Some(Vacancy::Bot),
        None => Some(Vacancy::Empty),
        Some(holder) => match holder.presence {
            Presence::Left => Some(Vacancy::Left),
            Presence::Dropped if has_abandoned(holder.id) => Some(Vacancy::Abandoned),
            Presence::Dropped | Presence::Present | Presence::Away => None,
        },
    };
    // An absent machine loses its last seat first.
    let index_in = |seat: usize| Some(room.holder_of(seat)?.local_in(seat)?.index);
    let mut vacancies: Vec<_> = (0..room.seat_count)
        .filter_map(|seat| Some((vacancy(seat)?, Reverse(index_in(seat)), seat)))
        .collect();
    vacancies.sort();
    vacancies.into_iter().map(|(.., seat)| seat).collect()
}

/// Each keeps their own seat, and the rest get `vacancies`. A machine that has no seat yet gets all or none.
pub(super) fn choose_seats(
    holder: Option<&Player>,
    wanted: &[LocalPlayer],
    vacancies: Vec<usize>,
) -> Option<Seating> {
    let own_seat = |local: &LocalPlayer| holder?.seat_of(local.index);
    let kept: Vec<_> = wanted.iter().filter_map(own_seat).collect();
    // Its own come last, so that nobody inherits a score who need not.
    let own = holder.into_iter().flat_map(|holder| holder.seats()).copied().filter(|_| kept.is_empty());
    let mut free =
        vacancies.into_iter().filter(|&seat| holder.is_none_or(|own| !own.seats.contains(&seat))).chain(own);
    let seating: Seating = wanted
        .iter()
        .filter_map(|local| Some((own_seat(local).or_else(|| free.next())?, local.clone())))
        .collect();
    let fits = holder.is_some() || seating.len() == wanted.len();
    (fits && !seating.is_empty()).then_some(seating)
}
