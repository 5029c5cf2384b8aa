//! `antics replay`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use antics_rollback::hex;
use antics_rollback::replay::{Condition, MAX_FILE_BYTES, Replay, ReplayError, Verdict};
use antics_session::Party;
use antics_session::library::{Highlight, HighlightSearch, Summary};
use antics_sim::party::RULES_VERSION;
use antics_sound::Volumes;
use serde::Serialize;

use super::failure::Failure;
use super::output::{self, Kind};
use super::{sound, windowed};

#[derive(clap::Subcommand)]
pub enum ReplayCommand {
    /// Watch a replay
    Play { file: PathBuf },
    /// Print a replay's mode, map, ticks, players, winners and highlights as JSON
    Info { file: PathBuf },
    /// Simulate a replay again and check it against what was recorded
    Verify { file: PathBuf },
    /// Print the first tick and the fields on which two replays differ, or `same`
    Diff { a: PathBuf, b: PathBuf },
    /// Write a replay's music and effects to a WAV file
    Sound {
        file: PathBuf,
        #[arg(value_name = "OUT.wav")]
        out: PathBuf,
        /// Whom to follow, by the number on their badge
        #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u8).range(1..=8))]
        seat: u8,
        /// Leave the music out
        #[arg(long)]
        no_music: bool,
    },
}

impl ReplayCommand {
    pub(super) fn run(self) -> Result<(), Failure> {
        match self {
            Self::Play { file } => windowed::watch(open(&file)?),
            Self::Info { file } => info(&file),
            Self::Verify { file } => verify(&open(&file)?),
            Self::Diff { a, b } => diff(&open(&a)?, &open(&b)?),
            Self::Sound { file, out, seat, no_music } => {
                output::check(&[(Some(&out), Kind::Sound)], std::slice::from_ref(&file))?;
                let volumes = Volumes { music: if no_music { 0.0 } else { 1.0 }, ..Volumes::default() };
                sound::render(&open(&file)?, usize::from(seat - 1), volumes, &out)
            }
        }
    }
}

fn open(path: &Path) -> Result<Replay<Party>, Failure> {
    parse(path, &antics_content::read_limited(path, MAX_FILE_BYTES)?)
}

fn refusal(path: &Path, error: ReplayError) -> Failure {
    Failure::BadInput(format!("{}: {error}", path.display()))
}

fn parse(path: &Path, bytes: &[u8]) -> Result<Replay<Party>, Failure> {
    let replay = Replay::parse(bytes).map_err(|error| refusal(path, error))?;
    if replay.is_cut_short() {
        tracing::warn!(
            "warning: {} is truncated or damaged; it is whole up to tick {}",
            path.display(),
            replay.span().1
        );
    }
    Ok(replay)
}

fn info(path: &Path) -> Result<(), Failure> {
    #[derive(Serialize)]
    struct Info {
        #[serde(flatten)]
        summary: Summary,
        highlights: Vec<Highlight>,
        whole: bool,
    }
    let bytes = antics_content::read_limited(path, MAX_FILE_BYTES)?;
    let replay = parse(path, &bytes)?;
    let summary = Summary::read(&bytes).map_err(|error| refusal(path, error))?;
    let info = Info {
        whole: summary.condition == Condition::Whole,
        summary,
        highlights: HighlightSearch::all(&replay),
    };
    Ok(writeln!(io::stdout(), "{}", serde_json::to_string(&info).expect("plain data always encodes"))?)
}

fn verify(replay: &Replay<Party>) -> Result<(), Failure> {
    match replay.verify() {
        Verdict::Exact { ticks, checksum } => {
            Ok(writeln!(io::stdout(), "ok ticks={ticks} checksum={}", hex(checksum))?)
        }
        Verdict::Differs(divergence) => {
            writeln!(io::stdout(), "mismatch by {divergence}")?;
            Err(Failure::Failed("the simulation does not give what was recorded".into()))
        }
        Verdict::OtherRules => Err(Failure::Failed(format!(
            "this replay was made under rules version {}, and this game has versions 1 to {RULES_VERSION}. It cannot be \
             simulated again, but `antics replay play` shows it from its recorded track",
            replay.rules_version()
        ))),
    }
}

fn diff(one: &Replay<Party>, other: &Replay<Party>) -> Result<(), Failure> {
    let (spans, mut output) = ([one.span(), other.span()], io::stdout());
    if let Some(divergence) = one.first_difference(other) {
        writeln!(output, "differ at {divergence}")?;
        return Err(Failure::Failed("the replays differ".into()));
    }
    let (first, last) = (spans[0].0.max(spans[1].0), spans[0].1.min(spans[1].1));
    if first > last {
        return Err(Failure::Failed("the replays have no tick in common".into()));
    }
    if spans[0] != spans[1] {
        tracing::warn!("note: only ticks {first} to {last} are in both");
    }
    Ok(writeln!(output, "same")?)
}
