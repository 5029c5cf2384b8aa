//! Two homes behind NATs, with coturn and nginx set up from the very text of docs/server.md.

use std::net::TcpStream;

use antics_tests::system::signalling::get_json;
use antics_tests::system::{
    Browser, Home, Process, Sandbox, isolated, isolated_headless, two_homes, wait_for,
};
use serde_json::json;

use crate::browser::SMALL;
use crate::{bot, in_sync, start_server, until_told};

pub const SERVER: &str = "198.18.0.1";

/// The page's first block of code that holds `mark`, with our server in place of the example's.
fn documented(mark: &str, server: &str) -> String {
    let mut blocks = include_str!("../../docs/server.md").split("```").skip(1).step_by(2);
    let block = blocks.find(|block| block.contains(mark)).unwrap_or_else(|| panic!("no block has {mark}"));
    block.split_once('\n').unwrap().1.replace("antics.example.org", server).replace("203.0.113.7", server)
}

pub fn wait_for_port(address: &str, port: u16) {
    wait_for("a server to listen", || TcpStream::connect((address, port)).ok());
}

pub fn start_coturn(sandbox: &Sandbox, flags: &str) -> Process {
    start_coturn_on(sandbox, SERVER, &documented("lt-cred-mech", SERVER), flags)
}

pub fn start_coturn_on(sandbox: &Sandbox, address: &str, config: &str, flags: &str) -> Process {
    sandbox.write("turnserver.conf", config.as_bytes());
    let line = format!(
        "-c turnserver.conf -L {address} -E {address} --log-file stdout --pidfile pid --db db {flags}"
    );
    let coturn = sandbox.spawn(&mut sandbox.command("turnserver", &line));
    wait_for_port(address, 3478);
    coturn
}

pub fn start_nginx(sandbox: &Sandbox, site: &str, address: &str, port: u16) -> Process {
    let temporary =
        ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map(|kind| format!("{kind}_temp_path t;"));
    let whole = format!(
        "daemon off; master_process off; user root; pid pid; events {{}} http {{ access_log off; {} {site} }}",
        temporary.concat()
    );
    sandbox.write("nginx.conf", whole.as_bytes());
    let nginx = sandbox.spawn(sandbox.command("nginx", "-e stderr -c nginx.conf -p").arg(sandbox.path("")));
    wait_for_port(address, port);
    nginx
}

/// nginx with TLS in front of two servers. The certificate is `fullchain.pem`.
pub fn start_tls_front(sandbox: &Sandbox, address: &str) -> [Process; 3] {
    let request = format!(
        "req -x509 -newkey rsa:2048 -nodes -days 2 -keyout privkey.pem -out fullchain.pem -subj /CN=antics \
         -addext subjectAltName=IP:{address} -addext basicConstraints=critical,CA:FALSE"
    );
    sandbox.tool("openssl", &request);
    let site = documented("upstream", address).replace(&format!("/etc/letsencrypt/live/{address}/"), "");
    let [one, other] =
        [3537, 3538].map(|port| start_server(sandbox, &format!("--bind 127.0.0.1 --port {port}")));
    [one, other, start_nginx(sandbox, &site, address, 443)]
}

/// Plays from the two homes, and returns whether they needed the signalling server's relay.
pub fn play_between_homes(sandbox: &Sandbox, [one, other]: &[Home; 2], server: &str) -> bool {
    let host = one.start(&format!("host --server {server} --ticks 600 {}", bot("Ann")));
    other.start(&format!("join {} --ticks 600 {}", host.invite(), bot("Bo"))).wait().expect(0);
    host.wait().expect(0);
    in_sync(sandbox, &["Ann", "Bo"], 10).iter().any(|report| report["relayed_peers"] == 1)
}

fn is_relayed(path: &str, coturn_flags: &str, ice: &str) -> bool {
    let sandbox = Sandbox::new();
    let homes = two_homes(&sandbox, path);
    let (_coturn, _server) = (start_coturn(&sandbox, coturn_flags), start_server(&sandbox, ice));
    play_between_homes(&sandbox, &homes, SERVER)
}

#[test]
fn two_nats_connect_directly_with_stun_alone() {
    isolated_headless(|| assert!(!is_relayed("open", "--stun-only", &format!("--ice stun:{SERVER}:3478"))));
}

