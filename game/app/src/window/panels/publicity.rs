//! The host's two ways to be reached without typing an address: the local network, and the router.

use antics_rollback::{Command, InviteInfo, PortForward};
use bevy_egui::egui::Ui;

use crate::window::connect::InRoom;
use crate::window::ui::widgets::{self, caption};

pub fn show(ui: &mut Ui, room: &InRoom, invite: &InviteInfo) {
    ui.horizontal_wrapped(|ui| {
        // The server stays on its machine when the room is handed on.
        match invite.port_forward {
            PortForward::Closed | PortForward::Failed(_) => {
                port_button(ui, room, "Open to the internet", true)
            }
            PortForward::Asking => port_button(ui, room, "Asking the router…", false),
            PortForward::Open(_) => port_button(ui, room, "Close to the internet", false),
            _ => {}
        }
        let mut is_announced = invite.is_announced;
        if (room.is_host() || is_announced) && widgets::toggle(ui, &mut is_announced, "Show nearby") {
            room.send(Command::SetAnnounced(is_announced));
        }
    });
    match (&invite.port_forward, invite.nearby_link()) {
        (PortForward::Failed(complaint), _) => widgets::warning(ui, complaint),
        (PortForward::Open(_), Some(link)) => caption(ui, &format!("On this network: {link}")),
        _ => {}
    }
}

fn port_button(ui: &mut Ui, room: &InRoom, label: &str, opens: bool) {
    if widgets::small_button(ui, label, label) {
        room.send(Command::SetPortOpen(opens));
    }
}
