//! Two homes behind NATs, with the test's own namespace as the internet between them.

use std::process::Command;

use super::{Process, Sandbox, binary, script};

pub struct Home<'a> {
    sandbox: &'a Sandbox,
    number: usize,
}

/// `line` has the arguments of two-homes.sh.
pub fn two_homes<'a>(sandbox: &'a Sandbox, line: &str) -> [Home<'a>; 2] {
    let mut command = sandbox.command("bash", "");
    sandbox.spawn(command.arg(script("two-homes.sh")).args(line.split_whitespace())).wait().expect(0);
    [1, 2].map(|number| Home { sandbox, number })
}

impl Home<'_> {
    /// What runs the rest of its arguments on the home's computer.
    pub fn command(&self) -> Command {
        self.sandbox.command("ip", &format!("netns exec home{}", self.number))
    }

    /// `antics` with these arguments. It trusts the certificate `fullchain.pem`.
    pub fn start(&self, line: &str) -> Process {
        let mut command = self.command();
        command.arg(binary("antics")).args(line.split_whitespace());
        self.sandbox.spawn(command.env("SSL_CERT_FILE", self.sandbox.path("fullchain.pem")))
    }

    pub fn start_on_router(&self, line: &str) -> Process {
        self.sandbox
            .spawn(&mut self.sandbox.command("ip", &format!("netns exec router{} {line}", self.number)))
    }

    /// A program that must succeed.
    pub fn on_router(&self, line: &str) -> String {
        self.start_on_router(line).wait().expect(0).output
    }
}
