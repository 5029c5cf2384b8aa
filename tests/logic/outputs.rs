//! What commands write, and what they must leave alone.

use antics_tests::system::Sandbox;

const PICTURE: &[u8] = include_bytes!("../fixtures/map-v1.png");

#[cfg(unix)]
fn shell(sandbox: &Sandbox, script: &str) -> antics_tests::system::Ended {
    use antics_tests::system::binary;

    let mut command = sandbox.command("sh", "-c");
    sandbox
        .spawn(command.arg(script).env("ANTICS", binary("antics")).env("SERVER", binary("antics-server")))
        .wait()
}

#[test]
fn no_command_overwrites_its_input_or_a_file_of_another_kind() {
    let sandbox = Sandbox::new();
    let files: [(&str, &[u8]); 5] = [
        ("maps/a.png", PICTURE),
        ("maps/a.toml", b"heightmap = 'a.png'"),
        ("empty.toml", b""),
        ("notes.txt", b"my notes"),
        ("package.json", b"{\"name\": 1}"),
    ];
    files.iter().for_each(|(name, bytes)| sandbox.write(name, bytes));
    std::fs::hard_link(sandbox.path("maps/a.png"), sandbox.path("link.png")).unwrap();
    for (line, why) in [
        ("map check maps/a.png --preview maps/a.png", "inputs"),
        ("map check maps/a.png --preview maps/../link.png", "inputs"),
        ("map check maps/a.toml --preview maps/a.png", "inputs"),
        ("synctest --ticks 5 --tuning empty.toml --report empty.toml", "inputs"),
        ("practice --headless --ticks 5 --tuning empty.toml --record empty.toml", "inputs"),
        ("map check flat --preview notes.txt", "not a PNG"),
        ("map check flat --preview maps/a.png", "not a PNG image in colour"),
        ("synctest --ticks 5 --record maps/a.png", "not an Antics replay"),
        ("synctest --ticks 5 --checksums notes.txt", "not a list of checksums"),
        ("practice --headless --ticks 5 --record notes.txt", "not an Antics replay"),
        ("practice --headless --ticks 5 --report package.json", "not an Antics report"),
        ("synctest --ticks 5 --record out --report ./out", "two outputs"),
    ] {
        let errors = sandbox.run(line).expect(2).errors;
        assert!(errors.contains(why), "{line}: {errors}");
    }
    assert!(files.iter().all(|(name, bytes)| std::fs::read(sandbox.path(name)).unwrap() == *bytes));
    assert!(!sandbox.path("out").exists());
}

#[test]
fn an_earlier_output_and_an_empty_file_are_replaced() {
    let sandbox = Sandbox::new();
    ["p.png", "r.json", "r.replay", "sums"].into_iter().for_each(|name| sandbox.write(name, b""));
    for ticks in [5, 6] {
        sandbox.run("map check flat --preview p.png").expect(0);
        sandbox
            .run(&format!("synctest --ticks {ticks} --report r.json --record r.replay --checksums sums"))
            .expect(0);
        sandbox
            .run(&format!("practice --headless --ticks {ticks} --report r.json --record r.replay"))
            .expect(0);
        assert_eq!(sandbox.json("r.json")["ticks"], ticks);
    }
}

#[test]
#[cfg(unix)]
fn a_device_and_a_pipe_can_be_written_to() {
    let sandbox = Sandbox::new();
    let script = "mkfifo pipe; cat pipe > piped.replay & $ANTICS practice --headless --ticks 9 --record pipe \
                  --report /dev/null && wait && $ANTICS map check flat --preview /dev/null";
    shell(&sandbox, script).expect(0);
    assert!(sandbox.run("replay verify piped.replay").expect(0).output.starts_with("ok ticks=9 "));
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_or_closed_standard_error_changes_no_status() {
    let sandbox = Sandbox::new();
    let whole = std::fs::read(antics_tests::golden::path("meadow")).unwrap();
    sandbox.write("cut.replay", &whole[..whole.len() - 5000]);
    // The last is a pipe whose reader has gone.
    for redirection in ["2>/dev/full", "2>&-", "2>&4"] {
        for (line, status) in [
            ("$ANTICS replay verify cut.replay", 0),
            ("$ANTICS map check nowhere", 2),
            ("$SERVER --bind 192.0.2.1", 1),
        ] {
            let gone = "rm -f pipe; mkfifo pipe; true < pipe & exec 4> pipe; wait";
            shell(&sandbox, &format!("{gone}; {line} {redirection}")).expect(status);
        }
    }
}
