//! What is released and installed. `cargo verify --packages` makes it all, and runs these.

use std::path::PathBuf;

use antics_tests::system::signalling::get;
use antics_tests::system::{Browser, Process, Sandbox, Screen, built, isolated, two_homes, wait_for};
use serde_json::Value;

use crate::browser::{SMALL, keep_report};
use crate::internet::{SERVER, play_between_homes, start_nginx, wait_for_port};
use crate::{LAN, bot, in_sync, number, walk};

const GAME: &str = concat!("antics-", env!("CARGO_PKG_VERSION"), "-linux-x86_64");
const SITE: &str = concat!("antics-", env!("CARGO_PKG_VERSION"), "-site");
/// The download must be at most half of the 129 MB that an unstripped build was.
const MAX_BINARY_BYTES: u64 = 64_500_000;

fn package(name: &str) -> String {
    built("packages").join(name).display().to_string()
}

fn unpack_game(sandbox: &Sandbox) -> PathBuf {
    sandbox.tool("tar", &format!("-xf {}", package("game.tar.gz")));
    sandbox.path(GAME)
}

/// A browser that opens the link plays with a host who will leave `report` on being stopped.
fn a_browser_plays(sandbox: &Sandbox, link: &str, host: Process, report: &str) {
    let browser = Browser::start(sandbox, "");
    let tab = browser.open(link, SMALL, false);
    tab.click("Ready");
    tab.until_screen("match");
    walk(&tab, 3.0);
    tab.until("600 ticks", |probe| number(&probe["party"]["report"]["ticks"]) >= 660.0);
    host.terminate().expect(0);
    keep_report(sandbox, &tab, "guest");
    in_sync(sandbox, &[report, "guest"], 10);
}

#[test]
#[ignore = "needs `cargo verify --packages`"]
fn the_linux_archive_hosts_a_browser_from_a_clean_root() {
    isolated(|| {
        let sandbox = Sandbox::new();
        sandbox.tool("cp", &format!("-a {} root", package("debian")));
        sandbox.tool("tar", &format!("-xf {} -C root/opt", package("game.tar.gz")));
        assert_eq!(sandbox.tool("find", "root -name rustc -o -name cargo -o -name libstd-*"), "");
        let bytes = std::fs::metadata(sandbox.path(&format!("root/opt/{GAME}/antics"))).unwrap().len();
        println!("antics is {bytes} bytes");
        assert!(bytes <= MAX_BINARY_BYTES);

        let line = format!(
            "--mount-proc=/proc --root=root --wd=/tmp --setuid=1000 --setgid=1000 env -i HOME=/tmp \
             /opt/{GAME}/antics host --bind {LAN} {}",
            bot("Ann")
        );
        sandbox.tool("mount", "--bind root root");
        let host = sandbox.spawn(&mut sandbox.command("unshare", &line));
        a_browser_plays(&sandbox, &host.invite(), host, "root/tmp/Ann");
        sandbox.tool("umount", "root");
    });
}

#[test]
#[ignore = "needs `cargo verify --packages`"]
fn the_zip_holds_the_same_files() {
    let sandbox = Sandbox::new();
    unpack_game(&sandbox);
    sandbox.tool("unzip", &format!("-q {} -d zip", package("game.zip")));
    sandbox.tool("diff", &format!("-r {GAME} zip/{GAME}"));
    assert!(sandbox.tool("env", &format!("zip/{GAME}/antics --version")).starts_with("antics "));
}

#[test]
#[ignore = "needs `cargo verify --packages`"]
fn the_site_alone_plays_from_a_static_host() {
    isolated(|| {
        let sandbox = Sandbox::new();
        sandbox.tool("tar", &format!("-xf {}", package("site.tar.gz")));
        let site = "types { text/html html; text/javascript js; application/wasm wasm; } server { listen 80; root .; }";
        let _static_host = start_nginx(&sandbox, site, LAN, 80);
        let host = crate::host(&sandbox, "Ann", "--room ANT234");
        host.invite();
        a_browser_plays(
            &sandbox,
            &format!("http://{LAN}/{SITE}/?server=http://{LAN}:3536#ANT234"),
            host,
            "Ann",
        );
    });
}

#[test]
#[ignore = "needs `cargo verify --packages`"]
fn installs_from_a_path_and_from_git_host_from_another_folder_and_get_the_site() {
    isolated(|| {
        for (install, source) in [("from-path", package("site.tar.gz")), ("from-git", String::new())] {
            let (sandbox, program) = (Sandbox::new(), package(&format!("{install}/bin/antics")));
            let start = |line: &str| sandbox.spawn(&mut sandbox.command(&program, line));
            let host = start(&format!("host --bind {LAN} {}", bot("Ann")));
            let link = host.invite();
            assert!(get(&format!("{LAN}:3536"), "/", "").contains("antics site"));
            start(&format!("site {source}")).wait().expect(0);
            a_browser_plays(&sandbox, &link, host, "Ann");
        }
    });
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap()
}

