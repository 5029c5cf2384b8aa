//! `cargo synctest [--wasm [--skew-wasm TICK]] [ARGS]`.

use std::process::Stdio;

use crate::shell::{Arguments, binary, cargo, hand_over, root, run as run_tool, target, tool, usage};
use crate::{Outcome, system, web};

const EVERY_MODE: [&str; 5] = ["classic", "hill", "race", "ball", "roam"];

pub fn run(arguments: &mut Arguments) -> Outcome {
    let is_wasm = arguments.take_flag("--wasm");
    let skew = if is_wasm { arguments.take_value("--skew-wasm") } else { None };
    run_tool(&mut cargo("build --locked --workspace --no-default-features --bin antics"))?;
    if is_wasm { against_wasm(arguments, skew) } else { native(arguments, &[]) }
}

fn native(arguments: &Arguments, extra: &[String]) -> Outcome {
    hand_over(binary("debug", "antics"), &[&["synctest".into()], &arguments.0[..], extra].concat())
}

/// `skew` makes the wasm run differ from that tick on, to show that the comparison can fail.
pub fn against_wasm(arguments: &Arguments, skew: Option<String>) -> Outcome {
    let mut rest = Arguments(arguments.0.clone());
    if rest.take_value("--mode").is_some_and(|mode| mode.eq_ignore_ascii_case("all")) {
        return EVERY_MODE.into_iter().try_for_each(|mode| {
            println!("mode {mode}");
            against_wasm(&Arguments([&rest.0[..], &["--mode".into(), mode.into()]].concat()), skew.clone())
        });
    }
    let mut rest = Arguments(arguments.0.clone());
    let options = ["--players", "--seed", "--check-distance", "--map", "--mode"]
        .map(|flag| rest.take_value(flag).unwrap_or_default());
    if options[3].contains('.')
        || ["--seeds", "--tuning", "--checksums"].iter().any(|flag| rest.take_value(flag).is_some())
    {
        return Err(usage(
            "--wasm runs one seed on a shipped map with the shipped tuning, and without --checksums",
        ));
    }
    let record = target().join("native-checksums.txt");
    native(arguments, &["--checksums".into(), record.display().to_string()])?;
    let expected = std::fs::read_to_string(record)?;

    // The very module that browsers download.
    system::install(&[system::NODE], false)?;
    let folder = web::build(false)?.join(web::build_name(false));
    let mut node = tool("node", "");
    node.arg(root().join("game/app/web/synctest.js")).arg(folder).arg(expected.lines().count().to_string());
    let output = node.args(options).arg(skew.unwrap_or_default()).stderr(Stdio::inherit()).output()?;
    compare(&expected, &String::from_utf8_lossy(&output.stdout))
}

fn compare(native: &str, wasm: &str) -> Outcome {
    let mut wasm = wasm.lines();
    for (tick, expected) in (1..).zip(native.lines()) {
        let found = wasm.next().unwrap_or("nothing");
        if found != expected {
            println!("wasm differs first at tick {tick}: native {expected}, wasm {found}");
            return Err(format!("wasm32 and this machine disagree from tick {tick}").into());
        }
    }
    println!("wasm32 agrees on every tick");
    println!("ok ticks={} checksum={}", native.lines().count(), native.lines().last().unwrap_or_default());
    Ok(())
}
