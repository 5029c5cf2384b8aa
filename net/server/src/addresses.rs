use std::net::IpAddr;

/// The names that container bridges, virtual machines and VPNs give their interfaces.
const VIRTUAL: [&str; 13] =
    ["docker", "br-", "veth", "virbr", "vmnet", "vbox", "tun", "utun", "tap", "wg", "tailscale", "zt", "lxc"];

/// This machine's IPv4 addresses other than loopback: the LAN's before a VPN's or a container's.
pub fn local_addresses() -> Vec<IpAddr> {
    let mut interfaces = if_addrs::get_if_addrs().unwrap_or_default();
    interfaces.retain(|interface| !interface.is_loopback() && interface.ip().is_ipv4());
    interfaces.sort_by_key(|interface| {
        let name = interface.name.to_lowercase();
        (VIRTUAL.iter().any(|prefix| name.starts_with(prefix)), interface.is_link_local())
    });
    interfaces.iter().map(if_addrs::Interface::ip).collect()
}
