//! Pumps parties apart from the frames: on a thread natively, from the page's timer in a browser.
//! A hidden tab draws no frames and a shader can take seconds, and the room must not go silent.

use antics_session::FullReport;

use super::Shared;
use crate::party::Party;

/// A party's report and how it ended.
pub type Ending = Shared<Option<(FullReport, Result<(), String>)>>;

/// Every party that has not ended, including any that is still saying goodbye.
#[derive(Clone)]
pub struct Pumps(Shared<Vec<(Shared<Party>, Ending)>>);

impl Pumps {
    #[cfg(not(target_arch = "wasm32"))]
    pub fn start() -> Self {
        let pumps = Self(Shared::new(Vec::new()));
        let for_thread = pumps.clone();
        std::thread::spawn(move || {
            loop {
                let is_busy = for_thread.pump(false);
                std::thread::sleep(std::time::Duration::from_millis(if is_busy { 2 } else { 20 }));
            }
        });
        pumps
    }

    #[cfg(target_arch = "wasm32")]
    pub fn start() -> Self {
        let pumps = Self(Shared::new(Vec::new()));
        crate::browser::keep_pumping(pumps.clone());
        pumps
    }

    pub(super) fn add(&self, party: Shared<Party>, ending: Ending) {
        self.0.lock().push((party, ending));
    }

    /// Returns whether any party is left.
    pub fn pump(&self, is_hidden: bool) -> bool {
        let mut parties = self.0.lock();
        parties.retain(|(party, ending)| {
            let mut party = party.lock();
            let is_away = is_hidden || party.is_idle;
            if let Some(client) = party.client_mut() {
                client.room_mut().set_away(is_away);
            }
            party.pump();
            let Some(outcome) = party.outcome() else { return true };
            ending.lock().get_or_insert((
                party.client().map(|client| client.full_report()).unwrap_or_default(),
                outcome,
            ));
            false
        });
        !parties.is_empty()
    }

    /// Says goodbye, and waits until it has been heard.
    #[cfg(not(target_arch = "wasm32"))]
    pub(super) fn leave_all(&self) {
        self.0.lock().iter().for_each(|(party, _)| party.lock().leave());
        while self.pump(false) {
            std::thread::sleep(std::time::Duration::from_millis(2));
        }
    }
}
