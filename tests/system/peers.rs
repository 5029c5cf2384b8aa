//! Headless processes over real WebRTC.

use antics_tests::system::{Sandbox, binary, common_checksums, isolated, isolated_headless};

use crate::{LAN, bot, host, in_sync, join, number, play_on, seat_of};

fn play_1800_ticks(names: &[&str], impairment: &str) -> Vec<serde_json::Value> {
    let (sandbox, flags) = (Sandbox::new(), format!("--ticks 1800 --fail-on-desync {impairment}"));
    let first = host(&sandbox, names[0], &format!("--players {} {flags}", names.len()));
    let others: Vec<_> =
        names[1..].iter().map(|name| join(&sandbox, &first.invite(), name, &flags)).collect();
    others.into_iter().chain([first]).for_each(|peer| drop(peer.wait().expect(0)));

    let reports = in_sync(&sandbox, names, 30);
    for report in &reports {
        let distinct: std::collections::BTreeSet<_> =
            report["checksums"].as_object().unwrap().values().map(|sum| sum.as_str()).collect();
        assert_eq!((distinct.len(), number(&report["ticks"])), (30, 1800.0));
        assert!(report["roster_changes"] == 0 && report["relayed_peers"] == 0, "{report:#}");
        for count in ["messages_sent", "bytes_sent"] {
            assert!(number(&report[format!("all_{count}")]) > number(&report[format!("game_{count}")]));
        }
        for name in names {
            let seat = seat_of(report, name);
            assert!(seat["bot"] == false && number(&seat["travelled_m"]) > 20.0, "{seat:#}");
        }
    }
    sandbox.run(&format!("replay diff {}.replay {}.replay", names[0], names[1])).expect(0);
    reports
}

#[test]
fn three_play_in_sync_under_lag_jitter_and_loss() {
    isolated_headless(|| {
        let reports = play_1800_ticks(&["Ann", "Bo", "Cy"], "--lag 50 --jitter 15 --loss 5");
        assert!(reports.iter().all(|report| number(&report["rollbacks"]) > 0.0));
    });
}

#[test]
fn eight_play_in_sync() {
    isolated(|| drop(play_1800_ticks(&["Ann", "Bo", "Cy", "Di", "Ed", "Fay", "Gus", "Hal"], "")));
}

#[test]
fn three_play_on_when_the_host_and_its_server_are_killed() {
    isolated_headless(|| {
        let (sandbox, names) = (Sandbox::new(), ["Bo", "Cy", "Di"]);
        let first = host(&sandbox, "Ann", "--players 4");
        let guests = names.map(|name| join(&sandbox, &first.invite(), name, ""));
        play_on(&sandbox, "Ann", 120);
        drop(first);
        for guest in &guests {
            guest.wait_to_say("nobody new can join");
            guest.wait_to_say("is now the host");
        }
        play_on(&sandbox, "Bo", 480);
        guests.into_iter().for_each(|guest| drop(guest.terminate().expect(0)));
        assert!(in_sync(&sandbox, &names, 10).iter().all(|report| seat_of(report, "Ann")["bot"] == true));
        let cut_short = sandbox.run("replay verify Ann.replay").expect(0);
        assert!(cut_short.errors.contains("truncated"), "a crash leaves a replay that plays");
    });
}

#[test]
fn a_killed_guest_gets_its_seat_back_a_late_one_joins_and_another_watches() {
    isolated_headless(|| {
        let sandbox = Sandbox::new();
        let first = host(&sandbox, "Ann", "");
        let guest = join(&sandbox, &first.invite(), "Bo", "");
        play_on(&sandbox, "Ann", 120);
        drop(guest);
        first.wait_to_say("Bo lost the connection");
        let back = join(&sandbox, &first.invite(), "Bo", "");
        first.wait_to_say("Bo is back");
        let late = join(&sandbox, &first.invite(), "Cy", "");
        first.wait_to_say("Cy joined");
        let watcher = join(&sandbox, &first.invite(), "Di", "--spectate");
        play_on(&sandbox, "Di", 360);
        [watcher, back, late, first].into_iter().for_each(|peer| drop(peer.terminate().expect(0)));

        let reports = in_sync(&sandbox, &["Ann", "Bo", "Cy", "Di"], 5);
        let watched = &reports[3];
        assert_eq!(watched["players"].as_array().unwrap().len(), 3, "no ghost, and no seat for a spectator");
        let seat = seat_of(watched, "Bo");
        assert!(seat["seat"] == 1 && seat["bot"] == false && seat["id"] == reports[1]["player_id"]);
    });
}

