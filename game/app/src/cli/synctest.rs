//! `antics synctest`.

use std::io::{self, Write};
use std::ops::Range;
use std::path::PathBuf;

use antics_content::{DEFAULT_MAP, FullTuning, Level};
use antics_rollback::{Divergence, SyncFailure, checksum, hex};
use antics_session::synctest::{Coverage, ModeSyncTest, Options};
use antics_session::{MatchRules, Venue};
use antics_sim::{Form, Scheme};
use clap::value_parser;
use indicatif::{ProgressBar, ProgressStyle};
use serde::Serialize;

use super::arguments::WorldArguments;
use super::failure::Failure;
use super::output::{self, Kind, write_file, write_json};
use super::rules::check_map;

const EVERY_MODE: [&str; 5] = ["classic", "hill", "race", "ball", "roam"];

#[derive(clap::Args)]
pub struct SyncTestArguments {
    /// What to play. `all` tests each in turn, except cups [default: classic]
    #[arg(long, ignore_case = true, value_parser = ["classic", "hill", "race", "ball", "roam", "cup", "all"])]
    mode: Option<String>,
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
    #[serde(skip_serializing_if = "Option::is_none")]
    mode: Option<String>,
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
        let mode = self.mode.as_deref().map(str::to_lowercase);
        if mode.as_deref() == Some("all") {
            return self.run_every_mode(&level, &tuning);
        }
        if let Some(rules) = mode.as_deref().and_then(MatchRules::named) {
            check_map(&Venue::new(level.clone(), &tuning), rules)?;
        }
        self.run_seeds(mode.as_deref(), self.expect, &level, &tuning).map(drop)
    }

    /// Its last line has a checksum of all the modes' own, which is what `--expect` is compared with.
    fn run_every_mode(&self, level: &Level, tuning: &FullTuning) -> Result<(), Failure> {
        if self.record.is_some() || self.checksums.is_some() {
            return Err(Failure::BadInput("--record and --checksums are for one --mode, not all".into()));
        }
        let (venue, mut checksums) = (Venue::new(level.clone(), tuning), Vec::new());
        for mode in EVERY_MODE {
            if let Err(Failure::BadInput(reason)) = check_map(&venue, rules_named(mode)) {
                tracing::warn!("warning: skipped: {reason}");
                continue;
            }
            writeln!(io::stdout(), "mode {mode}")?;
            checksums.push(self.run_seeds(Some(mode), None, level, tuning)?);
        }
        print_verdict(self.ticks, &hex(checksum(&checksums)), self.expect)
    }

    /// Returns the last seed's checksum.
    fn run_seeds(
        &self,
        mode: Option<&str>,
        expected: Option<u64>,
        level: &Level,
        tuning: &FullTuning,
    ) -> Result<String, Failure> {
        let seeds = self.seeds.clone().map_or(self.seed..=self.seed, |seeds| seeds.start..=seeds.end - 1);
        let mut last = String::new();
        for seed in seeds {
            let mut outcome = self.run_seed(mode, seed, level, tuning)?;
            outcome.ok &= expected.is_none_or(|expected| hex(expected) == outcome.checksum);
            if let Some(path) = &self.report {
                write_json(path, &outcome)?;
            }
            describe(&outcome)?;
            print_verdict(outcome.ticks, &outcome.checksum, expected)?;
            last = outcome.checksum;
        }
        Ok(last)
    }

    fn run_seed(
        &self,
        mode: Option<&str>,
        seed: u64,
        level: &Level,
        tuning: &FullTuning,
    ) -> Result<Outcome, Failure> {
        let options = Options {
            players: self.players.into(),
            seed,
            check_distance: self.check_distance.into(),
            inject_desync: self.inject_desync,
            skew: None,
        };
        let rules = rules_named(mode.unwrap_or("classic"));
        let mut test = ModeSyncTest::new(options, rules, level, tuning, self.record.is_some())
            .map_err(|failure| Failure::Failed(failure.to_string()))?;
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
        if let (Some(path), Some(replay)) = (&self.record, test.take_replay()) {
            write_file(path, &replay)?;
        }
        if let Some(path) = &self.checksums {
            write_file(path, checksums.concat().as_bytes())?;
        }
        let diagnosis = failure.as_ref().map(diagnose).unwrap_or_default();
        let mismatch = failure.and_then(SyncFailure::into_divergence);
        let reproduce =
            self.command(mode, seed, mismatch.as_ref().map_or(self.ticks, |mismatch| mismatch.tick));
        Ok(Outcome {
            ok: mismatch.is_none(),
            mode: mode.map(String::from),
            options,
            ticks: test.ticks(),
            checksum: hex(test.checksum()),
            coverage: test.coverage().clone(),
            mismatch,
            reproduce,
            diagnosis,
        })
    }

    fn command(&self, mode: Option<&str>, seed: u64, ticks: u32) -> String {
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
            ("mode", mode.map(String::from)),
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

fn rules_named(mode: &str) -> MatchRules {
    MatchRules::named(mode).expect("clap has checked it")
}

/// Prints what a run covered, and fails if it had a mismatch.
fn describe(
    Outcome { options, coverage, mismatch, reproduce, diagnosis, .. }: &Outcome,
) -> Result<(), Failure> {
    let mut output = io::stdout().lock();
    let list = |counts: &std::collections::BTreeMap<&str, u64>, names: &[&str]| {
        let counted = names.iter().map(|name| format!("{name}={}", counts.get(name).unwrap_or(&0)));
        counted.collect::<Vec<_>>().join(" ")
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
    writeln!(output, "ticks in each scheme: {}", list(&coverage.schemes, &Scheme::ALL.map(Scheme::name)))?;
    if let Some(mismatch) = mismatch {
        writeln!(output, "mismatch at {mismatch}\nreproduce: {reproduce}")?;
        return Err(Failure::Failed(diagnosis.clone()));
    }
    Ok(())
}

fn print_verdict(ticks: u32, checksum: &str, expected: Option<u64>) -> Result<(), Failure> {
    if let Some(expected) = expected.map(hex).filter(|expected| expected != checksum) {
        writeln!(io::stdout(), "unexpected ticks={ticks} checksum={checksum}")?;
        return Err(Failure::Failed(format!(
            "the final checksum is {checksum}, not the expected {expected}"
        )));
    }
    Ok(writeln!(io::stdout(), "ok ticks={ticks} checksum={checksum}")?)
}

fn diagnose(failure: &SyncFailure) -> String {
    match failure {
        SyncFailure::StepDiffers(Divergence { tick, .. }) => {
            format!("tick {tick} came out differently when it was simulated again")
        }
        other => other.to_string(),
    }
}
