//! Which signalling server the menu uses, from the settings and the page.

use antics_rollback::HostServer;
use antics_room::ServerAddress;

use super::settings::Settings;
#[cfg(target_arch = "wasm32")]
pub use crate::page::{page_server, reachable};

/// For a code that was typed alone.
pub fn chosen(settings: &Settings) -> Result<Option<ServerAddress>, String> {
    match settings.server.trim() {
        "" => Ok(page_server()),
        typed => {
            typed.parse().map(Some).map_err(|error| format!("The server in Settings does not work: {error}."))
        }
    }
}

#[cfg(not(target_arch = "wasm32"))]
pub fn for_hosting(settings: &Settings) -> Result<HostServer, String> {
    if settings.hosts_on_server {
        return Ok(HostServer::Remote(
            chosen(settings)?.ok_or("Give a server in Settings, or turn off hosting on it.")?,
        ));
    }
    // The usual port suits a forwarded one; any other will do when a second game has it.
    let usual = antics_server::Config::default();
    let is_free = std::net::TcpListener::bind((usual.bind, usual.port)).is_ok();
    let config = antics_server::Config { port: if is_free { usual.port } else { 0 }, ..usual };
    Ok(HostServer::Embedded(crate::site::with_installed(config)))
}

#[cfg(target_arch = "wasm32")]
pub fn for_hosting(settings: &Settings) -> Result<HostServer, String> {
    Ok(HostServer::Remote(reachable(chosen(settings)?.ok_or("Give a server in Settings.")?)?))
}

#[cfg(not(target_arch = "wasm32"))]
pub fn page_server() -> Option<ServerAddress> {
    None
}

#[cfg(not(target_arch = "wasm32"))]
pub fn reachable(server: ServerAddress) -> Result<ServerAddress, String> {
    Ok(server)
}
