//! The site's module in Chromium, with a clock that is fine enough to time one tick.
//!
//! Only a cross-origin isolated page has such a clock, so this serves the files itself, with those headers.

use std::io::{BufRead, BufReader, Write};
use std::net::{TcpListener, TcpStream};

use serde_json::Value;

use super::{Browser, Tab, built, wait_for};

pub struct TimingPage<'a>(Tab<'a>);

impl<'a> TimingPage<'a> {
    /// The module is its `antics`.
    pub fn open(browser: &'a Browser) -> Self {
        let folders =
            std::fs::read_dir(built("site")).expect("`cargo web --release --build-only` builds the site");
        let build = folders.map(|entry| entry.unwrap().path()).find(|path| path.is_dir()).unwrap();
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let url = format!("http://{}/", listener.local_addr().unwrap());
        std::thread::spawn(move || {
            for stream in listener.incoming().flatten() {
                let build = build.clone();
                std::thread::spawn(move || answer(stream, &build));
            }
        });
        let page = Self(browser.open(&url, (100, 100), false));
        wait_for("an isolated page", || (page.0.evaluate("crossOriginIsolated") == true).then_some(()));
        page.evaluate(
            "import('./antics.js').then(async (it) => (await it.default(), window.antics = it, true))",
        );
        page
    }

    /// Fails if it throws.
    #[track_caller]
    pub fn evaluate(&self, expression: &str) -> Value {
        let value = self.0.evaluate(expression);
        assert!(value == true || value.is_array(), "{expression} gave {value}");
        value
    }

    pub fn micros_of_each(&self, times: usize, statement: &str) -> Vec<f64> {
        let once =
            format!("const start = performance.now(); {statement}; return (performance.now() - start) * 1e3");
        serde_json::from_value(
            self.evaluate(&format!("Array.from({{ length: {times} }}, () => {{ {once} }})")),
        )
        .unwrap()
    }
}

fn answer(mut stream: TcpStream, folder: &std::path::Path) -> Option<()> {
    let request: Vec<_> =
        BufReader::new(&stream).lines().map_while(Result::ok).take_while(|line| !line.is_empty()).collect();
    let name = request.first()?.split(' ').nth(1)?.trim_start_matches('/');
    let kind = match name.rsplit('.').next()? {
        "js" => "text/javascript",
        "wasm" => "application/wasm",
        _ => "text/html",
    };
    let body = std::fs::read(folder.join(name)).unwrap_or_default();
    let headers = format!(
        "HTTP/1.1 200 OK\r\ncontent-type: {kind}\r\ncontent-length: {}\r\nconnection: close\r\n\
         cross-origin-opener-policy: same-origin\r\ncross-origin-embedder-policy: require-corp\r\n\r\n",
        body.len()
    );
    stream.write_all(&[headers.as_bytes(), &body].concat()).ok()
}
