//! The replay library, in the real window and the real page.

use antics_tests::system::{Browser, Sandbox, Screen, Tab, Window, isolated};
use antics_tests::worlds::fixture;

use crate::browser::downloaded_replay;
use crate::{LAN, start_server, until_shown};

const SIZE: (u32, u32) = (760, 760);

/// The first press only asks, and a second that comes at once would be a double click.
fn delete(screen: &impl Screen, label: &str) {
    screen.click(label);
    let asked = screen.frames(1)["seconds"].as_f64().unwrap();
    screen.until("time to read the question", |probe| probe["seconds"].as_f64() > Some(asked + 1.0));
    screen.click(label);
}

#[test]
fn the_window_lists_and_plays_the_first_releases_replay_beside_a_damaged_one() {
    isolated(|| {
        let sandbox = Sandbox::new();
        sandbox.write("home/replays/2026-10-03T120000.replay", &fixture("match-v1.replay"));
        sandbox.write("home/replays/2026-10-02T120000.replay", &fixture("match-v1.replay")[..300]);
        sandbox.write("home/replays/2026-10-01T120000.replay", &fixture("golden-rules2-ball.replay"));
        let window = Window::open(&sandbox, "");
        window.click("Replays");
        ["Classic on", "Damaged: 2026-10-02T120000", "Ball on"]
            .into_iter()
            .for_each(|row| drop(until_shown(&window, row)));
        window.photograph("library");
        window.click("Watch 0");
        window.until_screen("replay");
        window.ticks(60);
        window.tap("Escape");

        window.click("Watch 2");
        let start = window.until_screen("replay");
        window.click("Pause");
        window.click("Highlight");
        window.until("the first goal", |probe| {
            probe["tick"].as_u64() > start["tick"].as_u64().map(|tick| tick + 60)
        });
        window.click("Pause");
        let paused = window.frames(3)["tick"].as_u64();
        window.click("Mark 1");
        assert!(window.ticks(30)["tick"].as_u64() > paused, "a mark plays its highlight");
        window.tap("Escape");

        window.click("Keep 2");
        delete(&window, "Delete all");
        until_shown(&window, "1 to 1 of 1");
        assert!(sandbox.path("home/replays/2026-10-01T120000.replay").exists());
    });
}

fn open_library(tab: &Tab) {
    tab.reload();
    tab.click("Replays");
}

#[test]
fn a_page_keeps_what_is_imported_and_full_storage_costs_only_what_is_not_kept() {
    isolated(|| {
        let sandbox = Sandbox::new();
        let [old, spare, new] = ["2026-10-01T120000", "2026-10-02T120000", "2026-10-03T120000"]
            .map(|name| sandbox.path(&format!("{name}.replay")));
        for (path, name) in [(&old, "match-v1"), (&spare, "golden-rules2-ball"), (&new, "golden-rules2-cup")]
        {
            std::fs::write(path, fixture(&format!("{name}.replay"))).unwrap();
        }
        sandbox.write("notes.replay", b"not one");
        let (server, browser) =
            (start_server(&sandbox, &format!("--bind {LAN}")), Browser::start(&sandbox, ""));
        let address = server.first_line("listening: ");
        let tab = browser.open(&address, SIZE, false);
        tab.until_screen("menu");
        tab.drop_files(&[old, sandbox.path("notes.replay"), spare]);
        until_shown(&tab, "Imported 2 of 3. notes.replay");
        tab.click("Kept 0");
        tab.place("Keep 0");

        open_library(&tab);
        until_shown(&tab, "Ball on");
        tab.photograph("library-browser");
        tab.click("Watch 1");
        tab.until_screen("replay");
        tab.ticks(60);
        tab.tap("Escape");

        // Chromium's own quota is asked only now and then, so the refusal is made here.
        tab.evaluate(
            "const put = IDBObjectStore.prototype.put;
             IDBObjectStore.prototype.put = function (...record) {
               if (this.name === 'pieces') {
                 Object.defineProperty(this.transaction, 'error', { value: new DOMException('', 'QuotaExceededError') });
                 return this.transaction.abort();
               }
               return put.apply(this, record);
             };",
        );
        tab.drop_files(&[new]);
        until_shown(&tab, "storage is full");
        until_shown(&tab, "1 to 2 of 2");
        tab.photograph("library-full");
        tab.click("Export 0");
        sandbox.run(&format!("replay verify downloads/{}", downloaded_replay(&sandbox))).expect(0);

        open_library(&tab);
        until_shown(&tab, "Classic on");
        until_shown(&tab, "1 to 1 of 1");
        delete(&tab, "Delete 0");
        tab.until("an empty library", |probe| probe["widgets"]["Watch 0"].is_null());
        assert_eq!(browser.complaints(), [""; 0]);
    });
}
