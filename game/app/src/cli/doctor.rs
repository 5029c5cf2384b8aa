//! `antics doctor`.

use std::io::{self, Write};
use std::time::Duration;

use antics_rollback::webrtc::doctor::{Checkup, Verdict};
use antics_room::{IceChoice, Invite, RoomCode, ServerAddress};

use super::failure::Failure;

const POLL_EVERY: Duration = Duration::from_millis(10);

#[derive(clap::Args)]
pub struct Doctor {
    /// An invite link, or a server's address. Without one, only UDP and the NAT are tried
    #[arg(value_name = "INVITE|SERVER", value_parser = parse_target)]
    target: Option<Target>,
    /// stun:HOST:PORT or turn:USER:PASSWORD@HOST:PORT to try instead of the server's, repeatable; or `none`
    #[arg(long, value_name = "URL")]
    ice: Vec<IceChoice>,
}

#[derive(Clone)]
struct Target {
    server: ServerAddress,
    code: Option<RoomCode>,
}

fn parse_target(typed: &str) -> Result<Target, String> {
    let is_a_code = typed.parse::<RoomCode>().is_ok_and(|code| code.to_string() == typed.trim());
    let has_code = typed.contains('#') || typed.contains("%23") || is_a_code;
    // A link with no code may still name another server, as only an invite is read to.
    let link = if has_code { typed.into() } else { format!("{}#{}", typed.trim(), RoomCode::random()) };
    let Invite { server, code } = link.parse::<Invite>().map_err(|error| error.to_string())?;
    let server = server.ok_or("give the whole invite link, or the server's address")?;
    Ok(Target { server, code: has_code.then_some(code) })
}

impl Doctor {
    pub(super) fn run(self) -> Result<(), Failure> {
        let given = IceChoice::resolve(&self.ice);
        let mut checkup = match self.target {
            Some(Target { server, code }) => Checkup::start(Some(server), code, given),
            None => Checkup::start(None, None, Some(given.unwrap_or_else(antics_server::public_stun))),
        };
        let (mut printed, mut is_over) = (0, false);
        while !is_over {
            std::thread::sleep(POLL_EVERY);
            is_over = checkup.poll();
            for finding in &checkup.findings()[printed..] {
                // A reader that has gone must not turn a failure into success.
                writeln!(io::stdout(), "{finding}").ok();
                printed += 1;
            }
        }
        match checkup.verdict() {
            Verdict::Failed => {
                Err(Failure::Failed("play is impossible until the failed step is put right".into()))
            }
            _ => Ok(()),
        }
    }
}
