//! The `antics` binary: the command line, the window and the browser client.

// Without the window, what only the screens read goes unused.
#![cfg_attr(not(feature = "window"), allow(dead_code))]

mod avatar_file;
#[cfg(target_arch = "wasm32")]
mod browser;
#[cfg(not(target_arch = "wasm32"))]
mod cli;
mod colours;
#[cfg(target_arch = "wasm32")]
mod page;
mod plan;
mod scenery;
#[cfg(not(target_arch = "wasm32"))]
mod site;
mod verdicts;
#[cfg(feature = "window")]
mod window;

#[cfg(not(target_arch = "wasm32"))]
fn main() -> std::process::ExitCode {
    cli::run()
}

/// The page calls the functions of `browser.rs` instead.
#[cfg(target_arch = "wasm32")]
fn main() {}
