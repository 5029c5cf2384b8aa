//! Firefox and WebKit, driven over WebDriver.

use std::net::TcpStream;
use std::path::Path;
use std::process::Command;

use base64::Engine;
use serde_json::{Value, json};

use super::{Display, Pad, Process, Sandbox, Screen, wait_for};

const PORT: u16 = 4444;

pub struct DrivenPage {
    session: String,
    _driver: Process,
    _display: Display,
}

impl DrivenPage {
    /// `driver` is the browser's WebDriver server, and `capabilities` are what it is asked for.
    pub fn open(sandbox: &Sandbox, driver: &mut Command, capabilities: &Value, url: &str) -> Self {
        let display = Display::start(sandbox, "900x700");
        driver.arg(format!("--port={PORT}")).env("DISPLAY", &display.name).env("HOME", sandbox.path(""));
        let driver = sandbox.spawn(driver);
        wait_for("the driver", || TcpStream::connect(("localhost", PORT)).ok());
        let started = call("session", Some(json!({ "capabilities": { "alwaysMatch": capabilities } })));
        let session = format!("session/{}", started["sessionId"].as_str().unwrap());
        let page = Self { session, _driver: driver, _display: display };
        // WebKit hides its renderer's name, so the game cannot tell that it is software.
        page.send("url", json!({ "url": format!("{}health", url.split('#').next().unwrap()) }));
        page.evaluate(r#"localStorage.setItem("antics.settings", "graphics = 'low'")"#);
        page.send("url", json!({ "url": url.replacen('#', "?probe#", 1) }));
        page
    }

    fn send(&self, command: &str, body: Value) -> Value {
        call(&format!("{}/{command}", self.session), Some(body))
    }

    pub fn evaluate(&self, expression: &str) -> Value {
        self.send("execute/sync", json!({ "script": format!("return {expression}"), "args": [] }))
    }

    fn act(&self, device: &str, actions: Value) {
        self.send("actions", json!({ "actions": [{ "type": device, "id": device, "actions": actions }] }));
    }
}

fn call(path: &str, body: Option<Value>) -> Value {
    let agent = ureq::Agent::config_builder().proxy(None).http_status_as_error(false).build().new_agent();
    let url = format!("http://localhost:{PORT}/{path}");
    let response = match body {
        Some(body) => agent.post(url).content_type("application/json").send(body.to_string()),
        None => agent.get(url).call(),
    };
    let mut answer: Value = serde_json::from_reader(response.unwrap().into_body().into_reader()).unwrap();
    assert!(answer["value"]["error"].is_null(), "{path}: {answer}");
    answer["value"].take()
}

impl Screen for DrivenPage {
    fn probe(&self) -> Value {
        self.evaluate("window.anticsProbe")
            .as_str()
            .map_or(Value::Null, |text| serde_json::from_str(text).unwrap())
    }

    fn point_at(&self, x: f64, y: f64) {
        self.act("pointer", json!([{ "type": "pointerMove", "x": x as i32, "y": y as i32 }]));
    }

    fn press(&self, _: f64, _: f64) {
        self.act(
            "pointer",
            json!([{ "type": "pointerDown", "button": 0 }, { "type": "pointerUp", "button": 0 }]),
        );
    }

    /// Letters and digits only.
    fn key(&self, name: &str, is_down: bool) {
        self.act("key", json!([{ "type": if is_down { "keyDown" } else { "keyUp" }, "value": name }]));
    }

    fn set_pads(&self, _: &[Option<Pad>]) {
        panic!("WebDriver has no gamepads");
    }

    fn save_picture(&self, path: &Path) {
        let picture = call(&format!("{}/screenshot", self.session), None);
        let bytes = base64::engine::general_purpose::STANDARD.decode(picture.as_str().unwrap()).unwrap();
        std::fs::write(path, bytes).unwrap();
    }
}
