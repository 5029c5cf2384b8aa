//! For a page that covers a match, which may have started behind it.

use antics_rollback::Snapshot;
use antics_session::Party;
use bevy_egui::egui::Ui;

use crate::window::ui::widgets::warning;

pub fn show(ui: &mut Ui, snapshot: Option<&Snapshot<Party>>) {
    let Some(snapshot) = snapshot else { return };
    let is_online = snapshot.invite.is_some();
    if is_online && !snapshot.history.is_empty() && snapshot.result.is_none() {
        warning(ui, "The match is under way.");
    }
}
