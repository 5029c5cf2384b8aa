//! Real Chromium, driven over its DevTools protocol.

use std::cell::{Cell, RefCell};
use std::net::TcpStream;
use std::path::{Path, PathBuf};

use base64::Engine;
use serde_json::{Value, json};
use tungstenite::{Message, WebSocket};

use super::{Pad, Process, Sandbox, Screen, wait_for};

/// The test is root, at least inside its own namespace, where Chromium's sandbox will not start.
const FLAGS: &str = "--headless --no-sandbox --no-first-run --no-proxy-server --disable-background-networking \
    --disable-component-update --disable-sync --disable-dev-shm-usage --use-angle=swiftshader \
    --enable-unsafe-swiftshader --remote-debugging-port=0 --user-data-dir=chromium";

/// What the software renderer says of its own speed.
const RENDERER_REMARKS: [&str; 2] =
    ["GPU stall due to ReadPixels", "Running out of reserved outsideRenderPass queueSerial"];

/// In the order of the Gamepad API's standard mapping.
const PAD_BUTTONS: &str = "South East West North LeftTrigger RightTrigger LeftTrigger2 RightTrigger2 Select Start \
    LeftThumb RightThumb DPadUp DPadDown DPadLeft DPadRight Mode";

pub struct Browser {
    socket: RefCell<WebSocket<TcpStream>>,
    calls: Cell<u64>,
    complaints: RefCell<Vec<String>>,
    dialogs: Cell<u32>,
    accepts_dialogs: Cell<bool>,
    _process: Process,
}

pub struct Tab<'a> {
    browser: &'a Browser,
    session: String,
    is_touch: bool,
}

impl Browser {
    pub fn start(sandbox: &Sandbox, flags: &str) -> Self {
        let process = sandbox.spawn(
            sandbox
                .command("chromium", &format!("{FLAGS} {flags} about:blank"))
                .env("HOME", sandbox.path("")),
        );
        let url = wait_for("Chromium", || {
            Some(process.errors().split_once("DevTools listening on ")?.1.split_once('\n')?.0.to_owned())
        });
        let stream = TcpStream::connect(url.split('/').nth(2).unwrap()).unwrap();
        let socket = RefCell::new(tungstenite::client(url, stream).unwrap().0);
        let (calls, complaints, dialogs) = Default::default();
        let browser =
            Self { socket, calls, complaints, dialogs, accepts_dialogs: Cell::new(true), _process: process };
        browser.call(
            None,
            "Browser.setDownloadBehavior",
            json!({ "behavior": "allow", "downloadPath": sandbox.path("downloads") }),
        );
        browser
    }

    fn call(&self, session: Option<&str>, method: &str, parameters: Value) -> Value {
        let (id, mut socket) = (self.calls.replace(self.calls.get() + 1), self.socket.borrow_mut());
        let mut request = json!({ "id": id, "method": method, "params": parameters });
        session.into_iter().for_each(|session| request["sessionId"] = session.into());
        socket.send(Message::text(request.to_string())).unwrap();
        loop {
            let mut message: Value = serde_json::from_slice(&socket.read().unwrap().into_data()).unwrap();
            if message["id"] == id {
                // A page that is navigating has nothing to evaluate in.
                assert!(
                    message["error"].is_null() || method == "Runtime.evaluate",
                    "{method}: {}",
                    message["error"]
                );
                return message["result"].take();
            }
            if message["method"] == "Page.javascriptDialogOpening" {
                self.dialogs.update(|count| count + 1);
                let answer = json!({
                    "id": self.calls.replace(self.calls.get() + 1),
                    "sessionId": message["sessionId"],
                    "method": "Page.handleJavaScriptDialog",
                    "params": { "accept": self.accepts_dialogs.get() },
                });
                socket.send(Message::text(answer.to_string())).unwrap();
            }
            let details = &message["params"];
            let is_bad = |level: &Value| level == "error" || level == "warning";
            let complaint = match message["method"].as_str() {
                Some("Runtime.exceptionThrown") => true,
                Some("Runtime.consoleAPICalled") => {
                    is_bad(&details["type"])
                        || ["ERROR", "WARN"].iter().any(|level| details["args"].to_string().contains(level))
                }
                Some("Log.entryAdded") => {
                    is_bad(&details["entry"]["level"])
                        && !RENDERER_REMARKS.iter().any(|remark| details.to_string().contains(remark))
                }
                _ => false,
            };
            let texts = [
                &details["entry"]["text"],
                &details["args"][0]["value"],
                &details["exceptionDetails"]["exception"],
            ];
            let text = texts.into_iter().find(|text| !text.is_null()).unwrap_or(details);
            self.complaints.borrow_mut().extend(complaint.then(|| text.to_string()));
        }
    }

