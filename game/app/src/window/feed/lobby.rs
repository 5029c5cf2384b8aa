//! Running about while the room fills.

use antics_rollback::{Command, Network, Snapshot};
use antics_session::{Party, Playground};
use bevy::diagnostic::FrameCount;
use bevy::prelude::*;

use super::pace::Pace;
use crate::window::frame::{RenderFrame, Show};
use crate::window::player::{LocalPlayer, PlayerControls};

pub fn play(
    mut frame: ResMut<RenderFrame>,
    mut kept: Local<Option<Playground>>,
    mut pace: Local<Pace>,
    players: Query<(&LocalPlayer, &PlayerControls)>,
    snapshot: Option<Res<Snapshot<Party>>>,
    network: Res<Network<Party>>,
    frames: Res<FrameCount>,
) {
    if frame.show != Show::Lobby || frame.is_cut {
        *kept = None;
    }
    let (Show::Lobby, Some(snapshot)) = (frame.show, snapshot) else { return };
    let Some(room) = &snapshot.room else { return };
    // A new seed tells the controls and the view that these are new bodies.
    let playground =
        kept.get_or_insert_with(|| Playground::new(frame.venue.arenas().clone(), frames.0.into()));
    let holder = |seat| room.holder_of(seat).filter(|player| player.is_member());
    playground.reseat(std::array::from_fn(|seat| holder(seat).map(|player| player.id.0)));
    for player in room.members().filter(|player| player.id != snapshot.me) {
        if let Some(presence) = snapshot.person(player.id).presence {
            playground.hear_all(player.seats(), &presence);
        }
    }
    for _ in 0..pace.ticks(frame.seconds) {
        for (player, controls) in players {
            if let Some(seat) = frame.local_seats[player.index] {
                let input = controls.lock().next_input_in(&frame.world, &playground.state().base, seat);
                playground.steer(seat, input);
            }
        }
        playground.step();
    }
    if !snapshot.is_spectator {
        network.send(Command::SetPresence(playground.presence_of_all(snapshot.local_seats())));
    }
    frame.set_history(playground.history());
}
