//! The match as this peer has it: the simulation, and all that follows each tick that it confirms.

use std::time::Duration;

use antics_room::{Charter, Desync, PlayerId, Repair};
use antics_sim::{Mode, Rules, State};

use super::feed::Feed;
use super::lineup::{Lineup, fill_seats};
use super::playback::{Head, Past, Playback, Step};
use super::recording::Recording;
use super::simulation::{Simulation, open_snapshot};
use super::stats::MatchStats;
use super::venue::Venue;
use crate::timeline::Frame;

pub(super) struct Game {
    pub simulation: Simulation,
    pub playback: Playback,
    pub feed: Feed,
    pub stats: MatchStats,
    pub recording: Recording,
    /// The report and the replay end once this tick is confirmed or the match is decided.
    last_tick: Option<u32>,
}

impl Game {
    pub fn new(simulation: Simulation, last_tick: Option<u32>) -> Self {
        let (playback, feed, stats, recording) = Default::default();
        Self { simulation, playback, feed, stats, recording, last_tick }
    }

    pub fn confirmed(&self) -> Option<&State> {
        Some(self.simulation.timeline()?.confirmed())
    }

    /// Takes an epoch from the room. A match that is under way resumes from `snapshot`.
    pub fn begin(
        &mut self,
        venue: &Venue,
        charter: &Charter,
        me: PlayerId,
        snapshot: Option<&[u8]>,
        desync: Option<&Desync>,
    ) -> Result<(), String> {
        let mut void_from = desync.filter(|desync| desync.odd.contains(&me)).map(|desync| desync.tick);
        let waiting = self.playback.take_all();
        self.show(venue, waiting);
        let lineup = Lineup::of(charter);
        let mut state = match snapshot {
            Some(bytes) => {
                let (state, inputs) = open_snapshot(bytes, &venue.world)?;
                if !self.simulation.catch_up(&state, &inputs) {
                    void_from = Some(self.stats.parting_tick(&lineup).min(void_from.unwrap_or(u32::MAX)));
                }
                while self.confirm_next().is_some() {}
                state
            }
            None => {
                let mode = if charter.settings.free_roam { Mode::Roam } else { Mode::Hill };
                State::new(
                    &venue.world,
                    Rules { mode, sliding: charter.settings.sliding },
                    charter.epoch.seed,
                )
            }
        };
        // After a desync the wrong ticks stay in the replay, as evidence.
        if let (Some(tick), None) = (void_from, desync) {
            self.recording.retract(tick);
        }
        fill_seats(&venue.world, charter, &mut state);
        self.stand_at(venue, state, lineup, void_from);
        self.playback.reset(Some(Head { epoch: charter.epoch.id, state }));
        self.simulation.start(charter, me)
    }

    fn stand_at(&mut self, venue: &Venue, state: State, lineup: Lineup, void_from: Option<u32>) {
        if self.confirmed().is_some_and(|old| old.seed != state.seed) {
            self.recording.finish();
        }
        self.simulation.stand_at(venue.world.clone(), state);
        self.stats.begin_epoch(&state, &lineup, void_from);
        if !self.stats.is_frozen() {
            self.recording.key(venue, &state, lineup.names.clone());
        }
        self.feed.open(&state, lineup, void_from);
    }

    /// Back to the lobby.
    pub fn end(&mut self) {
        self.recording.finish();
        self.simulation.unload();
        self.playback.reset(None);
        self.feed = Feed::default();
        self.stats.rest();
    }

    /// Puts a desync on record. Returns this player's own state at its first bad tick.
    pub fn note_repair(&mut self, Repair { desync, .. }: &Repair) -> Option<State> {
        self.stats.note_desync();
        self.simulation.injected.take_if(|injected| injected.tick <= desync.tick && !injected.recurs);
        let own = self.simulation.confirmed_since(desync.tick).next()?.state;
        if own.tick != desync.tick || !self.simulation.is_player() {
            return None;
        }
        self.recording.testify(self.simulation.confirmed_since(desync.tick));
        Some(own)
    }

    /// Confirms one more tick, if there is one.
    pub fn confirm_next(&mut self) -> Option<Frame> {
        let frame = self.simulation.confirm_next()?;
        self.feed.confirm(&frame);
        self.stats.confirm(&frame);
        self.recording.tick(&frame);
        if self.last_tick.is_some_and(|last| frame.state.tick >= last || frame.state.winner.is_some()) {
            self.recording.finish();
            self.stats.freeze();
        }
        Some(frame)
    }

    /// Plays out as much of what a player has sent as is due.
    pub fn watch(&mut self, venue: &Venue, elapsed: Duration) {
        self.stats.rest();
        let due = self.playback.take_due(elapsed);
        self.show(venue, due);
    }

    fn show(&mut self, venue: &Venue, steps: Vec<Step>) {
        for step in steps {
            match step {
                Step::Tick { state, inputs } => {
                    self.simulation.append(&state, inputs);
                    self.confirm_next();
                }
                // The host has gone through the lobby to another map since this was checked.
                Step::Open { lineup, .. } if lineup.level != venue.fingerprint => return self.end(),
                Step::Open { state, lineup, past } => {
                    let void_from = match past {
                        Past::Continued { void_from } => void_from,
                        Past::Unknown => Some(self.stats.parting_tick(&lineup)),
                    };
                    if let Some(tick) = void_from {
                        self.recording.retract(tick);
                    }
                    self.stand_at(venue, state, *lineup, void_from);
                }
            }
        }
    }
}
