//! The memory of a server with 1,000 rooms of four. It runs in a process of its own, to be weighed alone.

use std::io::{BufRead, BufReader, Read};
use std::net::Ipv4Addr;
use std::process::{Command, Stdio};

use antics_room::RoomCode;
use antics_server::{Config, Server};
use antics_tests::system::signalling::{Guest, get_json};
use antics_tests::system::wait_for;
use tungstenite::Message;

use crate::Targets;

pub const SERVE: &str = "be-the-server";
const ROOMS: usize = 1000;

/// Until its parent goes.
pub fn serve() -> ! {
    let config = Config { bind: Ipv4Addr::LOCALHOST.into(), port: 0, ..Config::default() };
    let server = Server::start(config, &[], Default::default()).unwrap();
    println!("{}", server.local_address());
    std::io::stdin().read_to_end(&mut Vec::new()).ok();
    std::process::exit(0)
}

/// A number from a line of a process's file under /proc.
pub fn proc_number(path: &str, label: &str) -> Option<f64> {
    let text = std::fs::read_to_string(format!("/proc/{path}")).ok()?;
    text.lines().find_map(|line| line.strip_prefix(label))?.split_whitespace().next()?.parse().ok()
}

/// Four guests, each of whom has sent the host an offer's worth of bytes.
fn fill_room(address: &str) -> [Guest; 4] {
    let code = RoomCode::random().to_string();
    let mut guests = [(); 4].map(|()| Guest::enter(address, &code, true).unwrap());
    let offer = serde_json::json!({ "Signal": { "receiver": guests[0].id, "data": "x".repeat(2000) } });
    guests[1..].iter_mut().for_each(|guest| guest.socket.send(Message::text(offer.to_string())).unwrap());
    (0..6).for_each(|_| drop(guests[0].read_json()));
    guests
}

pub fn run(targets: &mut Targets) {
    if proc_number("self/limits", "Max open files").is_none_or(|limit| limit < 5.0 * ROOMS as f64) {
        return targets.check("it can run: it needs Linux, and `ulimit -n 5000`", false);
    }
    let mut command = Command::new(std::env::current_exe().unwrap());
    let mut server = command.arg(SERVE).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let url = BufReader::new(server.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    let address = url.split('/').nth(2).unwrap();
    let resident_mb = || proc_number(&format!("{}/status", server.id()), "VmRSS:").unwrap() * 1024.0 / 1e6;
    println!("  empty: {:.1} MB resident", resident_mb());
    let full_mb = [1, 2, 3].map(|wave| {
        let rooms: Vec<_> = (0..ROOMS).map(|_| fill_room(address)).collect();
        let (health, full_mb) = (get_json(address, "/health"), resident_mb());
        assert_eq!(health["rooms"], ROOMS);
        drop(rooms);
        wait_for("the rooms to be freed", || (get_json(address, "/health")["rooms"] == 0).then_some(()));
        println!(
            "  wave {wave}: {full_mb:.1} MB with {} rooms and {} connections, then none",
            health["rooms"], health["connections"]
        );
        full_mb
    });
    drop(server.stdin.take());
    server.wait().unwrap();
    targets.check("under 200 MB", full_mb.iter().all(|&mb| mb < 200.0));
    targets.check(
        "freed memory is used again: the third wave is within 20% of the first",
        full_mb[2] <= full_mb[0] * 1.2,
    );
}
