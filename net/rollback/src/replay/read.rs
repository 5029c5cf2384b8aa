//! Reading a replay. Nothing in the file is trusted.

use std::sync::Arc;

use antics_room::clean_name;

use super::format::{FORMAT, MAX_FILE_BYTES, Record, magic, unpack_inputs};
use super::track::{Between, Track};
use crate::encoding::{MAX_TICK, decode_state};
use crate::{Game, Tuning};

/// Bounds the memory that a file can claim by inflating. About six hours of Antics.
pub(super) const MAX_UNPACKED_BYTES: usize = 128 << 20;
const MAX_SEGMENT_TICKS: u32 = 1200;
const MAX_SAMPLES_IN_A_RUN: usize = 16;

/// Why a file cannot be played.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ReplayError {
    /// It is something else, or another game's. Holds this game's name.
    #[error("this is not {article} {0} replay", article = if .0.starts_with(['A', 'E', 'I', 'O', 'U']) { "an" } else { "a" })]
    NotAReplay(&'static str),
    /// A later release wrote it.
    #[error(
        "this replay is in format {format}, and this version of {game} reads up to format {FORMAT}; update {game}"
    )]
    Newer {
        /// This game's name.
        game: &'static str,
        /// The file's.
        format: u16,
    },
    /// It was played under this version of the rules, and the game keeps no [`Track`].
    #[error("this replay was made under rules version {0}, and only that version of the game can play it")]
    OtherRules(u32),
    /// It is over a limit.
    #[error("this replay is too large: the limits are 64 MiB, and 128 MiB unpacked")]
    TooLarge,
    /// Holds what is wrong.
    #[error("this replay is corrupt: {0}")]
    Corrupt(String),
}

/// What a file begins with.
pub(super) struct Opening<'a> {
    pub rules: u32,
    pub level: Vec<u8>,
    tuning: Vec<(String, i64)>,
    /// All that follows.
    pub records: &'a [u8],
}

impl<'a> Opening<'a> {
    pub fn of<G: Game>(file: &'a [u8]) -> Result<Self, ReplayError> {
        if file.len() as u64 > MAX_FILE_BYTES {
            return Err(ReplayError::TooLarge);
        }
        let head = file.strip_prefix(&magic::<G>()[..]).and_then(<[u8]>::split_first_chunk);
        match head.map(|(format, records)| (u16::from_le_bytes(*format), records)) {
            None | Some((0, _)) => Err(ReplayError::NotAReplay(G::NAME)),
            Some((FORMAT, records)) => match Record::<G::Track>::read(records) {
                Some((Record::Setup { rules, level, tuning }, _, records)) => {
                    Ok(Self { rules, level, tuning, records })
                }
                _ => Err(ReplayError::Corrupt("its map and tuning are damaged or cut short".into())),
            },
            Some((format, _)) => Err(ReplayError::Newer { game: G::NAME, format }),
        }
    }
}

/// A state and the ticks that follow from it.
pub(super) struct Segment<G: Game> {
    pub position: u32,
    pub is_jump: bool,
    /// Under other rules, whose states this version cannot read, it is made from the track.
    pub state: G::State,
    names: Vec<String>,
    /// Tick after tick.
    inputs: Vec<G::Input>,
    pub checksums: Vec<(u32, u64)>,
}

impl<G: Game> Segment<G> {
    pub fn end(&self) -> u32 {
        self.position + (self.inputs.len() / G::SEATS) as u32
    }

    /// What leads on from a position, if this segment goes past it.
    pub fn inputs_after(&self, position: u32) -> Option<&[G::Input]> {
        self.inputs.chunks(G::SEATS).nth(position.checked_sub(self.position)? as usize)
    }

    pub fn checksum_at(&self, position: u32) -> Option<u64> {
        self.checksums.iter().find(|(at, _)| *at == position).map(|(_, checksum)| *checksum)
    }
}

/// A recorded match. A position in it is a tick of that match.
pub struct Replay<G: Game> {
    world: Arc<G::World>,
    rules_version: u32,
    is_cut_short: bool,
    /// In the order of their positions, and never empty.
    pub(super) segments: Vec<Segment<G>>,
    pub(super) track: Vec<(u32, G::Track)>,
}

impl<G: Game> Replay<G> {
    /// Whether a file begins as this game's replays do, in any format.
    pub fn has_magic(file: &[u8]) -> bool {
        file.starts_with(&magic::<G>())
    }

