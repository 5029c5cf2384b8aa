//! `cargo play [ARGS]`.

use std::fs::File;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use crate::shell::{Arguments, binary, cargo, hand_over, target};
use crate::{Outcome, system, web};

pub fn run(arguments: &mut Arguments) -> Outcome {
    // The whole workspace is selected everywhere, so that every command shares one build of Bevy.
    let mut build = cargo("build --locked --workspace --bin antics");
    system::build_with(&[system::TO_BUILD, system::TO_OPEN_A_WINDOW], &mut build)?;
    let is_served_elsewhere = arguments
        .0
        .iter()
        .any(|argument| ["--server", "--web", "--help", "-h"].iter().any(|flag| argument.starts_with(flag)));
    let may_host = arguments.0.first().is_none_or(|command| command == "host") && !is_served_elsewhere;
    if may_host && !web::is_current(false) {
        build_the_site_meanwhile()?;
    }
    hand_over(binary("debug", "antics"), &arguments.0)
}

/// It outlives the game if need be, so that the next invite works at once.
fn build_the_site_meanwhile() -> Outcome {
    let (log, me) = (target().join("site.log"), std::env::current_exe()?);
    eprintln!(
        "Building the browser version in the background, at low priority. The lobby shows its progress, and {} has its log.",
        log.display()
    );
    let mut command = Command::new(if cfg!(unix) { "nice".into() } else { me.clone() });
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(command.args(["-n", "19"]).arg(me), 0);
    #[cfg(windows)]
    std::os::windows::process::CommandExt::creation_flags(&mut command, /* IDLE_PRIORITY_CLASS */ 0x40);
    command
        .args(["web", "--build-only"])
        .stdin(Stdio::null())
        .stdout(Stdio::null())
        .stderr(File::create(log)?)
        .spawn()?;
    // Otherwise the game could ask before the builder has its lock, and hear that there is no site.
    let deadline = Instant::now() + Duration::from_secs(2);
    while !web::is_being_built() && Instant::now() < deadline {
        std::thread::sleep(Duration::from_millis(10));
    }
    Ok(())
}
