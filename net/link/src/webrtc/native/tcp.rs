//! A server's name and port, tried apart from HTTP, whose errors do not tell them apart.

use std::io::ErrorKind;
use std::net::{SocketAddr, TcpStream, ToSocketAddrs};
use std::time::Duration;

use antics_room::ServerAddress;
use futures::channel::oneshot;

use super::{in_background, proxy};

const KNOCK_DEADLINE: Duration = Duration::from_secs(4);

/// Its name, and that name's addresses if it has any. `None` if a proxy stands between.
pub fn resolve(server: &ServerAddress) -> Option<(String, oneshot::Receiver<Option<Vec<SocketAddr>>>)> {
    if proxy::proxy_for(server).is_some() {
        return None;
    }
    let (name, port) = proxy::host_and_port(server).ok()?;
    let addresses = move |name: String| {
        let found: Vec<_> = (name, port).to_socket_addrs().ok()?.collect();
        (!found.is_empty()).then_some(found)
    };
    Some((name.clone(), in_background(move || addresses(name))))
}

/// Whether any of them takes a connection. They are tried at once, since one may be silent.
pub fn knock(addresses: Vec<SocketAddr>) -> oneshot::Receiver<Result<(), ErrorKind>> {
    in_background(move || {
        let (sender, outcomes) = std::sync::mpsc::channel();
        for address in addresses {
            let sender = sender.clone();
            std::thread::spawn(move || {
                sender.send(TcpStream::connect_timeout(&address, KNOCK_DEADLINE).map(drop))
            });
        }
        drop(sender);
        let mut causes = Vec::new();
        for outcome in outcomes {
            let Err(error) = outcome else { return Ok(()) };
            causes.push(error.kind());
        }
        // That one family has no route says less than what the other met.
        Err(causes
            .into_iter()
            .min_by_key(|&cause| cause == ErrorKind::NetworkUnreachable)
            .unwrap_or(ErrorKind::Other))
    })
}
