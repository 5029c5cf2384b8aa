//! Seat tickets in a browser. Local storage has them all, so a new tab finds the one that a closed tab left.
//!
//! Web Locks would say which are in use, but a page on plain HTTP has none. So a tab keeps renewing
//! its hold, and gives it up as it closes.

use std::cell::RefCell;
use std::sync::LazyLock;

use antics_room::{Identity, RoomCode};
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use super::stores::{lasting, per_tab, store};
use crate::storage::ticket::Ticket;

const TICKET_LIFE_MS: f64 = 24.0 * 3600.0 * 1000.0;
/// How long the hold of a tab that crashed or froze stands.
const HOLD_MS: f64 = 5000.0;
const RENEW_EVERY_MS: f64 = 1000.0;

static THIS_PAGE: LazyLock<Uuid> = LazyLock::new(Uuid::new_v4);

thread_local! {
    static HELD_KEYS: RefCell<Vec<String>> = const { RefCell::new(Vec::new()) };
}

#[derive(Serialize, Deserialize)]
struct Stored {
    ticket: Ticket,
    holder: Option<Uuid>,
    used_at_ms: f64,
}

impl Stored {
    fn read(key: &str) -> Option<Self> {
        serde_json::from_str(&lasting()?.get_item(key).ok()??).ok()
    }

    fn write(key: &str, ticket: Ticket, holder: Option<Uuid>) {
        let stored = Self { ticket, holder, used_at_ms: js_sys::Date::now() };
        store(lasting(), key, &stored);
    }

    fn age_ms(&self) -> f64 {
        js_sys::Date::now() - self.used_at_ms
    }

    fn is_free(&self) -> bool {
        self.holder.is_none_or(|holder| holder == *THIS_PAGE) || self.age_ms() > HOLD_MS
    }
}

pub(in crate::storage) struct Slot {
    /// In the tab's own storage, which says whose tab this is after a reload.
    tab_key: String,
    key: String,
    renewed_at_ms: f64,
}

impl Slot {
    /// This tab's own ticket, or else the latest that no open tab holds.
    pub fn claim(game: &str, code: RoomCode, name: &str) -> (Self, Option<Ticket>) {
        let (prefix, tab_key) = key_prefixes(game, code);
        let own = per_tab()
            .and_then(|storage| serde_json::from_str::<Identity>(&storage.get_item(&tab_key).ok()??).ok());
        let is_own =
            |stored: &Stored| own.as_ref().is_some_and(|own| own.id() == stored.ticket.identity.id());
        let mut tickets = stored_tickets(&prefix, &tab_key);
        let is_own_stored = tickets.iter().any(|(_, stored)| is_own(stored));
        // A duplicated tab inherits the first one's storage. Only a reload may take what is held.
        tickets.retain(|(_, stored)| stored.is_free() || is_own(stored) && is_reload());
        let best = tickets
            .into_iter()
            .max_by_key(|(_, stored)| (is_own(stored), stored.ticket.was_kicked, stored.used_at_ms as u64));
        let new_key = format!("{tab_key}.{}", Uuid::new_v4());
        let (key, ticket) = match (own, best) {
            (Some(identity), _) if !is_own_stored => (new_key, Some(Ticket::new(name, identity))),
            (_, Some((key, stored))) => (key, Some(stored.ticket)),
            _ => (new_key, None),
        };
        HELD_KEYS.with_borrow_mut(|keys| keys.push(key.clone()));
        (Self { tab_key, key, renewed_at_ms: 0.0 }, ticket)
    }

    pub fn save(&mut self, ticket: &Ticket) {
        store(per_tab(), &self.tab_key, &ticket.identity);
        Stored::write(&self.key, ticket.clone(), Some(*THIS_PAGE));
    }

    pub fn hold(&mut self) {
        if (js_sys::Date::now() - self.renewed_at_ms).abs() > RENEW_EVERY_MS {
            self.renewed_at_ms = js_sys::Date::now();
            if let Some(stored) = Stored::read(&self.key).filter(Stored::is_free) {
                Stored::write(&self.key, stored.ticket, Some(*THIS_PAGE));
            }
        }
    }
}

impl Drop for Slot {
    fn drop(&mut self) {
        release(&self.key);
    }
}

/// A tab that crashed, or was closed too fast to say so, seems to hold its ticket for a while yet.
/// A new tab waits until the hold is renewed or lapses, lest it come as a second player.
pub(crate) struct SeatWait {
    /// The key of each hold in doubt, and when it was last renewed.
    holds: Vec<(String, f64)>,
}

impl SeatWait {
    pub fn begin(game: &str, code: RoomCode) -> Self {
        let (prefix, tab_key) = key_prefixes(game, code);
        let mut tickets = stored_tickets(&prefix, &tab_key);
        if is_reload() || tickets.iter().any(|(_, stored)| stored.is_free()) {
            tickets.clear();
        }
        Self { holds: tickets.into_iter().map(|(key, stored)| (key, stored.used_at_ms)).collect() }
    }

    pub fn is_over(&self) -> bool {
        self.holds.iter().all(|(key, used_at_ms)| {
            // A hold from the future, after the clock was set back, would not lapse.
            Stored::read(key).is_none_or(|stored| {
                stored.is_free() || stored.used_at_ms != *used_at_ms || stored.age_ms() < 0.0
            })
        })
    }
}

/// Of the game's tickets, and of one room's.
fn key_prefixes(game: &str, code: RoomCode) -> (String, String) {
    let prefix = format!("{}.seat.", game.to_ascii_lowercase());
    (prefix.clone(), format!("{prefix}{code}"))
}

fn is_reload() -> bool {
    let performance = web_sys::window().and_then(|window| window.performance());
    performance.is_some_and(|performance| {
        performance.navigation().type_() == web_sys::PerformanceNavigation::TYPE_RELOAD
    })
}

/// Call it as the page closes, so that the next tab can have its seat at once and not after five seconds.
pub fn release_seats() {
    HELD_KEYS.with_borrow(|keys| keys.iter().for_each(|key| release(key)));
}

fn release(key: &str) {
    if let Some(stored) = Stored::read(key).filter(|stored| stored.holder == Some(*THIS_PAGE)) {
        Stored::write(key, stored.ticket, None);
    }
}

/// Those of one room. Any room's that is a day old is removed on the way.
fn stored_tickets(game_prefix: &str, room_prefix: &str) -> Vec<(String, Stored)> {
    let Some(storage) = lasting() else { return Vec::new() };
    let keys = (0..storage.length().unwrap_or(0)).filter_map(|index| storage.key(index).ok()?);
    let mut tickets: Vec<_> = keys
        .filter(|key| key.starts_with(game_prefix))
        .filter_map(|key| Some((key.clone(), Stored::read(&key)?)))
        .collect();
    for (key, _) in tickets.extract_if(.., |(_, stored)| stored.age_ms() > TICKET_LIFE_MS) {
        storage.remove_item(&key).ok();
    }
    tickets.retain(|(key, _)| key.starts_with(room_prefix));
    tickets
}
