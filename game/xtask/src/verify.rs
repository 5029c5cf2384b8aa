//! `cargo verify [--quick | --platforms | --packages] [--yes]`.

use crate::shell::{Arguments, cargo, root, show, target, tool};
use crate::steps::{build_binaries, step};
use crate::{Outcome, packages, platforms, release, synctest, system, wasm, web};

const SKIPPED_WHEN_QUICK: &str = "Skipped: Clippy and tests of the window's code, the wasm build, the last release's programs, the page's and scripts' lints, \
    and every test with real WebRTC, a real window, Chromium, NATs or TLS. `cargo verify` runs them all.";

pub fn run(arguments: &mut Arguments) -> Outcome {
    let (is_quick, is_agreed) = (arguments.take_flag("--quick"), arguments.take_flag("--yes"));
    let (has_platforms, has_packages) =
        (arguments.take_flag("--platforms"), arguments.take_flag("--packages"));
    arguments.expect_no_more("cargo verify [--quick | --platforms | --packages] [--yes]")?;
    if !is_quick || has_platforms || has_packages {
        if !cfg!(target_os = "linux") {
            return Err(
                "the whole-system tests need Linux's network namespaces. Run `cargo verify --quick` here"
                    .into(),
            );
        }
        system::install(
            &[system::TO_BUILD, system::TO_OPEN_A_WINDOW, system::NODE, system::TO_TEST],
            is_agreed,
        )?;
    }
    if has_platforms {
        platforms::check(is_agreed)?;
    }
    if has_packages {
        packages::check(is_agreed)?;
    }
    if has_platforms || has_packages {
        return Ok(());
    }
    step("format", || show(&mut cargo("fmt --all --check")))?;
    step("Clippy, without the window", || {
        show(&mut cargo(
            "clippy --quiet --locked --workspace --all-targets --no-default-features -- -D warnings",
        ))
    })?;
    if is_quick {
        step("tests", || test("--no-default-features"))?;
        println!("{SKIPPED_WHEN_QUICK}");
        return Ok(());
    }
    step("Clippy", || show(&mut cargo("clippy --quiet --locked --workspace --all-targets -- -D warnings")))?;
    step("Clippy, for wasm32", || {
        let and_pong = "clippy --quiet --package antics-rollback --lib --bins --example pong";
        show(wasm::cargo_for_wasm(and_pong)?.args(["--", "-D", "warnings"]))
    })?;
    step("the fuzz targets", || {
        show(&mut cargo("fmt --check --manifest-path tests/fuzz/Cargo.toml"))?;
        show(
            cargo("clippy --quiet --locked --manifest-path tests/fuzz/Cargo.toml --target-dir")
                .arg(target())
                .args(["--", "-D", "warnings"]),
        )
    })?;
    step("the page and the scripts", || {
        let npm = |arguments| show(tool("npm", arguments).current_dir(root().join("game/app/web")));
        npm("ci --silent --no-audit --no-fund")?;
        npm("run --silent check")?;
        show(&mut tool(
            "shellcheck",
            ".ci/run tests/src/system/isolate.sh tests/src/system/lan.sh tests/src/system/two-homes.sh",
        ))
    })?;
    step("the site", || web::build(false).map(drop))?;
    step("the sync test, native against wasm32", || {
        build_binaries("")?;
        let sync_test = |line: &str, skew| {
            synctest::against_wasm(&Arguments(line.split(' ').map(String::from).collect()), skew)
        };
        sync_test("--mode all --players 8 --ticks 20000", None)?;
        println!("Now with the wasm run made to differ at tick 77:");
        match sync_test("--ticks 100", Some("77".into())) {
            Err(error) if error.to_string().ends_with("tick 77") => Ok(()),
            other => Err(format!("the comparison missed a planted difference: {other:?}").into()),
        }
    })?;
    step("tests", || test(""))?;
    step("the last release's programs and files", release::check)
}

fn test(features: &str) -> Outcome {
    build_binaries(features)?;
    show(&mut cargo(&format!("test --locked --workspace {features} --no-fail-fast")))
}