#[test]
fn a_server_with_no_flags_names_only_itself_for_stun_and_that_gets_through_two_nats() {
    isolated_headless(|| {
        let sandbox = Sandbox::new();
        let (homes, _server) = (two_homes(&sandbox, "open"), start_server(&sandbox, ""));
        let named = get_json(&format!("{SERVER}:3536"), "/rooms/ANT234")["ice"].take();
        assert_eq!(named, json!([format!("stun:{SERVER}:3536"), format!("stun:{SERVER}:3537")]));
        assert!(!play_between_homes(&sandbox, &homes, SERVER));
    });
}

#[test]
fn with_the_direct_path_blocked_turn_carries_the_match() {
    isolated_headless(|| {
        let command = documented("--ice turn:", SERVER).replace('\\', "");
        assert!(!is_relayed("blocked", "", command.strip_prefix("antics-server").unwrap()));
    });
}

#[test]
fn coturn_as_documented_works_behind_a_cloud_machines_nat() {
    const PRIVATE: &str = "10.99.0.1";
    isolated_headless(|| {
        let sandbox = Sandbox::new();
        let homes = two_homes(&sandbox, "blocked");
        sandbox.tool("ip", &format!("address add {PRIVATE}/32 dev wire"));
        let rules = format!(
            "table ip cloud {{
               chain unroutable {{ type filter hook prerouting priority -300; iifname != lo ip daddr {PRIVATE} drop; }}
               chain inward {{ type nat hook prerouting priority -100; ip daddr {SERVER} meta l4proto udp dnat to {PRIVATE}; }}
               chain outward {{ type nat hook postrouting priority 100; oifname != lo ip saddr {PRIVATE} snat to {SERVER}; }}
             }}\n"
        );
        sandbox.write("cloud.nft", rules.as_bytes());
        sandbox.tool("nft", "-f cloud.nft");
        let _coturn = start_coturn_on(&sandbox, PRIVATE, &documented("lt-cred-mech", SERVER), "");
        let command = documented("--ice turn:", SERVER).replace('\\', "");
        let _server = start_server(&sandbox, command.strip_prefix("antics-server").unwrap());
        assert!(!play_between_homes(&sandbox, &homes, SERVER));
    });
}

#[test]
fn a_turn_user_name_with_a_colon_works_and_a_wrong_password_is_reported() {
    // The user name, and its HMAC-SHA1 under the secret "ants".
    const LOGIN: &str = "2100000000:ann:iGMcidpzDe2f+rPiO7qR8H484xw=";
    isolated(|| {
        let sandbox = Sandbox::new();
        let homes = two_homes(&sandbox, "blocked");
        let _coturn = start_coturn_on(
            &sandbox,
            SERVER,
            "use-auth-secret\nstatic-auth-secret=ants\nrealm=antics\nno-cli\n",
            "",
        );
        let server = start_server(&sandbox, &format!("--ice turn:{LOGIN}@{SERVER}"));
        assert!(!play_between_homes(&sandbox, &homes, SERVER));
        drop(server);

        let _server = start_server(&sandbox, &format!("--ice turn:2100000000:ann:wrong@{SERVER}"));
        let (host, browser) =
            (sandbox.start(&format!("host --headless --server {SERVER}")), Browser::start(&sandbox, ""));
        host.wait_to_say("refused the user name or password");
        until_told(&browser.open(&host.invite(), SMALL, false), "refused the user name or password");
    });
}

#[test]
fn with_the_direct_path_blocked_and_no_turn_the_relay_carries_the_match() {
    isolated_headless(|| assert!(is_relayed("blocked", "--stun-only", &format!("--ice stun:{SERVER}:3478"))));
}

#[test]
fn native_clients_meet_through_nginx_with_tls() {
    isolated_headless(|| {
        let sandbox = Sandbox::new();
        let homes = two_homes(&sandbox, "open");
        let _servers = start_tls_front(&sandbox, SERVER);
        let untrusted = sandbox.run(&format!("host --headless --server https://{SERVER}")).expect(1);
        assert!(untrusted.errors.contains("certificate"), "{}", untrusted.errors);
        play_between_homes(&sandbox, &homes, &format!("https://{SERVER}"));
    });
}
