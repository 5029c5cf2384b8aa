//! What a window and a browser tab have in common: a probe to read, and a pointer and keys to use.

use std::path::{Path, PathBuf};
use std::time::Duration;

use serde_json::Value;

use super::{Pad, binary, wait_for};

pub trait Screen {
    /// `Null` until the first frame.
    fn probe(&self) -> Value;

    fn point_at(&self, x: f64, y: f64);

    fn press(&self, x: f64, y: f64);

    /// By the name of a letter, a digit, `Escape`, `Enter`, `Tab`, `F3` or an arrow such as `ArrowUp`.
    fn key(&self, name: &str, is_down: bool);

    /// All of them, with `None` for one that is unplugged.
    fn set_pads(&self, pads: &[Option<Pad>]);

    fn save_picture(&self, path: &Path);

    #[track_caller]
    fn until(&self, what: &str, holds: impl Fn(&Value) -> bool) -> Value {
        let mut last = Value::Null;
        let found = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| {
            wait_for(what, || {
                last = self.probe();
                (!last.is_null() && holds(&last)).then(|| last.clone())
            })
        }));
        found.unwrap_or_else(|_| {
            self.save_picture(&screenshot_path("failure"));
            last["horizon"] = Value::Null;
            panic!("waiting for {what}, the screen was {last}")
        })
    }

    #[track_caller]
    fn until_screen(&self, name: &str) -> Value {
        self.until(name, |probe| probe["screen"] == name)
    }

    /// Lets what was just done be seen.
    fn frames(&self, count: u64) -> Value {
        let first = self.until("a frame", |_| true)["frame"].as_u64().unwrap();
        self.until("frames", |probe| probe["frame"].as_u64().unwrap() >= first + count)
    }

    /// The mean over about this long, by the game's own clock. A test may ask only that it is long enough.
    fn frame_ms(&self, stretch: Duration) -> f64 {
        let first = self.frames(1);
        std::thread::sleep(stretch);
        let last = self.frames(1);
        let grown = |key: &str| last[key].as_f64().unwrap() - first[key].as_f64().unwrap();
        grown("seconds") * 1000.0 / grown("frame")
    }

    fn ticks(&self, count: u64) -> Value {
        let first = self.frames(1)["tick"].as_u64().unwrap();
        self.until("ticks", |probe| probe["tick"].as_u64().unwrap() >= first + count)
    }

    /// Where a widget is, once the layout has settled.
    #[track_caller]
    fn place(&self, label: &str) -> [f64; 2] {
        self.until(label, |probe| probe["widgets"][label].is_array());
        serde_json::from_value(self.frames(3)["widgets"][label].clone()).unwrap()
    }

    #[track_caller]
    fn click(&self, label: &str) {
        let [x, y] = self.place(label);
        self.point_at(x, y);
        self.frames(2);
        self.press(x, y);
        self.frames(3);
    }

    /// Presses a slider's rail, this many pixels to the right of its middle.
    #[track_caller]
    fn slide(&self, label: &str, offset: f64) {
        let [x, y] = self.place(label);
        self.point_at(x + offset, y);
        self.frames(2);
        self.press(x + offset, y);
        self.frames(3);
    }

    fn tap(&self, name: &str) {
        self.key(name, true);
        self.key(name, false);
        self.frames(3);
    }

    /// Saves a picture in the target folder's `screenshots`, for a person to look at.
    fn photograph(&self, name: &str) -> PathBuf {
        // The picture runs a few frames behind the probe.
        if !self.probe().is_null() {
            self.frames(4);
        }
        let path = screenshot_path(name);
        self.save_picture(&path);
        path
    }
}

fn screenshot_path(name: &str) -> PathBuf {
    let folder = binary("antics").ancestors().nth(2).unwrap().join("screenshots");
    std::fs::create_dir_all(&folder).unwrap();
    folder.join(name).with_extension("png")
}
