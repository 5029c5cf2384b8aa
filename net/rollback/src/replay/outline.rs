//! How a replay ends, read without loading its level or unpacking its middle. It is what a list of replays shows.

use antics_room::clean_name;

use super::ReplayError;
use super::format::{Record, split_record};
use super::read::{MAX_UNPACKED_BYTES, Opening};
use crate::Game;

/// What has become of a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Condition {
    /// It has its end mark.
    Whole,
    /// It stops between two records: its match is still being played, or its recorder was closed first.
    Unfinished,
    /// It plays up to the damage.
    Damaged,
}

/// A replay's level and its outcome.
#[non_exhaustive]
pub struct Outline<G: Game> {
    /// The [version](Game::RULES_VERSION) that it was played under.
    pub rules_version: u32,
    /// As [`Game::load`] takes it.
    pub level: Vec<u8>,
    /// Its last position.
    pub ticks: u32,
    /// The first on record in which the match is over, or else the last. It has not been [checked](Game::check), and
    /// under other rules there is none.
    pub state: Option<G::State>,
    /// Of the same moment.
    pub sample: G::Track,
    /// By seat, as the match was decided. A winner may leave before the recording ends.
    pub names: Vec<String>,
    /// Whether all of the file is there.
    pub condition: Condition,
}

impl<G: Game> Outline<G> {
    /// It refuses what [`Replay::parse`](super::Replay::parse) does, but for records that are intact and yet impossible.
    pub fn read(file: &[u8]) -> Result<Self, ReplayError> {
        let Opening { rules, level, mut records, .. } = Opening::of::<G>(file)?;
        let mut intact = Vec::new();
        while let Some((packed, rest)) = split_record(records) {
            intact.push(packed);
            records = rest;
        }
        let can_decode = (G::RULES_VERSION..=G::NEWEST_RULES_VERSION).contains(&rules);
        let mut condition = if records.is_empty() { Condition::Unfinished } else { Condition::Damaged };
        let (mut ticks, mut unpacked) = (0u32, 0);
        let mut found: Option<Self> = None;
        for (from_the_end, packed) in intact.into_iter().rev().enumerate() {
            let (record, size) = Record::<G::Track>::unpack(packed)
                .ok_or_else(|| ReplayError::Corrupt("a record holds impossible values".into()))?;
            unpacked += size + size_of::<Self>();
            if unpacked > MAX_UNPACKED_BYTES {
                return Err(ReplayError::TooLarge);
            }
            match record {
                Record::End if from_the_end == 0 && records.is_empty() => condition = Condition::Whole,
                Record::Run { inputs, .. } if found.is_none() => {
                    ticks = ticks.saturating_add((inputs.len() / (G::SEATS * size_of::<G::Input>())) as u32);
                }
                Record::Key { position, state, names, sample, .. } => {
                    let state = G::decode(&state).filter(|_| can_decode);
                    let is_over = state.as_ref().is_some_and(G::is_over);
                    let names = names[..G::SEATS].iter().map(|name| clean_name(name)).collect();
                    found = Some(match found {
                        None => {
                            let ticks = ticks.saturating_add(position);
                            Self {
                                rules_version: rules,
                                level: Vec::new(),
                                ticks,
                                state,
                                sample,
                                names,
                                condition,
                            }
                        }
                        Some(later) if is_over => Self { state, sample, names, ..later },
                        Some(later) => Self { names, ..later },
                    });
                    if !is_over {
                        break;
                    }
                }
                _ => {}
            }
        }
        found
            .map(|outline| Self { level, ..outline })
            .ok_or(ReplayError::Corrupt("it ends before its first tick".into()))
    }
}
