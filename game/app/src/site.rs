//! Where `antics site` puts the browser version, for a binary that came without one.

use std::io;
use std::path::PathBuf;

use antics_rollback::{Game, storage};
use antics_room::PROTOCOL_VERSION;
use antics_server::Config;
use antics_session::Party;

/// Named after this version, so that an upgrade does not serve a page that cannot play with it.
pub fn installed() -> io::Result<PathBuf> {
    let version = format!("{}-protocol-{PROTOCOL_VERSION}", env!("CARGO_PKG_VERSION"));
    Ok(storage::data_folder(Party::NAME, "sites")?.join(version))
}

/// Falls back on the installed site, if there is no other.
pub fn with_installed(mut config: Config) -> Config {
    if config.web.is_none() && !antics_server::has_site_nearby() {
        config.web = installed().ok();
    }
    config
}
