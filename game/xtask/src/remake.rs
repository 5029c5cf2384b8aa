//! `cargo remake maps|avatars|goldens|plots|pictures`: the committed files that a program makes.

use crate::shell::{Arguments, cargo, show, usage};
use crate::{Outcome, steps, system};

const USAGE: &str = "cargo remake maps|avatars|goldens|plots|pictures";

pub fn run(arguments: &mut Arguments) -> Outcome {
    let [what] = &arguments.0[..] else { return Err(usage(USAGE)) };
    let features = match what.as_str() {
        "maps" | "avatars" | "goldens" | "plots" => "--no-default-features",
        "pictures" => {
            system::install(&[system::TO_BUILD, system::TO_OPEN_A_WINDOW, system::TO_TEST], false)?;
            ""
        }
        _ => return Err(usage(USAGE)),
    };
    steps::build_binaries(features)?;
    show(&mut cargo(&format!("run --quiet --locked {features} --example make_{what}")))
}
