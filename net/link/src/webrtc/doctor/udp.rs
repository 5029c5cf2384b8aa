//! The ways to other players: STUN, TURN and the kind of NAT. Where they all fail, there is still the relay.

use antics_room::IceServer;

use super::finding::{Findings, Step, Verdict};
use super::{in_time, until};
use crate::webrtc::stun::Reflection;
use crate::webrtc::{TurnCheck, platform};

/// A server cannot have its clients send to more places than this.
const MAX_SERVERS: usize = 8;
const BY_RELAY: &str = "Play goes through the server's relay, which is slower.";
const WITHOUT_STUN: &str = "Without STUN, only players on one network connect directly.";

/// `None` if the servers are unknown.
pub async fn check(findings: &Findings, ice: Option<Vec<IceServer>>) {
    let all = [Step::Stun, Step::Turn, Step::Nat];
    let Some(mut ice) = ice else {
        return findings.skip(&all, "The signalling server names the servers to try.");
    };
    if !platform::has_webrtc() {
        let text = format!("This browser has no WebRTC, or an extension has turned it off. {BY_RELAY}");
        findings.add(Step::Stun, Verdict::Warning, text);
        return findings.skip(&all[1..], "It needs WebRTC.");
    }
    ice.truncate(MAX_SERVERS);
    let turn = TurnCheck::start(&ice);
    let reflection = check_stun(findings, &ice).await;
    match turn {
        None => findings.skip(&[Step::Turn], "None is named, and the server's relay stands in for one."),
        Some(mut turn) => match until(|| turn.poll()).await {
            Ok(()) => findings.add(Step::Turn, Verdict::Ok, "It takes the login, and gives an address."),
            Err(error) => findings.add(Step::Turn, Verdict::Warning, error),
        },
    }
    match reflection {
        Some(reflection) => {
            let (verdict, text) = judge_nat(&reflection);
            findings.add(Step::Nat, verdict, text);
        }
        None => findings.skip(&[Step::Nat], "It needs STUN."),
    }
}

/// `None` unless some server answered.
async fn check_stun(findings: &Findings, ice: &[IceServer]) -> Option<Reflection> {
    // A TURN server answers STUN too.
    let mut servers: Vec<_> = ice.iter().filter_map(crate::webrtc::stun::udp_authority).collect();
    servers.sort();
    servers.dedup();
    if servers.is_empty() {
        findings.skip(&[Step::Stun], "None is named, so only players on one network connect directly.");
        return None;
    }
    // Only the look-up of a name can outlast the time for a step.
    let unresolved = || Reflection { unresolved: servers.clone(), ..Default::default() };
    let reflection = in_time(platform::reflect(servers.clone())).await.unwrap_or_else(unresolved);
    let (verdict, text) = judge_stun(&reflection, &servers.join(", "));
    findings.add(Step::Stun, verdict, text);
    (!reflection.seen_as.is_empty()).then_some(reflection)
}

fn judge_stun(reflection: &Reflection, names: &str) -> (Verdict, String) {
    let unknown = reflection.unresolved.join(", ");
    let text = match reflection.seen_as.first() {
        Some(seen) if unknown.is_empty() => {
            return (Verdict::Ok, format!("UDP works, and this computer is seen as {}.", seen.ip()));
        }
        Some(_) => format!("UDP works, but no address was found for {unknown}. Check its spelling."),
        None if unknown == names => format!(
            "No address was found for {names}. Check that this computer is online, and the spelling. {WITHOUT_STUN}"
        ),
        None if reflection.has_no_route => {
            format!("There is no route to {names}. Check that this computer is online. {WITHOUT_STUN}")
        }
        None => format!(
            "No answer from {names}: UDP is blocked, by a firewall here or at that server. Allow UDP, or try another \
             network. {BY_RELAY}"
        ),
    };
    (Verdict::Warning, text)
}

fn judge_nat(Reflection { local, seen_as, .. }: &Reflection) -> (Verdict, &'static str) {
    let first = seen_as[0];
    if seen_as.iter().any(|other| other.ip() == first.ip() && other.port() != first.port()) {
        let text = "Symmetric: it gives each destination another port, so direct paths to other networks mostly \
            fail. Play goes through TURN or the relay. Another network, or a server with TURN, does better.";
        (Verdict::Warning, text)
    } else if *local == Some(first) {
        (Verdict::Ok, "There is none on the way to the STUN server.")
    } else if seen_as[1..].contains(&first) {
        (Verdict::Ok, "It keeps one port for every destination, so direct paths should work.")
    } else if local.is_some_and(|local| local.port() == first.port()) {
        (Verdict::Ok, "It keeps this computer's port, so direct paths should work.")
    } else if local.is_some() {
        let text = "It changes ports, and may be symmetric. Name two STUN servers with --ice to tell. If it is, \
            play goes through TURN or the relay.";
        (Verdict::Warning, text)
    } else {
        (Verdict::Skipped, "Nothing wrong was seen, but a browser shows too little to be sure.")
    }
}
