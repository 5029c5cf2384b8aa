//! The whole game, under whichever rules the host chooses.

use antics_content::{FullTuning, Level};
use antics_rollback::{FieldDifference, Game, Seat};
use antics_room::Setup;
use antics_sim::{Input, SEATS, State, checksum, party};
use serde::{Deserialize, Serialize};

use crate::game::{named, occupant_and_owner, read_named, with_plain_numbers};
use crate::{Antics, MatchRules, Sample, Venue};

/// Sets the numbers of rules 2 apart from their namesakes in a replay.
const PARTY_PREFIX: &str = "party.";

/// The game, under every version of its rules. In a classic room it is [`Antics`], byte for byte.
pub struct Party;

/// The state of a match. It encodes as what it holds, with no tag.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(untagged)]
#[non_exhaustive]
#[expect(clippy::large_enum_variant, reason = "it is copied on every tick, and a box would allocate")]
pub enum Match {
    /// Under rules 1.
    Classic(State),
    /// Under rules 2.
    Party(party::State),
}

impl Match {
    /// The tick, the bodies, the scores and the winner, which all rules have.
    pub fn base(&self) -> &State {
        match self {
            Self::Classic(state) => state,
            Self::Party(state) => &state.base,
        }
    }

    /// Unless it is under rules 1.
    pub fn party(&self) -> Option<&party::State> {
        match self {
            Self::Classic(_) => None,
            Self::Party(state) => Some(state),
        }
    }

    /// What an injected desync does.
    #[doc(hidden)]
    pub fn add_to_score(&mut self, seat: usize, amount: u32) {
        match self {
            Self::Classic(state) => crate::add_to_score(state, seat, amount),
            Self::Party(state) => {
                crate::add_to_score(&mut state.base, seat, amount);
                // The change must last, and a race, a goal or a new round writes the score afresh.
                if state.cup.is_some() || state.mode() != party::Mode::Hill {
                    let hits = &mut state.players[seat].stats.hits;
                    *hits = hits.wrapping_add(amount as u16);
                }
            }
        }
    }
}

impl Party {
    /// What a host opens a room with.
    pub fn setup(level: &Level, rules: MatchRules) -> Setup {
        antics_rollback::setup::<Self>(level.to_bytes(), &rules)
    }

    /// The tuning as peers compare it and replays keep it.
    pub fn tuning(tuning: &FullTuning) -> antics_rollback::Tuning {
        let mut copy = tuning.clone();
        let values = [named(copy.base.fields(), ""), named(copy.party.fields(), PARTY_PREFIX)].concat();
        // A peer of rules 1 alone must arrive at the same hash, from any file that it can read.
        let hash = match tuning.has_keys_of_rules_2() {
            false => checksum(&tuning.base),
            true => checksum(&(&tuning.base, &tuning.party)),
        };
        antics_rollback::Tuning::new(values).with_hash(hash)
    }
}

impl Game for Party {
    const NAME: &'static str = Antics::NAME;
    const SEATS: usize = SEATS;
    const RULES_VERSION: u32 = Antics::RULES_VERSION;
    const NEWEST_RULES_VERSION: u32 = party::RULES_VERSION;
    const MAX_ATTACHMENT_BYTES: usize = Antics::MAX_ATTACHMENT_BYTES;

    type World = Venue;
    type State = Match;
    type Input = Input;
    type Settings = MatchRules;
    type Track = Sample;

    fn load(level: &[u8], named: &antics_rollback::Tuning) -> Result<Venue, String> {
        let level = Level::from_bytes(level).map_err(|error| error.to_string())?;
        let mut tuning = FullTuning::shipped();
        read_named(tuning.base.fields(), "", named);
        read_named(tuning.party.fields(), PARTY_PREFIX, named);
        Ok(Venue::new(level, &tuning))
    }

    fn start(venue: &Venue, rules: &MatchRules, seed: u64) -> Match {
        match rules.options() {
            Ok(options) => Match::Party(party::State::new(venue.arenas(), options, seed)),
            Err(rules) => Match::Classic(Antics::start(venue.classic(), &rules, seed)),
        }
    }

    fn reseat(venue: &Venue, state: &mut Match, roster: &[Seat]) {
        match state {
            Match::Classic(state) => Antics::reseat(venue.classic(), state, roster),
            Match::Party(state) => {
                state.reseat(venue.arenas(), std::array::from_fn(|seat| occupant_and_owner(&roster[seat])));
            }
        }
    }

    fn step(venue: &Venue, state: &mut Match, inputs: &[Input]) {
        match state {
            Match::Classic(state) => Antics::step(venue.classic(), state, inputs),
            Match::Party(state) => {
                party::step(venue.arenas(), state, inputs.as_array().expect("there is one for each seat"));
            }
        }
    }

    fn is_over(state: &Match) -> bool {
        Antics::is_over(state.base())
    }

    fn is_urgent(before: &Input, after: &Input) -> bool {
        Antics::is_urgent(before, after)
    }

    fn check(venue: &Venue, state: &Match) -> Result<(), String> {
        match state {
            Match::Classic(state) => Antics::check(venue.classic(), state),
            Match::Party(state) => state.check(venue.arenas()).map_err(|error| error.to_string()),
        }
    }

    /// A state of rules 2 begins with one of rules 1, and goes on.
    fn decode(bytes: &[u8]) -> Option<Match> {
        Antics::decode(bytes).map(Match::Classic).or_else(|| match postcard::take_from_bytes(bytes) {
            Ok((state, [])) => Some(Match::Party(state)),
            _ => None,
        })
    }

    fn rules_of(state: &Match) -> u32 {
        state.party().map_or(Self::RULES_VERSION, |_| party::RULES_VERSION)
    }

    fn check_settings(bytes: &[u8]) -> Result<(), String> {
        MatchRules::check(bytes, Self::NEWEST_RULES_VERSION)
    }

    fn differences(one: &Match, other: &Match) -> Vec<FieldDifference> {
        let mut found = with_plain_numbers(antics_rollback::differences(one, other));
        // So that a body's or a score's field has one name under all rules.
        for difference in &mut found {
            difference.field = difference.field.trim_start_matches("base.").into();
        }
        found
    }

    fn bot_name(seat: usize) -> String {
        Antics::bot_name(seat)
    }

    fn measure(before: &Match, after: &Match, travelled_m: &mut [f64]) {
        // A new round or the podium moves everyone without their travelling.
        let stage = |state: &Match| (state.base().seed, state.party().is_some() && Self::is_over(state));
        if stage(before) == stage(after) {
            Antics::measure(before.base(), after.base(), travelled_m);
        }
    }
}
