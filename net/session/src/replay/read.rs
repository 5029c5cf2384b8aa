use std::sync::Arc;

use antics_content::{Level, shipped_tuning};
use antics_room::clean_name;
use antics_sim::{Fx, Input, RULES_VERSION, SEATS, State, World};

use super::format::{FORMAT, MAGIC, MAX_FILE_BYTES, Record, unpack_inputs};
use super::track::Sample;

/// Bounds the memory that a file can claim by inflating. About six hours of play.
const MAX_UNPACKED_BYTES: usize = 128 << 20;
/// What a key or a sample takes in memory, however small it is in the file.
const KEY_COST_BYTES: usize = size_of::<Segment>();
const MAX_SEGMENT_TICKS: usize = 1200;

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum ReplayError {
    #[error("this is not an Antics replay")]
    NotAReplay,
    #[error(
        "this replay is in format {0}, and this version of Antics reads up to format {FORMAT}; update Antics"
    )]
    Newer(u16),
    #[error("this replay is too large: the limits are 64 MiB, and 128 MiB unpacked")]
    TooLarge,
    #[error("this replay is corrupt: {0}")]
    Corrupt(String),
}

/// A state and the ticks that follow from it.
pub(super) struct Segment {
    pub position: u32,
    pub is_jump: bool,
    /// `None` under other rules, whose states this version cannot read.
    pub state: Option<State>,
    pub names: [String; SEATS],
    pub inputs: Vec<[Input; SEATS]>,
    pub checksums: Vec<(u32, u64)>,
}

impl Segment {
    pub fn end(&self) -> u32 {
        self.position + self.inputs.len() as u32
    }
}

pub struct Replay {
    pub level: Arc<Level>,
    pub world: Arc<World>,
    pub rules_version: u32,
    /// The file stops, or is damaged, before its end mark. All before that point is here.
    pub is_cut_short: bool,
    /// In the order of their positions, and never empty.
    pub(super) segments: Vec<Segment>,
    pub(super) track: Vec<(u32, Sample)>,
}

impl Replay {
    /// Whether a file begins as a replay of any format does.
    pub fn has_magic(file: &[u8]) -> bool {
        file.starts_with(MAGIC)
    }

    pub fn parse(file: &[u8]) -> Result<Self, ReplayError> {
        let corrupt = |reason: &str| ReplayError::Corrupt(reason.into());
        if file.len() as u64 > MAX_FILE_BYTES {
            return Err(ReplayError::TooLarge);
        }
        let (format, file) =
            file.strip_prefix(MAGIC).and_then(<[u8]>::split_first_chunk).ok_or(ReplayError::NotAReplay)?;
        match u16::from_le_bytes(*format) {
            FORMAT => {}
            0 => return Err(ReplayError::NotAReplay),
            newer => return Err(ReplayError::Newer(newer)),
        }
        let Some((Record::Setup { rules, level, tuning: values }, _, mut file)) = Record::read(file) else {
            return Err(corrupt("its map and tuning are damaged"));
        };
        let level = Level::from_bytes(&level).map_err(|error| corrupt(&error.to_string()))?;
        let mut tuning = shipped_tuning();
        for field in tuning.fields() {
            let name = format!("{}.{}", field.section, field.key);
            *field.value = values
                .iter()
                .find(|(key, _)| *key == name)
                .map_or(*field.value, |(_, bits)| Fx::from_bits(*bits));
        }
        let world = Arc::new(World::new(level.map.clone(), tuning));
        let (segments, track) = Default::default();
        let mut replay =
            Self { level: Arc::new(level), world, rules_version: rules, is_cut_short: true, segments, track };

        let mut unpacked = 0;
        while let Some((record, size, rest)) = Record::read(file) {
            file = rest;
            unpacked += size + KEY_COST_BYTES;
            if unpacked > MAX_UNPACKED_BYTES {
                return Err(ReplayError::TooLarge);
            }
            replay.is_cut_short = !matches!(record, Record::End);
            replay.add(record).ok_or_else(|| corrupt("a record holds impossible values"))?;
        }
        if replay.segments.is_empty() { Err(corrupt("it ends before its first tick")) } else { Ok(replay) }
    }

    fn add(&mut self, record: Record) -> Option<()> {
        match record {
            Record::Key { position, is_jump, state, names, sample } if position < 1 << 30 => {
                let state = match self.has_current_rules() {
                    true => Some(State::from_bytes(&state, &self.world).ok()?),
                    false => None,
                };
                // A repair or a merge can go back in time. What it replaced is dropped.
                while self.segments.pop_if(|segment| segment.position > position).is_some() {}
                while self.track.pop_if(|(at, _)| *at >= position).is_some() {}
                if let Some(last) = self.segments.last_mut() {
                    last.inputs.truncate((position - last.position) as usize);
                    last.checksums.retain(|&(at, _)| at <= position);
                }
                let names = names.map(|name| clean_name(&name));
                self.segments.push(Segment {
                    position,
                    is_jump,
                    state,
                    names,
                    inputs: Vec::new(),
                    checksums: Vec::new(),
                });
                self.track.push((position, sample));
            }
            Record::Run { inputs, checksum, samples } if samples.len() <= 16 => {
                let segment =
                    self.segments.last_mut().filter(|segment| segment.inputs.len() < MAX_SEGMENT_TICKS)?;
                let start = segment.end();
                segment.inputs.extend(unpack_inputs(&inputs)?);
                segment.checksums.push((segment.end(), checksum));
                for (offset, sample) in samples {
                    let at = start + u32::from(offset);
                    (at <= segment.end() && self.track.last()?.0 < at)
                        .then(|| self.track.push((at, sample)))?;
                }
            }
            Record::End => {}
            _ => return None,
        }
        Some(())
    }

    /// Whether it can be simulated. If not, it plays from its track.
    pub fn has_current_rules(&self) -> bool {
        self.rules_version == RULES_VERSION
    }

    /// The first and last positions. A position is a tick of the match.
    pub fn span(&self) -> (u32, u32) {
        (self.segments[0].position, self.segments[self.segments.len() - 1].end())
    }

    /// `position`, or where the recording resumes if the recorder missed that tick.
    pub fn skip_gap(&self, position: u32) -> u32 {
        let next = self.segments.get(self.segments.partition_point(|segment| segment.position <= position));
        next.filter(|_| position > self.segment_at(position).end()).map_or(position, |next| next.position)
    }

    pub fn names_at(&self, position: u32) -> &[String; SEATS] {
        &self.segment_at(position).names
    }

    pub(super) fn segment_at(&self, position: u32) -> &Segment {
        &self.segments
            [self.segments.partition_point(|segment| segment.position <= position).saturating_sub(1)]
    }
}
