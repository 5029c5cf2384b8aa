//! What the window is showing: a party, a replay, or neither.

use bevy::prelude::*;

use super::pumps::{Ending, Pumps};
use super::ui::Menu;
use super::viewer::Viewer;
use super::{Phase, Shared};
use crate::party::{Party, Plan, Role};

#[derive(Resource)]
pub struct Source {
    pub party: Option<Shared<Party>>,
    pub viewer: Option<Viewer>,
    pub pumps: Pumps,
    /// That of the first party to end, which is the command line's.
    pub first_ending: Ending,
}

impl Default for Source {
    fn default() -> Self {
        Self { party: None, viewer: None, pumps: Pumps::start(), first_ending: Shared::new(None) }
    }
}

impl Source {
    pub fn enter(&mut self, party: Party) {
        #[cfg(target_arch = "wasm32")]
        if let Some(door) = &party.door {
            let is_elsewhere = crate::browser::page_server().as_ref() != Some(&door.server);
            crate::browser::show_room(&door.code.to_string(), is_elsewhere.then(|| door.server.to_string()));
        }
        let party = Shared::new(party);
        self.pumps.add(party.clone(), self.first_ending.clone());
        self.party = Some(party);
    }

    /// Back to the menu at once. The goodbye goes on in the background.
    pub fn leave(&mut self) {
        #[cfg(target_arch = "wasm32")]
        crate::browser::show_room("", None);
        self.viewer = None;
        if let Some(party) = self.party.take() {
            party.lock().leave();
        }
    }
}

pub fn plugin(app: &mut App) {
    app.add_systems(Update, notice_the_end.before(Phase::Input));
}

fn notice_the_end(mut source: ResMut<Source>, mut menu: ResMut<Menu>, mut exit: MessageWriter<AppExit>) {
    // On a slow frame the page's timer may be waiting, and this frame should show the newest tick.
    #[cfg(target_arch = "wasm32")]
    {
        crate::browser::pump();
        let is_hosting = |party: &Party| {
            party.door.is_some() && party.client().is_some_and(|client| client.room().is_host())
        };
        crate::browser::ask_before_leaving(
            source.party.as_ref().is_some_and(|party| is_hosting(&party.lock())),
        );
    }
    let Some(party) = source.party.clone() else { return };
    let party = party.lock();
    let Some(outcome) = party.outcome() else { return };
    source.party = None;
    if party.plan.leave_at_tick.is_some() {
        exit.write(AppExit::Success);
    }
    if let Err(message) = outcome {
        let mut retry: Plan = party.plan.clone();
        if let Role::Join { is_spectator, .. } = &mut retry.role {
            *is_spectator |= party.was_refused_as_full();
        }
        menu.show_failure(message, retry);
    }
}
