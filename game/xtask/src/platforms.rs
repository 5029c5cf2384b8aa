//! `cargo verify --platforms`: Windows under Wine, ARM under qemu, Wayland, Firefox and WebKit, all from Linux.

use std::path::PathBuf;
use std::process::Command;

use crate::shell::{cargo, root, run, show, target, tool};
use crate::steps::{build_binaries, ignored_tests, step};
use crate::system::Need::{self, Library, Program};
use crate::{Outcome, system, web};

const WINDOWS: &str = "x86_64-pc-windows-gnu";
const ARM: &str = "aarch64-unknown-linux-gnu";
const ONLY_CHECKED: [&str; 2] = ["x86_64-pc-windows-msvc", "aarch64-apple-darwin"];

const NEEDS: &[Need] = &[
    Program("x86_64-w64-mingw32-gcc", "gcc-mingw-w64-x86-64"),
    Program("wine", "wine wine64"),
    Program("aarch64-linux-gnu-gcc", "gcc-aarch64-linux-gnu libc6-dev-arm64-cross"),
    Program("qemu-aarch64", "qemu-user"),
    Program("weston", "weston"),
    Program("openbox", "openbox"),
    Program("xwininfo", "x11-utils"),
    Program("pulseaudio", "pulseaudio pulseaudio-utils"),
    Library("alsa-lib/libasound_module_pcm_pulse.so", "libasound2-plugins"),
    Program("firefox-esr", "firefox-esr"),
    Program("WebKitWebDriver", "webkit2gtk-driver"),
];

pub fn check(is_agreed: bool) -> Outcome {
    system::install(&[NEEDS], is_agreed)?;
    let geckodriver = system::program_from_conda("geckodriver")?;
    run(tool("rustup", "target add").args([WINDOWS, ARM]).args(ONLY_CHECKED))?;
    for triple in ONLY_CHECKED {
        step(&format!("Clippy, for {triple}"), || show(&mut type_check(triple)))?;
    }
    step("the build for Windows", || {
        show(&mut cross("build --package antics --package antics-server", WINDOWS))?;
        patch_wine()
    })?;
    step("the build for ARM, without the window", || {
        let mut build = cross("build --package antics --no-default-features", ARM);
        show(build.env("CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER", "aarch64-linux-gnu-gcc"))
    })?;
    step("this machine's build, and the site", || {
        build_binaries("").and_then(|()| web::build(false).map(drop))
    })?;
    step("tests", || show(ignored_tests("platforms").env("GECKODRIVER", geckodriver)))
}

/// The tests look for the builds here.
fn output_folder() -> PathBuf {
    target().join("platforms")
}

fn cross(line: &str, triple: &str) -> Command {
    let mut command = cargo(&format!("{line} --quiet --locked --target {triple}"));
    command.env("CARGO_TARGET_DIR", output_folder());
    command
}

/// All the Rust, without the C in ring and blake3, which needs the platform's own headers.
fn type_check(triple: &str) -> Command {
    let mut command = cross("clippy --workspace --all-targets", triple);
    // Settings for the library that a crate links stand in for its build script.
    command.args([
        "--config",
        &format!("target.{triple}.ring_core_0_17_14_.rustc-cfg=[]"),
        "--",
        "-D",
        "warnings",
    ]);
    command.env("CARGO_FEATURE_PURE", "1");
    command
}

/// Two things that Windows has and Wine 8 lacks. Each source file says what.
fn patch_wine() -> Outcome {
    let compile = |compiler, source: &str, output: &str, libraries: &[&str]| {
        let mut command = tool(compiler, "-shared -fPIC -Wall -Wextra -Werror -o");
        command.arg(output_folder().join(output)).arg(root().join("tests/src/system").join(source));
        run(command.args(libraries))
    };
    let beside_the_game = format!("{WINDOWS}/debug/bcryptprimitives.dll");
    compile("x86_64-w64-mingw32-gcc", "process_prng.c", &beside_the_game, &["-ladvapi32"])?;
    compile("cc", "v6_only.c", "v6_only.so", &[])
}
