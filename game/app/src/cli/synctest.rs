//! `antics synctest`.

use std::io::{self, Write};
use std::ops::Range;
use std::path::PathBuf;

use antics_content::{DEFAULT_MAP, Level};
use antics_rollback::{Divergence, SyncFailure, hex};
use antics_session::synctest::{Coverage, Options, SyncTest};
use antics_sim::{Form, Scheme, Tuning};
use clap::value_parser;
use indicatif::{ProgressBar, ProgressStyle};
use serde::Serialize;

use super::arguments::WorldArguments;
use super::failure::Failure;
use super::output::{self, Kind, write_file, write_json};

#[derive(clap::Args)]
pub struct SyncTestArguments {
    /// Seats driven through GGRS by seeded input. Bots take the rest
    #[arg(long, value_name = "N", default_value_t = Options::DEFAULT.players as u8, value_parser = value_parser!(u8).range(1..=8))]
    players: u8,
    /// How long to run. When a match ends, another starts
    #[arg(long, value_name = "N", default_value_t = 6000, value_parser = value_parser!(u32).range(0..1 << 30))]
    ticks: u32,
    #[arg(long, value_name = "N", default_value_t = Options::DEFAULT.seed)]
    seed: u64,
    /// Run each seed from A up to but not including B; `A..=B` includes it
    #[arg(long, value_name = "A..B", value_parser = parse_seeds, conflicts_with_all = ["seed", "expect", "record", "checksums"])]
    seeds: Option<Range<u64>>,
    /// How many ticks each rollback goes back
    #[arg(long, value_name = "N", default_value_t = Options::DEFAULT.check_distance as u8, value_parser = value_parser!(u8).range(2..=7))]
    check_distance: u8,
    #[command(flatten)]
    world: WorldArguments,
    /// Make this tick come out differently each time it is simulated, to see the test fail
    #[arg(long, value_name = "TICK", value_parser = value_parser!(u32).range(1..))]
    inject_desync: Option<u32>,
    /// Fail unless the final checksum is this
    #[arg(long, value_name = "HEX", value_parser = |text: &str| u64::from_str_radix(text.trim_start_matches("0x"), 16))]
    expect: Option<u64>,
    /// Write the outcome as JSON
    #[arg(long, value_name = "FILE")]
    report: Option<PathBuf>,
    /// Write a replay
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Write every tick's checksum, one a line, for comparing two platforms
    #[arg(long, value_name = "FILE")]
    checksums: Option<PathBuf>,
}

fn parse_seeds(text: &str) -> Result<Range<u64>, String> {
    let parse = |(first, last): (&str, &str)| {
        let end = match last.strip_prefix('=') {
            Some(last) => last.parse::<u64>().ok()?.checked_add(1)?,
            None => last.parse().ok()?,
        };
        Some(first.parse().ok()?..end).filter(|seeds| !seeds.is_empty())
    };
    text.split_once("..").and_then(parse).ok_or("give a range with at least one seed, such as 0..100".into())
}

#[derive(Serialize)]
struct Outcome {
    ok: bool,
    #[serde(flatten)]
    options: Options,
    ticks: u32,
    checksum: String,
    coverage: Coverage,
    mismatch: Option<Divergence>,
    reproduce: String,
    /// What the mismatch means.
    #[serde(skip)]
    diagnosis: String,
}

impl SyncTestArguments {
    pub(super) fn run(self) -> Result<(), Failure> {
        let (level, tuning) = self.world.load(DEFAULT_MAP)?;
        let outputs = [
            (self.report.as_deref(), Kind::Report),
            (self.record.as_deref(), Kind::Replay),
            (self.checksums.as_deref(), Kind::Checksums),
        ];
        output::check(&outputs, &self.world.files())?;
        if self.inject_desync.is_some_and(|tick| tick > self.ticks) {
            return Err(Failure::BadInput(format!("--inject-desync is past the last tick, {}", self.ticks)));
        }
        let seeds = self.seeds.clone().map_or(self.seed..=self.seed, |seeds| seeds.start..=seeds.end - 1);
        for seed in seeds {
            let outcome = self.run_seed(seed, &level, &tuning)?;
            if let Some(path) = &self.report {
                write_json(path, &outcome)?;
            }
            self.conclude(&outcome)?;
        }
        Ok(())
    }

