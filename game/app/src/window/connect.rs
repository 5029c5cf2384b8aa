//! Getting into a room, acting in it, and hearing that it has ended.

use antics_rollback::{
    Command, Connection, Destination, Disconnected, Network, Plan, RollbackSystems, Snapshot,
};
use antics_room::{Order, RoomSettings};
use antics_session::Party;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::player::LocalPilot;
use super::sofa::Seated;

/// What has gone wrong, for the menu and its pages to say.
#[derive(Resource, Default)]
pub struct Complaint {
    pub message: Option<String>,
    /// What failed, if it is worth trying again.
    pub retry: Option<Plan<Party>>,
}

/// For the screens that lead into a room.
#[derive(SystemParam)]
pub struct Entrance<'w> {
    pub complaint: ResMut<'w, Complaint>,
    network: ResMut<'w, Network<Party>>,
    pilot: Res<'w, LocalPilot>,
    seated: Res<'w, Seated>,
}

impl Entrance<'_> {
    /// With everyone who is at this machine now.
    pub fn enter(&mut self, mut plan: Plan<Party>) {
        *self.complaint = Complaint::default();
        plan.name = self.seated.name.clone();
        plan.local_players.clone_from(&self.seated.players);
        plan.restores_local_players = true;
        self.network.enter(Connection::start(plan, Box::new(self.pilot.clone())));
    }
}

/// For the screens inside a room: its snapshot, and commands to it.
#[derive(SystemParam, Deref)]
pub struct InRoom<'w> {
    #[deref]
    snapshot: Res<'w, Snapshot<Party>>,
    network: ResMut<'w, Network<Party>>,
}

impl InRoom<'_> {
    pub fn send(&self, command: Command<Party>) {
        self.network.send(command);
    }

    pub fn order(&self, order: Order) {
        self.send(Command::Order(order));
    }

    pub fn room_settings(&self) -> RoomSettings {
        self.room.as_ref().map(|room| room.settings).unwrap_or_default()
    }

    pub fn is_online(&self) -> bool {
        self.invite.is_some()
    }

    /// It takes everyone at this machine.
    pub fn leave_label(&self) -> &'static str {
        if self.local_players.len() > 1 { "All leave" } else { "Leave" }
    }

    /// Back to the menu at once. The goodbye goes on in the background.
    pub fn leave(&mut self) {
        #[cfg(target_arch = "wasm32")]
        crate::page::show_room("", None);
        self.network.leave();
    }
}

pub fn plugin(app: &mut App) {
    app.add_systems(PreUpdate, hear_of_the_end.after(RollbackSystems));
    #[cfg(target_arch = "wasm32")]
    app.add_systems(Update, tell_the_page);
}

fn hear_of_the_end(
    mut endings: MessageReader<Disconnected<Party>>,
    mut complaint: ResMut<Complaint>,
    mut exit: MessageWriter<AppExit>,
) {
    for ending in endings.read() {
        if ending.plan.leave_at_tick.is_some() {
            exit.write(AppExit::Success);
        }
        if ending.failure.is_some() {
            let mut retry = ending.plan.clone();
            if let Destination::Join { is_spectator, .. } = &mut retry.destination {
                *is_spectator |= ending.was_full;
            }
            *complaint = Complaint { message: ending.failure.clone(), retry: Some(retry) };
        }
    }
}

/// Puts the room in the page's address, keeps the screen awake, and has the page ask before its host leaves.
#[cfg(target_arch = "wasm32")]
fn tell_the_page(
    snapshot: Option<Res<Snapshot<Party>>>,
    replay: Option<Res<antics_rollback::replay::ReplayPlayer<Party>>>,
    mut shown: Local<Option<antics_room::RoomCode>>,
) {
    use crate::page;

    let invite = snapshot.as_ref().and_then(|snapshot| snapshot.invite.as_ref());
    if let Some(invite) = invite.filter(|invite| *shown != Some(invite.code)) {
        let is_elsewhere = page::page_server().as_ref() != Some(&invite.server);
        page::show_room(&invite.code.to_string(), is_elsewhere.then(|| invite.server.to_string()));
    }
    *shown = invite.map(|invite| invite.code);
    page::keep_awake(snapshot.is_some() || replay.is_some());
    page::ask_before_leaving(
        invite.is_some() && snapshot.as_ref().is_some_and(|snapshot| snapshot.is_host()),
    );
}
