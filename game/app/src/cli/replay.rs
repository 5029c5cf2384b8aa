//! `antics replay`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use antics_rollback::hex;
use antics_rollback::replay::{MAX_FILE_BYTES, Replay, Verdict};
use antics_session::Party;
use antics_sim::party::RULES_VERSION;
use antics_sound::Volumes;

use super::failure::Failure;
use super::output::{self, Kind};
use super::{sound, windowed};

#[derive(clap::Subcommand)]
pub enum ReplayCommand {
    /// Watch a replay
    Play { file: PathBuf },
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
    let bytes = antics_content::read_limited(path, MAX_FILE_BYTES)?;
    let replay =
        Replay::parse(&bytes).map_err(|error| Failure::BadInput(format!("{}: {error}", path.display())))?;
    if replay.is_cut_short() {
        tracing::warn!(
            "warning: {} is truncated or damaged; it is whole up to tick {}",
            path.display(),
            replay.span().1
        );
    }
    Ok(replay)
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
