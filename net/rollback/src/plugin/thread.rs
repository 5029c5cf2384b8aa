//! Pumps a connection apart from the frames: on a thread natively, from the page's timer in a browser.
//! A hidden tab draws no frames and a shader can take seconds, and the room must not go silent.

use std::sync::mpsc::{Receiver, Sender, TryRecvError, channel};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use web_time::Instant;

use super::command::Command;
use super::snapshot::Snapshot;
use crate::{Connection, Ending, Game, TICK};

/// Holds the ending of a visit, once it has one.
pub type EndingSlot<G> = Arc<OnceLock<Ending<G>>>;

/// The newest snapshot that has not been taken. It is locked only to put one in or take one out.
struct Mailbox<G: Game>(Mutex<Option<Snapshot<G>>>);

impl<G: Game> Mailbox<G> {
    fn swap(&self, snapshot: Option<Snapshot<G>>) -> Option<Snapshot<G>> {
        std::mem::replace(&mut *self.0.lock().unwrap_or_else(PoisonError::into_inner), snapshot)
    }
}

/// The window's end. Dropping it says goodbye to the room.
pub(super) struct Handle<G: Game> {
    commands: Sender<Command<G>>,
    mailbox: Arc<Mailbox<G>>,
    pub ending: EndingSlot<G>,
}

impl<G: Game> Handle<G> {
    pub fn send(&self, command: Command<G>) {
        self.commands.send(command).ok();
    }

    pub fn take_snapshot(&self) -> Option<Snapshot<G>> {
        self.mailbox.swap(None)
    }
}

/// The network's end.
pub(super) struct Pump<G: Game> {
    connection: Connection<G>,
    commands: Receiver<Command<G>>,
    mailbox: Arc<Mailbox<G>>,
    ending: EndingSlot<G>,
    is_away: bool,
    published_at: Instant,
    published_tick: Option<u32>,
}

impl<G: Game> Pump<G> {
    pub fn new(connection: Connection<G>) -> (Self, Handle<G>) {
        let (sender, commands) = channel();
        let mailbox = Arc::new(Mailbox(Mutex::new(Some(Snapshot::of(&connection)))));
        let ending = EndingSlot::default();
        let handle = Handle { commands: sender, mailbox: mailbox.clone(), ending: ending.clone() };
        let published_at = Instant::now();
        (
            Self {
                connection,
                commands,
                mailbox,
                ending,
                is_away: false,
                published_at,
                published_tick: None,
            },
            handle,
        )
    }

    /// Returns whether the visit goes on.
    fn run_once(&mut self, is_hidden: bool) -> bool {
        let has_obeyed = self.obey();
        if let Some(peer) = self.connection.peer_mut() {
            peer.room_mut().set_away(self.is_away || is_hidden);
        }
        self.connection.pump();

        let tick = self.connection.peer().and_then(|peer| Some(peer.timeline()?.latest_tick()));
        if has_obeyed || tick != self.published_tick || self.published_at.elapsed() > TICK {
            self.published_at = Instant::now();
            self.published_tick = tick;
            self.mailbox.swap(Some(Snapshot::of(&self.connection)));
        }
        let Some(ending) = self.connection.ending() else { return true };
        self.ending.get_or_init(|| ending);
        false
    }

    /// Returns whether there was any command.
    fn obey(&mut self) -> bool {
        let mut has_obeyed = false;
        loop {
            match self.commands.try_recv() {
                Ok(command) => command.apply(&mut self.connection, &mut self.is_away),
                Err(TryRecvError::Empty) => return has_obeyed,
                Err(TryRecvError::Disconnected) => {
                    self.connection.leave();
                    return has_obeyed;
                }
            }
            has_obeyed = true;
        }
    }
}

/// Every visit that has not ended, including any that is still saying goodbye.
#[derive(Default)]
pub(super) struct NetThreads(#[cfg(not(target_arch = "wasm32"))] Vec<std::thread::JoinHandle<()>>);

#[cfg(not(target_arch = "wasm32"))]
impl NetThreads {
    pub fn spawn<G: Game>(&mut self, mut pump: Pump<G>) {
        self.0.retain(|thread| !thread.is_finished());
        self.0.push(std::thread::spawn(move || {
            while pump.run_once(false) {
                std::thread::sleep(crate::PUMP_EVERY);
            }
        }));
    }
}

/// Waits until each goodbye has been heard, which takes about two seconds at most.
#[cfg(not(target_arch = "wasm32"))]
impl Drop for NetThreads {
    fn drop(&mut self) {
        self.0.drain(..).for_each(|thread| drop(thread.join()));
    }
}

#[cfg(target_arch = "wasm32")]
thread_local! {
    static PUMPS: std::cell::RefCell<Vec<Box<dyn FnMut(bool) -> bool>>> = Default::default();
}

#[cfg(target_arch = "wasm32")]
impl NetThreads {
    pub fn spawn<G: Game>(&mut self, mut pump: Pump<G>) {
        PUMPS.with_borrow_mut(|pumps| pumps.push(Box::new(move |is_hidden| pump.run_once(is_hidden))));
    }
}

/// In a browser, pumps every connection. The plugin does so on each frame.
///
/// A hidden tab has no frames. Call this from a worker's timer too, or its player drops out until it is shown again.
#[cfg(target_arch = "wasm32")]
pub fn pump_connections() {
    let document = web_sys::window().and_then(|window| window.document());
    let is_hidden = document.is_some_and(|document| document.hidden());
    PUMPS.with_borrow_mut(|pumps| pumps.retain_mut(|pump| pump(is_hidden)));
}