    fn run_seed(&self, seed: u64, level: &Level, tuning: &Tuning) -> Result<Outcome, Failure> {
        let options = Options {
            players: self.players.into(),
            seed,
            check_distance: self.check_distance.into(),
            inject_desync: self.inject_desync,
            skew: None,
        };
        let mut test = SyncTest::new(options, level, tuning.clone(), self.record.is_some());
        // It draws only on a terminal.
        let progress = ProgressBar::new(self.ticks.into()).with_message(format!("seed {seed}"));
        progress.set_style(
            ProgressStyle::with_template("{msg} {wide_bar} {pos}/{len} ticks, {eta} left")
                .unwrap_or_else(|_| ProgressStyle::default_bar()),
        );
        let mut checksums = Vec::new();
        let failure = (0..self.ticks).find_map(|_| {
            progress.inc(1);
            let failure = test.check().err();
            checksums.extend(self.checksums.as_ref().map(|_| hex(test.checksum()) + "\n"));
            failure
        });
        progress.finish_and_clear();
        if let (Some(path), Some(recorder)) = (&self.record, &mut test.recorder) {
            recorder.finish();
            write_file(path, &recorder.take_bytes())?;
        }
        if let Some(path) = &self.checksums {
            write_file(path, checksums.concat().as_bytes())?;
        }
        let diagnosis = failure.as_ref().map(diagnose).unwrap_or_default();
        let mismatch = failure.and_then(SyncFailure::into_divergence);
        let ok = mismatch.is_none() && self.expect.is_none_or(|expected| expected == test.checksum());
        let reproduce = self.command(seed, mismatch.as_ref().map_or(self.ticks, |mismatch| mismatch.tick));
        Ok(Outcome {
            ok,
            options,
            ticks: test.ticks(),
            checksum: hex(test.checksum()),
            coverage: test.coverage,
            mismatch,
            reproduce,
            diagnosis,
        })
    }

    fn conclude(
        &self,
        Outcome { options, ticks, checksum, coverage, mismatch, reproduce, ok, diagnosis }: &Outcome,
    ) -> Result<(), Failure> {
        let mut output = io::stdout().lock();
        let list = |counts: &std::collections::BTreeMap<&str, u64>, names: &[&str]| {
            names
                .iter()
                .map(|name| format!("{name}={}", counts.get(name).unwrap_or(&0)))
                .collect::<Vec<_>>()
                .join(" ")
        };
        writeln!(
            output,
            "seed {}: {} matches, {} kinds of form change, {} shoves",
            options.seed,
            coverage.matches,
            coverage.changes.len(),
            coverage.shoves
        )?;
        writeln!(output, "ticks in each form: {}", list(&coverage.forms, &Form::ALL.map(Form::name)))?;
        writeln!(
            output,
            "ticks in each scheme: {}",
            list(&coverage.schemes, &Scheme::ALL.map(Scheme::name))
        )?;
        if let Some(mismatch) = mismatch {
            writeln!(output, "mismatch at {mismatch}\nreproduce: {reproduce}")?;
            return Err(Failure::Failed(diagnosis.clone()));
        }
        if let (false, Some(expected)) = (ok, self.expect) {
            writeln!(output, "unexpected ticks={ticks} checksum={checksum}")?;
            return Err(Failure::Failed(format!(
                "the final checksum is {checksum}, not the expected {}",
                hex(expected)
            )));
        }
        Ok(writeln!(output, "ok ticks={ticks} checksum={checksum}")?)
    }

    fn command(&self, seed: u64, ticks: u32) -> String {
        let Self { players, check_distance, world, .. } = self;
        let quoted = |text: String| {
            if text.contains(|letter: char| !letter.is_alphanumeric() && !"/._-".contains(letter)) {
                format!("\"{text}\"")
            } else {
                text
            }
        };
        let is_file = world.map.as_ref().is_some_and(|map| map.contains('.'));
        let optional = [
            ("map", world.map.clone()),
            ("map-size", is_file.then(|| world.scale.map_size.to_string())),
            ("map-height", is_file.then(|| world.scale.map_height.to_string())),
            ("tuning", world.tuning.tuning.as_ref().map(|path| path.display().to_string())),
            ("inject-desync", self.inject_desync.map(|tick| tick.to_string())),
        ];
        let optional: String = optional
            .into_iter()
            .filter_map(|(flag, value)| Some(format!(" --{flag} {}", quoted(value?))))
            .collect();
        format!(
            "antics synctest --players {players} --ticks {ticks} --seed {seed} --check-distance {check_distance}{optional}"
        )
    }
}

fn diagnose(failure: &SyncFailure) -> String {
    match failure {
        SyncFailure::StepDiffers(Divergence { tick, .. }) => {
            format!("tick {tick} came out differently when it was simulated again")
        }
        other => other.to_string(),
    }
}