    /// A file that is damaged part of the way gives all before the damage.
    pub fn parse(file: &[u8]) -> Result<Self, ReplayError> {
        let Opening { rules, level, tuning, mut records } = Opening::of::<G>(file)?;
        let world = Arc::new(G::load(&level, &Tuning::new(tuning)).map_err(ReplayError::Corrupt)?);
        let mut replay =
            Self { world, rules_version: rules, is_cut_short: true, segments: Vec::new(), track: Vec::new() };
        let mut unpacked = 0;
        while let Some((record, size, rest)) = Record::read(records) {
            records = rest;
            // A record takes this much memory, however small it is in the file.
            unpacked += size + size_of::<Segment<G>>();
            if unpacked > MAX_UNPACKED_BYTES {
                return Err(ReplayError::TooLarge);
            }
            replay.is_cut_short = !matches!(record, Record::End);
            replay.add(record)?;
        }
        if replay.segments.is_empty() {
            return Err(ReplayError::Corrupt("it ends before its first tick".into()));
        }
        Ok(replay)
    }

    fn add(&mut self, record: Record<G::Track>) -> Result<(), ReplayError> {
        let impossible = || ReplayError::Corrupt("a record holds impossible values".into());
        match record {
            Record::Key { position, is_jump, state, names, sample } if position < MAX_TICK => {
                let state = if self.has_current_rules() {
                    decode_state::<G>(&self.world, &state).map_err(|_| impossible())?
                } else {
                    let still = Between { tick: position, done: 0, span: 0 };
                    sample
                        .blend(&sample, still, &self.world)
                        .ok_or(ReplayError::OtherRules(self.rules_version))?
                };
                self.forget_after(position);
                let names = names[..G::SEATS].iter().map(|name| clean_name(name)).collect();
                self.segments.push(Segment {
                    position,
                    is_jump,
                    state,
                    names,
                    inputs: Vec::new(),
                    checksums: Vec::new(),
                });
                self.track.push((position, sample));
                Ok(())
            }
            Record::Run { inputs, checksum, samples } => {
                self.add_run(&inputs, checksum, samples).ok_or_else(impossible)
            }
            Record::End => Ok(()),
            Record::Key { .. } | Record::Setup { .. } => Err(impossible()),
        }
    }

    /// A repair or a merge can go back in time. What it replaced is dropped.
    fn forget_after(&mut self, position: u32) {
        while self.segments.pop_if(|segment| segment.position > position).is_some() {}
        while self.track.pop_if(|(at, _)| *at >= position).is_some() {}
        if let Some(last) = self.segments.last_mut() {
            last.inputs.truncate(((position - last.position) as usize).saturating_mul(G::SEATS));
            last.checksums.retain(|&(at, _)| at <= position);
        }
    }

    fn add_run(&mut self, inputs: &[u8], checksum: u64, samples: Vec<(u8, G::Track)>) -> Option<()> {
        let segment = self.segments.last_mut()?;
        let start = segment.end();
        if start - segment.position >= MAX_SEGMENT_TICKS || samples.len() > MAX_SAMPLES_IN_A_RUN {
            return None;
        }
        segment.inputs.extend(unpack_inputs::<G>(inputs)?);
        segment.checksums.push((segment.end(), checksum));
        for (offset, sample) in samples {
            let at = start + u32::from(offset);
            let (previous, _) = self.track.last()?;
            if at <= *previous || at > segment.end() {
                return None;
            }
            self.track.push((at, sample));
        }
        Some(())
    }

    /// Loaded from the replay's own level and tuning.
    pub fn world(&self) -> &Arc<G::World> {
        &self.world
    }

    /// The [version](Game::RULES_VERSION) that it was played under.
    pub fn rules_version(&self) -> u32 {
        self.rules_version
    }

    /// Whether it can be simulated. If not, it plays from its track.
    pub fn has_current_rules(&self) -> bool {
        (G::RULES_VERSION..=G::NEWEST_RULES_VERSION).contains(&self.rules_version)
    }

    /// The file stops, or is damaged, before its end mark. All before that point is here.
    pub fn is_cut_short(&self) -> bool {
        self.is_cut_short
    }

    /// The first and last positions.
    pub fn span(&self) -> (u32, u32) {
        (self.segments[0].position, self.segments[self.segments.len() - 1].end())
    }

    /// `position`, or where the recording resumes if the recorder missed that tick.
    pub fn skip_gap(&self, position: u32) -> u32 {
        let index = self.segment_index(position);
        match self.segments.get(index + 1) {
            Some(next) if position > self.segments[index].end() => next.position,
            _ => position,
        }
    }

    /// By seat.
    pub fn names_at(&self, position: u32) -> &[String] {
        &self.segment_at(position).names
    }

    pub(super) fn segment_at(&self, position: u32) -> &Segment<G> {
        &self.segments[self.segment_index(position)]
    }

    fn segment_index(&self, position: u32) -> usize {
        self.segments.partition_point(|segment| segment.position <= position).saturating_sub(1)
    }

    /// Simulates every tick again and checks each recorded checksum and key.
    pub fn verify(&self) -> super::Verdict {
        super::seek::verify(self)
    }

    /// The first tick that both recorded and on which their states differ. Failing that, the first on
    /// which their checksums do, with no fields.
    pub fn first_difference(&self, other: &Self) -> Option<crate::Divergence> {
        super::compare::first_difference(self, other)
    }
}
