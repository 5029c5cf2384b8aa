//! System packages. On Debian and Ubuntu they are installed; elsewhere they are named.

use std::io::{IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::Outcome;
use crate::shell::{cache, read, run, tool};

/// How to tell that something is there, and the Debian package that has it.
#[derive(Clone, Copy)]
pub enum Need {
    Program(&'static str, &'static str),
    Headers(&'static str, &'static str),
    Library(&'static str, &'static str),
}

use Need::{Headers, Library, Program};

pub const TO_BUILD: &[Need] = &[
    Program("pkg-config", "pkg-config"),
    Headers("alsa", "libasound2-dev"),
    Headers("libudev", "libudev-dev"),
    Headers("wayland-client", "libwayland-dev"),
    Headers("xkbcommon", "libxkbcommon-dev"),
];

pub const TO_OPEN_A_WINDOW: &[Need] = &[
    Library("libvulkan.so.1", "libvulkan1 mesa-vulkan-drivers"),
    Library("libxkbcommon-x11.so.0", "libxkbcommon-x11-0"),
    Library("libXcursor.so.1", "libxcursor1"),
    Library("libXi.so.6", "libxi6"),
    Library("libXrandr.so.2", "libxrandr2"),
];

pub const NODE: &[Need] = &[Program("node", "nodejs"), Program("npm", "npm")];

pub const TO_TEST: &[Need] = &[
    Library("libvulkan_lvp.so", "mesa-vulkan-drivers"),
    Program("Xvfb", "xvfb"),
    Program("xdotool", "xdotool"),
    Program("import", "imagemagick"),
    Program("chromium", "chromium"),
    Program("ip", "iproute2"),
    Program("nft", "nftables"),
    Program("turnserver", "coturn"),
    Program("nginx", "nginx-light"),
    Program("miniupnpd", "miniupnpd-nftables"),
    Program("openssl", "openssl"),
    Program("shellcheck", "shellcheck"),
];

pub fn has_program(name: &str) -> bool {
    let path = std::env::var_os("PATH").unwrap_or_default();
    let mut folders = std::env::split_paths(&path).chain(["/usr/sbin".into(), "/sbin".into()]);
    folders.any(|folder| {
        ["", "exe", "cmd"].iter().any(|extension| folder.join(name).with_extension(extension).is_file())
    })
}

impl Need {
    /// The packages to install, if it is missing.
    fn lack(self) -> Option<&'static str> {
        let is_linux = cfg!(target_os = "linux");
        let (is_met, packages) = match self {
            Program(name, packages) => (has_program(name) || name == "pkg-config" && !is_linux, packages),
            Headers(name, packages) => {
                (!is_linux || read(tool("pkg-config", "--exists").arg(name)).is_some(), packages)
            }
            Library(name, packages) => {
                let folders =
                    [&format!("/usr/lib/{}-linux-gnu", std::env::consts::ARCH), "/usr/lib64", "/usr/lib"];
                (!is_linux || folders.iter().any(|folder| Path::new(folder).join(name).exists()), packages)
            }
        };
        (!is_met).then_some(packages)
    }
}

/// Offers to install what seems to be missing, and builds anyway: a system such as NixOS keeps its
/// libraries where the test does not look.
pub fn build_with(needs: &[&[Need]], build: &mut Command) -> Outcome {
    let Err(advice) = install(needs, false) else { return run(build) };
    eprintln!(
        "warning: some libraries were not found, and may be elsewhere. If the game does not build or start, {advice}"
    );
    run(build).map_err(|error| format!("{error}. If it lacks a library, {advice}").into())
}

/// A program that Debian lacks: the one on the path, or else conda-forge's.
pub fn program_from_conda(name: &str) -> Outcome<PathBuf> {
    if has_program(name) {
        return Ok(name.into());
    }
    let prefix = cache().join(name);
    let program = prefix.join("bin").join(name);
    if !program.exists() {
        if !has_program("micromamba") {
            return Err(format!("install {name}, or micromamba to have it fetched, then try again").into());
        }
        run(tool("micromamba", "create --yes --quiet --channel conda-forge")
            .args([name, "--prefix"])
            .arg(&prefix))?;
    }
    Ok(program)
}

pub fn is_root() -> bool {
    read(&mut tool("id", "-u")).as_deref() == Some("0")
}

/// `is_agreed` stands for a yes to using sudo.
pub fn install(needs: &[&[Need]], is_agreed: bool) -> Outcome {
    let packages = needs.concat().into_iter().filter_map(Need::lack).collect::<Vec<_>>().join(" ");
    if packages.is_empty() {
        return Ok(());
    }
    if !has_program("apt-get") {
        return Err(format!(
            "install your system's versions of these Debian packages, then try again: {packages}"
        )
        .into());
    }
    let is_root = is_root();
    if !is_root && !is_agreed && !ask(&format!("Install {packages} with sudo apt-get?"))? {
        return Err(format!("run `sudo apt-get install {packages}`, then try again").into());
    }
    eprintln!("Installing {packages}");
    let apt = |arguments: &str| {
        tool(
            if is_root { "env" } else { "sudo" },
            &format!("DEBIAN_FRONTEND=noninteractive apt-get -qq {arguments}"),
        )
    };
    // One dead source fails the update, and may not be the one needed.
    run(&mut apt("update")).ok();
    run(&mut apt(&format!("install -y --no-install-recommends {packages}")))
}

fn ask(question: &str) -> Outcome<bool> {
    let mut answer = String::new();
    if std::io::stdin().is_terminal() {
        eprint!("{question} [y/N] ");
        std::io::stderr().flush()?;
        std::io::stdin().read_line(&mut answer)?;
    }
    Ok(answer.trim_start().starts_with(['y', 'Y']))
}
