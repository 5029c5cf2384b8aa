//! Half an hour of a party on bad lines. The sleeps here are the faults' lengths.

use std::thread::sleep;
use std::time::{Duration, Instant};

use antics_tests::system::{
    Browser, Machine, Process, Sandbox, Screen, Tab, common_checksums, isolated, lan,
};
use serde_json::Value;

use crate::{LAN, bot, number, start_server};

const LENGTH: Duration = Duration::from_secs(30 * 60);
const BAD_LINE: &str = "--lag 40 --jitter 15 --loss 3";
/// Each strikes early in a match, so that the seat is still there to come back to.
const MISHAPS: [fn(&mut Evening); 6] = [
    |evening| evening.tab.reload(),
    |evening| evening.restart(2),
    |evening| evening.cut_two_lines(),
    |evening| evening.restart(0),
    |evening| evening.restart_the_server(),
    |evening| evening.freeze_a_guest(),
];

struct Evening<'a> {
    sandbox: &'a Sandbox,
    machines: [Machine<'a>; 4],
    server: Process,
    /// Ann hosts, Bo and Cy play, and Di watches. Bo and Di are never restarted.
    peers: [Process; 4],
    tab: Tab<'a>,
}

fn start_peer(machines: &[Machine; 4], index: usize) -> Process {
    let command = [
        "host --room ANT234 --players 4 --bots 2 --length long",
        "join ANT234",
        "join ANT234",
        "join ANT234 --spectate",
    ][index];
    let flags = bot(["Ann", "Bo", "Cy", "Di"][index]);
    machines[index].start(&format!("{command} --server {LAN} --fail-on-desync {BAD_LINE} {flags}"))
}

/// Who holds each seat, and whether a bot plays it.
fn seats(probe: &Value) -> Vec<(Value, Value, Value)> {
    let players = probe["party"]["report"]["players"].as_array().into_iter().flatten();
    players.map(|seat| (seat["seat"].clone(), seat["id"].clone(), seat["bot"].clone())).collect()
}

impl Evening<'_> {
    fn restart(&mut self, index: usize) {
        self.peers[index].kill();
        sleep(Duration::from_secs(5));
        self.peers[index] = start_peer(&self.machines, index);
    }

    fn cut_two_lines(&mut self) {
        self.machines[1..].iter().step_by(2).for_each(|machine| machine.drop_inbound(""));
        sleep(Duration::from_secs(15));
        self.machines[1..].iter().step_by(2).for_each(Machine::heal);
    }

    fn restart_the_server(&mut self) {
        self.server.kill();
        sleep(Duration::from_secs(10));
        self.server = start_server(self.sandbox, &format!("--bind {LAN}"));
    }

    fn freeze_a_guest(&mut self) {
        for _ in 0..8 {
            self.peers[2].freeze(Duration::from_millis(700));
            sleep(Duration::from_millis(300));
        }
    }

    /// Two mishaps, and then on to the next match.
    fn play_a_match(&mut self, round: usize) {
        let is_whole = |probe: &Value| {
            probe["screen"] == "match" && seats(probe).iter().filter(|seat| seat.2 == false).count() == 4
        };
        let before = self.tab.until("four players", is_whole);
        for mishap in MISHAPS.iter().cycle().skip(round * 2).take(2) {
            self.tab.ticks(300);
            mishap(self);
            self.tab.until_screen("match");
            self.tab.ticks(300);
            self.tab.until("everyone in their own seat", |probe| {
                is_whole(probe) && seats(probe) == seats(&before)
            });
        }
        self.tab.until("half-time", |probe| number(&probe["tick"]) > 7200.0 || probe["screen"] == "results");
        let ended = self.tab.until_screen("results");
        assert_eq!(ended["party"]["report"]["desyncs"], 0);
        self.tab.click("Rematch");
        self.tab.until("the rematch", |probe| {
            probe["screen"] == "match" && number(&probe["tick"]) < number(&ended["tick"])
        });
    }
}

#[test]
#[ignore = "plays for half an hour in real time"]
fn an_evening_of_matches_and_mishaps_loses_no_seat_no_sync_and_no_memory() {
    isolated(|| {
        let (sandbox, started) = (Sandbox::new(), Instant::now());
        let (machines, server) = (lan(&sandbox), start_server(&sandbox, &format!("--bind {LAN}")));
        // The page has no flags, so its line loses packets here.
        for line in [
            "add table inet page",
            "add chain inet page arriving { type filter hook input priority 0 ; }",
            "add rule inet page arriving iifname wire meta l4proto udp numgen random mod 100 lt 2 drop",
        ] {
            sandbox.tool("nft", line);
        }
        let ann = start_peer(&machines, 0);
        let (invite, browser) = (ann.invite(), Browser::start(&sandbox, ""));
        let [bo, cy, di] = [1, 2, 3].map(|index| start_peer(&machines, index));
        let tab = browser.open(&invite, (400, 400), true);
        let mut evening = Evening { sandbox: &sandbox, machines, server, peers: [ann, bo, cy, di], tab };
        evening.tab.click("Ready");

        let mut resident_kb = Vec::new();
        while started.elapsed() < LENGTH {
            evening.play_a_match(resident_kb.len());
            resident_kb.push([1, 3].map(|index| evening.peers[index].resident_kb()));
            eprintln!(
                "{:?}: a player and the spectator hold {:?} kB",
                started.elapsed(),
                resident_kb.last().unwrap()
            );
        }
        evening.tab.ticks(600);
        let mut reports = vec![evening.tab.frames(1)["party"]["report"].clone()];
        for (peer, name) in evening.peers.into_iter().zip(["Ann", "Bo", "Cy", "Di"]).rev() {
            peer.terminate().expect(0);
            reports.push(sandbox.json(&format!("{name}.json")));
        }
        assert!(common_checksums(&reports) >= 5);
        for number in 1..=resident_kb.len() {
            let suffix = if number == 1 { String::new() } else { format!("-{number}") };
            sandbox.run(&format!("replay diff Bo{suffix}.replay Di{suffix}.replay")).expect(0);
        }
        // By then every kind of mishap has happened once.
        let (settled, last) = (resident_kb[2], resident_kb[resident_kb.len() - 1]);
        assert!((0..2).all(|peer| last[peer] * 10 <= settled[peer] * 11), "{resident_kb:?}");
    });
}