    /// Every error and warning in any tab's console so far.
    pub fn complaints(&self) -> Vec<String> {
        self.complaints.borrow().clone()
    }

    /// How often a page has asked something, such as whether to leave.
    pub fn dialogs(&self) -> u32 {
        self.dialogs.get()
    }

    pub fn answer_dialogs_with(&self, yes: bool) {
        self.accepts_dialogs.set(yes);
    }

    pub fn open(&self, url: &str, size: (u32, u32), is_touch: bool) -> Tab<'_> {
        let tab = self.blank(size, is_touch);
        tab.go(url);
        tab
    }

    /// Opens a tab in front of the others.
    pub fn blank(&self, (width, height): (u32, u32), is_touch: bool) -> Tab<'_> {
        let target = self.call(None, "Target.createTarget", json!({ "url": "about:blank" }));
        let attached = self.call(
            None,
            "Target.attachToTarget",
            json!({ "targetId": target["targetId"], "flatten": true }),
        );
        let tab = Tab { browser: self, session: attached["sessionId"].as_str().unwrap().into(), is_touch };
        ["Runtime.enable", "Log.enable", "Page.enable"]
            .into_iter()
            .for_each(|method| _ = tab.call(method, json!({})));
        tab.call("Emulation.setTouchEmulationEnabled", json!({ "enabled": is_touch, "maxTouchPoints": 5 }));
        tab.resize(width, height, 1.0);
        tab
    }
}

impl Tab<'_> {
    /// Adds the probe to the address.
    pub fn go(&self, url: &str) {
        let (page, code) = url.split_at(url.find('#').unwrap_or(url.len()));
        let url = format!("{page}{}probe{code}", if page.contains('?') { '&' } else { '?' });
        self.call("Page.navigate", json!({ "url": url }));
    }

    /// Returns once the old page, and its probe with it, has gone.
    pub fn reload(&self) {
        self.evaluate("window.isOldPage = true");
        self.call("Page.reload", json!({}));
        wait_for("a new page", || (self.evaluate("!window.isOldPage") == true).then_some(()));
    }

    pub fn close(self) {
        let target = self.call("Target.getTargetInfo", json!({}))["targetInfo"]["targetId"].take();
        self.browser.call(None, "Target.closeTarget", json!({ "targetId": target }));
    }

    /// Presses something of the page's own, outside the game.
    pub fn press_element(&self, selector: &str) {
        let corner = format!(
            "(box => [box.x + 9, box.y + 9])(document.querySelector('{selector}').getBoundingClientRect())"
        );
        let [x, y]: [f64; 2] = serde_json::from_value(self.evaluate(&corner)).unwrap();
        self.press(x, y);
    }

    /// As if from a file manager.
    pub fn drop_files(&self, paths: &[PathBuf]) {
        let data = json!({"items": [], "files": paths, "dragOperationsMask": 1});
        for phase in ["dragEnter", "dragOver", "drop"] {
            self.call("Input.dispatchDragEvent", json!({"type": phase, "x": 100, "y": 100, "data": data}));
        }
    }

    /// Runs before the page's own scripts, from the next load on.
    pub fn prepare(&self, script: &str) {
        self.call("Page.addScriptToEvaluateOnNewDocument", json!({ "source": script }));
    }

    pub fn call(&self, method: &str, parameters: Value) -> Value {
        self.browser.call(Some(&self.session), method, parameters)
    }

    pub fn evaluate(&self, expression: &str) -> Value {
        self.call(
            "Runtime.evaluate",
            json!({ "expression": expression, "returnByValue": true, "awaitPromise": true }),
        )["result"]["value"]
            .take()
    }

    /// What the page says in place of the game.
    pub fn status(&self) -> String {
        self.evaluate("document.querySelector('#cover:not([hidden]) #status')?.textContent")
            .as_str()
            .unwrap_or_default()
            .into()
    }

    /// Puts another tab in front of this one.
    pub fn hide(&self) {
        self.browser.call(None, "Target.createTarget", json!({ "url": "about:blank" }));
        wait_for("the tab to be hidden", || (self.evaluate("document.hidden") == true).then_some(()));
    }

    pub fn show(&self) {
        self.call("Page.bringToFront", json!({}));
    }

    pub fn resize(&self, width: u32, height: u32, pixel_ratio: f64) {
        self.call("Emulation.setDeviceMetricsOverride", json!({ "width": width, "height": height, "deviceScaleFactor": pixel_ratio, "mobile": self.is_touch }));
    }

    /// `phase` is `touchStart`, `touchMove` or `touchEnd`; `fingers` are those down after it.
    pub fn touch(&self, phase: &str, fingers: &[(f64, f64)]) {
        let points: Vec<_> =
            fingers.iter().enumerate().map(|(id, (x, y))| json!({ "id": id, "x": x, "y": y })).collect();
        self.call("Input.dispatchTouchEvent", json!({ "type": phase, "touchPoints": points }));
    }
}

