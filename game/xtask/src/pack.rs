//! `cargo pack [--out FILE]`: both binaries and the site, in one archive.

use std::env::consts::{ARCH, OS};
use std::fs::File;
use std::path::{Path, PathBuf};

use crate::shell::{Arguments, binary, cargo, root, run as run_tool, target};
use crate::{Outcome, system, web};

pub fn run(arguments: &mut Arguments) -> Outcome {
    let name = format!("antics-{}-{OS}-{ARCH}", env!("CARGO_PKG_VERSION"));
    let out = arguments.take_value("--out").map_or(target().join(format!("{name}.tar.gz")), PathBuf::from);
    arguments.expect_no_more("cargo pack [--out FILE]")?;
    system::install(&[system::TO_BUILD], false)?;
    // The same selection of features as `cargo install` makes, so the two share one build.
    run_tool(&mut cargo("build --locked --release --package antics --package antics-server"))?;
    let site = web::build(true)?;

    let mut archive =
        tar::Builder::new(flate2::write::GzEncoder::new(File::create(&out)?, Default::default()));
    let top = Path::new(&name);
    let documents = ["README.md", "LICENSE-MIT", "LICENSE-APACHE"].map(|name| root().join(name));
    for path in ["antics", "antics-server"].map(|name| binary("release", name)).into_iter().chain(documents) {
        archive.append_path_with_name(&path, top.join(path.file_name().unwrap_or_default()))?;
    }
    archive.append_dir_all(top.join("site"), site)?;
    archive.append_dir_all(top.join("docs"), root().join("docs"))?;
    archive.into_inner()?.finish()?;
    println!("{}", out.display());
    Ok(())
}
