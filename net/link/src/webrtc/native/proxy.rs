//! Which proxy, if any, stands before a server. The look-up and the WebSocket both ask here.

use std::io::{self, Read, Write};
use std::net::{IpAddr, TcpStream};
use std::time::Duration;

use antics_room::ServerAddress;
use base64::Engine;
use if_addrs::IfAddr;
use ureq::http::Uri;
use ureq::{Proxy, ProxyProtocol};

const DEADLINE: Duration = Duration::from_secs(10);
const MAX_HEAD_BYTES: usize = 8192;

/// The environment's, except for a server that is on this machine or its network.
pub(super) fn proxy_for(server: &ServerAddress) -> Option<Proxy> {
    let (proxy, uri) = (Proxy::try_from_env()?, server.to_string().parse::<Uri>().ok()?);
    let is_local = server.is_private() || host_of(&uri).parse().is_ok_and(is_on_link);
    (!is_local && !proxy.is_no_proxy(&uri)).then_some(proxy)
}

/// For messages, and so without its password.
pub fn proxy_name(server: &ServerAddress) -> Option<String> {
    proxy_for(server).map(|proxy| format!("{}:{}", proxy.host(), proxy.port()))
}

fn host_of(uri: &Uri) -> &str {
    uri.host().unwrap_or_default().trim_matches(['[', ']'])
}

fn is_on_link(ip: IpAddr) -> bool {
    if_addrs::get_if_addrs().unwrap_or_default().iter().any(|interface| match (&interface.addr, ip) {
        (IfAddr::V4(own), IpAddr::V4(ip)) => own.ip & own.netmask == ip & own.netmask,
        (IfAddr::V6(own), IpAddr::V6(ip)) => own.ip & own.netmask == ip & own.netmask,
        _ => false,
    })
}

/// A stream that leads to the server.
pub(super) async fn connect(server: &ServerAddress) -> io::Result<smol::net::TcpStream> {
    let (host, port) = host_and_port(server)?;
    match proxy_for(server) {
        None => smol::net::TcpStream::connect((host, port)).await,
        Some(proxy) => smol::unblock(move || tunnel(&proxy, &host, port)).await?.try_into(),
    }
}

/// An IPv6 address comes without its brackets.
pub(super) fn host_and_port(server: &ServerAddress) -> io::Result<(String, u16)> {
    let uri: Uri = server.to_string().parse().map_err(io::Error::other)?;
    Ok((host_of(&uri).into(), uri.port_u16().unwrap_or(if server.is_secure() { 443 } else { 80 })))
}

fn tunnel(proxy: &Proxy, host: &str, port: u16) -> io::Result<TcpStream> {
    let (address, target) = ((host_of(proxy.uri()), proxy.port()), (host, port));
    let (user, password) = (proxy.username().unwrap_or_default(), proxy.password().unwrap_or_default());
    match proxy.protocol() {
        ProxyProtocol::Http => ask_to_connect(TcpStream::connect(address)?, host, port, user, password),
        ProxyProtocol::Socks4 | ProxyProtocol::Socks4A => {
            Ok(socks::Socks4Stream::connect(address, target, user)?.into_inner())
        }
        ProxyProtocol::Socks5 | ProxyProtocol::Socks5h if user.is_empty() => {
            Ok(socks::Socks5Stream::connect(address, target)?.into_inner())
        }
        ProxyProtocol::Socks5 | ProxyProtocol::Socks5h => {
            Ok(socks::Socks5Stream::connect_with_password(address, target, user, password)?.into_inner())
        }
        _ => Err(io::Error::other("the proxy itself must be http:// or socks5://")),
    }
}

fn ask_to_connect(
    mut stream: TcpStream,
    host: &str,
    port: u16,
    user: &str,
    password: &str,
) -> io::Result<TcpStream> {
    let target = if host.contains(':') { format!("[{host}]:{port}") } else { format!("{host}:{port}") };
    let mut request = format!("CONNECT {target} HTTP/1.1\r\nHost: {target}\r\n");
    if !user.is_empty() {
        let login = base64::engine::general_purpose::STANDARD.encode(format!("{user}:{password}"));
        request += &format!("Proxy-Authorization: Basic {login}\r\n");
    }
    stream.set_read_timeout(Some(DEADLINE))?;
    stream.write_all((request + "\r\n").as_bytes())?;
    // A byte at a time, because what follows the head belongs to the WebSocket.
    let mut head = Vec::new();
    while !head.ends_with(b"\r\n\r\n") && head.len() < MAX_HEAD_BYTES {
        let mut byte = [0];
        stream.read_exact(&mut byte)?;
        head.extend(byte);
    }
    match String::from_utf8_lossy(&head).split_whitespace().nth(1).and_then(|status| status.parse().ok()) {
        Some(200..300u16) => Ok(stream),
        Some(status) => Err(io::Error::other(format!("the proxy answered {status}"))),
        None => Err(io::Error::other("the proxy's answer is not HTTP")),
    }
}
