//! `cargo run --example download`: what a fresh Chromium fetches from opening an invite to playing its first tick, and
//! how long it takes to the lobby, with the site that was built last. A second visit follows each.

use std::io::{self, Read, Write};
use std::net::{Shutdown, TcpListener, TcpStream};
use std::process::ExitCode;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use antics_tests::system::{Browser, Sandbox, Screen, benchmark_main};
use antics_tests::targets::Targets;

/// With the most megabytes. A browser takes brotli only from a secure origin, which loopback counts as.
const ORIGINS: [(&str, &str, f64); 2] = [("gzip", "10.77.0.1", 5.6), ("brotli", "127.0.0.1", 4.0)];
const BITS_PER_SECOND: f64 = 20e6;
/// For asking whether the page has changed, and for signalling.
const MOST_KB_AGAIN: f64 = 20.0;

fn main() -> ExitCode {
    benchmark_main(|targets| ORIGINS.into_iter().for_each(|origin| visit_twice(targets, origin)))
}

fn visit_twice(targets: &mut Targets, (encoding, address, most_mb): (&str, &str, f64)) {
    let sandbox = Sandbox::new();
    let browser = Browser::start(&sandbox, "");
    let host = sandbox.start(&format!("host --headless --bind {address} --port 0 --map picnic --players 2"));
    let invite = host.invite();
    let server = invite.split('/').nth(2).unwrap();
    let (line, received) = open_a_thin_line(address, server);
    let [(first, first_s), (again, again_s)] = ["lobby", "match"].map(|screen| {
        let tab = browser.open(&invite.replace(server, &line), (1280, 720), false);
        tab.until_screen(screen);
        let seconds = tab.evaluate("performance.now() / 1e3").as_f64().unwrap();
        if screen == "lobby" {
            tab.click("Ready");
        }
        tab.until("a tick", |probe| probe["screen"] == "match" && probe["tick"].as_u64() > Some(0));
        let bytes = received.swap(0, Ordering::Relaxed) as f64;
        tab.close();
        (bytes, seconds)
    });
    let least_s = first * 8.0 / BITS_PER_SECOND;
    println!(
        "  {encoding}: the lobby after {first_s:.1} s, of which the bytes need {least_s:.1}; back in after {again_s:.1} s"
    );
    targets.check(&format!("{:.2} MB, at most {most_mb}", first / 1e6), first <= most_mb * 1e6);
    targets.check(
        &format!("{:.1} kB the second time, at most {MOST_KB_AGAIN}", again / 1e3),
        again <= MOST_KB_AGAIN * 1e3,
    );
}

/// Leads to `server`. Returns its address, and a count of all that comes back, so a worker's fetches too.
fn open_a_thin_line(address: &str, server: &str) -> (String, Arc<AtomicUsize>) {
    let (listener, received) = (TcpListener::bind((address, 0)).unwrap(), Arc::new(AtomicUsize::new(0)));
    let (line, server, count) =
        (listener.local_addr().unwrap().to_string(), server.to_owned(), received.clone());
    std::thread::spawn(move || {
        for near in listener.incoming().flatten() {
            let (far, count) = (TcpStream::connect(&server).unwrap(), count.clone());
            let (mut asking, mut asked) = (near.try_clone().unwrap(), far.try_clone().unwrap());
            std::thread::spawn(move || {
                io::copy(&mut asking, &mut asked).and_then(|_| asked.shutdown(Shutdown::Both))
            });
            std::thread::spawn(move || trickle(far, near, &count));
        }
    });
    (line, received)
}

fn trickle(mut from: TcpStream, mut to: TcpStream, count: &AtomicUsize) -> io::Result<()> {
    let mut buffer = vec![0; 64 * 1024];
    while let length @ 1.. = from.read(&mut buffer)? {
        std::thread::sleep(Duration::from_secs_f64(length as f64 * 8.0 / BITS_PER_SECOND));
        count.fetch_add(length, Ordering::Relaxed);
        to.write_all(&buffer[..length])?;
    }
    to.shutdown(Shutdown::Both)
}
