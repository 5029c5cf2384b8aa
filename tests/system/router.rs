//! `--open-port`, against a real miniupnpd.

use antics_tests::system::{
    Home, Process, Sandbox, Screen, Window, binary, isolated, isolated_headless, two_homes, wait_for,
};

use crate::{bot, in_sync, until_shown, until_told};

/// miniupnpd forwards nothing from any range that is set aside for tests. Nothing leaves the namespace.
const PUBLIC_STREET: &str = "open 11.0";
const LINK: &str = "http://11.0.1.2:3536/#ANT234";
const UPNP: &str = "enable_upnp=yes\nenable_natpmp=no";
const NAT_PMP: &str = "enable_upnp=no\nenable_natpmp=yes";

const TABLE: &str = "table inet upnp {
    chain opened {}
    chain inward {}
    chain outward {}
    chain forward { type filter hook forward priority 0; jump opened; }
    chain prerouting { type nat hook prerouting priority -100; jump inward; }
}\n";

/// With no mappings, as after a restart.
fn start_miniupnpd(sandbox: &Sandbox, home: &Home, settings: &str) -> Process {
    sandbox.write("upnp.nft", format!("table inet upnp\ndelete table inet upnp\n{TABLE}").as_bytes());
    home.on_router("nft -f upnp.nft");
    let config = format!(
        "ext_ifname=wan\nlistening_ip=lan\nsecure_mode=yes\nuuid=00000000-0000-0000-0000-000000000001\n\
         upnp_table_name=upnp\nupnp_nat_table_name=upnp\nupnp_forward_chain=opened\nupnp_nat_chain=inward\n\
         upnp_nat_postrouting_chain=outward\n{settings}\n"
    );
    sandbox.write("miniupnpd.conf", config.as_bytes());
    std::fs::remove_file(sandbox.path("miniupnpd.pid")).ok();
    let router = home.start_on_router("miniupnpd -d -f miniupnpd.conf -P miniupnpd.pid");
    router.wait_to_say("istening");
    router
}

fn mappings(home: &Home) -> usize {
    home.on_router("nft list chain inet upnp inward").matches("dnat").count()
}

fn host(home: &Home, flags: &str) -> Process {
    home.start(&format!("host --open-port --room ANT234 --ice none {} {flags}", bot("Ann")))
}

#[test]
fn a_guest_outside_joins_by_the_printed_link_and_no_mapping_stays() {
    isolated_headless(|| {
        let sandbox = Sandbox::new();
        let [home, away] = two_homes(&sandbox, PUBLIC_STREET);
        for protocol in [UPNP, NAT_PMP] {
            let _router = start_miniupnpd(&sandbox, &home, protocol);
            let unasked = home.start("host --headless --room ANT234 --ice none");
            assert_eq!((unasked.invite().as_str(), mappings(&home)), ("http://192.168.1.2:3536/#ANT234", 0));
            unasked.terminate().expect(0);

            let ann = host(&home, "");
            assert_eq!((ann.invite().as_str(), mappings(&home)), (LINK, 1));
            away.start(&format!("join {LINK} --ticks 180 {}", bot("Bo"))).wait().expect(0);
            ann.terminate().expect(0);
            in_sync(&sandbox, &["Ann", "Bo"], 3);
            assert_eq!(mappings(&home), 0);
        }
    });
}

fn comes_back_after_a_restart(settings: &str) {
    let sandbox = Sandbox::new();
    let [home, _] = two_homes(&sandbox, PUBLIC_STREET);
    let router = start_miniupnpd(&sandbox, &home, settings);
    let ann = host(&home, "");
    assert_eq!(ann.invite(), LINK);
    drop(router);
    let _router = start_miniupnpd(&sandbox, &home, settings);
    wait_for("the renewal", || (mappings(&home) == 1).then_some(()));
    ann.terminate().expect(0);
    assert_eq!(mappings(&home), 0);
}

#[test]
fn a_mapping_is_renewed_and_so_outlasts_a_restart_of_the_router() {
    isolated_headless(|| comes_back_after_a_restart(&format!("{NAT_PMP}\nmin_lifetime=2\nmax_lifetime=4")));
}

#[test]
#[ignore = "waits a minute for the renewal"]
fn and_by_upnp_too() {
    isolated_headless(|| comes_back_after_a_restart(UPNP));
}

/// It is said once, with what to try, and the room works at home all the same.
fn hosting_goes_on(home: &Home, flags: &str, cause: &str) {
    let ann = host(home, flags);
    home.start(&format!("join {} --ticks 1 {}", ann.invite(), bot("Bo"))).wait().expect(0);
    let errors = ann.terminate().expect(0).errors;
    let said: Vec<_> = errors.lines().filter(|line| line.ends_with("Hosting goes on.")).collect();
    assert!(matches!(said[..], [line] if line.contains(cause) && line.contains("--")), "{errors}");
}

#[test]
fn a_silent_router_a_refusal_and_no_router_are_each_said_plainly() {
    isolated_headless(|| {
        let sandbox = Sandbox::new();
        let [home, _] = two_homes(&sandbox, PUBLIC_STREET);
        hosting_goes_on(&home, "", "No router answered UPnP or NAT-PMP");
        for protocol in [UPNP, NAT_PMP] {
            let _router =
                start_miniupnpd(&sandbox, &home, &format!("{protocol}\ndeny 0-65535 0.0.0.0/0 0-65535"));
            hosting_goes_on(&home, "", "The router at 192.168.1.1 refused");
        }
        hosting_goes_on(&home, "--bind 127.0.0.1", "cannot forward to 127.0.0.1");
        sandbox.tool("ip", "-n home1 route delete default");
        hosting_goes_on(&home, "", "no router to ask");
    });
}

#[test]
fn a_second_nat_is_said_plainly_and_leaves_no_mapping() {
    isolated_headless(|| {
        let sandbox = Sandbox::new();
        let [home, _] = two_homes(&sandbox, "open 100.64");
        for protocol in [UPNP, NAT_PMP] {
            let _router = start_miniupnpd(&sandbox, &home, protocol);
            hosting_goes_on(&home, "", "second NAT");
            assert_eq!(mappings(&home), 0);
        }
    });
}

#[test]
fn the_lobbys_button_opens_and_closes_the_port_and_so_does_ending_the_game() {
    isolated(|| {
        let sandbox = Sandbox::new();
        let [home, _] = two_homes(&sandbox, PUBLIC_STREET);
        let window = Window::run(&sandbox, home.command().arg(binary("antics")));
        window.click("Host");
        window.click("Open to the internet");
        until_shown(&window, "No router answered");
        window.photograph("port-failed");
        window.click("Check the connection");
        until_shown(&window, "Friends on other networks cannot get in");
        window.photograph("port-doctor");
        window.click("Back");

        let _router = start_miniupnpd(&sandbox, &home, UPNP);
        let is_public =
            |probe: &serde_json::Value| probe["party"]["invite"].as_str().unwrap().contains("11.0.1.2");
        window.click("Open to the internet");
        window.until("the public link", is_public);
        window.photograph("port-open");
        window.click("Close to the internet");
        window.until("the private link", |probe| !is_public(probe));
        until_told(&window, "The port is closed again");
        wait_for("the port to close", || (mappings(&home) == 0).then_some(()));

        window.click("Open to the internet");
        window.until("the public link", is_public);
        assert_eq!(mappings(&home), 1);
        window.stop("-TERM").expect(0);
        assert_eq!(mappings(&home), 0);
    });
}
