//! Logging in to a TURN server, natively.

use std::net::UdpSocket;
use std::time::{Duration, Instant};

use antics_room::IceServer;
use rtc::sansio::Protocol;
use rtc::shared::{TaggedBytesMut, TransportContext};
use rtc::turn::client::{Client, ClientConfig, Event};

use super::stun::resolve;
use crate::webrtc::TurnError;
use crate::webrtc::stun::udp_authority;

const DEADLINE: Duration = Duration::from_secs(8);

pub fn check_turn(server: IceServer, done: impl FnOnce(Result<(), TurnError>) + Send + 'static) {
    let Some(authority) = udp_authority(&server) else {
        return done(Err(TurnError::NotUdp(server.url)));
    };
    std::thread::spawn(move || {
        let silent =
            |error: Box<dyn std::error::Error>| Err(TurnError::Silent(server.url.clone(), error.to_string()));
        done(allocate(&server, &authority).unwrap_or_else(silent));
    });
}

/// Asks for a relayed address, and gives it back at once.
fn allocate(
    server: &IceServer,
    authority: &str,
) -> Result<Result<(), TurnError>, Box<dyn std::error::Error>> {
    let peer_addr = resolve(authority).ok_or("its name has no address")?;
    let socket = UdpSocket::bind(if peer_addr.is_ipv4() { "0.0.0.0:0" } else { "[::]:0" })?;
    socket.connect(peer_addr)?;
    socket.set_read_timeout(Some(Duration::from_millis(100)))?;
    let (local_addr, (username, password)) = (socket.local_addr()?, server.login.clone().unwrap_or_default());
    let config = ClientConfig {
        turn_serv_addr: peer_addr.to_string(),
        local_addr,
        username,
        password,
        ..Default::default()
    };
    let mut client = Client::new(config, rtc::crypto::default_provider()?)?;
    let (started, mut buffer) = (Instant::now(), [0; 1500]);
    client.allocate(started)?;
    let mut verdict = None;
    while started.elapsed() < DEADLINE {
        while let Some(packet) = client.poll_write() {
            socket.send(&packet.message)?;
        }
        if let Some(verdict) = verdict {
            return Ok(verdict);
        }
        if let Ok(length) = socket.recv(&mut buffer) {
            let transport = TransportContext { local_addr, peer_addr, ..Default::default() };
            client.handle_read(TaggedBytesMut {
                now: Instant::now(),
                transport,
                message: buffer[..length].into(),
            })?;
        }
        client.handle_timeout(Instant::now())?;
        verdict = match client.poll_event() {
            Some(Event::AllocateResponse(_, relayed)) => {
                client.relay(relayed)?.close(Instant::now())?;
                Some(Ok(()))
            }
            Some(Event::AllocateError(_, error)) => {
                Some(Err(TurnError::of_answer(&server.url, &error.to_string())))
            }
            _ => None,
        };
    }
    Err("no answer".into())
}