/// Builds the container file on the clean root, and runs what the image says, in its file system and as its user.
fn start_container(sandbox: &Sandbox, environment: &Value) -> Process {
    let buildah = |line: &str| {
        let line = format!("--storage-driver vfs --root storage --runroot running {line}");
        sandbox.tool("buildah", &line).trim().to_owned()
    };
    let base = buildah("from scratch");
    buildah(&format!("add {base} {} /", package("debian")));
    buildah(&format!("commit {base} localhost/debian"));
    buildah(&format!(
        "build --build-arg BASE=localhost/debian --file {GAME}/deploy/Containerfile --tag server {GAME}"
    ));
    let image: Value = serde_json::from_str(&buildah("inspect --type image server")).unwrap();
    let (config, root) = (&image["OCIv1"]["config"], buildah(&format!("mount {}", buildah("from server"))));

    let mut command =
        sandbox.command("/usr/sbin/chroot", &format!("--userspec={} {root}", text(&config["User"])));
    let own = config["Env"].as_array().unwrap().iter().map(|entry| text(entry).split_once('=').unwrap());
    let given = environment.as_object().unwrap().iter().map(|(name, value)| (name.as_str(), text(value)));
    sandbox.spawn(command.arg(text(&config["Entrypoint"][0])).env_clear().envs(own.chain(given)))
}

#[test]
#[ignore = "needs `cargo verify --packages`"]
fn the_compose_files_three_services_carry_a_match_and_the_container_is_not_root() {
    isolated(|| {
        let sandbox = Sandbox::new();
        let (deploy, homes) = (unpack_game(&sandbox).join("deploy"), two_homes(&sandbox, "blocked"));
        std::fs::write(
            deploy.join(".env"),
            format!("DOMAIN={SERVER}\nPUBLIC_IP={SERVER}\nTURN_PASSWORD=secret\n"),
        )
        .unwrap();
        let compose = std::env::var("COMPOSE").unwrap_or("docker-compose".into());
        let config =
            sandbox.tool(&compose, &format!("--project-directory {GAME}/deploy config --format json"));
        let services = serde_json::from_str::<Value>(&config).unwrap()["services"].take();

        let server = start_container(&sandbox, &services["server"]["environment"]);
        assert_eq!(server.first_line("listening: "), format!("https://{SERVER}/"));
        let status = std::fs::read_to_string(format!("/proc/{}/status", server.id())).unwrap();
        assert!(status.contains("Uid:\t65532\t65532"), "{status}");
        assert!(get("127.0.0.1:3536", "/", "").contains("build-"));

        // Debian's builds stand in for the other two images, so that no registry is needed.
        let mut turn =
            sandbox.command("turnserver", &format!("-L {SERVER} -E {SERVER} --pidfile pid --db db"));
        let _turn =
            sandbox.spawn(turn.args(services["turn"]["command"].as_array().unwrap().iter().map(text)));
        let mut tls = sandbox.command("caddy", &format!("run --config {GAME}/deploy/Caddyfile"));
        tls.env("DOMAIN", text(&services["tls"]["environment"]["DOMAIN"])).env("HOME", sandbox.path(""));
        let tls = sandbox.spawn(tls.env("XDG_DATA_HOME", sandbox.path("data")));
        tls.wait_to_say("certificate obtained successfully");
        wait_for_port(SERVER, 3478);
        // For an address, Caddy is its own authority.
        let authority = sandbox.path("data/caddy/pki/authorities/local/root.crt");
        wait_for("the authority", || std::fs::copy(&authority, sandbox.path("fullchain.pem")).ok());

        assert!(!play_between_homes(&sandbox, &homes, &format!("https://{SERVER}")), "TURN was not used");
        server.terminate().expect(0);
    });
}

#[test]
#[ignore = "needs `cargo verify --packages`"]
fn systemd_accepts_the_unit() {
    isolated(|| {
        let sandbox = Sandbox::new();
        sandbox.tool("mount", "-t tmpfs none /opt");
        sandbox.tool("cp", &format!("-a {} /opt/antics", unpack_game(&sandbox).display()));
        let mut verify =
            sandbox.command("systemd-analyze", "verify /opt/antics/deploy/antics-server.service");
        assert_eq!(sandbox.spawn(&mut verify).wait().expect(0).errors, "");
    });
}
