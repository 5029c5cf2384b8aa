use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, UdpSocket};

/// The names that VPNs give their interfaces. One may have the default route, and the LAN is still better.
const TUNNELS: [&str; 6] = ["tun", "utun", "tap", "wg", "tailscale", "zt"];
/// The names that container bridges and virtual machines give theirs.
const VIRTUAL: [&str; 7] = ["docker", "br-", "veth", "virbr", "vmnet", "vbox", "lxc"];
/// Set aside for documentation, so that only a default route leads there.
const ELSEWHERE: [IpAddr; 2] =
    [IpAddr::V4(Ipv4Addr::new(192, 0, 2, 1)), IpAddr::V6(Ipv6Addr::new(0x2001, 0xdb8, 0, 0, 0, 0, 0, 1))];

/// This machine's addresses that a link can carry, other than loopback. The default route's comes
/// first, a VPN's or a container's after the LAN's, and IPv6 after IPv4.
pub fn local_addresses() -> Vec<IpAddr> {
    let routed: Vec<_> = ELSEWHERE.into_iter().filter_map(source_address_for).collect();
    let mut interfaces = if_addrs::get_if_addrs().unwrap_or_default();
    // A link-local IPv6 address needs a scope, which no URL can hold.
    interfaces.retain(|interface| {
        !interface.is_loopback() && (interface.ip().is_ipv4() || !interface.is_link_local())
    });
    interfaces.sort_by_key(|interface| {
        let is_among =
            |names: &[&str]| names.iter().any(|name| interface.name.to_lowercase().starts_with(name));
        let is_default = routed.contains(&interface.ip()) && !is_among(&TUNNELS);
        let is_virtual = !is_default && (is_among(&TUNNELS) || is_among(&VIRTUAL));
        (is_virtual, !is_default, interface.is_link_local(), interface.ip().is_ipv6())
    });
    interfaces.iter().map(if_addrs::Interface::ip).collect()
}

/// Connecting a UDP socket only consults the routing table. Nothing is sent.
fn source_address_for(destination: IpAddr) -> Option<IpAddr> {
    let socket = UdpSocket::bind(if destination.is_ipv4() { "0.0.0.0:0" } else { "[::]:0" }).ok()?;
    socket.connect((destination, 9)).ok()?;
    Some(socket.local_addr().ok()?.ip())
}
