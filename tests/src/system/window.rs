//! The real window, on a display of its own.

use std::path::Path;

use serde_json::{Value, json};

use super::{Pad, Process, Sandbox, Screen, binary};

pub struct Window<'a> {
    pub game: Process,
    sandbox: &'a Sandbox,
    display: String,
    _server: Process,
}

impl<'a> Window<'a> {
    /// `antics` with these arguments, focused and drawing.
    pub fn open(sandbox: &'a Sandbox, line: &str) -> Self {
        Self::of(sandbox, &binary("antics"), line)
    }

    /// Likewise, of another build.
    pub fn of(sandbox: &'a Sandbox, program: &Path, line: &str) -> Self {
        let server =
            sandbox.spawn(&mut sandbox.command("Xvfb", "-displayfd 1 -screen 0 1280x720x24 -nolisten unix"));
        let display = format!(":{}", server.first_line(""));
        std::fs::remove_file(sandbox.path("probe.json")).ok();
        std::fs::remove_file(sandbox.path("probe.input")).ok();
        let mut command = sandbox.command(program, line);
        let game =
            sandbox.spawn(command.env("DISPLAY", &display).env("ANTICS_PROBE", sandbox.path("probe.json")));
        let window = Self { game, sandbox, display, _server: server };
        window.frames(5);
        window.focus();
        window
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
        let output = self.sandbox.command(program, line).env("DISPLAY", &self.display).output().unwrap();
        assert!(output.status.success(), "{program} {line}: {}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8_lossy(&output.stdout).into_owned()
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
