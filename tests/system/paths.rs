//! Real processes on lines that fail, change or crawl. The sleeps here are the faults' lengths.

use std::thread::sleep;
use std::time::Duration;

use antics_tests::system::{Machine, Process, Sandbox, isolated, isolated_headless, lan, wait_for};

use crate::{bot, host, in_sync, join, play_on, seat_of, stop_all};

const UDP: &str = "meta l4proto udp";

fn host_on(machine: &Machine, flags: &str) -> Process {
    machine.start(&format!("host --bind {} --mode roam {} {flags}", machine.address(), bot("Ann")))
}

fn join_on(machine: &Machine, host: &Process, name: &str, flags: &str) -> Process {
    machine.start(&format!("join {} {} {flags}", host.invite(), bot(name)))
}

#[test]
fn three_seconds_without_inbound_udp_cost_no_seat_and_a_cut_spectator_sees_the_same_match() {
    isolated_headless(|| {
        let sandbox = Sandbox::new();
        let [one, two, three, four] = lan(&sandbox);
        let ann = host_on(&one, "--players 3");
        let (bo, cy) = (join_on(&two, &ann, "Bo", ""), join_on(&three, &ann, "Cy", ""));
        let di = join_on(&four, &ann, "Di", "--spectate");
        play_on(&sandbox, "Di", 120);
        for (machine, packets, seconds) in [(&three, UDP, 3), (&four, "", 1), (&four, "", 2)] {
            machine.drop_inbound(packets);
            sleep(Duration::from_secs(seconds));
            machine.heal();
            play_on(&sandbox, "Ann", 240);
        }
        play_on(&sandbox, "Di", 120);
        assert!(!ann.errors().contains("A bot holds"), "{}", ann.errors());
        stop_all([di, cy, bo, ann]);
        in_sync(&sandbox, &["Ann", "Bo", "Cy", "Di"], 15);
        sandbox.run("replay diff Ann.replay Di.replay").expect(0);
    });
}

#[test]
fn after_forty_seconds_without_udp_a_pair_goes_direct_again() {
    isolated_headless(|| {
        let sandbox = Sandbox::new();
        let [one, two] = lan(&sandbox);
        let ann = host_on(&one, "");
        let bo = join_on(&two, &ann, "Bo", "");
        play_on(&sandbox, "Bo", 0);
        [&one, &two].into_iter().for_each(|machine| machine.drop_inbound(UDP));
        sleep(Duration::from_secs(40));
        [&one, &two].into_iter().for_each(Machine::heal);
        // Far more than probes and handshakes come to, and a few seconds of play.
        let before = two.datagrams_received();
        wait_for("play on a direct path", || (two.datagrams_received() > before + 400).then_some(()));
        assert!(!ann.errors().contains("A bot holds"), "{}", ann.errors());
        stop_all([bo, ann]);
        assert_eq!(in_sync(&sandbox, &["Ann", "Bo"], 40)[1]["relayed_peers"], 0);
    });
}

#[test]
fn a_map_arrives_while_the_pair_moves_between_the_direct_path_and_the_relay() {
    isolated_headless(|| {
        let sandbox = Sandbox::new();
        let [one, two] = lan(&sandbox);
        sandbox.write_rough_map("rough.png");
        one.limit_upload(600);
        let ann = host_on(&one, "--map rough.png --map-height 1 --ticks 120");
        let bo = join_on(&two, &ann, "Bo", "--ticks 120");
        wait_for("the transfer to start", || (one.sent()[1] > 60_000).then_some(()));
        for _ in 0..2 {
            two.drop_inbound(UDP);
            sleep(Duration::from_secs(2));
            two.heal();
            sleep(Duration::from_secs(2));
        }
        [bo, ann].into_iter().for_each(|peer| drop(peer.wait().expect(0)));
        in_sync(&sandbox, &["Ann", "Bo"], 2);
    });
}

