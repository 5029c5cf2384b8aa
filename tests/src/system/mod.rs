//! Drivers for the real programs: processes, a window under Xvfb, and Chromium.

mod browser;
mod gamepads;
mod homes;
mod lan;
pub mod layout;
mod screen;
pub mod signalling;
mod timing_page;
mod webdriver;
mod window;

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitCode, Stdio};
use std::sync::{LazyLock, PoisonError, RwLock};
use std::time::{Duration, Instant};

pub use browser::{Browser, Tab};
pub use gamepads::{Gamepads, Pad};
pub use homes::{Home, two_homes};
pub use lan::{Machine, lan};
pub use screen::Screen;
use serde_json::Value;
pub use timing_page::TimingPage;
pub use webdriver::DrivenPage;
pub use window::{Display, Window};

use crate::targets::Targets;
use crate::worlds::{repository, rough};

/// Only bounds a failure, on however slow a machine. No test measures with it.
static PATIENCE: LazyLock<Duration> = LazyLock::new(|| {
    let seconds = std::env::var("ANTICS_TEST_PATIENCE").ok().and_then(|seconds| seconds.parse().ok());
    Duration::from_secs(seconds.unwrap_or(180))
});
static TURN: RwLock<()> = RwLock::new(());
const INSIDE: &str = "ANTICS_TEST_IS_ISOLATED";

#[track_caller]
pub fn wait_for<T>(what: &str, mut look: impl FnMut() -> Option<T>) -> T {
    let started = Instant::now();
    loop {
        if let Some(found) = look() {
            return found;
        }
        assert!(started.elapsed() < *PATIENCE, "gave up waiting for {what}");
        std::thread::sleep(Duration::from_millis(25));
    }
}

/// Runs the calling test again inside a network that reaches nothing else, and `body` there.
/// Such tests take turns, because each keeps a small machine busy in real time.
pub fn isolated(body: impl FnOnce()) {
    let _turn = TURN.write().unwrap_or_else(PoisonError::into_inner);
    run_again_isolated(body);
}

/// Likewise, for a test of a few headless peers. They mostly wait, so such tests share a turn.
pub fn isolated_headless(body: impl FnOnce()) {
    let _turn = TURN.read().unwrap_or_else(PoisonError::into_inner);
    run_again_isolated(body);
}

fn run_again_isolated(body: impl FnOnce()) {
    let test = std::thread::current().name().unwrap().to_owned();
    if let Some(report) = run_isolated(&["--exact", &test, "--include-ignored", "--show-output"], body) {
        println!("{report}");
        assert!(report.contains("1 passed"), "{report}");
    }
}

/// Outside the isolated network, runs this program again inside it and returns what it printed.
pub fn run_isolated(arguments: &[&str], body: impl FnOnce()) -> Option<String> {
    if std::env::var_os(INSIDE).is_some() {
        body();
        return None;
    }
    let output = isolated_self(arguments).output().unwrap();
    let report = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    assert!(output.status.success(), "{report}");
    Some(report)
}

/// Likewise, for a benchmark, which prints as it goes.
pub fn benchmark_isolated(targets: &mut Targets, arguments: &[&str], benchmark: impl FnOnce(&mut Targets)) {
    if std::env::var_os(INSIDE).is_some() {
        return targets.judge(benchmark);
    }
    let status = isolated_self(arguments).status().unwrap();
    targets.check("it ran to its end, and met every target", status.success());
}

/// The whole `main` of a benchmark that runs the real programs.
pub fn benchmark_main(benchmark: impl FnOnce(&mut Targets)) -> ExitCode {
    let (mut targets, arguments) = (Targets::default(), std::env::args().skip(1).collect::<Vec<_>>());
    benchmark_isolated(&mut targets, &arguments.iter().map(String::as_str).collect::<Vec<_>>(), benchmark);
    targets.exit_code()
}

fn isolated_self(arguments: &[&str]) -> Command {
    let mut command = Command::new("bash");
    command.arg(script("isolate.sh")).arg(std::env::current_exe().unwrap()).args(arguments).env(INSIDE, "1");
    command
}

pub fn script(name: &str) -> PathBuf {
    repository().join("tests/src/system").join(name)
}

/// A path under the target folder.
pub fn built(path: &str) -> PathBuf {
    std::env::current_exe().unwrap().ancestors().nth(3).unwrap().join(path)
}

/// A program of the workspace, or of the folder that `ANTICS_TEST_BINARIES` names.
pub fn binary(name: &str) -> PathBuf {
    let built = || std::env::current_exe().unwrap().ancestors().nth(2).unwrap().to_owned();
    let path = std::env::var_os("ANTICS_TEST_BINARIES")
        .map_or_else(built, PathBuf::from)
        .join(name)
        .with_extension(std::env::consts::EXE_EXTENSION);
    assert!(path.exists(), "{} is not built; `cargo verify` builds it", path.display());
    path
}

/// A folder to run programs in, far from the checkout and from the user's own settings.
pub struct Sandbox(tempfile::TempDir);

/// Killed when dropped. If a test is failing, what it printed is shown.
pub struct Process {
    child: Child,
    log: PathBuf,
}

pub struct Ended {
    status: Option<i32>,
    pub output: String,
    pub errors: String,
}

impl Default for Sandbox {
    fn default() -> Self {
        Self::new()
    }
}

