//! Listening sockets, and HTTP on each connection that they accept.

use std::io;
use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr, TcpListener};
use std::time::Duration;

use axum::Router;
use axum::extract::ConnectInfo;
use axum::serve::Listener;
use hyper::Request;
use hyper::body::Incoming;
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use socket2::{Domain, Socket, Type};

/// For a request's head, on a new connection or between two requests.
const REQUEST_DEADLINE: Duration = Duration::from_secs(10);

/// The address asked for and, if that is IPv4's "any", IPv6's too where the machine has it.
pub(crate) fn bind(wanted: SocketAddr) -> io::Result<Vec<TcpListener>> {
    let first = TcpListener::bind(wanted)?;
    let port = first.local_addr()?.port();
    let second = if wanted.ip() == Ipv4Addr::UNSPECIFIED { bind_ipv6_only(port).ok() } else { None };
    let listeners: Vec<_> = std::iter::once(first).chain(second).collect();
    listeners.iter().try_for_each(|listener| listener.set_nonblocking(true))?;
    Ok(listeners)
}

fn bind_ipv6_only(port: u16) -> io::Result<TcpListener> {
    let socket = Socket::new(Domain::IPV6, Type::STREAM, None)?;
    socket.set_only_v6(true)?;
    // As the standard library does. On Windows it would mean sharing the port.
    socket.set_reuse_address(cfg!(unix))?;
    socket.bind(&SocketAddr::from((Ipv6Addr::UNSPECIFIED, port)).into())?;
    socket.listen(128)?;
    Ok(socket.into())
}

/// `axum::serve` would do, but it gives hyper no timer, and so keeps a silent connection for ever.
pub(crate) async fn serve(mut listener: tokio::net::TcpListener, routes: Router) {
    loop {
        let (stream, address) = Listener::accept(&mut listener).await;
        // Relayed inputs are tiny, and must not wait to fill a segment.
        stream.set_nodelay(true).ok();
        let routes = TowerToHyperService::new(routes.clone());
        let service = service_fn(move |mut request: Request<Incoming>| {
            request.extensions_mut().insert(ConnectInfo(address));
            routes.call(request)
        });
        let mut http = hyper::server::conn::http1::Builder::new();
        http.timer(TokioTimer::new()).header_read_timeout(REQUEST_DEADLINE);
        tokio::spawn(http.serve_connection(TokioIo::new(stream), service).with_upgrades());
    }
}
