//! `cargo web [--release] [--build-only] [--out DIR] [SERVER ARGS]`.

use std::fs::{self, File};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::Write;
use std::path::{Path, PathBuf};

use crate::progress::Progress;
use crate::shell::{Arguments, binary, cargo, files_under, hand_over, root, run as run_tool, target, tool};
use crate::{Outcome, wasm};

/// The other fonts are fetched when some text needs them.
const BUILT_IN_FONT: &str = "Comfortaa-Bold.ttf";
const SCRIPTS: [&str; 11] = [
    "database.js",
    "device.js",
    "dom.js",
    "files.js",
    "gestures.js",
    "library.js",
    "loader.js",
    "page.js",
    "text.js",
    "work.js",
    "worker.js",
];

pub fn run(arguments: &mut Arguments) -> Outcome {
    let (is_release, is_build_only, out) = (
        arguments.take_flag("--release"),
        arguments.take_flag("--build-only"),
        arguments.take_value("--out"),
    );
    if is_build_only || arguments.0.iter().any(|argument| argument == "--help") {
        arguments
            .expect_no_more("cargo web [--release] [--build-only] [--out DIR] [ARGS of antics-server]")?;
    }
    let mut site = build(is_release)?;
    if let Some(out) = out {
        copy(&site, Path::new(&out))?;
        site = out.into();
    }
    eprintln!("The site is in {}", site.display());
    if is_build_only {
        return Ok(());
    }
    run_tool(&mut cargo("build --locked --package antics-server"))?;
    arguments.0.extend(["--web".into(), site.display().to_string()]);
    hand_over(binary("debug", "antics-server"), &arguments.0)
}

/// Where the server looks for it unasked.
fn site() -> PathBuf {
    target().join("site")
}

/// The folder of the files that never change, named after all that goes into them.
pub fn build_name(is_release: bool) -> String {
    let mut hasher = DefaultHasher::new();
    is_release.hash(&mut hasher);
    for path in ["game", "net", "assets", "Cargo.toml", "Cargo.lock"]
        .iter()
        .flat_map(|name| files_under(&root().join(name)))
    {
        fs::read(path).ok().hash(&mut hasher);
    }
    format!("build-{:016x}", hasher.finish())
}

pub fn is_current(is_release: bool) -> bool {
    fs::read_to_string(site().join("index.html")).is_ok_and(|page| page.contains(&build_name(is_release)))
}

pub fn is_being_built() -> bool {
    File::open(site().with_extension("lock")).is_ok_and(|lock| lock.try_lock_shared().is_err())
}

pub fn build(is_release: bool) -> Outcome<PathBuf> {
    // The server sees this lock, and has visitors wait.
    let lock = File::create(site().with_extension("lock"))?;
    lock.lock()?;
    if is_current(is_release) {
        return Ok(site());
    }
    let (name, profile) = (build_name(is_release), if is_release { "web-release" } else { "web" });
    let progress = Progress::start(site().with_extension("progress"));
    let bindgen = wasm::wasm_bindgen()?;
    progress.compile(profile)?;

    fs::remove_dir_all(site()).ok();
    let folder = site().join(&name);
    for module in ["antics.wasm", "antics_worker.wasm"] {
        let flags = "--target web --no-typescript --remove-name-section --remove-producers-section --out-dir";
        let module = wasm::output_folder().join(wasm::TARGET).join(profile).join(module);
        run_tool(tool(&bindgen, flags).arg(&folder).arg(module))?;
    }
    let web = root().join("game/app/web");
    let fonts =
        files_under(&root().join("assets/fonts")).into_iter().filter(|path| !path.ends_with(BUILT_IN_FONT));
    for source in SCRIPTS
        .map(|name| web.join(name))
        .into_iter()
        .chain(fonts)
        .chain(files_under(&root().join("assets/avatars")))
    {
        fs::copy(&source, folder.join(source.file_name().unwrap_or_default()))?;
    }
    let bytes = fs::metadata(folder.join("antics_bg.wasm"))?.len().to_string();
    let mut download = [0, 0];
    for path in files_under(&folder) {
        let is_at_the_start =
            path.extension().is_some_and(|extension| extension == "js" || extension == "wasm")
                && !path.file_name().is_some_and(|name| name.to_string_lossy().contains("worker"));
        let sizes = compress(&path, is_release)?;
        download = [0, 1].map(|kind| download[kind] + if is_at_the_start { sizes[kind] } else { 0 });
    }
    // Last, because its presence says that the site is whole.
    let page =
        fs::read_to_string(web.join("index.html"))?.replace("{{build}}", &name).replace("{{bytes}}", &bytes);
    fs::write(site().join("index.html"), &page)?;
    let [brotli, gzip] = download.map(|bytes| (bytes + page.len()) as f64 / 1e6);
    eprintln!("Download: {brotli:.2} MB with brotli, {gzip:.2} MB with gzip");
    Ok(site())
}

/// Browsers accept only gzip on plain HTTP. Returns the size with brotli and with gzip.
fn compress(path: &Path, is_release: bool) -> Outcome<[usize; 2]> {
    let plain = fs::read(path)?;
    let (mut brotli, quality) = (Vec::new(), if is_release { 11 } else { 2 });
    brotli::BrotliCompress(
        &mut &plain[..],
        &mut brotli,
        &brotli::enc::BrotliEncoderParams { quality, lgwin: 24, ..Default::default() },
    )?;
    let mut gzip =
        flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::new(if is_release { 9 } else { 3 }));
    gzip.write_all(&plain)?;
    let gzip = gzip.finish()?;
    fs::write(path.with_added_extension("br"), &brotli)?;
    fs::write(path.with_added_extension("gz"), &gzip)?;
    Ok([brotli.len(), gzip.len()])
}

/// Adds to whatever is there, and removes nothing.
fn copy(from: &Path, to: &Path) -> Outcome {
    if fs::canonicalize(to).ok() == Some(fs::canonicalize(from)?) {
        return Ok(());
    }
    for source in files_under(from) {
        let copy = to.join(source.strip_prefix(from)?);
        fs::create_dir_all(copy.parent().unwrap_or(to))?;
        fs::copy(&source, copy)?;
    }
    Ok(())
}
