//! The Bevy side: a window sends commands and reads snapshots, and never waits for the network.

mod command;
mod snapshot;
mod thread;

use std::marker::PhantomData;
use std::sync::{Arc, Mutex, PoisonError};

use antics_room::MAX_LOCAL_SEATS;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bytemuck::Zeroable;
pub use command::Command;
pub use snapshot::{Person, Snapshot};
pub use thread::EndingSlot;
#[cfg(target_arch = "wasm32")]
pub use thread::pump_connections;
use thread::{Handle, NetThreads, Pump};

use crate::replay::ReplayPlayer;
use crate::{Connection, Ending, Game, LocalSeat, Pilot};

/// Adds [`Network`], [`LocalInput`] and [`Disconnected`], and keeps the [`Snapshot`] and any [`ReplayPlayer`] current.
///
/// It needs Bevy's `TimePlugin`, and no window. [`launch`](crate::launch) adds it with a command line.
pub struct RollbackPlugin<G>(PhantomData<G>);

impl<G> Default for RollbackPlugin<G> {
    fn default() -> Self {
        Self(PhantomData)
    }
}

/// In `PreUpdate`. After it, all that is known of the match stays the same for the rest of the frame.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct RollbackSystems;

impl<G: Game> Plugin for RollbackPlugin<G> {
    fn build(&self, app: &mut App) {
        let play_replay = advance_replay::<G>.run_if(resource_exists::<ReplayPlayer<G>>);
        app.init_resource::<Network<G>>()
            .init_resource::<LocalInput<G>>()
            .add_message::<Disconnected<G>>()
            .add_systems(PreUpdate, (take_snapshot::<G>, play_replay).in_set(RollbackSystems));
    }
}

/// The way into a room and out of it. Natively, dropping it, as closing the app does, says goodbye and waits to be heard.
#[derive(Resource)]
pub struct Network<G: Game> {
    // Dropped first, which is what lets the threads end.
    current: Option<Handle<G>>,
    threads: NetThreads,
}

impl<G: Game> Default for Network<G> {
    fn default() -> Self {
        Self { current: None, threads: NetThreads::default() }
    }
}

/// Bevy drops every resource as a page unloads. That may be a reload, which must keep the seat and the room.
#[cfg(target_arch = "wasm32")]
impl<G: Game> Drop for Network<G> {
    fn drop(&mut self) {
        std::mem::forget(self.current.take());
    }
}

impl<G: Game> Network<G> {
    /// Leaves any room, and pumps this connection from now on. What it returns outlasts the app.
    pub fn enter(&mut self, connection: Connection<G>) -> EndingSlot<G> {
        let (pump, handle) = Pump::new(connection);
        self.threads.spawn(pump);
        self.current.insert(handle).ending.clone()
    }

    /// The snapshot is gone by the next frame, and the goodbye goes on in the background.
    pub fn leave(&mut self) {
        self.current = None;
    }

    /// Does nothing outside a room.
    pub fn send(&self, command: Command<G>) {
        if let Some(handle) = &self.current {
            handle.send(command);
        }
    }
}

/// A visit has ended by itself: by a failure, or at [its last tick](crate::Plan::leave_at_tick).
#[derive(Message)]
pub struct Disconnected<G: Game>(EndingSlot<G>);

impl<G: Game> std::ops::Deref for Disconnected<G> {
    type Target = Ending<G>;

    fn deref(&self) -> &Ending<G> {
        self.0.get().expect("it is sent only once there is an ending")
    }
}

/// What the people at this machine are holding. Set it on every frame, and each tick takes the latest.
///
/// A clone of it is the [`Pilot`] to start a connection with.
#[derive(Resource)]
pub struct LocalInput<G: Game>(Arc<Mutex<[G::Input; MAX_LOCAL_SEATS]>>);

impl<G: Game> LocalInput<G> {
    /// `index` counts the people at this machine from 0, and is no seat. Past the fourth it does nothing.
    pub fn set(&self, index: usize, input: G::Input) {
        if let Some(held) = self.0.lock().unwrap_or_else(PoisonError::into_inner).get_mut(index) {
            *held = input;
        }
    }
}

impl<G: Game> Default for LocalInput<G> {
    fn default() -> Self {
        Self(Arc::new(Mutex::new(Zeroable::zeroed())))
    }
}

impl<G: Game> Clone for LocalInput<G> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<G: Game> Pilot<G> for LocalInput<G> {
    fn input(&mut self, _: &G::World, _: &G::State, local: LocalSeat) -> G::Input {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)[local.index]
    }
}

/// The match to draw, whether it is played, watched or replayed.
#[derive(SystemParam)]
pub struct MatchView<'w, G: Game> {
    snapshot: Option<Res<'w, Snapshot<G>>>,
    player: Option<Res<'w, ReplayPlayer<G>>>,
}

impl<G: Game> MatchView<'_, G> {
    /// The newest state, which may be a prediction. `None` outside a match.
    pub fn state(&self) -> Option<&G::State> {
        self.history().last()
    }

    /// The latest states, oldest first, to interpolate between.
    pub fn history(&self) -> &[G::State] {
        match (&self.player, &self.snapshot) {
            (Some(player), _) => player.history(),
            (None, Some(snapshot)) => &snapshot.history,
            (None, None) => &[],
        }
    }

    /// There is one in the lobby too.
    pub fn world(&self) -> Option<&Arc<G::World>> {
        match &self.player {
            Some(player) => Some(player.replay().world()),
            None => self.snapshot.as_ref()?.world.as_ref(),
        }
    }

    /// By seat. Empty with neither a room nor a replay.
    pub fn seat_names(&self) -> &[String] {
        match (&self.player, &self.snapshot) {
            (Some(player), _) => player.replay().names_at(player.position as u32),
            (None, Some(snapshot)) => &snapshot.seat_names,
            (None, None) => &[],
        }
    }
}

fn take_snapshot<G: Game>(
    mut commands: Commands,
    mut network: ResMut<Network<G>>,
    mut disconnected: MessageWriter<Disconnected<G>>,
) {
    // On a slow frame the page's timer may be waiting, and this frame should show the newest tick.
    #[cfg(target_arch = "wasm32")]
    pump_connections();
    if let Some(ended) = network.current.take_if(|handle| handle.ending.get().is_some()) {
        disconnected.write(Disconnected(ended.ending));
    }
    match network.current.as_ref().map(Handle::take_snapshot) {
        Some(Some(snapshot)) => commands.insert_resource(snapshot),
        Some(None) => {}
        None => commands.remove_resource::<Snapshot<G>>(),
    }
}

fn advance_replay<G: Game>(mut player: ResMut<ReplayPlayer<G>>, time: Res<Time>) {
    player.advance(time.delta_secs());
}
