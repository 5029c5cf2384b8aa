//! `cargo run --example wire` measures real processes at a real interface, in a network namespace:
//! what a player sends, and how long a large map takes on a thin line. It needs `cargo verify`'s binaries.

use std::process::ExitCode;
use std::time::{Duration, Instant};

use antics_content::{FullTuning, ImageScale, Level};
use antics_rollback::{Connection, Destination, PUMP_EVERY, Plan};
use antics_room::Invite;
use antics_session::Party;
use antics_sim::Form;
use antics_tests::pilots::Fidget;
use antics_tests::system::{Machine, Sandbox, benchmark_main, lan};
use antics_tests::targets::Targets;

const BOT: &str = "--headless --record /dev/null";
const ONE_WAY_MS: u32 = 50;
const STRETCH: Duration = Duration::from_secs(20);
const PLAY: &str = "be-a-player";

fn main() -> ExitCode {
    if let [_, task, invite, pacing] = &std::env::args().collect::<Vec<_>>()[..]
        && task == PLAY
    {
        play_with_a_moving_mouse(invite, pacing == "true");
    }
    benchmark_main(|targets| {
        let sandbox = Sandbox::new();
        let [machine] = lan(&sandbox);
        let [_, paced] = [false, true].map(|is_paced| kilobytes_per_second(&sandbox, &machine, is_paced));
        targets.check("at most 50 kB a second", paced <= 50.0);
        transfer(targets, &sandbox, &machine);
    })
}

/// Says each second how many it plays with directly, and at which tick.
fn play_with_a_moving_mouse(invite: &str, is_paced: bool) -> ! {
    let Invite { server, code } = invite.parse().unwrap();
    let mut plan =
        Plan::<Party>::new(Destination::Join { server: server.unwrap(), code, is_spectator: false }, "Mo");
    plan.tuning = Party::tuning(&FullTuning::shipped());
    let mut connection = Connection::start(plan, Box::new(Fidget::new(1, Form::Ant, true)));
    let mut said_at = Instant::now();
    loop {
        connection.pump();
        if let Some(peer) = connection.peer_mut() {
            peer.room_mut().set_ready(true);
            peer.impairment_mut().lag_ms = ONE_WAY_MS;
            if !is_paced {
                peer.play_as_the_baseline();
            }
            let players = peer.room().state().map_or(0, |room| room.playing().count());
            if let Some(timeline) = peer.timeline().filter(|_| said_at.elapsed().as_secs() > 0) {
                said_at = Instant::now();
                eprintln!(
                    "{players} players, {} relayed, tick {}",
                    peer.stats().relayed_peers,
                    timeline.confirmed_tick()
                );
            }
        }
        std::thread::sleep(PUMP_EVERY);
    }
}

/// Unpaced, only the measured player is, so it has fewer datagrams to acknowledge than a whole such room would give it.
fn kilobytes_per_second(sandbox: &Sandbox, machine: &Machine, is_paced: bool) -> f64 {
    const PLAYING: &str = "8 players, 0 relayed, tick ";
    let flags = format!("{BOT} --lag {ONE_WAY_MS}");
    let host = sandbox.start(&format!("host --bind 10.77.0.1 --port 0 --players 8 --mode roam {flags}"));
    let _others = [(); 6].map(|()| sandbox.start(&format!("join {} {flags}", host.invite())));
    let line = format!("{PLAY} {} {is_paced}", host.invite());
    let measured = machine.start_program(&std::env::current_exe().unwrap(), &line);
    measured.wait_to_say(PLAYING);
    std::thread::sleep(Duration::from_secs(5));
    let tick = || -> u32 {
        let said = measured.errors();
        said.lines().last().and_then(|line| line.strip_prefix(PLAYING)).expect(&said).parse().unwrap()
    };
    let (before, first_tick, started) = (machine.sent(), tick(), Instant::now());
    std::thread::sleep(STRETCH);
    let (after, seconds) = (machine.sent(), started.elapsed().as_secs_f64());
    assert!(f64::from(tick() - first_tick) > (seconds - 1.0) * 58.0, "a slow match would send less");
    let [packets, bytes] = [0, 1].map(|index| (after[index] - before[index]) as f64 / seconds);
    let how = if is_paced { "paced" } else { "on every tick" };
    println!("  {how}, one of 8 players sends {packets:.0} IP packets and {:.1} kB a second", bytes / 1000.0);
    bytes / 1000.0
}

fn transfer(targets: &mut Targets, sandbox: &Sandbox, machine: &Machine) {
    sandbox.write_rough_map("rough.png");
    let level = Level::load(&sandbox.path("rough.png").display().to_string(), ImageScale::default());
    let needed = 5.0 * 8.0 * level.expect("the map is valid").level.to_bytes().len() as f64 / 1e6;
    machine.limit_upload(1000);
    let host = machine.start(&format!("host --bind {} --map rough.png --players 8 {BOT}", machine.address()));
    let (invite, started) = (host.invite(), Instant::now());
    let names = ["Bo", "Cy", "Di", "Ed", "Fay"];
    let _guests = names.map(|name| sandbox.start(&format!("join {invite} {BOT} --name {name}")));
    names.into_iter().for_each(|name| host.wait_to_say(&format!("{name} joined")));
    let taken = started.elapsed().as_secs_f64();
    println!("  five guests are in after {taken:.1} s at 1 Mbit/s, and the bytes need {needed:.1} s");
    targets.check(&format!("{:.2} times that, at most 1.5", taken / needed), taken <= needed * 1.5);
}
