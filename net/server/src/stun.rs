//! Tells a client its own public address, so that a server needs nobody else's STUN.

use std::net::{IpAddr, SocketAddr, UdpSocket};

use prometheus_client::metrics::counter::Counter;
use rtc_stun::fingerprint::FINGERPRINT;
use rtc_stun::message::{BINDING_REQUEST, BINDING_SUCCESS, Message};
use rtc_stun::xoraddr::XorMappedAddress;

use crate::local_addresses;

/// A socket for each address, because an answer must come from the very one that was asked.
pub(crate) fn bind(ip: IpAddr, port: u16) -> Vec<UdpSocket> {
    let ips = if ip.is_unspecified() { local_addresses() } else { vec![ip] };
    let sockets = ips.into_iter().filter_map(|ip| UdpSocket::bind((ip, port)).ok());
    sockets.filter(|socket| socket.set_nonblocking(true).is_ok()).collect()
}

pub(crate) async fn serve(socket: UdpSocket, answered: Counter) {
    let Ok(socket) = tokio::net::UdpSocket::from_std(socket) else { return };
    let mut buffer = [0; 1500];
    loop {
        // Windows reports a client that has gone as an error of the next read.
        let Ok((length, client)) = socket.recv_from(&mut buffer).await else { continue };
        if let Some(answer) = answer(&buffer[..length], client) {
            answered.inc();
            socket.send_to(&answer, client).await.ok();
        }
    }
}

fn answer(packet: &[u8], client: SocketAddr) -> Option<Vec<u8>> {
    let (mut request, mut response) = (Message::new(), Message::new());
    request.unmarshal_binary(packet).ok()?;
    if request.typ != BINDING_REQUEST {
        return None;
    }
    let seen = XorMappedAddress { ip: client.ip(), port: client.port() };
    response
        .build(&[
            Box::new(request.transaction_id),
            Box::new(BINDING_SUCCESS),
            Box::new(seen),
            Box::new(FINGERPRINT),
        ])
        .ok()?;
    Some(response.raw)
}