impl Sandbox {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: &[u8]) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
    }

    /// A heightmap of the largest size, in which every sample differs from the last.
    pub fn write_rough_map(&self, name: &str) {
        let level = rough(513);
        let samples = level.map.terrain().samples().to_vec();
        image::ImageBuffer::<image::Luma<u16>, _>::from_raw(513, 513, samples)
            .unwrap()
            .save(self.path(name))
            .unwrap();
    }

    pub fn json(&self, name: &str) -> Value {
        serde_json::from_slice(&fs::read(self.path(name)).unwrap()).unwrap()
    }

    pub fn command(&self, program: impl AsRef<Path>, line: &str) -> Command {
        let mut command = Command::new(program.as_ref());
        command
            .args(line.split_whitespace())
            .current_dir(self.0.path())
            .env("ANTICS_HOME", self.path("home"));
        command.env("PATH", format!("{}:/usr/sbin:/sbin", std::env::var("PATH").unwrap_or_default()));
        for inherited in [
            "DISPLAY",
            "WAYLAND_DISPLAY",
            "http_proxy",
            "https_proxy",
            "all_proxy",
            "HTTP_PROXY",
            "HTTPS_PROXY",
            "ALL_PROXY",
        ] {
            command.env_remove(inherited);
        }
        command
    }

    pub fn spawn(&self, command: &mut Command) -> Process {
        let log = tempfile::tempdir_in(self.0.path()).unwrap().keep();
        let [output, errors] = ["output", "errors"].map(|name| File::create(log.join(name)).unwrap());
        Process {
            child: command
                .stdin(Stdio::null())
                .stdout(output)
                .stderr(errors)
                .spawn()
                .unwrap_or_else(|error| panic!("{command:?}: {error}")),
            log,
        }
    }

    /// `antics` with these arguments.
    pub fn start(&self, line: &str) -> Process {
        self.spawn(&mut self.command(binary("antics"), line))
    }

    pub fn run(&self, line: &str) -> Ended {
        self.start(line).wait()
    }

    /// Another program, which must succeed.
    pub fn tool(&self, program: &str, line: &str) -> String {
        self.spawn(&mut self.command(program, line)).wait().expect(0).output
    }
}

impl Process {
    fn read(&self, name: &str) -> String {
        String::from_utf8_lossy(&fs::read(self.log.join(name)).unwrap_or_default()).into_owned()
    }

    pub fn id(&self) -> u32 {
        self.child.id()
    }

    pub fn errors(&self) -> String {
        self.read("errors")
    }

    /// What follows `prefix` on its first line of output.
    pub fn first_line(&self, prefix: &str) -> String {
        wait_for("a first line", || {
            Some(self.read("output").split_once('\n')?.0.strip_prefix(prefix).unwrap().to_owned())
        })
    }

    pub fn invite(&self) -> String {
        self.first_line("invite: ")
    }

    #[track_caller]
    pub fn wait_to_say(&self, text: &str) {
        wait_for(text, || self.errors().contains(text).then_some(()));
    }

    /// As a service manager would: it may say goodbye and write its report.
    pub fn terminate(self) -> Ended {
        self.signal("-TERM");
        self.wait()
    }

    /// As `kill` takes it, such as `-INT`.
    pub fn signal(&self, name: &str) {
        Command::new("kill").args([name, &self.child.id().to_string()]).status().unwrap();
    }

    /// Without a word, as a crash does.
    pub fn kill(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
    }

    pub fn freeze(&self, length: Duration) {
        self.freeze_during(|| std::thread::sleep(length));
    }

    pub fn freeze_during(&self, work: impl FnOnce()) {
        self.signal("-STOP");
        work();
        self.signal("-CONT");
    }

    pub fn resident_kb(&self) -> u64 {
        let status = fs::read_to_string(format!("/proc/{}/status", self.id())).unwrap();
        status.split_once("VmRSS:").unwrap().1.split_whitespace().next().unwrap().parse().unwrap()
    }

    /// The processor time of all its threads so far.
    pub fn busy_seconds(&self) -> f64 {
        const TICKS_PER_SECOND: f64 = 100.0;
        let status = fs::read_to_string(format!("/proc/{}/stat", self.id())).unwrap();
        let user_and_system = status.rsplit_once(')').unwrap().1.split_whitespace().skip(11).take(2);
        user_and_system.map(|ticks| ticks.parse::<f64>().unwrap()).sum::<f64>() / TICKS_PER_SECOND
    }

    pub fn wait(mut self) -> Ended {
        let status = wait_for("a program to end", || self.child.try_wait().unwrap()).code();
        Ended { status, output: self.read("output"), errors: self.errors() }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.kill();
        if std::thread::panicking() {
            eprintln!("--- process {}:\n{}{}", self.child.id(), self.read("output"), self.errors());
        }
    }
}

impl Ended {
    #[track_caller]
    pub fn expect(self, status: i32) -> Self {
        assert!(
            self.status == Some(status) && !self.errors.contains("panicked"),
            "status {:?}\n{}{}",
            self.status,
            self.output,
            self.errors
        );
        self
    }
}

/// Asserts that the reports agree on every tick that they share, and returns how many all of them have.
#[track_caller]
pub fn common_checksums(reports: &[Value]) -> usize {
    let all = || reports.iter().map(|report| report["checksums"].as_object().unwrap());
    for (tick, sum) in all().flatten() {
        assert!(
            all().all(|other| other.get(tick).is_none_or(|other| other == sum)),
            "they differ at tick {tick}: {reports:#?}"
        );
    }
    all().next().unwrap().keys().filter(|tick| all().all(|other| other.contains_key(*tick))).count()
}