impl Screen for Tab<'_> {
    fn probe(&self) -> Value {
        self.evaluate("window.anticsProbe")
            .as_str()
            .map_or(Value::Null, |text| serde_json::from_str(text).unwrap())
    }

    fn point_at(&self, x: f64, y: f64) {
        if !self.is_touch {
            self.call("Input.dispatchMouseEvent", json!({ "type": "mouseMoved", "x": x, "y": y }));
        }
    }

    fn press(&self, x: f64, y: f64) {
        if self.is_touch {
            self.touch("touchStart", &[(x, y)]);
            return self.touch("touchEnd", &[]);
        }
        for kind in ["mousePressed", "mouseReleased"] {
            self.call(
                "Input.dispatchMouseEvent",
                json!({ "type": kind, "x": x, "y": y, "button": "left", "clickCount": 1 }),
            );
        }
    }

    fn key(&self, name: &str, is_down: bool) {
        let (code, text, number) = match name.as_bytes() {
            [digit @ b'0'..=b'9'] => (format!("Digit{name}"), name, *digit),
            [letter] => (format!("Key{}", name.to_uppercase()), name, letter.to_ascii_uppercase()),
            b"Enter" => (name.into(), "\r", 13),
            _ => (name.into(), "", if name == "Escape" { 27 } else { 0 }),
        };
        let (kind, text) = if is_down { ("keyDown", text) } else { ("keyUp", "") };
        self.call(
            "Input.dispatchKeyEvent",
            json!({ "type": kind, "code": code, "key": name, "text": text, "windowsVirtualKeyCode": number }),
        );
    }

    fn set_pads(&self, pads: &[Option<Pad>]) {
        let describe = |index: usize, pad: &Pad| {
            let buttons = PAD_BUTTONS.split(' ').map(|name| pad.held.contains(&format!("Pad{name}")));
            json!({
                "id": "Emulated", "index": index, "connected": true, "mapping": "standard",
                "buttons": buttons.map(|is_held| json!({ "pressed": is_held, "value": u8::from(is_held) })).collect::<Vec<_>>(),
                "axes": [pad.sticks[0], -pad.sticks[1], pad.sticks[2], -pad.sticks[3]],
            })
        };
        let pads: Value = pads
            .iter()
            .enumerate()
            .map(|(index, pad)| pad.as_ref().map(|pad| describe(index, pad)))
            .collect();
        self.evaluate(&format!("navigator.getGamepads = () => {pads}"));
    }

    fn save_picture(&self, path: &Path) {
        let picture = self.call("Page.captureScreenshot", json!({}));
        std::fs::write(
            path,
            base64::engine::general_purpose::STANDARD.decode(picture["data"].as_str().unwrap()).unwrap(),
        )
        .unwrap();
    }
}
