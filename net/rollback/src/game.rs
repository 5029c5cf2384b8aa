//! What a game must be for this crate to play it.

use antics_room::PlayerId;
use bytemuck::Pod;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::FieldDifference;
use crate::replay::Track;

/// The most that one seat's input may take.
pub const MAX_INPUT_BYTES: usize = 16;
/// The most that an encoded state may take. Aim for a few kilobytes.
///
/// Whenever someone comes or goes, one peer has about a second to send it to seven others. At this size
/// that takes an uplink of 2 Mbit/s.
pub const MAX_STATE_BYTES: usize = 32 * 1024;

/// A game's rules, as functions of plain data.
///
/// Every function must give the same result on every machine, and every time. So use integers and not
/// floats, keep any random generator in the state, and read no clock, file or `HashMap`'s order. A
/// [`SyncTest`](crate::SyncTest) finds most mistakes.
pub trait Game: Sized + Send + Sync + 'static {
    /// In ASCII letters and digits. It marks replays and names the folder that they go to.
    const NAME: &'static str;
    /// From 1 to 8.
    const SEATS: usize;
    /// Raise it whenever the same inputs would give another state. Peers must agree on it.
    const RULES_VERSION: u32 = 1;
    /// For a game that still plays its older rules. [`Game::RULES_VERSION`] is then the oldest, and
    /// [`Game::rules_of`] and [`Game::check_settings`] tell them apart.
    const NEWEST_RULES_VERSION: u32 = Self::RULES_VERSION;
    /// The most that a player's [`Attachment`](crate::Attachment) may take. With 0 the game has none.
    const MAX_ATTACHMENT_BYTES: usize = 0;

    /// All that stays the same during a match, and so is never rolled back.
    type World: Send + Sync;
    /// All that changes. It must encode in [`MAX_STATE_BYTES`], and be cheap to clone: that happens several
    /// times a tick, and [`HISTORY_TICKS`](crate::HISTORY_TICKS) times for each snapshot that a window takes.
    type State: Clone + PartialEq + Serialize + DeserializeOwned + Send + Sync;
    /// What one seat asks for in one tick, in 1 to [`MAX_INPUT_BYTES`] bytes.
    ///
    /// Every bit pattern must be valid, and all zeros must do nothing. A late input is predicted by
    /// repeating the last, so it should say what is held and not what has just been pressed.
    type Input: Pod + Send + Sync;
    /// What the host chooses for a match, apart from the level.
    type Settings: Clone + Default + Serialize + DeserializeOwned + Send + Sync;
    /// What lets a replay be watched after the rules have changed, or `()` for nothing.
    type Track: Track<Self>;

    /// Makes the world from the host's level. The bytes may come from a peer or a file, so check them.
    fn load(level: &[u8], tuning: &Tuning) -> Result<Self::World, String>;

    /// The state before the first tick. [`Game::reseat`] follows at once.
    fn start(world: &Self::World, settings: &Self::Settings, seed: u64) -> Self::State;

    /// Puts people and bots in their seats, between two ticks. `roster` may be the same as before.
    fn reseat(world: &Self::World, state: &mut Self::State, roster: &[Seat]);

    /// One tick. `inputs` is by seat, and zero for each seat that no person plays.
    fn step(world: &Self::World, state: &mut Self::State, inputs: &[Self::Input]);

    /// Whether the match is decided, so that a rematch can be asked for. Ticks go on meanwhile.
    fn is_over(state: &Self::State) -> bool;

    /// Whether this change of a seat's input is worth a datagram at once. In a room of over five machines, any
    /// other may wait a tick. Say no to what changes all the time, such as a mouse's aim, so that buttons go first.
    fn is_urgent(before: &Self::Input, after: &Self::Input) -> bool {
        bytemuck::bytes_of(before) != bytemuck::bytes_of(after)
    }

    /// Refuses a state from a peer or a file that could make [`Game::step`] panic.
    fn check(_world: &Self::World, _state: &Self::State) -> Result<(), String> {
        Ok(())
    }

    /// Reads a state's postcard bytes. Write your own only if its `Deserialize` cannot.
    fn decode(bytes: &[u8]) -> Option<Self::State> {
        match postcard::take_from_bytes(bytes) {
            Ok((state, [])) => Some(state),
            _ => None,
        }
    }

    /// The version of the rules that a match is played under, which its replay is marked with.
    fn rules_of(_state: &Self::State) -> u32 {
        Self::RULES_VERSION
    }

    /// Leaves a room whose encoded settings this version cannot play. The words follow "The room has".
    fn check_settings(_bytes: &[u8]) -> Result<(), String> {
        Ok(())
    }

    /// Where two states differ, for the report of a desync or a sync test.
    fn differences(one: &Self::State, other: &Self::State) -> Vec<FieldDifference> {
        crate::differences(one, other)
    }

    /// What to call a seat that no player holds.
    fn bot_name(seat: usize) -> String {
        format!("Bot {}", seat + 1)
    }

    /// Adds a confirmed tick to [one total for each seat](crate::MatchStats::measures), such as distance.
    fn measure(_before: &Self::State, _after: &Self::State, _totals: &mut [f64]) {}
}

/// Fails to compile for a game that is over a limit.
pub(crate) const fn assert_within_limits<G: Game>() {
    assert!(G::SEATS >= 1 && G::SEATS <= antics_room::SEATS, "Game::SEATS must be from 1 to 8");
    let input_bytes = size_of::<G::Input>();
    assert!(input_bytes >= 1 && input_bytes <= MAX_INPUT_BYTES, "Game::Input must take 1 to 16 bytes");
}

/// Who plays a seat.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Occupant {
    /// Nobody.
    #[default]
    Empty,
    /// A person, through their input.
    Human,
    /// The game itself, in [`Game::step`]: as one of the host's bots, or for an owner who is not there.
    Bot,
}

/// One entry of a roster.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Seat {
    /// Who plays it.
    pub occupant: Occupant,
    /// Whose it is, also while a bot stands in. While this stays the same, keep the seat's score.
    pub owner: Option<PlayerId>,
}

impl Seat {
    /// For a game's own tests of [`Game::reseat`].
    pub fn new(occupant: Occupant, owner: Option<PlayerId>) -> Self {
        Self { occupant, owner }
    }
}

/// Named numbers that a game's rules take from outside. Most games have none.
///
/// They are not sent: peers with other tuning are refused. A replay keeps its own.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tuning {
    values: Vec<(String, i64)>,
    hash: u64,
}

impl Tuning {
    /// Peers compare a hash of the names and values, in this order.
    pub fn new(values: Vec<(String, i64)>) -> Self {
        let hash = if values.is_empty() { 0 } else { crate::checksum(&values) };
        Self { values, hash }
    }

    /// For a game whose released peers hash their tuning in another way.
    #[doc(hidden)]
    pub fn with_hash(self, hash: u64) -> Self {
        Self { hash, ..self }
    }

    /// `None` in a replay from before the game had this number.
    pub fn get(&self, name: &str) -> Option<i64> {
        self.values.iter().find(|(key, _)| key == name).map(|(_, value)| *value)
    }

    pub(crate) fn values(&self) -> &[(String, i64)] {
        &self.values
    }

    pub(crate) fn hash(&self) -> u64 {
        self.hash
    }
}
