//! `antics site`, given an archive.

use std::path::Path;

use antics_tests::system::Sandbox;

const TOP: &str = concat!("antics-", env!("CARGO_PKG_VERSION"), "-site");

fn pack(sandbox: &Sandbox, top: &str, page: &str) {
    sandbox.write(&format!("{top}/index.html"), page.as_bytes());
    sandbox.write(&format!("{top}/build-1/antics_bg.wasm"), b"");
    sandbox.tool("tar", &format!("-czf site.tar.gz {top}"));
}

#[test]
fn an_archive_replaces_the_site_and_a_bad_one_leaves_it_whole() {
    let sandbox = Sandbox::new();
    pack(&sandbox, TOP, "first");
    let folder = sandbox.run("site site.tar.gz").expect(0).output;
    let folder = Path::new(folder.trim());
    let page = || std::fs::read_to_string(folder.join("index.html")).unwrap();
    assert_eq!(page(), "first");

    #[cfg(unix)]
    std::os::unix::fs::symlink("/etc/passwd", sandbox.path(TOP).join("link")).unwrap();
    pack(&sandbox, TOP, "second");
    sandbox.run("site site.tar.gz").expect(0);
    assert_eq!((page().as_str(), folder.read_dir().unwrap().count()), ("second", 2));

    let whole = std::fs::read(sandbox.path("site.tar.gz")).unwrap();
    sandbox.write("cut.tar.gz", &whole[..whole.len() / 2]);
    sandbox.write("clipped.tar.gz", &whole[..whole.len() - 6]);
    sandbox.tool("tar", &format!("-czf bare.tar.gz {TOP}/index.html"));
    sandbox.write("page.tar.gz", b"<h1>Not found</h1>");
    pack(&sandbox, "antics-0.0.1-site", "older");
    for (name, cause) in [
        ("cut.tar.gz", "as it was downloaded"),
        ("clipped.tar.gz", "as it was downloaded"),
        ("page.tar.gz", "as it was downloaded"),
        ("bare.tar.gz", "lacks the page or the game"),
        ("site.tar.gz", "holds \"antics-0.0.1-site\""),
        ("missing.tar.gz", "cannot be read"),
    ] {
        let errors = sandbox.run(&format!("site {name}")).expect(2).errors;
        assert!(errors.contains(name) && errors.contains(cause), "{errors}");
    }
    assert_eq!((page().as_str(), folder.parent().unwrap().read_dir().unwrap().count()), ("second", 1));
}