#[test]
fn five_guests_get_a_rough_map_over_one_megabit_and_see_it_coming() {
    isolated(|| {
        let sandbox = Sandbox::new();
        let [one] = lan(&sandbox);
        sandbox.write_rough_map("rough.png");
        one.limit_upload(1000);
        let ann = host_on(&one, "--map rough.png --map-height 1 --players 6 --ticks 120");
        let names = ["Bo", "Cy", "Di", "Ed", "Fay"];
        for guest in names.map(|name| join(&sandbox, &ann.invite(), name, "--ticks 120")) {
            assert!(guest.wait().expect(0).errors.contains("Getting the map: "));
        }
        ann.wait().expect(0);
        in_sync(&sandbox, &names, 2);
    });
}

#[test]
fn a_process_that_keeps_freezing_is_named_and_stood_in_for_until_it_is_steady() {
    isolated_headless(|| {
        let sandbox = Sandbox::new();
        let ann = host(&sandbox, "Ann", "--players 3 --mode roam");
        let [bo, cy] = ["Bo", "Cy"].map(|name| join(&sandbox, &ann.invite(), name, ""));
        play_on(&sandbox, "Cy", 0);
        wait_for("a bot to stand in", || {
            cy.freeze(Duration::from_millis(700));
            sleep(Duration::from_millis(300));
            ann.errors().contains("Cy cannot keep up").then_some(())
        });
        cy.wait_to_say("Your computer cannot keep up");
        bo.wait_to_say("Cy is back");
        play_on(&sandbox, "Cy", 120);
        stop_all([ann, bo, cy]);
        assert_eq!(seat_of(&in_sync(&sandbox, &["Ann", "Bo", "Cy"], 4)[0], "Cy")["bot"], false);
    });
}

#[test]
fn on_a_lan_with_no_default_route_the_match_outlives_its_host() {
    isolated_headless(|| {
        let sandbox = Sandbox::new();
        let [one, two, three] = lan(&sandbox);
        [&one, &two, &three].into_iter().for_each(|machine| _ = machine.tool("ip route delete default"));
        // On all addresses, so it names a STUN server that cannot be found. This machine keeps its route.
        let ann = one.start(&format!("host --players 4 --mode roam {}", bot("Ann")));
        let guests = [
            join_on(&two, &ann, "Bo", ""),
            join_on(&three, &ann, "Cy", ""),
            join(&sandbox, &ann.invite(), "Di", ""),
        ];
        play_on(&sandbox, "Ann", 120);
        wait_for("direct paths", || (two.datagrams_received() > 2000).then_some(()));
        drop(ann);
        guests.iter().for_each(|guest| guest.wait_to_say("Ann lost the connection"));
        play_on(&sandbox, "Bo", 240);
        assert!(guests.iter().all(|guest| guest.errors().matches("lost the connection").count() == 1));
        stop_all(guests);
        in_sync(&sandbox, &["Bo", "Cy", "Di"], 6);
    });
}

#[test]
fn on_an_ipv6_only_network_the_invite_works_and_the_path_is_direct() {
    isolated_headless(|| {
        let sandbox = Sandbox::new();
        let [one, two] = lan(&sandbox);
        [&one, &two].into_iter().for_each(|machine| _ = machine.tool("ip -4 address flush dev eth"));
        let ann = one.start(&format!("host --ice none --room ANT234 --ticks 240 {}", bot("Ann")));
        assert_eq!(ann.invite(), "http://[fd77::11]:3536/#ANT234");
        let line = format!("join ANT234 --server http://[fd77::11]:3536 --ticks 240 {}", bot("Bo"));
        [two.start(&line), ann].into_iter().for_each(|peer| drop(peer.wait().expect(0)));
        in_sync(&sandbox, &["Ann", "Bo"], 4);
        assert!(two.datagrams_received() > 150);
    });
}

#[test]
fn the_invite_has_the_default_routes_address_whatever_the_other_adapters_are_called() {
    isolated_headless(|| {
        let sandbox = Sandbox::new();
        for line in [
            "link add real type veth peer name real-end",
            "address add 192.168.5.2/24 dev real",
            "link set real-end up",
            "link set real up",
            "route replace default dev real",
        ] {
            sandbox.tool("ip", line);
        }
        assert_eq!(
            sandbox.start("host --headless --ice none --room ANT234").invite(),
            "http://192.168.5.2:3536/#ANT234"
        );
    });
}
