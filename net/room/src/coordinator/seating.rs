//! Which seats a newcomer gets.

use std::cmp::Reverse;

use crate::{PlayerId, Presence, RoomState};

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

/// Their own seats first, and then the ones that cost others least. `None` unless all `wanted` can be had.
pub(super) fn choose_seats(
    room: &RoomState,
    id: PlayerId,
    wanted: usize,
    has_abandoned: impl Fn(PlayerId) -> bool,
) -> Option<Vec<usize>> {
    let vacancy = |seat: usize| match room.holder_of(seat) {
        None if room.epoch.in_match && room.epoch.bots[seat] => Some(Vacancy::Bot),
        None => Some(Vacancy::Empty),
        Some(holder) if holder.id == id => None,
        Some(holder) => match holder.presence {
            Presence::Left => Some(Vacancy::Left),
            Presence::Dropped if has_abandoned(holder.id) => Some(Vacancy::Abandoned),
            Presence::Dropped | Presence::Present | Presence::Away => None,
        },
    };
    // An absent machine loses its last seat first, so that those it keeps are still the same people's.
    let place_at_its_machine = |seat: usize| {
        room.holder_of(seat).and_then(|holder| holder.seats.iter().position(|&held| held == seat))
    };
    let mut vacancies: Vec<_> = (0..room.seat_count)
        .filter_map(|seat| Some((vacancy(seat)?, Reverse(place_at_its_machine(seat)), seat)))
        .collect();
    vacancies.sort();
    let own = room.player(id).into_iter().flat_map(|player| player.seats.iter().copied());
    let seats: Vec<_> = own.chain(vacancies.into_iter().map(|(.., seat)| seat)).take(wanted).collect();
    (seats.len() == wanted).then_some(seats)
}
