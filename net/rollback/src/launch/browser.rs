//! A game's way in from its page's address.

use antics_room::{Invite, RoomCode, Setup};
use bevy::prelude::*;

use crate::{Connection, Destination, Game, HostServer, LocalInput, Network, Plan, RollbackPlugin};

/// An app with [`RollbackPlugin`], on its way into the room that the page's address names after its `#`.
///
/// With no room there, it hosts `setup` on the page's own server, and puts the code in the address, which is then the invite.
pub fn launch<G: Game>(setup: Setup) -> App {
    let mut app = App::new();
    app.add_plugins(RollbackPlugin::<G>::default());
    match destination(setup.clone()) {
        Ok(destination) => {
            let plan = Plan { fallback_setup: setup, ..Plan::new(destination, "") };
            let connection =
                Connection::start(plan, Box::new(app.world().resource::<LocalInput<G>>().clone()));
            app.world_mut().resource_mut::<Network<G>>().enter(connection);
        }
        Err(reason) => _ = app.add_systems(Startup, move || error!("This link does not work: {reason}.")),
    }
    app
}

fn destination(setup: Setup) -> Result<Destination, String> {
    let location = web_sys::window().ok_or("there is no page")?.location();
    let is_hosting = location.hash().unwrap_or_default().is_empty();
    if is_hosting {
        location.set_hash(&RoomCode::random().to_string()).ok();
    }
    let Invite { server, code } =
        location.href().unwrap_or_default().parse().map_err(|error| format!("{error}"))?;
    let server = server.ok_or("it has no server")?;
    Ok(match is_hosting {
        true => Destination::Host { setup, server: HostServer::Remote(server), code },
        false => Destination::Join { server, code, is_spectator: false },
    })
}