#[test]
fn an_injected_desync_is_repaired_and_every_report_names_the_peer_tick_and_field() {
    isolated_headless(|| {
        let (sandbox, names) = (Sandbox::new(), ["Ann", "Bo", "Cy"]);
        let first = host(&sandbox, "Ann", "--players 3 --ticks 600");
        let odd = join(&sandbox, &first.invite(), "Bo", "--ticks 600 --inject-desync 200");
        let third = join(&sandbox, &first.invite(), "Cy", "--ticks 600 --fail-on-desync");
        for (peer, status) in [(first, 0), (odd, 0), (third, 1)] {
            assert!(peer.wait().expect(status).errors.contains("Bo went out of sync and was repaired"));
        }
        let reports = names.map(|name| sandbox.json(&format!("{name}.json")));
        assert!(common_checksums(&reports) >= 8 && reports.iter().all(|report| report["desyncs"] == 1));
        for name in names {
            let report = sandbox.json(&format!("{name}.desync.json"));
            let (odd, field) = (&report["odd_peers"][0], &report["odd_peers"][0]["differences"][0]);
            assert!(report["tick"] == 200 && odd["name"] == "Bo" && field["player"] == "Bo", "{report:#}");
            assert_eq!(field["field"], format!("seats[{}].score", seat_of(&reports[0], "Bo")["seat"]));
            assert!(field["values"][0] != field["values"][1] && report["replay"] == format!("{name}.replay"));
        }
        sandbox.run("replay diff Ann.replay Cy.replay").expect(0);
        let difference = sandbox.run("replay diff Ann.replay Bo.replay").expect(1).output;
        assert!(
            difference.starts_with("differ at tick 200\n  seats[") && difference.contains("].score: "),
            "{difference}"
        );
    });
}

#[test]
fn a_late_joiner_is_sent_the_hosts_own_heightmap() {
    isolated_headless(|| {
        let sandbox = Sandbox::new();
        let relief = |x: u32, y: u32| {
            image::Luma([((x as f32 / 90.0).sin() * (y as f32 / 70.0).cos() * 3e4 + 3e4) as u16])
        };
        image::ImageBuffer::from_fn(1009, 1009, relief).save(sandbox.path("hills.png")).unwrap();
        let first = host(&sandbox, "Ann", "--players 1 --map hills.png --map-height 15");
        play_on(&sandbox, "Ann", 0);
        let late = join(&sandbox, &first.invite(), "Bo", "");
        play_on(&sandbox, "Bo", 240);
        [late, first].into_iter().for_each(|peer| drop(peer.terminate().expect(0)));
        in_sync(&sandbox, &["Ann", "Bo"], 4);
    });
}

#[test]
fn what_stops_a_start_is_explained() {
    isolated_headless(|| {
        let sandbox = Sandbox::new();
        let refusal = |line: &str| sandbox.run(line).expect(1).errors;
        assert!(refusal(&format!("join {LAN}:3536/#ANT234 --headless")).contains("Cannot reach the server"));
        let first = host(&sandbox, "Ann", "--room ANT234");
        assert_eq!(first.invite(), format!("http://{LAN}:3536/#ANT234"));
        assert!(refusal(&format!("join BEE567 --server {LAN} --headless")).contains("Nobody is hosting"));
        assert!(refusal(&format!("host --bind {LAN} --headless")).contains("port 3536 is in use"));
        assert!(refusal("practice").contains("no display"));
        crate::write_short_tuning(&sandbox);
        assert!(
            refusal(&format!("join {} --headless --tuning short.toml", first.invite())).contains("tuning")
        );
    });
}

#[test]
fn with_no_network_interface_the_host_warns_and_a_second_window_still_joins() {
    isolated_headless(|| {
        let sandbox = Sandbox::new();
        sandbox.tool("ip", "link delete wire");
        let first = sandbox.start(&format!("host --ice none --ticks 180 {}", bot("Ann")));
        join(&sandbox, &first.invite(), "Bo", "--ticks 180").wait().expect(0);
        assert!(first.wait().expect(0).errors.contains("only on this computer"));
        in_sync(&sandbox, &["Ann", "Bo"], 3);
    });
}

#[test]
fn a_restarted_server_lets_newcomers_into_the_running_match() {
    isolated_headless(|| {
        let sandbox = Sandbox::new();
        let serve = || sandbox.spawn(&mut sandbox.command(binary("antics-server"), &format!("--bind {LAN}")));
        let server = serve();
        let first =
            sandbox.start(&format!("host --server {} {}", server.first_line("listening: "), bot("Ann")));
        let guest = join(&sandbox, &first.invite(), "Bo", "");
        play_on(&sandbox, "Ann", 0);
        drop(server);
        guest.wait_to_say("nobody new can join");
        let _server = serve();
        [&first, &guest].into_iter().for_each(|peer| peer.wait_to_say("The server is back"));
        let late = join(&sandbox, &first.invite(), "Cy", "");
        play_on(&sandbox, "Cy", 240);
        [late, guest, first].into_iter().for_each(|peer| drop(peer.terminate().expect(0)));
        in_sync(&sandbox, &["Ann", "Bo", "Cy"], 3);
    });
}
