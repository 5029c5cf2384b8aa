//! The way to the signalling server: its name, its port, HTTP and the WebSocket.

use std::io::ErrorKind;
use std::net::SocketAddr;

use antics_room::{RoomCode, RoomInfo, ServerAddress};
use futures::channel::mpsc::TryRecvError;

use super::finding::{Findings, Step, Verdict};
use super::{in_time, until};
use crate::webrtc::deadline::Deadline;
use crate::webrtc::lookup::Answer;
use crate::webrtc::server::{Frame, Socket};
use crate::webrtc::{ConnectError, DialError, Lookup, platform};

/// What the server says of the room, if it can be reached.
pub async fn check(
    findings: &Findings,
    server: Option<&ServerAddress>,
    code: Option<RoomCode>,
) -> Option<RoomInfo> {
    let Some(server) = server else {
        findings.skip(&[Step::Name, Step::Http, Step::WebSocket], "No invite or server was given.");
        return None;
    };
    let Some(addresses) = check_name(findings, server).await else {
        findings.skip(&[Step::Http, Step::WebSocket], "It needs the server's address.");
        return None;
    };
    let answer = match ask(server, addresses, code.unwrap_or_else(RoomCode::random)).await {
        Ok(answer) => answer,
        Err(complaint) => {
            findings.add(Step::Http, Verdict::Failed, complaint);
            findings.skip(&[Step::WebSocket], "It needs HTTP.");
            return None;
        }
    };
    findings.add(Step::Http, Verdict::Ok, format!("{server} is an Antics server."));
    match code {
        Some(code) if answer.info.exists => findings.add(
            Step::Room,
            Verdict::Ok,
            format!("{code} is there. Only a join tells whether it is locked."),
        ),
        Some(code) => findings.add(Step::Room, Verdict::Failed, DialError::NoSuchRoom(code)),
        None => {}
    }
    match answer.refusal() {
        Some(refusal) => findings.add(Step::WebSocket, Verdict::Failed, refusal),
        None => check_websocket(findings, server, answer.takes_checks).await,
    }
    Some(answer.info)
}

/// `None` if it has no address. Empty if only a browser or a proxy can tell.
async fn check_name(findings: &Findings, server: &ServerAddress) -> Option<Vec<SocketAddr>> {
    let Some((name, resolving)) = platform::resolve(server) else {
        let resolver =
            platform::proxy_name(server).map_or("The browser".into(), |at| format!("The proxy {at}"));
        findings.skip(&[Step::Name], &format!("{resolver} looks it up, and does not tell."));
        return Some(Vec::new());
    };
    let complaint = match in_time(resolving).await {
        Some(Some(addresses)) => {
            let found = addresses.first()?.ip().to_string();
            let text = if found == name {
                format!("{name} needs no look-up.")
            } else {
                format!("{name} is {found}.")
            };
            findings.add(Step::Name, Verdict::Ok, text);
            return Some(addresses);
        }
        Some(None) => format!(
            "No address was found for the name {name}. Check its spelling, and that this computer is online."
        ),
        None => format!(
            "The look-up of the name {name} got no answer. Check that this computer is online, and its DNS setting."
        ),
    };
    findings.add(Step::Name, Verdict::Failed, complaint);
    None
}

async fn ask(server: &ServerAddress, addresses: Vec<SocketAddr>, code: RoomCode) -> Result<Answer, String> {
    if let Some(&first) = addresses.first() {
        let outcome = in_time(platform::knock(addresses)).await.unwrap_or(Err(ErrorKind::TimedOut));
        outcome.map_err(|cause| explain_port(server, first, cause))?;
    }
    let mut lookup = Lookup::start(server, code);
    until(|| lookup.answer()).await.map_err(|error| explain_http(&error))
}

fn explain_port(server: &ServerAddress, address: SocketAddr, cause: ErrorKind) -> String {
    let (ip, port) = (address.ip(), address.port());
    match cause {
        ErrorKind::ConnectionRefused if server.is_loopback() => format!(
            "Port {port} of {ip} is closed. That address means this very computer: if the host is on another, ask \
             for the link that their lobby shows."
        ),
        ErrorKind::ConnectionRefused => format!(
            "Port {port} of {ip} is closed. Check the port, and that the host's game or the server is running."
        ),
        _ if server.is_private() => format!(
            "{ip} does not answer on port {port}. That address works only on the host's own network. If you are \
             on it, the host's firewall or guest Wi-Fi is in the way; if not, ask for a public link."
        ),
        ErrorKind::NetworkUnreachable => {
            format!("There is no route to {ip}. Check that this computer is online.")
        }
        _ => format!(
            "{ip} does not answer on port {port}: it is off, or a firewall or router keeps the port closed. The \
             host must let TCP {port} in, which --open-port asks the router to do."
        ),
    }
}

fn explain_http(error: &ConnectError) -> String {
    match error {
        // The libraries tell this cause in words alone.
        ConnectError::Dial(DialError::Unreachable(server, why)) if why.contains("certificate") => format!(
            "{server} has a bad certificate ({why}). Check this computer's date. Otherwise the server needs a \
             current certificate for this name, from an authority that this computer trusts."
        ),
        ConnectError::Dial(DialError::Unreachable(server, _)) if cfg!(target_arch = "wasm32") => format!(
            "{server} cannot be reached, and a browser does not tell a page why. Open that address in a new \
             tab, where it will say whether the name, the port or the certificate is wrong."
        ),
        ConnectError::Dial(DialError::NotAntics(server)) if !server.is_secure() => {
            format!("{error} It may need https:// before it.")
        }
        _ => error.to_string(),
    }
}

async fn check_websocket(findings: &Findings, server: &ServerAddress, takes_checks: bool) {
    // A server that knows nothing of checks refuses a room that is not there.
    let url = server.socket_url(RoomCode::random(), "", false) + "&check=true";
    let (mut socket, mut deadline) = (Socket::open(server, url), Deadline::start());
    let outcome = until(|| match socket.incoming.try_recv() {
        Err(TryRecvError::Empty) if !deadline.has_passed() => None,
        Ok(Frame::Binary(_)) => Some(Ok(())),
        Ok(Frame::Failed(why)) => Some(Err(why)),
        _ => Some(Err("no answer".into())),
    });
    match outcome.await {
        Ok(()) => findings.add(Step::WebSocket, Verdict::Ok, "It opens."),
        Err(why) if !takes_checks && (why == "status 404" || cfg!(target_arch = "wasm32")) => {
            findings.skip(&[Step::WebSocket], "This older server opens one only into a room.");
        }
        Err(why) => {
            findings.add(Step::WebSocket, Verdict::Failed, ConnectError::of_websocket(server, why));
        }
    }
}
