//! The real window, on a display of its own.

use std::path::Path;
use std::process::Command;

use serde_json::{Value, json};

use super::{Ended, Pad, Process, Sandbox, Screen, binary};

/// An X server with no window manager.
pub struct Display {
    /// For `DISPLAY`.
    pub name: String,
    _server: Process,
}

impl Display {
    /// `size` is like `1280x720`.
    pub fn start(sandbox: &Sandbox, size: &str) -> Self {
        let line = format!("-displayfd 1 -screen 0 {size}x24");
        let server = sandbox.spawn(&mut sandbox.command("Xvfb", &line));
        Self { name: format!(":{}", server.first_line("")), _server: server }
    }
}

pub struct Window<'a> {
    pub game: Process,
    sandbox: &'a Sandbox,
    display: Display,
}

impl<'a> Window<'a> {
    /// `antics` with these arguments, focused and drawing.
    pub fn open(sandbox: &'a Sandbox, line: &str) -> Self {
        Self::of(sandbox, &binary("antics"), line)
    }

    /// Likewise, of another build.
    pub fn of(sandbox: &'a Sandbox, program: &Path, line: &str) -> Self {
        Self::run(sandbox, &mut sandbox.command(program, line))
    }

    /// Likewise, of a command that ends up running it.
    pub fn run(sandbox: &'a Sandbox, command: &mut Command) -> Self {
        let window = Self::on(sandbox, Display::start(sandbox, "1280x720"), command);
        window.focus();
        window
    }

    /// Drawing, and left to whatever manages that display.
    pub fn on(sandbox: &'a Sandbox, display: Display, command: &mut Command) -> Self {
        std::fs::remove_file(sandbox.path("probe.json")).ok();
        std::fs::remove_file(sandbox.path("probe.input")).ok();
        let game = sandbox
            .spawn(command.env("DISPLAY", &display.name).env("ANTICS_PROBE", sandbox.path("probe.json")));
        let window = Self { game, sandbox, display };
        window.frames(5);
        window
    }

    /// With a signal such as `-TERM`. The display stays until the game has gone.
    pub fn stop(self, signal: &str) -> Ended {
        self.game.signal(signal);
        self.game.wait()
    }

    /// There is no window manager to do it.
    pub fn focus(&self) {
        self.xdotool("search --name ^Antics$ windowfocus");
        self.frames(3);
    }

    /// As if another window had been chosen.
    pub fn blur(&self) {
        self.xdotool("search --maxdepth 0 --name .* windowfocus");
    }

    pub fn xdotool(&self, line: &str) {
        self.on_display("xdotool", line);
    }

    pub fn on_display(&self, program: &str, line: &str) -> String {
        let output = self.sandbox.command(program, line).env("DISPLAY", &self.display.name).output().unwrap();
        assert!(output.status.success(), "{program} {line}: {}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8_lossy(&output.stdout).into_owned()
    }

    pub fn start_on_display(&self, program: &str, line: &str) -> Process {
        self.sandbox.spawn(self.sandbox.command(program, line).env("DISPLAY", &self.display.name))
    }

    /// To the end of the panel in the middle.
    pub fn scroll_down(&self) {
        self.point_at(640.0, 360.0);
        self.frames(3);
        self.xdotool("click --repeat 20 --delay 5 5");
        self.frames(10);
    }

    /// What no device here can do. The game's `probe/emulation.rs` has the keys.
    pub fn emulate(&self, what: &Value) {
        self.sandbox.write("probe.input", what.to_string().as_bytes());
    }

    pub fn type_text(&self, text: &str) {
        self.xdotool(&format!("type --delay 40 {text}"));
        self.frames(3);
    }
}

impl Screen for Window<'_> {
    fn probe(&self) -> Value {
        std::fs::read(self.sandbox.path("probe.json"))
            .map_or(Value::Null, |bytes| serde_json::from_slice(&bytes).unwrap())
    }

    fn point_at(&self, x: f64, y: f64) {
        self.xdotool(&format!("mousemove {x:.0} {y:.0}"));
    }

    fn press(&self, _: f64, _: f64) {
        self.xdotool("click 1");
    }

    fn key(&self, name: &str, is_down: bool) {
        self.xdotool(&format!(
            "{} {}",
            if is_down { "keydown" } else { "keyup" },
            name.replace("Enter", "Return").replace("Arrow", "")
        ));
    }

    fn set_pads(&self, pads: &[Option<Pad>]) {
        let pads =
            pads.iter().map(|pad| pad.as_ref().map(|pad| json!({ "held": pad.held, "sticks": pad.sticks })));
        self.emulate(&json!({ "pads": pads.collect::<Vec<_>>() }));
    }

    fn save_picture(&self, path: &Path) {
        self.on_display("import", "-window root picture.png");
        std::fs::copy(self.sandbox.path("picture.png"), path).unwrap();
    }
}
